"""Finds the cells of a picture: equal blocks, or a lattice with grid lines or smoothed edges."""

import math
from collections.abc import Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from game.subjects.grid.files.boards.pictures.decoding import Raster
from game.subjects.grid.files.boards.regions import BoolMask, sides_of

_Value = TypeVar("_Value", bound=np.generic)

_SMALLEST_PITCH = 4  # pixels
_LINE_REACH = 0.13  # how far a grid line or a blurred edge may reach into a cell
_THICK_LINE_REACH = 0.26
_WHOLE_LINE = 0.6  # of the picture; lines that cross it take the rest
_ON_THE_LATTICE = 0.93  # of the edges in the picture
_LEAST_USED, _FEWEST_USED = 0.6, 2  # of the lattice's lines, which must have an edge on them
_AGREEMENT = 0.97


def block_side(pixels: Raster | BoolMask) -> int:
    """Returns the side of the largest squares that tile the picture, each of one value."""
    across = np.flatnonzero((pixels[:, 1:] != pixels[:, :-1]).any(axis=0)) + 1
    down = np.flatnonzero((pixels[1:] != pixels[:-1]).any(axis=1)) + 1
    changes = across.tolist() + down.tolist()
    return math.gcd(*pixels.shape, *changes) if changes else 1


def lattice_of_lines(pixels: Raster, walls: BoolMask) -> tuple[int, int] | None:
    """Returns the rows and columns between grid lines that cross the whole picture."""
    counts = []
    for edges, length in zip(_edges(pixels), pixels.shape[::-1], strict=True):
        fitting = _fitting_counts(edges * (edges >= _WHOLE_LINE * length), _THICK_LINE_REACH, 0.9)
        counts.append(next(fitting, 0))
    rows, columns = counts
    has_lines = rows and columns and _has_lines(pixels, rows, columns)
    return (rows, columns) if has_lines and _is_made_of_cells(walls, rows, columns) else None


def lattice_of_walls(walls: BoolMask, is_smoothed: bool) -> tuple[int, int] | None:
    """Returns the rows and columns of the coarsest lattice of squares that explains the walls."""
    (height, width), (down, across) = walls.shape, _edges(walls)
    row_counts = list(_fitting_counts(down))
    pairs = ((rows, columns) for columns in _fitting_counts(across) for rows in row_counts)
    squares = ((r, c) for r, c in pairs if abs(height / r * c / width - 1) < 0.1)
    rows, columns = next(squares, (0, 0))
    if not (rows and _is_made_of_cells(walls, rows, columns)):
        return None
    cells = _at(walls, rows, columns, 0.5, 0.5)
    if not cells.any():
        return None
    if _has_lines(walls, rows, columns):
        return rows, columns
    # With no lines, a detail that is off the lattice may be a door, and sharp rectangles may be
    # meant pixel by pixel. So only a maze with an outer wall is taken for a resized one.
    share = 0.97 if is_smoothed else 0.995  # smoothing rounds the corners off
    fits = columns in _fitting_counts(across, share=share)
    fits = fits and rows in _fitting_counts(down, share=share)
    is_maze = min(rows, columns) >= 5 and all(side.mean() >= 0.75 for side in sides_of(cells))
    return (rows, columns) if fits and (is_smoothed or is_maze) else None


def sampled(pixels: Raster, rows: int, columns: int, is_coloured: BoolMask) -> Raster:
    """Returns each cell's colour: its middle, unless that is a grey mark on a plain ground."""
    middle = _at(pixels, rows, columns, 0.5, 0.5)
    first, *others = (_at(pixels, rows, columns, x, y) for x in (0.25, 0.75) for y in (0.25, 0.75))
    is_plain = np.logical_and.reduce([first == other for other in others])
    return np.where(is_plain & ~is_coloured[middle], first, middle)


def _edges(pixels: Raster | BoolMask) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Counts the changes between each two rows of pixels, and between each two columns."""
    down = np.count_nonzero(pixels[1:] != pixels[:-1], axis=1)
    return down, np.count_nonzero(pixels[:, 1:] != pixels[:, :-1], axis=0)


def _has_lines(pixels: Raster | BoolMask, rows: int, columns: int) -> bool:
    """Says whether something lies between most cells that are side by side and alike."""
    strips = pixels[_places(len(pixels), rows, 0.5)]
    middles = _places(pixels.shape[1], columns, 0.5)
    changes = np.logical_or.reduceat(strips[:, 1:] != strips[:, :-1], middles, axis=1)[:, :-1]
    cells = strips[:, middles]
    # Lines may have the colour of the walls, and then they show only between floor cells.
    shares = (
        changes[are_alike].mean()
        for value in np.unique(cells)
        if np.count_nonzero(are_alike := (cells[:, 1:] == value) & (cells[:, :-1] == value)) > 1
    )
    return any(share >= _AGREEMENT for share in shares)


def _fitting_counts(
    edges: NDArray[np.intp],
    reach: float = _LINE_REACH,
    least_used: float = _LEAST_USED,
    share: float = _ON_THE_LATTICE,
) -> Iterator[int]:
    """Yields each number of cells whose boundaries hold a share of the edges along one axis."""
    places = np.flatnonzero(edges) + 1
    weights, length = edges[places - 1], len(edges) + 1
    for count in range(3, min(length // _SMALLEST_PITCH, 2 * len(places) + 2) + 1):
        pitch = length / count
        lines = np.rint(places / pitch)
        is_near = np.abs(places - lines * pitch) <= max(0.8, reach * pitch + 0.3)
        on_lines = np.bincount(lines[is_near].astype(np.intp), minlength=count)[1:count]
        is_used = np.count_nonzero(on_lines) >= max(_FEWEST_USED, least_used * (count - 1))
        if is_used and weights[is_near].sum() >= share * weights.sum():
            yield count


def _is_made_of_cells(walls: BoolMask, rows: int, columns: int) -> bool:
    """Says whether whole cells are the walls. In a maze of thin lines, the lines are the walls."""
    cells = _at(walls, rows, columns, 0.5, 0.5)
    if cells.all():
        return False
    barred = np.concatenate([_barred(walls, cells), _barred(walls.T, cells.T)])
    return not barred.size or max(barred.mean(), 1 - barred.mean()) >= _AGREEMENT


def _barred(walls: BoolMask, cells: BoolMask) -> BoolMask:
    """Says, for each two open cells side by side, whether there is any wall between them."""
    rows, columns = cells.shape
    middles = _places(walls.shape[1], columns, 0.5)
    between = np.logical_or.reduceat(walls[_places(len(walls), rows, 0.5)], middles, axis=1)
    barred: BoolMask = between[:, :-1][~cells[:, :-1] & ~cells[:, 1:]]
    return barred


def _places(length: int, count: int, within: float) -> NDArray[np.intp]:
    return ((np.arange(count) + within) * length / count).astype(np.intp)


def _at(pixels: NDArray[_Value], rows: int, columns: int, x: float, y: float) -> NDArray[_Value]:
    """Returns one pixel of each cell, at a place from 0 to 1 within it."""
    return pixels[_places(len(pixels), rows, y)][:, _places(pixels.shape[1], columns, x)]
