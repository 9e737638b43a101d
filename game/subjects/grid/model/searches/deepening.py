"""The depth-first searches that start again and again, each time with a higher limit."""

from collections.abc import Callable, Sequence

from game.subjects.grid.model.fronts import UNREACHED, Leg, Steps
from game.subjects.grid.model.graph import Move
from game.subjects.grid.model.rounds import RoundsFront
from game.subjects.grid.model.searches.best_first import at_cost, estimate_by_heuristic


def iterative_deepening(leg: Leg) -> Steps:
    moves = leg.graph.moves_from
    front = yield from leg.use_front(RoundsFront)
    front.counts_moves = True
    yield from _deepen(front, lambda node: [(to, 1) for to, _length in moves(node)])


def ida_star(leg: Leg) -> Steps:
    front = yield from leg.use_front(RoundsFront)
    yield from estimate_by_heuristic(front)
    yield from _deepen(front, at_cost(front))


def _deepen(front: RoundsFront, moves_from: Callable[[int], Sequence[Move]]) -> Steps:
    """Searches within a limit on score plus estimate, and then raises it as little as it can.

    A round keeps each node's best score. Without that it would try every route, and on an open
    board it would never end.
    """
    best_score, estimate = front.best_score, front.estimate
    limit = estimate[front.root]
    while limit < UNREACHED:
        front.start_round(limit)
        stack = [(front.root, 0.0)]
        over: dict[int, float] = {}  # the lowest rank of each node that was over the limit
        while stack:
            node, so_far = stack.pop()
            if so_far > best_score[node]:
                continue
            if node == front.target:
                yield front.close(node)
                return
            for offset, cost in reversed(moves_from(node)):
                if (score := so_far + cost) < best_score[neighbour := node + offset]:
                    if (rank := score + estimate[neighbour]) > limit:
                        over[neighbour] = min(rank, over.get(neighbour, rank))
                    else:
                        front.reach(neighbour, node, score)
                        stack.append((neighbour, score))
            yield front.close(node)
        left_out = (rank for node, rank in over.items() if best_score[node] == UNREACHED)
        limit = min(left_out, default=UNREACHED)
