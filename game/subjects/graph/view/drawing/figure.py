"""Where a small graph's nodes and edges are at one scale, before any label is placed."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.subjects.graph.model.graph import Graph
from game.ui.geometry import Point, between, curve

Array = NDArray[np.float64]

_PIECES = 12  # of a curved edge
_MOST_DETOURS = 24  # with more, the graph is a tangle that they would not help
_DIRECTIONS = np.radians(np.arange(0, 360, 15))


class Figure:
    """Its points are in layout units, from where the stage's 0,0 is in the window."""

    def __init__(self, graph: Graph, centres: Array, radii: Sequence[float]) -> None:
        self.centres: list[Point] = [(x, y) for x, y in centres.tolist()]
        self.radii = radii  # with any ring that always surrounds the node
        self._taken: list[list[float]] = [[] for _ in radii]  # the angles at which edges leave
        self.lines: list[list[Point]] = [[] for _ in graph.edges]  # from rim to rim
        pairs = {edge[:2] for edge in graph.edges}
        detours = _detours(graph, centres, np.array(radii))
        for index, (source, target, *_) in enumerate(graph.edges):
            if source != target:
                bend = detours[index]
                # If this one goes round a node on its right, the opposite one moves out.
                if (target, source) in pairs and bend >= 0:
                    length = math.dist(self.centres[source], self.centres[target])
                    bend += min(max(length * 0.11, 9), 20)
                self.lines[index] = self._line(source, target, bend)
        for index, (source, target, *_) in enumerate(graph.edges):
            if source == target:
                self.lines[index] = self._loop(source)
        pieces = [(*a, *b, at) for at, line in enumerate(self.lines) for a, b in pairwise(line)]
        table = np.array(pieces, float).reshape(-1, 5)
        self.segments, self.edge_of_segment = table[:, :4], table[:, 4].astype(np.intp)

    def claim_direction(self, node: int, wanted: float) -> float:
        """Returns an angle from the node that is clear of its edges and near to the wanted one."""
        clearance = _between(_DIRECTIONS[:, None], np.array(self._taken[node])).min(1, initial=1.3)
        angle = float(_DIRECTIONS[np.argmax(clearance - _between(_DIRECTIONS, wanted) / 8)])
        self._taken[node] += [angle - 0.4, angle + 0.4]
        return angle

    def _line(self, source: int, target: int, bend: float) -> list[Point]:
        """Returns an edge whose middle is `bend` to the left of the straight line."""
        start, end = self.centres[source], self.centres[target]
        length = math.dist(start, end)
        if length <= self.radii[source] + self.radii[target]:
            return [between(start, end, 0.5)] * 2
        (x, y), lean = between(start, end, 0.5), 2 * bend / length
        pull = x + (end[1] - start[1]) * lean, y - (end[0] - start[0]) * lean
        start, end = self._leave(source, pull), self._leave(target, pull)
        if not bend:
            return [start, end]
        return curve(start, between(start, pull, 2 / 3), between(end, pull, 2 / 3), end, _PIECES)

    def _leave(self, node: int, towards: Point) -> Point:
        x, y = centre = self.centres[node]
        self._taken[node].append(angle := math.atan2(towards[1] - y, towards[0] - x))
        return polar(centre, angle, self.radii[node])

    def _loop(self, node: int) -> list[Point]:
        angle = self.claim_direction(node, -math.pi / 2)
        centre, radius = self.centres[node], self.radii[node]
        reach = radius * 2.2 + 22
        return curve(
            polar(centre, angle - 0.45, radius),
            polar(centre, angle - 0.6, reach),
            polar(centre, angle + 0.6, reach),
            polar(centre, angle + 0.45, radius),
            2 * _PIECES,
        )


def polar(centre: Point, angle: float, distance: float) -> Point:
    return centre[0] + math.cos(angle) * distance, centre[1] + math.sin(angle) * distance


def distances_to(segments: Array, point: Point) -> Array:
    """Returns how far a point is from each segment, which is a row of x, y, x, y."""
    along, to_point = segments[:, 2:] - segments[:, :2], point - segments[:, :2]
    shares = (along * to_point).sum(1) / np.maximum((along * along).sum(1), 1e-12)
    distances: Array = np.hypot(*(to_point - along * shares.clip(0, 1)[:, None]).T)
    return distances


def _between(angles: Array, others: Array | float) -> Array:
    return np.abs((angles - others + math.pi) % math.tau - math.pi)


def _detours(graph: Graph, centres: Array, radii: Array) -> list[float]:
    """Returns how far each edge bends to pass a node. Under one, it would look like two edges."""
    ends = np.array([edge[:2] for edge in graph.edges], np.intp).reshape(-1, 2)
    points = centres @ np.array([1, 1j])
    starts = points[ends[:, :1]]
    along = points[ends[:, 1:]] - starts
    lengths = np.maximum(np.abs(along), 1e-9)
    seen = (points - starts) * along.conj() / lengths  # ahead, and to the right
    is_between = (seen.real > 2 * radii) & (seen.real < lengths - 2 * radii)
    is_in_way = is_between & (np.abs(seen.imag) < radii + 1)
    if is_in_way.any(1).sum() > _MOST_DETOURS:
        return [0] * len(ends)
    shares = (seen.real / lengths).clip(0.15, 0.85)
    heights = 4 * shares * (1 - shares)  # of a curve there, if its middle's is 1
    left, right = (
        np.where(is_in_way, (radii + 10 + side * seen.imag) / heights, 0).max(1) for side in (-1, 1)
    )
    bends: list[float] = np.where(left <= right + 0.01, left, -right).tolist()
    return bends
