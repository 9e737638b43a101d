"""The board's terrain, markers and regions. It is immutable, so every edit returns a new one."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from game.core.errors import InputError
from game.core.i18n import _

# A cell's byte is the cost of entering it, and a wall can't be entered.
WALL = 0
FLOOR = 1
WEIGHTS = range(2, 100)

DEFAULT_SIZE = (41, 23)
LONGEST_SIDE = 4096
MOST_CELLS = 4_194_304


class Cell(NamedTuple):
    x: int
    y: int


class Marker(StrEnum):
    START = "start"
    BOMB = "bomb"
    GOAL = "goal"


def check_size(width: int, height: int, shortest_side: int = 1) -> None:
    if min(width, height) < shortest_side:
        text = _("A {width}×{height} board is too small. Use {side}×{side} or more.")
        raise InputError(text.format(width=width, height=height, side=shortest_side))
    if max(width, height) > LONGEST_SIDE or width * height > MOST_CELLS:
        text = _(
            "A {width}×{height} board is too large. "
            "Use at most {side:,} cells a side and {cells:,} in all."
        )
        raise InputError(
            text.format(width=width, height=height, side=LONGEST_SIDE, cells=MOST_CELLS)
        )


@dataclass(frozen=True)
class Board:
    """An immutable grid of cell costs, with a start, a goal and an optional bomb.

    A marker may stand on a wall. The wall is kept, but is open until the marker leaves.
    """

    width: int
    height: int
    cells: bytes  # row by row
    start: Cell
    goal: Cell
    bomb: Cell | None = None

    def __post_init__(self) -> None:
        check_size(self.width, self.height)
        for cell in self.markers.values():
            if cell not in self:
                text = _("Cell {x},{y} is off the board. Choose from 0,0 to {right},{bottom}.")
                right, bottom = self.width - 1, self.height - 1
                raise InputError(text.format(x=cell.x, y=cell.y, right=right, bottom=bottom))

    @classmethod
    def empty(cls, width: int, height: int) -> Self:
        check_size(width, height, shortest_side=2)
        inset, row = width // 4, height // 2
        floor = bytes([FLOOR]) * (width * height)
        return cls(width, height, floor, Cell(inset, row), Cell(width - 1 - inset, row))

    def check_bomb(self) -> None:
        """Raises InputError if the bomb shares a cell with the start or the goal."""
        if self.bomb in (self.start, self.goal):
            raise InputError(
                _("The bomb can’t share a cell with the start or the goal. Move one of them.")
            )

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell.x < self.width and 0 <= cell.y < self.height

    def __getitem__(self, cell: Cell) -> int:
        return self.cells[cell.y * self.width + cell.x]

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def array(self) -> NDArray[np.uint8]:
        """Returns a read-only view of the cells, by row and column."""
        return np.frombuffer(self.cells, np.uint8).reshape(self.height, self.width)

    def clamped(self, to: Cell) -> Cell:
        return Cell(min(max(to.x, 0), self.width - 1), min(max(to.y, 0), self.height - 1))

    @cached_property
    def markers(self) -> dict[Marker, Cell]:
        """Returns the markers on the board, in the order in which a path visits them."""
        placed = {Marker.START: self.start, Marker.BOMB: self.bomb, Marker.GOAL: self.goal}
        return {marker: cell for marker, cell in placed.items() if cell is not None}

    @cached_property
    def terrain(self) -> NDArray[np.uint8]:
        """Returns the cost of entering each cell, by row and column. Markers' cells are open."""
        terrain = self.array
        if covered := [cell for cell in self.markers.values() if self[cell] == WALL]:
            terrain = terrain.copy()
            for x, y in covered:
                terrain[y, x] = FLOOR
        return terrain

    @cached_property
    def weight_range(self) -> tuple[int, int]:
        """Returns the lowest and the highest cost of entering an open cell."""
        highest = int(self.terrain.max())
        if any(self[cell] == WALL for cell in self.markers.values()):
            return FLOOR, highest
        return next(cost for cost in range(FLOOR, highest + 1) if cost in self.cells), highest

    @property
    def has_weights(self) -> bool:
        return self.weight_range[1] > FLOOR

    @property
    def has_uniform_cost(self) -> bool:
        """Says whether every open cell has the same cost."""
        return self.weight_range[0] == self.weight_range[1]

    @cached_property
    def drawn_cells(self) -> int:
        """Returns the number of walls and weights, with those under markers."""
        return int(np.count_nonzero(self.array != FLOOR))

    @cached_property
    def fingerprint(self) -> str:
        """Returns a short hash, which is the same in every release."""
        markers = [number for cell in self.markers.values() for number in cell]
        return hashlib.sha256(f"{self.width} {markers}".encode() + self.cells).hexdigest()[:16]

    def cleared(self) -> "Board":
        return replace(self, cells=bytes([FLOOR]) * len(self.cells))

    def reweighted(self, weight: int) -> "Board":
        """Returns a copy in which every weighted cell has this weight."""
        values = bytes([WALL, FLOOR]).ljust(256, bytes([weight]))
        return replace(self, cells=self.cells.translate(values))

    def resized(self, width: int, height: int) -> "Board":
        """Returns a copy that is cropped, or extended with floor.

        A marker that would be outside it moves to the nearest free cell.
        """
        rows = (self.cells[y * self.width : (y + 1) * self.width] for y in range(height))
        cells = b"".join(row[:width].ljust(width, bytes([FLOOR])) for row in rows)
        blank = Board(width, height, cells, Cell(0, 0), Cell(0, 0))
        inside = {marker: blank.clamped(cell) for marker, cell in self.markers.items()}
        board = blank.with_markers(inside)
        for marker, cell in inside.items():
            if cell != self.markers[marker]:
                board = board.with_marker(marker, board.nearest_free_cell(marker, cell) or cell)
        return board

    def with_marker(self, marker: Marker, cell: Cell) -> "Board":
        return self.with_markers({marker: cell})

    def with_markers(self, places: Mapping[Marker, Cell]) -> "Board":
        fields: dict[str, Any] = {marker.value: cell for marker, cell in places.items()}
        return replace(self, **fields)

    def with_markers_off_walls(self) -> "Board":
        board = self
        for marker, cell in self.markers.items():
            if board[cell] == WALL:
                board = board.with_marker(marker, board.nearest_free_cell(marker, cell) or cell)
        return replace(board, goal=board.start) if self.goal == self.start else board

    def nearest_free_cell(self, marker: Marker, near: Cell) -> Cell | None:
        """Returns the nearest cell with no wall and no other marker.

        If there is none, it returns the nearest wall with no other marker, or else None.
        """
        taken = [cell for other, cell in self.markers.items() if other is not marker]
        rings = (_ring(near, radius) for radius in range(self.width + self.height))
        nearest_wall = None
        for cell in (cell for ring in rings for cell in ring if cell in self and cell not in taken):
            if self[cell] != WALL:
                return cell
            nearest_wall = nearest_wall or cell
        return nearest_wall


def line_between(first: Cell, last: Cell) -> Iterator[Cell]:
    """Yields the cells of a straight line, with both ends. Each shares a side with the next."""
    across, down = abs(last.x - first.x), abs(last.y - first.y)
    x, y = first
    yield first
    for _step in range(across + down):
        # Cross whichever cell boundary the line meets sooner.
        if (2 * abs(x - first.x) + 1) * down < (2 * abs(y - first.y) + 1) * across:
            x += 1 if last.x > x else -1
        else:
            y += 1 if last.y > y else -1
        yield Cell(x, y)


def _ring(centre: Cell, radius: int) -> Iterator[Cell]:
    """Yields the cells whose Manhattan distance from `centre` is `radius`."""
    for dy in range(-radius, radius + 1):
        dx = radius - abs(dy)
        for x in sorted({centre.x - dx, centre.x + dx}):
            yield Cell(x, centre.y + dy)


class Regions:
    """The connected components of a mask, found fast enough for the largest board."""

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
