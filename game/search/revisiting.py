"""The records of a search that may expand a node again."""

from typing import NamedTuple

import numpy as np

from game.core.errors import RunError
from game.core.i18n import _
from game.search.fronts import NEVER, UNREACHED, Front, uint_array
from game.search.space import NOWHERE, Nodes, Pausable

MOST_EXPANSIONS = 5_000_000  # such a search can take billions in a large space
_MOST_ROUTES_CACHED = 100_000  # more than the longest route that a run can reach before it stops


class RoundStart(NamedTuple):
    step: int  # the round's first step
    place: int  # the index of its first entry in `queued`
    limit: float | None


class RevisitingFront(Front):
    """A front that keeps the history of each queue entry, because one node can have many.

    There can be millions of entries, so a subclass stores their g and f only if it must.
    """

    def prepare(self) -> Pausable[None]:
        yield from super().prepare()
        self.steps_before = len(self.expanded)
        self.rounds = [RoundStart(self.steps_before + 1, 0, None)]
        # These have one item for each entry in `queued`.
        self.queued_at = uint_array(0)
        self.expanded_at = uint_array(NEVER)
        self.parent_place = uint_array(0)
        self.expanded_places = uint_array()  # the entry that each step expanded

    def add_entry(self, node: int, parent: int = NOWHERE, parent_place: int = 0) -> None:
        self.queued.append(node)
        self.queued_from.append(parent)
        self.queued_at.append(len(self.expanded) + 1)
        self.expanded_at.append(NEVER)
        self.parent_place.append(parent_place)

    def close_entry(self, node: int, place: int) -> int:
        if len(self.expanded) >= MOST_EXPANSIONS:
            text = _("The search stopped after {count:,} expansions. A path may still exist.")
            raise RunError(text.format(count=MOST_EXPANSIONS))
        self.expanded.append(node)
        self.expanded_places.append(place)
        self.closed[node] = self.expanded_at[place] = len(self.expanded)
        return node

    def cost_at(self, place: int) -> float:
        return 0.0

    def heuristic_at(self, place: int) -> float:
        return self.heuristic[self.queued[place]]

    def rank_at(self, place: int) -> float:
        return 0.0

    def route_from(self, node: int) -> Pausable[Nodes]:
        yield
        return self.route_of(self.expanded_places[self.closed[node] - self.steps_before - 1])[::-1]

    def route_of(self, place: int) -> Nodes:
        """Returns the route from the root to an entry, as it was when the entry was queued."""
        route = uint_array(self.queued[place])
        while self.queued_from[place] != NOWHERE:
            place = self.parent_place[place]
            route.append(self.queued[place])
        return np.frombuffer(route, np.uintc)[::-1]


class ReopeningFront(RevisitingFront):
    """A front that queues a node whenever it finds a better way to it, and may start again.

    Expanding a node does not change its `best_score`, which is the best of the current round. An
    entry's g and f are computed from its route, when they are asked for.
    """

    reopens = True
    counts_moves = False  # a score is a number of moves, not a cost

    def prepare(self) -> Pausable[None]:
        yield from super().prepare()
        self._latest_place = {self.root: 0}
        self._measured: dict[int, tuple[float, int]] = {}

    def start_round(self, limit: float) -> None:
        """Forgets every node, and queues the root again."""
        if not self.expanded_places:
            self.rounds[0] = self.rounds[0]._replace(limit=limit)
            return
        for node in self._latest_place:
            self.best_score[node], self.closed[node] = UNREACHED, NEVER
        self._latest_place.clear()
        self.rounds.append(RoundStart(len(self.expanded) + 1, len(self.queued), limit))
        self.reach(self.root, NOWHERE, 0)

    def reach(self, node: int, parent: int, score: float) -> None:
        self.best_score[node], self._latest_place[node] = score, len(self.queued)
        self.add_entry(node, parent, self._latest_place.get(parent, 0))

    def close(self, node: int) -> int:
        return self.close_entry(node, self._latest_place[node])

    def is_waiting(self, node: int) -> bool:
        return self.expanded_at[self._latest_place[node]] == NEVER

    def cost_at(self, place: int) -> float:
        return self._cost_and_moves(place)[0]

    def rank_at(self, place: int) -> float:
        cost, moves = self._cost_and_moves(place)
        return (float(moves) if self.counts_moves else cost) + self.estimate[self.queued[place]]

    def _cost_and_moves(self, place: int) -> tuple[float, int]:
        """Follows an entry's route back to one that has been measured, and measures the rest."""
        if len(self._measured) > _MOST_ROUTES_CACHED:
            self._measured.clear()
        rest = []
        while place not in self._measured and self.queued_from[place] != NOWHERE:
            rest.append(place)
            place = self.parent_place[place]
        cost, moves = self._measured.get(place, (0.0, 0))
        for place in reversed(rest):
            cost += self.hop_cost(self.queued_from[place], self.queued[place])
            moves += 1
            self._measured[place] = cost, moves
        return cost, moves


class ObservedFront(RevisitingFront):
    """The front of a search whose queue and parents are not known, but only its expansions."""

    def prepare(self) -> Pausable[None]:
        yield from super().prepare()
        self.route = uint_array()  # the legal part of the path that it returned
        self.has_arrived = False

    @property
    def found(self) -> bool:
        return self.has_arrived

    def observe(self, node: int) -> int:
        """Records one step. Its entry leaves the queue as it enters, so nothing seems to wait."""
        if self.expanded_places:
            self.add_entry(node)
        else:
            self.queued[0] = node
        return self.close_entry(node, len(self.queued) - 1)

    def route_from(self, node: int) -> Pausable[Nodes]:
        yield
        return np.frombuffer(self.route, np.uintc)[::-1]
