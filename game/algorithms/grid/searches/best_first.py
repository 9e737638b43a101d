"""One best-first search, and the five that differ from it only in how they score a move."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush

from game.algorithms.grid.graph import Move
from game.algorithms.grid.notes import NEVER, Front, Leg, table
from game.algorithms.grid.rules import Ties


def best_first(
    front: Front,
    rate: Sequence[float],
    toll: Sequence[float] | None = None,
    moves_from: Callable[[int], Sequence[Move]] | None = None,
) -> Iterator[int]:
    """Expands the node with the lowest score plus estimate. A closed node is never reopened.

    A move adds to the score its length times the `rate` of the cell that the path will enter,
    and the `toll` of the cell that it reaches.
    """
    score, estimate, closed, backward = front.score, front.estimate, front.closed, front.backward
    toll, moves_from = toll or front.zeros, moves_from or front.graph.moves_from
    take = deque[int].pop if front.graph.rules.ties is Ties.NEWEST else deque[int].popleft
    # Ties are common on a grid, so the heap holds each priority once, beside a list of its nodes.
    priorities = [estimate[front.root]]
    frontier = {priorities[0]: deque([front.root])}
    while priorities:
        equals = frontier[priorities[0]]
        node = take(equals)
        if not equals:
            del frontier[heappop(priorities)]
        if closed[node] != NEVER:
            continue
        if node == front.target:
            yield front.close(node)
            return
        so_far = score[node]
        for offset, length in moves_from(node):
            neighbour = node + offset
            if closed[neighbour] != NEVER:
                continue
            new = so_far + length * rate[node if backward else neighbour] + toll[neighbour]
            if new < score[neighbour]:
                front.reach(neighbour, node, new)
                priority = new + estimate[neighbour]
                if priority not in frontier:
                    frontier[priority] = deque()
                    heappush(priorities, priority)
                frontier[priority].append(neighbour)
        yield front.close(node)


def dijkstra(leg: Leg) -> Iterator[int]:
    return best_first(leg.forward, rate=leg.graph.weights)


def a_star(leg: Leg) -> Iterator[int]:
    front = leg.forward
    front.estimate = table(front.look_ahead() * leg.graph.rules.heuristic_weight)
    return best_first(front, rate=leg.graph.weights)


def greedy(leg: Leg) -> Iterator[int]:
    """Moves are free, so the heuristic alone decides, and a node keeps its first parent."""
    front = leg.forward
    front.estimate = table(front.look_ahead())
    return best_first(front, rate=front.zeros)


def swarm(leg: Leg) -> Iterator[int]:
    return swarm_from(leg.forward)


def swarm_from(front: Front) -> Iterator[int]:
    """The running sum of c + h²."""
    return best_first(front, rate=front.graph.weights, toll=table(front.look_ahead() ** 2))


def convergent_swarm(leg: Leg) -> Iterator[int]:
    """The running sum of c·h⁷."""
    h = leg.forward.look_ahead()
    # Multiplied out, because libraries round a power differently from one machine to the next.
    return best_first(
        leg.forward, rate=table(leg.graph.padded.ravel() * (h * h * h * h * h * h * h))
    )
