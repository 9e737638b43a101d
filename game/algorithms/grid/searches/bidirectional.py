"""The searches that grow from both ends in turn."""

from collections.abc import Iterator
from itertools import cycle

from game.algorithms.grid.notes import UNREACHED, Front, Leg
from game.algorithms.grid.searches.best_first import best_first, swarm_from


def bidirectional_swarm(leg: Leg) -> Iterator[int]:
    """Stops as soon as one side expands a node that the other has reached."""
    fronts = leg.forward, leg.add_backward_front()
    for _front, node in _in_turn({front: swarm_from(front) for front in fronts}):
        yield node
        if all(front.score[node] != UNREACHED for front in fronts):
            leg.meeting = node
            return


def bidirectional_dijkstra(leg: Leg) -> Iterator[int]:
    """The first contact may be a dear one, so this goes on until no cheaper path can be left."""
    forward, backward = fronts = leg.forward, leg.add_backward_front()
    radius = dict.fromkeys(fronts, 0.0)
    cheapest = UNREACHED
    for front, node in _in_turn({front: best_first(front, leg.graph.weights) for front in fronts}):
        yield node
        radius[front] = front.score[node]
        for joint in node, *(node + offset for offset, _length in leg.graph.moves_from(node)):
            if (through := forward.score[joint] + backward.score[joint]) < cheapest:
                cheapest, leg.meeting = through, joint
        if radius[forward] + radius[backward] >= cheapest:
            return


def _in_turn(searches: dict[Front, Iterator[int]]) -> Iterator[tuple[Front, int]]:
    """Ends when either side has nowhere left to go."""
    for front, search in cycle(searches.items()):
        if (node := next(search, None)) is None:
            return
        yield front, node
