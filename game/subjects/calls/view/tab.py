"""The call tree's tab."""

from game.core.i18n import N_
from game.subjects.calls.model.fibonacci import Method
from game.subjects.calls.view.fibonacci_controller import FibonacciController
from game.subjects.calls.view.function_controller import FunctionController
from game.subjects.calls.view.miniatures import draw_preview, tree_thumbnail
from game.ui.commands import Command
from game.workbench.own_code.review import source_thumbnail
from game.workbench.tab import Fact, SceneType, Tab


def _ending(scene: FunctionController, field: str) -> str:
    endings = [run.ending for run in scene.timeline.runs if scene.bench.has_ended]
    return str(getattr(endings[0], field) or "") if endings else ""


def _calls(scene: FunctionController) -> int:
    return next((tree.counts(scene.player.position).calls for tree in scene.trees), 0)


_FIBONACCI = SceneType(
    "fibonacci",
    N_("Fibonacci tree"),
    FibonacciController,
    tree_thumbnail,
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
    lambda: draw_preview,
    lambda _scene, home: [Command(N_("Explore"), home.show, about=N_("Grow the call tree"))],
)
