"""Whether h is admissible and consistent, and whether a search is sure of the cheapest path."""

from typing import NamedTuple

import numpy as np

from game.core.i18n import _
from game.search.algorithms import Guarantee, Optimal
from game.search.fronts import UNREACHED, Front, uint_array
from game.search.searches import cheapest_first
from game.search.space import NOWHERE, Distances, Pausable
from game.subjects.graph.model.rules import BOTH_WAYS, Racer, Rules
from game.subjects.graph.model.runs import STEPS_AT_ONCE
from game.subjects.graph.model.setup import GraphSetup
from game.subjects.graph.model.spaces import NodeSpace, measuring

_ONE = 1 + 1e-12  # with room for rounding


class Survey(NamedTuple):
    """What is true of a graph and its goals, whatever the search."""

    setup: GraphSetup
    to_goal: Distances  # the cost of the cheapest path from each node
    too_high: int | None  # a node whose h is more than that
    too_steep: tuple[int, int, float] | None  # an arc along which h falls by more than its cost

    @property
    def optimal_cost(self) -> float | None:
        cost = float(self.to_goal[self.setup.start])
        return None if cost == UNREACHED else cost

    @property
    def is_admissible(self) -> bool:
        return self.too_high is None

    @property
    def is_consistent(self) -> bool:
        """If no arc is too steep, only a goal's own h can make any h too high."""
        return self.too_steep is None and self.is_admissible

    def is_cheapest(self, cost: float | None) -> bool:
        return cost is not None and cost <= (self.optimal_cost or 0) * _ONE

    def about_h(self) -> str:
        names, h = self.setup.graph.names, self.setup.graph.h
        if not any(h):
            return _("h is 0 at every node.")
        if (node := self.too_high) is not None:
            text = _("h is not admissible: it is {h:g} at {node}, where the true cost is {cost:g}.")
            return text.format(node=names[node], h=h[node], cost=self.to_goal[node])
        if self.too_steep is None:
            return _("h is admissible, and consistent on every edge.")
        here, there, cost = self.too_steep
        text = _(
            "h is admissible, but not consistent: from {here} to {there} it falls by {fall:g}, "
            "and the edge costs {cost:g}."
        )
        return text.format(here=names[here], there=names[there], fall=h[here] - h[there], cost=cost)

    def guarantee(self, racer: Racer) -> Guarantee:
        if racer.code:
            return Guarantee(False, _("This is your own search."))
        rules, algorithm = racer.rules_from(self.setup.rules), racer.algorithm
        costs = self.setup.graph.arcs.costs
        is_even = bool((costs == costs[:1]).all())
        if algorithm.optimal is Optimal.NOT_PROMISED:
            return Guarantee(False, _("It does not look at the costs."))
        if algorithm.has_rounds and rules.revisit == "never":
            return Guarantee(False, _("It may close a node that it reached by a long path."))
        if algorithm.optimal is Optimal.WITH_EQUAL_COSTS:
            if is_even:
                return Guarantee(True, _("It finds the fewest edges, and all edges cost the same."))
            return Guarantee(False, _("It finds the fewest edges, but some cost more than others."))
        stops_early = rules.goal_test == "queued" and racer.name != BOTH_WAYS
        if stops_early and not algorithm.has_rounds and (racer.uses_h or not is_even):
            return Guarantee(False, _("It stops at the first path to a goal that it queues."))
        if algorithm.optimal is Optimal.ALWAYS:
            return Guarantee(True, _("It always takes the cheapest path so far."))
        if rules.revisit == "never" and self.is_admissible and not self.is_consistent:
            cure = _("So nodes must be able to reopen.")
            return Guarantee(False, f"{self.about_h()} {cure}")
        return Guarantee(self.is_admissible, self.about_h())


def surveying(setup: GraphSetup) -> Pausable[Survey]:
    graph, units = setup.graph, (yield from measuring(setup.graph))
    space = NodeSpace(setup, Rules("file", "oldest"), units)
    front = Front(space, space.beyond, NOWHERE, uint_array(), backward=True)
    yield from front.prepare()
    for count, _node in enumerate(cheapest_first(front), 1):
        if not count % STEPS_AT_ONCE:
            yield
    costs = np.full(space.size, UNREACHED)
    costs[np.array(front.queued)] = front.queued_rank  # NumPy keeps the last, which is the lowest
    to_goal, h = costs[1:-1] / units, np.array(graph.h or [0] * len(graph.names))
    sources, targets, lengths = graph.arcs
    high = np.flatnonzero(h > to_goal * _ONE)[:1].tolist()
    steep = [
        (int(sources[arc]), int(targets[arc]), float(lengths[arc]))
        for arc in np.flatnonzero(h[sources] > (lengths + h[targets]) * _ONE)[:1]
    ]
    return Survey(setup, to_goal, high[0] if high else None, steep[0] if steep else None)
