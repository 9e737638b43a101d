"""The Frame–Stewart algorithm for four pegs or more, extended to any two positions.

The smaller disks are parked on one peg, the larger ones move using the other pegs, and then the
smaller ones follow. Between towers this is exactly Frame–Stewart, and it finds the rest of that
route from any position along it.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from game.subjects.hanoi.model import three_pegs
from game.subjects.hanoi.model.calls import Part, Purpose, SolverCall, short_notation
from game.subjects.hanoi.model.rules import Move, Rule, peg_name

_SOLVE = """

def solve(n, goal):
  n = out_of_place(n, goal)
  ends = two_towers(n, goal)
  if ends and len(pegs) > 3:
    stewart(n, *ends)
  elif ends:
    source, target = ends
    hanoi(n, source, third(source, target), target)
  elif n and len(pegs) > 3:
    regroup(n, goal)
  else: arrange(n, goal)"""
_BETWEEN_TOWERS = f"""\
def stewart(n, source, target):
  if n == 1: target.push(source.pop())
  else:
    k, park = best_split(n, target)
    stewart(k, source, park)
    pegs.remove(park)
    solve(n - k, target)
    pegs.add(park)
    stewart(k, park, target){_SOLVE}"""
_BETWEEN_ANY = f"""\
def regroup(n, goal):
  k, park = best_split(n, goal)
  solve(k, park)
  pegs.remove(park)
  solve(n - k, goal)
  pegs.add(park)
  solve(k, goal){_SOLVE}"""


class _Split(NamedTuple):
    length: int
    parked: int  # how many of the smallest disks
    park: int


def on_pegs(pegs: bytes, smallest: int, start: bytes, goal: bytes) -> SolverCall:
    """Returns a call that moves the disks from `start` to `goal`, using only `pegs`."""
    start, goal = out_of_place(start, goal)
    if len(pegs) == 3 or not start:
        return three_pegs.on_three_pegs(Rule.CLASSIC, pegs[:3], smallest, start, goal)
    return _Stewart(pegs, smallest, start, goal)


def out_of_place(start: bytes, goal: bytes) -> tuple[bytes, bytes]:
    """Returns both positions without the largest disks that are already on their goal pegs.

    Moving those disks never makes a solution shorter.
    """
    count = len(start)
    while count and start[count - 1] == goal[count - 1]:
        count -= 1
    return start[:count], goal[:count]


def length(pegs: int, start: bytes, goal: bytes) -> int:
    """Returns the number of moves that this algorithm makes from `start` to `goal`."""
    start, goal = out_of_place(start, goal)
    # Pegs differ only in name, so renaming them in order of appearance gives more cache hits.
    pegs_in_order = bytes(dict.fromkeys(reversed(start + goal)))
    renamed = bytes.maketrans(pegs_in_order, bytes(range(len(pegs_in_order))))
    return _length(pegs, start.translate(renamed), goal.translate(renamed))


class _Stewart(SolverCall):
    def __init__(self, pegs: bytes, smallest: int, start: bytes, goal: bytes) -> None:
        self.smallest = smallest
        self.goal = goal
        self.length = length(len(pegs), start, goal)
        self._pegs, self._start = pegs, start
        self._is_between_towers = len(set(start)) == len(set(goal)) == 1
        self.code = _BETWEEN_TOWERS if self._is_between_towers else _BETWEEN_ANY

    @property
    def title(self) -> str:
        if self._is_between_towers:
            source, target = peg_name(self._start[0]), peg_name(self.goal[0])
            return f"stewart({len(self.goal)}, {source}, {target})"
        return f"regroup({len(self.goal)}, {short_notation(self.goal)})"

    def roles(self, part: Part | None) -> Mapping[int, str]:
        ends = {self._start[-1]: "source", self.goal[-1]: "target"}
        if len(self.goal) > 1:
            ends[_split(self._pegs, self._start, self.goal).park] = "park"
        return ends

    def parts(self) -> list[Part]:
        pegs, smallest, start, goal = self._pegs, self.smallest, self._start, self.goal
        if len(start) == 1:
            return [Part(1, Purpose.MOVING, Move(smallest, start[0], goal[0]))]
        _length, k, park = _split(pegs, start, goal)
        parked, others = bytes([park]) * k, pegs.replace(bytes([park]), b"")
        line = 4 if self._is_between_towers else 2
        return [
            Part(line, Purpose.CLEARING, on_pegs(pegs, smallest, start[:k], parked)),
            Part(line + 2, Purpose.CARRYING, on_pegs(others, smallest + k, start[k:], goal[k:])),
            Part(line + 4, Purpose.COVERING, on_pegs(pegs, smallest, parked, goal[:k])),
        ]


@lru_cache(maxsize=32_768)
def _length(pegs: int, start: bytes, goal: bytes) -> int:
    if len(start) <= 1:
        return len(start)
    if pegs == 3:
        return three_pegs.distance(Rule.CLASSIC, start, goal)
    if len(set(start)) == len(set(goal)) == 1:
        return _tower_split(len(start), pegs)[0]
    return _split(bytes(range(pegs)), start, goal).length


@lru_cache(maxsize=1024)
def _split(pegs: bytes, start: bytes, goal: bytes) -> _Split:
    """Chooses the peg to park on, and how many disks to park.

    It parks as many as for a tower, or more if that is needed to free a peg.
    """
    usual = _tower_split(len(start), len(pegs))[1]
    needed = {
        park: max(usual, start.rfind(park) + 1, goal.rfind(park) + 1)
        for park in pegs
        if park not in (start[-1], goal[-1])
    }
    unused = [park for park in needed if park not in start and park not in goal]
    splits = []
    for park, k in needed.items():
        parked = bytes([park]) * k
        promising = k == min(needed.values()) or parked in (start[:k], goal[:k])
        if promising and park not in unused[1:]:
            moves = length(len(pegs), start[:k], parked) + length(len(pegs), parked, goal[:k])
            splits.append(_Split(moves + length(len(pegs) - 1, start[k:], goal[k:]), k, park))
    return min(splits)


@cache
def _tower_split(n: int, pegs: int) -> tuple[int, int]:
    """Returns the Frame–Stewart number, and the fewest disks to park to achieve it."""
    if pegs == 3 or n == 1:
        return (1 << n) - 1, n - 1
    return min(
        (2 * _tower_split(k, pegs)[0] + _tower_split(n - k, pegs - 1)[0], k) for k in range(1, n)
    )
