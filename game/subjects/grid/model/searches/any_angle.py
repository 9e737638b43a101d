"""Theta* (Nash, Daniel, Koenig and Felner, 2007), and the straight lines that its path takes."""

import math
from heapq import heappop, heappush
from itertools import count, pairwise
from typing import cast

import numpy as np

from game.search.fronts import PAUSE_EVERY, SETTLED, Front, Leg, Steps, uint_array
from game.search.searches import estimate_by_heuristic
from game.search.space import NOWHERE, Nodes, Pausable, Ties
from game.subjects.grid.model.board import WALL
from game.subjects.grid.model.graph import BoardGraph, PathTotals
from game.subjects.grid.model.rules import HEURISTICS

USUAL_HEURISTIC = HEURISTICS["euclidean"]  # the others overestimate a straight line
_LEAST_GAIN = 1e-9  # so that rounding never makes an equally long route look shorter


class AnyAngleFront(Front):
    """A front in which a node's parent may be any node in sight of it."""

    space: BoardGraph

    def prepare(self) -> Pausable[None]:
        yield from super().prepare()
        self.queued_parent = uint_array(NOWHERE)
        self._places = np.zeros(self.space.size, np.uintc).data  # of each latest entry

    def reach_from(self, node: int, expanding: int, parent: int, score: float) -> None:
        self._places[node] = len(self.queued)
        self.reach(node, expanding, score)
        self.came_from[node] = parent
        self.queued_parent.append(parent)

    def rank(self, node: int) -> float:
        return self.queued_rank[self._places[node]]

    def hop_cost(self, parent: int, node: int) -> float:
        return line_cost(self.space, parent, node)

    def measure(self, path: Nodes) -> Pausable[PathTotals]:
        length = cost = 0.0
        for number, leg in enumerate(pairwise(path.data), 1):
            length += math.dist(*map(self.space.cell, leg))
            cost += self.hop_cost(*leg)
            if not number % 256:
                yield
        return PathTotals(other_length=length, other_cost=cost)


def theta_star(leg: Leg) -> Steps:
    front = yield from leg.use_front(AnyAngleFront)
    graph, stride = front.space, front.space.stride
    h = yield from graph.heuristic(front.target, graph.rules.chosen_heuristic or USUAL_HEURISTIC)
    yield from estimate_by_heuristic(front, h)
    is_clear, best_score, skipped = LinesOfSight(graph).is_clear, front.best_score, 0
    settled = cast(list[float], np.zeros(graph.size).data)  # the score of each expanded node
    turns = count(0, -1 if graph.ties is Ties.NEWEST else 1)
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


class LinesOfSight:
    def __init__(self, graph: BoardGraph) -> None:
        self._graph = graph
        self._by_column = graph.padded.T.tobytes()

    def is_clear(self, start: int, end: int) -> bool:
        """Says whether a line touches no part of any wall, not even a corner."""
        graph = self._graph
        (y, x), (end_y, end_x) = divmod(start, graph.stride), divmod(end, graph.stride)
        if abs(end_x - x) >= abs(end_y - y):
            return _is_clear(graph.weights, graph.stride, x, y, end_x, end_y)
        return _is_clear(self._by_column, graph.rows, y, x, end_y, end_x)


def line_cost(graph: BoardGraph, start: int, end: int) -> float:
    """Returns a line's length, with each part of it multiplied by the weight of its cell."""
    (y, x), (end_y, end_x) = divmod(start, graph.stride), divmod(end, graph.stride)
    across, down = end_x - x, end_y - y
    if not graph.board.has_weights:
        return math.hypot(across, down)
    crossings = [(np.arange(abs(span)) + 0.5) / abs(span) for span in (across, down) if span]
    ends = np.sort(np.concatenate([[0, 1], *crossings]))
    middles = (ends[:-1] + ends[1:]) / 2
    rows, columns = (
        np.rint(at + span * middles).astype(int) for at, span in ((y, down), (x, across))
    )
    return math.hypot(across, down) * float(np.diff(ends) @ graph.padded[rows, columns])


def _is_clear(cells: bytes, stride: int, x: int, y: int, end_x: int, end_y: int) -> bool:
    """Looks at a line that is at most 45° from a row. It touches one run of cells in each row."""
    if end_x < x:
        x, y, end_x, end_y = end_x, end_y, x, y
    across, rows = end_x - x, abs(end_y - y)
    row, to_next_row, first = y * stride + x, stride if end_y > y else -stride, 0
    # The line leaves each row `crossing / (2 * rows)` cells along. Integers keep corners exact.
    for crossing in range(across, 2 * rows * across, 2 * across or 1):
        if cells.find(WALL, row + first, row + (crossing + rows) // (2 * rows) + 1) >= 0:
            return False
        row, first = row + to_next_row, -((rows - crossing) // (2 * rows))
    return cells.find(WALL, row + first, row + across + 1) < 0
