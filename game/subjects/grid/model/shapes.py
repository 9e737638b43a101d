"""The cells that a drawing tool covers."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from game.subjects.grid.model.board import FLOOR, WALL, Board, Cell, Regions, line_between

Block = tuple[slice, slice]  # rows and columns


def stroke(cells: Iterable[Cell], size: int) -> Iterator[Block]:
    """Yields the square of a brush at each cell."""
    return (block(cell, cell, size) for cell in cells)


def line(first: Cell, last: Cell, size: int) -> Iterator[Block]:
    """Yields a line whose cells share sides, so that no diagonal move can pass through it."""
    return stroke(line_between(first, last), size)


def outline(corner: Cell, opposite: Cell, size: int) -> list[Block]:
    others = Cell(corner.x, opposite.y), Cell(opposite.x, corner.y)
    return [block(one, other, size) for one in (corner, opposite) for other in others]


def block(corner: Cell, opposite: Cell, size: int = 1) -> Block:
    """Returns a rectangle, as a brush of this size would cover it."""
    before, after = (size - 1) // 2, size // 2 + 1
    columns, rows = (
        slice(max(0, min(ends) - before), max(0, max(ends) + after))
        for ends in zip(corner, opposite, strict=True)
    )
    return rows, columns


def painted(board: Board, blocks: Iterable[Block], value: int) -> Board:
    """A weight goes around walls, so that painting it never opens a way."""
    cells = board.array.copy()
    for each in blocks:
        cells[each] = np.where(cells[each] == WALL, WALL, value) if value > FLOOR else value
    return replace(board, cells=cells.tobytes())


def restored(board: Board, blocks: Iterable[Block], earlier: Board) -> Board:
    cells, before = board.array.copy(), earlier.array
    for each in blocks:
        cells[each] = before[each]
    return replace(board, cells=cells.tobytes())


def filled(board: Board, cell: Cell, value: int) -> Board:
    """Paints a cell, and every cell like it that straight moves connect to it."""
    labels = Regions(board.array == board[cell]).labels
    cells = np.where(labels == labels[cell.y, cell.x], np.uint8(value), board.array)
    return replace(board, cells=cells.tobytes())
