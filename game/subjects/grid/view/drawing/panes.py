"""Divides the stage among the searches of a race. Every pane shows the same part of the board."""

import math
from typing import NamedTuple

from game.subjects.grid.model.board import Board
from game.ui.geometry import Rect

_GAP = 14
_TITLE_HEIGHT = 28
SUBTITLE_HEIGHT = 16
_AXIS_HEIGHT = 15


class Pane(NamedTuple):
    title: Rect  # of no height for a lone search
    area: Rect  # where the board is drawn


def split(
    view: Rect, board: Board, count: int, axis_width: float, has_subtitles: bool
) -> list[Pane]:
    """Returns a pane for each search, in the number of columns that makes the board largest."""
    if count == 1:
        area = view.cut_top(_AXIS_HEIGHT)[1].cut_left(axis_width)[1]
        return [Pane(Rect(), area)]

    def cell_side(panes: list[Pane]) -> float:
        return min(panes[0].area.width / board.width, panes[0].area.height / board.height)

    title = _TITLE_HEIGHT + SUBTITLE_HEIGHT * has_subtitles
    layouts = (_grid(view.inset(10, 0), count, columns, title) for columns in range(1, count + 1))
    return max(layouts, key=cell_side)


def _grid(view: Rect, count: int, columns: int, title: float) -> list[Pane]:
    height = view.height // math.ceil(count / columns)
    slots = [slot._replace(x=round(slot.x), height=height) for slot in view.columns(columns, _GAP)]
    return [
        Pane(*slots[index % columns].moved(0, index // columns * height).cut_top(title))
        for index in range(count)
    ]
