"""Measures the parts of a board that is being read: its regions, its margin and its sides."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from game.subjects.grid.model.board import Cell, Regions

BoolMask = NDArray[np.bool_]
_Value = TypeVar("_Value", bound=np.generic)

COUNTED_AT_ONCE = 1 << 20  # counting takes eight bytes for each cell


def count_codes(codes: NDArray[np.integer], different: int) -> NDArray[np.intp]:
    counts, flat = np.zeros(different, np.intp), codes.ravel()
    for first in range(0, len(flat), COUNTED_AT_ONCE):
        counts += np.bincount(flat[first : first + COUNTED_AT_ONCE], minlength=different)
    return counts


def largest_region(regions: Regions) -> BoolMask:
    sizes = count_codes(regions.labels, int(regions.labels.max()) + 1)
    sizes[0] = 0
    largest: BoolMask = (regions.labels == sizes.argmax()) & (regions.labels > 0)
    return largest


def first_and_last(mask: BoolMask) -> tuple[Cell, Cell] | None:
    """Returns the first and the last cell of a mask in reading order, or None if it is empty."""
    flags, width = mask.tobytes(), mask.shape[1]
    first, last = flags.find(True), flags.rfind(True)
    if first < 0:
        return None
    return Cell(first % width, first // width), Cell(last % width, last // width)


def bounds_of(mask: BoolMask) -> tuple[slice, slice]:
    """Returns the rows and the columns of the smallest rectangle round a mask's cells."""
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    if not rows.size:
        return slice(0, 0), slice(0, 0)
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(columns[0]), int(columns[-1]) + 1)


def border_of(cells: NDArray[_Value]) -> NDArray[_Value]:
    """Returns the outermost cells, clockwise from the top left."""
    return np.concatenate([cells[0, :-1], cells[:-1, -1], cells[-1, :0:-1], cells[:0:-1, 0]])


def sides_of(cells: NDArray[_Value]) -> list[NDArray[_Value]]:
    return [cells[0], cells[-1], cells[:, 0], cells[:, -1]]


def walled_part(walls: BoolMask) -> tuple[slice, slice]:
    """Returns a walled maze without its margin. Round scattered obstacles, there is no margin."""
    inner = walls[bounds := bounds_of(walls)]
    has_full_margin = not any(side.any() for side in sides_of(walls))
    least_walled = 0.55 if has_full_margin else 0.8  # the rest of a side may be doors
    if inner.all() or any(side.mean() < least_walled for side in sides_of(inner)):
        return slice(0, walls.shape[0]), slice(0, walls.shape[1])
    return bounds
