"""Runs a search from each stop to the next."""

import math
from array import array
from collections import deque
from collections.abc import Iterator, Sequence
from functools import cached_property, partial, reduce
from itertools import chain, islice, pairwise, takewhile
from operator import is_not
from typing import Generic, Self

import numpy as np

from game.core.errors import RunError
from game.search.algorithms import Algorithm
from game.search.fronts import Leg, Steps, uint_array
from game.search.space import Name, Nodes, Space, Totals


class SearchRun(Generic[Name]):
    """One run of a search through all its legs.

    Each item of `steps` is one expansion or a pause. Steps count from 1, through all the legs.
    """

    def __init__(self, space: Space[Name], search: Algorithm, stops: Sequence[Name] = ()) -> None:
        """Uses `stops`, if given, instead of the space's own, so that queries can share a space."""
        self.space = space
        self.search = search
        self.legs: list[Leg] = []
        self.expanded = uint_array()
        self.failure: str | None = None  # why it was stopped before its end
        self._stops = stops or space.stops
        # The generator must not hold the run. That cycle would keep an abandoned run in memory.
        self.steps = chain.from_iterable(
            _legs(space, search, self._stops, self.legs, self.expanded)
        )

    @property
    def step_count(self) -> int:
        """Returns the number of expansions so far."""
        return len(self.expanded)

    @property
    def finished(self) -> bool:
        if self.failure:
            return True
        if not (self.legs and self.legs[-1].ended):
            return False
        return len(self.legs) == len(self._stops) - 1 or not self.legs[-1].found

    def advance(self, steps: int) -> None:
        """Makes at most this many steps, and stops early if the search pauses."""
        self._run_through(takewhile(partial(is_not, None), islice(self.steps, steps)))

    def finish(self) -> Self:
        self._run_through(self.steps)
        return self

    def _run_through(self, steps: Steps) -> None:
        try:
            deque(steps, maxlen=0)
        except RunError as error:
            self.failure, self.steps = str(error), chain()

    @property
    def found(self) -> bool:
        """Finishes the run and says whether it found a path. `path` and `cost` also finish it."""
        return not self.finish().failure and self.legs[-1].found

    @cached_property
    def path(self) -> Nodes:
        """Returns the waypoints from the start to the goal, or an empty array if no path exists."""
        if not self.found:
            return np.empty(0, np.uintc)
        first, *later = (leg.path for leg in self.legs)
        return np.concatenate([first, *(path[1:] for path in later)]) if later else first

    @property
    def cost(self) -> float | None:
        return self._totals.cost if self.found else None

    @property
    def path_length(self) -> float:
        """Returns what the path would cost if no node had a weight."""
        return self._totals.length if self.found else 0

    @property
    def leg_paths(self) -> list[Nodes]:
        """Returns the waypoints of each leg that was tried. A leg with no path has none."""
        return [leg.path for leg in self.finish().legs]

    def excess(self, cheapest: "SearchRun[Name]") -> float | None:
        """Returns how much more the path costs, as a fraction, if both runs found a path."""
        if self.cost is None or cheapest.cost is None:
            return None
        return max(0, excess_over(self.cost, cheapest.cost))

    @property
    def _totals(self) -> Totals:
        return reduce(lambda total, more: total.plus(more), [leg.totals for leg in self.legs])


def excess_over(cost: float, least: float) -> float:
    return 0 if math.isclose(cost, least) or not least else cost / least - 1


def _legs(
    space: Space[Name],
    search: Algorithm,
    stops: Sequence[Name],
    legs: list[Leg],
    expanded: "array[int]",
) -> Iterator[Steps]:
    for start, goal in pairwise(map(space.node, stops)):
        leg = Leg(space, start, goal, expanded, legs[-1] if legs else None)
        yield leg.forward.prepare()
        legs.append(leg)
        yield search.run(leg)
        yield leg.end(search.jumps)
        if not leg.found:
            return
