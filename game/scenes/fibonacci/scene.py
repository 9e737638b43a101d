"""The Fibonacci tree."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from game.algorithms.fibonacci.setup import FibonacciSetup
from game.i18n import N_, _
from game.playback.fibonacci import FibonacciTimeline
from game.playback.player import Player
from game.playback.speed import Pace
from game.scenes.fibonacci import panels
from game.scenes.fibonacci.stage import FibonacciStage
from game.scenes.shell.cards import Card
from game.scenes.shell.transport import Run
from game.scenes.shell.workbench import Workbench
from game.scenes.shell.zoomable import ZOOM_GESTURE
from game.ui.commands import Command, Gesture, Section
from game.ui.desk import Desk
from game.ui.theme import Theme
from game.ui.widgets.buttons import Button, icon_button
from game.ui.widgets.groups import stepper
from game.ui.widgets.menus import Dropdown, menu
from game.ui.widgets.toolbar import Toolbar

PACE = Pace(slow=1 / 1.5, average=1 / 0.6, fast=1 / 0.15)
_CONVENTIONS = {1: "fib(1) = fib(2) = 1", 0: "fib(0) = 0, fib(1) = 1"}


class FibonacciScene(Workbench[FibonacciSetup]):
    title = N_("Fibonacci tree")
    stage: FibonacciStage

    def __init__(self, desk: Desk) -> None:
        self.timeline = FibonacciTimeline(FibonacciSetup())
        super().__init__(Player(self.timeline, lambda: PACE), desk, size_of=lambda setup: 300)
        self.stage = FibonacciStage(desk.motion, self.setup, lambda: self.moment)
        self._build_controls()

    @property
    def setup(self) -> FibonacciSetup:
        return self.timeline.setup

    @property
    def composition(self) -> Hashable:
        return super().composition, self.setup

    def sentence(self) -> str:
        return panels.sentence(self.timeline, self.moment.begun)

    def cards(self, theme: Theme) -> Sequence[Card]:
        return panels.cards(self.timeline, self.moment.begun, theme)

    def next_run(self) -> Run:
        return self.plain_run(_("Run fib({n})").format(n=self.setup.n), _("Run again"))

    def show(self, setup: FibonacciSetup, position: int) -> None:
        if setup != self.setup:
            self.stage.show(setup)
        self.timeline = FibonacciTimeline(setup)
        self.player.load(self.timeline, position)

    def _change_n(self, label: str, icon: str, key: str, by: int) -> Command:
        def limit() -> str | None:
            allowed = self.setup.arguments
            if self.setup.n + by in allowed:
                return None
            return _("n goes from {least} to {most}.").format(least=allowed[0], most=allowed[-1])

        return Command(
            label, lambda: self.edit(replace(self.setup, n=self.setup.n + by)), icon, (key,), limit
        )

    def _choose_base(self, base: int) -> Command:
        return Command(
            lambda: _CONVENTIONS[base],
            lambda: self.edit(FibonacciSetup(max(self.setup.n, base), base)),
            chosen=lambda: self.setup.base == base,
        )

    def _build_controls(self) -> None:
        less = self._change_n(N_("A smaller n"), "minus", "-", -1)
        more = self._change_n(N_("A larger n"), "plus", "+", 1)
        restart = Command(N_("Restart"), lambda: self.edit(self.setup), "rotate-ccw", ("R",))
        bases = [self._choose_base(base) for base in _CONVENTIONS]
        self.toolbar = Toolbar(
            self.desk.host,
            [
                stepper(lambda: "n", lambda: self.setup.n, less, more),
                Dropdown(
                    N_("Where the sequence starts"),
                    menu(bases),
                    N_("Starts"),
                    value=lambda: _CONVENTIONS[self.setup.base],
                ),
            ],
            [
                *map(icon_button, self.undo.commands),
                Button(restart),
                icon_button(self.inspector_command),
            ],
        )
        self.own_shortcuts = Section(
            self.title,
            [
                *self.stage.view_commands,
                more,
                less,
                restart,
                *self.undo.commands,
                self.inspector_command,
            ],
            [
                Gesture(N_("Drag, or Tab to it and use the arrows"), N_("Pan the tree")),
                ZOOM_GESTURE,
            ],
        )
