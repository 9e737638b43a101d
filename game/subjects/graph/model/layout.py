"""Gives positions to a graph that has none. The same graph always gets the same ones."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.subjects.graph.model.graph import Graph, Point

Places = NDArray[np.float64]  # x and y are the last axis
Indices = NDArray[np.intp]

SPACING = 150  # between neighbours
_MOST_RELAXED = 300  # nodes; the time that it takes grows with their square
_MOST_COMPARED_NODES, _MOST_COMPARED_EDGES = 60, 150  # in a part that is laid out several ways
_ROUNDS = 80
_ASPECT = 1.5  # the width to aim for, over the height
_CLEARANCE = 0.3  # between a node and another's edge, where neighbours are 1 apart


class _Walk(NamedTuple):
    """The nodes in breadth-first order, one connected part after another."""

    order: Indices
    depths: Indices  # in that order
    firsts: Indices  # where each part begins in the order


@lru_cache(maxsize=4)
def positioned(graph: Graph, start: int = 0) -> tuple[Point, ...]:
    """Returns the graph's own positions, or else tidy ones with the start on the left."""
    if graph.positions or not graph.names:
        return graph.positions
    count, ends = len(graph.names), ends_of(graph)
    walk = _walk(count, ends, start)
    ends = np.argsort(walk.order)[ends]
    if count > _MOST_RELAXED:
        places = _in_layers(walk)
    else:
        parts = [
            _relaxed(stop - first, ends[(first <= ends[:, 0]) & (ends[:, 0] < stop)] - first)
            for first, stop in pairwise([*walk.firsts.tolist(), count])
        ]
        places = np.concatenate(parts)
    places = _side_by_side(places, walk.firsts)[np.argsort(walk.order)]
    xs, ys = (places * SPACING).round().T.tolist()
    return tuple(zip(xs, ys, strict=True))


def crossings(graph: Graph, positions: tuple[Point, ...]) -> int:
    """Counts the pairs of edges that cross. It is for small graphs."""
    return int(_crossings(np.array([positions], float), _distinct(ends_of(graph)))[0])


def ends_of(graph: Graph) -> Indices:
    """Returns a row for each edge, with its source and its target."""
    return np.array([[edge[end] for edge in graph.edges] for end in (0, 1)], np.intp).T


def _distinct(ends: Indices) -> Indices:
    """Returns each pair of neighbours once."""
    return np.unique(np.sort(ends[ends[:, 0] != ends[:, 1]]), axis=0)


def _walk(count: int, ends: Indices, start: int) -> _Walk:
    sources = ends.ravel()
    neighbours = ends[:, ::-1].ravel()[np.argsort(sources, kind="stable")].tolist()
    bounds = [0, *np.bincount(sources, minlength=count).cumsum().tolist()]
    depths, firsts = [-1] * count, []
    order: list[int] = []
    for root in (start, *range(count)):
        if depths[root] < 0:
            depths[root], part = 0, [root]
            for node in part:
                for neighbour in neighbours[bounds[node] : bounds[node + 1]]:
                    if depths[neighbour] < 0:
                        depths[neighbour] = depths[node] + 1
                        part.append(neighbour)
            firsts.append(len(order))
            order += part
    return _Walk(np.array(order), np.array(depths)[order], np.array(firsts))


def _in_layers(walk: _Walk) -> Places:
    """Puts the nodes of each depth in a column, spread over the height of the tallest."""
    count = len(walk.order)
    tops = np.flatnonzero((np.diff(walk.depths, prepend=-1) != 0) | (walk.depths == 0))
    heights = np.diff(tops, append=count)
    shares = (np.arange(count) - np.repeat(tops, heights) + 0.5) / np.repeat(heights, heights)
    sizes = np.diff(walk.firsts, append=count)
    tallest, deepest = (
        np.repeat(np.maximum.reduceat(each, walk.firsts), sizes)
        for each in (np.repeat(heights, heights), walk.depths)
    )
    # Few tall columns are set further apart, or the part would be a thin upright strip.
    gaps = np.maximum(1, (tallest - 1) * _ASPECT / np.maximum(deepest, 1))
    return np.stack([walk.depths * gaps, shares * tallest], 1)


def _side_by_side(places: Places, firsts: Indices) -> Places:
    """Moves the parts into rows."""
    lows = np.minimum.reduceat(places, firsts)
    sizes = np.maximum.reduceat(places, firsts) - lows + 1
    room = max(sizes[:, 0].max() + 1, math.sqrt(sizes.prod(1).sum() * _ASPECT) * 1.2)
    corners, x, y, tallest = [], 0.0, 0.0, 0.0
    for width, height in sizes.tolist():
        if x + width > room:
            x, y, tallest = 0, y + tallest, 0
        corners.append((x, y))
        x, tallest = x + width, max(tallest, height)
    return places + np.repeat(corners - lows, np.diff(firsts, append=len(places)), axis=0)


