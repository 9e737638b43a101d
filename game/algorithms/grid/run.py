"""Takes a search from marker to marker."""

import math
from array import array
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from game.algorithms.grid.graph import Graph
from game.algorithms.grid.notes import Leg
from game.algorithms.grid.searches.guarantees import Guarantee
from game.algorithms.grid.searches.table import Search


class SearchRun:
    """Advancing `steps` expands one node. Steps count from 1, straight through the legs."""

    def __init__(self, graph: Graph, search: Search) -> None:
        self.graph = graph
        self.search = search
        self.legs: list[Leg] = []
        self.expanded = array("i")
        self.finished = False
        self.steps = self._run()

    def _run(self) -> Iterator[int]:
        for start, goal in pairwise(map(self.graph.node, self.graph.board.markers.values())):
            self.legs.append(Leg(self.graph, start, goal, self.expanded))
            yield from self.search.run(self.legs[-1])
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
