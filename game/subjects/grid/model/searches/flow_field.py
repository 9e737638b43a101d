"""A flow field: Dijkstra's search from the goal, over every cell that can reach it."""

from game.subjects.grid.model.fronts import NOWHERE, Front, Leg, Steps
from game.subjects.grid.model.searches.best_first import at_cost, best_first


def flow_field(leg: Leg) -> Steps:
    front = yield from leg.use_front(Front, backward=True)
    front.last = NOWHERE
    yield from best_first(front, at_cost(front))
