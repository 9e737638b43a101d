"""The call tree's scene: all that is the same, whether formulas or a recording give the tree."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from game.core.document import Document
from game.core.i18n import N_, _
from game.core.player import FORWARDS, Pace, Player
from game.recursion.call_tree import Call, CallTree
from game.subjects.calls.model.function import FunctionExample, function_examples
from game.subjects.calls.view.sequence import SequenceStage
from game.subjects.calls.view.table_stage import TableStage
from game.ui.commands import Command, Section
from game.ui.widgets.menus import ColumnMenu, Dropdown, Group
from game.ui.widgets.widget import Widget
from game.workbench.call_tree.layout import TreeLayout
from game.workbench.call_tree.stage import PACE, TREE_GESTURES, TreeStage, TreeView
from game.workbench.controller import Quiz
from game.workbench.debugger import Debugger, StepMenu
from game.workbench.predict import Question
from game.workbench.workbench import Workbench
from game.workbench.zoomable import VIEW_GESTURES

Setup = TypeVar("Setup")

FIBONACCI = N_("Fibonacci")


class _TreeDebugger(Debugger):
    def __init__(self, player: Player, trees: Callable[[], Sequence[CallTree[Any]]]) -> None:
        super().__init__(player)
        self._trees = trees

    def innermost_call(self, steps_ahead: int = 0) -> Call | None:
        step = self._player.place.begun + steps_ahead
        return next((tree.innermost(step) for tree in self._trees()), None)

    def next_call(self) -> Call | None:
        call = self.innermost_call(1) if self._player.line is None else None
        return call if call and call.called_at == self._player.place.begun + 1 else None

    def step_on(self) -> None:
        if self._player.line is None:
            self._player.jump(self._player.place.begun + 1)
        else:
            self._player.step_line(FORWARDS)


class CallTreeController(ABC, Generic[Setup]):
    """A subclass gives the timeline, and the words and cards that explain its steps."""

    def __init__(self, bench: Workbench[Setup], layout: type[TreeLayout], compares: str) -> None:
        """`compares` describes the two runs that Compare shows, and is marked with N_."""
        self.bench, self.player = bench, bench.player
        self.tree_stage = TreeStage(bench.services.motion, self._view, self.player.jump, layout)
        self._by_call = _TreeDebugger(self.player, lambda: self.trees).commands()
        self.compare = self.switch(N_("Compare"), "comparing", "columns-2", "V", compares)
        self._restart = Command(N_("Restart"), partial(self.player.jump, 0), "rotate-ccw", ("R",))
        self._keyed: list[Command] = []  # the subclass's own

    @property
    @abstractmethod
    def setup(self) -> Setup: ...

    @property
    @abstractmethod
    def trees(self) -> Sequence[CallTree[Any]]: ...

    @property
    def stage(self) -> TreeStage | SequenceStage | TableStage:
        return self.tree_stage

    @property
    def shortcuts(self) -> Sequence[Section]:
        bench = self.bench
        keyed = [*self._keyed, self._restart, *bench.undo.commands, *bench.transport.line_commands]
        keyed += *self._by_call, bench.inspector_command
        if isinstance(stage := self.stage, SequenceStage):  # it has no camera
            return Section(bench.title, keyed), bench.playback_keys
        keyed += stage.view_commands
        gestures = TREE_GESTURES if stage is self.tree_stage else VIEW_GESTURES
        return Section(bench.title, keyed, gestures), bench.playback_keys

    def pace(self) -> Pace:
        return PACE

    @abstractmethod
    def edit(self, **changes: Any) -> None: ...

    @abstractmethod
    def _view(self) -> TreeView: ...

    def _quiz(
        self,
        should_ask: Callable[[int], bool],
        question: Callable[[int], Question],
        why_not: Callable[[], str | None] = lambda: None,
    ) -> Quiz:
        choices = lambda: question(self.player.position), lambda: self.stage.legend
        return Quiz(should_ask, why_not, choices=choices)

    def switch(self, label: str, setting: str, icon: str, key: str, about: str) -> Command:
        def is_on() -> bool:
            return bool(getattr(self.setup, setting))

        def switch() -> None:
            self.edit(**{setting: not is_on()})

        return Command(label, switch, icon, (key,), chosen=is_on, about=about)

    def step_menu(self) -> Dropdown:
        steps = partial(
            StepMenu, [self.bench.transport.line_commands, self._by_call, [self._restart]]
        )
        return Dropdown(N_("Step through the code, by line or by call"), steps, N_("Steps"))

    def function_menu(
        self, title: Callable[[], str], more: Callable[[], Sequence[Group]] = tuple
    ) -> Dropdown:
        """`title` names the function on show, and `more` gives any further groups."""

        def choice(example: FunctionExample) -> Command:
            return Command(
                example.title,
                lambda: navigation.open_document(Document("trace", example.setup), None),
                chosen=lambda: title() == _(example.title),
                about=example.about,
            )

        def popup(anchor: Widget) -> Widget:
            show, is_fibonacci = navigation.show_named, self.bench.name == "fibonacci"
            fibonacci = Command(FIBONACCI, partial(show, "fibonacci"), chosen=lambda: is_fibonacci)
            own = [
                Command(N_("Open a Python file…"), navigation.ask_to_open, "folder-open"),
                Command(N_("Paste Python code"), navigation.paste, "clipboard-paste", ("Ctrl+V",)),
            ]
            if is_fibonacci:
                back = N_("Back to your last function")
                own.append(Command(back, partial(show, "trace"), "history"))
            examples = Group(
                N_("Examples"), [fibonacci, *map(choice, function_examples().values())]
            )
            return ColumnMenu([[examples], [Group(N_("Your own code"), own), *more()]], anchor)

        navigation = self.bench.navigation
        return Dropdown(N_("Choose the function"), popup, N_("Function"), title)
