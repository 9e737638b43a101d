"""Finds which open cells are connected, fast enough for the largest board."""

import numpy as np
from numpy.typing import NDArray

from game.subjects.grid.model.board import Cell


class Regions:
    """The connected components of a mask."""

    def __init__(self, is_open: NDArray[np.bool_], diagonally: bool = False) -> None:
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
