"""The mode in which the user's own search runs, alone or in a race."""

from collections.abc import Sequence

from game.core.i18n import _, ngettext
from game.subjects.grid.model.rules import Moves
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.model.trace import SearchTrace
from game.subjects.grid.timelines.own_search import OwnTrace, cell_text
from game.subjects.grid.timelines.search import SearchTimeline
from game.subjects.grid.view.drawing import key, paths
from game.subjects.grid.view.drawing.board_view import BoardView, Timing
from game.subjects.grid.view.drawing.tiles import Tiling
from game.subjects.grid.view.figures import format_distinct
from game.subjects.grid.view.modes.mode import ModeContext
from game.subjects.grid.view.modes.search import SearchMode
from game.subjects.grid.view.own_searches import OwnSearches
from game.ui.canvas import Canvas
from game.ui.theme import Theme
from game.workbench.cards import Badge, Card
from game.workbench.legend import Swatch
from game.workbench.numerals import number
from game.workbench.sentence import quoted
from game.workbench.transport import RunAction

_LONGEST_QUOTED = 200  # characters


class OwnMode(SearchMode):
    def __init__(self, context: ModeContext, setup: GridSetup, own: OwnSearches) -> None:
        super().__init__(context, setup)
        self.search = self.timeline = SearchTimeline(setup, own.code.may_run(setup))
        self._own = own

    @property
    def trace(self) -> OwnTrace | None:
        """Returns the first racer that is the user's, unless it waits for Run."""
        return next((each for each in self.search.traces if isinstance(each, OwnTrace)), None)

    @property
    def single_trace(self) -> SearchTrace | None:
        return None

    @property
    def writes_numbers(self) -> bool:
        return len(self.setup.own_code) < len(self.setup.racers)

    @property
    def has_no_path(self) -> bool:
        return self.search.complete and super().has_no_path and not self.search.cheapest.found

    def adjust(self, setup: GridSetup) -> bool:
        return super().adjust(setup) and self.search.awaits_consent != self._own.code.may_run(setup)

    def should_ask(self, position: int) -> bool:
        return False

    def why_no_prediction(self) -> str:
        return _("Predict needs the queue, and Stepwell can’t see the queue of your search.")

    def run_button_action(self) -> RunAction:
        if self.setup.is_race:
            return super().run_button_action()
        return self._bench.plain_run(_("Run"), _("Run again"))

    def cards(self, theme: Theme) -> Sequence[Card]:
        if (trace := self.trace) is None:
            return ()
        own = self._own.cards(theme, trace, self._bench.moment.begun)
        return [*super().cards(theme)[:2], own[0]] if self.setup.is_race else own

    def swatches(self, theme: Theme) -> list[Swatch]:
        if self.setup.is_race:
            return super().swatches(theme)
        trace = self.trace
        label = _("Expanded, first to last")
        if trace and not trace.has_seen_expansions:
            label = _("Looked at, first to last")
        return [
            *key.board_swatches(theme, self.setup),
            key.visited_swatch(theme, label),
            Swatch(_("Shortest"), theme.text, icon="ellipsis"),
            Swatch(_("Your path"), theme.path),
        ]

    def verdict(self, pane: int, theme: Theme) -> Badge:
        trace = self.search.traces[pane]
        if isinstance(trace, OwnTrace):
            if not (self.states[pane].over and self.search.complete) or trace.is_blameless:
                return Badge(_("Your code"), theme.muted)
            if trace.is_illegal:
                return Badge(_("Illegal"), theme.error)
            if trace.failure:
                return Badge(_("Stopped"), theme.error)
            if not trace.found and self.search.cheapest.found:
                return Badge(_("Misses a path"), theme.error)
        return super().verdict(pane, theme)

    def draw(self, canvas: Canvas, view: BoardView, pane: int, timing: Timing) -> None:
        trace, state = self.search.traces[pane], self.states[pane]
        if not (isinstance(trace, OwnTrace) and state.over and self.search.complete) or trace.found:
            view.draw_search(canvas, self.search, state, timing)
            return

        def draw_paths(canvas: Canvas, tiling: Tiling) -> None:
            if self.search.cheapest.found and not trace.refusal:
                paths.draw_shortest(canvas, tiling, trace.graph, self.search.cheapest.path)
            if len(trace.legal_path) > 1:
                paths.draw_path(canvas, tiling, trace.graph, [trace.legal_path], 1)

        tiling = view.draw_search(canvas, self.search, state, timing, draw_paths)
        if trace.is_illegal and trace.illegal_step:
            paths.draw_illegal_step(canvas, tiling, self.setup.board, trace.illegal_step)

    def sentence(self) -> str:
        timeline, trace, step = self.search, self.trace, self._bench.moment.begun
        if trace is None:
            return ""
        if timeline.complete and step == timeline.length:
            return self._about_end(trace)
        if not (step or timeline.complete):
            return _("Your search is running…")
        if not step or self.setup.is_race:
            return super().sentence()
        text = _("Your search expands **{cell}**, at line {line}.")
        if not trace.has_seen_expansions:
            text = _("Your search looks at **{cell}**, at line {line}.")
        cell = trace.expansion(step).name
        return text.format(cell=cell_text(*cell, trace.calling), line=trace.line(step))

    def _unfair(self, trace: OwnTrace) -> str | None:
        """Returns what a search that makes its own moves could not know about the costs here."""
        if not (trace.calling and "moves" in trace.calling.settings):
            return None
        if "forward" in trace.calling.traits["assumptions"]:
            return _("Your search moves only right and down.")
        if self.setup.board.has_weights and not trace.calling.traits["weighted"]:
            return _("Your search is given only the walls, and not the weights.")
        is_straight = self.setup.rules.moves is Moves.FOUR
        return None if is_straight else _("Here a diagonal move costs 1.41. Check also accepts 1.")

    def _about_end(self, trace: OwnTrace) -> str:
        cheapest, cells = self.search.cheapest, trace.step_count
        if trace.refusal and not self.setup.is_race:
            if trace.refusal.is_unreadable:
                return quoted(trace.refusal.text, _LONGEST_QUOTED)
            return _("Your search has not run. To run it anyway, choose how it is called.")
        if trace.failure:
            return quoted(trace.failure, _LONGEST_QUOTED)
        work = ngettext("It expanded {cells:,} cell.", "It expanded {cells:,} cells.", cells)
        if not trace.has_seen_expansions:
            work = ngettext("It looked at {cells:,} cell.", "It looked at {cells:,} cells.", cells)
        if not (trace.found or cheapest.found):
            text = _("Your search says that there is no path, and **that is right**.")
        elif not trace.found:
            text = _("Your search **found no path**, but the dashed path costs {least}.")
            if trace.calling and "forward" in trace.calling.traits["assumptions"]:
                work = self._unfair(trace) or work
        elif trace.excess(cheapest):
            text = _("Your path costs **{cost}**, and the dashed one costs only **{least}**.")
        else:
            text = _("Your search found **a shortest path**, which costs {cost}.")
        cost = least = number(cheapest.cost or 0)
        if trace.excess(cheapest):
            cost, least = format_distinct(trace.cost or 0, cheapest.cost or 0)
            work = self._unfair(trace) or work
        return f"{text.format(cost=cost, least=least)} {work.format(cells=cells)}"
