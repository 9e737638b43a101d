"""Breadth-first search over every position of a small game, under the classic rule."""

from collections.abc import Iterator
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from game.subjects.hanoi.model.calls import Part, Purpose, SolverCall, short_notation
from game.subjects.hanoi.model.rules import Position

MOST_POSITIONS = 280_000
_UNSEEN = 255
_BATCH = 1500


def most_disks(pegs: int) -> int:
    return max(disks for disks in range(20) if pegs**disks <= MOST_POSITIONS)


class Distances:
    """The fewest moves from each position to a goal.

    A position's index has one digit for each disk's peg.
    """

    def __init__(self, pegs: int, goal: bytes) -> None:
        self.pegs = pegs
        self.goal = goal
        self.ready = False
        self._search_steps, self._lock = self._search(), Lock()
        self._moves = np.full(pegs ** len(goal), _UNSEEN, np.uint8)

    @property
    def steps(self) -> Iterator[None]:
        """Continues the search, yielding every millisecond or two. Any thread may use it."""
        while not self.ready:
            with self._lock:
                next(self._search_steps, None)
            yield

    def __getitem__(self, position: bytes) -> int:
        """Finishes the search, and returns a position's distance from the goal.

        Disks that are not in `position` are assumed to be on their goal pegs.
        """
        for _step in self.steps:
            pass
        return int(self._moves[self._index(position + self.goal[len(position) :])])

    def _index(self, position: bytes) -> int:
        return sum(peg * self.pegs**disk for disk, peg in enumerate(position))

    def _search(self) -> Iterator[None]:
        self._moves[self._index(self.goal)] = depth = 0
        while len(frontier := np.flatnonzero(self._moves == depth)):
            depth += 1
            for first in range(0, len(frontier), _BATCH):
                for reached in self._neighbours(frontier[first : first + _BATCH]):
                    self._moves[reached[self._moves[reached] == _UNSEEN]] = depth
                yield
        self.ready = True

    def _neighbours(self, numbers: NDArray[np.intp]) -> Iterator[NDArray[np.intp]]:
        targets = np.arange(self.pegs)[:, None]
        covered = np.zeros_like(numbers)  # a bit for each peg that holds a smaller disk
        for disk in range(len(self.goal)):
            digit: int = self.pegs**disk
            source = numbers // digit % self.pegs
            free = covered & (1 << source | 1 << targets) == 0
            yield (numbers + (targets - source) * digit)[free]
            covered |= 1 << source


class Descent(SolverCall):
    """A call that always moves to the neighbouring position that is nearest to the goal."""

    smallest = 1
    code = """\
def descend(goal):
  far = search_all_from(goal)
  while far[position()] > 0:
    source, target = a_move_nearer(far)
    target.push(source.pop())"""

    def __init__(self, distances: Distances, start: bytes) -> None:
        self.goal = distances.goal[: len(start)]
        self.length = distances[start]
        self._parts = []
        position = Position(tuple(start))
        for _move in range(self.length):
            next_positions = {move: position.after(move) for move in position.moves(distances.pegs)}
            move = min(next_positions, key=lambda move: distances[bytes(next_positions[move].pegs)])
            self._parts.append(Part(4, Purpose.SHORTENING, move))
            position = next_positions[move]

    @property
    def title(self) -> str:
        return f"descend({short_notation(self.goal)})"

    def parts(self) -> list[Part]:
        return self._parts
