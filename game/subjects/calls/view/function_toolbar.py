"""The controls above the run of any function: its call, its method, and its code."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from game.core.errors import InputError
from game.core.i18n import N_, _
from game.recursion.recorded_tree import shortened
from game.student.code import outline
from game.subjects.calls.model.function import (
    ANY_TABLE,
    FunctionSetup,
    FunctionTimeline,
    example_in,
)
from game.subjects.calls.model.ways import Way, ways_to
from game.subjects.calls.view.checking import CheckedFunction
from game.subjects.calls.view.controller import CallTreeController
from game.ui.commands import Command
from game.ui.widgets.buttons import Button, Kind, icon_button
from game.ui.widgets.dialog import Dialog, TextBlock
from game.ui.widgets.groups import Caption
from game.ui.widgets.menus import Dropdown, Group, Menu
from game.ui.widgets.text_field import TextField
from game.ui.widgets.toolbar import Toolbar

CACHE_TITLES = N_("No cache"), N_("With a cache")
_MOST_OFFERED = 7  # calls, tables or helpers, in a menu
_WIDE_PAGE = 1200  # has room to say that the file is watched


class FunctionToolbar:
    def __init__(
        self,
        scene: CallTreeController[FunctionSetup],
        user_code: CheckedFunction,
        timeline: Callable[[], FunctionTimeline],
    ) -> None:
        self._user_code, self._timeline = user_code, timeline
        self._scene, bench, host = scene, scene.bench, scene.bench.services.host
        about = N_("The call to run. Leave it empty to run the whole file")
        self.call_field = TextField(scene.setup.code.call, about, self._use_call)
        self.call_field.placeholder = N_("The whole file")
        about = N_("Keep each result, and never compute it twice")
        self.caches = [
            scene.switch(N_("Remember results"), "memoize", "zap", "M", about),
            scene.compare,
        ]
        save = partial(bench.navigation.ask_to_save, ".py")
        code = [
            Command(N_("Input…"), self._ask_for_input, "keyboard", about=N_("What input() reads")),
            Command(N_("Save as a Python file…"), save, "save"),
        ]
        left = [
            scene.function_menu(self._title, self._calls),
            self.call_field,
            Button(user_code.command),
            Dropdown(
                N_("Choose the method"),
                lambda anchor: Menu(self._methods(), anchor),
                value=self._method,
            ),
            Dropdown(
                N_("Give the code its input, or save it"),
                lambda anchor: Menu(
                    [[*user_code.edit_commands(), *code], bench.undo.commands], anchor
                ),
                N_("Code"),
            ),
            scene.step_menu(),
        ]
        right = [icon_button(bench.inspector_command)]
        watching = Caption(N_("Runs again when you save"))
        self._toolbars = Toolbar(host, left, right), Toolbar(host, left, [watching, *right])

    @property
    def widget(self) -> Toolbar:
        scene, bench = self._scene, self._scene.bench
        is_live = self._user_code.live.follows(scene.setup.code) and not bench.services.screen.page
        return self._toolbars[is_live and bench.layout.width >= _WIDE_PAGE]

    def stop_typing(self) -> bool:
        host = self._scene.bench.services.host
        if was_typing := host.focused is self.call_field:
            host.focused = None
            self.call_field.fill(self._scene.setup.code.call)
        return was_typing

    def _methods(self) -> list[list[Command]]:
        scene = self._scene

        def way(each: Way) -> Command:
            code = replace(scene.setup.code, call=each.call)
            return Command(
                each.title,
                partial(scene.edit, code=code, memoize=False, comparing=False, table=ANY_TABLE),
                chosen=lambda: scene.setup.code == code,
            )

        def view(name: str) -> Command:
            return Command(
                lambda: _("Table {name}").format(name=name) if name else _("Call tree"),
                partial(scene.edit, table=name),
                "table" if name else "network",
                chosen=lambda: name == (table.name if (table := self._timeline().table) else ""),
            )

        if ways := ways_to(scene.setup.code):
            return [[*map(way, ways)], self.caches]
        names = [*dict.fromkeys(each.name for each in self._timeline().tables)][:_MOST_OFFERED]
        return [self.caches, [*map(view, ["", *names])]] if names else [self.caches]

    def _method(self) -> str:
        setup, table = self._scene.setup, self._timeline().table
        for way in () if setup.comparing or setup.memoize else ways_to(setup.code):
            if way.call == setup.code.call:
                return _(way.title)
        if table:
            return _("Table {name}").format(name=shortened(table.name, 12))
        if setup.comparing or setup.memoize:
            return _("Compare") if setup.comparing else _(CACHE_TITLES[1])
        has_hits = any(run.recording.hits_before[-1] for run in self._timeline().runs)
        return _("Its own cache") if has_hits else _(CACHE_TITLES[0])

    def _title(self) -> str:
        example = example_in(code := self._scene.setup.code)
        return _(example.title) if example else shortened(code.name, 20)

    def _calls(self) -> Sequence[Group]:
        def choice(call: str) -> Command:
            return Command(
                lambda: shortened(call, 34) or _("The whole file"),
                partial(self._edit_code, call=call),
                chosen=lambda: self._scene.setup.code.call == call,
            )

        calls = [""]
        with suppress(InputError):
            calls += outline(self._scene.setup.code.source).calls[:_MOST_OFFERED]
        hiding = [Group(N_("Hide from the tree"), helpers)] if (helpers := self._helpers()) else []
        return [Group(N_("In this file"), list(map(choice, calls))), *hiding]

    def _helpers(self) -> list[Command]:
        def switch(name: str) -> Command:
            hidden = tuple(sorted({*self._scene.setup.hidden} ^ {name}))
            return Command(
                lambda: shortened(name, 34),
                partial(self._scene.edit, hidden=hidden),
                chosen=lambda: name in self._scene.setup.hidden,
            )

        names = set(self._scene.setup.hidden)
        for tree in self._timeline().trees:
            called = {tree.recording.functions[each].name for each in set(tree.recording.function)}
            names |= called - {tree.function(tree.root).name}
        return list(map(switch, sorted(names)[:_MOST_OFFERED]))

    def _edit_code(self, **changes: Any) -> None:
        self._scene.edit(code=replace(self._scene.setup.code, **changes))

    def _use_call(self) -> None:
        self._scene.bench.services.host.focused = None
        self._edit_code(call=self.call_field.text.strip())

    def _ask_for_input(self) -> None:
        def use() -> None:
            host.close()
            self._edit_code(input=field.text.replace("\\n", "\n"))

        host, about = self._scene.bench.services.host, N_("What input() reads")
        field = TextField(self._scene.setup.code.input.replace("\n", "\\n"), about, use)
        help_text = TextBlock(
            lambda: [_("Type what input() will read. Put \\n between the lines.")]
        )
        buttons = [
            Button(Command(N_("Cancel"), host.close, keys=("Esc",))),
            Button(Command(N_("Use this input"), use), Kind.PRIMARY),
        ]
        host.open(Dialog(N_("Input"), [help_text, field], buttons))
