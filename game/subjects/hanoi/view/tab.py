"""The Tower of Hanoi's tab."""

from game.core.document import Document
from game.core.i18n import N_
from game.subjects.hanoi.model.rules import Rule
from game.subjects.hanoi.model.timeline import Attempt, Game
from game.subjects.hanoi.view.controller import HanoiController
from game.subjects.hanoi.view.miniatures import DEMONSTRATION, HanoiPreview, game_thumbnail
from game.subjects.hanoi.view.solver.controller import SolverController
from game.ui.commands import Command
from game.workbench.own_code.review import source_thumbnail
from game.workbench.tab import UNCHANGED, Fact, HomeActions, SceneType, Tab


def _home_commands(scene: HanoiController, home: HomeActions) -> list[Command]:
    def play() -> None:
        home.show()
        if scene.timeline.setup == DEMONSTRATION and (own := home.autosaved()):
            scene.bench.open(own)
        scene.play()

    def watch() -> None:
        home.show()
        scene.bench.borrow(Document("hanoi", Game(DEMONSTRATION, Attempt())))
        scene.player.play()

    return [
        Command(N_("Play"), play, about=N_("Play it yourself")),
        Command(N_("Watch"), watch, "bird", about=N_("Watch the bird solve five disks")),
    ]


_FACTS: dict[str, Fact[HanoiController]] = {
    "disks": Fact(int, lambda scene: scene.timeline.puzzle.disks),
    "pegs": Fact(int, lambda scene: scene.timeline.puzzle.pegs),
    "rule": Fact(Rule, lambda scene: scene.timeline.puzzle.rule),
    UNCHANGED: Fact(
        bool, lambda scene: scene.timeline.puzzle == scene.bench.lesson_start.setup.puzzle
    ),
    "position": Fact(str, lambda scene: str(scene.timeline.state(scene.player.position))),
    "solved": Fact(bool, lambda scene: scene.solved),
    "watching": Fact(bool, lambda scene: scene.timeline.setup.watching),
}

_SOLVER_FACTS: dict[str, Fact[SolverController]] = {
    "disks": Fact(int, lambda scene: scene.setup.puzzle.disks),
    "solved": Fact(bool, lambda scene: scene.player.at_end and scene.timeline.fault is None),
}
_TITLE = N_("Tower of Hanoi")

TAB = Tab(
    _TITLE,
    [
        SceneType(
            "hanoi",
            _TITLE,
            HanoiController,
            lambda game: game_thumbnail(game.setup),
            _FACTS,
            ("progress", "code", "stack", "map", "moves"),
        ),
        SceneType(
            "solver",
            N_("Your solver"),
            SolverController,
            lambda setup: source_thumbnail(setup.code.source, setup.code.name),
            _SOLVER_FACTS,
            ("check", "code", "stack", "calling", "moves"),
        ),
    ],
    N_("Solve it by hand, with a hint whenever you want one, or let the bird show you."),
    HanoiPreview,
    _home_commands,
)
