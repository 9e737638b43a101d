"""The Fibonacci tree in miniature, for the home screen and for Earlier work."""

from game.core.i18n import _
from game.core.timeline import Moment
from game.subjects.calls.model.fibonacci import FibonacciCall, FibonacciSetup, FibonacciTree
from game.subjects.calls.view.fibonacci_cards import METHODS
from game.ui.canvas import Canvas
from game.ui.geometry import Point, Rect
from game.workbench.call_tree.layout import DOWN, TreeLayout
from game.workbench.call_tree.stage import PACE
from game.workbench.call_tree.view import draw_changing, draw_resting
from game.workbench.scene import Thumbnail

_COMPACT = DOWN._replace(least_slot=1, least_pitch=20, lead=18)
_POSTER = 0.68  # of the way through the run
_MOST_LEVELS = 5  # of a thumbnail


def draw_preview(canvas: Canvas, area: Rect, seconds: float) -> None:
    tree = FibonacciTree(6 if area.width > 300 else 5, base=1)
    steps = (round(_POSTER * tree.steps) + seconds * PACE.average) % (tree.steps + 2)
    layout = TreeLayout(tree, area, _COMPACT)
    nodes, moment = list(layout.nodes(layout.whole)), Moment(0).shifted(min(steps, tree.steps))
    draw_resting(canvas, layout, nodes, moment)
    draw_changing(canvas, layout, nodes, moment)


def tree_thumbnail(setup: FibonacciSetup) -> Thumbnail:
    """Shows the first levels of each call tree."""
    trees = [FibonacciTree(setup.n, setup.base, method) for method in setup.methods]

    def draw(canvas: Canvas, rect: Rect) -> None:
        for tree, area in zip(trees, rect.inset(6, 8).columns(len(trees), 4), strict=True):
            _draw_tree(canvas, tree, area)

    method = _("Compare") if setup.comparing else _(METHODS[setup.method])
    return Thumbnail(f"fib({setup.n}) · {method}", draw)


def _draw_tree(canvas: Canvas, tree: FibonacciTree, area: Rect) -> None:
    levels = min(tree.depth, _MOST_LEVELS)

    def place(call: FibonacciCall) -> Point:
        across = (call.leaves_before + tree.leaves(call.n) / 2) / tree.leaves(tree.n)
        down = call.depth / (levels - 1) if levels > 1 else 0.5
        return area.x + area.width * across, area.y + area.height * down

    def draw(call: FibonacciCall) -> None:
        for child in tree.children(call) if call.depth + 1 < levels else ():
            if not child.saved:
                canvas.stroke([place(call), place(child)], canvas.theme.muted, 1)
                draw(child)
        canvas.circle(place(call), 2.5, canvas.theme.accent)

    draw(tree.root)
