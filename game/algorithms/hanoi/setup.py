"""What is on the Hanoi stage: the disks, and the moves made with them so far."""

from dataclasses import dataclass
from typing import NamedTuple

from game.algorithms.hanoi.rules import PEGS, Move, Position
from game.algorithms.hanoi.solver import distance
from game.errors import InputError
from game.i18n import _

DISKS = range(1, 11)


class SolverRun(NamedTuple):
    """The solver's first few moves from wherever the game had got to."""

    moves: int


Segment = Move | SolverRun


@dataclass(frozen=True)
class HanoiSetup:
    disks: int = 3
    played: tuple[Segment, ...] = ()
    watching: bool = False  # the solver carries on from the last move to the goal

    def __post_init__(self) -> None:
        if self.disks not in DISKS:
            raise InputError(
                _("A tower can’t have {disks} disks. Choose from {fewest} to {most}.").format(
                    disks=self.disks, fewest=DISKS[0], most=DISKS[-1]
                )
            )

    @property
    def goal_peg(self) -> int:
        return PEGS - 1

    @property
    def start(self) -> Position:
        return Position.tower(self.disks, 0)

    @property
    def goal(self) -> Position:
        return Position.tower(self.disks, self.goal_peg)

    @property
    def shortest(self) -> int:
        return distance(self.start, self.goal_peg)

    @property
    def helped(self) -> bool:
        """Whether the solver has a hand in this game."""
        return self.watching or any(isinstance(segment, SolverRun) for segment in self.played)
