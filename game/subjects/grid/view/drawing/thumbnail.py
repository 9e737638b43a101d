"""Pictures of a whole board with no search on it."""

from collections.abc import Hashable

import numpy as np
import pygame
from PIL import Image

from game.subjects.grid.model.board import FLOOR, WALL, Board
from game.subjects.grid.model.searches.table import DEFAULT_SEARCH
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.view.drawing import details, tiles
from game.subjects.grid.view.drawing.board_picture import BoardPicture
from game.subjects.grid.view.drawing.details import MarkerAnimation, draw_marker, marker_color
from game.subjects.grid.view.drawing.overview import overview
from game.ui import shapes
from game.ui.canvas import Canvas
from game.ui.geometry import Rect
from game.workbench.scene import Thumbnail

_LONGEST_SIDE = 400  # pixels


def board_thumbnail(setup: GridSetup) -> Thumbnail:
    """Returns a board's thumbnail.

    It keeps only reduced copies of the walls and weights, since a board can be large.
    """
    board = setup.board
    width, height, markers = board.width, board.height, board.markers
    masks = [
        Image.fromarray(cells * np.uint8(255))
        for cells in (board.terrain == WALL, board.terrain > FLOOR)
    ]
    for mask in masks:
        mask.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.BOX)

    def draw(canvas: Canvas, rect: Rect) -> None:
        theme, side = canvas.theme, min((rect.width - 8) / width, (rect.height - 8) / height)
        area = Rect.around(rect.centre, max(1, width * side), max(1, height * side))
        pixels = canvas.pixels(area)

        def picture() -> pygame.Surface:
            surface = pygame.Surface(pixels.size, depth=32)
            surface.fill(theme.floor)
            for mask, color in zip(
                masks, (theme.wall, tiles.palette(theme)[tiles.WEIGHT]), strict=True
            ):
                share = np.asarray(mask.resize(pixels.size, Image.Resampling.BOX), np.float32)
                # A wall one cell thick would hardly show on a large board.
                strong = (np.sqrt(share / 255) * 255).astype(np.uint8)
                surface.blit(shapes.tinted(strong.T, color), (0, 0))
            return surface

        canvas.blit(canvas.sprite((draw, pixels.size, theme), picture), pixels.topleft)
        for marker, (x, y) in markers.items():
            centre = area.x + (x + 0.5) * side, area.y + (y + 0.5) * side
            canvas.circle(centre, 2.5, marker_color(theme, marker))

    return Thumbnail(setup.origin.maze.title if setup.origin else f"{width}×{height}", draw)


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
