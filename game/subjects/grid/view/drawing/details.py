"""What is written on a board: the weights and the axes."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.subjects.grid.model.board import FLOOR, Cell
from game.subjects.grid.view.drawing.tiles import Shades, Tiling
from game.ui.canvas import Align, Canvas
from game.ui.fonts import CODE, Face, Style
from game.ui.geometry import Rect
from game.ui.theme import Color, ink_on

AXIS = CODE._replace(size=10)

# The least side of a cell that has room for each.
ROOM_FOR_WEIGHT = 16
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
    style = Style(Face.STRONG, max(10, round(side / 4.5))) if shift else Style(Face.MONO, side / 2)
    if is_large:
        style = Style(Face.STRONG, max(10, round(side * 0.42)))
    for row, column in np.argwhere(terrain > FLOOR).tolist():
        x, y = tiling.centre(tiling.columns[column], tiling.rows[row])
        color, text = palette[shades[row, column]], str(terrain[row, column])
        at = x + shift, y + shift * (1 if side < ROOM_FOR_ALL else -1)
        # The patch has the cell's own colour, so it shows only where a path would hide the number.
        canvas.rect(Rect.around(at, canvas.measure(text, style) + 2, style.size + 1), color, 3)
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
