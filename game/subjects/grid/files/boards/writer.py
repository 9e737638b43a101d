"""Writes a board as text, a table, a Moving AI map or a picture, and says what each leaves out.

In text, no cell is ever written as 0 or 1, so no row can be taken for a header, nor a weight
for a wall.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from game.core.i18n import _
from game.core.platform import platform
from game.subjects.grid.model.board import FLOOR, WALL, WEIGHTS, Board, Cell, Marker

SOFTWARE = "Stepwell"  # in a picture, it tells the reader that each pixel is one cell

COST_SYMBOLS = {WALL: "#", FLOOR: ".", **{weight: str(weight) for weight in WEIGHTS}}
# Where markers share a cell, the later one shows.
_MARKERS = {Marker.BOMB: "!", Marker.GOAL: "E", Marker.START: "S"}
# Both are light, so that a program which takes dark for wall takes them for floor.
_END_COLOURS = {Marker.GOAL: (255, 107, 129), Marker.START: (74, 222, 155)}


def board_text(board: Board, as_table: bool = False) -> str:
    """Returns the board as one symbol a cell, or as a comma table if a weight is over 9."""
    separator = "," if as_table or np.frombuffer(board.cells, np.uint8).max() > 9 else ""
    # Every cell gets the same number of bytes, and the unused ones are removed at the end.
    room = 3 if separator else 1
    written = np.array([COST_SYMBOLS[cost] + separator for cost in range(WEIGHTS.stop)], f"S{room}")
    rows, markers, table = [], board.markers, written.tobytes().ljust(256)
    for y, costs in enumerate(np.frombuffer(board.cells, np.uint8).reshape(board.height, -1)):
        row = bytearray(written.take(costs) if separator else costs.tobytes().translate(table))
        for marker, symbol in _MARKERS.items():
            if (cell := markers.get(marker)) and cell.y == y:
                padded = (symbol + separator).encode().ljust(room, b"\0")
                row[room * cell.x : room * (cell.x + 1)] = padded
        line = (row.translate(None, b"\0") if separator else row).decode()
        # A single column needs its commas too, or 12 would read as two cells.
        rows.append(line if board.width == 1 else line.removesuffix(separator))
    return "\n".join([*rows, ""])


def plain_board(text: str) -> Board:
    """Reads back a board that comes with Stepwell, without the readers for other people's."""
    rows = text.split()
    symbols, width = "".join(rows), len(rows[0])
    costs = bytes(
        WALL if each == "#" else int(each) if each.isdigit() else FLOOR for each in symbols
    )
    markers = (divmod(symbols.index(each), width) for each in "SE!" if each in symbols)
    return Board(width, len(rows), costs, *(Cell(x, y) for y, x in markers))


def lost_in_text(board: Board) -> str | None:
    """Returns a message about what `board_text` leaves out, or None if nothing is lost."""
    cells, losses = board.markers.values(), []
    if board.start == board.goal:
        losses.append(_("Text can’t put the start and the goal on one cell, so the goal is lost."))
    if board.bomb in (board.start, board.goal):
        losses.append(_("Text can’t put the bomb on another marker’s cell, so the bomb is lost."))
    if any(board[cell] != FLOOR for cell in cells):
        losses.append(
            _("Text can’t hold a weight or a wall under a marker, so that becomes floor.")
        )
    return " ".join(losses) or None


def path_text(xs: NDArray[np.intp], ys: NDArray[np.intp]) -> str:
    return "".join(f"{x},{y}\n" for x, y in zip(xs.data, ys.data, strict=True))


def moving_ai_map(board: Board) -> bytes:
    rows = np.full((board.height, board.width + 1), ord("\n"), np.uint8)
    rows[:, :-1] = np.where(board.terrain == WALL, np.uint8(ord("@")), np.uint8(ord(".")))
    header = f"type octile\nheight {board.height}\nwidth {board.width}\nmap\n"
    return header.encode() + rows.tobytes()


def lost_in_map(board: Board) -> str:
    losses = [_("A .map file can’t hold the start, the goal or the bomb.")]
    return " ".join(losses + _lost_terrain(board))


def board_picture(board: Board) -> bytes:
    """Returns a PNG with a pixel for each cell: black walls, a green start and a red goal."""
    pixels = (board.terrain != WALL).astype(np.uint8)
    for index, marker in enumerate(_END_COLOURS, 2):
        pixels[board.markers[marker][::-1]] = index
    palette = [0, 0, 0, 255, 255, 255, *sum(_END_COLOURS.values(), ())]
    return platform().indexed_png(pixels, palette, SOFTWARE)


def lost_in_picture(board: Board) -> str | None:
    losses = _lost_terrain(board)
    if board.bomb:
        losses.append(_("A picture can’t hold the bomb."))
    if board.start == board.goal:
        losses.append(_("A picture can’t put the start and the goal on one cell."))
    return " ".join(losses) or None


def _lost_terrain(board: Board) -> list[str]:
    losses = [_("This kind of file can’t hold weights, so they become floor.")] * board.has_weights
    if any(board[cell] == WALL for cell in board.markers.values()):
        losses.append(_("A wall under a marker becomes floor."))
    return losses


# How to write each kind of file, and how to say what it leaves out.
BOARD_FORMATS: dict[str, tuple[Callable[[Board], bytes], Callable[[Board], str | None]]] = {
    ".txt": (lambda board: board_text(board).encode(), lost_in_text),
    ".csv": (lambda board: board_text(board, as_table=True).encode(), lost_in_text),
    ".map": (moving_ai_map, lost_in_map),
    ".png": (board_picture, lost_in_picture),
}
