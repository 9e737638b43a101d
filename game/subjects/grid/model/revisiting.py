"""The records of a search that may expand a cell again."""

from typing import NamedTuple

import numpy as np

from game.core.errors import RunError
from game.core.i18n import _
from game.subjects.grid.model.fronts import NEVER, NOWHERE, Front, uint_array
from game.subjects.grid.model.graph import Nodes, Pausable

MOST_EXPANSIONS = 5_000_000  # such a search can take billions on a large board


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
        self.steps_before = len(self._expanded)
        self.rounds = [RoundStart(self.steps_before + 1, 0, None)]
        # These have one item for each entry in `queued`.
        self.queued_at = uint_array(0)
        self.expanded_at = uint_array(NEVER)
        self.parent_place = uint_array(0)
        self.expanded_places = uint_array()  # the entry that each step expanded

    def add_entry(self, node: int, parent: int = NOWHERE, parent_place: int = 0) -> None:
        self.queued.append(node)
        self.queued_from.append(parent)
        self.queued_at.append(len(self._expanded) + 1)
        self.expanded_at.append(NEVER)
        self.parent_place.append(parent_place)

    def close_entry(self, node: int, place: int) -> int:
        if len(self._expanded) >= MOST_EXPANSIONS:
            text = _("The search stopped after {count:,} expansions. A path may still exist.")
            raise RunError(text.format(count=MOST_EXPANSIONS))
        self._expanded.append(node)
        self.expanded_places.append(place)
        self.closed[node] = self.expanded_at[place] = len(self._expanded)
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
