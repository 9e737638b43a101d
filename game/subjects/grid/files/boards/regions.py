"""Measures the parts of a board that is being read: its regions, its margin and its sides."""

from heapq import heappop, heappush
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from game.subjects.grid.files.boards.sheet import Mask, Terrain, count_codes
from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.regions import Regions

_Value = TypeVar("_Value", bound=np.generic)


def largest_region(regions: Regions) -> Mask:
    sizes = count_codes(regions.labels, int(regions.labels.max()) + 1)
    sizes[0] = 0
    largest: Mask = (regions.labels == sizes.argmax()) & (regions.labels > 0)
    return largest


def first_and_last(mask: Mask) -> tuple[Cell, Cell] | None:
    """Returns the first and the last cell of a mask in reading order, or None if it is empty."""
    flags, width = mask.tobytes(), mask.shape[1]
    first, last = flags.find(True), flags.rfind(True)
    if first < 0:
        return None
    return Cell(first % width, first // width), Cell(last % width, last // width)


def bounds_of(mask: Mask) -> tuple[slice, slice]:
    """Returns the rows and the columns of the smallest rectangle round a mask's cells."""
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    if not rows.size:
        return slice(0, 0), slice(0, 0)
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(columns[0]), int(columns[-1]) + 1)


def sides_of(cells: NDArray[_Value]) -> list[NDArray[_Value]]:
    return [cells[0], cells[-1], cells[:, 0], cells[:, -1]]


def walled_part(walls: Mask) -> tuple[slice, slice]:
    """Returns a walled maze without its margin. Round scattered obstacles, there is no margin."""
    inner = walls[bounds := bounds_of(walls)]
    has_full_margin = not any(side.any() for side in sides_of(walls))
    least_walled = 0.55 if has_full_margin else 0.8  # the rest of a side may be doors
    if inner.all() or any(side.mean() < least_walled for side in sides_of(inner)):
        return slice(0, walls.shape[0]), slice(0, walls.shape[1])
    return bounds


def nearest_target(terrain: Terrain, start: Cell, targets: Mask) -> Cell | None:
    """Returns the target that costs the least to reach by straight moves, by Dijkstra's search."""
    stride = terrain.shape[1] + 2
    # A cell costs the same from every side, so the first way to reach it is the cheapest.
    costs, is_target = bytearray(np.pad(terrain, 1).tobytes()), np.pad(targets, 1).tobytes()
    queue = [(0, (start.y + 1) * stride + start.x + 1)]
    while queue:
        cost, node = heappop(queue)
        if is_target[node]:
            return Cell(node % stride - 1, node // stride - 1)
        for neighbour in node - stride, node + 1, node + stride, node - 1:
            if costs[neighbour]:
                heappush(queue, (cost + costs[neighbour], neighbour))
                costs[neighbour] = 0
    return None
