"""Straight lines between the centres of cells: whether a wall blocks one, and what it costs."""

import math

import numpy as np

from game.subjects.grid.model.board import WALL
from game.subjects.grid.model.graph import Graph


class LinesOfSight:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._by_column = graph.padded.T.tobytes()

    def is_clear(self, start: int, end: int) -> bool:
        """Says whether a line touches no part of any wall, not even a corner."""
        graph = self._graph
        (y, x), (end_y, end_x) = divmod(start, graph.stride), divmod(end, graph.stride)
        if abs(end_x - x) >= abs(end_y - y):
            return _is_clear(graph.weights, graph.stride, x, y, end_x, end_y)
        return _is_clear(self._by_column, graph.rows, y, x, end_y, end_x)


def line_cost(graph: Graph, start: int, end: int) -> float:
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
