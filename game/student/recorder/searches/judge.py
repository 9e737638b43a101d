"""Says whether a path is legal, and what the cheapest costs. It shares no code with any search."""

import math
from collections.abc import Iterator, Sequence
from enum import StrEnum
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from game.student.recorder.searches.cases import Case, Point

# For each kind of moves, how many of the two cells beside a diagonal must be open.
SIDES_NEEDED = {"4": 3, "8": 2, "8-cut": 1, "8-squeeze": 0}
FOUR, SQUEEZE = "4", "8-squeeze"
ROOT_TWO = math.sqrt(2)

_STRAIGHT = (0, -1), (1, 0), (0, 1), (-1, 0)
_DIAGONAL = (1, -1), (1, 1), (-1, 1), (-1, -1)


class Offence(StrEnum):
    NOT_FROM_START = "start"
    OFF_BOARD = "off"
    WALL = "wall"
    JUMP = "jump"
    DIAGONAL = "diagonal"
    CORNER = "corner"
    NOT_TO_GOAL = "goal"
    NOT_A_PATH = "unreadable"
    NOT_JOINED = "not joined"  # the cells that it marks
    IMPOSSIBLE = "impossible"  # it gives no path, but claims one that can't exist


DIAGONAL_OFFENCES = Offence.DIAGONAL, Offence.CORNER


class Illegal(NamedTuple):
    offence: Offence
    legal_cells: int  # of the path, before the one that is to blame


def neighbours(case: Case, moves: str, x: int, y: int) -> Iterator[tuple[Point, float]]:
    """Yields each cell that one move reaches, with the move's cost."""
    cost_at = case.cost_at
    for dx, dy in _STRAIGHT:
        if cost := cost_at(x + dx, y + dy):
            yield (x + dx, y + dy), cost
    for dx, dy in _DIAGONAL if moves != FOUR else ():
        if (cost := cost_at(x + dx, y + dy)) and _has_room(case, moves, x, y, dx, dy):
            yield (x + dx, y + dy), cost * ROOT_TWO


def first_illegal(case: Case, moves: str, path: Sequence[Point]) -> Illegal | None:
    if path[0] != case.start:
        return Illegal(Offence.NOT_FROM_START, 0)
    for index, ((x, y), to) in enumerate(pairwise(path), 1):
        dx, dy = to[0] - x, to[1] - y
        if not case.cost_at(*to):
            return Illegal(Offence.WALL if case.holds(*to) else Offence.OFF_BOARD, index)
        if max(abs(dx), abs(dy)) > 1:
            return Illegal(Offence.JUMP, index)
        if dx and dy and not _has_room(case, moves, x, y, dx, dy):
            return Illegal(Offence.DIAGONAL if moves == FOUR else Offence.CORNER, index)
    return None if path[-1] == case.goal else Illegal(Offence.NOT_TO_GOAL, len(path) - 1)


def path_cost(case: Case, path: Sequence[Point], diagonal: float = ROOT_TWO) -> float:
    return sum(
        case.cost_at(*to) * (diagonal if x != to[0] and y != to[1] else 1)
        for (x, y), to in pairwise(path)
    )


def cheapest_cost(
    case: Case, moves: str, diagonal: float = ROOT_TWO, forward: bool = False
) -> float | None:
    """Uses Dijkstra's search, on rows that have a wall after each and all round.

    With `forward`, no move goes left or up.
    """
    stride, needed = case.width + 1, SIDES_NEEDED[moves]
    cells = bytes(stride + 1) + bytes(1).join(case.rows) + bytes(stride + 2)
    start, goal = ((y + 1) * stride + x + 1 for x, y in (case.start, case.goal))
    ways = (*_STRAIGHT, *_DIAGONAL)[: 4 if moves == FOUR else 8]
    steps = [(dx, dy * stride) for dx, dy in ways if not forward or min(dx, dy) >= 0]
    waiting: list[tuple[float, int]] = [(0, start)]
    is_done = bytearray(len(cells))
    while waiting:
        cost, at = heappop(waiting)
        if at == goal:
            return cost
        if not is_done[at]:
            is_done[at] = True
            for across, down in steps:
                if cells[to := at + across + down] and not is_done[to]:
                    if not (across and down):
                        heappush(waiting, (cost + cells[to], to))
                    elif bool(cells[at + across]) + bool(cells[at + down]) >= needed:
                        heappush(waiting, (cost + cells[to] * diagonal, to))
    return None


def has_few_walks(case: Case, moves: str, most: int) -> bool:
    """Says whether there are at most so many ways to walk from the start, with no cell twice."""
    waiting: list[tuple[Point, ...]] = [(case.start,)]
    for _count in range(most):
        walk = waiting.pop()
        around = neighbours(case, moves, *walk[-1])
        waiting += ((*walk, to) for to, _cost in around if to not in walk)
        if not waiting:
            return True
    return False


def _has_room(case: Case, moves: str, x: int, y: int, dx: int, dy: int) -> bool:
    return bool(case.cost_at(x + dx, y)) + bool(case.cost_at(x, y + dy)) >= SIDES_NEEDED[moves]
