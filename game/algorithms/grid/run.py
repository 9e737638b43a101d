"""Takes a search from marker to marker."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise

from game.algorithms.grid.board import Cell
from game.algorithms.grid.graph import Graph
from game.algorithms.grid.notes import Leg, numbers
from game.algorithms.grid.searches.guarantees import Guarantee
from game.algorithms.grid.searches.table import Search


class SearchRun:
    """Advancing `steps` expands one node. Steps count from 1, straight through the legs."""

    def __init__(self, graph: Graph, search: Search, stops: Sequence[Cell] = ()) -> None:
        """`stops` stand in for the board's markers, so that many queries can share one graph."""
        self.graph = graph
        self._stops = stops or list(graph.board.markers.values())
        self.search = search
        self.legs: list[Leg] = []
        self.expanded = numbers()
        self.finished = False
        self.steps = chain.from_iterable(self._legs())

    def _legs(self) -> Iterator[Iterator[int]]:
        for start, goal in pairwise(map(self.graph.node, self._stops)):
            self.legs.append(Leg(self.graph, start, goal, self.expanded))
            yield self.search.run(self.legs[-1])
            self.legs[-1].end()
            if not self.legs[-1].found:
                break
        self.finished = True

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
    def path(self) -> list[int]:
        """Every node from the start to the goal, or nothing if there is no way."""
        if not self.found:
            return []
        return self.legs[0].path + [node for leg in self.legs[1:] for node in leg.path[1:]]

    @cached_property
    def cost(self) -> float | None:
        return self.graph.cost(self.path) if self.found else None

    def excess(self, cheapest: "SearchRun") -> float | None:
        """How much dearer the path is than the cheapest, as a fraction. None if there is none."""
        if self.cost is None or cheapest.cost is None:
            return None
        return 0 if math.isclose(self.cost, cheapest.cost) else self.cost / cheapest.cost - 1
