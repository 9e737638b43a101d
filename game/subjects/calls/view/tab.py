"""The call tree's tab, with its miniatures for the home screen and for Earlier work."""

from game.core.i18n import N_, _
from game.core.timeline import Moment
from game.subjects.calls.model.fibonacci import FibonacciCall, FibonacciSetup, FibonacciTree, Method
from game.subjects.calls.view.fibonacci_cards import METHODS
from game.subjects.calls.view.fibonacci_controller import FibonacciController
from game.subjects.calls.view.function_controller import FunctionController
from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.geometry import Point, Rect
from game.workbench.call_tree.layout import DOWN, TreeLayout
from game.workbench.call_tree.stage import PACE
from game.workbench.call_tree.view import draw_changing, draw_resting
from game.workbench.own_code.review import source_thumbnail
from game.workbench.scene import Thumbnail
from game.workbench.tab import Fact, SceneType, Tab

_COMPACT = DOWN._replace(least_slot=1, least_pitch=20, lead=18)
_POSTER = 0.68  # of the way through the run
_MOST_LEVELS = 5  # of a thumbnail


def _draw_preview(canvas: Canvas, area: Rect, seconds: float) -> None:
    tree = FibonacciTree(6 if area.width > 300 else 5, base=1)
    steps = (round(_POSTER * tree.steps) + seconds * PACE.average) % (tree.steps + 2)
    layout = TreeLayout(tree, area, _COMPACT)
    nodes, moment = list(layout.nodes(layout.whole)), Moment(0).shifted(min(steps, tree.steps))
    draw_resting(canvas, layout, nodes, moment)
    draw_changing(canvas, layout, nodes, moment)


def _thumbnail(setup: FibonacciSetup) -> Thumbnail:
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


def _ending(scene: FunctionController, field: str) -> str:
    endings = [run.ending for run in scene.timeline.runs if scene.bench.has_ended]
    return str(getattr(endings[0], field) or "") if endings else ""


def _calls(scene: FunctionController) -> int:
    return next((tree.counts(scene.player.position).calls for tree in scene.trees), 0)


_FIBONACCI = SceneType(
    "fibonacci",
    N_("Fibonacci tree"),
    FibonacciController,
    _thumbnail,
    {
        "n": Fact(int, lambda scene: scene.setup.n),
        "base": Fact(int, lambda scene: scene.setup.base),
        "method": Fact(Method, lambda scene: scene.setup.method),
        "comparing": Fact(bool, lambda scene: scene.setup.comparing),
    },
    ("progress", "code", "stack", "cache", "calls", "recursive", "memoized", "growth"),
)
_FUNCTION = SceneType(
    "trace",
    N_("Any function"),
    FunctionController,
    lambda setup: source_thumbnail(setup.code.source, setup.code.call or setup.code.name),
    {
        "call": Fact(str, lambda scene: scene.setup.code.call),
        "memoize": Fact(bool, lambda scene: scene.setup.memoize),
        "comparing": Fact(bool, lambda scene: scene.setup.comparing),
        "calls": Fact(int, _calls),
        "outcome": Fact(str, lambda scene: _ending(scene, "outcome")),
        "value": Fact(str, lambda scene: _ending(scene, "value")),
    },
    ("progress", "code", "stack", "variables", "printed", "calls"),
    traces_calls=True,
)

TAB = Tab(
    N_("Call tree"),
    [_FIBONACCI, _FUNCTION],
    N_("Follow every call and return, in Fibonacci, in merge sort, or in your own code."),
    lambda: _draw_preview,
    lambda _scene, home: [Command(N_("Explore"), home.show, about=N_("Grow the call tree"))],
)
