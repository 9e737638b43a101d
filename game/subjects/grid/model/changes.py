"""The edits that were made to a board while something was moving across it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.subjects.grid.model.board import Board, Cell

MOST_CHANGES = 5000
MOST_CHANGED_CELLS = 100_000


class BoardChange(NamedTuple):
    move: int  # it happens once this many moves have been made, from 1
    places: bytes  # the changed cells' indexes in `Board.cells`, as 32-bit numbers
    values: bytes
    goal: Cell | None = None  # where the goal was moved to, if it was

    @classmethod
    def between(cls, old: Board, new: Board, move: int) -> "BoardChange":
        before, after = (np.frombuffer(board.cells, np.uint8) for board in (old, new))
        places = np.flatnonzero(before != after).astype(np.uintc)
        goal = new.goal if new.goal != old.goal else None
        return cls(move, places.tobytes(), after[places].tobytes(), goal)

    @property
    def indexes(self) -> NDArray[np.uintc]:
        return np.frombuffer(self.places, np.uintc)

    def applied_to(self, board: Board) -> Board:
        return _applied(board, [self])

    def without(self, other: "BoardChange") -> "BoardChange":
        """Returns the part of this change that touches nothing that the other one does."""
        kept = ~np.isin(self.indexes, other.indexes)
        values = np.frombuffer(self.values, np.uint8)[kept].tobytes()
        goal = None if other.goal else self.goal
        return BoardChange(self.move, self.indexes[kept].tobytes(), values, goal)


@dataclass(frozen=True)
class BoardHistory:
    first: Board
    changes: tuple[BoardChange, ...] = ()  # in order, and at most one for each move

    @property
    def last(self) -> Board:
        return _applied(self.first, self.changes)

    @property
    def is_within_limits(self) -> bool:
        cells = sum(len(change.values) for change in self.changes)
        return len(self.changes) <= MOST_CHANGES and cells <= MOST_CHANGED_CELLS

    def count_by(self, move: int) -> int:
        """Counts the changes that have happened once this many moves have been made."""
        return sum(change.move <= move for change in self.changes)

    def board_after(self, count: int) -> Board:
        """Returns the board after its first `count` changes."""
        return _applied(self.first, self.changes[:count])

    def boards(self) -> Iterator[tuple[int, Board]]:
        """Yields the move of each change, and the board that it leaves."""
        board = self.first
        for change in self.changes:
            yield change.move, (board := change.applied_to(board))

    def edited(self, shown: Board, edited: Board, move: int) -> "BoardHistory":
        """Adds an edit of the board on show. At move 0, the board was always like that.

        Later changes stay, so that rewinding loses no drawing, but they leave its cells alone.
        """
        edit = BoardChange.between(shown, edited, move)
        first = self.first if move else edit.applied_to(self.first)
        earlier = [change for change in self.changes if change.move < move]
        later = [change.without(edit) for change in self.changes if change.move >= move]
        if later and later[0].move == move:
            same = later.pop(0)
            places, values = same.places + edit.places, same.values + edit.values
            edit = BoardChange(move, places, values, edit.goal or same.goal)
        changes = *earlier, *[edit] * bool(move), *later
        return BoardHistory(first, tuple(each for each in changes if each.places or each.goal))


def _applied(board: Board, changes: Sequence[BoardChange]) -> Board:
    if not changes:
        return board
    cells = np.frombuffer(board.cells, np.uint8).copy()
    places = np.frombuffer(b"".join(change.places for change in changes), np.uintc)
    # Where a cell changed twice, numpy keeps the last value.
    cells[places] = np.frombuffer(b"".join(change.values for change in changes), np.uint8)
    goal = next((change.goal for change in reversed(changes) if change.goal), board.goal)
    return replace(board, cells=cells.tobytes(), goal=goal)
