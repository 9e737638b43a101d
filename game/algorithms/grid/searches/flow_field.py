"""A flow field: Dijkstra's search from the goal, over every cell that can reach it."""

from game.algorithms.grid.fronts import NOWHERE, Front, Leg, Steps
from game.algorithms.grid.searches.best_first import at_cost, best_first


def flow_field(leg: Leg) -> Steps:
    front = yield from leg.use_front(Front, backward=True)
    front.last = NOWHERE
    yield from best_first(front, at_cost(front))
