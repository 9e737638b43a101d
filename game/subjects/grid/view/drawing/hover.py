"""The note beside the cell under the pointer or the cursor."""

from game.core.i18n import _, grouped
from game.subjects.grid.model.board import FLOOR, WALL, Cell
from game.subjects.grid.model.trace import SearchState
from game.subjects.grid.view.figures import number, place
from game.ui.canvas import Align, Canvas
from game.ui.fonts import CODE, SMALL
from game.ui.geometry import Rect
from game.ui.theme import CONTROL_RADIUS
from game.ui.widgets.floating import beside, draw_sheet

_LINE = 18


def facts(state: SearchState, cell: Cell) -> list[tuple[str, str]]:
    """Returns a cell's labelled values at this step, or none if the search has not reached it."""
    if not state.step or state.trace.search.is_own or (info := state.cell(cell)) is None:
        return []
    times = state.times_expanded(cell) if state.trace.search.has_rounds else 0
    weight = state.trace.graph.board[cell]
    return [
        (_("Cell"), place(cell)),
        *([(_("Weight"), str(weight))] if weight not in (WALL, FLOOR) else []),
        (
            _g_label(state),
            number(info.g),
        ),
        *([(_("Heuristic, h"), number(info.h))] if state.trace.uses_heuristic else []),
        (_("Priority, f"), number(info.f)),
        (_("Parent"), place(info.parent)),
        *[(_("Times expanded"), grouped(times))] * bool(times),
    ]


def _g_label(state: SearchState) -> str:
    if state.trace.graph.board.bomb:
        return _("Cost in this part, g")
    search = state.trace.search
    return _("Cost to the goal, g") if search.is_field or search.walks else _("Cost so far, g")


def draw_facts(canvas: Canvas, lines: list[tuple[str, str]], tile: Rect, within: Rect) -> None:
    theme = canvas.theme
    width = max(canvas.measure(name, SMALL) + canvas.measure(value, CODE) for name, value in lines)
    box = beside(tile, tile.right, round(width) + 36, len(lines) * _LINE + 14, within)
    draw_sheet(canvas, box, CONTROL_RADIUS)
    for index, (name, value) in enumerate(lines):
        y = box.y + 7 + (index + 0.5) * _LINE
        canvas.text(name, (box.x + 10, y), SMALL, theme.muted)
        canvas.text(value, (box.right - 10, y), CODE, theme.text, Align.RIGHT)
