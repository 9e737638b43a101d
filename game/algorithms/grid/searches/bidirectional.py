"""The searches that grow from both ends in turn."""

from itertools import cycle

from game.algorithms.grid.fronts import UNREACHED, Leg, Steps
from game.algorithms.grid.searches.best_first import at_cost, best_first, swarm_prices


def bidirectional_swarm(leg: Leg) -> Steps:
    """Stops as soon as one side expands a node that the other has reached."""
    fronts, searches = (leg.forward, (yield from leg.add_backward_front())), []
    for front in fronts:
        searches.append(best_first(front, (yield from swarm_prices(front))))
    for node in _in_turn(searches):
        yield node
        if node is not None and all(front.best_score[node] != UNREACHED for front in fronts):
            leg.meeting = node
            return


def bidirectional_dijkstra(leg: Leg) -> Steps:
    """The first contact may be a dear one, so this goes on until no cheaper path can be left."""
    forward, backward = fronts = leg.forward, (yield from leg.add_backward_front())
    cheapest = UNREACHED
    for node in _in_turn([best_first(front, at_cost(front)) for front in fronts]):
        yield node
        if node is None:
            continue
        for joint in node, *(node + offset for offset, _length in leg.graph.moves_from(node)):
            joins = UNREACHED not in (forward.best_score[joint], backward.best_score[joint])
            if joins and (through := forward.rank(joint) + backward.rank(joint)) < cheapest:
                cheapest, leg.meeting = through, joint
        if forward.radius + backward.radius >= cheapest:
            return


def _in_turn(searches: list[Steps]) -> Steps:
    """Ends when either side has nowhere left to go. A side keeps its turn through a pause."""
    for search in cycle(searches):
        for node in search:
            yield node
            if node is not None:
                break
        else:
            return
