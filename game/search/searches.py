"""The searches that run on any space. Each yields the nodes that it expands."""

from bisect import insort
from collections import deque
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import chain, cycle

import numpy as np

from game.search.fronts import NEVER, PAUSE_EVERY, SETTLED, UNREACHED, Front, Leg, Steps, uint_array
from game.search.revisiting import ReopeningFront
from game.search.space import ByNode, Distances, MovesOf, OnwardMoves, Pausable, Ties, flat_view

# The uninformed searches, which use neither costs nor a heuristic.


def breadth_first(leg: Leg) -> Steps:
    front, depth = leg.forward, leg.forward.best_score
    frontier = deque([front.root])
    while frontier:
        if depth[node := frontier.popleft()] == SETTLED:  # it was withdrawn
            continue
        if node in front.goals:
            yield front.close(node)
            return
        for offset, _length in leg.space.moves_from(node):
            neighbour = node + offset
            if depth[neighbour] == UNREACHED:
                front.reach(neighbour, node, depth[node] + 1)
                frontier.append(neighbour)
        yield front.close(node)


def depth_first(leg: Leg) -> Steps:
    """Searches depth first.

    A node's parent is the last node to push it, so the path is the route that the search took.
    """
    front, depth = leg.forward, leg.forward.best_score
    frontier = uint_array(front.root)
    while frontier:
        node = frontier.pop()
        if front.closed[node] != NEVER:
            if not len(frontier) % PAUSE_EVERY:
                yield None
            continue
        if node in front.goals:
            yield front.close(node)
            return
        # Pushed last to first, so that the first neighbour is the first one taken.
        for offset, _length in reversed(leg.space.moves_from(node)):
            neighbour = node + offset
            if front.closed[neighbour] == NEVER and neighbour != node:
                front.reach(neighbour, node, depth[node] + 1)
                frontier.append(neighbour)
        yield front.close(node)


# One best-first search, and those that differ from it only in how they score a move.


def best_first(front: Front, moves_of: MovesOf, onward: OnwardMoves | None = None) -> Steps:  # noqa: C901
    """Expands the node with the lowest score plus estimate. `moves_of` says what each move adds.

    Calls would take a fifth of the time, so the usual front's `reach` and `close` are inlined, and
    `onward`, if it is given, is read in place of `moves_of`.
    """
    best_score, estimate, goals, skipped = front.best_score, front.estimate, front.goals, 0
    came_from, closed, expanded = front.came_from, front.closed, front.expanded
    queued, queued_from, queued_rank = front.queued, front.queued_from, front.queued_rank
    reopens, pop_index = front.reopens, -1 if front.space.ties is Ties.NEWEST else 0
    (by_arrival, kinds), tie_key = onward or ({}, b""), front.space.tie_key
    # Ties are common, so the heap holds each priority once, beside a list of its nodes.
    lowest, next_nodes = estimate[front.root], [front.root]
    priorities, frontier = [lowest], {lowest: next_nodes}
    while priorities:
        if priorities[0] is not lowest:
            next_nodes = frontier[lowest := priorities[0]]
        if not next_nodes:
            del frontier[heappop(priorities)]
            continue
        node = next_nodes.pop(pop_index)
        if (so_far := best_score[node]) == SETTLED or (reopens and not front.is_waiting(node)):
            if not (skipped := skipped + 1) % PAUSE_EVERY:
                yield None
            continue
        if node in goals:
            yield front.close(node)
            return
        moves = by_arrival[node - came_from[node]][kinds[node]] if onward else moves_of(node)
        for offset, cost in moves:
            if (score := so_far + cost) < best_score[neighbour := node + offset]:
                priority = score + estimate[neighbour]
                if reopens:
                    front.reach(neighbour, node, score)
                else:
                    best_score[neighbour], came_from[neighbour] = score, node
                    queued.append(neighbour)
                    queued_from.append(node)
                    queued_rank.append(priority)
                tied = next_nodes if priority == lowest else frontier.get(priority)
                if tied is None:
                    frontier[priority] = [neighbour]
                    heappush(priorities, priority)
                elif tie_key is None:
                    tied.append(neighbour)
                else:
                    insort(tied, neighbour, key=tie_key)
        if reopens:
            front.close(node)
        else:
            expanded.append(node)
            closed[node], best_score[node], front.radius = len(expanded), SETTLED, so_far
        yield node


def priced(front: Front, rate: ByNode) -> MovesOf:
    """Returns moves that each cost their length times the `rate` of the node the path enters."""
    moves = front.moves
    if front.backward:
        return lambda node: [(offset, length * rate[node]) for offset, length in moves(node)]
    return lambda node: [(offset, length * rate[node + offset]) for offset, length in moves(node)]


