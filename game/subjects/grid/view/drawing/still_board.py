"""Draws a whole board with no search on it."""

from collections.abc import Hashable

from game.subjects.grid.model.board import Board
from game.subjects.grid.model.searches.table import DEFAULT_SEARCH
from game.subjects.grid.view.drawing import details, tiles
from game.subjects.grid.view.drawing.board_picture import BoardPicture
from game.subjects.grid.view.drawing.markers import MarkerAnimation, draw_marker
from game.subjects.grid.view.drawing.overview import overview
from game.ui.canvas import Canvas
from game.ui.geometry import Rect


def draw_still_board(canvas: Canvas, rect: Rect, board: Board, key: Hashable) -> None:
    """`key` stands for the board in the sprite cache, which would keep a large board in memory."""

    def draw(sprite: Canvas) -> None:
        view, palette = sprite.bounds, tiles.palette(sprite.theme)
        tiling = tiles.Tiling(board, tiles.fitted(board, view, sprite.scale), view, sprite.scale)
        if far := overview(sprite, tiling, board):
            far.paint(sprite, tiling, far.bare, palette)
        else:
            shades = tiles.bare(terrain := tiling.in_view(board.terrain))
            BoardPicture().draw(sprite, tiling, shades, palette)
            details.draw_weights(sprite, tiling, terrain, shades, palette)
        least_radius = min(7, view.height / 18)
        for marker, cell in board.markers.items():
            draw_marker(
                sprite, tiling, marker, cell, DEFAULT_SEARCH, MarkerAnimation(), least_radius
            )

    canvas.blit(canvas.composite(key, rect.width, rect.height, draw), canvas.pixels(rect).topleft)
