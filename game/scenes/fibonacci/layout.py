"""Where each call stands on the stage.

Every leaf has a slot of its own, and a parent stands midway between its children. A subtree keeps
to the slots of its leaves, so nothing can overlap. One that is out of view is never visited, and
one too small to read is folded, so the work doesn't grow with the tree.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from game.algorithms.fibonacci.tree import CallTree, Site, fibonacci
from game.ui.geometry import Point, Rect, clamp

NODE_WIDTH, NODE_HEIGHT = 62, 38
_DIGIT_WIDTH = 7.9
_FAR = 4000  # outside the view: a parent farther off than this is drawn as if it were here


class Direction(NamedTuple):
    """The way that a tree grows, and the room that it needs that way round."""

    sideways: bool
    slot: float  # a leaf's share of the breadth, at natural size
    least_slot: float  # at which a leaf can still be read
    least_fold: float
    least_pitch: float  # from one level to the next
    most_pitch: float
    lead: float  # from the edge of the view to the middle of a node there
    fold_length: float

    def point(self, across: float, along: float) -> Point:
        """It is its own inverse."""
        return (along, across) if self.sideways else (across, along)


DOWN = Direction(False, 69, 29, 54, 46, 96, lead=34, fold_length=88)
SIDEWAYS = Direction(True, 46, 19, 42, 80, 140, lead=48, fold_length=150)


class CameraView(NamedTuple):
    """What a camera sees. At n = 90 a float could not tell one slot from the next thousand."""

    centre: Fraction  # the slots before the middle of the view
    slot: float  # the size of one
    top: float  # the level at the start of the view


class Node(NamedTuple):
    site: Site
    box: Rect
    parent: "Node | None"
    fold: Rect | None  # the shape that stands for all its descendants


@cache
def _middle(levels: int) -> float:
    """The slots of a subtree before its root, by its argument's height above the base."""
    if levels <= 1:
        return 0.5
    return (_middle(levels - 1) + fibonacci(levels) + _middle(levels - 2)) / 2


