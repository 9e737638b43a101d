"""Writes a board as text that reads back the same.

No cell is ever written as 0 or 1, so no row can be taken for a header, nor a weight for a wall.
"""

import numpy as np

from game.algorithms.grid.board import FLOOR, WALL, WEIGHTS, Board, Marker
from game.i18n import _

_TERRAIN = {WALL: "#", FLOOR: ".", **{weight: str(weight) for weight in WEIGHTS}}
# Where markers share a cell, the later one shows.
_MARKERS = {Marker.BOMB: "!", Marker.GOAL: "E", Marker.START: "S"}


def board_text(board: Board) -> str:
    """Returns the board as one symbol a cell, or as a comma table if a weight is over 9."""
    separator = "," if np.frombuffer(board.cells, np.uint8).max() > 9 else ""
    # Every cell gets the same number of bytes, and the unused ones are removed at the end.
    room = 3 if separator else 1
    written = np.array([_TERRAIN[cost] + separator for cost in range(WEIGHTS.stop)], f"S{room}")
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
