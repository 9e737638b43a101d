"""Turns very many straight lines into pixels, all at once."""

import numpy as np
from numpy.typing import NDArray

from game.ui.display_list import Size

Coordinates = NDArray[np.float32]
Indices = NDArray[np.intp]

LEVELS = 16  # of how much a line covers a pixel
_INDEX_BITS = 20
_MOST_SAMPLES = 900_000
_BATCH = 8192  # lines, so that the work stays in the processor's cache


def near(lines: Coordinates, size: tuple[float, float]) -> Indices:
    """Returns the lines whose bounds meet a rectangle at 0,0. The rows are x, y, x and y."""
    x, y, end_x, end_y = lines
    is_near = (np.maximum(x, end_x) >= 0) & (np.minimum(x, end_x) <= size[0])
    return np.flatnonzero(is_near & (np.maximum(y, end_y) >= 0) & (np.minimum(y, end_y) <= size[1]))


def cut(lines: Coordinates, size: tuple[float, float]) -> tuple[Indices, Coordinates]:
    """Returns the lines that cross a rectangle at 0,0, and the part of each that is inside it."""
    kept = near(lines, size)
    lines = lines.take(kept, axis=1)
    limits = np.array(size, np.float32)[:, None]
    leaving = np.flatnonzero(((lines < 0) | (lines > np.tile(limits, (2, 1)))).any(0))
    outer = lines.take(leaving, axis=1)
    starts, along = outer[:2], outer[2:] - outer[:2]
    along[along == 0] = 1e-6
    low, high = -starts / along, (limits - starts) / along
    enters, leaves = np.minimum(low, high).max(0).clip(0), np.maximum(low, high).min(0).clip(max=1)
    for axis in (0, 1):
        for row, share in (axis, enters), (axis + 2, leaves):
            lines[row, leaving] = (starts[axis] + along[axis] * share).clip(0, size[axis])
    is_inside = np.ones(len(kept), bool)
    is_inside[leaving] = enters <= leaves
    return kept[is_inside], lines.compress(is_inside, axis=1)


def rasterised(lines: Coordinates, size: Size) -> tuple[Indices, Indices, NDArray[np.uint8]]:
    """Returns the pixels that lines cover, with the line that covers each most, and how much.

    Pixels are counted row after row. If there is too much to draw, the longest lines are left out.
    """
    width, height = size
    kept, lines = cut(lines - 0.5, (width - 2, height - 2))
    counts = (
        np.maximum(np.abs(lines[2] - lines[0]), np.abs(lines[3] - lines[1])).astype(np.intp) + 1
    )
    if counts.sum() > _MOST_SAMPLES:
        totals = np.bincount(counts, counts).cumsum()
        longest = int(np.searchsorted(totals, _MOST_SAMPLES))
        is_short = counts < longest
        spare = int(_MOST_SAMPLES - totals[longest - 1]) // longest
        is_short[np.flatnonzero(counts == longest)[:spare]] = True
        kept, lines, counts = kept[is_short], lines.compress(is_short, axis=1), counts[is_short]
    marks = np.zeros(width * height, np.int32)
    for first in range(0, len(kept), _BATCH):
        batch = slice(first, first + _BATCH)
        _mark(marks, width, lines[:, batch], counts[batch], kept[batch].astype(np.int32))
    pixels = np.flatnonzero(marks >= 1 << _INDEX_BITS)
    marks = marks[pixels]
    owners = (marks & ((1 << _INDEX_BITS) - 1)).astype(np.intp)
    return pixels, owners, (marks >> _INDEX_BITS).astype(np.uint8)


def _mark(
    marks: NDArray[np.int32],
    width: int,
    lines: Coordinates,
    counts: Indices,
    indices: NDArray[np.int32],
) -> None:
    """Steps along each line's longer axis, and shares each step between two pixels, as Wu does."""
    is_steep = np.abs(lines[3] - lines[1]) > np.abs(lines[2] - lines[0])
    along, across, end_along, end_across = np.where(is_steep, lines[[1, 0, 3, 2]], lines)
    slopes = (end_across - across) / np.where(end_along == along, 1, end_along - along)
    firsts = np.ceil(np.minimum(along, end_along))
    counts = np.minimum(counts, (np.maximum(along, end_along) - firsts + 1).astype(np.intp))
    steps = (np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)).astype(np.int32)
    sideways = np.repeat(across + (firsts - along) * slopes, counts)
    sideways = (sideways + np.repeat(slopes, counts) * steps.astype(np.float32)).clip(0)
    whole = sideways.astype(np.int32)
    shares = ((sideways - whole.astype(np.float32)) * (LEVELS - 1) + 0.5).astype(np.int32)
    aside = np.repeat(np.where(is_steep, 1, width).astype(np.int32), counts)
    pixels = (np.repeat(firsts.astype(np.int32), counts) + steps) * (width + 1 - aside)
    pixels += whole * aside
    owners = np.repeat(indices, counts)
    np.maximum.at(marks, pixels, (LEVELS - 1 - shares) << _INDEX_BITS | owners)
    np.maximum.at(marks, pixels + aside, shares << _INDEX_BITS | owners)
