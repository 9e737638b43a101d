"""How a search may move, what it estimates, and how it breaks ties."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from game.core.errors import InputError
from game.core.i18n import N_, _
from game.search.space import Distances, Ties

# √2, rounded to a multiple of 2⁻³² so that sums of it are exact, and equal costs really tie.
DIAGONAL_COST = round(math.sqrt(2) * 2**32) / 2**32

COMPASS = {"U": (0, -1), "R": (1, 0), "D": (0, 1), "L": (-1, 0)}
MOST_HEURISTIC_WEIGHT = 10
USUAL_SIGHT = 3


class Moves(StrEnum):
    """A cell has four or eight neighbours, and a diagonal move may or may not cut corners."""

    FOUR = "4"
    EIGHT = "8"  # a diagonal needs both side cells free
    CUT = "8-cut"  # one is enough
    SQUEEZE = "8-squeeze"  # none is needed


# Of the two cells beside a diagonal move. With four moves, no number is enough.
OPEN_SIDES_NEEDED = {Moves.FOUR: 3, Moves.EIGHT: 2, Moves.CUT: 1, Moves.SQUEEZE: 0}


@dataclass(frozen=True)
class Heuristic:
    name: str
    label: str
    distance: Callable[[Distances, Distances], Distances]  # takes the cells across and down
    about: str

    @property
    def title(self) -> str:
        return _(self.label)


def _octile(across: Distances, down: Distances) -> Distances:
    distances: Distances = np.maximum(across, down) + (DIAGONAL_COST - 1) * np.minimum(across, down)
    return distances


HEURISTICS = {
    heuristic.name: heuristic
    for heuristic in (
        Heuristic("manhattan", N_("Manhattan"), np.add, N_("The cells across plus the cells down")),
        Heuristic(
            "octile", N_("Octile"), _octile, N_("Diagonal moves first, and then straight ones")
        ),
        Heuristic(
            "euclidean",
            N_("Euclidean"),
            lambda across, down: np.sqrt(across**2 + down**2),
            N_("The length of a straight line"),
        ),
        Heuristic(
            "chebyshev",
            N_("Chebyshev"),
            np.maximum,
            N_("The larger of the cells across and the cells down"),
        ),
    )
}


@dataclass(frozen=True)
class Rules:
    moves: Moves = Moves.FOUR
    chosen_heuristic: Heuristic | None = None  # None selects the one that suits the moves
    heuristic_weight: float = 1.0
    order: str = "".join(COMPASS)
    ties: Ties = Ties.NEWEST
    sight: int | None = USUAL_SIGHT  # how many cells away a walker sees, or None for all

    def __post_init__(self) -> None:
        if sorted(self.order) != sorted(COMPASS):
            text = _("{order!r} is not an order of neighbours. Give U, R, D and L once each.")
            raise InputError(text.format(order=self.order))
        if not 0 <= self.heuristic_weight <= MOST_HEURISTIC_WEIGHT:
            text = _("The heuristic’s factor can’t be {weight:g}. Choose from 0 to {most}.")
            raise InputError(text.format(weight=self.heuristic_weight, most=MOST_HEURISTIC_WEIGHT))

    @property
    def heuristic(self) -> Heuristic:
        usual = "manhattan" if self.moves is Moves.FOUR else "octile"
        return self.chosen_heuristic or HEURISTICS[usual]

    @cached_property
    def directions(self) -> tuple[tuple[int, int], ...]:
        """Returns the straight moves in order, then (for eight moves) the diagonals.

        Each diagonal is the one that is clockwise of the corresponding straight move.
        """
        straight = tuple(COMPASS[letter] for letter in self.order)
        if self.moves is Moves.FOUR:
            return straight
        return straight + tuple((dx - dy, dy + dx) for dx, dy in straight)
