"""What is written on a board: weights, each cell's numbers and parent, and the axes."""

import math
from collections.abc import Callable, Hashable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.algorithms.grid.board import FLOOR, Cell
from game.algorithms.grid.replay import CellInfo, SearchState
from game.scenes.grid.figures import number
from game.scenes.grid.tiles import Shades, Tiling
from game.ui.canvas import Align, Canvas
from game.ui.fonts import CODE, Face, Style
from game.ui.geometry import Point, Rect, clamp
from game.ui.theme import Color, ink_on

AXIS = CODE._replace(size=10)

# The least side of a cell that has room for each.
_ROOM_FOR_WEIGHT = 16
_ROOM_FOR_F = 32
_ROOM_FOR_ALL = 56

_FEWEST_NEW_ENTRIES = 8  # in a frame, however late it is
_MOST_CELLS_WHILE_ZOOMING = 60


def draw_weights(
    canvas: Canvas, tiling: Tiling, terrain: NDArray[np.uint8], shades: Shades, palette: list[Color]
) -> None:
    if tiling.side < _ROOM_FOR_WEIGHT:
        return
    side = tiling.side
    # In a large cell it keeps to a corner, out of the way of the search's own numbers.
    shift = side * 0.29 if side >= _ROOM_FOR_F else 0
    style = Style(Face.STRONG, clamp(side / 4.5, 10, 16)) if shift else Style(Face.MONO, side / 2)
    for row, column in np.argwhere(terrain > FLOOR).tolist():
        x, y = tiling.centre(tiling.columns[column], tiling.rows[row])
        ink = _ink(palette[shades[row, column]])
        canvas.text(
            str(terrain[row, column]),
            (x + shift, y + shift * (1 if side < _ROOM_FOR_ALL else -1)),
            style,
            ink,
            Align.CENTRE,
        )


def draw_entries(canvas: Canvas, tiling: Tiling, state: SearchState) -> None:
    if tiling.side < _ROOM_FOR_F or not state.step:
        return
    if tiling.zooming and len(tiling.rows) * len(tiling.columns) > _MOST_CELLS_WHILE_ZOOMING:
        return  # every frame would need them all at a new size
    graph, informed = state.run.graph, state.legs[0].forward.informed
    rows, columns = np.array(tiling.rows, np.intp), np.array(tiling.columns, np.intp)
    nodes = graph.node(Cell(0, 0)) + np.add.outer(rows * graph.stride, columns)
    side, made = tiling.tile_side, 0
    # Each is slow to draw the first time, so a crowd of new ones is spread over a few frames.
    for entry in state.entries(nodes.ravel()).values():
        key, draw = _entry_picture(entry, informed, side)
        is_new = not canvas.has_composite(key, side, side)
        made += is_new
        if is_new and made > _FEWEST_NEW_ENTRIES and not canvas.has_time():
            canvas.motion.request_frame()
        else:
            canvas.blit_centred(canvas.composite(key, side, side, draw), tiling.centre(*entry.cell))


def draw_axes(canvas: Canvas, tiling: Tiling, area: Rect, marked: Cell | None) -> None:
    """Just outside the board, or outside the area once the board fills it."""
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


def _entry_picture(
    entry: CellInfo, informed: bool, side: float
) -> tuple[Hashable, Callable[[Canvas], None]]:
    """f at the top, g and h below it if there is room, and an arrow to the parent."""
    cell, parent = entry.cell, entry.parent or entry.cell
    heading = (parent.x > cell.x) - (parent.x < cell.x), (parent.y > cell.y) - (parent.y < cell.y)
    roomy = side + 1 >= _ROOM_FOR_ALL

    def draw(sprite: Canvas) -> None:
        size = round(clamp(side / 7.4, 9, 13)) if roomy else 10
        box = sprite.bounds.inset(3 + side // 40)
        top, bottom = box.cut_top(size + 3)[0], box.cut_bottom(size + 3)[0]
        if informed or not roomy:  # otherwise g says it all
            _draw_chip(sprite, "f" * roomy, entry.f, top, size, Align.LEFT)
        if roomy:
            slots = bottom.columns(1 + informed, 1)
            _draw_chip(sprite, "g", entry.g, slots[0], size, Align.LEFT)
            if informed:
                _draw_chip(sprite, "h", entry.h, slots[1], size, Align.RIGHT)
        if any(heading):
            _draw_arrow(sprite, heading, (side / 2, side * (0.5 if roomy else 0.68)), side * 0.13)

    numbers = (entry.f, entry.g, entry.h, informed) if roomy else entry.f
    return ("entry", numbers, heading), draw


def _draw_chip(
    canvas: Canvas, name: str, value: float, slot: Rect, size: int, align: Align
) -> None:
    """On a plate of its own, so that it can be read over any tint, and over the path."""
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
