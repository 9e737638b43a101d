"""One best-first search, and the five that differ from it only in how they score a move."""

from collections.abc import Callable, Sequence
from heapq import heappop, heappush

from game.subjects.grid.model.fronts import (
    PAUSE_EVERY,
    SETTLED,
    ByNode,
    Front,
    Leg,
    Steps,
    flat_view,
)
from game.subjects.grid.model.graph import Move, Pausable
from game.subjects.grid.model.rules import Distances, Heuristic, Ties

# The moves from a node, each with what it adds to the score.
PricedMoves = Callable[[int], Sequence[Move]]


def best_first(front: Front, moves_from: PricedMoves) -> Steps:
    """Expands the node with the lowest score plus estimate. A closed node is never reopened."""
    best_score, estimate, last, skipped = front.best_score, front.estimate, front.last, 0
    came_from, close = front.came_from, front.close
    queued, queued_from, queued_rank = front.queued, front.queued_from, front.queued_rank
    pop_index = -1 if front.graph.rules.ties is Ties.NEWEST else 0
    # Ties are common on a grid, so the heap holds each priority once, beside a list of its nodes.
    priorities = [estimate[front.root]]
    frontier = {priorities[0]: [front.root]}
    while priorities:
        lowest = frontier[priorities[0]]
        node = lowest.pop(pop_index)
        if not lowest:
            del frontier[heappop(priorities)]
        if (so_far := best_score[node]) == SETTLED:
            if not (skipped := skipped + 1) % PAUSE_EVERY:
                yield None
            continue
        if node == last:
            yield close(node)
            return
        for offset, cost in moves_from(node):
            if so_far + cost < best_score[node + offset]:
                neighbour, score = node + offset, so_far + cost
                priority = score + estimate[neighbour]
                # This is `front.reach` inlined: the call would take a tenth of the search's time.
                best_score[neighbour], came_from[neighbour] = score, node
                queued.append(neighbour)
                queued_from.append(node)
                queued_rank.append(priority)
                if tied_nodes := frontier.get(priority):
                    tied_nodes.append(neighbour)
                else:
                    frontier[priority] = [neighbour]
                    heappush(priorities, priority)
        yield close(node)


def priced(front: Front, rate: ByNode) -> PricedMoves:
    """Returns moves that each cost their length times the `rate` of the cell the path enters."""
    moves = front.graph.moves_from
    if front.backward:
        return lambda node: [(offset, length * rate[node]) for offset, length in moves(node)]
    return lambda node: [(offset, length * rate[node + offset]) for offset, length in moves(node)]


def at_cost(front: Front) -> PricedMoves:
    """Returns moves with their true costs. On a board with no weights, these are their lengths."""
    graph = front.graph
    return priced(front, graph.weights) if graph.board.has_weights else graph.moves_from


def dijkstra(leg: Leg) -> Steps:
    return best_first(leg.forward, at_cost(leg.forward))


def estimate_by_heuristic(front: Front, heuristic: Heuristic | None = None) -> Pausable[None]:
    """Makes a front add the heuristic, times its factor, to each node's score."""
    factor = front.graph.rules.heuristic_weight
    h = yield from front.tabulate_heuristic(heuristic)
    scaled = h if factor == 1 else (yield from front.graph.tabulate(lambda rows: h[rows] * factor))
    front.set_estimate(flat_view(scaled))


def a_star(leg: Leg) -> Steps:
    yield from estimate_by_heuristic(leg.forward)
    yield from best_first(leg.forward, at_cost(leg.forward))


def greedy(leg: Leg) -> Steps:
    """Ranks by the heuristic alone. Moves cost nothing, so a node keeps its first parent."""
    front = leg.forward
    front.set_estimate(flat_view((yield from front.tabulate_heuristic())))
    yield from best_first(front, priced(front, bytes(len(leg.graph.weights))))


def swarm(leg: Leg) -> Steps:
    yield from best_first(leg.forward, (yield from swarm_prices(leg.forward)))


def swarm_prices(front: Front) -> Pausable[PricedMoves]:
    """Returns moves that each add c + h² to the running sum."""
    yield from front.tabulate_heuristic()
    moves, h = at_cost(front), front.heuristic
    return lambda node: [(offset, c + (d := h[node + offset]) * d) for offset, c in moves(node)]


def convergent_swarm(leg: Leg) -> Steps:
    """Ranks nodes by the running sum of c·h⁷."""
    distances = yield from leg.forward.tabulate_heuristic()

    def rates(rows: slice) -> Distances:
        h = distances[rows]
        # Multiplied out, because libraries round a power differently from one machine to the next.
        return leg.graph.padded[rows] * (h * h * h * h * h * h * h)

    rate = yield from leg.graph.tabulate(rates)
    yield from best_first(leg.forward, priced(leg.forward, flat_view(rate)))
