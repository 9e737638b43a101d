"""What a subject tells the scene manager, the home screen and the lessons."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from game.core.document import Document
from game.core.player import Preset
from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.geometry import Rect
from game.workbench.workbench import Workbench

AnyScene = TypeVar("AnyScene", bound=Workbench[Any])

# Draws a subject in an area, so many seconds into its demonstration.
Preview = Callable[[Canvas, Rect, float], None]

UNCHANGED = "unchanged"


@dataclass(frozen=True)
class Fact(Generic[AnyScene]):
    """Something about a scene that a lesson's page can wait for."""

    kind: type
    of: Callable[[AnyScene], object]


class HomeActions(NamedTuple):
    """What the buttons on a subject's home card can do."""

    show: Callable[[], None]
    autosaved: Callable[[], Document[Any] | None]


@dataclass(frozen=True)
class HomeCard(Generic[AnyScene]):
    summary: str  # marked with N_
    make_preview: Callable[[], Preview]
    commands: Callable[[AnyScene, HomeActions], Sequence[Command]]


@dataclass(frozen=True)
class Subject(Generic[AnyScene]):
    scene: type[AnyScene]
    home_card: HomeCard[AnyScene] | None
    facts: Mapping[str, Fact[AnyScene]]
    cards: Sequence[str]  # the names of the inspector's cards that a lesson can show


def has_ended(scene: Workbench[Any]) -> bool:
    player = scene.player
    return player.at_end and not player.moving and player.position > 0


def common_facts() -> dict[str, Fact[AnyScene]]:
    return {
        "step": Fact(int, lambda scene: scene.player.position),
        "ended": Fact(bool, has_ended),
        "speed": Fact(Preset, lambda scene: scene.player.speed),
        "predicted": Fact(int, lambda scene: scene.predict.right),
        UNCHANGED: Fact(bool, lambda scene: scene.setup == scene.lesson_start),
    }
