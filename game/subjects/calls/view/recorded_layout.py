"""Where each call of a recording stands. A slot here is one character wide.

Each level is searched only where it is in view, and calls that are too narrow to read are drawn
together. So the work depends on the view's size, however wide or deep the tree is.
"""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any

from game.recursion.call_tree import Call, CallTree
from game.recursion.recorded_tree import RecordedCall, RecordedTree
from game.ui.geometry import Rect, clamp
from game.workbench.call_tree.layout import (
    DOWN,
    NODE_HEIGHT,
    CameraView,
    Direction,
    Node,
    Placed,
    TreeLayout,
)

_BY_CHARACTER = DOWN._replace(slot=8, least_slot=6.8, least_pitch=58, fold_length=70)
_CLOSE = _BY_CHARACTER._replace(least_pitch=45, lead=26)
_NARROWEST = 44  # of a subtree that is drawn by itself
_MOST_FOLLOWED = 40  # open calls; a subtree that is higher than this never fits in view
_FAR = 4000
_LEAST_WHOLE_SLOT = 6.2  # a tree that nearly fits is squeezed, so that the camera can stay still


class RecordedLayout(TreeLayout):
    tree: RecordedTree

    def __init__(self, tree: CallTree[Any], view: Rect, direction: Direction) -> None:
        assert isinstance(tree, RecordedTree)
        self._spans = tree.recording.spans
        self._origin = self._spans.left[tree.root.number]
        # Levels come closer together only if the whole tree then fits.
        fits = tree.shape(tree.root).height * _CLOSE.least_pitch <= view.height - 2 * _CLOSE.lead
        super().__init__(tree, view, _CLOSE if fits else _BY_CHARACTER)

    def stack_at(self, step: int) -> Sequence[Call]:
        return list(islice(self.tree.stack(step), _MOST_FOLLOWED))[::-1]

    def following(self, stack: Sequence[Any]) -> CameraView:
        shape, placed = self._root.shape, None
        if self.whole.slot >= _LEAST_WHOLE_SLOT and shape.height * self._pitch <= self.length + 1:
            return self.whole
        for call in stack:
            if not self.tree.is_hit(call):
                placed = Placed(call, self.tree.shape(call), self._left(call.number))
                if self._is_readable(placed.shape):
                    return self._framing(placed)
        if placed is None or not placed.call.depth:
            return self.whole
        wide = 0.62 * self.breadth / placed.shape.leaves
        slot, levels = clamp(wide, self.whole.slot, self.direction.slot), self.length / self._pitch
        above = levels * 0.6 if wide >= self.direction.slot else clamp(levels - 6, 1, 2)
        centre = self._within_tree(placed.centre, slot)
        return CameraView(centre, slot, max(0, placed.call.depth - above))

    def deepest_level(self, centre: Fraction, slot: float) -> int:
        def is_past_the_last(depth: int) -> bool:
            near = self._in_range(depth, float(centre) - reach, float(centre) + reach, slot)
            return not any(self._is_wide(call, slot) for call, _count in near)

        reach, depths = self.breadth / 2 / slot, range(self._root.shape.height + 1)
        return max(0, bisect_right(depths, False, key=is_past_the_last) - 1)

    def nodes(self, view: CameraView) -> Iterator[Node]:
        centre, slot, pitch = float(view.centre), view.slot, self.pitch(view.slot)
        low, high = (centre + side * self.breadth / slot for side in (-0.8, 0.8))
        first = int(clamp(math.floor(view.top) - 1, 0, self._root.shape.height))
        level: list[tuple[int, int, Node | None]] = [
            (call, 1, None) for call, _count in self._in_range(first, low, high, slot)
            if self._is_wide(call, slot) or not first
        ]  # fmt: skip
        for depth in range(first, max(first, math.ceil(view.top + self.length / pitch)) + 2):
            below: list[tuple[int, int, Node | None]] = []
            for number, count, parent in level:
                children = []
                if count == 1 and self._is_wide(number, slot):
                    ends = max(low, self._left(number)), min(high, self._right(number))
                    children = list(self._in_range(depth + 1, *ends, slot))
                is_folded = self._are_all_narrow(children, slot)
                y = self.start + (depth - view.top) * pitch
                yield (node := self._node_at(number, count, parent, view, y, is_folded))
                below += [(child, run, node) for child, run in children if not is_folded]
            level = below

    def _left(self, call: int) -> int:
        return self._spans.left[call] - self._origin

    def _right(self, call: int) -> int:
        return self._spans.right(call) - self._origin

    def _is_wide(self, call: int, slot: float) -> bool:
        return (self._right(call) - self._left(call)) * slot >= _NARROWEST

    def _are_all_narrow(self, children: list[tuple[int, int]], slot: float) -> bool:
        return bool(children) and not any(
            count == 1 and self._is_wide(child, slot) for child, count in children
        )

    def _in_range(
        self, depth: int, low: float, high: float, slot: float
    ) -> Iterator[tuple[int, int]]:
        """Yields the calls of a level between two places, each with how many it stands for."""
        levels, parents = self._spans.levels, self.tree.recording.parent
        level = levels[depth] if depth < len(levels) else ()
        index = bisect_right(level, max(low, 0), key=self._right)
        while index < len(level) and self._left(call := level[index]) < min(high, self.leaves):
            after = index + 1
            if not self._is_wide(call, slot):  # it takes along those that end near it
                reach = self._left(call) + _NARROWEST / slot
                after = max(after, bisect_right(level, reach, index, key=self._right))
                after = min(
                    after, bisect_right(level, parents[call], index, after, key=parents.__getitem__)
                )
            yield call, after - index
            index = after

    def _node_at(
        self,
        number: int,
        count: int,
        parent: Node | None,
        view: CameraView,
        y: float,
        is_folded: bool,
    ) -> Node:
        call, slot, zoom = self.tree.call(number), view.slot, self.magnification(view.slot)
        left, right = self._left(number), self._right(number)
        if count > 1:
            level = self._spans.levels[call.depth]
            last = self.tree.call(level[bisect_right(level, number) + count - 2])
            call = RecordedCall(number, -1, call.depth, call.called_at, last.returned_at, count)
            right = self._right(last.number)
        is_centred = count > 1 or is_folded
        middle = (left + right) / 2 if is_centred else left + self.tree.shape(call).middle
        room = 2 * min(middle - left, right - middle) * slot - clamp(1.5 * slot, 2, 12 * zoom)
        wanted = (self._spans.width[number] - 1.5) * self.direction.slot * zoom
        x = self.middle + clamp((middle - float(view.centre)) * slot, -_FAR, _FAR)
        height = min(NODE_HEIGHT * zoom, self.pitch(slot) * 0.68)
        box = Rect.around((round(x), round(y)), int(max(3, min(wanted, room))), int(height))
        length, spread = self.direction.fold_length, int(min((right - left) * slot - 6, _FAR))
        fold = Rect.around((box.centre_x, box.bottom + length / 2), spread, length)
        return Node(call, box, parent, fold if is_folded else None)
