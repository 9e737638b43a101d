"""What is on the Hanoi stage: a puzzle, and the moves made in it so far."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.algorithms.hanoi.puzzle import Puzzle
from game.algorithms.hanoi.rules import Move


class SolverRun(NamedTuple):
    """The solver's first few moves from wherever the game had got to."""

    moves: int


Segment = Move | SolverRun


@dataclass(frozen=True)
class HanoiSetup:
    puzzle: Puzzle = field(default_factory=Puzzle.written)
    played: tuple[Segment, ...] = ()
    watching: bool = False  # the solver carries on from the last move to the goal
