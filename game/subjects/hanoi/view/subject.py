"""Registers the Tower of Hanoi."""

from game.core.document import Document
from game.core.i18n import N_
from game.subjects.hanoi.model.rules import Rule
from game.subjects.hanoi.model.setup import Attempt, Game
from game.subjects.hanoi.view.preview import DEMONSTRATION, HanoiPreview
from game.subjects.hanoi.view.scene import HanoiScene
from game.ui.commands import Command
from game.workbench.subject import UNCHANGED, Fact, HomeActions, HomeCard, Subject, common_facts


def _home_commands(scene: HanoiScene, home: HomeActions) -> list[Command]:
    def play() -> None:
        home.show()
        if scene.timeline.setup == DEMONSTRATION and (own := home.autosaved()):
            scene.open(own)
        scene.play()

    def watch() -> None:
        home.show()
        scene.borrow(Document(scene.name, Game(DEMONSTRATION, Attempt())))
        scene.player.play()

    return [
        Command(N_("Play"), play, about=N_("Play it yourself")),
        Command(N_("Watch"), watch, "bird", about=N_("Watch the bird solve five disks")),
    ]


_FACTS: dict[str, Fact[HanoiScene]] = {
    **common_facts(),
    "disks": Fact(int, lambda scene: scene.timeline.puzzle.disks),
    "pegs": Fact(int, lambda scene: scene.timeline.puzzle.pegs),
    "rule": Fact(Rule, lambda scene: scene.timeline.puzzle.rule),
    UNCHANGED: Fact(bool, lambda scene: scene.timeline.puzzle == scene.lesson_start.setup.puzzle),
    "position": Fact(str, lambda scene: str(scene.timeline.state(scene.player.position))),
    "solved": Fact(bool, lambda scene: scene.solved),
    "watching": Fact(bool, lambda scene: scene.timeline.setup.watching),
}

HANOI = Subject(
    HanoiScene,
    HomeCard(
        N_("Solve it by hand, with a hint whenever you want one, or let the bird show you."),
        HanoiPreview,
        _home_commands,
    ),
    _FACTS,
    cards=("progress", "code", "stack", "map", "moves"),
)
