"""The searches that grow from both ends in turn."""

from itertools import cycle

from game.subjects.grid.model.fronts import UNREACHED, Leg, Steps
from game.subjects.grid.model.searches.best_first import at_cost, best_first, swarm_prices


def bidirectional_swarm(leg: Leg) -> Steps:
    """Searches from both ends, until one side expands a node that the other has reached."""
    fronts, searches = (leg.forward, (yield from leg.add_backward_front())), []
    for front in fronts:
        searches.append(best_first(front, (yield from swarm_prices(front))))
    for node in _alternate(searches):
        yield node
        if node is not None and all(front.best_score[node] != UNREACHED for front in fronts):
            leg.meeting = node
            return


def bidirectional_dijkstra(leg: Leg) -> Steps:
    """Searches from both ends until no cheaper path can exist.

    It can't stop when the two sides first meet, because that path may not be the cheapest.
    """
    forward, backward = fronts = leg.forward, (yield from leg.add_backward_front())
    cheapest = UNREACHED
    for node in _alternate([best_first(front, at_cost(front)) for front in fronts]):
        yield node
        if node is None:
            continue
        for candidate in node, *(node + offset for offset, _length in leg.graph.moves_from(node)):
            reached_by_both = UNREACHED not in (
                forward.best_score[candidate],
                backward.best_score[candidate],
            )
            if (
                reached_by_both
                and (path_cost := forward.rank(candidate) + backward.rank(candidate)) < cheapest
            ):
                cheapest, leg.meeting = path_cost, candidate
        if forward.radius + backward.radius >= cheapest:
            return


def _alternate(searches: list[Steps]) -> Steps:
    """Yields one expansion from each search in turn, until one of them ends.

    A pause does not end a search's turn.
    """
    for search in cycle(searches):
        for node in search:
            yield node
            if node is not None:
                break
        else:
            return
