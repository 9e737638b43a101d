"""Finds where the objects of a Tiled map are. A point is a complex number, x + yj."""

import cmath
import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from game.subjects.grid.files.boards.levels.tile_data import ID_BITS, Area
from game.subjects.grid.files.boards.levels.tilesets import Tilesets
from game.subjects.grid.files.boards.levels.tmx import Node
from game.subjects.grid.files.boards.sheet import Mask
from game.subjects.grid.model.board import Cell

_SHAPES = "shape", "ellipse", "capsule", "polygon", "polyline"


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

    def __init__(self, level: Node, tilesets: Tilesets) -> None:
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

    def thing(self, node: Node, layer_offset: complex) -> Thing:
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

    def _picture(self, node: Node, tileset: Node, tile: Node) -> list[complex]:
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


def point_in(node: Node, x: str, y: str) -> complex:
    return complex(float(node.get(x, 0)), float(node.get(y, 0)))


def _outline(node: Node) -> list[complex]:
    if points := node.get("polygon"):
        return [point_in(point, "x", "y") for point in points]
    size = point_in(node, "width", "height")
    return [0j, complex(size.real), size, size.imag * 1j]


def covered_cells(things: Iterable[Thing], origin: complex, area: Area) -> Mask:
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
    covered: Mask = corners.cumsum(0, np.int32).cumsum(1, np.int32)[:-1, :-1] > 0
    return covered


def _span(low: float, high: float, limit: int) -> tuple[int, int]:
    first, stop = (math.floor(round(each, 6) + 0.5) for each in (low, high))
    if first >= stop:
        first = math.floor((low + high) / 2)
        stop = first + 1
    return min(max(first, 0), limit), min(max(stop, 0), limit)
