"""Turns strokes and marker drags into new boards."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from game.algorithms.grid.board import FLOOR, WALL, Board, Cell, Marker, line_between
from game.ui.motion import GENTLE, Motion


class Brush(Enum):
    WALL = WALL
    ERASE = FLOOR


class Painted(NamedTuple):
    was: int
    at: float


@dataclass
class _Stroke:
    tool: Marker | int  # the marker being dragged, or the value being painted
    last: Cell
    changed: bool = False


class Editor:
    def __init__(
        self,
        motion: Motion,
        board: Callable[[], Board],
        begin: Callable[[], None],
        change: Callable[[Board], None],
    ) -> None:
        """`begin` is called before a stroke's first change, so that a stroke undoes as one."""
        self._motion = motion
        self._board = board
        self._begin = begin
        self._change = change
        self._stroke: _Stroke | None = None
        self._fresh: dict[Cell, Painted] = {}
        self.brush = Brush.WALL

    @property
    def dragging_marker(self) -> bool:
        return self._stroke is not None and isinstance(self._stroke.tool, Marker)

    def fresh_cells(self) -> dict[Cell, Painted]:
        """Those painted so lately that they are still popping in."""
        since = self._motion.now - GENTLE
        self._fresh = {cell: painted for cell, painted in self._fresh.items() if painted.at > since}
        return self._fresh

    def start(self, cell: Cell, marker: Marker | None) -> None:
        """A stroke that starts on a wall erases."""
        board = self._board()
        on_wall = cell in board and board[cell] == WALL
        self._stroke = _Stroke(marker or (FLOOR if on_wall else self.brush.value), cell)
        if marker is None:
            self.move(cell)

    def move(self, cell: Cell) -> None:
        if (stroke := self._stroke) is None:
            return
        board = self._board()
        if isinstance(stroke.tool, Marker):
            edited = _dragged(board, stroke.tool, cell)
        else:
            cells = [each for each in line_between(stroke.last, cell) if each in board]
            edited = board.painted(cells, stroke.tool)
            now = self._motion.now
            self._fresh |= {c: Painted(board[c], now) for c in cells if board[c] != edited[c]}
        stroke.last = cell
        if edited != board:
            if not stroke.changed:
                self._begin()
            stroke.changed = True
            self._change(edited)

    def stop(self) -> None:
        self._stroke = None


def _dragged(board: Board, marker: Marker, to: Cell) -> Board:
    """The marker stays on the board, and stops short of any other."""
    to = Cell(min(max(to.x, 0), board.width - 1), min(max(to.y, 0), board.height - 1))
    taken = [cell for other, cell in board.markers.items() if other is not marker]
    free = [cell for cell in line_between(board.markers[marker], to) if cell not in taken]
    return board.with_marker(marker, free[-1]) if free else board
