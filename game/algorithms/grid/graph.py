"""A board as the searches see it: numbered nodes, their neighbours and their costs."""

from array import array
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from game.algorithms.grid.board import WALL, Board, Cell

# Up, right, down, left: the order in which neighbours are tried.
DIRECTIONS = ((0, -1), (1, 0), (0, 1), (-1, 0))

NEVER = 2**31 - 1
NOWHERE = -1


class Graph:
    """Nodes number the cells row by row, with a ring of walls added so that no move can leave."""

    def __init__(self, board: Board) -> None:
        padded = np.pad(board.terrain, 1, constant_values=WALL)
        self.rows, self.stride = board.height + 2, board.width + 2
        self.weights = padded.tobytes()
        self.offsets = tuple(dy * self.stride + dx for dx, dy in DIRECTIONS)

        # A search finds a node's moves in two lookups: `moves[exits[node]]`.
        is_open = (padded != WALL).ravel().view(np.uint8)
        exits = np.zeros_like(is_open)
        for bit, offset in enumerate(self.offsets):
            exits |= np.roll(is_open, -offset) << bit
        self.exits = exits.tobytes()
        self.moves = [
            tuple(offset for bit, offset in enumerate(self.offsets) if mask >> bit & 1)
            for mask in range(1 << len(self.offsets))
        ]

    def node(self, cell: Cell) -> int:
        return (cell.y + 1) * self.stride + cell.x + 1

    def cell(self, node: int) -> Cell:
        row, column = divmod(node, self.stride)
        return Cell(column - 1, row - 1)

    def by_cell(self, stamps: "array[int]") -> NDArray[np.intc]:
        """A live view of a per-node array, by the board's row and column."""
        return np.frombuffer(stamps, np.intc).reshape(self.rows, self.stride)[1:-1, 1:-1]

    def cost_of_entering(self, nodes: Iterable[int]) -> int:
        return sum(self.weights[node] for node in nodes)

    def distances_to(self, goal: int) -> Sequence[float]:
        """The heuristic: each node's Manhattan distance, which no path can beat."""
        row, column = divmod(goal, self.stride)
        down = np.abs(np.arange(self.rows, dtype=np.float64) - row)
        across = np.abs(np.arange(self.stride, dtype=np.float64) - column)
        distances: Sequence[float] = np.add.outer(down, across).ravel().data
        return distances


class Leg:
    """One search's notes on its way from one marker to the next."""

    def __init__(self, graph: Graph, start: int, goal: int, informed: bool) -> None:
        nodes = len(graph.weights)
        self.start = start
        self.goal = goal
        self.estimate: Sequence[float] = graph.distances_to(goal) if informed else bytearray(nodes)
        self.came_from = array("i", [NOWHERE]) * nodes
        self.cost_so_far = array("d", [float("inf")]) * nodes
        self.cost_so_far[start] = 0
        # The step that expanded each node. Any past state is a comparison with these stamps.
        self.closed = array("i", [NEVER]) * nodes

    def path_to(self, node: int) -> list[int]:
        path = [node]
        while (node := self.came_from[node]) != NOWHERE:
            path.append(node)
        return path[::-1]
