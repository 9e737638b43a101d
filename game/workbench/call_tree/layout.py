"""Where each call stands on the stage.

Every leaf has a slot of its own, and a parent stands midway between its children. A subtree keeps
to the slots of its leaves, so nothing can overlap. One that is out of view is never visited, and
one too small to read is folded, so the work doesn't grow with the tree.
"""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from game.recursion.call_tree import Call, CallTree, Shape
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
        """Turns across and along into x and y, or x and y into across and along."""
        return (along, across) if self.sideways else (across, along)


DOWN = Direction(False, 69, 37, 54, 46, 96, lead=34, fold_length=88)
SIDEWAYS = Direction(True, 46, 19, 42, 80, 140, lead=48, fold_length=150)


class CameraView(NamedTuple):
    """What a camera sees. At n = 90 a float could not tell one slot from the next thousand."""

    centre: Fraction  # the slots before the middle of the view
    slot: float  # the size of one
    top: float  # the level at the start of the view


class Node(NamedTuple):
    call: Call
    box: Rect
    parent: "Node | None"
    fold: Rect | None  # the shape that stands for all its descendants


class Placed(NamedTuple):
    call: Call
    shape: Shape
    leaves_before: int  # in the whole tree

    @property
    def centre(self) -> Fraction:
        return self.leaves_before + Fraction(self.shape.leaves, 2)


