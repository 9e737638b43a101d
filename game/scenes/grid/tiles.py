"""Where the tiles of a board are, and their colours: a shade for each cell, and a palette."""

import math
from functools import cache
from typing import TypeVar

import numpy as np
import pygame
from numpy.typing import NDArray

from game.algorithms.grid import board
from game.algorithms.grid.board import Board, Cell
from game.algorithms.grid.mazes import maze_grid
from game.ui.camera import ViewTransform
from game.ui.geometry import Point, Rect
from game.ui.theme import Color, Theme, mix

Shades = NDArray[np.uint8]
_Value = TypeVar("_Value", bound=np.generic)

FLOOR, WALL, WEIGHT, TRAIL, FRONTIER, _GROUT, _LIGHT_WEIGHT, _HEAVY_WEIGHT = range(8)
VISITED = 8  # and on from there, by leg, by weight and by tint
TINTS = 28  # from visited long ago to visited just now
ROUNDED = 128  # added to a shade, for the pixel at a tile's corner

# The shade of each terrain.
TERRAIN_SHADES = np.full(256, WEIGHT, np.uint8)
TERRAIN_SHADES[:5], TERRAIN_SHADES[20:] = _LIGHT_WEIGHT, _HEAVY_WEIGHT
TERRAIN_SHADES[[board.WALL, board.FLOOR, maze_grid.TRAIL]] = WALL, FLOOR, TRAIL

_SMALLEST_GROUTED = 5  # pixels
_SMALLEST_ROUNDED = 11


def bare(terrain: NDArray[np.uint8]) -> Shades:
    # Twice as fast as looking them up with numpy.
    shades = bytearray(terrain.tobytes()).translate(TERRAIN_SHADES.tobytes())
    return np.frombuffer(shades, np.uint8).reshape(terrain.shape)


def visited(leg: int, weighted: NDArray[np.bool_], tint: Shades) -> Shades:
    """Returns the shades of visited cells.

    A later leg, and a later visit, has a higher shade. All are higher than an unvisited cell's.
    """
    return tint + weighted * np.uint8(TINTS) + np.uint8(VISITED + 2 * leg * TINTS)


@cache
def ramp(theme: Theme, leg: int) -> list[Color]:
    newest = theme.second_leg if leg else theme.first_leg
    oldest = mix(theme.long_visited, newest, 0.45 * leg)
    ages = (tint / (TINTS - 1) for tint in range(TINTS))
    return [mix(theme.floor, mix(oldest, newest, age), 0.6 + 0.2 * age) for age in ages]


@cache
def palette(theme: Theme, dim_weights: bool = False) -> list[Color]:
    heaviness = 0.22 if dim_weights else 0.45
    colors = [
        theme.floor,
        theme.wall,
        mix(theme.floor, theme.weight, heaviness),
        theme.accent,
        theme.frontier,
    ]
    colors += [theme.panel, *(mix(theme.floor, theme.weight, heaviness * by) for by in (0.6, 1.4))]
    under = colors[WEIGHT]
    for tints in ramp(theme, 0), ramp(theme, 1):
        colors += tints + [mix(color, under, 0.35 if dim_weights else 0.6) for color in tints]
    colors += [theme.panel] * (ROUNDED - len(colors))
    return colors + [mix(color, theme.panel, 0.6) for color in colors]


def picture_of(shades: Shades, colors: list[Color]) -> pygame.Surface:
    picture = pygame.image.frombuffer(np.ascontiguousarray(shades).data, shades.shape[::-1], "P")
    picture.set_palette(colors)
    return picture


def fitted(board: Board, view: Rect, scale: float) -> ViewTransform:
    """Returns a transform that shows the whole board.

    A cell gets a whole number of pixels, unless it is very small.
    """
    if min(view.width / board.width, view.height / board.height) < _SMALLEST_GROUTED:
        view = view.inset(7)  # leaves room for a marker at the edge
    pixels = max(0.01, min(view.width / board.width, view.height / board.height, 100)) * scale
    side = (math.floor(pixels) if pixels >= _SMALLEST_GROUTED else pixels) / scale
    return ViewTransform.pinning((board.width / 2, board.height / 2), view.centre, side)


