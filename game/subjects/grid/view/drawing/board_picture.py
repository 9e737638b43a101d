"""Keeps the picture of a board's cells, and repaints only the cells whose shade has changed."""

import numpy as np
from numpy.typing import NDArray

from game.subjects.grid.view.drawing import tiles
from game.subjects.grid.view.drawing.tiles import Shades, Tiling
from game.ui.canvas import Canvas
from game.ui.display_list import Bitmap, PixelBox
from game.ui.theme import Color

_MOST_TILES_PATCHED = 250  # any more, and the block around them is painted instead


class BoardPicture:
    """Cells that are large enough are tiles with gaps. Smaller ones are a pixel each, stretched."""

    _tiling: Tiling
    _bitmap: Bitmap
    _shades: Shades

    def __init__(self) -> None:
        self._key: object = None

    def draw(self, canvas: Canvas, tiling: Tiling, shades: Shades, colors: list[Color]) -> None:
        """Draws the cells in view. `shades` is kept, so the caller must not change it later."""
        if not shades.size:
            return
        key = canvas.screen, tiling.key, colors
        if key != self._key or not canvas.uses_caches:
            self._key = key
            self._begin(tiling, shades, colors)
        elif len(changed := (shades != self._shades).ravel().nonzero()[0]):
            self._bitmap.version += 1
            for x, y, width, height in self._update(self._shades, shades, changed):
                canvas.damage((self._left + x, self._top + y, width, height))
        self._shades = shades
        canvas.blit(self._bitmap, self._left, self._top)

    def _begin(self, tiling: Tiling, shades: Shades, colors: list[Color]) -> None:
        self._tiling, (across, down) = tiling, tiling.edges()
        self._left, self._top = int(across[0]), int(down[0])
        self._xs: list[int] = (across - across[0]).tolist()
        self._ys: list[int] = (down - down[0]).tolist()
        pixels = tiling.tiled(shades, across, down) if tiling.gap else shades.copy()
        size = max(1, self._xs[-1]), max(1, self._ys[-1])
        # Averaging keeps a trace of walls thinner than a pixel, which sampling would drop.
        self._bitmap = Bitmap(size, np.ascontiguousarray(pixels), colors, tiling.pixels < 2)

    def _update(self, old: Shades, new: Shades, changed: NDArray[np.intp]) -> list[PixelBox]:
        """Returns the parts of the bitmap that have changed."""
        if not self._tiling.gap:
            self._bitmap.pixels[:] = new
            return [(0, 0, *self._bitmap.size)]
        if len(changed) <= _MOST_TILES_PATCHED:
            shades = new.take(changed).tolist()
            # Walls join up with their neighbours, so they can't be painted one at a time.
            if tiles.WALL not in shades + old.take(changed).tolist():
                return list(map(self._paint_tile, changed.tolist(), shades))
        rows, columns = np.divmod(changed, new.shape[1])
        return [self._paint_block(new, _around(rows, new.shape[0]), _around(columns, new.shape[1]))]

    def _paint_tile(self, index: int, shade: int) -> PixelBox:
        row, column = divmod(index, len(self._xs) - 1)
        x, y, gap = self._xs[column], self._ys[row], self._tiling.gap
        width, height = self._xs[column + 1] - x - gap, self._ys[row + 1] - y - gap
        tile = self._bitmap.pixels[y : y + height, x : x + width]
        tile.fill(shade)
        if self._tiling.is_rounded:
            tile[:: height - 1, :: width - 1] = shade + tiles.ROUNDED
        return x, y, width, height

    def _paint_block(self, shades: Shades, rows: slice, columns: slice) -> PixelBox:
        # The gap after a block's last cell depends on the cell after that.
        wider = shades[rows.start : rows.stop + 1, columns.start : columns.stop + 1]
        across = np.array(self._xs[columns.start : columns.stop + 2])
        down = np.array(self._ys[rows.start : rows.stop + 2])
        x, y = self._xs[columns.start], self._ys[rows.start]
        width, height = self._xs[columns.stop] - x, self._ys[rows.stop] - y
        block = self._tiling.tiled(wider, across, down)
        self._bitmap.pixels[y : y + height, x : x + width] = block[:height, :width]
        return x, y, width, height


def _around(indices: NDArray[np.intp], count: int) -> slice:
    """Returns a slice that covers the indices and the cell before them, whose gap they share."""
    return slice(max(0, int(indices.min()) - 1), min(count, int(indices.max()) + 1))
