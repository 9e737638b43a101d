"""The Fibonacci scene's commands, and the toolbar that holds them."""

from dataclasses import replace
from functools import partial

from game.core.i18n import N_, _
from game.subjects.calls.model.fibonacci import LARGEST_N, FibonacciSetup, Method
from game.subjects.calls.view.fibonacci import cards
from game.subjects.calls.view.fibonacci.debugger import FibonacciDebugger
from game.ui.commands import Command, Section
from game.ui.widgets.buttons import Button, icon_button
from game.ui.widgets.form import Field, Form
from game.ui.widgets.groups import segments, stepper
from game.ui.widgets.menus import Dropdown
from game.ui.widgets.slider import NumberSlider
from game.ui.widgets.toolbar import Toolbar
from game.workbench.call_tree.function_menu import FIBONACCI, function_menu
from game.workbench.call_tree.layout import DOWN, SIDEWAYS, Direction
from game.workbench.call_tree.stage import TREE_GESTURES, TreeStage
from game.workbench.reason import Reason
from game.workbench.workbench import Workbench

_CONVENTIONS = {1: "fib(1) = fib(2) = 1", 0: "fib(0) = 0, fib(1) = 1"}


class FibonacciTools:
    def __init__(self, scene: Workbench[FibonacciSetup], stage: TreeStage) -> None:
        self._scene = scene
        self._stage = stage
        less = self._change_n(N_("A smaller n"), "minus", "-", -1)
        more = self._change_n(N_("A larger n"), "plus", "+", 1)
        methods = [self._choose_method(method, str(key)) for key, method in enumerate(Method, 1)]
        compare = Command(
            N_("Compare"),
            lambda: self._edit(
                replace(self._scene.setup, comparing=not self._scene.setup.comparing)
            ),
            "columns-2",
            ("V",),
            chosen=lambda: self._scene.setup.comparing,
            about=N_("Run recursive and memoized side by side"),
        )
        restart = Command(
            N_("Restart"), lambda: self._edit(self._scene.setup), "rotate-ccw", ("R",)
        )
        self.by_call = FibonacciDebugger(scene).commands()
        directions = [
            self._choose_direction(N_("Top down"), DOWN),
            self._choose_direction(N_("Left to right"), SIDEWAYS),
        ]
        fields = [
            Field(
                N_("Any n"),
                NumberSlider(
                    N_("Which number to compute"),
                    range(LARGEST_N + 1),
                    lambda: self._scene.setup.n,
                    self._set_n,
                ),
            ),
            Field(
                N_("First numbers"), segments([self._choose_base(base) for base in _CONVENTIONS])
            ),
            Field(N_("Direction"), segments(directions)),
        ]
        self.toolbar = Toolbar(
            self._scene.services.host,
            [
                function_menu(lambda: scene.navigation, lambda: _(FIBONACCI)),
                stepper(lambda: "n", lambda: self._scene.setup.n, less, more),
                segments(methods),
                Dropdown(
                    N_("Any n, the first numbers, and the tree’s direction"),
                    partial(Form, fields),
                    N_("More"),
                ),
            ],
            [
                Button(compare),
                *map(icon_button, self._scene.undo.commands),
                Button(restart),
                icon_button(self._scene.inspector_command),
            ],
        )
        self._keyed = [
            *methods,
            compare,
            more,
            less,
            restart,
            *self._scene.undo.commands,
            *self._scene.transport.line_commands,
            *self.by_call,
            self._scene.inspector_command,
        ]

    def shortcuts(self) -> Section:
        """Returns the keys. The loop's stage has no camera, so it has no keys for one."""
        if self._scene.stage is not self._stage:
            return Section(self._scene.title, self._keyed)
        return Section(self._scene.title, [*self._keyed, *self._stage.view_commands], TREE_GESTURES)

    def _set_n(self, n: float, first: bool = True) -> None:
        setup = replace(self._scene.setup, n=max(int(n), self._scene.setup.base))
        self._scene.load(setup, Reason.EDIT if first else Reason.DRAG)

    def _edit(self, setup: FibonacciSetup) -> None:
        self._scene.load(setup, Reason.EDIT)

    def _change_n(self, label: str, icon: str, key: str, by: int) -> Command:
        def limit() -> str | None:
            allowed = self._scene.setup.arguments
            if self._scene.setup.n + by in allowed:
                return None
            return _("n goes from {least} to {most}.").format(least=allowed[0], most=allowed[-1])

        return Command(
            label, lambda: self._set_n(self._scene.setup.n + by), icon, (key,), limit, repeats=True
        )

    def _choose_base(self, base: int) -> Command:
        return Command(
            lambda: _CONVENTIONS[base],
            lambda: self._edit(
                replace(self._scene.setup, n=max(self._scene.setup.n, base), base=base)
            ),
            chosen=lambda: self._scene.setup.base == base,
        )

    def _choose_method(self, method: Method, key: str) -> Command:
        def choose() -> None:
            if self._scene.setup.methods != (method,):
                self._edit(replace(self._scene.setup, method=method, comparing=False))

        return Command(
            cards.METHODS[method],
            choose,
            keys=(key,),
            # Someone who types their answer mustn't lose the run by it.
            why_not=lambda: (
                _("Make your prediction first.") if self._scene.predict.asking else None
            ),
            chosen=lambda: self._scene.setup.methods == (method,),
        )

    def _choose_direction(self, label: str, direction: Direction) -> Command:
        def choose() -> None:
            self._stage.direction = direction

        return Command(label, choose, chosen=lambda: self._stage.direction is direction)
