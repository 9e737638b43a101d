"""The grid of rooms and the random choices that every maze builder uses."""

from collections.abc import Iterator, MutableSequence, Sequence
from random import Random
from typing import TypeVar

from game.subjects.grid.model.board import FLOOR, Board, Cell

_Item = TypeVar("_Item")

# A cell and its new value, or None for a pause in long work that changes nothing.
Change = tuple[Cell, int] | None
TRAIL = 255  # a value for cells that a builder has marked temporarily


class MazeGrid:
    """A board to build on, with a seeded random number generator.

    Rooms lie at odd coordinates and the walls between them at even ones, so a side of even length
    gets a double outer wall at its far end. Rooms are numbered row by row.
    """

    def __init__(self, board: Board, seed: int) -> None:
        self.board = board
        self.columns, self.rows = (board.width - 1) // 2, (board.height - 1) // 2
        self.rooms = self.columns * self.rows
        # Of Random's methods, only this one is promised to repeat in every version of Python.
        self._random = Random(seed).random
        self._idle_tries = 0

    def chance(self, probability: float) -> bool:
        return self._random() < probability

    def pick(self, choices: Sequence[_Item]) -> _Item:
        return choices[int(self._random() * len(choices))]

    def take(self, choices: MutableSequence[_Item]) -> _Item:
        """Removes a random item and returns it, in constant time."""
        index = self.pick(range(len(choices)))
        choices[index], choices[-1] = choices[-1], choices[index]
        return choices.pop()

    def cell(self, room: int) -> Cell:
        row, column = divmod(room, self.columns)
        return Cell(2 * column + 1, 2 * row + 1)

    def door(self, room: int, neighbour: int) -> Cell:
        one, other = self.cell(room), self.cell(neighbour)
        return Cell((one.x + other.x) // 2, (one.y + other.y) // 2)

    def neighbours(self, room: int) -> list[int]:
        column = room % self.columns
        around = [room - self.columns, room + self.columns]
        around += [room - 1] * (column > 0) + [room + 1] * (column < self.columns - 1)
        return [each for each in around if 0 <= each < self.rooms]

    def pause(self) -> tuple[Change, ...]:
        """Counts an attempt that changed nothing, and returns a pause to yield every 256th time."""
        self._idle_tries += 1
        return () if self._idle_tries % 256 else (None,)

    def tunnel(self, room: int, to: int) -> Iterator[Change]:
        """Opens the door to a neighbouring room, and then that room."""
        yield self.door(room, to), FLOOR
        yield self.cell(to), FLOOR
