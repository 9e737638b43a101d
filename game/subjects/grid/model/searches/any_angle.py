"""Theta* (Nash, Daniel, Koenig and Felner, 2007), whose path turns only at corners."""

import math
from heapq import heappop, heappush
from itertools import count, pairwise

import numpy as np

from game.subjects.grid.model.fronts import (
    NOWHERE,
    PAUSE_EVERY,
    SETTLED,
    Front,
    Leg,
    Steps,
    flat_table,
    uint_array,
)
from game.subjects.grid.model.graph import Nodes, PathTotals, Pausable
from game.subjects.grid.model.rules import HEURISTICS, Ties
from game.subjects.grid.model.searches.best_first import estimate_by_heuristic
from game.subjects.grid.model.sight import LinesOfSight, line_cost

USUAL_HEURISTIC = HEURISTICS["euclidean"]  # the others overestimate a straight line
_LEAST_GAIN = 1e-9  # so that rounding never makes an equally long route look shorter


class AnyAngleFront(Front):
    """A front in which a node's parent may be any node in sight of it."""

    def prepare(self) -> Pausable[None]:
        yield from super().prepare()
        self.queued_parent = uint_array(NOWHERE)
        self._places = np.zeros(len(self.graph.weights), np.uintc).data  # of each latest entry

    def reach_from(self, node: int, expanding: int, parent: int, score: float) -> None:
        self._places[node] = len(self.queued)
        self.reach(node, expanding, score)
        self.came_from[node] = parent
        self.queued_parent.append(parent)

    def rank(self, node: int) -> float:
        return self.queued_rank[self._places[node]]

    def hop_cost(self, parent: int, node: int) -> float:
        return line_cost(self.graph, parent, node)

    def measure(self, path: Nodes) -> Pausable[PathTotals]:
        length = cost = 0.0
        for number, leg in enumerate(pairwise(path.data), 1):
            length += math.dist(*map(self.graph.cell, leg))
            cost += self.hop_cost(*leg)
            if not number % 256:
                yield
        return PathTotals(other_length=length, other_cost=cost)


def theta_star(leg: Leg) -> Steps:
    graph, stride = leg.graph, leg.graph.stride
    front = yield from leg.use_front(AnyAngleFront)
    yield from estimate_by_heuristic(front, graph.rules.chosen_heuristic or USUAL_HEURISTIC)
    is_clear, best_score, skipped = LinesOfSight(graph).is_clear, front.best_score, 0
    settled = yield from flat_table(graph, 0)  # the score of each expanded node
    turns = count(0, -1 if graph.rules.ties is Ties.NEWEST else 1)
    frontier = [(front.estimate[front.root], next(turns), front.root)]
    while frontier:
        node = heappop(frontier)[2]
        if (so_far := best_score[node]) == SETTLED:
            if not (skipped := skipped + 1) % PAUSE_EVERY:
                yield None
            continue
        if node == front.target:
            yield front.close(node)
            return
        parent = front.came_from[node] or node
        parents_score = so_far if parent == node else settled[parent]
        parent_y, parent_x = divmod(parent, stride)
        for offset, _length in graph.moves_from(node):
            y, x = divmod(neighbour := node + offset, stride)
            via, score = parent, parents_score + math.hypot(x - parent_x, y - parent_y)
            if score >= best_score[neighbour]:
                continue  # going by way of this node would be longer still
            if not is_clear(parent, neighbour):
                via, score = node, so_far + (1 if abs(offset) in (1, stride) else math.sqrt(2))
            if score + _LEAST_GAIN < best_score[neighbour]:
                front.reach_from(neighbour, node, via, score)
                heappush(frontier, (front.queued_rank[-1], next(turns), neighbour))
        settled[node] = so_far
        yield front.close(node)
