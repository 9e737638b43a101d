"""Pictures of a whole board with no search on it."""

from collections.abc import Hashable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.subjects.grid.model.board import FLOOR, WALL, Board
from game.subjects.grid.model.searches.table import DEFAULT_SEARCH
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.view.drawing import tiles
from game.subjects.grid.view.drawing.board_view import BoardView
from game.subjects.grid.view.drawing.details import MarkerAnimation, draw_marker, marker_color
from game.ui.canvas import Canvas
from game.ui.display_list import Mask, Size
from game.ui.geometry import Rect
from game.ui.theme import Theme
from game.workbench.scene import Thumbnail

_LONGEST_SIDE = 400  # pixels


def board_thumbnail(setup: GridSetup) -> Thumbnail:
    """Returns a board's thumbnail.

    It keeps only reduced copies of the walls and weights, since a board can be large.
    """
    board = setup.board
    width, height, markers = board.width, board.height, board.markers
    factor = min(1, _LONGEST_SIDE / max(width, height))
    kept = max(1, round(width * factor)), max(1, round(height * factor))
    layers = [
        _resized(cells * np.uint8(255), kept)
        for cells in (board.terrain == WALL, board.terrain > FLOOR)
    ]

    @lru_cache(maxsize=1)
    def masks(size: Size, theme: Theme) -> list[Mask]:
        colors = theme.wall, tiles.palette(theme)[tiles.WEIGHT]
        # A wall one cell thick would hardly show on a large board.
        shares = (np.sqrt(_resized(layer, size) / np.float32(255)) for layer in layers)
        return list(map(Mask, ((share * 255).astype(np.uint8) for share in shares), colors))

    def draw(canvas: Canvas, rect: Rect) -> None:
        theme, side = canvas.theme, min((rect.width - 8) / width, (rect.height - 8) / height)
        area = Rect.around(rect.centre, max(1, width * side), max(1, height * side))
        pixels = canvas.pixels(area)
        canvas.rect(area, theme.floor)
        for mask in masks(pixels[2:], theme):
            canvas.blit(mask, *pixels[:2])
        for marker, (x, y) in markers.items():
            centre = area.x + (x + 0.5) * side, area.y + (y + 0.5) * side
            canvas.circle(centre, 2.5, marker_color(theme, marker))

    return Thumbnail(setup.origin.maze.title if setup.origin else f"{width}×{height}", draw)


def draw_still_board(canvas: Canvas, rect: Rect, board: Board, key: Hashable) -> None:
    """`key` stands for the board in the sprite cache, which would keep a large board in memory."""

    def draw(sprite: Canvas) -> None:
        view, cells = sprite.bounds, BoardView()
        tiling = tiles.Tiling(board, tiles.fitted(board, view, sprite.scale), view, sprite.scale)
        cells.place(tiling, {})
        cells.draw_terrain(sprite, board)
        cells.draw_weights(sprite, board)
        still, least_radius = MarkerAnimation(), min(7, view.height / 18)
        for marker, cell in board.markers.items():
            draw_marker(sprite, tiling, marker, cell, DEFAULT_SEARCH, still, least_radius)

    canvas.blit(canvas.composite(key, rect.width, rect.height, draw), *canvas.pixels(rect)[:2])


def _resized(image: NDArray[np.uint8], size: Size) -> NDArray[np.uint8]:
    """Returns an image in which each pixel is the mean of those whose centres it covers."""
    for length in size:  # across, and then down
        step = image.shape[1] / length
        starts = (np.arange(length) * step + min(step, 1) / 2).astype(np.intp)
        counts = np.diff(starts, append=image.shape[1]).clip(1)
        sums = np.add.reduceat(image, starts, axis=1, dtype=np.uint32)
        image = (sums / counts + 0.5).astype(np.uint8).T
    return image
