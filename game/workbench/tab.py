"""A subject's part of the window: its scenes, its home card, and what lessons may ask of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar, cast

from game.core.document import Document
from game.core.player import Preset
from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.geometry import Rect
from game.workbench.controller import Controller
from game.workbench.scene import Thumbnail
from game.workbench.workbench import Workbench

AnyController = TypeVar("AnyController", bound=Controller[Any])
_Owner = TypeVar("_Owner")
# Draws a subject in an area, so many seconds into its demonstration.
Preview = Callable[[Canvas, Rect, float], None]

UNCHANGED = "unchanged"


class Fact(NamedTuple, Generic[_Owner]):
    """Something about a scene that a lesson's page can wait for."""

    kind: type | Mapping[str, object]  # a mapping stands for a list of its values, by name
    of: Callable[[_Owner], object]


_COMMON_FACTS: dict[str, Fact[Workbench[Any]]] = {
    "step": Fact(int, lambda bench: bench.player.position),
    "ended": Fact(bool, lambda bench: bench.has_ended),
    "speed": Fact(Preset, lambda bench: bench.player.speed),
    "predicted": Fact(int, lambda bench: bench.predict.right),
    UNCHANGED: Fact(bool, lambda bench: bench.setup == bench.lesson_start),
}


@dataclass(frozen=True)
class SceneType(Generic[AnyController]):
    name: str  # on the command line, and in saved files
    title: str  # marked with N_
    controller: Callable[[Workbench[Any]], AnyController]
    thumbnail: Callable[[Any], Thumbnail]  # of any setup, on any thread
    facts: Mapping[str, Fact[AnyController]] = field(default_factory=dict)
    cards: Sequence[str] = ()  # the names of the inspector's cards that a lesson can show
    traces_calls: bool = False  # so a lesson can try other calls on its code

    @property
    def kinds_of_fact(self) -> dict[str, type | Mapping[str, object]]:
        facts: dict[str, Fact[Any]] = {**_COMMON_FACTS, **self.facts}
        return {name: fact.kind for name, fact in facts.items()}

    def fact(self, name: str, bench: Workbench[Any]) -> object:
        if name in self.facts:
            return self.facts[name].of(cast(AnyController, bench.controller))
        return _COMMON_FACTS[name].of(bench)


class HomeActions(NamedTuple):
    """What the buttons on a subject's home card can do."""

    show: Callable[[], None]
    autosaved: Callable[[], Document[Any] | None]


class Tab(NamedTuple):
    title: str  # marked with N_
    scenes: Sequence[SceneType[Any]]
    summary: str  # on its card; marked with N_
    make_preview: Callable[[], Preview] | None  # with none, it shares the card before it
    commands: Callable[[Any, HomeActions], Sequence[Command]]  # is given the first controller
