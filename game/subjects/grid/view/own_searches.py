"""The user's own searches in the sandbox: opening them, their moves, and their cards."""

from collections.abc import Sequence
from functools import partial

from game.core.files.source import Source
from game.core.i18n import N_, _
from game.student.code import OwnCode
from game.student.files import read_code, starter
from game.student.recorder.entries import likely_searches, looks_like_a_search
from game.student.trial import refusal_of
from game.subjects.grid.model.racers import Racer
from game.subjects.grid.model.searches.table import DEFAULT_SEARCH, OwnSearch, own_search
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.timelines.check import SearchCheck
from game.subjects.grid.timelines.own_search import OwnTrace, own_moves
from game.subjects.grid.timelines.search import SearchTimeline
from game.subjects.grid.view.cards import MOVES
from game.subjects.grid.view.counterexample import Counterexamples
from game.ui.commands import Command
from game.ui.theme import Theme
from game.workbench.cards import Card
from game.workbench.code_view import source_card
from game.workbench.own_code.checked_code import CheckedCode, Checking
from game.workbench.own_code.user_code import CodeRole
from game.workbench.undo import Reason
from game.workbench.workbench import Workbench

_ABOUT_CHECK = N_(
    "Tries your search on thousands of small boards, and shows one that it gets wrong."
)
_MOST_IN_MENU = 3
_USUAL_OPTIONS = {
    "cells": ["row, column", "x, y"],
    "walls": ["[1, 0]", "[0, 1]", '["#", "."]', '["#", " "]'],
}


class OwnSearches:
    def __init__(self, bench: Workbench[GridSetup], counterexamples: Counterexamples) -> None:
        self._bench, self._counterexamples = bench, counterexamples
        self._moves_seen: object = None  # the file and the moves that the board last took
        self.code = CheckedCode(
            bench,
            CodeRole(
                lambda setup: setup.own_code,
                GridSetup.with_code,
                lambda _setup, code: bool(refusal_of(code)),  # it can only show its error
                self._give_up,
                is_the_work=False,
            ),
            Checking(
                _ABOUT_CHECK,
                self._start_check,
                self._found_fault,
                lambda: next((each.refusal or each.calling for each in self._traces), None),
                likely_searches,
                {str(moves): label for moves, label in MOVES.items()},
                _USUAL_OPTIONS,
            ),
        )
        self.commands = [
            Command(N_("Open a search…"), self._ask_to_open, "folder-open"),
            Command(N_("New search…"), self._ask_for_new, "plus"),
        ]
        self._race = Command(N_("Race against A*"), self._race_a_star, "columns-2")
        self._show_board = Command(N_("Show that board"), self._show_counterexample, "eye")
        self._show_graph = Command(N_("Show that graph"), self._open_graph, "eye")

    @property
    def recent(self) -> list[OwnSearch]:
        return [own_search(code) for code in self.code.recent.values()][-_MOST_IN_MENU:]

    @property
    def _traces(self) -> Sequence[OwnTrace]:
        timeline = self._bench.player.timeline
        return timeline.own_traces if isinstance(timeline, SearchTimeline) else ()

    @property
    def _is_fault_elsewhere(self) -> bool:
        check, calling = self.code.check, self.code.calling
        if not (check and check.board):
            return False
        is_other_mode = calling and calling.value("mode") != check.mode
        return check.board != self._bench.setup.board or bool(is_other_mode)

    def adopt_moves(self) -> None:
        """Gives the board the moves that the search makes, whenever they are news."""
        if not (self._traces and (calling := self.code.calling)):
            return
        trace, setup = self._traces[0], self._bench.setup
        seen = trace.code.file or trace.code.source, calling.value("moves")
        if trace.calling and seen != self._moves_seen:
            self._moves_seen = seen
            if moves := own_moves(setup, [trace]):
                self.code.amend(setup.with_moves(moves))
                text = _("The board now has the moves of your search: {moves}.")
                self._bench.services.messages.show(text.format(moves=_(MOVES[moves])))

    def take(self, code: OwnCode) -> bool:
        """Uses code that has arrived, if it is a search and no route is being drawn."""
        if is_taken := not self._bench.setup.route and code.looks_like(looks_like_a_search):
            self.use(code)
        return is_taken

    def use(self, code: OwnCode) -> None:
        if self._counterexamples.is_showing:
            self._counterexamples.go_back()
        self.code.live.note_opened(code)
        self._bench.inspector_open = True
        self._bench.load(self._bench.setup.with_searches((own_search(code),)), Reason.EDIT)

    def cards(self, theme: Theme, trace: OwnTrace, step: int) -> Sequence[Card]:
        check, is_over = self.code.check, trace.finished and step >= trace.step_count
        is_error = is_over and bool(trace.failure) and not trace.is_illegal
        line = trace.last_line if is_over else trace.line(step)
        more = [self._race] * (not self._bench.setup.is_race)
        if check and check.graph:
            more = [self._show_graph]
        elif trace.refusal:
            more = []
        elif self._is_fault_elsewhere:
            more = [self._show_board]
        return [
            self.code.card(theme, trace.refusal, more),
            self.code.settings.card(self._notes()),
            source_card(trace.code.name, trace.code.source, line, is_error),
        ]

    def _notes(self) -> list[str]:
        if (calling := self.code.calling) is None:
            return []
        notes = [
            self.code.settings.value_text(name)
            for name in ("mode", "cells", "walls", "moves")
            if calling.value(name)
        ]
        if "cells" not in calling.settings:
            weights = _("Counts weights") if calling.traits["weighted"] else _("Ignores weights")
            notes += ["(x, y)", weights]
        return notes + [_("Its path runs backwards")] * calling.traits["backward"]

    def _give_up(self) -> None:
        setup = self._bench.setup
        ours = tuple(each for each in setup.racers if not each.search.is_own)
        self._bench.load(setup.with_racers(ours or (Racer(DEFAULT_SEARCH),)), Reason.EDIT)

    def _start_check(self, code: OwnCode) -> SearchCheck:
        self._bench.inspector_open = True
        return SearchCheck(code, self._bench.setup.rules.moves)

    def _found_fault(self, was_asked: bool) -> None:
        if (was_asked or self._counterexamples.is_showing) and self._is_fault_elsewhere:
            self._show_counterexample()

    def _show_counterexample(self) -> None:
        if (check := self.code.check) and check.board:
            self._counterexamples.show(check.board, check.moves)
            self.code.amend(self._bench.setup.with_code(partial(self._in_mode, check.mode)))

    def _in_mode(self, mode: str | None, code: OwnCode) -> OwnCode:
        return code.choosing(mode=mode) if code == self.code.codes[0] else code

    def _open_graph(self) -> None:
        if (check := self.code.check) and check.graph:
            self._bench.navigation.open_text(check.graph)

    def _race_a_star(self) -> None:
        setup = self._bench.setup
        self._bench.load(setup.with_racers((setup.racers[0], Racer(DEFAULT_SEARCH))), Reason.EDIT)
        self._bench.player.playing = True

    def _ask_to_open(self) -> None:
        self._bench.navigation.ask_for_file(N_("Open your search"), self._use_source)

    def _ask_for_new(self) -> None:
        new = Source("my_search.py", starter("search"))
        self._bench.navigation.ask_for_new_file(N_("Save a new search"), new, self._use_source)

    def _use_source(self, source: Source) -> None:
        self.use(read_code(source))
