"""The Fibonacci tree in miniature, for the home screen."""

from game.core.timeline import Moment
from game.subjects.calls.model.fibonacci import FibonacciTree
from game.ui.canvas import Canvas
from game.ui.geometry import Rect
from game.workbench.call_tree.layout import DOWN, TreeLayout
from game.workbench.call_tree.stage import PACE
from game.workbench.call_tree.view import draw_changing, draw_resting

_COMPACT = DOWN._replace(least_slot=1, least_pitch=20, lead=18)
_POSTER = 0.68  # of the way through the run


def draw_preview(canvas: Canvas, area: Rect, seconds: float) -> None:
    tree = FibonacciTree(6 if area.width > 300 else 5, base=1)
    steps = (round(_POSTER * tree.steps) + seconds * PACE.average) % (tree.steps + 2)
    layout = TreeLayout(tree, area, _COMPACT)
    nodes, moment = list(layout.nodes(layout.whole)), Moment(0).shifted(min(steps, tree.steps))
    draw_resting(canvas, layout, nodes, moment)
    draw_changing(canvas, layout, nodes, moment)
