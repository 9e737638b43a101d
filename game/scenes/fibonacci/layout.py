"""Where each call stands in the tree.

Every leaf has a slot of its own, and a parent stands midway between its children. A subtree keeps
to the slots of its leaves, so nodes can't overlap, and one that is out of view is never visited.
"""

from collections.abc import Iterator
from typing import NamedTuple

from game.algorithms.fibonacci.setup import FibonacciSetup
from game.ui.camera import Lens
from game.ui.geometry import Rect

SLOT, ROW = 69, 92
NODE_WIDTH, NODE_HEIGHT = 62, 38
_LARGEST_FIT = 1.3
_SHORTEST_ROW = 60  # at which nodes still have their natural size


class Node(NamedTuple):
    n: int
    box: Rect  # in the window
    called_at: int  # the step that makes the call
    returned_at: int
    repeated: bool  # this argument has been worked out before
    parent: "Node | None"


class TreeLayout:
    def __init__(self, setup: FibonacciSetup) -> None:
        self.setup = setup
        self._centres: dict[int, float] = {}  # from the left of each argument's own subtree
        for n in range(setup.base, setup.n + 1):
            if setup.is_leaf(n):
                self._centres[n] = SLOT / 2
            else:
                right = self._width(n - 1) + self._centres[n - 2]
                self._centres[n] = (self._centres[n - 1] + right) / 2

    @property
    def extent(self) -> Rect:
        return Rect(0, 0, self._width(self.setup.n), (self.setup.depth - 1) * ROW)

    def fitted(self, view: Rect) -> Lens:
        """A wide tree is squeezed across, and keeps the height of the view."""
        extent = self.extent
        down = min(_LARGEST_FIT, (view.height - NODE_HEIGHT * _LARGEST_FIT) / max(1, extent.height))
        across = min(view.width / extent.width, _node_scale(down))
        return Lens.pinning(extent.centre, view.centre, across, down)

    def nodes(self, lens: Lens, view: Rect) -> Iterator[Node]:
        """The calls that are in view, or whose edges may be, each before its children."""
        base, slot = self.setup.base, SLOT * lens.scale_x
        sizes = {n: self._size(n, lens) for n in self._centres}
        leaves = {n: self.setup.leaves(n) for n in self._centres}
        steps = {n: self.setup.steps(n) for n in self._centres}
        view_right, view_bottom = view.right, view.bottom
        pending: list[tuple[int, int, int, int, Node | None]] = [(self.setup.n, 0, 0, 1, None)]
        while pending:
            n, slots_before, depth, called_at, parent = pending.pop()
            left, y = lens.x + slots_before * slot, round(lens.y + depth * ROW * lens.scale_y)
            x, (width, height) = round(left + self._centres[n] * lens.scale_x), sizes[n]
            # The first call of each argument lies down the left side, but for the second leaf.
            repeated = slots_before > (n == base)
            box = Rect(x - width / 2, y - height / 2, width, height)
            node = Node(n, box, called_at, called_at + steps[n] - 1, repeated, parent)
            yield node
            if leaves[n] > 1 and view.x - leaves[n] * slot < left < view_right and y < view_bottom:
                second = called_at + 1 + steps[n - 1]
                pending.append((n - 2, slots_before + leaves[n - 1], depth + 1, second, node))
                pending.append((n - 1, slots_before, depth + 1, called_at + 1, node))

    def _width(self, n: int) -> float:
        return self.setup.leaves(n) * SLOT

    def _size(self, n: int, lens: Lens) -> tuple[float, float]:
        """A node shrinks only as far as its subtree makes it, so upper ones stay legible."""
        natural = _node_scale(lens.scale_y)
        room = 2 * min(self._centres[n], self._width(n) - self._centres[n]) * lens.scale_x
        width = NODE_WIDTH * min(natural, room / SLOT)
        return max(1, int(width)), max(2, int(min(NODE_HEIGHT * natural, width * 2)))


def _node_scale(row_scale: float) -> float:
    return max(row_scale, min(1, row_scale * ROW / _SHORTEST_ROW))
