"""Draws the numbers of a search in each cell, and an arrow to its parent."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import product
from weakref import ref

import numpy as np
from numpy.typing import NDArray

from game.search.state import StateMark
from game.subjects.grid.model.board import FLOOR, Cell
from game.subjects.grid.model.trace import CellInfo, SearchState
from game.subjects.grid.view.drawing import shading
from game.subjects.grid.view.drawing.arrows import draw_arrow
from game.subjects.grid.view.drawing.details import ROOM_FOR_COUNT, ROOM_FOR_F, has_room_for_all
from game.subjects.grid.view.drawing.tiles import Tiling
from game.ui.canvas import Align, Canvas
from game.ui.display_list import DisplayList
from game.ui.fonts import SMALLEST_SIZE, Face, Style
from game.ui.geometry import Point, Rect
from game.workbench.numerals import number

_FEWEST_NEW_SPRITES = 8  # in a frame, even if it has no time left
_MOST_CELLS_WHILE_ZOOMING = 60

_Sprite = tuple[Hashable, Callable[[Canvas], None]]  # its key in the cache, and how to draw it


class CellNumbers:
    """Keeps each cell's drawing operations, and makes new ones only for the cells that changed."""

    def __init__(self) -> None:
        self._key: object = None
        self._shown: StateMark | None = None
        self._cells: dict[int, dict[int, DisplayList]] = defaultdict(dict)  # by row, and by node
        self._rows: dict[int, DisplayList] = {}  # a few rows are faster to compare than all cells
        self._postponed: list[int] = []

    def draw(self, canvas: Canvas, tiling: Tiling, state: SearchState) -> None:
        has_rounds = state.trace.search.has_rounds
        if tiling.side < (ROOM_FOR_COUNT if has_rounds else ROOM_FOR_F) or not state.step:
            return
        if tiling.zooming and len(tiling.rows) * len(tiling.columns) > _MOST_CELLS_WHILE_ZOOMING:
            return  # every frame would need them all at a new size
        side, sprites = tiling.tile_side, partial(_sprites, tiling, state)
        if not canvas.uses_caches:
            for _node, cell, sprite in sprites(_nodes_in_view(tiling, state)):
                _draw_cell(canvas, tiling, cell, sprite)
            return
        nodes, made = self._outdated(canvas, tiling, state), 0
        rows = state.trace.graph.xs_and_ys(nodes)[1]
        row_of = dict(zip(nodes.tolist(), rows.tolist(), strict=True))
        for node, row in row_of.items():
            self._cells[row].pop(node, None)
        self._postponed = []
        for node, cell, sprite in sprites(nodes):
            # Each is slow to draw the first time, so many new ones are spread over a few frames.
            is_new = not canvas.has_composite(sprite[0], side, side)
            made += is_new
            if is_new and made > _FEWEST_NEW_SPRITES and not canvas.has_time():
                self._postponed.append(node)
                canvas.motion.request_frame()
                continue
            operations = self._cells[row_of[node]][node] = DisplayList()
            with canvas.recording(operations):
                _draw_cell(canvas, tiling, cell, sprite)
        for row in set(row_of.values()):
            self._rows[row] = DisplayList(self._cells[row].values())
        canvas.replay(self._rows.values())

    def _outdated(self, canvas: Canvas, tiling: Tiling, state: SearchState) -> NDArray[np.intp]:
        """Returns the nodes in view whose numbers may differ from those that are kept."""
        key, shown = (ref(state.trace), tiling.key, canvas.state), self._shown
        changed = state.nodes_changed_since(shown) if shown and key == self._key else None
        self._key, self._shown = key, state.bookmark
        if changed is None:
            self._cells.clear()
            self._rows.clear()
            return _nodes_in_view(tiling, state)
        nodes = _nodes_at(tiling, state, *shading.in_view(tiling, state, changed))
        return np.array(list({*nodes.tolist(), *self._postponed}), np.intp)


def _sprites(
    tiling: Tiling, state: SearchState, nodes: NDArray[np.intp]
) -> Iterator[tuple[int, Cell, _Sprite]]:
    trace, side = state.trace, tiling.tile_side
    counts = trace.expansion_counts(state.step) if trace.search.has_rounds else None
    if counts is not None and tiling.side < ROOM_FOR_F:  # a weight keeps its own number
        nodes = nodes[(counts[nodes] > 0) & (trace.graph.padded.ravel()[nodes] == FLOOR)]
        for node, times in zip(nodes.tolist(), counts[nodes].tolist(), strict=True):
            yield node, trace.graph.cell(node), _count_sprite(times, side)
        return
    for node, info in state.infos(nodes).items():
        times = 0 if counts is None else int(counts[node])
        yield node, info.name, _sprite(info, trace.uses_heuristic, side, times)


