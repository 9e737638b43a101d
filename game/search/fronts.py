"""The records that a search keeps while it runs. Any past step can be read from them."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, MutableSequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.search.space import (
    FILLED_AT_ONCE,
    NOWHERE,
    ByNode,
    Distances,
    Nodes,
    Pausable,
    PlainTotals,
    Space,
    Totals,
    flat_view,
)

NEVER = 2**30 - 1  # the largest number that Python compares by its fast path
UNREACHED = float("inf")
SETTLED = -1.0  # the score of a closed node, lower than that of any route

# A search yields each node that it expands. It yields None to pause in any other long work.
Steps = Iterator[int | None]
PAUSE_EVERY = 16_384  # nodes that are skipped, or followed along a route

# Python reads a list faster than an array, but takes several frames to free a longer one.
_LONGEST_LIST = 1_100_000
_SPARSE = 16  # nodes for each one queued, above which resetting a list is faster than making one
_SPARE_SCORES = "spare scores"


def uint_array(*first: int) -> "array[int]":
    """Returns an array of unsigned integers, which Python stores faster than signed ones."""
    return array("I", first)


class Front:
    """One tree of routes, growing from its root towards a target.

    A search ranks nodes by their score plus their `estimate`. What the score means is up to the
    search: a cost, a number of moves, or a running sum.
    """

    reopens = False  # whether a node that has been expanded may be queued again

    def __init__(
        self, space: Space[Any], root: int, target: int, expanded: "array[int]", backward: bool
    ) -> None:
        nodes = space.size
        self.space = space
        self.root = root
        self.target = target
        self.goals = {target}  # expanding one of these ends the search
        self.backward = backward  # grows from the goal towards the start
        self.moves = space.moves_into if backward else space.moves_from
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
        self.expanded = expanded  # the node of every step, on all the fronts

    def prepare(self) -> Pausable[None]:
        """Fills the tables that have an item for every node. Call it before anything else."""
        yield from self.space.prepare()
        nodes = self.space.size
        if nodes <= _LONGEST_LIST:
            self.best_score = self.space.tables.pop(_SPARE_SCORES, None) or [UNREACHED] * nodes
            self.closed = uint_array(NEVER) * nodes
        else:
            self.best_score = array("d")
            for first in range(0, nodes, FILLED_AT_ONCE):
                self.best_score += array("d", [UNREACHED]) * min(FILLED_AT_ONCE, nodes - first)
                self.closed += uint_array(NEVER) * min(FILLED_AT_ONCE, nodes - first)
                yield None
        self.best_score[self.root] = 0.0
        yield None

    def release_scores(self) -> None:
        """Gives up `best_score`. If little of it was used, the space's next search reuses it."""
        scores, self.best_score = self.best_score, []
        if len(self.queued) * _SPARSE < len(scores) <= _LONGEST_LIST:
            for node in self.queued:
                scores[node] = UNREACHED
            self.space.tables[_SPARE_SCORES] = scores

    @property
    def informed(self) -> bool:
        """Says whether this front uses a heuristic."""
        return self.heuristic is not self._zeros

    @property
    def found(self) -> bool:
        return self.closed[self.target] != NEVER

    def use_heuristic(self, h: Distances | None = None) -> Pausable[Distances]:
        """Returns every node's heuristic, by default the space's, and shows it as this front's."""
        h = (yield from self.space.heuristic(self.target)) if h is None else h
        self.heuristic = flat_view(h)
        return h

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
        self.expanded.append(node)
        self.closed[node] = len(self.expanded)
        self.radius, self.best_score[node] = self.best_score[node], SETTLED
        return node

    def withdraw(self, node: int) -> None:
        """Makes the search skip a node that is in its queue."""
        self.best_score[node], self.closed[node] = SETTLED, 0

    def is_waiting(self, node: int) -> bool:
        """Says whether a node that has been reached is still to be expanded."""
        return self.closed[node] == NEVER

    def queued_by(self, step: int) -> int:
        """Counts the entries that had been queued by the end of a step, including the root."""
        return bisect_left(self.queued_from, step + 1, lo=1, key=self.closed.__getitem__)

    def rank(self, node: int) -> float:
        """Returns the priority that a reached node was last queued with: score plus estimate."""
        if self.is_waiting(node):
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
        hop_cost = self.space.hop_cost
        return hop_cost(node, parent) if self.backward else hop_cost(parent, node)

    def route_from(self, node: int) -> Pausable[Nodes]:
        """Returns the route from a node back to the root, by following parents."""
        route, came_from = uint_array(node), self.came_from
        while (node := came_from[node]) != NOWHERE:
            route.append(node)
            if not len(route) % PAUSE_EVERY:
                yield
        return np.frombuffer(route, np.uintc)

    def measure(self, path: Nodes) -> Pausable[Totals]:
        totals = self.space.totals(path[: PAUSE_EVERY + 1])
        for first in range(PAUSE_EVERY, len(path), PAUSE_EVERY):
            yield
            totals = totals.plus(self.space.totals(path[first : first + PAUSE_EVERY + 1]))
        return totals

    @cached_property
    def closed_steps(self) -> NDArray[np.intc]:
        """Returns a numpy view of `closed`, which changes as the search continues."""
        return np.frombuffer(self.closed, np.intc)


AnyFront = TypeVar("AnyFront", bound=Front)


class Leg:
    """The search from one stop to the next."""

    reopens = False  # whether a node that has been expanded may be queued again

    def __init__(
        self,
        space: Space[Any],
        start: int,
        goal: int,
        expanded: "array[int]",
        previous: "Leg | None",
    ) -> None:
        self.space = space
        self.previous = previous
        self.forward = Front(space, start, goal, expanded, backward=False)
        self.fronts = [self.forward]
        self.meeting: int | None = None  # where two fronts join, if there are two
        self.ended = False
        self.expanded = expanded  # the node of every step, in all the legs
        # These are set when the leg ends.
        self.path: Nodes = np.empty(0, np.uintc)
        self.totals: Totals = PlainTotals()

    def use_front(self, kind: type[AnyFront], backward: bool = False) -> Pausable[AnyFront]:
        """Replaces the usual front with another kind, before the search begins."""
        start, goal = self.forward.root, self.forward.target
        ends = (goal, start) if backward else (start, goal)
        self.forward.release_scores()
        front = kind(self.space, *ends, self.expanded, backward)
        yield from front.prepare()
        self.fronts[0] = self.forward = front
        return front

    def add_backward_front(self) -> Pausable[Front]:
        start, goal = self.forward.root, self.forward.target
        backward = Front(self.space, goal, start, self.expanded, backward=True)
        yield from backward.prepare()
        self.fronts.append(backward)
        for front in self.fronts:
            front.goals.clear()  # they end where they meet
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
            self.path = self.space.filled_in(route) if jumps else np.ascontiguousarray(route)
            self.totals = yield from first.measure(self.path)
        self.ended = True
