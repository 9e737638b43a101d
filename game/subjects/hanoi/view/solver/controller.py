"""The Tower of Hanoi with a user's own solver or list of moves, and the commands that open one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from game.core.document import Document
from game.core.files.source import Source
from game.core.i18n import N_, _
from game.core.player import Pace
from game.core.timeline import END
from game.recursion.recorded_tree import shortened
from game.student.code import OwnCode
from game.student.files import starter
from game.student.recorder.entries import likely_solvers, looks_like_a_solver
from game.subjects.hanoi.files import read_solver
from game.subjects.hanoi.model.check import SolverCheck, report_on_moves
from game.subjects.hanoi.model.judging import SolverSetup
from game.subjects.hanoi.model.own_solver import SolverTimeline
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import peg_name
from game.subjects.hanoi.view.solver import explaining
from game.subjects.hanoi.view.solver import explaining as cards
from game.subjects.hanoi.view.solver.stage import SolverStage
from game.subjects.hanoi.view.tween import PACE, moves_made
from game.subjects.hanoi.view.variants import RULES, disk_commands
from game.ui.commands import Command, Section
from game.ui.theme import Theme
from game.ui.widgets.buttons import Button, icon_button
from game.ui.widgets.groups import stepper
from game.ui.widgets.menus import Dropdown, Menu
from game.ui.widgets.toolbar import Toolbar
from game.ui.widgets.widget import Widget
from game.workbench.cards import Card
from game.workbench.code_view import source_card
from game.workbench.controller import Extras, Quiz, code_work
from game.workbench.navigation import Navigation
from game.workbench.own_code.checked_code import CheckedCode, Checking, findings
from game.workbench.own_code.review import Notice
from game.workbench.own_code.user_code import CodeRole
from game.workbench.undo import Reason
from game.workbench.workbench import Workbench

_PEGS = {
    "letters": N_("A letter"),
    "from 1": N_("1, 2 or 3"),
    "from 0": N_("0, 1 or 2"),
    "lists": N_("A list, top last"),
    "lists, top first": N_("A list, top first"),
    "named lists": N_("A list and a name"),
    "its own names": N_("The file’s own name"),
    "stacks": N_("The file’s own stack"),
    "empty stacks": N_("An empty stack"),
}
_OUTLETS = {
    "printed": N_("It prints its moves"),
    "returned": N_("It returns its moves"),
    "lists": N_("It moves disks between lists"),
    "counted": N_("It only counts its moves"),
}


class SolverController:
    def __init__(self, bench: Workbench[SolverSetup]) -> None:
        self.bench, self.player = bench, bench.player
        nothing = SolverSetup(OwnCode("", ""))
        self.timeline = self.player.timeline = SolverTimeline(nothing, may_run=False)
        self._own_disks: int | None = None  # while a check's smaller tower is on the stage
        self.stage = SolverStage(bench, lambda: self.timeline)
        self.code = CheckedCode(
            bench,
            CodeRole(
                lambda setup: [setup.code],
                lambda setup, change: replace(setup, code=change(setup.code)),
                lambda setup, _code: setup.is_move_list,
                self._go_to_game,
                self._trouble,
            ),
            Checking(
                N_("Tries your solver with 1 to 8 disks, and shows a tower that it gets wrong."),
                SolverCheck,
                self._found_fault,
                lambda: self.timeline.refusal or self.timeline.calling,
                likely_solvers,
                _PEGS | {str(rule): names[0] for rule, names in RULES.items()},
                {},
            ),
        )
        back = Button(Command(N_("Back to my tower"), self._go_back, "undo-2"))
        settings = self.code.settings
        self._show_tower = Command(N_("Show that tower"), self._show_counterexample, "eye")
        self._make_toolbar()
        self.extras = Extras(
            replace(code_work(lambda setup: setup.code), edits_in=lambda setup: setup.code),
            quiz=Quiz(
                lambda _position: False,
                lambda: _("Predict is for the bird’s own solver."),
                lambda: False,
            ),
            code=self.code,
            take_code=partial(take_solver, bench.navigation),
            count=self.count,
            count_for_sound=lambda: moves_made(self.timeline, self.player.moment),
            side_panel=lambda: settings.panel if settings.is_open else None,
            button=lambda: back if self._own_disks else None,
            fade_key=lambda: self.setup.puzzle,
            cancel_gesture=settings.close,
        )

    @property
    def setup(self) -> SolverSetup:
        return self.timeline.setup

    @property
    def shortcuts(self) -> Sequence[Section]:
        return self._keys, self.bench.playback_keys

    def show(self, setup: SolverSetup, position: int, reason: Reason) -> None:
        if reason is Reason.REPLACE:
            self._own_disks = None
        self.timeline = SolverTimeline(setup, self.code.may_run(setup))
        self.player.load(self.timeline, position)

    def pace(self) -> Pace:
        return PACE

    def count(self) -> int:
        return moves_made(self.timeline, self.bench.moment)

    def sentence(self) -> str:
        return explaining.about(self.timeline, self.count())

    def cards(self, theme: Theme) -> Sequence[Card]:
        timeline, code, made = self.timeline, self.setup.code, self.count()
        if self.code.notice():
            is_unrecognised = timeline.refusal and not timeline.refusal.is_unreadable
            return [self.code.settings.card([])] if is_unrecognised and timeline.may_run else []
        is_error = timeline.complete and made == timeline.length and bool(timeline.fault)
        source = source_card(code.name, code.source, timeline.line(made), is_error)
        moves = cards.moves_card(timeline, made)
        if not self.setup.is_move_list:
            notes = [_(_OUTLETS[self.code.calling.traits["outlet"]])] if self.code.calling else []
            more = [self._show_tower] * (self._failing_disks not in (None, self.setup.puzzle.disks))
            check, calling = self.code.card(theme, None, more), self.code.settings.card(notes)
            return [check, source, cards.stack_card(timeline, made), moves, calling]
        if not timeline.complete:
            return [source, moves]
        check = Card("check", _("Check"), findings(report_on_moves(timeline.judge), theme))
        return [check, source, moves]

    def _trouble(self) -> Notice | None:
        if not (refusal := self.timeline.refusal):
            return None
        title, source = _("This can’t run yet"), self.setup.code.source
        return Notice(title, refusal.text, source, refusal.line, above=refusal.adapter)

    def _go_to_game(self) -> None:
        self.bench.navigation.show_named("hanoi")

    @property
    def _failing_disks(self) -> int | None:
        report = self.code.report
        return report.counterexample["disks"] if report and report.counterexample else None

    def _found_fault(self, was_asked: bool) -> None:
        if was_asked or self._own_disks:
            self._show_counterexample()

    def _show_counterexample(self) -> None:
        if wanted := self._failing_disks:
            own = self._own_disks or self.setup.puzzle.disks
            self._use_disks(wanted, END)
            self._own_disks = own if own != wanted else None

    def _go_back(self) -> None:
        self._use_disks(self._own_disks or self.setup.puzzle.disks)

    def _use_disks(self, disks: int, position: int = 0) -> None:
        old, self._own_disks = self.setup.puzzle, None
        goal = peg_name(old.goal.tower_peg() or old.pegs - 1)
        puzzle = Puzzle.parse(goal=goal, disks=disks, pegs=old.pegs, rule=old.rule)
        self.bench.load(replace(self.setup, puzzle=puzzle), Reason.EDIT, position)

    def _make_toolbar(self) -> None:
        fewer, more = disk_commands(lambda: self.setup.puzzle.disks, self._use_disks)
        restart = Command(N_("Restart"), lambda: self.player.jump(0), "rotate-ccw", ("R",))
        game = Command(N_("Back to the game"), self._go_to_game, "hand", ("P",))
        opening = solver_commands(self.bench.navigation)
        files = Dropdown(
            self.bench.title,
            lambda anchor: Menu([[self.code.command, *self.code.edit_commands()], opening], anchor),
            value=lambda: shortened(self.setup.code.name, 24) or _(self.bench.title),
        )
        left = [
            files,
            stepper(N_("Disks"), lambda: self.setup.puzzle.disks, fewer, more),
            Button(game),
        ]
        right: list[Widget] = [Button(restart), icon_button(self.bench.inspector_command)]
        self.toolbar = Toolbar(self.bench.services.host, left, right)
        keyed = [self.code.command, more, fewer, restart, game, *self.bench.undo.commands]
        self._keys = Section(self.bench.title, [*keyed, self.bench.inspector_command])


def solver_commands(navigation: Navigation) -> list[Command]:
    def use(source: Source) -> None:
        _open(navigation, read_solver(source))

    def ask_for_new() -> None:
        new = Source("my_hanoi.py", starter("solver"))
        navigation.ask_for_new_file(N_("Save a new solver"), new, use)

    return [
        Command(
            N_("Open a solver…"),
            lambda: navigation.ask_for_file(N_("Open your solver, or a list of moves"), use),
            "folder-open",
        ),
        Command(N_("New solver…"), ask_for_new, "plus"),
    ]


def take_solver(navigation: Navigation, code: OwnCode) -> bool:
    """Opens the code if it looks like a solver, and says whether it did."""
    if is_solver := code.looks_like(looks_like_a_solver):
        _open(navigation, SolverSetup(code))
    return is_solver


def _open(navigation: Navigation, setup: SolverSetup) -> None:
    navigation.open_document(Document("solver", setup), setup.code.file)
