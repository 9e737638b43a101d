"""The Tower of Hanoi, with a user's own solver or list of moves."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from pathlib import Path

from game.core.files.earlier_work import Worth
from game.core.history import Packer, uncompressed_packer
from game.core.i18n import N_, _
from game.core.player import Player
from game.core.timeline import END, HasTime, Moment
from game.recursion.recorded_tree import shortened
from game.student.code import OwnCode
from game.student.recorder.entries import likely_solvers
from game.student.trial import Calling
from game.subjects.hanoi.model.check import SolverCheck, report_on_moves
from game.subjects.hanoi.model.judging import SolverSetup
from game.subjects.hanoi.model.own_solver import SolverTimeline
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import peg_name
from game.subjects.hanoi.view.scene import FASTEST_WITH_BIRD, PACE, HanoiScene
from game.subjects.hanoi.view.solver import cards, sentences
from game.subjects.hanoi.view.solver.opening import SCENE, solver_commands, take_solver
from game.subjects.hanoi.view.solver.stage import SolverStage, SolverView
from game.subjects.hanoi.view.tween import moves_made
from game.subjects.hanoi.view.variants import RULES, why_no_tower_of
from game.ui.canvas import Canvas
from game.ui.commands import Command, Section
from game.ui.geometry import Rect
from game.ui.services import Services
from game.ui.theme import Theme
from game.ui.widgets.buttons import Button, icon_button
from game.ui.widgets.groups import stepper
from game.ui.widgets.menus import Dropdown, menu
from game.ui.widgets.toolbar import Toolbar
from game.ui.widgets.widget import Widget
from game.workbench.cards import Card
from game.workbench.own_code.call_settings import CallSettings
from game.workbench.own_code.checker import Checker, findings
from game.workbench.own_code.live_code import LiveCode
from game.workbench.own_code.review import Notice, Review, asking_to_run, run_without_consent
from game.workbench.own_code.source_view import source_card
from game.workbench.own_code.thumbnail import source_thumbnail
from game.workbench.reason import Reason
from game.workbench.thumbnail import Thumbnail
from game.workbench.transport import RunAction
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
}


class SolverScene(Workbench[SolverSetup]):
    name = SCENE
    title = N_("Your solver")
    tab = HanoiScene.title

    def __init__(self, services: Services) -> None:
        self.timeline = SolverTimeline(SolverSetup(OwnCode("", "")), may_run=False)
        packer: Packer[SolverSetup] = uncompressed_packer(lambda each: 300 + len(each.code.source))
        super().__init__(Player(self.timeline, lambda: PACE), services, packer)
        self._live = LiveCode(self._reload)
        self._calling: Calling | None = None  # kept while the same file runs again
        self._waiting_step = 0
        self._own_disks: int | None = None  # while a check's smaller tower is on the stage
        self.stage, self._review = (
            SolverStage(self._view),
            Review(self._notice, self._allow, self._cancel),
        )
        self._changes_at_check = 0
        self.checker = Checker(
            N_("Tries your solver with 1 to 8 disks, and shows a tower that it gets wrong."),
            self._new_check,
            self._found_fault,
            lambda code: self.load(replace(self.setup, code=code), Reason.EDIT),
        )
        self._settings = CallSettings(
            lambda: self.setup.code,
            lambda: self._calling,
            lambda code: self.load(replace(self.setup, code=code), Reason.EDIT),
            lambda code: code.functions(likely_solvers),
            _PEGS | {str(rule): names[0] for rule, names in RULES.items()},
            {},
        )
        self._back = Button(Command(N_("Back to my tower"), self._go_back, "undo-2"))
        self._show_tower = Command(N_("Show that tower"), self._show_counterexample, "eye")
        self._make_toolbar()

    @property
    def setup(self) -> SolverSetup:
        return self.timeline.setup

    @property
    def fade_key(self) -> Hashable:
        return super().fade_key, self.setup.puzzle, self._shows_only_code

    @property
    def computing(self) -> bool:
        return super().computing or self.checker.is_running

    @property
    def saved_position(self) -> int:
        return self._waiting_step if self._shows_only_code else super().saved_position

    @property
    def offers_prediction(self) -> bool:
        return False

    def why_no_prediction(self) -> str:
        return _("Predict is for the bird’s own solver.")

    def should_ask(self, position: int) -> bool:
        return False

    def button_by_sentence(self) -> Button | None:
        return self._back if self._own_disks else None

    def trust(self, setup: SolverSetup) -> None:
        self._live.allow(setup.code)

    def take_code(self, code: OwnCode) -> bool:
        return take_solver(self.navigation, code)

    def note_opened(self, file: Path) -> None:
        super().note_opened(file)
        if file.absolute() == self.setup.code.file and self._live.note_opened(self.setup.code):
            self.load(self.setup, Reason.RESTORE)

    def note_resumed(self) -> None:
        self._live.note_resumed(self.setup.code)

    def close(self) -> None:
        self.timeline.close()
        self.checker.stop()

    def thumbnail(self, setup: SolverSetup) -> Thumbnail:
        return source_thumbnail(setup.code.source, setup.code.name)

    def worth_after(self, setup: SolverSetup, reason: Reason) -> Worth:
        return Worth.SMALL if setup.code.file else Worth.MADE  # pasted code is nowhere else

    def is_worth_keeping(self, setup: SolverSetup) -> bool:
        return bool(setup.code.source)

    def edits_in(self, setup: SolverSetup) -> object:
        return setup.code

    def cancel_gesture(self) -> bool:
        return self._settings.close()

    def side_panel(self) -> Widget | None:
        return self._settings.panel if self._settings.is_open else None

    def place_stage(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        return (self._review if self._shows_only_code else self.stage).place(canvas, rect)

    def compute(self, has_time: HasTime) -> None:
        motion = self.services.motion
        self._live.watch([] if self.in_lesson else [self.setup.code], motion.now, has_time)
        if self.checker.is_running:
            motion.request_frame()
            self.checker.compute(has_time)
        super().compute(has_time)
        if self.timeline.calling or self.timeline.refusal:
            self._calling = self.timeline.calling

    def count(self) -> int:
        return moves_made(self.timeline, self.moment)

    def steps_for_sound(self) -> int:
        return moves_made(self.timeline, self.player.moment)

    def run_button_action(self) -> RunAction:
        if not (self.timeline.may_run or self.timeline.refusal):
            return run_without_consent(self.services.messages)
        return self.plain_run(_("Run"), _("Run again"))

    def sentence(self) -> str:
        return "" if self._shows_only_code else sentences.about(self.timeline, self.count())

    def cards(self, theme: Theme) -> Sequence[Card]:
        timeline, code, made = self.timeline, self.setup.code, self.count()
        if self._shows_only_code:
            is_unrecognised = timeline.refusal and not timeline.refusal.is_unreadable
            return [self._settings.card([])] if is_unrecognised and timeline.may_run else []
        is_error = timeline.complete and made == timeline.length and bool(timeline.fault)
        source = source_card(code.name, code.source, timeline.line(made), is_error)
        moves = cards.moves_card(timeline, made)
        if not self.setup.is_move_list:
            notes = [_(_OUTLETS[self._calling.traits["outlet"]])] if self._calling else []
            more = [self._show_tower] * (self._failing_disks not in (None, self.setup.puzzle.disks))
            check, calling = self.checker.card(theme, None, more), self._settings.card(notes)
            return [check, source, cards.stack_card(timeline, made), moves, calling]
        if not timeline.complete:
            return [source, moves]
        return [
            Card("check", _("Check"), findings(report_on_moves(timeline.judge), theme)),
            source,
            moves,
        ]

    def _show(self, setup: SolverSetup, position: int, reason: Reason) -> None:
        may_run = self._live.allows(setup.code)
        if reason is Reason.REPLACE:
            self._calling = self._own_disks = None
        self.timeline, self._waiting_step = SolverTimeline(setup, may_run), position
        self.player.load(self.timeline, position)
        self.checker.follow(setup.code if may_run and not setup.is_move_list else None)

    @property
    def _shows_only_code(self) -> bool:
        return not self.timeline.may_run or self.timeline.refusal is not None

    def _notice(self) -> Notice:
        code = self.setup.code
        if refusal := self.timeline.refusal:
            title = _("This can’t run yet")
            return Notice(title, refusal.text, code.source, refusal.line, above=refusal.adapter)
        return asking_to_run(code)

    def _cancel(self) -> None:
        if not self.undo.back_to(lambda each: each.is_move_list or self._live.allows(each.code)):
            self.navigation.show_named(HanoiScene.name)

    def _view(self) -> SolverView:
        has_bird = not (self.player.playing and self.player.rate > FASTEST_WITH_BIRD)
        return SolverView(
            self.timeline, self.moment if has_bird else Moment(self.count()), has_bird
        )

    def _allow(self) -> None:
        self._live.allow(self.setup.code)
        self.load(self.setup, Reason.RESTORE, step := self._waiting_step)
        self.player.playing = not step

    def _reload(self, file: Path, source: str) -> None:
        if source != self.setup.code.source:
            code, playing = replace(self.setup.code, source=source), self.player.playing
            if self._live.follows(self.setup.code):
                self._live.allow(code)
            is_over = self.player.at_end and not self._shows_only_code
            self.load(
                replace(self.setup, code=code), Reason.EDIT, END if is_over else self.saved_position
            )
            self.player.playing = playing
            self.services.motion.request_frame()

    def _new_check(self, code: OwnCode) -> SolverCheck:
        self._changes_at_check = self.undo.changes
        return SolverCheck(code)

    @property
    def _failing_disks(self) -> int | None:
        report = self.checker.report
        return report.counterexample["disks"] if report and report.counterexample else None

    def _found_fault(self, check: SolverCheck, was_asked: bool) -> None:
        if (was_asked or self._own_disks) and self.may_show_result(
            self._changes_at_check, was_asked
        ):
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
        self.load(replace(self.setup, puzzle=puzzle), Reason.EDIT, position)

    def _disks_command(self, label: str, icon: str, key: str, by: int) -> Command:
        return Command(
            label,
            lambda: self._use_disks(self.setup.puzzle.disks + by),
            icon,
            (key,),
            lambda: why_no_tower_of(self.setup.puzzle.disks + by),
            repeats=True,
        )

    def _make_toolbar(self) -> None:
        fewer = self._disks_command(N_("One disk fewer"), "minus", "-", -1)
        more = self._disks_command(N_("One more disk"), "plus", "+", 1)
        restart = Command(N_("Restart"), lambda: self.player.jump(0), "rotate-ccw", ("R",))
        game = Command(
            N_("Back to the game"),
            lambda: self.navigation.show_named(HanoiScene.name),
            "hand",
            ("P",),
        )
        files = Dropdown(
            self.title,
            menu(solver_commands(lambda: self.navigation)),
            value=lambda: shortened(self.setup.code.name, 24) or _(self.title),
        )
        left = [
            files,
            stepper(N_("Disks"), lambda: self.setup.puzzle.disks, fewer, more),
            Button(game),
        ]
        right: list[Widget] = [Button(restart), icon_button(self.inspector_command)]
        self.toolbar = Toolbar(self.services.host, left, right)
        keyed = [self.checker.command, more, fewer, restart, game, *self.undo.commands]
        self.own_shortcuts = Section(self.title, [*keyed, self.inspector_command])
