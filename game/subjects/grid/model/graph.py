"""A board as the searches see it: numbered nodes, their neighbours and their costs."""

import math
from collections.abc import Hashable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from operator import add
from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from game.search.space import NOWHERE, Distances, Move, Nodes, OnwardMoves, Pausable, Space
from game.subjects.grid.model.board import WALL, Board, Cell, line_between
from game.subjects.grid.model.changes import BoardHistory
from game.subjects.grid.model.rules import DIAGONAL_COST, Heuristic, Moves, Rules

_Directions = tuple[tuple[int, int], ...]

_CELLS_IN_A_BAND = 1 << 16
# The latest of `distances_from_corner`. It outlives a graph, since each edit makes a new one.
_from_corner: dict[tuple[Heuristic, int, int], Distances] = {}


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


class BoardGraph(Space[Cell]):
    """A board whose cells are numbered row by row. A border of walls keeps every move inside."""

    reopens = False

    def __init__(self, board: Board, rules: Rules, history: BoardHistory | None = None) -> None:
        """Only a walker reads `history`. Every other search sees the board as it is now."""
        self.history = history
        self.board = board
        self.rules = rules
        self.rows, self.stride = board.height + 2, board.width + 2
        self.padded = np.zeros((self.rows, self.stride), np.uint8)
        self.padded[1:-1, 1:-1] = board.terrain
        super().__init__(self.padded.size, list(board.markers.values()), self.padded.tobytes())
        self.has_weights = board.has_weights
        self.ties, self.heuristic_weight = rules.ties, rules.heuristic_weight
        # One byte of legal moves for each node, and the moves that each byte stands for.
        self._exits = b""
        self._moves = _moves_by_exits(self.stride, rules.directions)
        self._lengths = dict(self._moves[-1])
        self._distances: WeakValueDictionary[Hashable, Distances] = WeakValueDictionary()

    def prepare(self) -> Pausable[None]:
        """Finds the legal moves, once."""
        if not self._exits:
            exits, margin = np.zeros(self.size, np.uint8), self.stride + 1
            for band in bands(self.size - 2 * margin, 1):
                first, stop = band.start + margin, band.stop + margin
                exits[first:stop] = self._exits_within(first, stop)
                yield
            self._exits = exits.tobytes()

    def moves_from(self, node: int) -> Sequence[Move]:
        return self._moves[self._exits[node]]

    moves_into = moves_from  # a move is legal both ways, and is as long

    def onward_moves(self, root: int) -> OnwardMoves:
        by_arrival = _onward_moves(self.stride, self.rules.directions)
        return OnwardMoves(by_arrival | {root - NOWHERE: self._moves}, self._exits)

    def node(self, cell: Cell) -> int:
        return (cell.y + 1) * self.stride + cell.x + 1

    def cell(self, node: int) -> Cell:
        row, column = divmod(int(node), self.stride)
        return Cell(column - 1, row - 1)

    name = cell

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

    def heuristic(self, target: int, heuristic: Heuristic | None = None) -> Pausable[Distances]:
        """Returns a heuristic, by default the rules'. The searches in a race share the table."""
        heuristic = heuristic or self.rules.heuristic
        if (table := self._distances.get((target, heuristic))) is None:
            from_corner = yield from self.distances_from_corner(heuristic)
            table, (row, column) = np.empty_like(from_corner), divmod(target, self.stride)
            # Each quarter round the target is the same table, mirrored.
            for down, across in product((1, -1), repeat=2):
                quarter = table[row::down, column::across]
                for band in bands(*quarter.shape):
                    quarter[band] = from_corner[band, : quarter.shape[1]]
                    if table.size > _CELLS_IN_A_BAND:
                        yield
            table = self._distances.setdefault((target, heuristic), table)
        return table.ravel()

    def distances_from_corner(self, heuristic: Heuristic) -> Pausable[Distances]:
        """Returns a heuristic for any number of rows down and columns across."""
        key = heuristic, self.rows, self.stride
        if (table := self.tables.get(key, _from_corner.get(key))) is None:
            table = np.empty((self.rows, self.stride))
            down, across = (np.arange(count, dtype=np.float64) for count in table.shape)
            for band in bands(*table.shape):
                table[band] = heuristic.distance(across, down[band, None])
                yield
        _from_corner.clear()
        _from_corner[key] = self.tables[key] = table
        return table

    def heading(self, start: int, end: int) -> tuple[int, int]:
        """Returns the direction from one node to another as (dx, dy), each -1, 0 or 1."""
        across = end % self.stride - start % self.stride
        down = end - start - across
        return across and (1 if across > 0 else -1), down and (1 if down > 0 else -1)

    def filled_in(self, waypoints: Nodes) -> Nodes:
        """Adds the nodes between waypoints on one row, column or diagonal.

        A hop at any other angle stays one straight line.
        """
        nodes = waypoints.astype(np.intp)
        rows, columns = np.divmod(nodes, self.stride)
        across, down = np.abs(columns[1:] - columns[:-1]), np.abs(rows[1:] - rows[:-1])
        is_aligned = (across == down) | (across * down == 0)
        counts = np.where(is_aligned, np.maximum(across, down), 1)
        offsets = ((nodes[1:] - nodes[:-1]) // np.maximum(counts, 1)).repeat(counts)
        return np.concatenate([nodes[:1], offsets]).cumsum().astype(np.uintc)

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

    def totals(self, path: Nodes) -> PathTotals:
        """Measures a path. Its hops may have any length and any angle."""
        nodes = path.astype(np.intp)
        weights, offsets = self.padded.take(nodes[1:]), np.abs(nodes[1:] - nodes[:-1])
        is_straight = (offsets == 1) | (offsets == self.stride)
        is_diagonal = np.abs(offsets - self.stride) == 1
        # Most paths are short, and Python adds up a few bytes sooner than numpy begins to.
        straight, diagonal = weights[is_straight].tobytes(), weights[is_diagonal].tobytes()
        others = [path[hop : hop + 2].tolist() for hop in (is_straight == is_diagonal).nonzero()[0]]
        return PathTotals(
            len(straight),
            len(diagonal),
            sum(straight),
            sum(diagonal),
            sum(math.dist(*map(self.cell, ends)) for ends in others),
            sum(self.hop_cost(*ends) for ends in others),
        )

    def _exits_within(self, first: int, stop: int) -> NDArray[np.uint8]:
        """Returns a bit mask of legal moves for each node in a range."""
        margin, moves = self.stride + 1, self.rules.moves
        is_open = (self.padded.ravel()[first - margin : stop + margin] != WALL).view(np.uint8)
        exits, legal = np.zeros(stop - first, np.uint8), {}
        for bit, (dx, dy) in enumerate(self.rules.directions):  # the straight ones come first
            legal[dx, dy] = is_open[margin + dy * self.stride + dx :][: len(exits)]
            if dx and dy and moves is not Moves.SQUEEZE:
                one, other = legal[dx, 0], legal[0, dy]
                legal[dx, dy] = legal[dx, dy] & (one | other if moves is Moves.CUT else one & other)
            exits |= legal[dx, dy] * np.uint8(1 << bit)
        return exits


@lru_cache(maxsize=8)
def _moves_by_exits(stride: int, directions: _Directions) -> list[tuple[Move, ...]]:
    moves = [(dy * stride + dx, DIAGONAL_COST if dx and dy else 1.0) for dx, dy in directions]
    return [
        tuple(move for bit, move in enumerate(moves) if exits >> bit & 1)
        for exits in range(1 << len(moves))
    ]


@lru_cache(maxsize=8)
def _onward_moves(stride: int, directions: _Directions) -> dict[int, list[tuple[Move, ...]]]:
    """Returns `_moves_by_exits` for the offset of each move by which a search may arrive."""
    moves = _moves_by_exits(stride, directions)
    return {
        dy * stride + dx: [moves[exits] for exits in _onward_exits(directions, dx, dy)]
        for dx, dy in directions
    }


@cache
def _onward_exits(directions: _Directions, dx: int, dy: int) -> bytes:
    """Takes out of each byte of exits those that the cell before has a shorter move to."""
    onward = exits = np.arange(1 << len(directions), dtype=np.uint8)
    for bit, (x, y) in enumerate(directions):
        across, down = dx + x, dy + y  # from the cell before
        if (across, down) in ((0, 0), *directions):
            # A diagonal from there passes this cell and one other, which must be open too.
            needed = 1 << directions.index((x - dx, y - dy)) if across and down else 0
            onward = np.where(exits & needed == needed, onward & (255 - (1 << bit)), onward)
    return onward.tobytes()