class TreeLayout:
    def __init__(self, tree: CallTree, view: Rect, direction: Direction) -> None:
        self.tree = tree
        self.view = view
        self.direction = direction
        self.middle, _along = direction.point(*view.centre)
        _across, start = direction.point(view.x, view.y)
        self.breadth, length = direction.point(view.width, view.height)
        self.start, self.length = start + direction.lead, length - 2 * direction.lead
        self._pitch = clamp(
            self.length / clamp(tree.depth - 1, 1, 7), direction.least_pitch, direction.most_pitch
        )
        self.whole = self._framing(tree.root)

    def magnification(self, slot: float) -> float:
        """Zooming in spreads the tree until its leaves have their own size, then enlarges it."""
        return max(1, slot / self.direction.slot)

    def pitch(self, slot: float) -> float:
        return self._pitch * self.magnification(slot)

    def following(self, stack: list[Site]) -> CameraView:
        """On the largest open subtree that can be read whole, or else close on the innermost."""
        # A hit is over at once, and its caller has all that there is to see.
        stack = [site for site in stack if not self.tree.is_hit(site)]
        if readable := next((site for site in stack if self._is_readable(site)), None):
            return self._framing(readable)
        if len(stack) <= 1:
            return self.whole
        site = stack[-1]
        slot = max(self.whole.slot, 0.62 * self.breadth / self.tree.leaves(site.n))
        levels = self.length / self._pitch
        top = max(0, site.depth - clamp(levels - 6, 1, 2))
        return CameraView(self._within_tree(self._centre_of(site), slot), slot, top)

    def deepest_level(self, centre: Fraction, slot: float) -> int:
        """Of what is drawn there."""
        site = self.tree.root
        while not self._is_folded(site, slot) and (children := self.tree.children(site)):
            site = children[centre >= children[1].leaves_before]
        return site.depth

    def nodes(self, camera_view: CameraView) -> Iterator[Node]:
        """The calls that are in view, or whose edges may be, each before its children."""
        tree, slot, pitch = self.tree, camera_view.slot, self.pitch(camera_view.slot)
        whole_slots = math.floor(camera_view.centre)
        part = float(camera_view.centre - whole_slots)
        first_level, last_level = camera_view.top - 3, camera_view.top + self.length / pitch + 1
        pending: list[tuple[Site, Node | None]] = [(tree.root, None)]
        while pending:
            site, parent = pending.pop()
            # Subtracting as integers first keeps the precision where the camera is.
            left = ((site.leaves_before - whole_slots) - part) * slot
            breadth, folded = tree.leaves(site.n) * slot, self._is_folded(site, slot)
            node = None
            if site.depth >= first_level:
                along = self.start + (site.depth - camera_view.top) * pitch
                node = self._node(site, parent, left, along, slot, folded)
                yield node
            in_view = -self.breadth / 2 - breadth < left < self.breadth / 2
            if in_view and not folded and site.depth < last_level:
                pending += [(child, node) for child in tree.children(site)[::-1]]

    def _node(
        self, site: Site, parent: Node | None, left: float, along: float, slot: float, folded: bool
    ) -> Node:
        direction, zoom = self.direction, self.magnification(slot)
        leaves, middle = self.tree.leaves(site.n), _middle(site.n - self.tree.base)
        middle = leaves / 2 if folded else middle
        reach = self.breadth / 2 + _FAR
        across = round(self.middle + clamp(left + middle * slot, -reach, reach))
        # A node shrinks only as far as its subtree makes it, so upper ones stay legible.
        room = 2 * min(middle, leaves - middle) * slot - max(
            3, min(slot, direction.slot * zoom) / 10
        )
        wanted = max(NODE_WIDTH, len(str(fibonacci(site.n))) * _DIGIT_WIDTH + 16) * zoom
        pitch = self.pitch(slot)
        if direction.sideways:
            width, height = min(wanted, pitch * 0.72), min(NODE_HEIGHT * zoom, room)
        else:
            width, height = min(wanted, room), min(NODE_HEIGHT * zoom, pitch * 0.68)
        box = Rect.around(direction.point(across, round(along)), int(width), int(height))
        if not folded:
            return Node(site, box, parent, None)
        spread, length = int(leaves * slot - 6), direction.fold_length
        _across, end = direction.point(box.right, box.bottom)
        fold = Rect.around(
            direction.point(across, end + length / 2), *direction.point(spread, length)
        )
        return Node(site, box, parent, fold)

    def _is_folded(self, site: Site, slot: float) -> bool:
        if slot >= self.direction.least_slot or self.tree.is_leaf(site.n):
            return False
        return self.tree.leaves(site.n - 2) * slot < self.direction.least_fold

    def _is_readable(self, site: Site) -> bool:
        fits_across = self.tree.leaves(site.n) * self.direction.least_slot <= self.breadth - 20
        return fits_across and (site.n - self.tree.base - 1) * self._pitch <= self.length + 1

    def _framing(self, site: Site) -> CameraView:
        levels = max(0, site.n - self.tree.base - 1)
        largest = clamp(self.length / max(1, levels * self._pitch), 1, 1 if site.depth else 1.3)
        slot = min((self.breadth - 20) / self.tree.leaves(site.n), self.direction.slot * largest)
        spare = max(0, self.length / self.pitch(slot) - levels)
        if site.depth:
            return CameraView(
                self._within_tree(self._centre_of(site), slot), slot, max(0, site.depth - spare)
            )
        return CameraView(self._centre_of(site), slot, -spare / 2)

    def _centre_of(self, site: Site) -> Fraction:
        return site.leaves_before + Fraction(self.tree.leaves(site.n), 2)

    def _within_tree(self, centre: Fraction, slot: float) -> Fraction:
        """So that no room is wasted beyond its sides."""
        leaves = self.tree.leaves(self.tree.n)
        half = min(Fraction((self.breadth - 20) / 2 / slot), Fraction(leaves, 2))
        return max(half, min(centre, leaves - half))
