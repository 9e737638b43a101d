"""One best-first search, and the five that differ from it only in how they score a move."""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush

from game.algorithms.grid.graph import Move
from game.algorithms.grid.notes import SETTLED, ByNode, Front, Leg, table
from game.algorithms.grid.rules import Ties

# The moves from a node, each with what it adds to the score.
PricedMoves = Callable[[int], Sequence[Move]]


def best_first(front: Front, moves_from: PricedMoves) -> Iterator[int]:
    """Expands the node with the lowest score plus estimate. A closed node is never reopened."""
    to_beat, estimate, target = front.to_beat, front.estimate, front.target
    came_from, close = front.came_from, front.close
    queued, queued_from, queued_rank = front.queued, front.queued_from, front.queued_rank
    which = -1 if front.graph.rules.ties is Ties.NEWEST else 0
    # Ties are common on a grid, so the heap holds each priority once, beside a list of its nodes.
    priorities = [estimate[front.root]]
    frontier = {priorities[0]: [front.root]}
    while priorities:
        lowest = frontier[priorities[0]]
        node = lowest.pop(which)
        if not lowest:
            del frontier[heappop(priorities)]
        if (so_far := to_beat[node]) == SETTLED:
            continue
        if node == target:
            yield close(node)
            return
        for offset, cost in moves_from(node):
            if so_far + cost < to_beat[node + offset]:
                neighbour, score = node + offset, so_far + cost
                priority = score + estimate[neighbour]
                # This is `front.reach`, written out: the call would cost a tenth of the search.
                to_beat[neighbour], came_from[neighbour] = score, node
                queued.append(neighbour)
                queued_from.append(node)
                queued_rank.append(priority)
                if equals := frontier.get(priority):
                    equals.append(neighbour)
                else:
                    frontier[priority] = [neighbour]
                    heappush(priorities, priority)
        yield close(node)


def priced(front: Front, rate: ByNode) -> PricedMoves:
    """A move adds its length times the `rate` of the cell that the path will enter."""
    moves = front.graph.moves_from
    if front.backward:
        return lambda node: [(offset, length * rate[node]) for offset, length in moves(node)]
    return lambda node: [(offset, length * rate[node + offset]) for offset, length in moves(node)]


def at_cost(front: Front) -> PricedMoves:
    """With no weights on the board, a move's cost is its length."""
    graph = front.graph
    return priced(front, graph.weights) if graph.board.has_weights else graph.moves_from


def dijkstra(leg: Leg) -> Iterator[int]:
    return best_first(leg.forward, at_cost(leg.forward))


def a_star(leg: Leg) -> Iterator[int]:
    front, weight = leg.forward, leg.graph.rules.heuristic_weight
    h = front.look_ahead()
    front.aim(table(h if weight == 1 else h * weight))
    return best_first(front, at_cost(front))


def greedy(leg: Leg) -> Iterator[int]:
    """Moves are free, so the heuristic alone decides, and a node keeps its first parent."""
    front = leg.forward
    front.aim(table(front.look_ahead()))
    return best_first(front, priced(front, bytes(len(leg.graph.weights))))


def swarm(leg: Leg) -> Iterator[int]:
    return swarm_from(leg.forward)


def swarm_from(front: Front) -> Iterator[int]:
    """The running sum of c + h²."""
    moves, toll = at_cost(front), table(front.look_ahead() ** 2)
    return best_first(
        front, lambda node: [(offset, c + toll[node + offset]) for offset, c in moves(node)]
    )


def convergent_swarm(leg: Leg) -> Iterator[int]:
    """The running sum of c·h⁷."""
    h = leg.forward.look_ahead()
    # Multiplied out, because libraries round a power differently from one machine to the next.
    rate = table(leg.graph.padded.ravel() * (h * h * h * h * h * h * h))
    return best_first(leg.forward, priced(leg.forward, rate))
