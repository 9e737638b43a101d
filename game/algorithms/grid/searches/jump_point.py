"""Jump point search (Harabor and Grastien), for eight moves that cut no corner.

It is A* whose neighbours are the next places at which a shortest path might have to turn.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from game.algorithms.grid.board import WALL
from game.algorithms.grid.graph import Move
from game.algorithms.grid.notes import NOWHERE, Front, Leg, table
from game.algorithms.grid.rules import DIAGONAL
from game.algorithms.grid.searches.best_first import best_first


def jump_point(leg: Leg) -> Iterator[int]:
    front = leg.forward
    front.estimate = table(front.look_ahead())
    ignoring_weights = b"\1" * len(leg.graph.weights)
    return best_first(front, rate=ignoring_weights, moves_from=_Jumper(front).jumps_from)


class _Jumper:
    def __init__(self, front: Front) -> None:
        self._front = front
        self._graph = graph = front.graph
        self._directions = graph.rules.directions
        is_open = graph.padded != WALL
        row, column = divmod(front.target, graph.stride)
        # Each row, and each column laid out as a row, marked wherever a straight jump must stop.
        # A jump is then one `find`, which runs at the speed of C.
        self._stops = {
            **{(dx, 0): _stops(is_open, dx, (row, column)) for dx in (1, -1)},
            **{(0, dy): _stops(is_open.T, dy, (column, row)) for dy in (1, -1)},
        }

    def jumps_from(self, node: int) -> list[Move]:
        jumps = []
        for dx, dy in self._worth_trying(node):
            if cells := self._diagonal(node, dx, dy) if dx and dy else self._straight(node, dx, dy):
                jumps.append(
                    (cells * (dy * self._graph.stride + dx), cells * (DIAGONAL if dx and dy else 1))
                )
        return jumps

    def _worth_trying(self, node: int) -> list[tuple[int, int]]:
        """Any other direction is reached at least as cheaply without passing through this node."""
        parent, stride, is_open = (
            self._front.came_from[node],
            self._graph.stride,
            self._graph.weights,
        )
        if parent == NOWHERE:
            return list(self._directions)
        dx, dy = self._graph.heading(parent, node)
        wanted = {(dx, dy), (dx, 0), (0, dy)}
        for side_x, side_y in () if dx and dy else ((dy, dx), (-dy, -dx)):
            beside = node + side_y * stride + side_x
            if is_open[beside] and not is_open[beside - dy * stride - dx]:
                wanted |= {(side_x, side_y), (side_x + dx, side_y + dy)}
        return [direction for direction in self._directions if direction in wanted]

    def _straight(self, node: int, dx: int, dy: int) -> int:
        """The number of cells to the next jump point, or 0 if a wall comes first."""
        graph, stops = self._graph, self._stops[dx, dy]
        here = node if dx else node % graph.stride * graph.rows + node // graph.stride
        cells = stops.find(1, here + 1) - here if dx + dy > 0 else here - stops.rfind(1, 0, here)
        return cells if graph.weights[node + cells * (dy * graph.stride + dx)] else 0

    def _diagonal(self, node: int, dx: int, dy: int) -> int:
        """The same along a diagonal, which stops wherever a straight jump would find something."""
        is_open, down, cells = self._graph.weights, dy * self._graph.stride, 0
        while is_open[node + dx] and is_open[node + down] and is_open[node + dx + down]:
            node, cells = node + dx + down, cells + 1
            if (
                node == self._front.target
                or self._straight(node, dx, 0)
                or self._straight(node, 0, dy)
            ):
                return cells
        return 0


def _stops(is_open: NDArray[np.bool_], along: int, goal: tuple[int, int]) -> bytes:
    """Along each row: the walls, the goal, and the cells where a wall beside has just ended."""
    wall_ends = is_open & ~np.roll(is_open, along, axis=1)
    stops = ~is_open
    stops[1:-1] |= wall_ends[:-2] | wall_ends[2:]
    stops[goal] = True
    return stops.tobytes()
