"""A small picture of a Fibonacci run."""

from game.core.i18n import _
from game.subjects.calls.model.fibonacci import FibonacciCall, FibonacciSetup, FibonacciTree
from game.subjects.calls.view.fibonacci.cards import METHODS
from game.ui.canvas import Canvas
from game.ui.geometry import Point, Rect
from game.workbench.thumbnail import Thumbnail

_MOST_LEVELS = 5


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
