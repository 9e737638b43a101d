"""The shortest route between any two positions on three pegs, under any of the rules.

The largest disk that is out of place moves to its peg, directly or through the third peg. Before
each of its moves, the smaller disks must all be on the unused peg. That decides all the other
moves.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import pairwise

from game.subjects.hanoi.model.calls import Part, Purpose, SolverCall, short_notation
from game.subjects.hanoi.model.rules import Move, Rule, peg_name, third_peg

FIRST_THREE_PEGS = bytes(range(3))

_CLASSIC = """\
def hanoi(n, source, spare, target):
  if n == 0: return
  hanoi(n - 1, source, target, spare)
  target.push(source.pop())
  hanoi(n - 1, spare, source, target)"""
_RESTRICTED = """\
def hanoi(n, source, spare, target):
  if n == 0: return
  if {allowed}:
    hanoi(n - 1, source, target, spare)
    target.push(source.pop())
    hanoi(n - 1, spare, source, target)
  else:
    hanoi(n - 1, source, spare, target)
    spare.push(source.pop())
    hanoi(n - 1, target, spare, source)
    target.push(spare.pop())
    hanoi(n - 1, source, spare, target)"""
_CODE = {
    Rule.CLASSIC: _CLASSIC,
    Rule.ADJACENT: _RESTRICTED.format(allowed="next_door(source, target)"),
    Rule.CYCLIC: _RESTRICTED.format(allowed="target == after(source)"),
}


def on_three_pegs(rule: Rule, trio: bytes, smallest: int, start: bytes, goal: bytes) -> SolverCall:
    """Returns a call that moves the disks from `start` to `goal`, using the pegs in `trio`.

    Only the classic rule may use pegs other than A, B and C.
    """
    if start != goal and len(set(start)) == len(set(goal)) == 1:
        (spare,) = set(trio) - {start[0], goal[0]}
        return _Tower(rule, smallest, len(start), start[0], spare, goal[0])
    return _Arrangement(rule, trio, smallest, start, goal)


def distance(rule: Rule, start: bytes, goal: bytes) -> int:
    """Returns the fewest moves between two positions on A, B and C, given smallest disk first."""
    return _best_stops(rule, start, goal)[0]


class _Tower(SolverCall):
    def __init__(
        self, rule: Rule, smallest: int, n: int, source: int, spare: int, target: int
    ) -> None:
        self.smallest = smallest
        self.goal = bytes([target]) * n
        self.length = _tower_length(rule, n, source, target)
        self.code = _CODE[rule]
        self._rule = rule
        self._pegs = source, spare, target

    @property
    def title(self) -> str:
        return f"hanoi({len(self.goal)}, {', '.join(map(peg_name, self._pegs))})"

    def roles(self, part: Part | None) -> Mapping[int, str]:
        return dict(zip(self._pegs, ("source", "spare", "target"), strict=True))

    def parts(self) -> list[Part]:
        n, disk, (source, spare, target) = len(self.goal), self.largest, self._pegs

        def hanoi(*pegs: int) -> SolverCall:
            return _Tower(self._rule, self.smallest, n - 1, *pegs)

        if n == 0:
            return []
        if self._rule.allows(source, target):
            line = 2 if self._rule is Rule.CLASSIC else 3
            return [
                Part(line, Purpose.CLEARING, hanoi(source, target, spare)),
                Part(line + 1, Purpose.MOVING, Move(disk, source, target)),
                Part(line + 2, Purpose.COVERING, hanoi(spare, source, target)),
            ]
        return [
            Part(7, Purpose.CLEARING, hanoi(source, spare, target)),
            Part(8, Purpose.STOPPING_OVER, Move(disk, source, spare)),
            Part(9, Purpose.CLEARING, hanoi(target, spare, source)),
            Part(10, Purpose.MOVING, Move(disk, spare, target)),
            Part(11, Purpose.COVERING, hanoi(source, spare, target)),
        ]


class _Arrangement(SolverCall):
    code = """\
def arrange(n, goal):
  if in_place(n, goal): return
  for source, target in hops(n, goal):
    gather(n - 1, third(source, target))
    target.push(source.pop())
  gather(n - 1, goal)

def gather(n, goal):
  if ends := two_towers(n, goal):
    source, target = ends
    hanoi(n, source, third(source, target), target)
  else: arrange(n, goal)"""

    def __init__(self, rule: Rule, trio: bytes, smallest: int, start: bytes, goal: bytes) -> None:
        self.smallest = smallest
        self.goal = goal
        to_abc = bytes.maketrans(trio, FIRST_THREE_PEGS)
        self.length, stops = _best_stops(rule, start.translate(to_abc), goal.translate(to_abc))
        self._rule, self._trio, self._start = rule, trio, start
        self._stops = [trio[stop] for stop in stops]

    @property
    def title(self) -> str:
        return f"arrange({len(self.goal)}, {short_notation(self.goal) or '–'})"

    def roles(self, part: Part | None) -> Mapping[int, str]:
        """Returns the pegs' names for the largest disk's move that this part makes or prepares."""
        what = part and part.line < 5 and part.what
        for source, target in pairwise(self._stops) if what else ():
            (spare,) = set(self._trio) - {source, target}
            if what == Move(self.largest, source, target) or (
                isinstance(what, SolverCall) and spare in what.goal
            ):
                return {source: "source", spare: "spare", target: "target"}
        return {}

    def parts(self) -> list[Part]:
        def smaller(start: bytes, goal: bytes) -> SolverCall:
            return on_three_pegs(self._rule, self._trio, self.smallest, start, goal)

        if not self.length:
            return []
        parts, here = [], self._start[:-1]
        for source, target in pairwise(self._stops):
            parked = bytes(set(self._trio) - {source, target}) * len(here)
            purpose = Purpose.MOVING if target == self.goal[-1] else Purpose.STOPPING_OVER
            parts += [
                Part(3, Purpose.CLEARING, smaller(here, parked)),
                Part(4, purpose, Move(self.largest, source, target)),
            ]
            here = parked
        return [*parts, Part(5, Purpose.COVERING, smaller(here, self.goal[:-1]))]


@cache
def _tower_length(rule: Rule, n: int, source: int, target: int) -> int:
    if rule is Rule.CLASSIC:
        return (1 << n) - 1
    return distance(rule, bytes([source]) * n, bytes([target]) * n)


@lru_cache(maxsize=16_384)
def _best_stops(rule: Rule, start: bytes, goal: bytes) -> tuple[int, tuple[int, ...]]:
    """Returns the fewest moves, and the pegs that the largest disk visits, in order."""
    if start == goal:
        return 0, ()
    found = []
    for stops, parked in _ways(rule, start[-1], goal[-1]):
        length, here = len(parked), start[:-1]
        for peg in parked:
            tower = peg * len(here)
            length, here = length + _best_stops(rule, here, tower)[0], tower
        found.append((length + _best_stops(rule, here, goal[:-1])[0], stops))
    return found[-1] if found[-1][0] < found[0][0] else found[0]


@cache
def _ways(rule: Rule, source: int, target: int) -> list[tuple[tuple[int, ...], list[bytes]]]:
    """Returns the pegs that a disk may visit, and where the smaller ones wait for each hop."""
    ways: list[tuple[int, ...]] = [(source,)]
    if source != target:
        ways = [(source, target), (source, third_peg(source, target), target)]
    legal = (way for way in ways if all(rule.allows(*hop) for hop in pairwise(way)))
    return [(way, [bytes([third_peg(*hop)]) for hop in pairwise(way)]) for way in legal]
