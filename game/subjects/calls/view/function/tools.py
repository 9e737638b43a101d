"""The commands of the scene that traces any function, and the toolbar that holds them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

from game.core.errors import InputError
from game.core.i18n import N_, _
from game.core.player import FORWARDS, Player
from game.recursion.recorded_tree import RecordedCall, RecordedTree, shortened
from game.recursion.setup import FunctionSetup
from game.student.files import example_in
from game.student.outline import outline
from game.subjects.calls.model.function import FunctionTimeline
from game.ui.commands import Command, Section
from game.ui.services import Services
from game.ui.widgets.buttons import Button, Kind, icon_button
from game.ui.widgets.column_menu import Group
from game.ui.widgets.dialog import Dialog, TextBlock
from game.ui.widgets.groups import Caption
from game.ui.widgets.menus import Dropdown, menu
from game.ui.widgets.text_field import TextField
from game.ui.widgets.toolbar import Toolbar
from game.ui.widgets.widget import Widget
from game.workbench.call_tree.function_menu import function_menu
from game.workbench.call_tree.stage import TREE_GESTURES, TreeStage
from game.workbench.debugger import Debugger
from game.workbench.navigation import Navigation
from game.workbench.transport import Transport
from game.workbench.undo import Undo

_MOST_CALLS_OFFERED = 7


class TraceControls(Protocol):
    title: str
    services: Services
    navigation: Navigation
    player: Player
    transport: Transport
    timeline: FunctionTimeline
    tree_stage: TreeStage
    undo: Undo[FunctionSetup]
    inspector_command: Command

    @property
    def setup(self) -> FunctionSetup: ...

    @property
    def tree(self) -> RecordedTree | None: ...

    def edit(self, **changes: Any) -> None: ...


class _Debugger(Debugger):
    def __init__(self, player: Player, tree: Callable[[], RecordedTree | None]) -> None:
        super().__init__(player)
        self._tree = tree

    def innermost_call(self) -> RecordedCall | None:
        return tree.innermost(self._player.place.begun) if (tree := self._tree()) else None

    def next_call(self) -> RecordedCall | None:
        tree, step = self._tree(), self._player.place.begun + 1
        if tree is None or self._player.line is not None or step > tree.steps:
            return None
        return call if (call := tree.step_call(step)).called_at == step else None

    def step_on(self) -> None:
        if self._player.line is None:
            self._player.jump(self._player.place.begun + 1)
        else:
            self._player.step_line(FORWARDS)


class TraceTools:
    def __init__(self, scene: TraceControls) -> None:
        self._scene = scene
        self.by_call = _Debugger(scene.player, lambda: scene.tree).commands()
        self.call_field = TextField(
            "",
            N_("The call to run. Leave it empty to run the whole file"),
            self._use_call,
            width=250,
        )
        self.call_field.placeholder = N_("The whole file")
        remember = self._switch(N_("Remember results"), "memoize", "zap", "M")
        remember = replace(remember, about=N_("Keep each result, and never compute it twice"))
        compare = self._switch(N_("Compare"), "comparing", "columns-2", "V")
        compare = replace(compare, about=N_("Run it with and without a cache, side by side"))
        restart = Command(N_("Restart"), partial(scene.player.jump, 0), "rotate-ccw", ("R",))
        more = [
            compare,
            Command(N_("Input…"), self._ask_for_input, "keyboard", about=N_("What input() reads")),
            Command(
                N_("Save as a Python file…"), lambda: scene.navigation.ask_to_save(".py"), "save"
            ),
        ]
        left: list[Widget] = [
            function_menu(lambda: scene.navigation, self._title, self._calls),
            self.call_field,
            Button(remember),
            Dropdown(N_("More controls"), menu(more, scene.undo.commands), N_("More")),
        ]
        right: list[Widget] = [Button(restart), icon_button(scene.inspector_command)]
        self.toolbar = Toolbar(scene.services.host, left, right)
        watching = Caption(N_("Runs again when you save"))
        self.watching_toolbar = Toolbar(scene.services.host, left, [watching, *right])
        keyed = [remember, compare, restart, *scene.undo.commands, *scene.transport.line_commands]
        keyed += *self.by_call, scene.inspector_command, *scene.tree_stage.view_commands
        self.shortcuts = Section(scene.title, keyed, TREE_GESTURES)

    def _title(self) -> str:
        example = example_in(self._scene.setup)
        return _(example.title) if example else shortened(self._scene.setup.name, 20)

    def _switch(self, label: str, setting: str, icon: str, key: str) -> Command:
        def is_on() -> bool:
            return bool(getattr(self._scene.setup, setting))

        return Command(
            label, lambda: self._scene.edit(**{setting: not is_on()}), icon, (key,), chosen=is_on
        )

    def _calls(self) -> Sequence[Group]:
        def choice(call: str) -> Command:
            return Command(
                lambda: shortened(call, 34) or _("The whole file"),
                partial(self._scene.edit, call=call),
                chosen=lambda: self._scene.setup.call == call,
            )

        calls = [""]
        with suppress(InputError):
            calls += outline(self._scene.setup.source).calls[:_MOST_CALLS_OFFERED]
        return [Group(N_("In this file"), list(map(choice, calls)))]

    def _use_call(self) -> None:
        self._scene.services.host.focused = None
        self._scene.edit(call=self.call_field.text.strip())

    def _ask_for_input(self) -> None:
        def use() -> None:
            host.close()
            self._scene.edit(input=field.text.replace("\\n", "\n"))

        host, about = self._scene.services.host, N_("What input() reads")
        field = TextField(self._scene.setup.input.replace("\n", "\\n"), about, use)
        help_text = TextBlock(
            lambda: [_("Type what input() will read. Put \\n between the lines.")]
        )
        buttons = [
            Button(Command(N_("Cancel"), host.close, keys=("Esc",))),
            Button(Command(N_("Use this input"), use), Kind.PRIMARY),
        ]
        host.open(Dialog(N_("Input"), [help_text, field], buttons))