def at_cost(front: Front) -> MovesOf:
    """Returns moves with their true costs. In a space with no weights, these are their lengths."""
    return priced(front, front.space.weights) if front.space.has_weights else front.moves


def cheapest_first(front: Front) -> Steps:
    """Searches best first by true cost, without trying moves that the parent's own have beaten."""
    is_plain = not (front.space.has_weights or front.backward or front.reopens)
    onward = front.space.onward_moves(front.root) if is_plain else None
    return best_first(front, at_cost(front), onward)


def estimate_by_heuristic(front: Front, h: Distances | None = None) -> Pausable[None]:
    """Makes a front add the heuristic, times its factor, to each node's score."""
    h, factor = (yield from front.use_heuristic(h)), front.space.heuristic_weight
    scaled = h if factor == 1 else (yield from front.space.tabulate(lambda part: h[part] * factor))
    front.set_estimate(flat_view(scaled))


def dijkstra(leg: Leg) -> Steps:
    return cheapest_first(leg.forward)


def a_star(leg: Leg) -> Steps:
    def stages() -> Iterator[Steps]:
        if leg.space.reopens:
            yield leg.use_front(ReopeningFront)
        yield estimate_by_heuristic(leg.forward)
        yield cheapest_first(leg.forward)

    return chain.from_iterable(stages())  # `yield from` would slow every step


def greedy(leg: Leg) -> Steps:
    """Ranks by the heuristic alone. Moves cost nothing, so a node keeps its first parent."""
    front = leg.forward
    front.set_estimate(flat_view((yield from front.use_heuristic())))
    yield from best_first(front, priced(front, bytes(leg.space.size)))


def swarm(leg: Leg) -> Steps:
    yield from best_first(leg.forward, (yield from _swarm_prices(leg.forward)))


def _swarm_prices(front: Front) -> Pausable[MovesOf]:
    """Returns moves that each add c + h² to the running sum."""
    yield from front.use_heuristic()
    moves, h = at_cost(front), front.heuristic
    return lambda node: [(offset, c + (d := h[node + offset]) * d) for offset, c in moves(node)]


def convergent_swarm(leg: Leg) -> Steps:
    """Ranks nodes by the running sum of c·h⁷."""
    distances = yield from leg.forward.use_heuristic()
    weights = np.frombuffer(leg.space.weights, np.uint8)

    def rates(part: slice) -> Distances:
        h = distances[part]
        # Multiplied out, because libraries round a power differently from one machine to the next.
        return weights[part] * (h * h * h * h * h * h * h)

    rate = yield from leg.space.tabulate(rates)
    yield from best_first(leg.forward, priced(leg.forward, flat_view(rate)))


# The searches that grow from both ends in turn.


def bidirectional_swarm(leg: Leg) -> Steps:
    """Searches from both ends, until one side expands a node that the other has reached."""
    fronts, searches = (leg.forward, (yield from leg.add_backward_front())), []
    for front in fronts:
        searches.append(best_first(front, (yield from _swarm_prices(front))))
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
    turns = cycle(fronts)
    for node in _alternate([cheapest_first(front) for front in fronts]):
        yield node
        if node is None:
            continue
        for candidate in node, *(node + offset for offset, _length in next(turns).moves(node)):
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


# The depth-first searches that start again and again, each time with a higher limit.


def iterative_deepening(leg: Leg) -> Steps:
    moves = leg.space.moves_from
    front = yield from leg.use_front(ReopeningFront)
    front.counts_moves = True
    yield from _deepen(front, lambda node: [(to, 1) for to, _length in moves(node)])


def ida_star(leg: Leg) -> Steps:
    front = yield from leg.use_front(ReopeningFront)
    yield from estimate_by_heuristic(front)
    yield from _deepen(front, at_cost(front))


def _deepen(front: ReopeningFront, moves_of: MovesOf) -> Steps:
    """Searches within a limit on score plus estimate, and then raises it as little as it can.

    A round keeps each node's best score. Without that it would try every route, and in a space
    with many cycles it would never end.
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
            if node in front.goals:
                yield front.close(node)
                return
            for offset, cost in reversed(moves_of(node)):
                if (score := so_far + cost) < best_score[neighbour := node + offset]:
                    if (rank := score + estimate[neighbour]) > limit:
                        over[neighbour] = min(rank, over.get(neighbour, rank))
                    else:
                        front.reach(neighbour, node, score)
                        stack.append((neighbour, score))
            yield front.close(node)
        left_out = (rank for node, rank in over.items() if best_score[node] == UNREACHED)
        limit = min(left_out, default=UNREACHED)
