"""Finds which open cells are connected, fast enough for the largest board."""

from functools import cached_property
from heapq import heappop, heappush

import numpy as np
from numpy.typing import NDArray

from game.algorithms.grid.board import Cell
from game.files.boards.sheet import Mask, Terrain, count_codes


class Regions:
    """The connected components of a mask."""

    def __init__(self, is_open: Mask, diagonally: bool = False) -> None:
        self._is_open = is_open
        # Each run of open cells along a row is one node of a union-find.
        starts = is_open.copy()
        starts[:, 1:] &= ~is_open[:, :-1]
        runs = np.cumsum(starts, dtype=np.int32).reshape(is_open.shape)
        runs *= is_open
        pairs = [_touching(runs[:-1], runs[1:])]
        if diagonally:
            pairs += (
                _touching(runs[:-1, 1:], runs[1:, :-1]),
                _touching(runs[:-1, :-1], runs[1:, 1:]),
            )
        roots = _union_find(int(runs.max()) + 1, *np.concatenate(pairs, axis=1))
        self.labels: NDArray[np.int32] = roots[runs]  # 0 where the mask is not set

    def connect(self, first: Cell, second: Cell) -> bool:
        return bool(0 != self.labels[first.y, first.x] == self.labels[second.y, second.x])

    @cached_property
    def largest(self) -> Mask:
        sizes = count_codes(self.labels, int(self.labels.max()) + 1)
        sizes[0] = 0
        largest: Mask = (self.labels == sizes.argmax()) & self._is_open
        return largest


def first_and_last(mask: Mask) -> tuple[Cell, Cell] | None:
    """Returns the first and the last cell of a mask in reading order, or None if it is empty."""
    flags, width = mask.tobytes(), mask.shape[1]
    first, last = flags.find(True), flags.rfind(True)
    if first < 0:
        return None
    return Cell(first % width, first // width), Cell(last % width, last // width)


def bounds_of(mask: Mask) -> tuple[slice, slice]:
    """Returns the rows and the columns of the smallest rectangle round a mask's cells."""
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    if not rows.size:
        return slice(0, 0), slice(0, 0)
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(columns[0]), int(columns[-1]) + 1)


def sides_of(mask: Mask) -> list[Mask]:
    return [mask[0], mask[-1], mask[:, 0], mask[:, -1]]


def walled_part(walls: Mask) -> tuple[slice, slice]:
    """Returns a walled maze without its margin. Round scattered obstacles, there is no margin."""
    inner = walls[bounds := bounds_of(walls)]
    has_full_margin = not any(side.any() for side in sides_of(walls))
    least_walled = 0.55 if has_full_margin else 0.8  # the rest of a side may be doors
    if inner.all() or any(side.mean() < least_walled for side in sides_of(inner)):
        return slice(0, walls.shape[0]), slice(0, walls.shape[1])
    return bounds


def nearest_target(terrain: Terrain, start: Cell, targets: Mask) -> Cell | None:
    """Returns the target that costs the least to reach by straight moves, by Dijkstra's search."""
    stride = terrain.shape[1] + 2
    # A cell costs the same from every side, so the first way to reach it is the cheapest.
    costs, is_target = bytearray(np.pad(terrain, 1).tobytes()), np.pad(targets, 1).tobytes()
    queue = [(0, (start.y + 1) * stride + start.x + 1)]
    while queue:
        cost, node = heappop(queue)
        if is_target[node]:
            return Cell(node % stride - 1, node // stride - 1)
        for neighbour in node - stride, node + 1, node + stride, node - 1:
            if costs[neighbour]:
                heappush(queue, (cost + costs[neighbour], neighbour))
                costs[neighbour] = 0
    return None


def _touching(upper: NDArray[np.int32], lower: NDArray[np.int32]) -> NDArray[np.int32]:
    """Returns the pairs of runs that touch, as two rows."""
    touch = (upper > 0) & (lower > 0)
    touch[:, 1:] &= ~touch[:, :-1]  # each pair once
    return np.stack([upper[touch], lower[touch]])


def _union_find(
    count: int, firsts: NDArray[np.int32], seconds: NDArray[np.int32]
) -> NDArray[np.int32]:
    """Returns the root of each node. Each round joins every root to a lower neighbour."""
    roots = np.arange(count, dtype=np.int32)
    while len(firsts):
        np.minimum.at(roots, np.maximum(firsts, seconds), np.minimum(firsts, seconds))
        while not np.array_equal(higher := roots[roots], roots):
            roots = higher
        firsts, seconds = roots[firsts], roots[seconds]
        apart = firsts != seconds
        firsts, seconds = firsts[apart], seconds[apart]
    return roots
