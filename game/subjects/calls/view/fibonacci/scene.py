"""The Fibonacci tree."""

from collections.abc import Hashable, Sequence

from game.core.history import uncompressed_packer
from game.core.i18n import N_, _
from game.core.player import Player
from game.core.timeline import Moment
from game.subjects.calls.model.fibonacci import FibonacciSetup, Method
from game.subjects.calls.model.fibonacci_steps import FibonacciTimeline
from game.subjects.calls.view.fibonacci import cards, quiz, sentences
from game.subjects.calls.view.fibonacci.sequence import SequenceStage
from game.subjects.calls.view.fibonacci.stage import tree_view
from game.subjects.calls.view.fibonacci.thumbnail import tree_thumbnail
from game.subjects.calls.view.fibonacci.tools import FibonacciTools
from game.ui.canvas import Canvas
from game.ui.commands import Section
from game.ui.geometry import Rect
from game.ui.services import Services
from game.ui.theme import Theme
from game.ui.widgets.widget import Widget
from game.workbench.call_tree.answers import Answers, Question
from game.workbench.call_tree.stage import PACE, TAB, TreeStage, TreeView, drawn_moment
from game.workbench.call_tree.view import Secrets
from game.workbench.cards import Card, hiding
from game.workbench.reason import Reason
from game.workbench.thumbnail import Thumbnail
from game.workbench.transport import RunAction
from game.workbench.workbench import Workbench


class FibonacciScene(Workbench[FibonacciSetup]):
    name = "fibonacci"
    title = N_("Fibonacci tree")
    tab = TAB

    def __init__(self, services: Services) -> None:
        self.timeline = FibonacciTimeline(FibonacciSetup())
        super().__init__(
            Player(self.timeline, lambda: PACE), services, uncompressed_packer(lambda setup: 300)
        )
        self.tree_stage = TreeStage(services.motion, self._tree_view, self.player.jump)
        self._sequence_stage = SequenceStage(self._view_state, self.player.jump)
        self._answers = Answers(self._question, self.predict.answer)
        self._tools = FibonacciTools(self, self.tree_stage)
        self.toolbar = self._tools.toolbar
        self.load(self.setup, Reason.RESTORE)

    @property
    def setup(self) -> FibonacciSetup:
        return self.timeline.setup

    @property
    def fade_key(self) -> Hashable:
        return super().fade_key, self.setup, self.tree_stage.direction

    def _show(self, setup: FibonacciSetup, position: int, reason: Reason) -> None:
        self.timeline = FibonacciTimeline(setup)
        self.player.load(self.timeline, position)
        self.stage = self._sequence_stage if self.timeline.is_loop else self.tree_stage
        self.own_shortcuts = self._tools.shortcuts()

    @property
    def shortcuts(self) -> Sequence[Section]:
        return [*([self._answers.shortcuts] if self.predict.asking else []), *super().shortcuts]

    def arrange(self, canvas: Canvas, area: Rect) -> list[Widget]:
        placed = super().arrange(canvas, area)
        if self.predict.asking:
            stage = self._sequence_stage if self.timeline.is_loop else self.tree_stage
            return self._answers.over_legend(canvas, placed, stage, stage.legend)
        return placed

    def thumbnail(self, setup: FibonacciSetup) -> Thumbnail:
        return tree_thumbnail(setup)

    def is_worth_keeping(self, setup: FibonacciSetup) -> bool:
        return setup != FibonacciSetup()

    def should_ask(self, position: int) -> bool:
        return quiz.should_ask(self.timeline, position)

    def sentence(self) -> str:
        if self.predict.asking:
            return self._question().text
        runs = self.timeline.state(self.moment.begun)
        if self.setup.comparing:
            return sentences.about_comparison(*runs)
        return sentences.about_run(runs[0], self.player.line)

    def cards(self, theme: Theme) -> Sequence[Card]:
        return hiding(self._cards(theme), () if self._asked() is None else quiz.CARDS_WITH_ANSWER)

    def run_button_action(self) -> RunAction:
        return self.plain_run(_("Run fib({n})").format(n=self.setup.n), _("Run again"))

    def _asked(self) -> int | None:
        """Returns the n whose value is to be predicted next, from one step before the question."""
        position = self.moment.begun
        return quiz.argument(self.timeline, position) if self.predict.is_next(position) else None

    def _cards(self, theme: Theme) -> Sequence[Card]:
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

    def _view_state(self) -> tuple[FibonacciTimeline, Moment]:
        return self.timeline, drawn_moment(self.player, self.moment)

    def _tree_view(self) -> TreeView:
        position = self.moment.begun
        is_call = self.predict.is_next(position) and quiz.is_about_call(self.timeline, position)
        secrets = Secrets(None if is_call else self._asked(), hides_future=self.predict.on)
        return tree_view(*self._view_state(), secrets)

    def _question(self) -> Question:
        return quiz.question(self.timeline, self.player.position)
