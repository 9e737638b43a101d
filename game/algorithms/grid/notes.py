"""What a search writes down as it goes. Any past step can be read back from it."""

from array import array
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.algorithms.grid.graph import Graph
from game.algorithms.grid.rules import Distances

NEVER = 2**31 - 1
NOWHERE = -1
UNREACHED = float("inf")


def table(values: Distances) -> Sequence[float]:
    """Python reads single numbers from a memory view much faster than from numpy."""
    view: Sequence[float] = values.data
    return view


class Front:
    """One tree of routes, growing from its root towards a target.

    A search ranks nodes by `score` plus `estimate`. What the score means is up to the search: a
    cost, a number of moves, or a running sum.
    """

    def __init__(
        self, graph: Graph, root: int, target: int, expanded: "array[int]", backward: bool
    ) -> None:
        nodes = len(graph.weights)
        self.graph = graph
        self.root = root
        self.target = target
        self.backward = backward  # grows from the goal, against the way that the path will go
        self.zeros: Sequence[float] = bytearray(nodes)
        self.heuristic: Sequence[float] = self.zeros
        self.estimate: Sequence[float] = self.zeros
        self.score = array("d", [UNREACHED]) * nodes
        self.score[root] = 0
        self.came_from = array("i", [NOWHERE]) * nodes
        self.closed = array("i", [NEVER]) * nodes  # the step that expanded each node
        # Every entry ever put in the queue, in order.
        self.queued = array("i", [root])
        self.queued_from = array("i", [NOWHERE])
        self.queued_score = array("d", [0])
        self._expanded = expanded

    @property
    def informed(self) -> bool:
        return self.heuristic is not self.zeros

    def look_ahead(self) -> Distances:
        """The heuristic for every node. From now on it is shown as this front's h."""
        distances = self.graph.distances_to(self.target)
        self.heuristic = table(distances)
        return distances

    def reach(self, node: int, parent: int, score: float) -> None:
        """Notes that a node is going into the queue, by a new or a better way."""
        self.score[node] = score
        self.came_from[node] = parent
        self.queued.append(node)
        self.queued_from.append(parent)
        self.queued_score.append(score)

    def close(self, node: int) -> int:
        """Notes that a node has been expanded, which is one step of the run."""
        self._expanded.append(node)
        self.closed[node] = len(self._expanded)
        return node

    def route_to(self, node: int) -> list[int]:
        """From the root, by way of each node's parent."""
        route, came_from = [node], self.came_from
        while (node := came_from[node]) != NOWHERE:
            route.append(node)
        return route[::-1]

    @cached_property
    def stamps(self) -> NDArray[np.intc]:
        """A live view of `closed`."""
        return np.frombuffer(self.closed, np.intc)


class Leg:
    """The search from one marker to the next."""

    def __init__(self, graph: Graph, start: int, goal: int, expanded: "array[int]") -> None:
        self.graph = graph
        self.forward = Front(graph, start, goal, expanded, backward=False)
        self.fronts = [self.forward]
        self.meeting: int | None = None  # where two fronts join, if there are two
        self._expanded = expanded

    def add_backward_front(self) -> Front:
        start, goal = self.forward.root, self.forward.target
        self.fronts.append(Front(self.graph, goal, start, self._expanded, backward=True))
        return self.fronts[-1]

    @property
    def found(self) -> bool:
        return self.meeting is not None or self.forward.closed[self.forward.target] != NEVER

    @cached_property
    def path(self) -> list[int]:
        """Every node on the way, once the leg has been found."""
        if self.meeting is None:
            route = self.forward.route_to(self.forward.target)
        else:
            there, back = (front.route_to(self.meeting) for front in self.fronts)
            route = there + back[-2::-1]
        return route[:1] + [node for hop in pairwise(route) for node in self.graph.entered(*hop)]
