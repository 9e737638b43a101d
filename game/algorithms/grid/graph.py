"""A board as the searches see it: numbered nodes, their neighbours and their costs."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from game.algorithms.grid.board import WALL, Board, Cell
from game.algorithms.grid.rules import DIAGONAL, Distances, Heuristic, Moves, Rules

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
        self._lengths = dict(self._moves[-1])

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

    def coordinates(self, nodes: Sequence[int]) -> list[list[int]]:
        """A pair of x and y for each."""
        pairs: list[list[int]] = np.stack(self.places(np.array(nodes, np.intp)), 1).tolist()
        return pairs

    def by_cell(self, by_node: NDArray[np.intc]) -> NDArray[np.intc]:
        return by_node.reshape(self.rows, self.stride)[1:-1, 1:-1]

    @property
    def distances_from_corner(self) -> Distances:
        """The heuristic for any number of rows down and columns across."""
        return _distances_from_corner(self.rules.heuristic, self.rows, self.stride)

    def distances_to(self, goal: int) -> Distances:
        """The heuristic, for every node."""
        row, column = divmod(goal, self.stride)
        from_corner = self.distances_from_corner
        distances = np.empty_like(from_corner)
        # Each quarter round the goal is the same table, mirrored.
        for down, across in product((1, -1), repeat=2):
            quarter = distances[row::down, column::across]
            quarter[:] = from_corner[: quarter.shape[0], : quarter.shape[1]]
        return distances.ravel()

    def heading(self, start: int, end: int) -> tuple[int, int]:
        """The direction from one node to another, each way as -1, 0 or 1."""
        across = end % self.stride - start % self.stride
        down = end - start - across
        return across and (1 if across > 0 else -1), down and (1 if down > 0 else -1)

    def entered(self, start: int, end: int) -> range:
        """The nodes that a move, or a jump along a line, enters."""
        dx, dy = self.heading(start, end)
        offset = dy * self.stride + dx
        return range(start + offset, end + offset, offset)

    def filled_in(self, route: list[int]) -> list[int]:
        """With the nodes that its jumps pass over."""
        path = route[:1]
        for start, end in pairwise(route):
            path += (end,) if end - start in self._lengths else self.entered(start, end)
        return path

    def hop_cost(self, start: int, end: int) -> float:
        """Of one move or jump."""
        length = self._lengths.get(end - start)
        return length * self.weights[end] if length else self.cost(self.filled_in([start, end]))

    def cost(self, path: Sequence[int]) -> float:
        """The true cost of going through these nodes one by one, whatever a search ignored."""
        nodes = np.array(path, np.intp)
        weights, offsets = self.padded.ravel()[nodes[1:]], np.abs(np.diff(nodes))
        straight = int(weights[(offsets == 1) | (offsets == self.stride)].sum())
        diagonal = int(weights.sum()) - straight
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


@lru_cache(maxsize=1)
def _distances_from_corner(heuristic: Heuristic, rows: int, columns: int) -> Distances:
    across, down = (np.arange(count, dtype=np.float64) for count in (columns, rows))
    return heuristic.distance(across, down[:, None])


@lru_cache(maxsize=8)
def _moves_by_exits(stride: int, directions: tuple[tuple[int, int], ...]) -> list[tuple[Move, ...]]:
    moves = [(dy * stride + dx, DIAGONAL if dx and dy else 1.0) for dx, dy in directions]
    return [
        tuple(move for bit, move in enumerate(moves) if exits >> bit & 1)
        for exits in range(1 << len(moves))
    ]
