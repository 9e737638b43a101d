"""The one host of a scene: its setup with undo, its player, Predict, and the layout."""

from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import Generic

from game.core.document import Document
from game.core.files.earlier_work import Worth
from game.core.i18n import N_, _
from game.core.player import Player, Preset
from game.core.timeline import HasTime, Moment, Timeline
from game.ui.canvas import Canvas
from game.ui.commands import Command, Section
from game.ui.geometry import Rect
from game.ui.services import Services
from game.ui.sounds import Sound
from game.ui.theme import Theme
from game.ui.widgets.buttons import Button
from game.ui.widgets.toolbar import Toolbar
from game.ui.widgets.widget import Widget
from game.workbench.cards import Card
from game.workbench.controller import Controller, Extras, Setup, Work
from game.workbench.counter import StepCounter
from game.workbench.inspector import SENTENCE, STEPS, LessonPanel
from game.workbench.layout import BenchLayout
from game.workbench.navigation import Navigation, PuzzleLinks
from game.workbench.own_code.user_code import UserCode
from game.workbench.predict import Answers, Predict
from game.workbench.scene import Scene
from game.workbench.scoreboard import GameBar
from game.workbench.sentence import Sentence
from game.workbench.status import Status
from game.workbench.transport import RunAction, Transport
from game.workbench.undo import Reason, Snapshot, Undo
from game.workbench.zoomable import ZoomableStage

_FASTEST_WITH_SOUND = 8  # steps a second


class _NoRun(Timeline[None, None]):
    length = 0

    def state(self, position: int) -> None: ...

    def step(self, position: int) -> None: ...


