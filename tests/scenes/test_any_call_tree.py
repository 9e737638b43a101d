"""The layout and the view take any call tree, and not only Fibonacci's."""

from itertools import combinations

import pygame
import pytest

from game.core.timeline import Moment
from game.platform.desktop.painter import paint_all
from game.ui.canvas import Canvas
from game.ui.geometry import Rect
from game.ui.motion import Motion
from game.ui.theme import DARK
from game.workbench.call_tree.layout import DOWN, SIDEWAYS, TreeLayout
from game.workbench.call_tree.view import draw_changing, draw_resting
from tests.algorithms.test_call_trees import Compositions, hanoi_tree

VIEW = Rect(0, 0, 1200, 900)


@pytest.mark.parametrize("direction", [DOWN, SIDEWAYS])
@pytest.mark.parametrize(("tree", "calls"), [(Compositions(4), 16), (hanoi_tree(3), 15)])
def test_every_call_has_its_own_place_and_the_open_ones_are_lit(tree, calls, direction):
    layout = TreeLayout(tree, VIEW, direction)
    nodes = list(layout.nodes(layout.whole))
    assert len(nodes) == calls
    assert all(node.box.kept_in(VIEW) == node.box for node in nodes)
    assert not any(a.box.overlaps(b.box) for a, b in combinations(nodes, 2))
    canvas = Canvas((1200, 900), 1, DARK, Motion())
    draw_changing(canvas, layout, nodes, Moment(2, 0.5))
    draw_resting(canvas, layout, nodes, Moment(5))

    paint_all(surface := pygame.Surface(canvas.size), canvas.operations)
    stack = tree.open_after(5)

    def is_lit(box):
        return surface.get_at((int(box.centre_x), int(box.y) + 3))[:3] == DARK.accent

    assert [node.call.key for node in nodes if is_lit(node.box)] == [call.key for call in stack]
    assert layout.following(stack) == layout.whole
