"""The Fibonacci tree."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial

from game.algorithms.fibonacci.setup import LARGEST_N, FibonacciSetup, Method
from game.algorithms.fibonacci.tree import Site
from game.i18n import N_, _
from game.playback.fibonacci import FibonacciTimeline
from game.playback.player import Player
from game.playback.speed import Pace
from game.playback.timeline import Moment
from game.scenes.fibonacci import cards, sentences
from game.scenes.fibonacci.layout import DOWN, SIDEWAYS, Direction
from game.scenes.fibonacci.sequence import SequenceStage
from game.scenes.fibonacci.stage import TreeStage
from game.scenes.shell.cards import Card
from game.scenes.shell.transport import Run
from game.scenes.shell.workbench import Workbench
from game.scenes.shell.zoomable import ZOOM_GESTURE
from game.ui.commands import Command, Gesture, Section
from game.ui.desk import Desk
from game.ui.theme import Theme
from game.ui.widgets.buttons import Button, icon_button
from game.ui.widgets.form import Field, Form
from game.ui.widgets.groups import segments, stepper
from game.ui.widgets.menus import Dropdown, menu
from game.ui.widgets.slider import NumberSlider
from game.ui.widgets.toolbar import Toolbar

PACE = Pace(slow=1 / 1.5, average=1 / 0.6, fast=1 / 0.15)
_FASTEST_ANIMATED = 30  # steps a second
_CONVENTIONS = {1: "fib(1) = fib(2) = 1", 0: "fib(0) = 0, fib(1) = 1"}
_GESTURES = (
    Gesture(N_("Click it"), N_("Go to a call")),
    Gesture(N_("Drag, or Tab to it and use the arrows"), N_("Pan the tree")),
    ZOOM_GESTURE,
)


class FibonacciScene(Workbench[FibonacciSetup]):
    title = N_("Fibonacci tree")

    def __init__(self, desk: Desk) -> None:
        self.timeline = FibonacciTimeline(FibonacciSetup())
        super().__init__(Player(self.timeline, lambda: PACE), desk, size_of=lambda setup: 300)
        self.tree_stage = TreeStage(desk.motion, self._showing, self.player.jump)
        self._sequence_stage = SequenceStage(self._showing, self.player.jump)
        self._build_controls()
        self.show(self.setup, 0)

    @property
    def setup(self) -> FibonacciSetup:
        return self.timeline.setup

    @property
    def composition(self) -> Hashable:
        return super().composition, self.setup, self.tree_stage.direction

    def show(self, setup: FibonacciSetup, position: int) -> None:
        self.timeline = FibonacciTimeline(setup)
        self.player.load(self.timeline, position)
        looping = setup.methods == (Method.LOOP,)
        self.stage = self._sequence_stage if looping else self.tree_stage
        viewing = () if looping else self.tree_stage.view_commands
        self.own_shortcuts = Section(
            self.title, [*self._keyed, *viewing], () if looping else _GESTURES
        )

    def sentence(self) -> str:
        runs = self.timeline.state(self.moment.begun)
        if self.setup.comparing:
            return sentences.about_comparison(*runs)
        return sentences.about_run(runs[0], self.player.line)

    def cards(self, theme: Theme) -> Sequence[Card]:
        runs = self.timeline.state(self.moment.begun)
        if self.setup.comparing:
            methods = [
                cards.progress_card(run, run.tree.method, cards.METHODS[run.tree.method])
                for run in runs
            ]
            return [
                *methods,
                cards.growth_card(self.setup),
                cards.cache_card(runs[1])._replace(minor=True),
            ]
        return [
            cards.progress_card(runs[0]),
            cards.code_card(runs[0], self.player.line, self.transport.line_commands),
            cards.stack_card(runs[0], self._by_call),
            cards.cache_card(runs[0])
            if self.setup.method is Method.MEMOIZED
            else cards.calls_card(self.setup, theme),
        ]

    def next_run(self) -> Run:
        return self.plain_run(_("Run fib({n})").format(n=self.setup.n), _("Run again"))

    def _showing(self) -> tuple[FibonacciTimeline, Moment]:
        """Line stepping and great speed show whole steps only."""
        player = self.player
        whole = player.line is not None or (player.playing and player.rate > _FASTEST_ANIMATED)
        return self.timeline, Moment(self.moment.begun) if whole else self.moment

    def _open_calls(self, step: int) -> list[Site]:
        """The loop's one call lasts for the whole run."""
        tree = self.timeline.trees[0]
        if tree.method is Method.LOOP:
            return [tree.root._replace(returned_at=tree.steps)] if 0 < step < tree.steps else []
        return tree.open_after(step)

    def _step_over(self) -> None:
        """A whole call if one comes next, or else one step."""
        step = self.player.place.begun + 1
        calls = self._open_calls(step)
        self.player.jump(calls[-1].returned_at if calls and calls[-1].called_at == step else step)

    def _step_out(self) -> None:
        self.player.jump(self._open_calls(self.player.place.begun)[-1].returned_at)

    def _set_n(self, n: float, first: bool = True) -> None:
        setup = replace(self.setup, n=max(int(n), self.setup.base))
        if first:
            self.edit(setup)
        else:  # the rest of a drag undoes with its start
            self.show(setup, 0)

    def _change_n(self, label: str, icon: str, key: str, by: int) -> Command:
        def limit() -> str | None:
            allowed = self.setup.arguments
            if self.setup.n + by in allowed:
                return None
            return _("n goes from {least} to {most}.").format(least=allowed[0], most=allowed[-1])

        return Command(
            label, lambda: self._set_n(self.setup.n + by), icon, (key,), limit, repeats=True
        )

    def _choose_base(self, base: int) -> Command:
        return Command(
            lambda: _CONVENTIONS[base],
            lambda: self.edit(replace(self.setup, n=max(self.setup.n, base), base=base)),
            chosen=lambda: self.setup.base == base,
        )

    def _choose_method(self, method: Method, key: str) -> Command:
        def choose() -> None:
            if self.setup.methods != (method,):
                self.edit(replace(self.setup, method=method, comparing=False))

        return Command(
            cards.METHODS[method],
            choose,
            keys=(key,),
            chosen=lambda: self.setup.methods == (method,),
        )

    def _choose_direction(self, label: str, direction: Direction) -> Command:
        def choose() -> None:
            self.tree_stage.direction = direction

        return Command(label, choose, chosen=lambda: self.tree_stage.direction is direction)

    def _build_controls(self) -> None:
        player = self.player
        less = self._change_n(N_("A smaller n"), "minus", "-", -1)
        more = self._change_n(N_("A larger n"), "plus", "+", 1)
        methods = [self._choose_method(method, str(key)) for key, method in enumerate(Method, 1)]
        compare = Command(
            N_("Compare"),
            lambda: self.edit(replace(self.setup, comparing=not self.setup.comparing)),
            "columns-2",
            ("V",),
            chosen=lambda: self.setup.comparing,
            about=N_("Run recursive and memoized side by side"),
        )
        restart = Command(N_("Restart"), lambda: self.edit(self.setup), "rotate-ccw", ("R",))
        self._by_call = [
            Command(
                N_("Step over a call"),
                self._step_over,
                "redo-dot",
                ("Ctrl+Right",),
                why_not=lambda: _("This is the last step.") if player.at_end else None,
                repeats=True,
            ),
            Command(
                N_("Step out of this call"),
                self._step_out,
                "arrow-up-from-dot",
                ("Ctrl+Up",),
                why_not=lambda: (
                    None if self._open_calls(player.place.begun) else _("No call is open.")
                ),
                repeats=True,
            ),
        ]
        directions = [
            self._choose_direction(N_("Top down"), DOWN),
            self._choose_direction(N_("Left to right"), SIDEWAYS),
        ]
        fields = [
            Field(
                N_("Any n"),
                NumberSlider(
                    N_("Which number to work out"),
                    range(LARGEST_N + 1),
                    lambda: self.setup.n,
                    self._set_n,
                ),
            ),
            Field(N_("The tree runs"), segments(directions)),
        ]
        self.toolbar = Toolbar(
            self.desk.host,
            [
                stepper(lambda: "n", lambda: self.setup.n, less, more),
                Dropdown(
                    N_("Where the sequence starts"),
                    menu([self._choose_base(base) for base in _CONVENTIONS]),
                    N_("Starts"),
                    value=lambda: _CONVENTIONS[self.setup.base],
                ),
                segments(methods),
                Dropdown(N_("Any n, and the tree’s direction"), partial(Form, fields), N_("More")),
            ],
            [
                Button(compare),
                *map(icon_button, self.undo.commands),
                Button(restart),
                icon_button(self.inspector_command),
            ],
        )
        self._keyed = [
            *methods,
            compare,
            more,
            less,
            restart,
            *self.undo.commands,
            *self.transport.line_commands,
            *self._by_call,
            self.inspector_command,
        ]
