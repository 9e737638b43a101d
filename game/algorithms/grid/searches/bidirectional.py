"""The searches that grow from both ends in turn."""

from collections.abc import Iterator
from itertools import cycle

from game.algorithms.grid.notes import UNREACHED, Leg
from game.algorithms.grid.searches.best_first import at_cost, best_first, swarm_from


def bidirectional_swarm(leg: Leg) -> Iterator[int]:
    """Stops as soon as one side expands a node that the other has reached."""
    fronts = leg.forward, leg.add_backward_front()
    for node in _in_turn([swarm_from(front) for front in fronts]):
        yield node
        if all(front.to_beat[node] != UNREACHED for front in fronts):
            leg.meeting = node
            return


def bidirectional_dijkstra(leg: Leg) -> Iterator[int]:
    """The first contact may be a dear one, so this goes on until no cheaper path can be left."""
    forward, backward = fronts = leg.forward, leg.add_backward_front()
    cheapest = UNREACHED
    for node in _in_turn([best_first(front, at_cost(front)) for front in fronts]):
        yield node
        for joint in node, *(node + offset for offset, _length in leg.graph.moves_from(node)):
            joins = UNREACHED not in (forward.to_beat[joint], backward.to_beat[joint])
            if joins and (through := forward.rank(joint) + backward.rank(joint)) < cheapest:
                cheapest, leg.meeting = through, joint
        if forward.radius + backward.radius >= cheapest:
            return


def _in_turn(searches: list[Iterator[int]]) -> Iterator[int]:
    """Ends when either side has nowhere left to go."""
    for search in cycle(searches):
        if (node := next(search, None)) is None:
            return
        yield node
