"""A small picture of a board."""

import numpy as np
import pygame
from PIL import Image

from game.subjects.grid.model.board import FLOOR, WALL
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.view.drawing import tiles
from game.subjects.grid.view.drawing.markers import marker_color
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
