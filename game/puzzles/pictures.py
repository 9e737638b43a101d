"""The small picture of each puzzle."""

from game.puzzles.catalogue import NamedPuzzle
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.view.drawing.thumbnail import draw_still_board
from game.subjects.hanoi.view.thumbnail import draw_position
from game.ui.canvas import Canvas
from game.ui.geometry import Rect


def draw_puzzle(canvas: Canvas, rect: Rect, puzzle: NamedPuzzle) -> None:
    """Draws a tower with its flag, or a start above its goal, or a board."""
    content = puzzle.content
    if isinstance(content, GridSetup):
        draw_still_board(canvas, rect, content.board, puzzle.name)
        return

    def draw(sprite: Canvas) -> None:
        area, flag = sprite.bounds, content.goal.tower_peg()
        if flag is not None and content.start.tower_peg() is not None:
            draw_position(sprite, area.cut_top(14)[1], content.start, content.pegs)
            x = area.columns(content.pegs)[flag].centre_x
            sprite.icon("flag", (x + 4, area.y + 8), 14, sprite.theme.error)
            return
        start, goal = area.inset(area.width * 0.12, 0).cut_top(area.height / 2 - 3, 6)
        draw_position(sprite, start, content.start, content.pegs)
        draw_position(sprite, goal, content.goal, content.pegs)
        sprite.icon("flag", (area.x + 8, goal.centre_y + 4), 13, sprite.theme.error)

    canvas.blit(
        canvas.composite(puzzle.name, rect.width, rect.height, draw), *canvas.pixels(rect)[:2]
    )
