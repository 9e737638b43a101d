"""A solution as a tree of calls, and the generator that runs one.

Every call knows how many moves it makes and where it leaves its disks. So the generator can start
at any move by skipping whole calls. The time depends on the depth, not on the move's number.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from game.recursion.call_tree import CallTree
from game.subjects.hanoi.model.rules import Move, Position, peg_name

BASE_CASE_LINE = 1  # the first line of every call's body, which usually tests for the base case


class Purpose(Enum):
    """What a part does for its call."""

    CLEARING = auto()  # takes smaller disks out of the way
    CARRYING = auto()  # moves the larger disks while the smaller ones are parked
    COVERING = auto()  # brings the smaller disks to where they belong
    MOVING = auto()
    STOPPING_OVER = auto()  # moves a disk to a peg that it must leave again
    SHORTENING = auto()  # makes a move that was found by trying them all
    REJOINING = auto()  # makes a move towards the best route that is known
    FOLLOWING = auto()  # follows that route


class Part(NamedTuple):
    """One action of a call, either a move or a nested call, with its line in the code."""

    line: int
    purpose: Purpose
    what: "SolverCall | Move"


class SolverCall(ABC):
    """A call that moves consecutive disks, from `smallest` up, to the pegs in `goal`."""

    smallest: int
    goal: bytes
    length: int
    code: str
    resumed = False  # the player has made its first moves

    @property
    def largest(self) -> int:
        return self.smallest + len(self.goal) - 1

    @property
    @abstractmethod
    def title(self) -> str:
        """Returns the call as it would be written in the code."""

    @abstractmethod
    def parts(self) -> Sequence[Part]: ...

    def after(self, made: int) -> "SolverCall":
        """Returns the rest of the call after its first `made` moves."""
        return _Remainder(self, made) if made else self

    def roles(self, part: Part | None) -> Mapping[int, str]:
        """Returns the code's name for each peg while the call is at this part."""
        move = part and part.what
        return {move.source: "source", move.target: "target"} if isinstance(move, Move) else {}


class _Remainder(SolverCall):
    resumed = True

    def __init__(self, call: SolverCall, made: int) -> None:
        self.smallest, self.goal, self.code = call.smallest, call.goal, call.code
        self.length = call.length - made
        self._call, self._made = call, made

    @property
    def title(self) -> str:
        return self._call.title

    def roles(self, part: Part | None) -> Mapping[int, str]:
        return self._call.roles(part)

    def parts(self) -> list[Part]:
        parts, made = [], self._made
        for part in self._call.parts():
            what = part.what
            length = 1 if isinstance(what, Move) else what.length
            if made <= 0:
                parts.append(part)
            elif made < length and isinstance(what, SolverCall):
                parts.append(part._replace(what=what.after(made)))
            made -= length
        return parts

    def after(self, made: int) -> SolverCall:
        return self._call.after(self._made + made)


def short_notation(pegs: bytes) -> str:
    """Returns each disk's peg letter, largest first, or one letter if they all share a peg."""
    letters = "".join(map(peg_name, reversed(pegs)))
    if len(set(pegs)) == 1:
        return letters[0]
    return letters if len(letters) <= 8 else letters[:7] + "…"


class SolverFrame(NamedTuple):
    call: SolverCall
    part: Part | None  # None while the call tests for its base case
    first: int  # the moves made before the call

    @property
    def line(self) -> int:
        return self.part.line if self.part else BASE_CASE_LINE


Stack = tuple[SolverFrame, ...]


class SolverMove(NamedTuple):
    before: Position
    move: Move
    stack: Stack  # outermost first


class LineEvent(Enum):
    CALLING = auto()
    ENTERED = auto()
    RETURNED = auto()  # to the innermost frame, from its part
    MOVING = auto()


class LineVisit(NamedTuple):
    event: LineEvent
    stack: Stack


def run(plan: SolverCall, start: Position, skip: int = 0) -> Iterator[SolverMove]:
    """Yields the plan's moves, except the first `skip`."""
    return (step for step in trace(plan, start, skip, lines=False) if isinstance(step, SolverMove))


def first_move(plan: SolverCall, start: Position, skip: int = 0) -> Move | None:
    return next((step.move for step in run(plan, start, skip)), None)


def trace(
    plan: SolverCall, start: Position, skip: int = 0, lines: bool = True
) -> Iterator[SolverMove | LineVisit]:
    """Yields the same moves as `run` and, if `lines` is set, the lines of code between them."""
    pegs, made = bytearray(start.pegs), 0

    def walk(call: SolverCall, callers: Stack) -> Iterator[SolverMove | LineVisit]:
        nonlocal made
        first = made
        if lines and (made > skip or not skip):
            yield LineVisit(LineEvent.ENTERED, (*callers, SolverFrame(call, None, first)))
        for part in call.parts():
            what, stack = part.what, (*callers, SolverFrame(call, part, first))
            yields_lines = lines and (made > skip or not skip)
            if isinstance(what, Move):
                if made >= skip:
                    yield SolverMove(Position(tuple(pegs)), what, stack)
                pegs[what.disk - 1], made = what.target, made + 1
            elif not yields_lines and (made + what.length <= skip or not what.length):
                pegs[what.smallest - 1 : what.largest], made = what.goal, made + what.length
            else:
                if yields_lines:
                    yield LineVisit(LineEvent.CALLING, stack)
                yield from walk(what, stack)
                if lines:
                    yield LineVisit(LineEvent.RETURNED, stack)

    return walk(plan, ())


class HanoiCall(NamedTuple):
    """A base case makes no move, so its last step comes before its first."""

    plan: SolverCall
    depth: int
    moves_before: int

    @property
    def key(self) -> Hashable:
        plan = self.plan
        return plan.title, plan.smallest, plan.goal, plan.length

    @property
    def called_at(self) -> int:
        return self.moves_before + 1

    @property
    def returned_at(self) -> int:
        return self.moves_before + self.plan.length


class HanoiTree(CallTree[HanoiCall]):
    def __init__(self, plan: SolverCall, moves_before: int = 0) -> None:
        self._root = HanoiCall(plan, 0, moves_before)

    @property
    def root(self) -> HanoiCall:
        return self._root

    def children(self, call: HanoiCall) -> list[HanoiCall]:
        children, made = [], call.moves_before
        for _line, _purpose, part in call.plan.parts():
            if isinstance(part, SolverCall):
                children.append(HanoiCall(part, call.depth + 1, made))
            made += part.length if isinstance(part, SolverCall) else 1
        return children

    def labels(self, call: HanoiCall) -> tuple[str, ...]:
        return (call.plan.title,)
