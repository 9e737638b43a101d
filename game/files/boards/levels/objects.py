"""The cells that the objects of a Tiled layer stand on."""

import math
from collections.abc import Iterator

import numpy as np

from game.algorithms.grid.board import Cell
from game.files.boards.levels.tile_data import Area
from game.files.boards.levels.tmx import Node
from game.files.boards.sheet import Mask

Size = tuple[float, float]


def covered_cells(layer: Node, cell_size: Size, area: Area) -> Mask:
    """Returns the cells whose middles the rectangles cover. A thin one covers the nearest cells."""
    # Each rectangle only marks its corners, and running sums then fill them all at once.
    corners = np.zeros((area.height + 1, area.width + 1), np.int32)
    for each in layer["objects"]:
        x, y, width, height = _bounds(each, layer, cell_size, area)
        if width and height:
            (left, right), (top, bottom) = (
                _span(x, width, area.width),
                _span(y, height, area.height),
            )
            for column, row, sign in (
                (left, top, 1),
                (right, top, -1),
                (left, bottom, -1),
                (right, bottom, 1),
            ):
                corners[row, column] += sign
    covered: Mask = corners.cumsum(0, np.int32).cumsum(1, np.int32)[:-1, :-1] > 0
    return covered


def named_cells(
    layer: Node, fields: tuple[str, ...], cell_size: Size, area: Area
) -> Iterator[tuple[str, Cell]]:
    """Yields these fields of each object, each with the cell at the object's middle."""
    for each in layer.get("objects", ()):
        x, y, width, height = _bounds(each, layer, cell_size, area)
        for field in fields:
            yield (
                str(each.get(field, "")),
                Cell(math.floor(x + width / 2), math.floor(y + height / 2)),
            )


def _bounds(
    thing: Node, layer: Node, cell_size: Size, area: Area
) -> tuple[float, float, float, float]:
    """Returns an object's left, top, width and height, in cells."""
    x, y, width, height = (float(thing.get(field, 0)) for field in ("x", "y", "width", "height"))
    if "gid" in thing:  # a tile is placed by its bottom edge
        y -= height
    x, y = x + float(layer.get("offsetx", 0)), y + float(layer.get("offsety", 0))
    across, down = cell_size
    return x / across - area.x, y / down - area.y, width / across, height / down


def _span(start: float, length: float, limit: int) -> tuple[int, int]:
    first, stop = math.floor(start + 0.5), math.floor(start + length + 0.5)
    if first >= stop:
        first = math.floor(start + length / 2)
        stop = first + 1
    return min(max(first, 0), limit), min(max(stop, 0), limit)
