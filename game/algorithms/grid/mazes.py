"""The mazes. Each starts from an empty board, and yields the cells that become walls, in order.

Rooms lie at odd coordinates and walls at even ones, so a side of even length gets a double
outer wall at its far end.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random, randrange

from game.algorithms.grid.board import Cell
from game.i18n import N_, _

SHORTEST_SIDE = 5


def recursive_division(width: int, height: int, random: Random) -> Iterator[Cell]:
    """Splits each chamber with a wall that has one gap, until only corridors are left."""
    right, bottom = _last_room(width), _last_room(height)
    yield from _outer_wall(width, height)
    # A stack in place of recursion, which a large board would take past Python's limit.
    chambers = [(1, 1, right, bottom)]
    while chambers:
        left, top, right, bottom = chambers.pop()
        if left == right or top == bottom:
            continue
        across, down = right - left, bottom - top
        if across > down or (across == down and random.random() < 0.5):
            x = _pick(random, range(left + 1, right, 2))
            gap = _pick(random, range(top, bottom + 1, 2))
            yield from (Cell(x, y) for y in range(top, bottom + 1) if y != gap)
            chambers += [(x + 1, top, right, bottom), (left, top, x - 1, bottom)]
        else:
            y = _pick(random, range(top + 1, bottom, 2))
            gap = _pick(random, range(left, right + 1, 2))
            yield from (Cell(x, y) for x in range(left, right + 1) if x != gap)
            chambers += [(left, y + 1, right, bottom), (left, top, right, y - 1)]


def _outer_wall(width: int, height: int) -> Iterator[Cell]:
    """Clockwise from the top left corner."""
    right, bottom = _last_room(width), _last_room(height)
    yield from (Cell(x, 0) for x in range(right + 1))
    yield from (Cell(x, y) for y in range(bottom + 1) for x in range(right + 1, width))
    yield from (Cell(x, y) for x in range(width - 1, 0, -1) for y in range(bottom + 1, height))
    yield from (Cell(0, y) for y in range(height - 1, 0, -1))


def _last_room(side: int) -> int:
    return side - 2 if side % 2 else side - 3


def _pick(random: Random, choices: range) -> int:
    # Of Random's methods, only `random` is promised to repeat in every version of Python.
    return choices[int(random.random() * len(choices))]


def new_seed() -> int:
    """Short enough to read out to a class."""
    return randrange(1, 100_000)


@dataclass(frozen=True)
class Maze:
    name: str  # on the command line
    label: str
    build: Callable[[int, int, Random], Iterator[Cell]]
    method: str  # one sentence

    @property
    def title(self) -> str:
        return _(self.label)


MAZES = {
    maze.name: maze
    for maze in (
        Maze(
            "division",
            N_("Recursive division"),
            recursive_division,
            N_("Each wall splits a chamber in two and leaves one gap."),
        ),
    )
}
