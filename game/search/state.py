"""The state of a search after any one step: its queues, its routes, and what it knows of a node."""

from functools import cached_property
from typing import Generic, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.search.algorithms import QueueOrder
from game.search.frontiers import MOST_LISTED, FrontierEntries
from game.search.fronts import Front
from game.search.histories import FrontHistory, NodeInfo, Round
from game.search.space import NOWHERE, Name, Nodes, Ties
from game.search.trace import Trace

_NO_NODES = np.empty(0, np.uintc)


class Visits(NamedTuple):
    """The nodes that one side has expanded in its current round."""

    leg: int
    first_step: int
    last_step: int
    steps: NDArray[np.intc]  # of each node; a step after the last means "not expanded"


class StateMark(NamedTuple):
    """Marks a state for a later comparison, without keeping its search in memory."""

    step: int
    round: Round | None
    queued: list[int]  # the number of entries that each side has queued


class TraceState(Generic[Name]):
    """The state of a search after one step. Each part is computed when it is first needed."""

    def __init__(self, trace: Trace[Name], step: int, withheld: int = 0) -> None:
        """It leaves out the last `withheld` nodes that the step queued, for line stepping."""
        self.trace = trace
        self.step = min(step, trace.step_count)
        self.over = trace.finished and self.step == trace.step_count
        self._withheld = withheld
        self._legs = trace.legs_by(self.step)
        self._sides_by_leg = [trace.histories(leg) for leg in self._legs]
        self._sides = self._sides_by_leg[-1] if self._legs else []

    @property
    def round(self) -> Round | None:
        """Returns the round that this step is in, or None before the first step."""
        return self._sides[0].round(self.step) if self.step else None

    @property
    def is_two_sided(self) -> bool:
        return len(self._sides) > 1

    @property
    def leg_starts(self) -> list[int]:
        """Returns the first step of each leg that has begun."""
        return [sides[0].first_step for sides in self._sides_by_leg]

    @cached_property
    def visits_by_node(self) -> list[Visits]:
        visits = []
        for leg, next_start in enumerate([*self.leg_starts[1:], self.step + 1][: len(self._legs)]):
            sides, last = self._sides_by_leg[leg], next_start - 1
            first = sides[0].round(last).first_step
            for history in sides:
                visits.append(Visits(leg, first, last, history.expansion_steps(last)))
        return visits

    @cached_property
    def routes(self) -> list[Nodes]:
        """Returns the finished legs, and the way to the latest node that each side expanded."""
        routes = [leg.path for leg in self._legs[:-1]]
        nodes = self.trace.expanded_nodes(self.step - 2, self.step).tolist()
        latest_first = list(zip(reversed(nodes), (self.step, self.step - 1), strict=False))
        for history in self._sides:
            if latest := next((each for each in latest_first if history.has_expanded(*each)), None):
                routes.append(history.route(*latest))
        return routes

    @property
    def cost_so_far(self) -> float:
        finished = sum(leg.totals.cost for leg in self._legs[:-1])
        return finished + self.trace.expansion(self.step).g if self.step else 0

    @cached_property
    def frontier(self) -> Nodes:
        """Returns the nodes that are waiting, on every side."""
        sides = [each.nodes for each in self._waiting.values()]
        return sides[0] if len(sides) == 1 else np.concatenate([_NO_NODES, *sides])

    def queue(self, limit: int, mid_step: bool = False) -> list[NodeInfo[Name]]:
        """Returns the first `limit` nodes of a queue, in the order in which they will leave it.

        It is the queue of the side whose turn is next or, with `mid_step`, of this step's side.
        """
        if (history := self._queue_history(mid_step)) is None:
            return []
        rule, newest = self.trace.search.frontier, self.trace.space.ties is Ties.NEWEST
        places = self._waiting[history].places
        if rule is QueueOrder.NEWEST or (rule is QueueOrder.LOWEST and newest):
            places = places[::-1]
        if rule is not QueueOrder.LOWEST:
            first = places[:limit].tolist()
        elif len(places) <= MOST_LISTED:
            first = sorted(places.tolist(), key=history.front.rank_at)[:limit]
        else:
            first = places[np.argsort(history.ranks(places), kind="stable")[:limit]].tolist()
        return list(map(history.queued_info, first))

    def queue_length(self, mid_step: bool = False) -> int:
        history = self._queue_history(mid_step)
        return len(self._waiting[history].nodes) if history else 0

    def candidate(self, name: Name) -> NodeInfo[Name] | None:
        """Describes a node in the queue that the next step takes from, or returns None."""
        if (history := self._next_history()) is None:
            return None
        nodes, places = self._waiting[history]
        found = places[nodes == self.trace.space.node(name)].tolist()
        return history.queued_info(found[0]) if found else None

    def candidate_ranks(self, limit: int) -> list[float]:
        """Returns the f of up to `limit` nodes in the queue that the next step takes from.

        The list is empty when the next step begins a leg or a round.
        """
        if (history := self._next_history()) is None:
            return []
        return list(history.ranks(self._waiting[history].places[:limit]).tolist())

    def latest_links(self, limit: int) -> NDArray[np.intp]:
        """Returns each side's latest queue entries, as rows of a parent and a node."""
        links = [
            (history.front.queued_parent[place], history.front.queued[place])
            for sides in self._sides_by_leg
            for history in sides
            for place in range(1, self._queued_count(history))[-limit:]
        ]
        return np.array(links, np.intp).reshape(-1, 2)

    def infos(self, nodes: NDArray[np.intp]) -> dict[int, NodeInfo[Name]]:
        """Describes those of the nodes that have been reached, on the latest leg to reach each."""
        infos, last_steps = {}, [*(start - 1 for start in self.leg_starts[1:]), self.step]
        for sides, last in zip(self._sides_by_leg, last_steps, strict=False):
            waiting = set()  # a node that is queued again has better values
            for history in sides if sides is self._sides else ():
                queued, places = self._waiting[history]
                for place in places[_is_among(queued, nodes)].tolist():
                    infos[history.front.queued[place]] = history.queued_info(place)
                    waiting.add(history.front.queued[place])
            for history in sides:
                steps = history.expansion_steps(last)[nodes]
                is_expanded = steps <= last
                for node, step in zip(
                    nodes[is_expanded].tolist(), steps[is_expanded].tolist(), strict=True
                ):
                    if not (history.front.reopens and node in waiting):
                        infos[node] = history.expanded_info(node, step)
        return infos

    def info(self, name: Name) -> NodeInfo[Name] | None:
        node = self.trace.space.node(name)
        return self.infos(np.array([node])).get(node)

    def times_expanded(self, name: Name) -> int:
        return int(self.trace.expansion_counts(self.step)[self.trace.space.node(name)])

    def offsets_to_parents(self, nodes: NDArray[np.intp]) -> NDArray[np.intp]:
        """Returns what leads from each expanded node to its parent, and 0 for any other node.

        It is for a search that has one side, and expands a node once.
        """
        if not self.step:
            return np.zeros_like(nodes)
        history = self._sides[0]
        parents = np.frombuffer(history.front.came_from, np.uintc)[nodes]
        has_parent = (history.expansion_steps(self.step)[nodes] <= self.step) & (parents != NOWHERE)
        return np.where(has_parent, parents - nodes, 0)

    @property
    def bookmark(self) -> StateMark:
        return StateMark(self.step, self.round, [self._queued_count(side) for side in self._sides])

    def nodes_changed_since(self, other: StateMark) -> Nodes | None:
        """Returns the nodes that `infos` may describe differently, or None if any of them may."""
        if other.round != self.round or len(other.queued) != len(self._sides):
            return None
        changed = [self.trace.expanded_nodes(*sorted((other.step, self.step)))]
        for history, queued in zip(self._sides, other.queued, strict=True):
            first, last = sorted((queued, self._queued_count(history)))
            changed.append(np.frombuffer(history.front.queued[first:last], np.uintc))
        return np.concatenate(changed)

    @cached_property
    def _waiting(self) -> dict[FrontHistory[Front], FrontierEntries]:
        return {side: side.waiting(self.step, self._queued_count(side)) for side in self._sides}

    def _queued_count(self, history: FrontHistory[Front]) -> int:
        is_withheld = self._withheld and history is self.trace.history_at(self.step)
        return history.queued_by(self.step) - (self._withheld if is_withheld else 0)

    def _queue_history(self, mid_step: bool) -> FrontHistory[Front] | None:
        if mid_step:
            return self.trace.history_at(self.step)
        if not self._sides:
            return None
        steps_in_leg = self.step - self._sides[0].first_step + 1 if self.step else 0
        return self._sides[steps_in_leg % len(self._sides)]

    def _next_history(self) -> FrontHistory[Front] | None:
        """Returns the history of the side that makes the next step, or None if it starts a leg."""
        history = self.trace.history_at(self.step + 1)
        return history if history in self._sides else None


def _is_among(values: Nodes, wanted: NDArray[np.intp]) -> NDArray[np.bool_]:
    """Does what `np.isin` does, in a small part of its time when few values are wanted."""
    if len(wanted) > 32:
        return np.isin(values, wanted)
    found: NDArray[np.bool_] = np.asarray((values[:, None] == wanted).any(axis=1))
    return found
