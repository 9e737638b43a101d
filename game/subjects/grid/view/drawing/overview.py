"""A board whose cells are smaller than pixels. It is shaded by the pixel, not by the cell."""

import math
from functools import lru_cache, reduce
from typing import NamedTuple, TypeVar
from weakref import ReferenceType

import numpy as np
from numpy.typing import NDArray

from game.subjects.grid.model.board import WALL, Board
from game.subjects.grid.model.graph import bands
from game.subjects.grid.timelines.maze import MazeTimeline
from game.subjects.grid.view.drawing import tiles
from game.subjects.grid.view.drawing.shading import Indices
from game.subjects.grid.view.drawing.tiles import Shades, Tiling
from game.ui.canvas import Canvas
from game.ui.display_list import Bitmap, Mask
from game.ui.theme import Color

_Value = TypeVar("_Value", bound=np.generic)
Terrain = NDArray[np.uint8]

_LARGEST_CELL = 0.62  # pixels
_MOST_TAPS = 3  # cells each way


class MazeAt(NamedTuple):
    """A maze after some steps. The cache that holds this does not keep the maze in memory."""

    timeline: ReferenceType[MazeTimeline]
    position: int

    @property
    def terrain(self) -> Terrain:
        timeline = self.timeline()
        assert timeline
        return timeline.state(self.position)


class Overview:
    """A picture of the search without walls, with the walls drawn over it.

    Each pixel has as much wall as its cells do, so a thin wall fades but never disappears.
    """

    def __init__(
        self, terrain: Terrain, columns: range, rows: range, size: tuple[int, int], wall: Color
    ) -> None:
        self._columns, self._rows, self._size = columns, rows, size
        self._across, self._down = _taps(columns, size[0]), _taps(rows, size[1])
        self.terrain = self._pooled(terrain, np.maximum, None)
        self.bare = tiles.bare(self.terrain)
        self._walls = Mask(self._share_of_wall(terrain), wall)

    def earliest(self, closed_steps: NDArray[np.intc]) -> NDArray[np.intc]:
        """Returns each pixel's earliest step, among a few of its cells if it has many."""
        return self._pooled(closed_steps, np.minimum, None if len(self._down) <= _MOST_TAPS else 2)

    def sampled(self, by_cell: NDArray[_Value]) -> NDArray[_Value]:
        """Returns the value of each pixel's first cell."""
        return by_cell[self._down[0]].take(self._across[0], axis=1)

    def _pooled(
        self, by_cell: NDArray[_Value], choose: np.ufunc, taps: int | None
    ) -> NDArray[_Value]:
        """Returns one value for each pixel, chosen among those of its cells."""
        pooled = np.empty(self._size[::-1], by_cell.dtype)
        for band in bands(len(pooled), by_cell.shape[1]):  # a band stays in the processor's cache
            rows: NDArray[_Value] = reduce(
                choose, (by_cell[tap[band]] for tap in self._down[:taps])
            )
            pooled[band] = reduce(choose, (rows.take(tap, axis=1) for tap in self._across[:taps]))
        return pooled

    def _share_of_wall(self, terrain: Terrain) -> NDArray[np.uint8]:
        """Returns how many of each pixel's cells are walls, from 0 for none to 255 for all."""
        share = np.empty(self._size[::-1], np.uint8)
        is_new_row, is_new_column = _is_new(self._down), _is_new(self._across)
        heights, widths = is_new_row.sum(0, np.float32), is_new_column.sum(0, np.float32)
        for band in bands(len(share), terrain.shape[1]):
            rows = np.zeros((len(heights[band]), terrain.shape[1]), np.uint8)
            for tap, is_new in zip(self._down, is_new_row, strict=True):
                is_wall = terrain[tap[band]] == WALL
                is_wall[~is_new[band]] = False
                rows += is_wall.view(np.uint8)
            walls = np.zeros((len(rows), len(widths)), np.uint16)
            for tap, is_new in zip(self._across, is_new_column, strict=True):
                walls += rows.take(tap, axis=1) * is_new
            share[band] = walls * (255 / widths) / heights[band, None] + 0.5
        return share

    def pixels_of(self, rows: Indices, columns: Indices) -> tuple[Indices, Indices]:
        """Returns the pixel rows and columns of cells that are counted from the view's corner."""
        width, height = self._size
        return rows * height // len(self._rows), columns * width // len(self._columns)

    def paint(self, canvas: Canvas, tiling: Tiling, shades: Shades, colors: list[Color]) -> None:
        across, down = tiling.edges()
        canvas.blit(Bitmap(self._size, np.ascontiguousarray(shades), colors), across[0], down[0])
        canvas.blit(self._walls, across[0], down[0])


def overview(canvas: Canvas, tiling: Tiling, source: Board | MazeAt) -> Overview | None:
    """Returns an overview, or None if it would save too little time.

    An overview must be made again at each move of the camera.
    """
    if tiling.pixels > _LARGEST_CELL or not (tiling.rows and tiling.columns):
        return None
    width = max(1, round(len(tiling.columns) * tiling.pixels))
    height = max(1, round(len(tiling.rows) * tiling.pixels))
    return _cached(source, tiling.columns, tiling.rows, (width, height), canvas.theme.wall)


@lru_cache(maxsize=1)
def _cached(
    source: Board | MazeAt, columns: range, rows: range, size: tuple[int, int], wall: Color
) -> Overview:
    return Overview(source.terrain, columns, rows, size, wall)


def _taps(cells: range, pixels: int) -> list[Indices]:
    """Returns each pixel's first cell, then its second, and so on, repeating its last."""
    bounds = cells.start + np.arange(pixels + 1) * len(cells) // pixels
    return [
        np.minimum(bounds[:-1] + tap, bounds[1:] - 1)
        for tap in range(math.ceil(len(cells) / pixels))
    ]


def _is_new(taps: list[Indices]) -> NDArray[np.bool_]:
    """Says for each tap and pixel whether the cell differs from that of the tap before."""
    return np.diff(taps, axis=0, prepend=-1) > 0
