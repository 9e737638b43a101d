"""What is written on a board: the weights, the axes, the markers and the notes on cells."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.i18n import _, grouped
from game.subjects.grid.model.board import FLOOR, WALL, Board, Cell, Marker
from game.subjects.grid.model.searches.table import Search, Weights
from game.subjects.grid.model.trace import SearchState
from game.subjects.grid.view.drawing.tiles import Shades, Tiling
from game.subjects.grid.view.figures import place
from game.ui.canvas import Align, Canvas
from game.ui.fonts import CODE, SMALL, SMALLEST_SIZE, Face, Style
from game.ui.geometry import Point, Rect
from game.ui.motion import ease_out
from game.ui.theme import CONTROL_RADIUS, Color, Theme, ink_on
from game.ui.widgets.floating import beside, draw_sheet
from game.workbench.numerals import number

AXIS = CODE
_LOUPE_REACH, _LOUPE_CELL, _ABOVE_FINGER = 2, 18, 84

# The least side of a cell that has room for each.
ROOM_FOR_WEIGHT = 13
ROOM_FOR_COUNT = 17
ROOM_FOR_ORDER = 18
ROOM_FOR_F = 32
ROOM_FOR_ALL = 56


def has_room_for_all(tile_side: float) -> bool:
    """Says whether a tile shows g and h as well as f."""
    return tile_side + 1 >= ROOM_FOR_ALL


def draw_weights(
    canvas: Canvas,
    tiling: Tiling,
    terrain: NDArray[np.uint8],
    shades: Shades,
    palette: list[Color],
    is_large: bool = False,
) -> None:
    if tiling.side < ROOM_FOR_WEIGHT:
        return
    side = tiling.side
    # In a large cell it keeps to a corner, out of the way of the search's own numbers.
    shift = side * 0.29 if side >= ROOM_FOR_F and not is_large else 0
    size = max(SMALLEST_SIZE, round(side * (0.42 if is_large else 0.22 if shift else 0.5)))
    style = Style(Face.STRONG if shift or is_large else Face.MONO, size)
    for row, column in np.argwhere(terrain > FLOOR).tolist():
        x, y = tiling.centre(tiling.columns[column], tiling.rows[row])
        color, text = palette[shades[row, column]], str(terrain[row, column])
        if (width := canvas.measure(text, style)) > side:
            continue
        at = x + shift, y + shift * (1 if side < ROOM_FOR_ALL else -1)
        # The patch has the cell's own colour, so it shows only where a path would hide the number.
        canvas.rect(Rect.around(at, min(width + 2, side - 1), min(size + 1, side - 1)), color, 3)
        canvas.text(text, at, style, _ink(color), Align.CENTRE)


def draw_axes(canvas: Canvas, tiling: Tiling, area: Rect, marked: Cell | None) -> None:
    """Draws the axes just outside the board, or outside the area if the board fills it."""
    if not (tiling.columns and tiling.rows):
        return
    theme, (left, top) = canvas.theme, tiling.transform.to_window((0, 0))
    left, top = max(left, area.x) - 4, max(top, area.y) - 8
    widest = canvas.measure(str(tiling.columns[-1]), AXIS) + 6
    for axis, cells, needed in (0, tiling.columns, widest), (1, tiling.rows, 13):
        every = next(
            n * 10**power
            for power in range(9)
            for n in (1, 2, 5)
            if n * 10**power * tiling.side >= needed
        )
        low, high = (area.y, area.bottom) if axis else (area.x, area.right)
        for index in cells[-cells.start % every :: every]:
            along = tiling.centre(index, index)[axis]
            if low <= along <= high - needed / 3:
                ink = theme.accent if marked and marked[axis] == index else theme.muted
                at, align = ((left, along), Align.RIGHT) if axis else ((along, top), Align.CENTRE)
                canvas.text(str(index), at, AXIS, ink, align)


_ink = lru_cache(maxsize=512)(ink_on)


_SMALLEST_ORDER_SIZE = 7


def order_size(tiling: Tiling, steps: int) -> int:
    """Returns the size of the numbers, or 0 if the cells have no room for them."""
    size = round(tiling.tile_side * min(0.42, 1.4 / len(str(steps))))
    return size if tiling.side >= ROOM_FOR_ORDER and size >= _SMALLEST_ORDER_SIZE else 0


def draw_order(canvas: Canvas, tiling: Tiling, state: SearchState) -> None:
    """Writes on each cell the last step that expanded it, as the key to a search done by hand."""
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
        style = Style(Face.MONO, max(_SMALLEST_ORDER_SIZE, round(size * 0.6)) if is_taken else size)
        chip = Rect.around(tiling.centre(*cell), canvas.measure(text, style) + 3, style.size + 2)
        if is_taken:
            chip = chip._replace(x=tiling.tile(cell).x + 1, y=tiling.tile(cell).y + 1)
        with canvas.faded(0.75):
            canvas.rect(chip, theme.panel, 3)
        canvas.text(text, chip.centre, style, theme.text, Align.CENTRE)


class MarkerAnimation(NamedTuple):
    pulse: float = 1.0  # from 0 to 1, as the search reaches it
    ringed: float = 0.0  # how fully it has taken the path's colour


def marker_color(theme: Theme, marker: Marker) -> Color:
    return {Marker.START: theme.good, Marker.BOMB: theme.keyword, Marker.GOAL: theme.error}[marker]


def marker_icon(marker: Marker, search: Search) -> str:
    """Returns a marker's icon. The start shows footprints if the search ignores weights."""
    start = "footprints" if search.weights is Weights.IGNORED else "navigation"
    return {Marker.START: start, Marker.BOMB: "bomb", Marker.GOAL: "flag"}[marker]


