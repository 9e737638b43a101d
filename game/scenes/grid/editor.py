"""Turns strokes and marker drags into new boards."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

from game.algorithms.grid.board import FLOOR, WALL, Board, Cell, Marker, line_between
from game.ui.motion import GENTLE, Motion

USUAL_WEIGHT = 9
_MOST_POPPING = 200  # cells in a frame


class Brush(Enum):
    WALL = auto()
    WEIGHT = auto()
    ERASE = auto()


class Painted(NamedTuple):
    was: int
    at: float


@dataclass
class _Stroke:
    tool: Marker | Brush | None  # with none, whichever brush is in hand
    last: Cell
    changed: bool = False
    ahead: list[tuple[Cell, Brush]] = field(default_factory=list)  # not yet on the board


class Editor:
    def __init__(
        self,
        motion: Motion,
        board: Callable[[], Board],
        change: Callable[[Board, bool], None],
        may_edit: Callable[[], bool],
    ) -> None:
        """`change` is told whether a board is the first of its stroke, which undoes as one."""
        self._motion = motion
        self._board = board
        self._change = change
        self._may_edit = may_edit
        self._stroke: _Stroke | None = None
        self._fresh: dict[Cell, Painted] = {}
        self.chosen_brush = Brush.WALL
        self.held_brush: Brush | None = None  # for as long as its key is down
        self.weight = USUAL_WEIGHT

    @property
    def brush(self) -> Brush:
        """The one that is painting, or would."""
        if self._stroke and isinstance(self._stroke.tool, Brush):
            return self._stroke.tool
        return self.held_brush or self.chosen_brush

    @property
    def carried(self) -> Marker | None:
        tool = self._stroke and self._stroke.tool
        return tool if isinstance(tool, Marker) else None

    @property
    def in_stroke(self) -> bool:
        return self._stroke is not None

    def fresh_cells(self) -> dict[Cell, Painted]:
        """Those painted so lately that they are still popping in."""
        since = self._motion.now - GENTLE
        self._fresh = {cell: painted for cell, painted in self._fresh.items() if painted.at > since}
        return self._fresh

    def start(self, cell: Cell, marker: Marker | None, erases_walls: bool = True) -> None:
        """A stroke that starts on a wall erases, unless it is told not to."""
        if not self._may_edit():
            return
        board = self._board()
        on_wall = erases_walls and cell in board and board[cell] == WALL
        self._stroke = _Stroke(marker or (Brush.ERASE if on_wall else None), cell)
        if marker is None:
            self.move(cell)

    def move(self, cell: Cell) -> None:
        """Only notes the cell. A mouse moves many times in a frame, and each board is a copy."""
        if stroke := self._stroke:
            stroke.ahead.append((cell, self.brush))

    def apply(self) -> None:
        """Makes one new board for all the moves that have been noted."""
        if not ((stroke := self._stroke) and stroke.ahead):
            return
        board = edited = self._board()
        moves, stroke.ahead = stroke.ahead, []
        for brush, group in groupby(moves, key=itemgetter(1)):
            way = [stroke.last, *map(itemgetter(0), group)]
            if isinstance(stroke.tool, Marker):
                for cell in way[1:]:
                    edited = _dragged(edited, stroke.tool, cell)
            else:
                edited = self._painted(edited, way, brush)
            stroke.last = way[-1]
        if edited != board:
            self._change(edited, not stroke.changed)
            stroke.changed = True

    def stop(self) -> None:
        self.apply()
        self.abandon()

    def abandon(self) -> None:
        self._stroke = None

    def _painted(self, board: Board, way: list[Cell], brush: Brush) -> Board:
        value = {Brush.WALL: WALL, Brush.WEIGHT: self.weight, Brush.ERASE: FLOOR}[brush]
        cells = [cell for ends in pairwise(way) for cell in line_between(*ends)]
        edited, now = board.painted(cells, value), self._motion.now
        popping = (cell for cell in cells[-_MOST_POPPING:] if cell in board)
        self._fresh |= {c: Painted(board[c], now) for c in popping if board[c] != edited[c]}
        return edited


def _dragged(board: Board, marker: Marker, to: Cell) -> Board:
    """The marker stays on the board, and stops short of any other."""
    taken = [cell for other, cell in board.markers.items() if other is not marker]
    way = line_between(board.markers[marker], board.nearest_cell(to))
    free = [cell for cell in way if cell not in taken]
    return board.with_marker(marker, free[-1]) if free else board