def _relaxed(count: int, ends: Indices) -> Places:
    """Lays out a connected part from several beginnings, and returns the tidiest."""
    if count <= 2:
        return np.array([[node, 0] for node in range(count)], float)
    ends = _distinct(ends)
    hops = _hops(count, ends)
    is_compared = count <= _MOST_COMPARED_NODES and len(ends) <= _MOST_COMPARED_EDGES
    tries = min(3 * len(ends), 48, 20_000 // count**2) if is_compared else 1
    # The legacy generator's numbers are the same in every version of NumPy.
    places = np.random.RandomState(0).normal(size=(tries, count, 2))
    places[0] = _projected(hops) + places[0] / 20
    places, stress = _majorized(places, hops)
    if is_compared:
        turns = np.arange(count) * math.tau / count  # on a circle, no node is on an edge
        circle = np.stack([np.cos(turns), np.sin(turns)], 1) * max(0.6, count / math.tau)
        places, stress = np.concatenate([places, [circle]]), np.append(stress, stress.max() + 1)
        faults = _crossings(places, ends) + 4 * _crowding(places, ends)
        # Rounded, so that mirror images tie, and the first wins on every machine.
        places = places[[np.argmin((faults + stress).round(3))]]
    best: Places = places[0] / np.median(_lengths(places[0, ends[:, 0]] - places[0, ends[:, 1]]))
    return _turned(best)


def _hops(count: int, ends: Indices) -> NDArray[np.float64]:
    """Returns the fewest edges between each two nodes."""
    hops = np.full((count, count), count, np.int16)
    hops[ends[:, 0], ends[:, 1]] = hops[ends[:, 1], ends[:, 0]] = 1
    np.fill_diagonal(hops, 0)
    for via in range(count):
        np.minimum(hops, hops[:, via, None] + hops[via], out=hops)
    return hops.astype(float)


def _projected(hops: NDArray[np.float64]) -> Places:
    """Returns a rough layout, from each node's distance to the ends of two long paths."""
    west = hops[0].argmax()
    east = hops[west].argmax()
    nearest = np.minimum(hops[west], hops[east])
    north = nearest.argmax()
    south = (np.minimum(nearest, hops[north]) + hops[north]).argmax()
    return np.stack([(hops[west] - hops[east]) / 2, (hops[north] - hops[south]) / 2], 1)


def _majorized(places: Places, hops: NDArray[np.float64]) -> tuple[Places, NDArray[np.float64]]:
    """Moves the nodes of each layout until their distances are near to their hops.

    This is stress majorization. It also returns the stress that is left, for each node.
    """
    inverse = np.divide(1, hops, out=np.zeros_like(hops), where=hops > 0)
    weights = inverse**2
    solver = np.linalg.inv(np.diag(weights.sum(1)) - weights + 1 / len(hops))
    for _ in range(_ROUNDS):
        pulls = inverse / np.maximum(_distances(places), 1e-6)
        places = solver @ (pulls.sum(2, keepdims=True) * places - pulls @ places)
    return places, (weights * (_distances(places) - hops) ** 2).sum((1, 2)) / len(hops)


def _distances(places: Places) -> NDArray[np.float64]:
    across, down = (places[:, :, None, axis] - places[:, None, :, axis] for axis in (0, 1))
    return np.sqrt(across * across + down * down)


def _lengths(vectors: Places) -> NDArray[np.float64]:
    return np.hypot(vectors[..., 0], vectors[..., 1])


def _crossings(places: Places, ends: Indices) -> Indices:
    starts = places[:, ends[:, 0], None]
    along, to_nodes = places[:, ends[:, 1], None] - starts, places[:, None] - starts
    sides = np.sign(along[..., 0] * to_nodes[..., 1] - along[..., 1] * to_nodes[..., 0])
    splits = sides[:, :, ends[:, 0]] * sides[:, :, ends[:, 1]] < 0
    counts: Indices = (splits & splits.transpose(0, 2, 1)).sum((1, 2)) // 2
    return counts


def _crowding(places: Places, ends: Indices) -> NDArray[np.float64]:
    """Measures how much nodes lie on edges that are not theirs."""
    starts = places[:, ends[:, 0], None]
    along, to_nodes = places[:, ends[:, 1], None] - starts, places[:, None] - starts
    lengths = np.maximum(_lengths(along), 1e-6)
    shares = ((along * to_nodes).sum(3) / lengths**2).clip(0, 1)
    gaps = _lengths(to_nodes - shares[..., None] * along) / np.median(lengths, 1, keepdims=True)
    gaps[:, np.arange(len(ends))[:, None], ends] = _CLEARANCE
    crowding: NDArray[np.float64] = (1 - gaps / _CLEARANCE).clip(0).sum((1, 2))
    return crowding


def _turned(places: Places) -> Places:
    """Turns a layout to fill a wide view, with its first node on the left and its second high."""
    points = (places - places.mean(0)) @ np.array([1, 1j])
    turned = np.exp(1j * np.radians(np.arange(0, 360, 3)))[:, None] * points
    widths, heights = np.ptp(turned.real, axis=1), np.ptp(turned.imag, axis=1)
    indents = (turned.real[:, 0] - turned.real.min(1)) / np.maximum(widths, 1e-6)
    sizes = np.maximum(widths / _ASPECT, heights) + heights / 2
    scores = sizes / sizes.min() + indents + 0.15 * (indents > 0) + (heights > widths)
    best = turned[scores.round(3).argmin()]
    # A little stretching is not noticed, and makes room for labels.
    stretch = np.clip(_ASPECT * np.ptp(best.imag) / np.ptp(best.real), 1, 1.3) ** 0.5
    flip = -1 if best[1].imag > best[0].imag else 1
    return np.stack([best.real * stretch, best.imag * flip / stretch], 1)
