"""What a Tiled map's tilesets and templates say about its tiles, and where its objects are.

A point is a complex number, x + yj.
"""

import cmath
import math
import posixpath
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from game.core.errors import InputError
from game.core.files.source import Source, opening, read_beside
from game.subjects.grid.files.boards.legend import number_in
from game.subjects.grid.files.boards.levels.layers import too_large, wall_rank
from game.subjects.grid.files.boards.levels.parsing import Element, parse_json, parse_xml
from game.subjects.grid.files.boards.levels.tile_data import ID_BITS, Area
from game.subjects.grid.files.boards.regions import BoolMask
from game.subjects.grid.model.board import FLOOR, WALL, WEIGHTS, Cell

_SUFFIXES = ".tsx", ".tsj", ".tx", ".tj", ".json", ".xml"
_SHAPES = "shape", "ellipse", "capsule", "polygon", "polyline"
_MOST_FILES = 500
_MOST_BYTES = 32 << 20  # of all the files


class Tilesets:
    def __init__(self, level: Element, source: Source) -> None:
        self._source, self._bytes = source, 0
        self._files: dict[str, Element] = {}
        self._own = self._tilesets(level.get("tilesets", ()), "")
        self.missing = [name for name, file in self._files.items() if not file]
        self.unsure: list[str] = []  # missing files that an object's place depends on
        self.costs: dict[int, int] = {}
        self.rounded: set[int] = set()  # the ids whose cost is no weight
        self.classed: set[int] = set()  # the ids that have a class, such as water
        for first_id, tileset in self._own.items():
            for tile_id, tile in tileset["by id"].items():
                if tile.get("type") or tile.get("class"):
                    self.classed.add(first_id + tile_id)
            for tile_id, properties in _tile_properties(tileset).items():
                if (cost := _cost(properties)) is not None:
                    weight = WALL if cost <= 0 else round(min(max(cost, FLOOR), WEIGHTS[-1]))
                    self.costs[first_id + tile_id] = weight
                    self.rounded |= {first_id + tile_id} if weight != max(cost, WALL) else set()

    def object_in_full(self, node: Element) -> tuple[Element, Element, Element]:
        """Returns an object with what its template gives it, and then its tileset and its tile."""
        tilesets = self._own
        if name := node.get("template"):
            template = self._file(name)
            self.unsure += [name] * (not template)
            if "gid" not in node:  # a template numbers its tile by a tileset of its own
                entries = template.get("tilesets") or [template.get("tileset", {})]
                tilesets = self._tilesets(entries[:1], posixpath.dirname(name))
            node = (template.get("object") or template.get("objects", [{}])[0]) | node
        tile_id = int(node.get("gid", 0)) & ID_BITS
        if not (first_id := max((each for each in tilesets if each <= tile_id), default=0)):
            return node, {}, {}
        tileset = tilesets[first_id]
        self.unsure += [tileset["source"]] if "source" in tileset else []
        return node, tileset, tileset["by id"].get(tile_id - first_id, {})

    def _tilesets(self, entries: list[Element], folder: str) -> dict[int, Element]:
        """Returns each tileset by its first id. One that can't be read keeps its `source`."""
        if len(entries) > _MOST_FILES:
            raise too_large()
        tilesets = {}
        for entry in entries:
            name = entry.get("source")
            tileset = (name and self._file(posixpath.join(folder, name))) or entry
            if "by id" not in tileset:
                tiles = tileset.get("tiles")
                tiles = tiles if isinstance(tiles, list) else ()
                tileset["by id"] = {int(tile["id"]): tile for tile in tiles}
            tilesets[int(entry.get("firstgid", 1))] = tileset
        return tilesets

    def _file(self, name: str) -> Element:
        if name not in self._files:
            self._files[name] = {}
            has_room = len(self._files) <= _MOST_FILES and self._bytes < _MOST_BYTES
            if has_room and (data := read_beside(self._source, name, _SUFFIXES)):
                self._bytes += len(data)
                with suppress(InputError):
                    is_xml = opening(data).lstrip().startswith("<")
                    self._files[name] = parse_xml(data) if is_xml else parse_json(data)
        return self._files[name]


def _tile_properties(tileset: Element) -> dict[int, Element]:
    tiles = tileset.get("tiles", [])
    if "tileproperties" in tileset or isinstance(tiles, dict):  # as Tiled wrote JSON before 1.2
        return {int(key): value for key, value in tileset.get("tileproperties", {}).items()}
    return {
        int(tile["id"]): {each["name"]: each.get("value") for each in tile.get("properties", ())}
        for tile in tiles
    }


