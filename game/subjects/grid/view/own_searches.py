"""The user's own searches in the sandbox: opening them, consent, saves, and their cards."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from game.core.files.source import Source
from game.core.i18n import N_, _
from game.core.timeline import HasTime
from game.student.code import OwnCode
from game.student.files import read_code, starter
from game.student.recorder.entries import likely_searches
from game.student.trial import Calling, refusal_of
from game.subjects.grid.model.racers import Racer
from game.subjects.grid.model.searches.own import OwnSearch, own_search
from game.subjects.grid.model.searches.table import DEFAULT_SEARCH
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.timelines.check import SearchCheck
from game.subjects.grid.timelines.own_search import OwnTrace, own_moves
from game.subjects.grid.timelines.search import SearchTimeline
from game.subjects.grid.view.cards import MOVES
from game.subjects.grid.view.counterexample import Counterexamples
from game.ui.commands import Command
from game.ui.theme import Theme
from game.workbench.cards import Card
from game.workbench.own_code.call_settings import CallSettings
from game.workbench.own_code.checker import Checker
from game.workbench.own_code.live_code import LiveCode
from game.workbench.own_code.review import Review, asking_to_run
from game.workbench.own_code.source_view import source_card
from game.workbench.reason import Reason
from game.workbench.workbench import Workbench

_MOST_IN_MENU = 3
_USUAL_OPTIONS = {
    "cells": ["row, column", "x, y"],
    "walls": ["[1, 0]", "[0, 1]", '["#", "."]', '["#", " "]'],
}


class OwnSearches:
    def __init__(self, scene: Workbench[GridSetup], counterexamples: Counterexamples) -> None:
        self._scene, self._counterexamples = scene, counterexamples
        self.live = LiveCode(self._reload)
        self._recent: dict[object, OwnCode] = {}  # by file, or by name if it was pasted
        self._calling: tuple[OwnCode, Calling] | None = None  # kept while it runs again
        self.review = Review(lambda: asking_to_run(self._waiting()), self._allow, self._cancel)
        self._changes_at_check = 0
        self.checker = Checker(
            N_("Tries your search on thousands of small boards, and shows one that it gets wrong."),
            self._new_check,
            self._found_fault,
            self._change,
        )
        self.settings = CallSettings(
            lambda: scene.setup.own_code[0],
            lambda: self.calling,
            self._change,
            lambda code: code.functions(likely_searches),
            {str(moves): label for moves, label in MOVES.items()},
            _USUAL_OPTIONS,
        )
        self.commands = [
            Command(N_("Open a search…"), self._ask_to_open, "folder-open"),
            Command(N_("New search…"), self._ask_for_new, "plus"),
        ]
        self._race = Command(N_("Race against A*"), self._race_a_star, "columns-2")
        self._show_board = Command(N_("Show that board"), self._show_counterexample, "eye")

    @property
    def recent(self) -> list[OwnSearch]:
        return [own_search(code) for code in self._recent.values()][-_MOST_IN_MENU:]

    @property
    def calling(self) -> Calling | None:
        known, codes = self._calling, self._scene.setup.own_code
        if not (known and codes):
            return None
        return (
            known[1]
            if (known[0].file or known[0].source) == (codes[0].file or codes[0].source)
            else None
        )

    def may_run(self, setup: GridSetup) -> bool:
        """Code that is not Python can't run, so it needs no consent to show its error."""
        return all(self.live.allows(code) or refusal_of(code) for code in setup.own_code)

    def up_to_date(self, setup: GridSetup) -> GridSetup:
        """Gives a setup from before a file was saved the source that the file has now."""

        def latest(code: OwnCode) -> OwnCode:
            known = self._recent.get(code.file) if code.file else None
            is_live = known and self.live.allows(known) and self.live.allows(code)
            return replace(code, source=known.source) if known and is_live else code

        return setup.with_code(latest) if setup.own_code else setup

    def use(self, code: OwnCode) -> None:
        if self._counterexamples.is_showing:
            self._counterexamples.go_back()
        self.live.note_opened(code)
        self._scene.inspector_open = True
        self._scene.load(self._scene.setup.with_searches((own_search(code),)), Reason.EDIT)

    def note(self, setup: GridSetup) -> None:
        """Call this with each setup that is put on the stage."""
        codes = setup.own_code
        for code in codes:
            self._recent.pop(_key(code), None)
            self._recent[_key(code)] = code
        self.checker.follow(codes[0] if codes and self.live.allows(codes[0]) else None)
        if not codes or not self.may_run(setup):
            self.settings.close()

    def compute(self, has_time: HasTime) -> None:
        scene = self._scene
        if self.checker.is_running:
            scene.services.motion.request_frame()
            self.checker.compute(has_time)
        watched = [] if scene.in_lesson else list(self._recent.values())
        self.live.watch(watched, scene.services.motion.now, has_time)

    def cards(self, theme: Theme, trace: OwnTrace, step: int) -> Sequence[Card]:
        check, is_over = self.checker.check, trace.finished and step >= trace.step_count
        is_away = check and check.board not in (None, self._scene.setup.board)
        is_error = is_over and bool(trace.failure) and not trace.is_illegal
        line = trace.last_line if is_over else trace.line(step)
        more = [self._show_board] if is_away else [self._race] * (not self._scene.setup.is_race)
        return [
            self.checker.card(theme, trace.refusal, more),
            self.settings.card(self._notes()),
            source_card(trace.code.name, trace.code.source, line, is_error),
        ]

    def _notes(self) -> list[str]:
        if (calling := self.calling) is None:
            return []
        notes = [
            self.settings.value_text(name)
            for name in ("cells", "walls", "moves")
            if name in calling.settings
        ]
        if not notes:
            notes = [
                "(x, y)",
                _("Counts weights") if calling.traits["weighted"] else _("Ignores weights"),
            ]
        return notes + [_("Its path runs backwards")] * calling.traits["backward"]

    def learn(self) -> bool:
        """Keeps how the search is called. Returns True if the board has just taken its moves."""
        timeline = self._scene.player.timeline
        if not (isinstance(timeline, SearchTimeline) and timeline.own_traces):
            return False
        trace, before = timeline.own_traces[0], self.calling
        if trace.refusal:
            self._calling = None
        if (calling := trace.calling) is None:
            return False
        self._calling, setup = (trace.code, calling), timeline.setup
        is_news = before is None or before.value("moves") != calling.value("moves")
        if is_news and (moves := own_moves(setup, [trace])):
            self._replace(replace(setup, rules=replace(setup.rules, moves=moves)))
            text = _("The board now has the moves of your search: {moves}.")
            self._scene.services.messages.show(text.format(moves=_(MOVES[moves])))
        return timeline is not self._scene.player.timeline

    def _waiting(self) -> OwnCode:
        codes = self._scene.setup.own_code
        return next((code for code in codes if not self.live.allows(code)), codes[0])

    def _allow(self) -> None:
        self.live.allow(self._waiting())
        self._scene.load(self._scene.setup, Reason.RESTORE)
        self._scene.player.playing = self.may_run(self._scene.setup)

    def _cancel(self) -> None:
        scene = self._scene
        if not scene.undo.back_to(self.may_run):
            ours = tuple(each for each in scene.setup.racers if not each.search.is_own)
            scene.load(scene.setup.with_racers(ours or (Racer(DEFAULT_SEARCH),)), Reason.EDIT)

    def _reload(self, file: Path, source: str) -> None:
        def saved(code: OwnCode) -> OwnCode:
            if code.file != file:
                return code
            if self.live.follows(code):
                self.live.allow(replace(code, source=source))
            return replace(code, source=source)

        self._recent[file] = saved(self._recent[file])
        self._replace(self._scene.setup.with_code(saved))

    def _replace(self, setup: GridSetup) -> None:
        """Makes a change that is no edit of the user's. The run keeps its place."""
        scene = self._scene
        if setup != scene.setup:
            was_borrowed = scene.snapshot().is_borrowed
            scene.load(setup, Reason.DRAG)
            scene.services.motion.request_frame()
            if was_borrowed:
                scene.mark_as_borrowed()

    def _change(self, changed: OwnCode) -> None:
        setup = self._scene.setup
        first = setup.own_code[0]
        self._scene.load(
            setup.with_code(lambda each: changed if each == first else each), Reason.ADJUST
        )

    def _new_check(self, code: OwnCode) -> SearchCheck:
        self._changes_at_check = self._scene.undo.changes
        return SearchCheck(code, self._scene.setup.rules.moves)

    def _found_fault(self, check: SearchCheck, was_asked: bool) -> None:
        scene = self._scene
        if not scene.may_show_result(self._changes_at_check, was_asked):
            return
        if (was_asked or self._counterexamples.is_showing) and check.board != scene.setup.board:
            self._show_counterexample()

    def _show_counterexample(self) -> None:
        if (check := self.checker.check) and check.board:
            self._counterexamples.show(check.board, check.moves)

    def _race_a_star(self) -> None:
        setup = self._scene.setup
        self._scene.load(setup.with_racers((setup.racers[0], Racer(DEFAULT_SEARCH))), Reason.EDIT)
        self._scene.player.playing = True

    def _ask_to_open(self) -> None:
        self._scene.navigation.ask_for_file(N_("Open your search"), self._use_source)

    def _ask_for_new(self) -> None:
        new = Source("my_search.py", starter("search"))
        self._scene.navigation.ask_for_new_file(N_("Save a new search"), new, self._use_source)

    def _use_source(self, source: Source) -> None:
        self.use(read_code(source))


def _key(code: OwnCode) -> object:
    return code.file or code.name
