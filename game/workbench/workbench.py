"""What the scenes of all subjects share: a setup with its undo, a player, and a layout."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import Generic

from game.core.document import Document
from game.core.files.earlier_work import Worth
from game.core.history import Packer
from game.core.i18n import N_, _
from game.core.player import Player, Preset
from game.core.timeline import HasTime, Moment
from game.student.code import OwnCode
from game.ui.canvas import Canvas
from game.ui.commands import Command, Section
from game.ui.geometry import Rect
from game.ui.services import Services
from game.ui.sounds import Sound
from game.ui.theme import Theme
from game.ui.widgets.buttons import Button
from game.ui.widgets.progress import Task
from game.ui.widgets.toolbar import Toolbar
from game.ui.widgets.widget import Widget
from game.workbench.cards import Card
from game.workbench.counter import Counter
from game.workbench.game_bar import GameBar
from game.workbench.inspector import SENTENCE, STEPS, LessonPanel
from game.workbench.layout import Layout
from game.workbench.navigation import Navigation
from game.workbench.predict import Predict
from game.workbench.puzzle_links import PuzzleLinks
from game.workbench.reason import Reason
from game.workbench.scene import Scene
from game.workbench.sentence import Sentence
from game.workbench.thumbnail import Thumbnail
from game.workbench.transport import RunAction, Transport
from game.workbench.undo import Setup, Snapshot, Undo

_FASTEST_WITH_SOUND = 8  # steps a second


class Workbench(Scene, Generic[Setup]):
    """The base class of a subject's scene.

    A subclass sets the four attributes below, and says what to show at each moment.
    """

    name: str  # on the command line, and in saved files
    stage: Widget
    toolbar: Toolbar
    own_shortcuts: Section
    tab = ""  # the title of a tab that it shares with another scene; marked with N_
    puzzles: PuzzleLinks  # set by the scene manager
    navigation: Navigation  # set by the shell

    def __init__(self, player: Player, services: Services, pack: Packer[Setup]) -> None:
        """`pack` stores a setup in the undo history."""
        self.player = player
        self.services = services
        self.undo = Undo(self.snapshot, self.load_snapshot, pack)
        self.file_stem = ""
        self.worth = Worth.GIVEN  # of the work on the stage
        self.on_replace: Callable[[], None] = lambda: None
        self._work_id = object()  # changes whenever other work replaces this
        self._edits_after_discard: object = None  # left by the last change that discarded work
        self._borrowed: object = None
        self.inspector_open = True
        self.inspector_command = Command(
            N_("Inspector"),
            self._toggle_inspector,
            "panel-right",
            ("Ctrl+I",),
            lambda: _("The lesson chooses the cards.") if self.lesson_panel else None,
            about=N_("Show or hide the inspector"),
        )
        counter = Counter(player, self.count, self.go_to, services)
        counter.is_hidden = lambda: self.is_hidden(STEPS)
        self.transport = Transport(
            player, lambda: self.moment, counter, self.run_button_action, self.marks
        )
        self.predict = Predict(
            player,
            services,
            self.should_ask,
            self.why_no_prediction,
            lambda: self.run_button_action().action(),
        )
        self._predict_switch = Button(self.predict.command)
        self.lesson_panel: LessonPanel | None = None
        self.layout = Layout(self, Sentence(self._sentence_text, services.messages), counter)

    @property
    @abstractmethod
    def setup(self) -> Setup: ...

    @abstractmethod
    def _show(self, setup: Setup, position: int, reason: Reason) -> None:
        """Makes the timeline of a setup, and gives it to the player. Only `load` calls this."""

    @abstractmethod
    def sentence(self) -> str:
        """Returns the sentence that explains this moment. Text between a pair of ** is bold."""

    @abstractmethod
    def cards(self, theme: Theme) -> Sequence[Card]: ...

    @abstractmethod
    def run_button_action(self) -> RunAction: ...

    @abstractmethod
    def should_ask(self, position: int) -> bool:
        """Says whether Predict should ask about the step that starts at a position."""

    @abstractmethod
    def thumbnail(self, setup: Setup) -> Thumbnail:
        """Makes a small picture of any setup. It is called on another thread."""

    @abstractmethod
    def is_worth_keeping(self, setup: Setup) -> bool:
        """Says whether a setup holds anything that the user would miss."""

    @property
    def offers_prediction(self) -> bool:
        return True

    def button_by_sentence(self) -> Button | None:
        return self._predict_switch if self.offers_prediction else None

    def why_no_prediction(self) -> str | None:
        return None

    def plain_run(self, start: str, again: str) -> RunAction:
        """Returns the run button's label and action, for a scene in which it only plays."""
        player = self.player
        return RunAction(
            start if player.at_start else again if player.at_end else _("Continue"), player.play
        )

    def load(self, setup: Setup, reason: Reason, position: int = 0) -> None:
        """Puts a setup on the stage. Every edit, file, lesson and undo comes through here."""
        if reason is Reason.ADJUST and setup == self.setup:
            return
        if reason is Reason.REPLACE:
            self.cancel_gesture()
            self.keep_work()
        elif reason not in (Reason.UNDO, Reason.RESTORE) and self.discards_work(setup, reason):
            # A slider or a held key discards a little at a time. Only its first state is kept.
            if self._edits_after_discard != self.edits_in(self.setup):
                self.keep_work()
            self._edits_after_discard = self.edits_in(setup)
        if reason.can_be_undone and (setup, position) != self.snapshot()[:2]:
            self.undo.checkpoint()
        if reason not in (Reason.UNDO, Reason.RESTORE):
            self.worth = self.worth_after(setup, reason)
        self._show(setup, position, reason)
        if reason is Reason.REPLACE:
            self.file_stem, self._work_id = "", object()

    def load_snapshot(self, snapshot: Snapshot[Setup], reason: Reason) -> None:
        if is_other_work := snapshot.work_id is not self._work_id:
            self.keep_work()
        self.load(snapshot.setup, reason, snapshot.position)
        self.file_stem, self._work_id = snapshot.file_stem, snapshot.work_id
        if is_other_work and snapshot.is_borrowed:
            self.mark_as_borrowed()
        self.worth = snapshot.worth

    def may_show_result(self, changes_at_start: int, was_asked: bool) -> bool:
        """Says whether long work, such as a check, may put its result on the stage as it ends.

        It must not take the place of the user's next undo or redo, or of what a dialog is about.
        """
        is_untouched = self.undo.changes == changes_at_start and not self.services.host.popup
        return is_untouched and (was_asked or not self.undo.history.can_redo)

    def snapshot(self) -> Snapshot[Setup]:
        is_borrowed = self._borrowed == self.edits_in(self.setup)
        return Snapshot(
            self.setup, self.saved_position, self.file_stem, self._work_id, is_borrowed, self.worth
        )

    @property
    def saved_position(self) -> int:
        """Returns the step that undo and saved files remember."""
        return self.player.place.position

    def worth_after(self, setup: Setup, reason: Reason) -> Worth:
        """Returns what the work will be worth once an edit, or other work, has made this setup."""
        return Worth.MADE

    def discards_work(self, setup: Setup, reason: Reason) -> bool:
        """Says whether an edit to this setup would throw much of the user's work away."""
        return False

    @property
    def in_lesson(self) -> bool:
        return self.lesson_panel is not None

    @property
    def lesson_start(self) -> Setup:
        """Returns the setup that the lesson's page put on the stage."""
        assert self.lesson_panel
        start: Setup = self.lesson_panel.start
        return start

    def has_work_beyond(self, start: Setup) -> bool:
        """Says whether the user has made more on a lesson's page than a task would ask for."""
        return False

    def keep_work(self) -> None:
        """Offers the work on the stage to Earlier work, since it is about to be replaced."""
        self.on_replace()
        document = self.own_work()
        key = self.unfinished_puzzle(document.content) if document else None
        if document and key and self.puzzles.title(key):
            self.puzzles.waiting.put(key, document)

    def work_to_keep(self) -> tuple[Document[Setup], Worth] | None:
        """Returns what Earlier work should have of the stage, if anything."""
        document, worth = self.own_work(), self.worth
        if self.in_lesson and worth is Worth.MADE:
            document = self.saved()
            worth = worth if self.has_work_beyond(self.lesson_start) else Worth.SMALL
        return (document, worth) if document and self.is_worth_keeping(document.content) else None

    def saved(self) -> Document[Setup]:
        return Document(self.name, *self.snapshot()[:2])

    def open(self, document: Document[Setup]) -> None:
        self.load(document.content, Reason.REPLACE, document.step)

    def borrow(self, document: Document[Setup]) -> None:
        """Opens work that came from a file or the command line, and so needs no autosave."""
        self.open(document)
        self.mark_as_borrowed()

    def trust(self, setup: Setup) -> None:
        """Notes that the user has asked for a setup's Python to run. Most scenes have none."""

    def take_code(self, code: OwnCode) -> bool:
        """Is offered Python that arrives while this scene shows, and says whether it took it."""
        return False

    def close(self) -> None:
        """Ends any child process, as the window closes."""

    def prepare(self) -> None:
        """Does what can wait until the scene is needed. It is called before each showing."""

    def note_opened(self, file: Path) -> None:
        self.file_stem = file.stem

    def note_resumed(self) -> None:
        """Is called after the scene's autosave has been put on the stage."""

    def note_saved(self, file: Path) -> None:
        self.file_stem = file.stem

    def mark_as_borrowed(self) -> None:
        self._borrowed, self.worth = self.edits_in(self.setup), Worth.GIVEN

    def own_work(self) -> Document[Setup] | None:
        """Returns what is on the stage, unless it is a lesson's, or is borrowed and unchanged."""
        if self.lesson_panel or self._borrowed == self.edits_in(self.setup):
            return None
        self._borrowed = None
        return self.saved()

    def edits_in(self, setup: Setup) -> object:
        """Returns the part of a setup that only an edit changes."""
        return setup

    def reset_controls(self) -> Callable[[], None]:
        """Resets the controls to their defaults. Returns a function that restores them."""
        before = self.player.speed, self.inspector_open, self.predict.on
        self.player.speed = Preset.AVERAGE
        self.predict.switch(False)

        def put_back() -> None:
            self.player.speed, self.inspector_open, predicting = before
            self.predict.switch(predicting)

        return put_back

    def pending_task(self) -> Task | None:
        """Returns what must still be worked out before the scene can be saved, if anything."""
        return None

    def go_to(self, step: int) -> None:
        """Jumps to a step that the user typed."""
        self.player.jump(step)

    def game_bar(self) -> GameBar | None:
        """Returns the bar that replaces the playback controls while a game is being played."""
        return None

    def current_toolbar(self) -> Toolbar:
        return self.toolbar

    def unfinished_puzzle(self, setup: Setup) -> str | None:
        """Returns the key of the puzzle that a setup is in the middle of, if it is."""
        return None

    def side_panel(self) -> Widget | None:
        """Returns a widget to show instead of the inspector or the lesson, if there is one."""
        return None

    def marks(self) -> Sequence[int]:
        """Returns the positions whose steps are marked on the scrubber."""
        return ()

    def count(self) -> int:
        """Returns the step number that the transport shows."""
        return self.moment.begun

    @property
    def moment(self) -> Moment:
        """Returns the moment that is being drawn."""
        if self.services.motion.reduced and self.player.line is None:
            return Moment(min(self.player.place.position, self.player.timeline.length))
        return self.player.shown(self.services.motion.blend)

    @property
    def shortcuts(self) -> Sequence[Section]:
        playback = self.transport.shortcuts
        commands = [*playback.commands, self.predict.command]
        return self.own_shortcuts, playback._replace(commands=commands)

    @property
    def moving(self) -> bool:
        return self.player.moving

    @property
    def computing(self) -> bool:
        return not self.player.timeline.complete

    @property
    def fade_key(self) -> Hashable:
        return self.inspector_open, self.side_panel(), self.lesson_panel, self.game_bar()

    def compute(self, has_time: HasTime) -> None:
        if not self.player.timeline.complete:
            self.player.timeline.compute(has_time)
            self.player.catch_up()
        self.predict.update()

    def tick(self, seconds: float) -> None:
        player = self.player
        if not player.moving:
            return
        position, was_playing = self.steps_for_sound(), player.playing
        player.tick(seconds)
        self.predict.update()
        if was_playing and not player.playing and player.at_end:
            self.services.screen.play(Sound.FINISH)
        elif position != self.steps_for_sound() and (
            not was_playing or player.rate <= _FASTEST_WITH_SOUND
        ):
            self.services.screen.play(Sound.MOVE)

    def steps_for_sound(self) -> int:
        """Returns a count of steps. The step sound plays whenever it changes."""
        return self.player.position

    def is_hidden(self, name: str) -> bool:
        """Says whether a lesson hides this part, because it would give an answer away."""
        return self.lesson_panel is not None and name in self.lesson_panel.hidden

    def message_area(self, window: Rect) -> Rect:
        return self.layout.message_area(window)

    def arrange(self, canvas: Canvas, area: Rect) -> list[Widget]:
        return self.layout.arrange(canvas, area)

    def place_stage(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        return self.stage.place(canvas, rect)

    def _sentence_text(self) -> str:
        if self.is_hidden(SENTENCE) and not self.predict.asking:
            return ""
        return self.predict.remark or self.sentence()

    def _toggle_inspector(self) -> None:
        self.inspector_open = not self.inspector_open