def _cost(properties: Element) -> float | None:
    values = {name.lower(): str(value).lower() for name, value in properties.items()}
    is_blocked = any(
        value == "true" and wall_rank(name) is not None for name, value in values.items()
    )
    if is_blocked or "false" in (values.get("walkable"), values.get("passable")):
        return WALL
    return number_in(values.get("cost", ""))


class Thing(NamedTuple):
    """An object, as the rectangle of cells round it."""

    name: str
    kind: str
    low: complex
    high: complex
    is_rectangle: bool

    def cell(self, origin: complex) -> Cell:
        middle = (self.low + self.high) / 2 - origin
        return Cell(math.floor(round(middle.real, 6)), math.floor(round(middle.imag, 6)))


class Projection:
    """Converts between cells and the pixels on Tiled's screen."""

    def __init__(self, level: Element, tilesets: Tilesets) -> None:
        self._tilesets = tilesets
        self._is_isometric = level.get("orientation") == "isometric"
        self._width, self._height = (float(level.get(f"tile{s}", 1)) for s in ("width", "height"))

    def in_cells(self, pixels: complex) -> complex:
        x, y = pixels.real / self._width, pixels.imag / self._height
        return complex(y + x, y - x) if self._is_isometric else complex(x, y)

    def _on_screen(self, point: complex) -> complex:
        """An isometric map measures its objects along its own two axes, in tile heights."""
        if not self._is_isometric:
            return point
        x, y = point.real, point.imag
        return complex((x - y) * self._width / self._height, x + y) / 2

    def thing(self, node: Element, layer_offset: complex) -> Thing:
        node, tileset, tile = self._tilesets.object_in_full(node)
        turn = cmath.rect(1, math.radians(degrees := float(node.get("rotation", 0))))
        outline = (
            self._picture(node, tileset, tile)
            if int(node.get("gid", 0)) & ID_BITS
            else map(self._on_screen, _outline(node))
        )
        anchor = self._on_screen(point_in(node, "x", "y")) + layer_offset
        corners = [self.in_cells(anchor + point * turn) for point in outline]
        xs, ys = [each.real for each in corners], [each.imag for each in corners]
        kinds = (each.get(field) for each in (node, tile) for field in ("type", "class"))
        is_upright = degrees % (180 if self._is_isometric else 90) == 0
        return Thing(
            str(node.get("name", "")),
            str(next(filter(None, kinds), "")),
            complex(min(xs), min(ys)),
            complex(max(xs), max(ys)),
            is_upright and not any(map(node.get, _SHAPES)),
        )

    def _picture(self, node: Element, tileset: Element, tile: Element) -> list[complex]:
        """Returns the corners of a tile object on the screen, from its anchor."""
        width, height = (
            float(node.get(side) or tile.get(f"image{side}") or tileset.get(f"tile{side}", usual))
            for side, usual in (("width", self._width), ("height", self._height))
        )
        alignment = str(tileset.get("objectalignment", "unspecified"))
        if alignment == "unspecified":
            alignment = "bottom" if self._is_isometric else "bottomleft"
        across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
        down = 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5
        foot = complex(width * (0.5 - across), height * (1 - down))
        if self._is_isometric:  # the picture stands upright on a diamond of its own width
            return [foot, foot - 1j * min(height, width * self._height / self._width)]
        return [foot + complex(x, y) for x in (-width / 2, width / 2) for y in (0, -height)]


def point_in(node: Element, x: str, y: str) -> complex:
    return complex(float(node.get(x, 0)), float(node.get(y, 0)))


def _outline(node: Element) -> list[complex]:
    if points := node.get("polygon"):
        return [point_in(point, "x", "y") for point in points]
    size = point_in(node, "width", "height")
    return [0j, complex(size.real), size, size.imag * 1j]


def covered_cells(things: Iterable[Thing], origin: complex, area: Area) -> BoolMask:
    """Returns the cells whose middles the things cover. A thin one covers the nearest cells."""
    # Each rectangle only marks its corners, and running sums then fill them all at once.
    corners = np.zeros((area.height + 1, area.width + 1), np.int32)
    for thing in things:
        low, high = thing.low - origin, thing.high - origin
        if low != high:
            left, right = _span(low.real, high.real, area.width)
            top, bottom = _span(low.imag, high.imag, area.height)
            for row, sign in (top, 1), (bottom, -1):
                corners[row, left] += sign
                corners[row, right] -= sign
    covered: BoolMask = corners.cumsum(0, np.int32).cumsum(1, np.int32)[:-1, :-1] > 0
    return covered


def _span(low: float, high: float, limit: int) -> tuple[int, int]:
    first, stop = (math.floor(round(each, 6) + 0.5) for each in (low, high))
    if first >= stop:
        first = math.floor((low + high) / 2)
        stop = first + 1
    return min(max(first, 0), limit), min(max(stop, 0), limit)
