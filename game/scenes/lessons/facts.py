"""What a lesson's page can notice about each scene."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from game.algorithms.fibonacci.setup import Method
from game.algorithms.grid.board import FLOOR, WALL
from game.algorithms.grid.searches.table import Search
from game.algorithms.hanoi.rules import Rule
from game.files.lessons import Vocabulary
from game.playback.speed import Preset
from game.scenes.grid.scene import GridScene
from game.scenes.lessons import path_facts
from game.scenes.workbench.workbench import Workbench

UNCHANGED = "unchanged"


class Fact(NamedTuple):
    kind: type
    of: Callable[[Any], object]


def _ended(scene: Workbench[Any]) -> bool:
    """A run has been played to its end. Building a maze isn't one."""
    player = scene.player
    is_run = not isinstance(scene, GridScene) or bool(scene.mode.states)
    return is_run and player.at_end and not player.moving and player.position > 0


def _weights(scene: GridScene) -> int:
    cells = scene.setup.board.cells
    return len(cells) - cells.count(WALL) - cells.count(FLOOR)


_EVERYWHERE = {
    "step": Fact(int, lambda scene: scene.player.position),
    "ended": Fact(bool, _ended),
    "speed": Fact(Preset, lambda scene: scene.player.speed),
    "predicted": Fact(int, lambda scene: scene.predict.right),
    UNCHANGED: Fact(bool, lambda scene: scene.setup == scene.lesson_panel.start),
}
FACTS: Mapping[str, Mapping[str, Fact]] = {
    "hanoi": _EVERYWHERE
    | {
        "disks": Fact(int, lambda scene: scene.timeline.puzzle.disks),
        "pegs": Fact(int, lambda scene: scene.timeline.puzzle.pegs),
        "rule": Fact(Rule, lambda scene: scene.timeline.puzzle.rule),
        UNCHANGED: Fact(
            bool, lambda scene: scene.timeline.puzzle == scene.lesson_panel.start.setup.puzzle
        ),
        "position": Fact(str, lambda scene: str(scene.timeline.state(scene.player.position))),
        "solved": Fact(bool, lambda scene: scene.solved),
        "watching": Fact(bool, lambda scene: scene.timeline.setup.watching),
    },
    "fibonacci": _EVERYWHERE
    | {
        "n": Fact(int, lambda scene: scene.setup.n),
        "base": Fact(int, lambda scene: scene.setup.base),
        "method": Fact(Method, lambda scene: scene.setup.method),
        "comparing": Fact(bool, lambda scene: scene.setup.comparing),
    },
    "grid": _EVERYWHERE
    | {
        "algorithms": Fact(Search, lambda scene: list(scene.setup.searches)),
        "heuristic_weight": Fact(float, lambda scene: scene.setup.rules.heuristic_weight),
        "walls": Fact(int, lambda scene: scene.setup.board.cells.count(WALL)),
        "weights": Fact(int, _weights),
        "heaviest": Fact(int, lambda scene: scene.setup.board.weight_range[1]),
        "maze": Fact(bool, lambda scene: scene.setup.origin is not None),
        "bomb": Fact(bool, lambda scene: scene.setup.board.bomb is not None),
        "start": Fact(list, lambda scene: list(scene.setup.board.start)),
        "goal": Fact(list, lambda scene: list(scene.setup.board.goal)),
        "guaranteed": Fact(bool, path_facts.is_guaranteed),
        "cost": Fact(float, path_facts.cost),
        "detour": Fact(bool, path_facts.is_detour),
        "rerouted": Fact(bool, path_facts.is_rerouted),
    },
}
_CARDS = {
    "hanoi": "progress code stack map moves",
    "fibonacci": "progress code stack cache calls recursive memoized growth",
    "grid": "search code queue costs cells race maze",
}
VOCABULARY = {
    scene: Vocabulary({name: fact.kind for name, fact in facts.items()}, _CARDS[scene].split())
    for scene, facts in FACTS.items()
}
