"""The recursive solver: the shortest way from any position to a tower.

Its generators can start at any move. They skip a call whose moves all lie before that one, so
starting costs time in proportion to the depth of the recursion, not to the move's number.
"""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from game.algorithms.hanoi.rules import Move, Position


class Stage(Enum):
    """How far a call has got with its largest disk."""

    CLEARING = auto()  # the smaller disks are leaving it
    MOVING = auto()
    COVERING = auto()  # it is on the target, and the smaller disks are following


class Call(NamedTuple):
    disk: int
    source: int
    target: int
    stage: Stage
    scattered: bool = False  # the call began with its disks on more than one peg

    @property
    def spare(self) -> int:
        return _third_peg(self.source, self.target)


Stack = tuple[Call, ...]


class SolverMove(NamedTuple):
    """A move, as the calls that are open while it is made, outermost first."""

    stack: Stack

    @property
    def move(self) -> Move:
        call = self.stack[-1]
        return Move(call.disk, call.source, call.target)

    @property
    def before(self) -> Position:
        """Each open call knows where its own disk is, and all smaller ones are on the spare."""
        innermost = self.stack[-1]
        own_disks = (
            call.target if call.stage is Stage.COVERING else call.source
            for call in reversed(self.stack)
        )
        return Position((innermost.spare,) * (innermost.disk - 1) + tuple(own_disks))


def solve(position: Position, target: int, skip: int = 0) -> Iterator[SolverMove]:
    """The moves that bring every disk to the target, less the first `skip`."""
    return _gather(position, position.disks, target, skip, ())


def distance(position: Position, target: int, disks: int | None = None) -> int:
    """The fewest moves that bring all the disks, or the smallest `disks`, to the target."""
    moves = 0
    for disk in range(position.disks if disks is None else disks, 0, -1):
        if position.peg_of(disk) != target:
            moves += 1 + _tower_moves(disk - 1)
            target = _third_peg(position.peg_of(disk), target)
    return moves


def _hanoi(n: int, source: int, target: int, skip: int, callers: Stack) -> Iterator[SolverMove]:
    """Moves a tower of n disks."""
    if n == 0:
        return
    spare = _third_peg(source, target)
    half = _tower_moves(n - 1)

    def stack(stage: Stage) -> Stack:
        return (*callers, Call(n, source, target, stage))

    if skip < half:
        yield from _hanoi(n - 1, source, spare, skip, stack(Stage.CLEARING))
    if skip <= half:
        yield SolverMove(stack(Stage.MOVING))
    yield from _hanoi(n - 1, spare, target, max(0, skip - half - 1), stack(Stage.COVERING))


def _gather(
    start: Position, n: int, target: int, skip: int, callers: Stack
) -> Iterator[SolverMove]:
    """Brings the n smallest disks to the target from wherever they are."""
    source = start.peg_of(n)
    if start.tower_peg(n) is not None:
        if source != target:
            yield from _hanoi(n, source, target, skip, callers)
        return

    def stack(stage: Stage) -> Stack:
        return (*callers, Call(n, source, target, stage, scattered=True))

    if source == target:
        yield from _gather(start, n - 1, target, skip, stack(Stage.COVERING))
        return
    spare = _third_peg(source, target)
    clearing = distance(start, spare, n - 1)
    if skip < clearing:
        yield from _gather(start, n - 1, spare, skip, stack(Stage.CLEARING))
    if skip <= clearing:
        yield SolverMove(stack(Stage.MOVING))
    yield from _hanoi(n - 1, spare, target, max(0, skip - clearing - 1), stack(Stage.COVERING))


def _tower_moves(disks: int) -> int:
    return (1 << disks) - 1


def _third_peg(one: int, other: int) -> int:
    return 0 + 1 + 2 - one - other
