"""A board as the searches see it: numbered nodes, their neighbours and their costs."""

import math
from collections.abc import Callable, Generator, Hashable, Iterator, Sequence
from functools import cached_property, lru_cache
from operator import add
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from game.subjects.grid.model.board import WALL, Board, Cell, line_between
from game.subjects.grid.model.changes import BoardHistory
from game.subjects.grid.model.rules import DIAGONAL_COST, Distances, Heuristic, Moves, Rules

# What a move adds to a node's number, and the move's length.
Move = tuple[int, float]
Nodes = NDArray[np.uintc]

_Result = TypeVar("_Result")
# Work that pauses often, so that a frame can be drawn, and then returns a result.
Pausable = Generator[None, None, _Result]

_CELLS_IN_A_BAND = 1 << 16


def true_cost(straight: int, diagonal: int) -> float:
    """Returns a path's cost, from the weights that its straight and its diagonal moves enter."""
    return int(straight) + int(diagonal) * math.sqrt(2) if diagonal else int(straight)


class PathTotals(NamedTuple):
    """A path's moves and weights. Integers are summed separately, to avoid rounding errors."""

    straight_moves: int = 0
    diagonal_moves: int = 0
    straight_weights: int = 0
    diagonal_weights: int = 0
    other_length: float = 0  # of the hops that are longer than one move
    other_cost: float = 0

    @property
    def length(self) -> float:
        return true_cost(self.straight_moves, self.diagonal_moves) + self.other_length

    @property
    def cost(self) -> float:
        return true_cost(self.straight_weights, self.diagonal_weights) + self.other_cost

    def plus(self, other: "PathTotals") -> "PathTotals":
        return PathTotals._make(map(add, self, other))