class Tiling:
    """Where each cell's tile is, for drawing and for hit-testing alike."""

    def __init__(
        self,
        board: Board,
        transform: ViewTransform,
        view: Rect,
        scale: float,
        zooming: bool = False,
    ) -> None:
        self.transform = transform
        self.zooming = zooming
        self.side = transform.scale
        self.pixels = self.side * scale
        self._scale = scale
        self.gap = (
            min(round(scale), int(self.pixels) - 2) if self.pixels >= _SMALLEST_GROUTED else 0
        )
        left, top = self.cell_at((view.x, view.y))
        right, bottom = self.cell_at((view.right, view.bottom))
        self.columns = range(max(0, left), max(0, min(board.width, right + 1)))
        self.rows = range(max(0, top), max(0, min(board.height, bottom + 1)))
        self.is_rounded = self.pixels >= _SMALLEST_ROUNDED
        self.key = transform, scale, self.columns, self.rows  # equal for tilings that draw alike

    def cell_at(self, point: Point) -> Cell:
        """Returns the cell under a point. The cell may be off the board."""
        x, y = self.transform.to_stage(point)
        return Cell(math.floor(x), math.floor(y))

    def in_view(self, by_cell: NDArray[_Value]) -> NDArray[_Value]:
        return by_cell[self.rows.start : self.rows.stop, self.columns.start : self.columns.stop]

    def centre(self, x: float, y: float) -> Point:
        """Returns a tile's centre, aligned to whole pixels so that lines along a row are sharp."""
        left, top = self.transform.to_window((x, y))
        scale, half = self._scale, (round(self.pixels) - self.gap) / 2
        return (math.floor(left * scale + 0.5) + half) / scale, (
            math.floor(top * scale + 0.5) + half
        ) / scale

    def centres(self, xs: NDArray[np.intp], ys: NDArray[np.intp]) -> NDArray[np.float64]:
        """Returns the centres of many tiles, as a row for each."""
        corners = np.stack([xs, ys], 1) * self.side + (self.transform.x, self.transform.y)
        half = (round(self.pixels) - self.gap) / 2
        centres: NDArray[np.float64] = (np.floor(corners * self._scale + 0.5) + half) / self._scale
        return centres

    @property
    def tile_side(self) -> float:
        return (round(self.pixels) - self.gap) / self._scale

    def tile(self, cell: Cell) -> Rect:
        return Rect.around(self.centre(*cell), self.tile_side, self.tile_side)

    def tiled(self, shades: Shades, across: NDArray[np.intp], down: NDArray[np.intp]) -> Shades:
        """Returns a shade for each pixel of some tiles, given the pixels at their edges."""
        parts = _with_gaps(shades, self.is_rounded)
        return parts.repeat(self._strips(across), axis=1).repeat(self._strips(down), axis=0)

    def edges(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Returns the pixels at the edges of the columns in view, and the same for the rows."""
        return self._edges(self.columns, self.transform.x), self._edges(self.rows, self.transform.y)

    def _edges(self, cells: range, origin: float) -> NDArray[np.intp]:
        places = origin + np.arange(cells.start, cells.stop + 1) * self.side
        return np.floor(places * self._scale + 0.5).astype(np.intp)

    def _strips(self, edges: NDArray[np.intp]) -> NDArray[np.intp]:
        """Returns the widths in pixels of each tile's first edge, middle, second edge and gap."""
        strips = np.ones((len(edges) - 1, 4), np.intp)
        strips[:, 3] = self.gap
        strips[:, 1] = np.diff(edges) - 2 - self.gap
        return strips.ravel()


def _with_gaps(shades: Shades, rounded: bool) -> Shades:
    """Returns 4×4 shades for each cell: the tile, then its gap, which joined walls fill."""
    rows, columns = shades.shape
    tiles = np.full((rows, 4, columns, 4), _GROUT, np.uint8)
    tiles[:, :3, :, :3] = shades[:, None, :, None]
    wall = shades == WALL
    if rounded:
        tiles[:, ::2, :, ::2] += (~wall * np.uint8(ROUNDED))[:, None, :, None]
    beside, below = wall[:, :-1] & wall[:, 1:], wall[:-1] & wall[1:]
    for strip in range(3):
        tiles[:, strip, :-1, 3][beside] = WALL
        tiles[:-1, 3, :, strip][below] = WALL
    tiles[:-1, 3, :-1, 3][beside[:-1] & beside[1:]] = WALL
    return tiles.reshape(rows * 4, columns * 4)
