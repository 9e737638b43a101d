"""A board whose cells are smaller than pixels. It is shaded by the pixel, not by the cell."""

import math
from functools import lru_cache, reduce
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.algorithms.grid.board import WALL, Board
from game.scenes.grid import tiles
from game.scenes.grid.tiles import Shades, Tiling
from game.ui import shapes
from game.ui.canvas import Canvas
from game.ui.theme import Color

_Value = TypeVar("_Value", bound=np.generic)
Indices = NDArray[np.intp]

_LARGEST_CELL = 0.62  # pixels


class Overview:
    """The search shows as if there were no walls, and the walls are laid over it.

    Each pixel has as much wall as its cells do, so a thin one fades but never vanishes.
    """

    def __init__(
        self, board: Board, columns: range, rows: range, size: tuple[int, int], wall: Color
    ) -> None:
        self._columns, self._rows, self._size = columns, rows, size
        self._across, self._down = _taps(columns, size[0]), _taps(rows, size[1])
        self.terrain = self.pooled(board.terrain, np.maximum)
        self.bare = tiles.bare(self.terrain)
        is_wall = board.terrain[rows.start : rows.stop, columns.start : columns.stop] == WALL
        share = Image.fromarray(is_wall * np.uint8(255)).resize(size, Image.Resampling.BOX)
        self._walls = shapes.tinted(np.asarray(share).T, wall)

    def pooled(self, by_cell: NDArray[_Value], choose: np.ufunc) -> NDArray[_Value]:
        """One value for each pixel, chosen among those of its cells."""
        rows: NDArray[_Value] = reduce(choose, (by_cell[tap] for tap in self._down))
        return reduce(choose, (rows.take(tap, axis=1) for tap in self._across))

    def pixels_of(self, rows: Indices, columns: Indices) -> tuple[Indices, Indices]:
        """Of cells that are counted from the corner of the view."""
        width, height = self._size
        return rows * height // len(self._rows), columns * width // len(self._columns)

    def paint(self, canvas: Canvas, tiling: Tiling, shades: Shades, colors: list[Color]) -> None:
        across, down = tiling.edges()
        canvas.blit(tiles.picture_of(shades, colors), (across[0], down[0]))
        canvas.blit(self._walls, (across[0], down[0]))


def overview(canvas: Canvas, tiling: Tiling, board: Board) -> Overview | None:
    """None where it would save too little to be worth making afresh at each move of the camera."""
    if tiling.pixels > _LARGEST_CELL or not (tiling.rows and tiling.columns):
        return None
    width, height = (
        max(1, round(len(cells) * tiling.pixels)) for cells in (tiling.columns, tiling.rows)
    )
    return _kept(board, tiling.columns, tiling.rows, (width, height), canvas.theme.wall)


_kept = lru_cache(maxsize=1)(Overview)


def _taps(cells: range, pixels: int) -> list[Indices]:
    """Each pixel's first cell, then each one's second, and so on, repeating its last."""
    bounds = cells.start + np.arange(pixels + 1) * len(cells) // pixels
    return [
        np.minimum(bounds[:-1] + tap, bounds[1:] - 1)
        for tap in range(math.ceil(len(cells) / pixels))
    ]
