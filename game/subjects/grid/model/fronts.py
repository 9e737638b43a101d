"""The records that a search keeps while it runs. Any past step can be read from them."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, MutableSequence
from functools import cached_property
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.subjects.grid.model.graph import Graph, Nodes, PathTotals, Pausable
from game.subjects.grid.model.rules import Distances, Heuristic

NEVER = 2**30 - 1  # the largest number that Python compares by its fast path
NOWHERE = 0  # means "no node": node 0 is a corner of the border of walls
UNREACHED = float("inf")
SETTLED = -1.0  # the score of a closed node, lower than that of any route

# A search yields each node that it expands. It yields None to pause in any other long work.
Steps = Iterator[int | None]
PAUSE_EVERY = 16_384  # nodes that are skipped, or followed along a route

# Python reads a list faster than an array, but takes several frames to free a longer one.
_LONGEST_LIST = 1_100_000
_FILLED_AT_ONCE = 1 << 16
_SPARSE = 16  # nodes for each one queued, above which resetting a list is faster than making one
_SPARE_SCORES = "spare scores"


def uint_array(*first: int) -> "array[int]":
    """Returns an array of unsigned integers, which Python stores faster than signed ones."""
    return array("I", first)


class ByNode(Protocol):
    def __getitem__(self, node: int, /) -> float: ...


def flat_view(values: Distances) -> ByNode:
    """Returns the values as a flat memory view, which is much faster to index than numpy."""
    view: ByNode = values.ravel().data
    return view


def flat_table(graph: Graph, value: float) -> Pausable[MutableSequence[float]]:
    """Returns a number for each node, in a table that is fast to make and to free."""
    table = np.empty(len(graph.weights), np.float64)
    for first in range(0, len(table), _FILLED_AT_ONCE):
        table[first : first + _FILLED_AT_ONCE] = value
        yield
    return table.data  # type: ignore[return-value]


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
        self.last = target  # the node that ends the search. Two fronts end where they meet instead
        self.backward = backward  # grows from the goal towards the start
        self._zeros = bytes(nodes)
        self.heuristic: ByNode = self._zeros
        self.estimate: ByNode = self._zeros
        self.best_score: MutableSequence[float] = []  # of the best route so far to each node
        self.radius = 0.0  # the score of the latest node closed
        self.came_from = np.zeros(nodes, np.uintc).data  # costs nothing until it is written to
        self.closed = uint_array()  # the step that expanded each node
        # Every entry ever put in the queue, in order.
        self.queued = uint_array(root)
        self.queued_from = uint_array(NOWHERE)  # the node whose expansion queued it
        self.queued_parent = self.queued_from
        self.queued_rank = array("d", [0])
        self._expanded = expanded

    def prepare(self) -> Pausable[None]:
        """Fills the tables that have an item for every node. Call it before anything else."""
        yield from self.graph.prepare()
        nodes = len(self.graph.weights)
        if nodes <= _LONGEST_LIST:
            self.best_score = self.graph.tables.pop(_SPARE_SCORES, None) or [UNREACHED] * nodes
            self.closed = uint_array(NEVER) * nodes
        else:
            self.best_score = array("d")
            for first in range(0, nodes, _FILLED_AT_ONCE):
                self.best_score += array("d", [UNREACHED]) * min(_FILLED_AT_ONCE, nodes - first)
                self.closed += uint_array(NEVER) * min(_FILLED_AT_ONCE, nodes - first)
                yield None
        self.best_score[self.root] = 0.0
        yield None

    def release_scores(self) -> None:
        """Gives up `best_score`. If little of it was used, the graph's next search reuses it."""
        scores, self.best_score = self.best_score, []
        if len(self.queued) * _SPARSE < len(scores) <= _LONGEST_LIST:
            for node in self.queued:
                scores[node] = UNREACHED
            self.graph.tables[_SPARE_SCORES] = scores

    @property
    def informed(self) -> bool:
        """Says whether this front uses a heuristic."""
        return self.heuristic is not self._zeros

    @property
    def found(self) -> bool:
        return self.closed[self.target] != NEVER

    def tabulate_heuristic(self, heuristic: Heuristic | None = None) -> Pausable[Distances]:
        """Returns the heuristic of every node, and stores it to be shown as this front's h."""
        heuristic = heuristic or self.graph.rules.heuristic
        distances = yield from self.graph.distances_to(self.target, heuristic)
        self.heuristic = flat_view(distances)
        return distances

    def set_estimate(self, estimate: ByNode) -> None:
        """Sets what is added to each node's score, before the search begins."""
        self.estimate, self.queued_rank[0] = estimate, estimate[self.root]

    def reach(self, node: int, parent: int, score: float) -> None:
        """Records that a node is being queued, by a new or a better route."""
        self.best_score[node], self.came_from[node] = score, parent
        self.queued.append(node)
        self.queued_from.append(parent)
        self.queued_rank.append(score + self.estimate[node])

    def close(self, node: int) -> int:
        """Records that a node has been expanded, which is one step of the run. Returns the node."""
        self._expanded.append(node)
        self.closed[node] = len(self._expanded)
        self.radius, self.best_score[node] = self.best_score[node], SETTLED
        return node

    def queued_by(self, step: int) -> int:
        """Counts the entries that had been queued by the end of a step, including the root."""
        return bisect_left(self.queued_from, step + 1, lo=1, key=self.closed.__getitem__)

    def rank(self, node: int) -> float:
        """Returns the priority that a reached node was last queued with: score plus estimate."""
        if self.closed[node] == NEVER:
            return self.best_score[node] + self.estimate[node]
        if node == self.root:
            return self.queued_rank[0]
        before_parent = self.queued_by(self.closed[self.came_from[node]] - 1)
        return self.queued_rank[self.queued.index(node, before_parent)]

    def rank_at(self, place: int) -> float:
        """Returns the priority of the entry at an index of `queued`."""
        return self.queued_rank[place]

    def hop_cost(self, parent: int, node: int) -> float:
        """Returns the cost between a node and its parent, in the direction of the final path."""
        hop_cost = self.graph.hop_cost
        return hop_cost(node, parent) if self.backward else hop_cost(parent, node)

    def route_from(self, node: int) -> Pausable[Nodes]:
        """Returns the route from a node back to the root, by following parents."""
        route, came_from = uint_array(node), self.came_from
        while (node := came_from[node]) != NOWHERE:
            route.append(node)
            if not len(route) % PAUSE_EVERY:
                yield
        return np.frombuffer(route, np.uintc)

    def measure(self, path: Nodes) -> Pausable[PathTotals]:
        totals = PathTotals()
        for first in range(0, len(path), PAUSE_EVERY):
            totals = totals.plus(self.graph.totals(path[first : first + PAUSE_EVERY + 1]))
            yield
        return totals

    @cached_property
    def closed_steps(self) -> NDArray[np.intc]:
        """Returns a numpy view of `closed`, which changes as the search continues."""
        return np.frombuffer(self.closed, np.intc)


