"""The mode in which a search runs, or several race."""

from collections.abc import Sequence
from functools import cached_property

from game.core.i18n import _
from game.core.player import Pace
from game.search.space import Nodes
from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.graph import BoardGraph
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.model.trace import NeighbourCheck, SearchState, SearchTrace
from game.subjects.grid.timelines.search import LINES_BEFORE_CHECKS, SearchTimeline
from game.subjects.grid.view import cards, quiz, sentences
from game.subjects.grid.view.drawing.board_view import BoardView, Timing
from game.subjects.grid.view.modes.mode import Mode, ModeContext
from game.ui.canvas import Canvas
from game.ui.theme import Theme
from game.workbench.cards import Badge, Card, hiding
from game.workbench.numerals import number

TRACE_SECONDS = 1.4  # to draw the path at the end
_FASTEST_WITH_LIVE_LINES = 2.5  # steps a second


class SearchMode(Mode):
    def __init__(self, context: ModeContext, setup: GridSetup) -> None:
        super().__init__(context, setup)
        self.search = self.timeline = SearchTimeline(setup)

    @property
    def states(self) -> list[SearchState]:
        if self._bench.player.line is None:
            return self.search.state(self._bench.moment.begun)
        checks = self._checks_left()[1:] if self.checked_cell else self._checks_left()
        withheld = sum(check.queued is not None for check in checks)
        return self.search.state(self._bench.moment.begun, withheld)

    @property
    def cheapest(self) -> SearchTrace:
        return self.search.cheapest

    @property
    def checked_cell(self) -> Cell | None:
        is_checking = (self._bench.player.line or 0) >= LINES_BEFORE_CHECKS
        return self._checks_left()[0].name if is_checking else None

    @property
    def single_trace(self) -> SearchTrace | None:
        return None if self.setup.is_race else self.search.traces[0]

    @property
    def path(self) -> tuple[BoardGraph, Nodes]:
        return self.search.traces[0].graph, self.search.traces[0].path

    def pace(self) -> Pace:
        """Returns the speeds.

        Average and Fast take about the same time for a run of any length, but are never very slow.
        """
        return self._final_pace if self.search.complete else _pace(self.search.length, 0)

    @cached_property
    def _final_pace(self) -> Pace:
        return _pace(self.search.length, TRACE_SECONDS if self.search.traces[0].found else 0)

    def sentence(self) -> str:
        bench = self._bench
        if bench.predict.asking:
            return quiz.question(self.states[0])
        if bench.player.at_end and self.setup.board.bomb and self._has_no_crowd():
            return _(
                "The field is ready. A crowd walks to one goal only, so remove the bomb to see it."
            )
        if not bench.moment.begun:
            return sentences.instructions(self.setup, self._context.editor)
        return sentences.about_search(self.search, bench.moment.begun, bench.player.line)

    def cards(self, theme: Theme) -> Sequence[Card]:
        bench, timeline, states = self._bench, self.search, self.states
        if self.setup.is_race:
            return cards.race_cards(timeline, states, theme, self.verdict)
        fool = self._fool_button(states[0].trace)
        shown = [
            cards.summary_card(timeline, states[0], theme)._replace(buttons=fool),
            cards.code_card(timeline, states[0], self._live_line(), bench.transport.line_commands),
            cards.queue_card(states[0], bench.player.line is not None, [self._context.table]),
        ]
        is_asking = bench.predict.is_next(bench.moment.begun)
        return hiding(shown, quiz.CARDS_WITH_ANSWER if is_asking else ())

    def draw(self, canvas: Canvas, view: BoardView, pane: int, timing: Timing) -> None:
        view.draw_search(canvas, self.search, self.states[pane], timing)

    def verdict(self, pane: int, theme: Theme) -> Badge:
        state = self.states[pane]
        if state.round and state.round.limit is not None and not state.over:
            text, limit = _("Round {round:,}, limit {limit}"), number(state.round.limit)
            return Badge(text.format(round=state.round.number, limit=limit), theme.muted)
        return cards.verdict(self.search, state.trace, state.over, theme)

    def should_ask(self, position: int) -> bool:
        return quiz.should_ask(self.search, position)

    def why_no_path(self) -> str | None:
        if not self.search.complete:
            return _("The search is still being computed.")
        trace = self.search.traces[0]
        return None if trace.found else trace.failure or _("The search finds no path.")

    def why_no_editing(self) -> str | None:
        """While Predict is on, a click may be a late or a second answer, which must not paint."""
        predict, player = self._bench.predict, self._bench.player
        is_running = predict.asking or predict.remark or not (player.at_start or player.at_end)
        if predict.on and is_running and not self.setup.is_race:
            return _("Continue for the next question, or switch Predict off to draw.")
        return None

    def _has_no_crowd(self) -> bool:
        trace = self.single_trace
        return bool(trace and trace.search.is_field and trace.found)

    def _live_line(self) -> int | None:
        """Returns the line of code to highlight.

        Slow playback passes through a step's lines. At higher speeds they would only flicker.
        """
        player, (position, phase) = self._bench.player, self._bench.moment
        if player.playing and player.rate <= _FASTEST_WITH_LIVE_LINES and phase:
            lines = self.search.lines(position)
            return int(phase * lines) if lines > 1 else None
        return player.line

    def _checks_left(self) -> list[NeighbourCheck]:
        """While line stepping, returns the neighbour being checked and those after it."""
        player = self._bench.player
        if player.line is None or player.position >= self.search.length:
            return []
        return self.search.checks(player.position)[max(0, player.line - LINES_BEFORE_CHECKS) :]


def _pace(steps: int, finale: float) -> Pace:
    return Pace(2, max(4, steps / 8), max(10, steps / 2), finale)
