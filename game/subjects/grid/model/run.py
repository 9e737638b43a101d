"""Runs a search from each marker to the next."""

import math
from array import array
from collections import deque
from collections.abc import Iterator, Sequence
from functools import cached_property, partial, reduce
from itertools import chain, islice, pairwise, takewhile
from operator import is_not

import numpy as np

from game.core.errors import RunError
from game.core.i18n import _
from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.fronts import Leg, Steps, uint_array
from game.subjects.grid.model.graph import Graph, Nodes, PathTotals
from game.subjects.grid.model.searches.guarantees import Guarantee
from game.subjects.grid.model.searches.table import Search


class SearchRun:
    """One run of a search through all its legs.

    Each item of `steps` is one expansion or a pause. Steps count from 1, through all the legs.
    """

    def __init__(self, graph: Graph, search: Search, stops: Sequence[Cell] = ()) -> None:
        """Uses `stops`, if given, instead of the markers, so that queries can share a graph."""
        self.graph = graph
        self.search = search
        self.legs: list[Leg] = []
        self.expanded = uint_array()
        self.failure: str | None = None  # why it was stopped before its end
        self._stops = stops or list(graph.board.markers.values())
        # The generator must not hold the run. That cycle would keep an abandoned run in memory.
        self.steps = chain.from_iterable(
            _legs(graph, search, self._stops, self.legs, self.expanded)
        )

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

    def finish(self) -> "SearchRun":
        self._run_through(self.steps)
        return self

    def _run_through(self, steps: Steps) -> None:
        try:
            deque(steps, maxlen=0)
        except RunError as error:
            self.failure, self.steps = str(error), chain()

    @property
    def guarantee(self) -> Guarantee:
        if self.graph.history and self.search.walks:
            return Guarantee(False, _("The board changed while the walker was walking."))
        return self.search.guarantee(self.graph.board, self.graph.rules)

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
    def length(self) -> float:
        """Returns what the path would cost if no cell had a weight."""
        return self._totals.length

    @property
    def _totals(self) -> PathTotals:
        return reduce(PathTotals.plus, (leg.totals for leg in self.finish().legs))

    def excess(self, cheapest: "SearchRun") -> float | None:
        """Returns how much more the path costs than the cheapest, as a fraction.

        It is negative for straight legs that are shorter, and None if either run found no path.
        """
        if self.cost is None or cheapest.cost is None:
            return None
        return excess_over(self.cost, cheapest.cost)


def excess_over(cost: float, least: float) -> float:
    return 0 if math.isclose(cost, least) or not least else cost / least - 1


def _legs(
    graph: Graph, search: Search, stops: Sequence[Cell], legs: list[Leg], expanded: "array[int]"
) -> Iterator[Steps]:
    for start, goal in pairwise(map(graph.node, stops)):
        leg = Leg(graph, start, goal, expanded, legs[-1] if legs else None)
        yield leg.forward.prepare()
        legs.append(leg)
        yield search.run(leg)
        yield leg.end(search.jumps)
        if not leg.found:
            return