def bands(rows: int, columns: int) -> Iterator[slice]:
    """Cuts a table's rows into bands that each take a small part of a frame to fill."""
    height = max(1, _CELLS_IN_A_BAND // columns)
    return (slice(top, min(rows, top + height)) for top in range(0, rows, height))


class Graph:
    """A board whose cells are numbered row by row. A border of walls keeps every move inside."""

    def __init__(self, board: Board, rules: Rules, history: BoardHistory | None = None) -> None:
        """Only a walker reads `history`. Every other search sees the board as it is now."""
        self.history = history
        self.board = board
        self.rules = rules
        self.rows, self.stride = board.height + 2, board.width + 2
        self.padded = np.zeros((self.rows, self.stride), np.uint8)
        self.padded[1:-1, 1:-1] = board.terrain
        self.weights = self.padded.tobytes()
        # One byte of legal moves for each node, and the moves that each byte stands for.
        self._exits = b""
        self._moves = _moves_by_exits(self.stride, rules.directions)
        self._lengths = dict(self._moves[-1])
        self._distances: WeakValueDictionary[Hashable, Distances] = WeakValueDictionary()
        self.tables: dict[Hashable, Any] = {}  # what a search keeps for its next query

    def prepare(self) -> Pausable[None]:
        """Finds the legal moves, once. Call it before `moves_from`."""
        if not self._exits:
            exits = np.zeros_like(self.padded)
            for band in bands(self.board.height, self.stride):
                exits[1:-1, 1:-1][band] = self._exits_within(
                    self.padded[band.start : band.stop + 2]
                )
                yield
            self._exits = exits.tobytes()

    def moves_from(self, node: int) -> Sequence[Move]:
        return self._moves[self._exits[node]]

    def node(self, cell: Cell) -> int:
        return (cell.y + 1) * self.stride + cell.x + 1

    def cell(self, node: int) -> Cell:
        row, column = divmod(int(node), self.stride)
        return Cell(column - 1, row - 1)

    def xs_and_ys(self, nodes: NDArray[np.integer]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Returns the x and the y coordinates of the nodes, as two arrays."""
        rows, columns = np.divmod(nodes.astype(np.intp), self.stride)
        return columns - 1, rows - 1

    def coordinates(self, nodes: Nodes) -> list[list[int]]:
        """Returns an [x, y] pair for each node."""
        pairs: list[list[int]] = np.stack(self.xs_and_ys(nodes), 1).tolist()
        return pairs

    def by_cell(self, by_node: NDArray[np.intc]) -> NDArray[np.intc]:
        """Returns a view of a table of nodes, by row and column and without the border."""
        return by_node.reshape(self.rows, self.stride)[1:-1, 1:-1]

    @cached_property
    def scratch(self) -> Nodes:
        """Returns a shared buffer with one number for each node. The next user overwrites it."""
        return np.empty(len(self.weights), np.uintc)

    def tabulate(self, values: Callable[[slice], Distances]) -> Pausable[Distances]:
        """Fills a table by row and column. `values` returns the values for a slice of rows."""
        table = np.empty((self.rows, self.stride))
        for band in bands(self.rows, self.stride):
            table[band] = values(band)
            yield
        return table

    def distances_to(self, goal: int, heuristic: Heuristic) -> Pausable[Distances]:
        """Returns the heuristic at every node. The searches in a race share the table."""
        if (table := self._distances.get((goal, heuristic))) is None:
            row, column = divmod(goal, self.stride)
            across = np.abs(np.arange(self.stride, dtype=np.float64) - column)
            down = np.abs(np.arange(self.rows, dtype=np.float64) - row)[:, None]
            distance = heuristic.distance
            table = yield from self.tabulate(lambda band: distance(across, down[band]))
        return self._distances.setdefault((goal, heuristic), table)

    def heading(self, start: int, end: int) -> tuple[int, int]:
        """Returns the direction from one node to another as (dx, dy), each -1, 0 or 1."""
        across = end % self.stride - start % self.stride
        down = end - start - across
        return across and (1 if across > 0 else -1), down and (1 if down > 0 else -1)

    def filled_in(self, waypoints: Nodes) -> Nodes:
        """Adds the nodes between waypoints on one row, column or diagonal.

        A hop at any other angle stays one straight line.
        """
        across, down = (np.abs(np.diff(values)) for values in self.xs_and_ys(waypoints))
        is_aligned = (across == down) | (across == 0) | (down == 0)
        counts = np.where(is_aligned, np.maximum(across, down), 1)
        offsets = np.repeat(np.diff(waypoints.astype(np.intp)) // np.maximum(counts, 1), counts)
        return np.concatenate([waypoints[:1], offsets]).cumsum().astype(np.uintc)

    def hop_cost(self, start: int, end: int) -> float:
        """Returns the cost of a straight hop: its length times the mean weight that it enters."""
        if length := self._lengths.get(end - start):
            return length * self.weights[end]
        (x, y), (end_x, end_y) = ends = self.cell(start), self.cell(end)
        if x != end_x and y != end_y and abs(end_x - x) != abs(end_y - y):
            entered = [self.board[cell] for cell in line_between(*ends)][1:]
            return math.dist(*ends) * sum(entered) / len(entered)
        dx, dy = self.heading(start, end)
        weights = sum(self.weights[end : start : -(dy * self.stride + dx)])
        return true_cost(0, weights) if dx and dy else weights

    def totals(self, path: Nodes) -> "PathTotals":
        """Measures a path. Its hops may have any length and any angle."""
        nodes = path.astype(np.intp)
        weights, offsets = self.padded.ravel()[nodes[1:]], np.abs(np.diff(nodes))
        straight = (offsets == 1) | (offsets == self.stride)
        diagonal = np.abs(offsets - self.stride) == 1
        others = [path[hop : hop + 2].tolist() for hop in np.flatnonzero(~(straight | diagonal))]
        return PathTotals(
            int(straight.sum()),
            int(diagonal.sum()),
            int(weights[straight].sum(dtype=np.intp)),
            int(weights[diagonal].sum(dtype=np.intp)),
            sum(math.dist(*map(self.cell, ends)) for ends in others),
            sum(self.hop_cost(*ends) for ends in others),
        )

    def _exits_within(self, rows: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """Returns a bit mask of legal moves for each of these cells, except the outer ones."""
        is_open, moves = rows != WALL, self.rules.moves

        def open_at(dx: int, dy: int) -> NDArray[np.bool_]:
            return np.asarray(is_open[1 + dy : len(rows) - 1 + dy, 1 + dx : self.stride - 1 + dx])

        exits = np.zeros_like(rows[1:-1, 1:-1])
        for bit, (dx, dy) in enumerate(self.rules.directions):
            legal = open_at(dx, dy)
            if dx and dy and moves is not Moves.SQUEEZE:
                one, other = open_at(dx, 0), open_at(0, dy)
                legal = legal & (one | other if moves is Moves.CUT else one & other)
            exits |= legal * np.uint8(1 << bit)
        return exits


@lru_cache(maxsize=8)
def _moves_by_exits(stride: int, directions: tuple[tuple[int, int], ...]) -> list[tuple[Move, ...]]:
    moves = [(dy * stride + dx, DIAGONAL_COST if dx and dy else 1.0) for dx, dy in directions]
    return [
        tuple(move for bit, move in enumerate(moves) if exits >> bit & 1)
        for exits in range(1 << len(moves))
    ]
