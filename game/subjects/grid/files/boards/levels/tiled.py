"""Reads a Tiled map as a sheet of tile ids, in which a painted tile is a wall."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import reduce
from itertools import chain

import numpy as np

from game.core.errors import InputError
from game.core.files.source import Source
from game.core.i18n import N_, _
from game.subjects.grid.files.boards.levels import layers as layer_names
from game.subjects.grid.files.boards.levels.objects import (
    Projection,
    Thing,
    Tilesets,
    covered_cells,
    point_in,
)
from game.subjects.grid.files.boards.levels.parsing import Element
from game.subjects.grid.files.boards.levels.tile_data import Area, TileDecoder, Tiles
from game.subjects.grid.files.boards.options import Doubt, ReadOptions, Topic
from game.subjects.grid.files.boards.regions import bounds_of, walled_part
from game.subjects.grid.files.boards.sheet import Medium, Sheet, encode_numbers
from game.subjects.grid.model.board import FLOOR, WALL

_MOST_LAYERS = 1000
_GROUND_SHARE = 0.9  # a layer that is painted more fully than this is ground, and not just walls
_OBJECT_ID = 0x10000000  # stands for a cell that an object covers, and is above every tile's id


@layer_names.refusing_damage()
def tiled_sheet(level: Element, source: Source, wanted: str | None) -> Sheet:
    return _TiledMap(level, source).sheet(wanted)


class _TiledMap:
    def __init__(self, level: Element, source: Source) -> None:
        orientation = str(level.get("orientation", "orthogonal"))
        if orientation not in ("orthogonal", "isometric"):
            text = _("It is a {kind} map. Only orthogonal and isometric maps can be read.")
            raise InputError(text.format(kind=orientation[:30]))
        nodes = list(_flattened(level))
        names = layer_names.unique_names(str(node.get("name", ""))[:80] for node in nodes)
        self._layers = dict(zip(names, nodes, strict=True))
        self._tile_layers = [name for name in names if self._layers[name]["type"] == "tilelayer"]
        self._decoder = TileDecoder(level, [self._layers[name] for name in self._tile_layers])
        self._area = self._decoder.area
        self._tilesets = tilesets = Tilesets(level, source)
        self._costs, projection = tilesets.costs, Projection(level, tilesets)
        self._offsets = {
            name: projection.in_cells(layer["offset"]) for name, layer in self._layers.items()
        }
        self._things = {
            name: [projection.thing(each, layer["offset"]) for each in layer.get("objects", ())]
            for name, layer in self._layers.items()
        }
        self._joined: dict[str, list[str]] = {}  # layers of walls that are read as one

    def sheet(self, wanted: str | None) -> Sheet:
        names = [name for name in self._layers if name in self._tile_layers or self._things[name]]
        if not names:
            raise InputError(_("It has no layer of tiles."))
        if len(walls := layer_names.named_as_walls(names)) > 1:  # all of them together come first
            self._joined = {" + ".join(walls): walls}
            names = [*self._joined, *names]
        name, *others = [layer_names.find_layer(wanted, names)] if wanted else self._likely(names)
        doubts = [layer_names.doubt_about_layer(name, other) for other in others[:1]]
        tiles = self._tiles(name)
        if not (wanted or doubts or tiles.any()):
            other = next((ReadOptions(layer=each) for each in names if each != name), None)
            text = _("The layer “{name}” is empty, so the board has no walls.")
            doubts.append(Doubt(text.format(name=name), other))
        if not (wanted or self._tile_layers):
            text = _("The map has no layer of tiles. The objects of “{name}” are read as walls.")
            doubts.insert(0, Doubt(text.format(name=name)))
        is_ground = self._is_ground(name, tiles)
        tiles = self._filled(tiles, name, self._costs)
        if layer_names.wall_rank(name) is not None and not is_ground:
            # These stay floor, but get a place in the legend, where a river can be made a wall.
            classed = self._tilesets.classed
            floors = classed and classed - {*self._costs, *np.unique(tiles).tolist()}
            self._costs |= dict.fromkeys(floors, FLOOR)
            tiles = self._filled(tiles, name, floors)
        area, tiles = self._painted_part(tiles)
        codes, ids = encode_numbers(tiles)
        things, origin = [*chain(*self._things.values())], self._origin(name, area)
        ends, unsure_ends = layer_names.ends_among(
            [(each.name, each.cell(origin)) for each in things],
            [(each.kind, each.cell(origin)) for each in things],
        )
        sheet = Sheet(
            codes,
            ["object" if each == _OBJECT_ID else str(each) for each in ids],
            Medium.LEVEL,
            N_("{width}×{height} Tiled map"),
            self._notes(name, area),
            [*doubts, *self._doubts_about_places(name), *unsure_ends],
            is_certain=True,
            markers=ends,
            layer=name,
            layers=names,
        )
        return self._with_legend(sheet, ids, is_ground)

    def _likely(self, names: list[str]) -> list[str]:
        """Ranks the layers that may be the walls, by name or else by how full they are."""
        candidates = list(self._joined) or layer_names.named_as_walls(names)
        if not candidates:
            shares = {name: float(np.mean(self._tiles(name) > 0)) for name in self._tile_layers}
            partial = [name for name, share in shares.items() if 0 < share <= _GROUND_SHARE]
            others = [name for name, share in shares.items() if share > _GROUND_SHARE]
            candidates = sorted(partial, key=lambda name: -shares[name]) + others or names[:]
            candidates.sort(key=layer_names.is_named_as_ground)
        elif layer_names.wall_rank(candidates[0]) != 0:
            # "falsewall" is no layer of all the walls, if "main" has more tiles.
            least = np.mean(self._tiles(candidates[0]) > 0)
            candidates += [
                name
                for name in self._tile_layers
                if not layer_names.is_named_as_ground(name)
                and least < np.mean(self._tiles(name) > 0) <= _GROUND_SHARE
            ]
        return candidates

    def _tiles(self, name: str) -> Tiles:
        if name in self._joined:
            return reduce(np.maximum, map(self._tiles, self._joined[name]))
        if name in self._tile_layers:
            return self._decoder.tiles(self._layers[name])
        origin = self._origin(name, self._area)
        return covered_cells(self._walls(name), origin, self._area) * np.uint32(_OBJECT_ID)

    def _walls(self, name: str) -> list[Thing]:
        things = chain(*(self._things[each] for each in self._joined.get(name, [name])))
        return [
            each for each in things if not any(map(layer_names.end_named, (each.name, each.kind)))
        ]

    def _origin(self, name: str, area: Area) -> complex:
        """Returns where the board's corner is. It moves with its tiles, if they have an offset."""
        own = [each for each in self._joined.get(name, [name]) if each in self._tile_layers]
        offsets = (self._offsets[each] for each in own + self._tile_layers)
        return complex(area.x, area.y) + next(offsets, 0)

    def _is_ground(self, name: str, tiles: Tiles) -> bool:
        is_full = bool(np.mean(tiles > 0) > _GROUND_SHARE)
        return is_full and (layer_names.wall_rank(name) is None or bool(tiles.all()))

    def _filled(self, tiles: Tiles, chosen: str, ids: Collection[int]) -> Tiles:
        """Fills the chosen layer's empty cells with the top tile of these ids in any other."""
        for name in reversed(self._tile_layers) if ids else ():
            if name != chosen:
                other = self._tiles(name)
                tiles = np.where((tiles == 0) & np.isin(other, list(ids)), other, tiles)
        return tiles

    def _painted_part(self, tiles: Tiles) -> tuple[Area, Tiles]:
        """Crops the empty cells that fill out the chunks of an infinite map."""
        layers = [self._layers[name] for name in self._tile_layers]
        if not any(layer.get("chunks") for layer in layers):
            return self._area, tiles
        painted = tiles > 0
        for layer in layers:
            painted |= self._decoder.tiles(layer) > 0
        has_ground = np.count_nonzero(painted) > np.count_nonzero(tiles)
        rows, columns = bounds_of(painted) if has_ground else walled_part(painted)
        tiles = tiles[rows, columns]
        x, y = self._area.x + columns.start, self._area.y + rows.start
        return Area(x, y, tiles.shape[1], tiles.shape[0]), tiles

    def _with_legend(self, sheet: Sheet, ids: list[int], is_ground: bool) -> Sheet:
        """A painted tile is a wall, unless the layer has the ground too."""
        symbols = dict(zip(ids, sheet.symbols, strict=True))
        legend = {symbols[each]: self._costs.get(each, WALL if each else FLOOR) for each in ids}
        unknown = [symbols[each] for each in ids if each and each not in self._costs]
        name = sheet.layer or ""
        if rounded := [symbols[each] for each in ids if each in self._tilesets.rounded]:
            text = _("A weight is a whole number up to 99. These tiles’ costs are rounded: {ids}.")
            text = text.format(ids=", ".join(rounded[:12]))
            sheet = sheet.doubting(Doubt(text, topic=Topic.LEGEND))
        says_walls = any(self._costs.get(each) == WALL for each in ids)
        if says_walls and (is_ground or layer_names.wall_rank(name) is None):
            legend |= dict.fromkeys(unknown, FLOOR)
        elif layer_names.is_named_as_floor(name) and not is_ground:
            legend |= dict.fromkeys(unknown, FLOOR)
            sheet = sheet.doubting(layer_names.doubt_about_empty_cells())
        elif is_ground and unknown:
            ground = _likely_ground(sheet, unknown)
            legend[ground] = FLOOR
            text = _("The layer has ground and walls together. Tile {id} is read as the ground.")
            sheet = sheet.doubting(Doubt(text.format(id=ground), topic=Topic.LEGEND))
        return replace(sheet, legend=legend)

    def _notes(self, name: str, area: Area) -> list[str]:
        notes = [_("layer “{name}”").format(name=name)]
        if area.x or area.y:
            notes.append(_("cropped from {x},{y}").format(x=area.x, y=area.y))
        if self._tilesets.missing:
            file = self._tilesets.missing[0][-60:]
            notes.append(_("no costs read from {file}").format(file=file))
        return notes

    def _doubts_about_places(self, name: str) -> Iterator[Doubt]:
        if not all(each.is_rectangle for each in self._walls(name)):
            yield Doubt(
                _("The layer has shapes that are not plain rectangles, so its walls are not exact.")
            )
        if self._tilesets.unsure:
            text = _("{file} can’t be read, so some objects may be missing or in the wrong cell.")
            yield Doubt(text.format(file=self._tilesets.unsure[0][-60:]))
        origin = self._origin(name, Area(0, 0, 0, 0))
        shifts = [self._offsets[each] - origin for each in self._tile_layers]
        if any(max(abs(each.real), abs(each.imag)) > 0.5 for each in shifts):
            yield Doubt(_("Its layers of tiles have different offsets, so they may not line up."))


def _flattened(level: Element) -> Iterator[Element]:
    """Yields the layers of tiles and of objects from the bottom up, with their groups' offsets."""
    pending, seen = [(each, 0j) for each in reversed(level.get("layers", ()))], 0
    while pending:
        if (seen := seen + 1) > _MOST_LAYERS:
            raise layer_names.too_large()
        layer, offset = pending.pop()
        layer["offset"] = offset = offset + point_in(layer, "offsetx", "offsety")
        if layer.setdefault("type", "tilelayer") in ("tilelayer", "objectgroup"):
            yield layer
        pending += [(each, offset) for each in reversed(layer.get("layers", ()))]


def _likely_ground(sheet: Sheet, symbols: list[str]) -> str:
    """Returns the commonest tile, unless that makes an outer wall round another common one."""
    common = (each for each in symbols if sheet.share(each) >= 0.25)
    inner = [each for each in common if sheet.border_share(each) <= 0.75]
    return max(inner or symbols, key=sheet.counts.__getitem__)
