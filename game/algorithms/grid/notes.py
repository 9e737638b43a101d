"""What a search writes down as it goes. Any past step can be read back from it."""

from array import array
from bisect import bisect_left
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from game.algorithms.grid.graph import Graph
from game.algorithms.grid.rules import Distances

NEVER = 2**30 - 1  # the largest number that Python compares by its fast path
NOWHERE = 0  # a corner of the ring of walls
UNREACHED = float("inf")
SETTLED = -1.0  # no way to a closed node can beat this


def numbers(*first: int) -> "array[int]":
    """Unsigned, since Python stores those in an array faster."""
    return array("I", first)


class ByNode(Protocol):
    def __getitem__(self, node: int, /) -> float: ...


def table(values: Distances) -> ByNode:
    """Python reads single numbers from a memory view much faster than from numpy."""
    view: ByNode = values.data
    return view


class Front:
    """One tree of routes, growing from its root towards a target.

    A search ranks nodes by their score plus their `estimate`. What the score means is up to the
    search: a cost, a number of moves, or a running sum.
    """

    def __init__(
        self, graph: Graph, root: int, target: int, expanded: "array[int]", backward: bool
    ) -> None:
        nodes = len(graph.weights)
        self.graph = graph
        self.root = root
        self.target = target
        self.backward = backward  # grows from the goal, against the way that the path will go
        self._zeros = bytes(nodes)
        self.heuristic: ByNode = self._zeros
        self.estimate: ByNode = self._zeros
        self.to_beat = [UNREACHED] * nodes  # the score of the best way so far to each node
        self.to_beat[root] = 0.0
        self.radius = 0.0  # the score of the latest node closed
        self.came_from = np.zeros(nodes, np.uintc).data  # costs nothing until it is written to
        self.closed = numbers(NEVER) * nodes  # the step that expanded each node
        # Every entry ever put in the queue, in order.
        self.queued = numbers(root)
        self.queued_from = numbers(NOWHERE)
        self.queued_rank = array("d", [0])
        self._expanded = expanded

    @property
    def informed(self) -> bool:
        return self.heuristic is not self._zeros

    def look_ahead(self) -> Distances:
        """The heuristic for every node. From now on it is shown as this front's h."""
        distances = self.graph.distances_to(self.target)
        self.heuristic = table(distances)
        return distances

    def aim(self, estimate: ByNode) -> None:
        """Sets what is added to each node's score, before the search begins."""
        self.estimate, self.queued_rank[0] = estimate, estimate[self.root]

    def reach(self, node: int, parent: int, score: float) -> None:
        """Notes that a node is going into the queue, by a new or a better way."""
        self.to_beat[node], self.came_from[node] = score, parent
        self.queued.append(node)
        self.queued_from.append(parent)
        self.queued_rank.append(score + self.estimate[node])

    def close(self, node: int) -> int:
        """Notes that a node has been expanded, which is one step of the run."""
        self._expanded.append(node)
        self.closed[node] = len(self._expanded)
        self.radius, self.to_beat[node] = self.to_beat[node], SETTLED
        return node

    def queued_by(self, step: int) -> int:
        """How many entries had been queued by the end of a step, the root included."""
        return bisect_left(self.queued_from, step + 1, lo=1, key=self.closed.__getitem__)

    def rank(self, node: int) -> float:
        """What a node that has been reached was last queued by: its score plus its estimate."""
        if self.closed[node] == NEVER:
            return self.to_beat[node] + self.estimate[node]
        if node == self.root:
            return self.estimate[node]
        before_parent = self.queued_by(self.closed[self.came_from[node]] - 1)
        return self.queued_rank[self.queued.index(node, before_parent)]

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

    def end(self) -> None:
        """Lets go of what only the search itself needed."""
        for front in self.fronts:
            front.to_beat.clear()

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
        return self.graph.filled_in(route)
