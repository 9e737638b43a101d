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
    tool: Marker | Brush | None  # None means the current brush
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
        """`change` is told whether a board is the first of its stroke.

        A stroke is undone as one.
        """
        self._motion = motion
        self._board = board
        self._change = change
        self._may_edit = may_edit
        self._stroke: _Stroke | None = None
        self._recently_painted: dict[Cell, Painted] = {}
        self.chosen_brush = Brush.WALL
        self.held_brush: Brush | None = None  # for as long as its key is down
        self.weight = USUAL_WEIGHT

    @property
    def brush(self) -> Brush:
        """Returns the brush that is painting, or that a new stroke would use."""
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

    def recently_painted(self) -> dict[Cell, Painted]:
        """Returns the cells that were painted so recently that they are still animating."""
        since = self._motion.now - GENTLE
        self._recently_painted = {
            cell: painted for cell, painted in self._recently_painted.items() if painted.at > since
        }
        return self._recently_painted

    def start(self, cell: Cell, marker: Marker | None, erases_walls: bool = True) -> None:
        """Starts a stroke. One that starts on a wall erases, unless `erases_walls` is False."""
        if not self._may_edit():
            return
        board = self._board()
        on_wall = erases_walls and cell in board and board[cell] == WALL
        self._stroke = _Stroke(marker or (Brush.ERASE if on_wall else None), cell)
        if marker is None:
            self.move(cell)

    def move(self, cell: Cell) -> None:
        """Records a move for `apply`.

        A mouse moves many times in a frame, and each new board is a copy.
        """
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
        self._recently_painted |= {
            c: Painted(board[c], now) for c in popping if board[c] != edited[c]
        }
        return edited


def _dragged(board: Board, marker: Marker, to: Cell) -> Board:
    """Returns the board with a marker moved. It stays on the board and off the other markers."""
    taken = [cell for other, cell in board.markers.items() if other is not marker]
    way = line_between(board.markers[marker], board.clamped(to))
    free = [cell for cell in way if cell not in taken]
    return board.with_marker(marker, free[-1]) if free else board
