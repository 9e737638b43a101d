"""Shares the stage among the racers, and writes the title over each."""

import math
from typing import NamedTuple

from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.view import cards
from game.subjects.grid.view.drawing import details
from game.subjects.grid.view.drawing.tiles import Tiling
from game.subjects.grid.view.modes.mode import Mode
from game.ui.canvas import Align, Canvas
from game.ui.fonts import BODY, SMALL
from game.ui.geometry import Point, Rect
from game.ui.paragraph import Paragraph, shortened
from game.workbench.cards import fitted

_PANE_GAP = 14
TITLE_HEIGHT = 28
_SUBTITLE_HEIGHT = 16
_AXIS_HEIGHT = 15
_LONGEST_VERDICT = 165
_FIGURES_HEIGHT = 62


class Pane(NamedTuple):
    title: Rect  # of no height for a lone search
    area: Rect  # where the board is drawn


def split(canvas: Canvas, view: Rect, setup: GridSetup) -> list[Pane]:
    """Returns a pane for each search, in the number of columns that makes the board largest.

    Every pane shows the same part of the board.
    """
    board, count = setup.board, len(setup.racers)
    if count == 1:
        axis_width = round(canvas.measure("0" * len(str(board.height)), details.AXIS)) + 6
        area = view.cut_top(_AXIS_HEIGHT)[1].cut_left(axis_width)[1].cut_bottom(8)[1]
        return [Pane(Rect(), area)]

    def in_columns(columns: int) -> list[Pane]:
        height = view.height // math.ceil(count / columns)
        row = view.inset(4 if canvas.is_compact else 10, 0)._replace(height=height)
        slots = [slot._replace(x=round(slot.x)) for slot in row.columns(columns, _PANE_GAP)]
        title = _title_height(canvas, setup, slots[0].width)
        return [
            Pane(*slots[index % columns].moved(0, index // columns * height).cut_top(title))
            for index in range(count)
        ]

    def cell_side(panes: list[Pane]) -> float:
        return min(panes[0].area.width / board.width, panes[0].area.height / board.height)

    return max(map(in_columns, range(1, count + 1)), key=cell_side)


def _title_height(canvas: Canvas, setup: GridSetup, width: float) -> float:
    """A small screen puts a racer and how it did on one line, if the pane is wide enough."""
    if not canvas.is_compact:
        differ = any(racer.differences for racer in setup.named_racers)
        return TITLE_HEIGHT + _SUBTITLE_HEIGHT * differ
    name = max(canvas.measure(racer.title, SMALL.strong) for racer in setup.named_racers)
    return _SUBTITLE_HEIGHT * (1 if name + _LONGEST_VERDICT <= width else 2) + 4


def draw_title(
    canvas: Canvas,
    pane: Pane,
    tiling: Tiling,
    mode: Mode,
    index: int,
    is_fitted: bool,
    shows_figures: bool,
) -> None:
    (title, area), theme = pane, canvas.theme
    racer = mode.setup.named_racers[index]
    name, own = racer.search.title, racer.differences
    # Over the board itself, where that is narrower than its pane but leaves room for words.
    left, top = tiling.transform.to_window((0, 0))
    row = title.inset(max(0, min(left - area.x, (title.width - 340) / 2)), 0)
    y = title.y + 16 + (top - area.y) * is_fitted
    verdict = mode.verdict(index, theme)
    if canvas.is_compact:
        y -= 6
        for text, ink in (racer.title, theme.text), *filter(None, [verdict]):
            text = shortened(canvas, text, SMALL.strong, row.width)
            used = canvas.text(text, (row.x, y), SMALL.strong, ink)
            if title.height > 2 * _SUBTITLE_HEIGHT:
                y += _SUBTITLE_HEIGHT
            else:
                row = row.cut_left(used, 10)[1]
        return
    own = shortened(canvas, own, SMALL.strong, row.width)
    canvas.text(own, (row.x, y + _SUBTITLE_HEIGHT + 1), SMALL.strong, theme.accent)
    used = _draw_name(canvas, name, (row.x, y), row.width * 0.6)
    if mode.states and shows_figures:
        state = mode.states[index]
        bottom = top + mode.board.height * tiling.side
        if area.bottom - bottom >= _FIGURES_HEIGHT and is_fitted:
            under = Rect(row.x, round(bottom) + 14, min(row.width, 260), _FIGURES_HEIGHT)
            cards.racer_figures(state).draw(canvas, under)
        else:
            line, taken = cards.racer_line(state), verdict.width(canvas) if verdict else 0
            if used + canvas.measure(line, SMALL) + taken <= row.width:
                used += 10 + canvas.text(line, (row.x + used + 10, y), SMALL, theme.muted)
    if verdict:
        text, color = verdict
        style, ink = (SMALL.strong, color) if mode.states[index].over else (SMALL, theme.muted)
        text = shortened(canvas, text, style, row.width - used - 8)
        canvas.text(text, (row.right, y), style, ink, Align.RIGHT)


def draw_caption(canvas: Canvas, view: Rect, setup: GridSetup) -> None:
    """Names the search and its settings, in a picture. Racers have their own titles."""
    row, theme = view.cut_top(TITLE_HEIGHT)[0].inset(16, 0), canvas.theme
    if not setup.is_race:
        name = setup.named_racers[0].title
        used = _draw_name(canvas, name, (row.x, row.centre_y), row.width / 2)
        row = row.cut_left(used, 12)[1]
    words = Paragraph(canvas, cards.caption(setup), SMALL, row.width)
    words.draw(canvas, (row.x, max(row.y - 2, row.centre_y - words.height / 2)), theme.muted)


def _draw_name(canvas: Canvas, name: str, at: Point, width: float) -> float:
    style = fitted(canvas, [name], BODY.strong, width)
    return canvas.text(shortened(canvas, name, style, width), at, style, canvas.theme.text)
