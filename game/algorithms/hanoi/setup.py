"""What is on the Hanoi stage: a puzzle, and the moves made in it so far."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.algorithms.hanoi.puzzle import Puzzle
from game.algorithms.hanoi.rules import Move, Position


class SolverRun(NamedTuple):
    """The solver's first few moves from wherever the game had got to."""

    moves: int
    reaches: Position


Segment = Move | SolverRun


@dataclass(frozen=True)
class HanoiSetup:
    puzzle: Puzzle = field(default_factory=Puzzle.written)
    played: tuple[Segment, ...] = ()
    watching: bool = False  # the solver carries on from the last move to the goal


class AttemptId:
    """Is shared by all the versions of one attempt."""


@dataclass(frozen=True)
class Attempt:
    """The record of one try at a puzzle. Undo takes back moves, but never the time or the help."""

    scrambled: bool = False
    begun: bool = False  # the timer starts as the first disk is lifted
    seconds: float = 0.0
    helped: bool = False  # by a hint, the solver, or the review of an earlier win
    won: bool = False
    set_best: bool = False
    id: AttemptId = field(default_factory=AttemptId, compare=False, repr=False)


class Game(NamedTuple):
    setup: HanoiSetup
    attempt: Attempt
