"""Registers the Fibonacci tree."""

from game.core.i18n import N_
from game.subjects.calls.model.fibonacci import Method
from game.subjects.calls.view.fibonacci.preview import draw_preview
from game.subjects.calls.view.fibonacci.scene import FibonacciScene
from game.ui.commands import Command
from game.workbench.subject import Fact, HomeCard, Subject, common_facts

_FACTS: dict[str, Fact[FibonacciScene]] = {
    **common_facts(),
    "n": Fact(int, lambda scene: scene.setup.n),
    "base": Fact(int, lambda scene: scene.setup.base),
    "method": Fact(Method, lambda scene: scene.setup.method),
    "comparing": Fact(bool, lambda scene: scene.setup.comparing),
}

FIBONACCI = Subject(
    FibonacciScene,
    HomeCard(
        N_("Follow every call and return, in Fibonacci, in merge sort, or in your own code."),
        lambda: draw_preview,
        lambda scene, home: [Command(N_("Explore"), home.show, about=N_("Grow the call tree"))],
    ),
    _FACTS,
    cards=("progress", "code", "stack", "cache", "calls", "recursive", "memoized", "growth"),
)
