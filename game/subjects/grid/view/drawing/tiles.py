"""Where the tiles of a board are, and their colours: a shade for each cell, and a palette."""

import math
from functools import cache, cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from game.subjects.grid.model import board
from game.subjects.grid.model.board import Board, Cell
from game.subjects.grid.model.mazes import maze_grid
from game.ui.camera import ViewTransform
from game.ui.geometry import Point, Rect
from game.ui.theme import Color, Theme, mix

Shades = NDArray[np.uint8]
_Value = TypeVar("_Value", bound=np.generic)

FLOOR, WALL, TRAIL, FRONTIER, _GROUT, FOG, FOGGY_WALL, FOGGY_WEIGHT, REPAIRED, _LIGHTEST = range(10)
# The least weight of each shade. Each is about half as much again as the one before.
_WEIGHT_STEPS = (2, 3, 4, 5, 7, 9, 15, 25, 50)
WEIGHT = _LIGHTEST + _WEIGHT_STEPS.index(9)
VISITED = _LIGHTEST + len(_WEIGHT_STEPS)  # and on from there, by leg, by weight and by tint
TINTS = 18  # from visited long ago to visited just now
ROUNDED = 128  # added to a shade, for the pixel at a tile's corner
_LEAST_HEAVY = 6  # a visited cell shows only whether its weight is light or heavy

# The shade of each terrain.
TERRAIN_SHADES = np.searchsorted(_WEIGHT_STEPS, range(256), "right").astype(np.uint8)
TERRAIN_SHADES += _LIGHTEST - 1
TERRAIN_SHADES[[board.WALL, board.FLOOR, maze_grid.TRAIL]] = WALL, FLOOR, TRAIL

_SMALLEST_GROUTED = 5  # pixels
_SMALLEST_ROUNDED = 11


def bare(terrain: NDArray[np.uint8]) -> Shades:
    # Twice as fast as looking them up with numpy.
    shades = bytearray(terrain.tobytes()).translate(TERRAIN_SHADES.tobytes())
    return np.frombuffer(shades, np.uint8).reshape(terrain.shape)


def visited(leg: int, terrain: NDArray[np.uint8] | None, tint: Shades) -> Shades:
    """Returns the shades of visited cells. A board with no weights needs no terrain.

    A later leg, and a later visit, has a higher shade. All are higher than an unvisited cell's.
    """
    plain = tint + np.uint8(VISITED + 3 * leg * TINTS)
    if terrain is None:
        return plain
    heaviness = (terrain > board.FLOOR).view(np.uint8) + (terrain >= _LEAST_HEAVY).view(np.uint8)
    return plain + heaviness * np.uint8(TINTS)


@cache
def ramp(theme: Theme, leg: int) -> list[Color]:
    newest = theme.second_leg if leg else theme.first_leg
    oldest = mix(theme.long_visited, newest, 0.45 * leg)
    ages = (tint / (TINTS - 1) for tint in range(TINTS))
    return [mix(theme.floor, mix(oldest, newest, age), 0.6 + 0.2 * age) for age in ages]


@cache
def palette(theme: Theme, dim_weights: bool = False) -> list[Color]:
    strength = 0.45 if dim_weights else 1
    fog = mix(theme.floor, theme.wall, 0.2)
    heavy = [mix(theme.weight, theme.error, share) for share in (0.2, 0.45, 0.7)]
    light = [mix(theme.floor, theme.weight, share) for share in (0.2, 0.33, 0.46, 0.59, 0.72, 0.85)]
    weights = [mix(theme.floor, color, strength) for color in light + heavy]
    colors = [theme.floor, theme.wall, theme.accent, theme.frontier, theme.panel, fog]
    colors += [mix(fog, theme.wall, 0.35), mix(fog, theme.weight, 0.3)]
    colors += [mix(theme.floor, theme.second_leg, 0.4), *weights]
    for tints in ramp(theme, 0), ramp(theme, 1):
        colors += tints
        for share in 0.35, 0.75:
            colors += [mix(color, theme.weight, share * strength) for color in tints]
    colors += [theme.panel] * (ROUNDED - len(colors))
    return colors + [mix(color, theme.panel, 0.6) for color in colors]


def weight_colors(theme: Theme, lowest: int, highest: int, dim: bool) -> tuple[Color, Color]:
    colors = palette(theme, dim)
    return colors[TERRAIN_SHADES[lowest]], colors[TERRAIN_SHADES[highest]]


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
        is_grouted = self.pixels >= _SMALLEST_GROUTED
        self.gap = min(round(scale), int(self.pixels) - 2) if is_grouted else 0
        left, top = self.cell_at((view.x, view.y))
        right, bottom = self.cell_at((view.right, view.bottom))
        self.columns = range(max(0, left), max(0, min(board.width, right + 1)))
        self.rows = range(max(0, top), max(0, min(board.height, bottom + 1)))
        self._half_tile = (round(self.pixels) - self.gap) / 2  # in pixels
        self.tile_side = 2 * self._half_tile / scale
        self.shows_all = (len(self.columns), len(self.rows)) == (board.width, board.height)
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
        (side, left, top), scale, half = self.transform, self._scale, self._half_tile
        across = (math.floor((left + x * side) * scale + 0.5) + half) / scale
        return across, (math.floor((top + y * side) * scale + 0.5) + half) / scale

    def centres(self, xs: NDArray[np.intp], ys: NDArray[np.intp]) -> NDArray[np.float64]:
        """Returns the centres of many tiles, as a row for each."""
        corners = np.stack([xs, ys], 1) * self.side + (self.transform.x, self.transform.y)
        pixels = np.floor(corners * self._scale + 0.5) + self._half_tile
        centres: NDArray[np.float64] = pixels / self._scale
        return centres

    def tile(self, cell: Cell) -> Rect:
        return Rect.around(self.centre(*cell), self.tile_side, self.tile_side)

    def tiled(self, shades: Shades, across: NDArray[np.intp], down: NDArray[np.intp]) -> Shades:
        """Returns a shade for each pixel of some tiles, given the pixels at their edges."""
        parts = _with_gaps(shades, self.is_rounded)
        return parts.repeat(self._strips(across), axis=1).repeat(self._strips(down), axis=0)

    def edges(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Returns the pixels at the edges of the columns in view, and the same for the rows."""
        return self._edges(self.columns, self.transform.x), self._edges(self.rows, self.transform.y)

    @cached_property
    def edge_lists(self) -> tuple[list[int], list[int]]:
        """Returns the same as lists, which are faster to read one at a time."""
        across, down = self.edges()
        return across.tolist(), down.tolist()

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
