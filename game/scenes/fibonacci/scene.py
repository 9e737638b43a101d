"""The Fibonacci tree."""

from collections.abc import Hashable, Sequence

from game.algorithms.fibonacci.setup import FibonacciSetup, Method
from game.i18n import N_, _
from game.playback.fibonacci import FibonacciTimeline
from game.playback.player import Player
from game.playback.speed import Pace
from game.playback.timeline import Moment
from game.scenes.fibonacci import cards, sentences
from game.scenes.fibonacci.sequence import SequenceStage
from game.scenes.fibonacci.stage import TreeStage
from game.scenes.fibonacci.tools import Tools
from game.scenes.shell.cards import Card
from game.scenes.shell.transport import Run
from game.scenes.shell.workbench import Workbench
from game.ui.desk import Desk
from game.ui.theme import Theme

PACE = Pace(slow=1 / 1.5, average=1 / 0.6, fast=1 / 0.15)
_FASTEST_ANIMATED = 30  # steps a second


class FibonacciScene(Workbench[FibonacciSetup]):
    name = "fibonacci"
    title = N_("Fibonacci tree")

    def __init__(self, desk: Desk) -> None:
        self.timeline = FibonacciTimeline(FibonacciSetup())
        super().__init__(Player(self.timeline, lambda: PACE), desk, size_of=lambda setup: 300)
        self.tree_stage = TreeStage(desk.motion, self._showing, self.player.jump)
        self._sequence_stage = SequenceStage(self._showing, self.player.jump)
        self._tools = Tools(self, self.tree_stage)
        self.toolbar = self._tools.toolbar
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
        self.own_shortcuts = self._tools.shortcuts()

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
            cards.stack_card(runs[0], self._tools.by_call),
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
