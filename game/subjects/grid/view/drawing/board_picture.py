"""Keeps the picture of a board's cells, and repaints only the cells whose shade has changed."""

import numpy as np
import pygame
from numpy.typing import NDArray

from game.subjects.grid.view.drawing import tiles
from game.subjects.grid.view.drawing.tiles import Shades, Tiling
from game.ui.canvas import Canvas
from game.ui.theme import Color

_MOST_TILES_PATCHED = 250  # any more, and the block around them is painted instead


class BoardPicture:
    def __init__(self) -> None:
        self._key: object = None
        self._shades: Shades = np.empty((0, 0), np.uint8)
        self._picture: _TiledPicture | _ScaledPicture | None = None

    def draw(self, canvas: Canvas, tiling: Tiling, shades: Shades, colors: list[Color]) -> None:
        """Draws the cells in view. `shades` is kept, so the caller must not change it later."""
        if not shades.size:
            return
        key = canvas.surface, canvas.is_recording, tiling.key, colors
        if key != self._key or self._picture is None or not canvas.is_recording:
            kind = _TiledPicture if tiling.gap else _ScaledPicture
            self._key, self._picture = key, kind(tiling, shades, colors)
        elif len(changed := np.flatnonzero(shades != self._shades)):
            for area in self._picture.update(self._shades, shades, changed):
                canvas.damage(area)
        self._shades = shades
        canvas.picture(self._picture.surface, self._picture.corner)


class _TiledPicture:
    """A picture with a byte for each pixel, for cells large enough to be tiles with gaps."""

    def __init__(self, tiling: Tiling, shades: Shades, colors: list[Color]) -> None:
        self._tiling = tiling
        across, down = tiling.edges()
        self.corner = int(across[0]), int(down[0])
        self._xs: list[int] = (across - across[0]).tolist()
        self._ys: list[int] = (down - down[0]).tolist()
        self._pixels = np.ascontiguousarray(tiling.tiled(shades, across, down))
        self.surface = tiles.picture_of(self._pixels, colors)  # it shares their memory

    def update(self, old: Shades, new: Shades, changed: NDArray[np.intp]) -> list[pygame.Rect]:
        """Returns the areas of the screen that have changed."""
        rows, columns = np.divmod(changed, new.shape[1])
        shades = new[rows, columns]
        # Walls join up with their neighbours, so they can't be painted one at a time.
        has_walls = tiles.WALL in shades or tiles.WALL in old[rows, columns]
        if has_walls or len(changed) > _MOST_TILES_PATCHED:
            areas = [
                self._paint_block(new, _around(rows, new.shape[0]), _around(columns, new.shape[1]))
            ]
        else:
            areas = list(map(self._paint_tile, rows.tolist(), columns.tolist(), shades.tolist()))
        return [area.move(self.corner) for area in areas]

    def _paint_tile(self, row: int, column: int, shade: int) -> pygame.Rect:
        x, y, gap = self._xs[column], self._ys[row], self._tiling.gap
        width, height = self._xs[column + 1] - x - gap, self._ys[row + 1] - y - gap
        tile = self._pixels[y : y + height, x : x + width]
        tile.fill(shade)
        if self._tiling.is_rounded:
            tile[:: height - 1, :: width - 1] = shade + tiles.ROUNDED
        return pygame.Rect(x, y, width, height)

    def _paint_block(self, shades: Shades, rows: slice, columns: slice) -> pygame.Rect:
        # The gap after a block's last cell depends on the cell after that.
        wider = shades[rows.start : rows.stop + 1, columns.start : columns.stop + 1]
        across = np.array(self._xs[columns.start : columns.stop + 2])
        down = np.array(self._ys[rows.start : rows.stop + 2])
        x, y = self._xs[columns.start], self._ys[rows.start]
        width, height = self._xs[columns.stop] - x, self._ys[rows.stop] - y
        block = self._tiling.tiled(wider, across, down)
        self._pixels[y : y + height, x : x + width] = block[:height, :width]
        return pygame.Rect(x, y, width, height)


class _ScaledPicture:
    """A picture with one pixel for each cell, scaled to the screen, for very small cells."""

    def __init__(self, tiling: Tiling, shades: Shades, colors: list[Color]) -> None:
        across, down = tiling.edges()
        self.corner = int(across[0]), int(down[0])
        self._cells = pygame.Surface(shades.shape[::-1], depth=32)
        self._cells.blit(tiles.picture_of(shades, colors), (0, 0))
        self._colors = colors
        self._pixel_values: NDArray[np.uint32] | None = None
        # Averaging keeps a trace of walls thinner than a pixel, which sampling would drop.
        self._resize = pygame.transform.smoothscale if tiling.pixels < 2 else pygame.transform.scale
        size = max(1, int(across[-1] - across[0])), max(1, int(down[-1] - down[0]))
        self.surface = self._resize(self._cells, size)

    def update(self, old: Shades, new: Shades, changed: NDArray[np.intp]) -> list[pygame.Rect]:
        """Returns the areas of the screen that have changed."""
        if self._pixel_values is None:
            self._pixel_values = np.array(list(map(self._cells.map_rgb, self._colors)), np.uint32)
        pixels = pygame.surfarray.pixels2d(self._cells).T.reshape(-1)
        pixels[changed] = self._pixel_values[new.ravel()[changed]]
        del pixels  # to unlock the surface
        self._resize(self._cells, self.surface.get_size(), self.surface)
        return [self.surface.get_rect(topleft=self.corner)]


def _around(indices: NDArray[np.intp], count: int) -> slice:
    """Returns a slice that covers the indices and the cell before them, whose gap they share."""
    return slice(max(0, int(indices.min()) - 1), min(count, int(indices.max()) + 1))
