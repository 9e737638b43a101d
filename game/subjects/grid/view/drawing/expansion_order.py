"""Writes on each cell the step that expanded it, as the answer key to a search worked by hand."""

import numpy as np

from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.trace import SearchState
from game.subjects.grid.view.drawing.details import ROOM_FOR_ORDER
from game.subjects.grid.view.drawing.tiles import Tiling
from game.ui.canvas import Align, Canvas
from game.ui.fonts import Face, Style
from game.ui.geometry import Rect

_SMALLEST_SIZE = 7


def order_size(tiling: Tiling, steps: int) -> int:
    """Returns the size of the numbers, or 0 if the cells have no room for them."""
    size = round(tiling.tile_side * min(0.42, 1.4 / len(str(steps))))
    return size if tiling.side >= ROOM_FOR_ORDER and size >= _SMALLEST_SIZE else 0


def draw_order(canvas: Canvas, tiling: Tiling, state: SearchState) -> None:
    """A cell that was expanded more than once has its last step."""
    if not (size := order_size(tiling, state.step)) or tiling.zooming or not state.visits:
        return
    last = np.zeros((len(tiling.rows), len(tiling.columns)), np.intc)
    for visits in state.visits:
        steps = tiling.in_view(visits.steps)
        last = np.where(steps <= visits.last_step, np.maximum(last, steps), last)
    board, theme = state.trace.graph.board, canvas.theme
    for row, column in np.argwhere(last).tolist():
        cell, text = Cell(tiling.columns[column], tiling.rows[row]), str(last[row, column])
        is_taken = cell in board.markers.values()
        style = Style(Face.MONO, max(_SMALLEST_SIZE, round(size * 0.6)) if is_taken else size)
        chip = Rect.around(tiling.centre(*cell), canvas.measure(text, style) + 3, style.size + 2)
        if is_taken:
            chip = chip._replace(x=tiling.tile(cell).x + 1, y=tiling.tile(cell).y + 1)
        with canvas.faded(0.75):
            canvas.rect(chip, theme.panel, 3)
        canvas.text(text, chip.centre, style, theme.text, Align.CENTRE)
