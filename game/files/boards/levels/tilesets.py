"""What a Tiled map's tilesets say about their tiles: a cost, or that the tile is a wall."""

from contextlib import suppress
from typing import NamedTuple

from game.algorithms.grid.board import FLOOR, WALL, WEIGHTS
from game.errors import InputError
from game.files.boards.levels.json_limits import parse_json
from game.files.boards.levels.layers import wall_rank
from game.files.boards.levels.tmx import Node, parse_xml
from game.files.boards.symbols import number_in
from game.files.source import Source, read_beside

_SUFFIXES = ".tsx", ".tsj", ".json", ".xml"
_MOST_FILES = 32


class TileCosts(NamedTuple):
    by_id: dict[int, int]
    rounded: set[int]  # the ids whose cost is no weight
    missing_files: list[str]
    classed: set[int]  # the ids that have a class, such as water


def tile_costs(level: Node, source: Source) -> TileCosts:
    costs, rounded, missing, classed = TileCosts({}, set(), [], set())
    for index, entry in enumerate(level.get("tilesets", ())):
        tileset = entry
        if name := entry.get("source"):
            tileset = _external(source, name) if index < _MOST_FILES else {}
            missing += [name] * (not tileset)
        first_id, tiles = int(entry.get("firstgid", 1)), tileset.get("tiles")
        for tile in tiles if isinstance(tiles, list) else ():
            if tile.get("type") or tile.get("class"):
                classed.add(first_id + int(tile["id"]))
        for tile_id, properties in _tile_properties(tileset).items():
            if (cost := _cost(properties)) is not None:
                global_id = first_id + tile_id
                costs[global_id] = WALL if cost <= 0 else round(min(max(cost, FLOOR), WEIGHTS[-1]))
                if costs[global_id] != max(cost, WALL):
                    rounded.add(global_id)
    return TileCosts(costs, rounded, missing, classed)


def _external(source: Source, name: str) -> Node:
    if data := read_beside(source, name, _SUFFIXES):
        with suppress(InputError):
            return parse_xml(data) if data.lstrip().startswith(b"<") else parse_json(data)
    return {}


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
