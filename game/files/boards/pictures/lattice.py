"""Finds the cells of a picture: equal blocks, or a lattice with grid lines or smoothed edges."""

import math
from collections.abc import Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from game.files.boards.sheet import Mask

Pixels = NDArray[np.uint8]
_Value = TypeVar("_Value", bound=np.generic)

_SMALLEST_PITCH = 4  # pixels
_LINE_REACH = 0.13  # how far a grid line or a blurred edge may reach into a cell
_ON_THE_LATTICE = 0.93  # of the edges in the picture
_LEAST_USED, _FEWEST_USED = 0.6, 2  # of the lattice's lines, which must have an edge on them
_AGREEMENT = 0.97


def block_side(pixels: Pixels | Mask) -> int:
    """Returns the side of the largest squares that tile the picture, each of one value."""
    across = np.flatnonzero((pixels[:, 1:] != pixels[:, :-1]).any(axis=0)) + 1
    down = np.flatnonzero((pixels[1:] != pixels[:-1]).any(axis=1)) + 1
    changes = across.tolist() + down.tolist()
    return math.gcd(*pixels.shape, *changes) if changes else 1


def find_lattice(walls: Mask) -> tuple[int, int] | None:
    """Returns the rows and columns of the coarsest lattice of squares that explains the walls."""
    height, width = walls.shape
    across = np.count_nonzero(walls[:, 1:] != walls[:, :-1], axis=0)
    down = np.count_nonzero(walls[1:] != walls[:-1], axis=1)
    row_counts = set(_fitting_counts(down))
    for columns in _fitting_counts(across):
        for rows in sorted(row_counts):
            if abs(height / rows / (width / columns) - 1) < 0.1:
                return (rows, columns) if _is_made_of_cells(walls, rows, columns) else None
    return None


def sampled(pixels: Pixels, rows: int, columns: int, is_coloured: Mask) -> Pixels:
    """Returns each cell's colour: its middle, unless that is a grey mark on a plain ground."""
    middle = _at(pixels, rows, columns, 0.5, 0.5)
    first, *others = (_at(pixels, rows, columns, x, y) for x in (0.25, 0.75) for y in (0.25, 0.75))
    is_plain = np.logical_and.reduce([first == other for other in others])
    return np.where(is_plain & ~is_coloured[middle], first, middle)


def _fitting_counts(edges: NDArray[np.intp]) -> Iterator[int]:
    """Yields each number of cells whose boundaries hold nearly all the edges along one axis."""
    places = np.flatnonzero(edges) + 1
    weights, length = edges[places - 1], len(edges) + 1
    for count in range(3, min(length // _SMALLEST_PITCH, 2 * len(places) + 2) + 1):
        pitch = length / count
        lines = np.rint(places / pitch)
        is_near = np.abs(places - lines * pitch) <= max(0.8, _LINE_REACH * pitch + 0.3)
        used = np.count_nonzero(
            np.bincount(lines[is_near].astype(np.intp), minlength=count)[1:count]
        )
        is_used = used >= max(_FEWEST_USED, _LEAST_USED * (count - 1))
        if is_used and weights[is_near].sum() >= _ON_THE_LATTICE * weights.sum():
            yield count


def _is_made_of_cells(walls: Mask, rows: int, columns: int) -> bool:
    """Says whether whole cells are the walls. In a maze of thin lines, the lines are the walls."""
    cells = _at(walls, rows, columns, 0.5, 0.5)
    if cells.all() or not cells.any():
        return False
    barred = np.concatenate([_barred(walls, cells), _barred(walls.T, cells.T)])
    return not barred.size or max(barred.mean(), 1 - barred.mean()) >= _AGREEMENT


def _barred(walls: Mask, cells: Mask) -> Mask:
    """Says, for each two open cells side by side, whether there is any wall between them."""
    rows, columns = cells.shape
    middles = _places(walls.shape[1], columns, 0.5)
    between = np.logical_or.reduceat(walls[_places(len(walls), rows, 0.5)], middles, axis=1)
    barred: Mask = between[:, :-1][~cells[:, :-1] & ~cells[:, 1:]]
    return barred


def _places(length: int, count: int, within: float) -> NDArray[np.intp]:
    return ((np.arange(count) + within) * length / count).astype(np.intp)


def _at(pixels: NDArray[_Value], rows: int, columns: int, x: float, y: float) -> NDArray[_Value]:
    """Returns one pixel of each cell, at a place from 0 to 1 within it."""
    return pixels[_places(len(pixels), rows, y)][:, _places(pixels.shape[1], columns, x)]