class TreeLayout:
    def __init__(self, tree: CallTree[Any], view: Rect, direction: Direction) -> None:
        self.tree = tree
        self.view = view
        self.direction = direction
        self.middle, _along = direction.point(*view.centre)
        _across, start = direction.point(view.x, view.y)
        self.breadth, length = direction.point(view.width, view.height)
        self.start, self.length = start + direction.lead, length - 2 * direction.lead
        self._root = Placed(tree.root, tree.shape(tree.root), 0)
        self.leaves = self._root.shape.leaves
        levels = clamp(self._root.shape.height, 1, 7)
        self._pitch = clamp(self.length / levels, direction.least_pitch, direction.most_pitch)
        self.whole = self._framing(self._root)

    def magnification(self, slot: float) -> float:
        """Zooming in spreads the tree until its leaves have their own size, then enlarges it."""
        return max(1, slot / self.direction.slot)

    def pitch(self, slot: float) -> float:
        return self._pitch * self.magnification(slot)

    def stack_at(self, step: int) -> Sequence[Call]:
        """Returns the open calls that the camera may follow, outermost first."""
        return self.tree.open_after(step)

    def following(self, stack: Sequence[Call]) -> CameraView:
        """Frames the largest open subtree that can be read whole, or else the innermost call."""
        placed: list[Placed] = []
        for call in stack:
            # A cache hit is over at once, and its caller has all that there is to see.
            if not self.tree.is_hit(call):
                candidates = self._children(placed[-1]) if placed else [self._root]
                placed.append(next(each for each in candidates if _is_same(each.call, call)))
                if self._is_readable(placed[-1].shape):
                    return self._framing(placed[-1])
        if len(placed) <= 1:
            return self.whole
        slot = max(self.whole.slot, 0.62 * self.breadth / placed[-1].shape.leaves)
        levels = self.length / self._pitch
        top = max(0, placed[-1].call.depth - clamp(levels - 6, 1, 2))
        return CameraView(self._within_tree(placed[-1].centre, slot), slot, top)

    def deepest_level(self, centre: Fraction, slot: float) -> int:
        """Returns the depth of the deepest call that is drawn at a place across the tree."""
        placed = self._root
        while (children := self._children(placed)) and not self._is_folded(children, slot):
            placed = [children[0], *(each for each in children if centre >= each.leaves_before)][-1]
        return placed.call.depth

    def nodes(self, view: CameraView) -> Iterator[Node]:
        """Yields the calls that are in view, or whose edges may be, each before its children."""
        slot, pitch = view.slot, self.pitch(view.slot)
        whole_slots = math.floor(view.centre)
        part = float(view.centre - whole_slots)
        first_level, last_level = view.top - 3, view.top + self.length / pitch + 1
        pending: list[tuple[Placed, Node | None]] = [(self._root, None)]
        while pending:
            placed, parent = pending.pop()
            # Subtracting as integers first keeps the precision where the camera is.
            left = ((placed.leaves_before - whole_slots) - part) * slot
            children, depth, node = self._children(placed), placed.call.depth, None
            folded = self._is_folded(children, slot)
            if depth >= first_level:
                along = self.start + (depth - view.top) * pitch
                node = self._node(placed, parent, left, along, slot, folded)
                yield node
            in_view = -self.breadth / 2 - placed.shape.leaves * slot < left < self.breadth / 2
            if in_view and not folded and depth < last_level:
                pending += [(child, node) for child in children[::-1]]

    def _children(self, parent: Placed) -> list[Placed]:
        children, before = [], parent.leaves_before
        for call in self.tree.children(parent.call):
            children.append(Placed(call, shape := self.tree.shape(call), before))
            before += shape.leaves
        return children

    def _node(
        self,
        placed: Placed,
        parent: Node | None,
        left: float,
        along: float,
        slot: float,
        folded: bool,
    ) -> Node:
        direction, zoom = self.direction, self.magnification(slot)
        call, leaves = placed.call, placed.shape.leaves
        middle = leaves / 2 if folded else placed.shape.middle
        reach = self.breadth / 2 + _FAR
        across = round(self.middle + clamp(left + middle * slot, -reach, reach))
        # A node shrinks only as far as its subtree makes it, so upper ones stay legible.
        gap = max(3, min(slot, direction.slot * zoom) / 10)
        room = 2 * min(middle, leaves - middle) * slot - gap
        letters = max(len(str(self.tree.result(call))), len(self.tree.labels(call)[-1]))
        wanted, pitch = max(NODE_WIDTH, letters * _DIGIT_WIDTH + 16) * zoom, self.pitch(slot)
        if direction.sideways:
            width, height = min(wanted, pitch * 0.72), min(NODE_HEIGHT * zoom, room)
        else:
            width, height = min(wanted, room), min(NODE_HEIGHT * zoom, pitch * 0.68)
        box = Rect.around(direction.point(across, round(along)), int(width), int(height))
        if not folded:
            return Node(call, box, parent, None)
        spread, length = int(leaves * slot - 6), direction.fold_length
        _across, end = direction.point(box.right, box.bottom)
        fold = Rect.around(
            direction.point(across, end + length / 2), *direction.point(spread, length)
        )
        return Node(call, box, parent, fold)

    def _is_folded(self, children: list[Placed], slot: float) -> bool:
        """Says whether a call's children are too narrow to be drawn."""
        if slot >= self.direction.least_slot or not children:
            return False
        return min(child.shape.leaves for child in children) * slot < self.direction.least_fold

    def _is_readable(self, shape: Shape) -> bool:
        fits_across = shape.leaves * self.direction.least_slot <= self.breadth - 20
        return fits_across and shape.height * self._pitch <= self.length + 1

    def _framing(self, placed: Placed) -> CameraView:
        levels, depth = placed.shape.height, placed.call.depth
        largest = clamp(self.length / max(1, levels * self._pitch), 1, 1 if depth else 1.3)
        slot = min((self.breadth - 20) / placed.shape.leaves, self.direction.slot * largest)
        spare = max(0, self.length / self.pitch(slot) - levels)
        if depth:
            return CameraView(self._within_tree(placed.centre, slot), slot, max(0, depth - spare))
        return CameraView(placed.centre, slot, -spare / 2)

    def _within_tree(self, centre: Fraction, slot: float) -> Fraction:
        """Moves the centre of a view so that no room is wasted beyond the tree's sides."""
        half = min(Fraction((self.breadth - 20) / 2 / slot), Fraction(self.leaves, 2))
        return max(half, min(centre, self.leaves - half))


def _is_same(one: Call, other: Call) -> bool:
    return (one.called_at, one.key) == (other.called_at, other.key)
