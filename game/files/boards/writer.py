"""Writes a board as text that reads back the same.

No cell is ever written as 0 or 1, so no row can be taken for a header, nor a weight for a wall.
"""

from game.algorithms.grid.board import FLOOR, WALL, WEIGHTS, Board, Marker
from game.i18n import _

_TERRAIN = {WALL: "#", FLOOR: ".", **{weight: str(weight) for weight in WEIGHTS}}
# Where markers share a cell, the later one shows.
_MARKERS = {Marker.BOMB: "!", Marker.GOAL: "E", Marker.START: "S"}


def board_text(board: Board) -> str:
    """One symbol a cell, or a comma table if a weight is over 9."""
    rows = [
        list(map(_TERRAIN.__getitem__, board.cells[start : start + board.width]))
        for start in range(0, len(board.cells), board.width)
    ]
    for marker, symbol in _MARKERS.items():
        if cell := board.markers.get(marker):
            rows[cell.y][cell.x] = symbol
    separator = "," if max(board.cells) > 9 else ""
    # A single column needs its commas too, or 12 would read as two cells.
    ending = separator + "\n" if board.width == 1 else "\n"
    return "".join(separator.join(row) + ending for row in rows)


def lost_in_text(board: Board) -> str | None:
    """What `board_text` leaves out, if anything."""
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