def _nodes_in_view(tiling: Tiling, state: SearchState) -> NDArray[np.intp]:
    rows, columns = np.indices((len(tiling.rows), len(tiling.columns)), np.intp)
    return _nodes_at(tiling, state, rows.ravel(), columns.ravel())


def _nodes_at(
    tiling: Tiling, state: SearchState, rows: NDArray[np.intp], columns: NDArray[np.intp]
) -> NDArray[np.intp]:
    """Returns the nodes of cells that are counted from the corner of the view."""
    graph = state.trace.graph
    return graph.node(Cell(tiling.columns.start, tiling.rows.start)) + rows * graph.stride + columns


def _draw_cell(canvas: Canvas, tiling: Tiling, cell: Cell, sprite: _Sprite) -> None:
    side, (key, draw) = tiling.tile_side, sprite
    canvas.blit_centred(canvas.composite(key, side, side, draw), tiling.centre(*cell))


def _count_sprite(times: int, side: float) -> _Sprite:
    def draw(sprite: Canvas) -> None:
        _draw_count(sprite, times, sprite.bounds.centre, round(min(side / 2, 12)), "")

    return ("times", times), draw


def _sprite(info: CellInfo, informed: bool, side: float, times: int) -> _Sprite:
    """Has f at the top, g and h below if there is room, and a count or an arrow to the parent."""
    cell, parent = info.name, info.parent or info.name
    across, down = parent.x - cell.x, parent.y - cell.y
    heading = tuple(round(4 * part / max(1, abs(across), abs(down))) for part in (across, down))
    roomy = has_room_for_all(side)

    def draw(sprite: Canvas) -> None:
        size = max(SMALLEST_SIZE, round(side / (5.6 if roomy else 3.8)))
        box = sprite.bounds.inset(side // 20)
        top, bottom = box.cut_top(size + 3)[0], box.cut_bottom(size + 3)[0]
        if informed or not roomy:  # otherwise g alone is enough
            _draw_chip(sprite, "f" * roomy, info.f, top, size, Align.LEFT)
        if roomy:
            slots = bottom.columns(1 + informed, 1)
            _draw_chip(sprite, "g", info.g, slots[0], size, Align.LEFT)
            if informed:
                _draw_chip(sprite, "h", info.h, slots[1], size, Align.RIGHT)
        middle = side / 2, side * (0.5 if roomy else 0.68)
        if times:
            _draw_count(sprite, times, middle, size, "×")
        elif any(heading):
            with sprite.faded(0.75):  # the disc keeps it clear of a path
                sprite.circle(middle, side * 0.13 + 2.5, sprite.theme.panel)
            draw_arrow(sprite, (heading[0], heading[1]), middle, side * 0.13)

    numbers = (info.f, info.g, info.h, informed) if roomy else info.f
    return ("info", numbers, heading, times), draw


def _draw_chip(
    canvas: Canvas, name: str, value: float, slot: Rect, size: int, align: Align
) -> None:
    """Draws a number on its own background, so that it is readable over any tint or the path."""
    texts = name + number(value, 1), number(value, 1), "≈" + number(value, 0)
    for text, share in product(texts, (1, 0.85, 0.7)):
        style = Style(Face.MONO, max(SMALLEST_SIZE, round(size * share)))
        if (width := canvas.measure(text, style) + 2) <= slot.width:
            chip = slot._replace(x=slot.x + (slot.width - width) * align, width=width)
            with canvas.faded(0.75):
                canvas.rect(chip, canvas.theme.panel, 3)
            canvas.text(text, chip.centre, style, canvas.theme.text, Align.CENTRE)
            return


def _draw_count(canvas: Canvas, times: int, at: Point, size: float, prefix: str) -> None:
    text = prefix + (str(times) if times < 1000 else f"{times // 1000}k")
    size = max(SMALLEST_SIZE, round(size * min(1, 2.6 / len(text) + 0.1 * bool(prefix))))
    if canvas.measure(text, style := Style(Face.MONO, size)) > canvas.bounds.width:
        return
    with canvas.faded(0.6):
        width = min(canvas.measure(text, style) + 3, canvas.bounds.width)
        canvas.rect(Rect.around(at, width, size + 2), canvas.theme.panel, 3)
    canvas.text(text, at, style, canvas.theme.text, Align.CENTRE)