class Workbench(Scene, Generic[Setup]):
    def __init__(
        self,
        name: str,
        title: str,
        make_controller: Callable[["Workbench[Setup]"], Controller[Setup]],
        services: Services,
        navigation: Navigation,
        puzzles: PuzzleLinks,
        on_replace: Callable[["Workbench[Setup]"], None],
    ) -> None:
        """`on_replace` is called just before the work on the stage is replaced."""
        self.name, self.title = name, title
        self.services, self.navigation, self.puzzles = services, navigation, puzzles
        self.player = player = Player(_NoRun(), lambda: self.controller.pace())
        self.undo: Undo[Setup] = Undo(
            self.snapshot, self.load_snapshot, lambda *setups: self.work.pack(*setups)
        )
        self.file_stem = ""
        self.stage_area = Rect()  # with any pane that stands beside the stage
        self.worth = Worth.GIVEN  # of the work on the stage
        self._on_replace = on_replace
        self._work_id = object()  # changes whenever other work replaces this
        self._edits_after_discard: object = None  # left by the last change that discarded work
        self._borrowed: object = None
        self.lesson_panel: LessonPanel | None = None
        self.inspector_open = True
        self.inspector_mode = ""  # each mode of a scene remembers its own
        self.inspector_command = Command(
            N_("Inspector"),
            self._toggle_inspector,
            "panel-right",
            ("Ctrl+I",),
            lambda: _("The lesson chooses the cards.") if self.lesson_panel else None,
            about=N_("Show or hide the inspector"),
        )
        counter = StepCounter(
            player, self.count, self._go_to, lambda: self.is_hidden(STEPS), services
        )
        self.transport = Transport(
            player, lambda: self.moment, counter, self._run_action, lambda: self.extras.marks()
        )
        self.predict = Predict(
            player,
            services,
            lambda position: bool(self.extras.quiz and self.extras.quiz.should_ask(position)),
            lambda: self.extras.quiz.why_not() if self.extras.quiz else None,
            lambda: self._run_action().action(),
        )
        self._predict_switch = Button(self.predict.command)
        self.layout = BenchLayout(self, Sentence(self.sentence, services.messages), counter)

        self.controller = make_controller(self)
        self.extras: Extras[Setup] = self.controller.extras
        self.inspector_open = self.wants_inspector(self.inspector_open)
        self.work: Work[Setup] = self.extras.work
        self.code: UserCode[Setup] | None = self.extras.code
        choices = self.extras.quiz and self.extras.quiz.choices
        self._answers = Answers(*choices, self.predict.answer) if choices else None

    # The work on the stage.

    @property
    def setup(self) -> Setup:
        return self.controller.setup

    def load(self, setup: Setup, reason: Reason, position: int = 0) -> None:
        """Puts a setup on the stage. Every edit, file, lesson and undo comes through here."""
        if reason is Reason.ADJUST and setup == self.setup:
            return
        work, is_new = self.work, reason not in (Reason.UNDO, Reason.RESTORE)
        if reason is Reason.REPLACE:
            self.cancel_gesture()
            self.keep_work()
        elif is_new and work.discards_much(setup, reason):
            # A slider or a held key discards a little at a time. Only its first state is kept.
            if self._edits_after_discard != work.edits_in(self.setup):
                self.keep_work()
            self._edits_after_discard = work.edits_in(setup)
        if reason.can_be_undone and (setup, position) != self.snapshot()[:2]:
            self.undo.checkpoint()
        if is_new:
            self.worth = work.worth_after(setup, reason)
        is_next_run = reason in (Reason.EDIT, Reason.REPLACE) and not self.player.at_start
        if is_next_run and not isinstance(self.player.speed, Preset):
            self.player.speed = Preset.AVERAGE  # that speed was chosen for the last run's length
        if self.code:
            self.code.note(setup, position)
        self.controller.show(setup, position, reason)
        if reason is Reason.REPLACE:
            self.file_stem, self._work_id = "", object()

    def load_snapshot(self, snapshot: Snapshot[Setup], reason: Reason) -> None:
        if is_other_work := snapshot.work_id is not self._work_id:
            self.keep_work()
        setup = self.code.up_to_date(snapshot.setup) if self.code else snapshot.setup
        self.load(setup, reason, snapshot.position)
        self.file_stem, self._work_id = snapshot.file_stem, snapshot.work_id
        if is_other_work and snapshot.is_borrowed:
            self.mark_as_borrowed()
        self.worth = snapshot.worth

    def snapshot(self) -> Snapshot[Setup]:
        is_borrowed = self._borrowed == self.work.edits_in(self.setup)
        return Snapshot(
            self.setup, self.saved_position, self.file_stem, self._work_id, is_borrowed, self.worth
        )

    @property
    def saved_position(self) -> int:
        """Returns the step that undo and saved files remember."""
        if self.code and self.code.notice():
            return self.code.waiting_step
        if self.work.position:
            return self.work.position()
        # In the middle of a step, the scene decides whether that step counts.
        return self.count() if self.player.place.phase else self.player.place.position

    def saved(self) -> Document[Setup]:
        return Document(self.name, *self.snapshot()[:2])

    def open(self, document: Document[Setup]) -> None:
        self.load(document.content, Reason.REPLACE, document.step)

    def borrow(self, document: Document[Setup]) -> None:
        """Opens work that came from a file or the command line, and so needs no autosave."""
        self.open(document)
        self.mark_as_borrowed()

    def mark_as_borrowed(self) -> None:
        self._borrowed, self.worth = self.work.edits_in(self.setup), Worth.GIVEN

    def own_work(self) -> Document[Setup] | None:
        """Returns what is on the stage, unless it is a lesson's, or is borrowed and unchanged."""
        if self.lesson_panel or self._borrowed == self.work.edits_in(self.setup):
            return None
        self._borrowed = None
        return self.saved()

    def keep_work(self) -> None:
        """Offers the work on the stage to Earlier work, since it is about to be replaced."""
        self._on_replace(self)
        document = self.own_work()
        key = self.extras.play.unfinished(document.content) if document else None
        if document and key and self.puzzles.title(key):
            self.puzzles.waiting.put(key, document)

    def work_to_keep(self) -> tuple[Document[Setup], Worth] | None:
        """Returns what Earlier work should have of the stage, if anything."""
        document, worth = self.own_work(), self.worth
        if self.in_lesson and worth is Worth.MADE:
            document = self.saved()
            worth = worth if self.work.goes_beyond(self.lesson_start) else Worth.SMALL
        is_kept = document and self.work.is_worth_keeping(document.content)
        return (document, worth) if document and is_kept else None

    def trust(self, setup: Setup) -> None:
        """Notes that the user has asked for any Python in a setup to run."""
        if self.code:
            self.code.allow(setup)

    def note_opened(self, file: Path) -> None:
        self.file_stem = file.stem
        if self.code:
            self.code.note_opened(file)

    def note_saved(self, file: Path) -> None:
        self.file_stem = file.stem
        if self.code:
            self.code.note_saved(file)

    def close(self) -> None:
        """Ends any recorder, as the window closes."""
        self.player.timeline.close()
        if self.code:
            self.code.close()

    # A lesson's page.

    @property
    def in_lesson(self) -> bool:
        return self.lesson_panel is not None

    @property
    def lesson_start(self) -> Setup:
        """Returns the setup that the lesson's page put on the stage."""
        assert self.lesson_panel
        start: Setup = self.lesson_panel.start
        return start

    def is_hidden(self, name: str) -> bool:
        """Says whether a lesson hides this part, because it would give an answer away."""
        return self.lesson_panel is not None and name in self.lesson_panel.hidden

    def reset_controls(self) -> Callable[[], None]:
        """Resets the controls to their defaults. Returns a function that restores them."""
        before = self.player.speed, self.inspector_open, self.predict.on
        self.player.speed = Preset.AVERAGE
        self.predict.switch(False)
        put_the_rest_back = self.extras.reset_controls()

        def put_back() -> None:
            put_the_rest_back()
            self.player.speed, self.inspector_open, predicting = before
            self.predict.switch(predicting)

        return put_back

    # The run.

    @property
    def moment(self) -> Moment:
        """Returns the moment that is being drawn."""
        if self.services.motion.reduced and self.player.line is None:
            return Moment(min(self.player.place.position, self.player.timeline.length))
        return self.player.shown(self.services.motion.blend)

    @property
    def has_ended(self) -> bool:
        return self.player.at_end and not self.player.moving and self.player.position > 0

    @property
    def moving(self) -> bool:
        return self.player.moving

    @property
    def computing(self) -> bool:
        is_checking = self.code is not None and self.code.is_busy
        return not self.player.timeline.complete or is_checking or self.extras.is_busy()

    def count(self) -> int:
        """Returns the step number that the transport shows."""
        return self.extras.count() if self.extras.count else self.moment.begun

    def plain_run(self, start: str, again: str) -> RunAction:
        """Returns the run button's label and action, for a scene in which it only plays."""
        player = self.player
        return RunAction(
            start if player.at_start else again if player.at_end else _("Continue"), player.play
        )

    def compute(self, has_time: HasTime) -> None:
        self.extras.update(has_time)
        if self.code:
            self.code.update(has_time)
        if not self.player.timeline.complete:
            self.player.timeline.compute(has_time)
        self.player.catch_up()
        self.predict.update()

    def tick(self, seconds: float) -> None:
        if (player := self.player).moving:
            steps = self.extras.count_for_sound or (lambda: player.position)
            before, was_playing = steps(), player.playing
            player.tick(seconds)
            self.predict.update()
            if was_playing and not player.playing and player.at_end:
                self.services.screen.play(Sound.FINISH)
            elif before != steps() and (not was_playing or player.rate <= _FASTEST_WITH_SOUND):
                self.services.screen.play(Sound.MOVE)
        self.extras.tick(seconds)

    def wants_inspector(self, usually: bool) -> bool:
        """Returns what the user last chose here. A small screen usually has it closed."""
        is_usual = usually and not self.services.screen.is_compact
        return self.services.settings.get(self._inspector_setting, is_usual)

    @property
    def _inspector_setting(self) -> str:
        """A small screen has its own, since there the inspector takes half of the stage."""
        kind = "sheet" if self.services.screen.is_compact else "inspector"
        return f"{kind} {self.name}{self.inspector_mode}"

    def _toggle_inspector(self) -> None:
        self.inspector_open = not self.inspector_open
        self.services.settings.set(self._inspector_setting, self.inspector_open)

    def _go_to(self, step: int) -> None:
        (self.extras.go_to or self.player.jump)(step)

    def _run_action(self) -> RunAction:
        if self.code and self.code.waits_for_run:
            # Space is pressed out of habit, so the run button doesn't run unread code.
            text = _("Read the code first. Then press Run this code, above it.")
            return RunAction(_("Run"), lambda: self.services.messages.show(text))
        if self.extras.run_action:
            return self.extras.run_action()
        return self.plain_run(_("Run"), _("Run again"))

    # The page.

    @property
    def playback_keys(self) -> Section:
        playback, predict = self.transport.shortcuts, [self.predict.command]
        return playback._replace(commands=[*playback.commands, *predict * bool(self.extras.quiz)])

    @property
    def shortcuts(self) -> Sequence[Section]:
        answers = [self._answers.shortcuts] if self._answers and self.predict.asking else []
        return [*answers, *self.controller.shortcuts]

    @property
    def stage(self) -> Widget:
        return self.code.review if self.code and self.code.notice() else self.controller.stage

    @property
    def toolbar(self) -> Toolbar:
        return self.controller.toolbar

    @property
    def fade_key(self) -> Hashable:
        page = self.lesson_panel and (self.lesson_panel, self.lesson_panel.extent)
        around = self.inspector_open, self.side_panel(), page, self.game_bar()
        return around, self.stage, self.extras.fade_key()

    @property
    def steady_key(self) -> object:
        player = self.player
        if not player.playing or self.computing or self.game_bar():
            return None
        # The first step and the last enable and disable buttons, as they begin and as they end.
        length, moments = player.timeline.length, (player.moment, self.moment)
        if not all(each.position > 0 and each.begun < length for each in moments):
            return None
        return player.timeline, length, player.direction, player.speed

    @property
    def shows_notice(self) -> bool:
        """Says whether something, such as code that waits to be run, is in the stage's place."""
        return self.stage is not self.controller.stage

    @property
    def needs_stage(self) -> bool:
        """Says whether a lesson's page must leave the stage in view."""
        return self.moving or self.predict.asking

    def sentence(self) -> str:
        if self.is_hidden(SENTENCE) and not self.predict.asking:
            return ""
        if remark := self.predict.remark:
            return remark
        if self._answers and self.predict.asking:
            return self._answers.question().text
        return "" if self.shows_notice else self.controller.sentence()

    def cards(self, theme: Theme) -> Sequence[Card]:
        return self.controller.cards(theme)

    def status(self, theme: Theme) -> Status | None:
        has_cards = self.inspector_open and not self.side_panel()
        is_shown = not (has_cards or self.in_lesson or self.shows_notice)
        return self.extras.status(theme) if is_shown else None

    def game_bar(self) -> GameBar | None:
        return self.extras.play.bar()

    def side_panel(self) -> Widget | None:
        return self.extras.side_panel()

    def button_by_sentence(self) -> Button | None:
        is_offered = self.extras.quiz and self.extras.quiz.is_offered()
        return self.extras.button() or (self._predict_switch if is_offered else None)

    def cancel_gesture(self) -> bool:
        return self.extras.cancel_gesture()

    def message_area(self, window: Rect) -> Rect:
        return self.layout.message_area(window)

    def arrange(self, canvas: Canvas, area: Rect) -> list[Widget]:
        placed = self.layout.arrange(canvas, area)
        if self._answers and self.predict.asking:
            return self._answers.over_legend(canvas, placed, self.stage)
        return placed

    def follow_run(self, canvas: Canvas) -> bool:
        return self.layout.follow_run(canvas)

    def least_stage_height(self) -> float:
        return self.extras.least_stage_height()

    def place_stage(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        if (stage := self.stage) is self.controller.stage and self.extras.place_stage:
            placed = self.extras.place_stage(canvas, rect)
        else:
            placed = stage.place(canvas, rect)
        has_more = any(isinstance(each, ZoomableStage) and each is not stage for each in placed)
        self.stage_area = rect if has_more else stage.rect
        return placed
