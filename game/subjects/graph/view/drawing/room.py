"""Finds places for labels, clear of nodes, of edges and of each other."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.subjects.graph.view.drawing.figure import Array, Figure
from game.ui.geometry import Rect

NEVER = 1e6  # the penalty of a place that can't be used
_TOO_NEAR = 25  # of one so near to another label that the two read as one


class Room:
    """A box is its centre's x and y, then half its width and half its height.

    Each label has as many boxes to choose from as the others that are placed with it.
    """

    def __init__(self, figure: Figure, bounds: Rect | None) -> None:
        self._figure, self._bounds = figure, bounds
        self._centres, self._radii = np.array(figure.centres), np.array(figure.radii)
        self._taken = np.empty((0, 4))

    def reserve(self, rects: Sequence[Rect]) -> None:
        boxes = [(*rect.centre, rect.width / 2, rect.height / 2) for rect in rects]
        self._taken = np.concatenate([self._taken, np.reshape(boxes, (-1, 4))])

    def gaps(self, boxes: Array) -> Array:
        """Returns the distance from each box to each node's rim."""
        across, down = (
            (np.abs(boxes[..., axis, None] - self._centres[:, axis]) - boxes[..., axis + 2, None])
            for axis in (0, 1)
        )
        gaps: Array = np.sqrt(across.clip(0) ** 2 + down.clip(0) ** 2) - self._radii
        return gaps

    def on_edges(self, boxes: Array, own: Sequence[int] = ()) -> NDArray[np.bool_]:
        """Says whether an edge runs through each box, other than its label's `own` edge."""
        starts, ends = np.hsplit(self._figure.segments, 2)
        middles, halves = (starts + ends) / 2, (ends - starts) / 2
        # Most labels are nowhere near most segments, so those pairs are ruled out first.
        reaches = np.hstack([middles, np.abs(halves) + 1])
        labels, near = np.nonzero(_overlap(_hulls(boxes)[:, None], reaches))
        if own:
            is_other = np.array(own)[labels] != self._figure.edge_of_segment[near]
            labels, near = labels[is_other], near[is_other]
        x, y, across, down = boxes[labels].T
        (middle_x, middle_y), (half_x, half_y) = middles[near].T, halves[near].T
        x, y, across, down = x - middle_x, y - middle_y, across + 1, down + 1
        hits = (np.abs(x) < across + np.abs(half_x)) & (np.abs(y) < down + np.abs(half_y))
        hits &= np.abs(x * half_y - y * half_x) < across * np.abs(half_y) + down * np.abs(half_x)
        choices, pairs = np.nonzero(hits)
        result = np.zeros(boxes.shape[:2], bool)
        result[labels[pairs], choices] = True
        return result

    def place(self, boxes: Array, penalties: Array, apart: float = 0) -> list[Rect | None]:
        """Gives each label the box with the least penalty that is still free, if there is one.

        No penalty may be below zero, as that would bring NEVER within reach. Where they can, these
        labels stay `apart` from each other.
        """
        penalties = penalties + NEVER * self._is_outside(boxes)
        labels, near = np.nonzero(_overlap(_hulls(boxes)[:, None], self._taken))
        pairs, choices = np.nonzero(_overlap(boxes[labels], self._taken[near, None]))
        penalties[labels[pairs], choices] = NEVER
        chosen = _choose(boxes, penalties, apart)
        self._taken = np.concatenate([self._taken, chosen[chosen[:, 2] > 0]])
        return [
            Rect.around((x, y), 2 * across, 2 * down) if across > 0 else None
            for x, y, across, down in chosen.tolist()
        ]

    def _is_outside(self, boxes: Array) -> NDArray[np.bool_]:
        if self._bounds is None:
            return np.zeros(boxes.shape[:2], bool)
        reaches = np.abs(boxes[..., :2] - self._bounds.centre) + boxes[..., 2:]
        return np.asarray((2 * reaches > self._bounds[2:]).any(2))


def around(centres: Array, distances: Array, sizes: Array, angles: Array) -> Array:
    """Returns, for each centre and angle, a box of its size that is `distance` from it."""
    directions = np.stack([np.cos(angles), np.sin(angles)], -1)
    halves = sizes[:, None] / 2
    # A box slides along its side as it goes round, and touches with a corner on the diagonals.
    middles = centres[:, None] + directions * distances[:, None, None]
    middles = middles + halves * (directions * 1.5).clip(-1, 1)
    nearest = (np.abs(middles - centres[:, None]) - halves).clip(0)
    short = distances[:, None] - np.hypot(nearest[..., 0], nearest[..., 1])
    middles = middles + directions * short[..., None]
    return np.concatenate([middles, np.broadcast_to(halves, middles.shape)], 2)


def _choose(boxes: Array, penalties: Array, apart: float) -> Array:
    """Returns a box for each label. One that found no room has a size below zero."""
    none = 0, 0, -NEVER, -NEVER
    chosen = np.tile(np.array(none, float), (len(boxes), 1))
    padded = boxes + np.array([0, 0, apart, apart])

    def settle(label: int) -> bool:
        chosen[label] = none
        costs = penalties[label] + NEVER * _overlap(boxes[label, :, None], chosen).any(1)
        costs += _TOO_NEAR * _overlap(padded[label, :, None], chosen).sum(1) if apart else 0
        if is_free := bool(costs[best := costs.argmin()] < NEVER):
            chosen[label] = boxes[label, best]
        return is_free

    def push_in(label: int) -> None:
        """Takes a box from one other label, if that has somewhere else to go."""
        clashes = _overlap(boxes[label, :, None], chosen)
        costs = penalties[label] + NEVER * (clashes.sum(1) != 1)
        for choice in np.argsort(costs, kind="stable")[:3]:
            if costs[choice] < NEVER:
                other = int(clashes[choice].argmax())
                before, chosen[label] = chosen[other].copy(), boxes[label, choice]
                if settle(other):
                    return
                chosen[label], chosen[other] = none, before

    # The labels with the fewest good places choose first.
    order = np.argsort((penalties < 10).sum(1), kind="stable")
    for label in order[penalties.min(1)[order] < NEVER].tolist():
        if not settle(label):
            push_in(label)
    for label in order.tolist() if apart else ():  # the first ones chose before the rest were there
        settle(label)
    return chosen


def _hulls(boxes: Array) -> Array:
    """Returns the box that holds all of each label's boxes."""
    lows, highs = (boxes[..., :2] - boxes[..., 2:]).min(1), (boxes[..., :2] + boxes[..., 2:]).max(1)
    return np.hstack([(lows + highs) / 2, (highs - lows) / 2])


def _overlap(one: Array, other: Array) -> NDArray[np.bool_]:
    across = np.abs(one[..., 0] - other[..., 0]) < one[..., 2] + other[..., 2]
    down = np.abs(one[..., 1] - other[..., 1]) < one[..., 3] + other[..., 3]
    return np.asarray(across & down)
