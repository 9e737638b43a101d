"""A board as the searches see it: numbered nodes, their neighbours and their costs."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.algorithms.grid.board import WALL, Board, Cell
from game.algorithms.grid.rules import DIAGONAL, Distances, Moves, Rules

# How far a move takes a node's number, and its length.
Move = tuple[int, float]


class Graph:
    """Nodes number the cells row by row, with a ring of walls added so that no move can leave."""

    def __init__(self, board: Board, rules: Rules) -> None:
        self.board = board
        self.rules = rules
        self.rows, self.stride = board.height + 2, board.width + 2
        self.padded = np.zeros((self.rows, self.stride), np.uint8)
        self.padded[1:-1, 1:-1] = board.terrain
        self.weights = self.padded.tobytes()
        # One byte of legal moves for each node, and the moves that each byte stands for.
        self._exits = self._find_exits().tobytes()
        self._moves = _moves_by_exits(self.stride, rules.directions)

    def moves_from(self, node: int) -> Sequence[Move]:
        return self._moves[self._exits[node]]

    def node(self, cell: Cell) -> int:
        return (cell.y + 1) * self.stride + cell.x + 1

    def cell(self, node: int) -> Cell:
        row, column = divmod(node, self.stride)
        return Cell(column - 1, row - 1)

    def places(self, nodes: NDArray[np.integer]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The x and the y of many nodes."""
        rows, columns = np.divmod(nodes.astype(np.intp), self.stride)
        return columns - 1, rows - 1

    def by_cell(self, by_node: NDArray[np.intc]) -> NDArray[np.intc]:
        return by_node.reshape(self.rows, self.stride)[1:-1, 1:-1]

    def distances_to(self, goal: int) -> Distances:
        """The heuristic, for every node."""
        row, column = divmod(goal, self.stride)
        down = np.abs(np.arange(self.rows, dtype=np.float64) - row)
        across = np.abs(np.arange(self.stride, dtype=np.float64) - column)
        return self.rules.heuristic.distance(across, down[:, None]).ravel()

    def heading(self, start: int, end: int) -> tuple[int, int]:
        """The direction from one node to another, each way as -1, 0 or 1."""
        (y0, x0), (y1, x1) = divmod(start, self.stride), divmod(end, self.stride)
        return (x1 > x0) - (x1 < x0), (y1 > y0) - (y1 < y0)

    def entered(self, start: int, end: int) -> range:
        """The nodes that a move, or a jump along a line, enters."""
        dx, dy = self.heading(start, end)
        offset = dy * self.stride + dx
        return range(start + offset, end + offset, offset)

    def cost(self, path: Sequence[int]) -> float:
        """The true cost of following these nodes, whatever a search ignored."""
        straight = diagonal = 0
        for start, end in pairwise(path):
            entered = self.entered(start, end)
            weight = sum(self.weights[node] for node in entered)
            if abs(entered.step) in (1, self.stride):
                straight += weight
            else:
                diagonal += weight
        return straight + diagonal * math.sqrt(2) if diagonal else straight

    def _find_exits(self) -> NDArray[np.uint8]:
        is_open, moves = self.padded != WALL, self.rules.moves

        def open_at(dx: int, dy: int) -> NDArray[np.bool_]:
            return np.asarray(is_open[1 + dy : self.rows - 1 + dy, 1 + dx : self.stride - 1 + dx])

        exits = np.zeros_like(self.padded)
        for bit, (dx, dy) in enumerate(self.rules.directions):
            legal = open_at(dx, dy)
            if dx and dy and moves is not Moves.SQUEEZE:
                one, other = open_at(dx, 0), open_at(0, dy)
                legal = legal & (one | other if moves is Moves.CUT else one & other)
            exits[1:-1, 1:-1] |= legal * np.uint8(1 << bit)
        return exits


@lru_cache(maxsize=8)
def _moves_by_exits(stride: int, directions: tuple[tuple[int, int], ...]) -> list[tuple[Move, ...]]:
    moves = [(dy * stride + dx, DIAGONAL if dx and dy else 1.0) for dx, dy in directions]
    return [
        tuple(move for bit, move in enumerate(moves) if exits >> bit & 1)
        for exits in range(1 << len(moves))
    ]
