"""Draws the numbers of a search in each cell, and an arrow to its parent."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable
from weakref import ref

import numpy as np
from numpy.typing import NDArray

from game.algorithms.grid.board import Cell
from game.algorithms.grid.trace import Bookmark, CellInfo, SearchState
from game.scenes.grid import shading
from game.scenes.grid.details import ROOM_FOR_ALL, ROOM_FOR_F
from game.scenes.grid.figures import number
from game.scenes.grid.tiles import Tiling
from game.ui.canvas import Align, Canvas
from game.ui.display_list import DisplayList
from game.ui.fonts import Face, Style
from game.ui.geometry import Point, Rect, clamp

_FEWEST_NEW_SPRITES = 8  # in a frame, even if it has no time left
_MOST_CELLS_WHILE_ZOOMING = 60


class CellNumbers:
    """Keeps each cell's drawing operations, and makes new ones only for the cells that changed."""

    def __init__(self) -> None:
        self._key: object = None
        self._shown: Bookmark | None = None
        self._cells: dict[int, dict[int, DisplayList]] = defaultdict(dict)  # by row, and by node
        self._rows: dict[int, DisplayList] = {}  # a few rows are faster to compare than all cells
        self._postponed: list[int] = []

    def draw(self, canvas: Canvas, tiling: Tiling, state: SearchState) -> None:
        if tiling.side < ROOM_FOR_F or not state.step:
            return
        if tiling.zooming and len(tiling.rows) * len(tiling.columns) > _MOST_CELLS_WHILE_ZOOMING:
            return  # every frame would need them all at a new size
        if not canvas.is_recording:
            for info in state.cells(_nodes_in_view(tiling, state)).values():
                _draw_cell(canvas, tiling, info, state.trace.uses_heuristic)
            return
        nodes, made = self._outdated(canvas, tiling, state), 0
        informed, side = state.trace.uses_heuristic, tiling.tile_side
        row_of = dict(
            zip(nodes.tolist(), state.trace.graph.xs_and_ys(nodes)[1].tolist(), strict=True)
        )
        for node, row in row_of.items():
            self._cells[row].pop(node, None)
        self._postponed = []
        for node, info in state.cells(nodes).items():
            # Each is slow to draw the first time, so many new ones are spread over a few frames.
            is_new = not canvas.has_composite(_sprite(info, informed, side)[0], side, side)
            made += is_new
            if is_new and made > _FEWEST_NEW_SPRITES and not canvas.has_time():
                self._postponed.append(node)
                canvas.motion.request_frame()
                continue
            with canvas.recording() as self._cells[row_of[node]][node]:
                _draw_cell(canvas, tiling, info, informed)
        for row in set(row_of.values()):
            with canvas.recording() as self._rows[row]:
                canvas.replay(self._cells[row].values())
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


def _nodes_in_view(tiling: Tiling, state: SearchState) -> NDArray[np.intp]:
    rows, columns = np.indices((len(tiling.rows), len(tiling.columns)), np.intp)
    return _nodes_at(tiling, state, rows.ravel(), columns.ravel())


def _nodes_at(
    tiling: Tiling, state: SearchState, rows: NDArray[np.intp], columns: NDArray[np.intp]
) -> NDArray[np.intp]:
    """Returns the nodes of cells that are counted from the corner of the view."""
    graph = state.trace.graph
    return graph.node(Cell(tiling.columns.start, tiling.rows.start)) + rows * graph.stride + columns


def _draw_cell(canvas: Canvas, tiling: Tiling, info: CellInfo, informed: bool) -> None:
    side = tiling.tile_side
    key, draw = _sprite(info, informed, side)
    canvas.blit_centred(canvas.composite(key, side, side, draw), tiling.centre(*info.cell))


def _sprite(
    info: CellInfo, informed: bool, side: float
) -> tuple[Hashable, Callable[[Canvas], None]]:
    """Returns the cache key of a cell's sprite, and a function that draws it.

    The sprite has f at the top, g and h below if there is room, and an arrow to the parent.
    """
    cell, parent = info.cell, info.parent or info.cell
    heading = (parent.x > cell.x) - (parent.x < cell.x), (parent.y > cell.y) - (parent.y < cell.y)
    roomy = side + 1 >= ROOM_FOR_ALL

    def draw(sprite: Canvas) -> None:
        size = round(clamp(side / 7.4, 9, 13)) if roomy else 10
        box = sprite.bounds.inset(3 + side // 40)
        top, bottom = box.cut_top(size + 3)[0], box.cut_bottom(size + 3)[0]
        if informed or not roomy:  # otherwise g alone is enough
            _draw_chip(sprite, "f" * roomy, info.f, top, size, Align.LEFT)
        if roomy:
            slots = bottom.columns(1 + informed, 1)
            _draw_chip(sprite, "g", info.g, slots[0], size, Align.LEFT)
            if informed:
                _draw_chip(sprite, "h", info.h, slots[1], size, Align.RIGHT)
        if any(heading):
            _draw_arrow(sprite, heading, (side / 2, side * (0.5 if roomy else 0.68)), side * 0.13)

    numbers = (info.f, info.g, info.h, informed) if roomy else info.f
    return ("info", numbers, heading), draw


def _draw_chip(
    canvas: Canvas, name: str, value: float, slot: Rect, size: int, align: Align
) -> None:
    """Draws a number on its own background, so that it is readable over any tint or the path."""
    style = Style(Face.MONO, size)
    for text in name + number(value, 1), number(value, 1), "≈" + number(value, 0):
        if (width := canvas.measure(text, style) + 3) <= slot.width:
            chip = slot._replace(x=slot.x + (slot.width - width) * align.value, width=width)
            with canvas.faded(0.75):
                canvas.rect(chip, canvas.theme.panel, 3)
            canvas.text(text, chip.centre, style, canvas.theme.text, Align.CENTRE)
            return


def _draw_arrow(canvas: Canvas, heading: tuple[int, int], centre: Point, reach: float) -> None:
    (x, y), angle = centre, math.atan2(heading[1], heading[0])
    tip = x + reach * math.cos(angle), y + reach * math.sin(angle)
    left, right = (
        (tip[0] - reach * math.cos(angle + turn), tip[1] - reach * math.sin(angle + turn))
        for turn in (-0.65, 0.65)
    )
    with canvas.faded(0.75):
        canvas.stroke(
            [(2 * x - tip[0], 2 * y - tip[1]), tip, left, tip, right], canvas.theme.text, 1.3
        )
