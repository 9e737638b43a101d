"""Registers the call tree of any function. Its card on the home screen is Fibonacci's."""

from game.subjects.calls.view.function.scene import TraceScene
from game.workbench.subject import Fact, Subject, common_facts, has_ended


def _ending(scene: TraceScene, field: str) -> str:
    endings = [run.ending for run in scene.timeline.runs if has_ended(scene)]
    return str(getattr(endings[0], field) or "") if endings else ""


_FACTS: dict[str, Fact[TraceScene]] = {
    **common_facts(),
    "call": Fact(str, lambda scene: scene.setup.call),
    "memoize": Fact(bool, lambda scene: scene.setup.memoize),
    "comparing": Fact(bool, lambda scene: scene.setup.comparing),
    "calls": Fact(
        int, lambda scene: scene.tree.counts(scene.player.position).calls if scene.tree else 0
    ),
    "outcome": Fact(str, lambda scene: _ending(scene, "outcome")),
    "value": Fact(str, lambda scene: _ending(scene, "value")),
}

TRACE = Subject(
    TraceScene,
    None,
    _FACTS,
    cards=("progress", "code", "stack", "variables", "printed", "calls"),
)