def draw_marker(
    canvas: Canvas,
    tiling: Tiling,
    marker: Marker,
    place: Point,
    search: Search,
    look: MarkerAnimation,
    least_radius: float = 7,
) -> None:
    centre, color = tiling.centre(*place), marker_color(canvas.theme, marker)
    radius = max(least_radius, min(tiling.side * 0.62, 14), tiling.side * 0.26)
    if 0 < look.pulse < 1:
        reach = radius * (1 + 1.6 * ease_out(look.pulse))
        with canvas.faded(1 - look.pulse):
            canvas.outline(Rect.around(centre, 2 * reach, 2 * reach), color, reach, radius * 0.22)
        radius *= 1 + 0.9 * look.pulse * (1 - look.pulse)
    # An even number of pixels more, so that the ring is as thick on every side.
    radius = round(2 * radius * canvas.scale) / 2 / canvas.scale
    if look.ringed:
        with canvas.faded(look.ringed):
            ring = round(max(2, radius * 0.22) * canvas.scale) / canvas.scale
            canvas.circle(centre, radius + ring, canvas.theme.path)
    canvas.circle(centre, radius, color)
    canvas.icon(marker_icon(marker, search), centre, radius * 1.15, canvas.theme.on_accent)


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
        (_g_label(state), number(info.g)),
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


def draw_loupe(canvas: Canvas, tiling: Tiling, board: Board, cell: Cell) -> None:
    """Draws the cells that a finger hides, above the finger."""
    theme, (x, y), reach = (
        canvas.theme,
        tiling.centre(*cell),
        range(-_LOUPE_REACH, _LOUPE_REACH + 1),
    )
    side = len(reach) * _LOUPE_CELL + 8
    loupe = Rect.around((x, y - _ABOVE_FINGER), side, side).kept_in(canvas.bounds)
    middle = Rect.around(loupe.centre, _LOUPE_CELL, _LOUPE_CELL)
    marks = {board.start: theme.good, board.goal: theme.error}
    draw_sheet(canvas, loupe, 8)
    for right, down in product(reach, reach):
        if (near := Cell(cell.x + right, cell.y + down)) in board:
            ground = board.terrain[near.y, near.x]
            color = {WALL: theme.wall, FLOOR: theme.raised}.get(ground, theme.weight)
            tile = middle.moved(right * _LOUPE_CELL, down * _LOUPE_CELL).inset(1)
            canvas.rect(tile, marks.get(near, color), 3)
    canvas.outline(middle, theme.text, 4, 2)
