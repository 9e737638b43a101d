"""The setup of the Hanoi scene: a puzzle, and the moves made in it so far."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import Move, Position


class SolverRun(NamedTuple):
    """The first moves of the solver's plan, from the position that the game had reached."""

    moves: int
    reaches: Position


Segment = Move | SolverRun


@dataclass(frozen=True)
class HanoiSetup:
    puzzle: Puzzle = field(default_factory=Puzzle.parse)
    played: tuple[Segment, ...] = ()
    watching: bool = False  # the solver continues from the last move to the goal


class AttemptId:
    """An identity that all the versions of one attempt share."""


@dataclass(frozen=True)
class Attempt:
    """The record of one try at a puzzle. Undo reverts moves, but never the time or the help."""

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
