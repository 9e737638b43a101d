"""Takes a search from marker to marker."""

import math
from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise

import numpy as np

from game.algorithms.grid.board import Cell
from game.algorithms.grid.fronts import Leg, Steps, numbers
from game.algorithms.grid.graph import Graph, Nodes, true_cost
from game.algorithms.grid.searches.guarantees import Guarantee
from game.algorithms.grid.searches.table import Search


class SearchRun:
    """Advancing `steps` expands one node, or pauses. Steps count from 1, through all the legs."""

    def __init__(self, graph: Graph, search: Search, stops: Sequence[Cell] = ()) -> None:
        """`stops` stand in for the board's markers, so that many queries can share one graph."""
        self.graph = graph
        self.search = search
        self.legs: list[Leg] = []
        self.expanded = numbers()
        self._stops = stops or list(graph.board.markers.values())
        # The generator must not hold the run. That cycle would keep an abandoned run in memory.
        self.steps = chain.from_iterable(
            _legs(graph, search, self._stops, self.legs, self.expanded)
        )

    @property
    def finished(self) -> bool:
        if not (self.legs and self.legs[-1].ended):
            return False
        return len(self.legs) == len(self._stops) - 1 or not self.legs[-1].found

    def finish(self) -> "SearchRun":
        for _node in self.steps:
            pass
        return self

    @property
    def guarantee(self) -> Guarantee:
        return self.search.guarantee(self.graph.board, self.graph.rules)

    @property
    def found(self) -> bool:
        """Asking this, or for the path or its cost, finishes the run."""
        return self.finish().legs[-1].found

    @cached_property
    def path(self) -> Nodes:
        """Every node from the start to the goal, or nothing if there is no way."""
        if not self.found:
            return np.empty(0, np.uintc)
        first, *later = (leg.path for leg in self.legs)
        return np.concatenate([first, *(path[1:] for path in later)]) if later else first

    @property
    def cost(self) -> float | None:
        return true_cost(*np.sum([leg.weights for leg in self.legs], 0)) if self.found else None

    @property
    def length(self) -> float:
        """Returns what the path would cost if no cell had a weight."""
        return true_cost(*np.sum([leg.moves for leg in self.finish().legs], 0))

    def excess(self, cheapest: "SearchRun") -> float | None:
        """How much dearer the path is than the cheapest, as a fraction. None if there is none."""
        if self.cost is None or cheapest.cost is None:
            return None
        return 0 if math.isclose(self.cost, cheapest.cost) else self.cost / cheapest.cost - 1


def _legs(
    graph: Graph, search: Search, stops: Sequence[Cell], legs: list[Leg], expanded: "array[int]"
) -> Iterator[Steps]:
    for start, goal in pairwise(map(graph.node, stops)):
        leg = Leg(graph, start, goal, expanded)
        yield leg.forward.prepare()
        legs.append(leg)
        yield search.run(leg)
        yield leg.end(search.jumps)
        if not leg.found:
            return
