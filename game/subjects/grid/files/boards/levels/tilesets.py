"""What a Tiled map's tilesets and templates say about its tiles and objects."""

import posixpath
from contextlib import suppress

from game.core.errors import InputError
from game.core.files.source import Source, opening, read_beside
from game.subjects.grid.files.boards.levels.json_limits import parse_json
from game.subjects.grid.files.boards.levels.layers import too_large, wall_rank
from game.subjects.grid.files.boards.levels.tile_data import ID_BITS
from game.subjects.grid.files.boards.levels.tmx import Node, parse_xml
from game.subjects.grid.files.boards.symbols import number_in
from game.subjects.grid.model.board import FLOOR, WALL, WEIGHTS

_SUFFIXES = ".tsx", ".tsj", ".tx", ".tj", ".json", ".xml"
_MOST_FILES = 500
_MOST_BYTES = 32 << 20  # of all the files


class Tilesets:
    def __init__(self, level: Node, source: Source) -> None:
        self._source, self._bytes = source, 0
        self._files: dict[str, Node] = {}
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

    def object_in_full(self, node: Node) -> tuple[Node, Node, Node]:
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

    def _tilesets(self, entries: list[Node], folder: str) -> dict[int, Node]:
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

    def _file(self, name: str) -> Node:
        if name not in self._files:
            self._files[name] = {}
            has_room = len(self._files) <= _MOST_FILES and self._bytes < _MOST_BYTES
            if has_room and (data := read_beside(self._source, name, _SUFFIXES)):
                self._bytes += len(data)
                with suppress(InputError):
                    is_xml = opening(data).lstrip().startswith("<")
                    self._files[name] = parse_xml(data) if is_xml else parse_json(data)
        return self._files[name]


def _tile_properties(tileset: Node) -> dict[int, Node]:
    tiles = tileset.get("tiles", [])
    if "tileproperties" in tileset or isinstance(tiles, dict):  # as Tiled wrote JSON before 1.2
        return {int(key): value for key, value in tileset.get("tileproperties", {}).items()}
    return {
        int(tile["id"]): {each["name"]: each.get("value") for each in tile.get("properties", ())}
        for tile in tiles
    }


def _cost(properties: Node) -> float | None:
    values = {name.lower(): str(value).lower() for name, value in properties.items()}
    is_blocked = any(
        value == "true" and wall_rank(name) is not None for name, value in values.items()
    )
    if is_blocked or "false" in (values.get("walkable"), values.get("passable")):
        return WALL
    return number_in(values.get("cost", ""))