AnyFront = TypeVar("AnyFront", bound=Front)


class Leg:
    """The search from one marker to the next."""

    def __init__(
        self, graph: Graph, start: int, goal: int, expanded: "array[int]", previous: "Leg | None"
    ) -> None:
        self.graph = graph
        self.previous = previous
        self.forward = Front(graph, start, goal, expanded, backward=False)
        self.fronts = [self.forward]
        self.meeting: int | None = None  # where two fronts join, if there are two
        self.ended = False
        self.expanded = expanded  # the node of every step, in all the legs
        # These are set when the leg ends.
        self.path: Nodes = np.empty(0, np.uintc)
        self.totals = PathTotals()

    def use_front(self, kind: type[AnyFront], backward: bool = False) -> Pausable[AnyFront]:
        """Replaces the usual front with another kind, before the search begins."""
        start, goal = self.forward.root, self.forward.target
        ends = (goal, start) if backward else (start, goal)
        self.forward.release_scores()
        front = kind(self.graph, *ends, self.expanded, backward)
        yield from front.prepare()
        self.fronts[0] = self.forward = front
        return front

    def add_backward_front(self) -> Pausable[Front]:
        start, goal = self.forward.root, self.forward.target
        backward = Front(self.graph, goal, start, self.expanded, backward=True)
        yield from backward.prepare()
        self.fronts.append(backward)
        for front in self.fronts:
            front.last = NOWHERE
        return backward

    @property
    def found(self) -> bool:
        return self.meeting is not None or self.forward.found

    def end(self, jumps: bool) -> Steps:
        """Frees what only the search needed, and traces the path."""
        for front in self.fronts:
            front.release_scores()
            yield None
        if self.found:
            first = self.forward
            to_root = yield from first.route_from(self.meeting or first.target)
            route = to_root if first.backward else to_root[::-1]
            if self.meeting is not None:
                to_goal = yield from self.fronts[1].route_from(self.meeting)
                route = np.concatenate([route, to_goal[1:]])
            self.path = self.graph.filled_in(route) if jumps else np.ascontiguousarray(route)
            self.totals = yield from first.measure(self.path)
        self.ended = True
