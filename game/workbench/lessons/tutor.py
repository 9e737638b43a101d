"""Takes the user through a lesson: sets each page up, and notices when it is done."""

from dataclasses import replace
from functools import partial
from typing import Any

from game.core.files.earlier_work import Worth
from game.core.files.settings import Settings
from game.core.i18n import N_, _
from game.core.timeline import HasTime
from game.student.trial import refusal_of
from game.ui.commands import Command, Section
from game.ui.services import Services
from game.ui.sounds import Sound
from game.ui.widgets.buttons import Button, Kind
from game.ui.widgets.dialog import Dialog, TextBlock
from game.ui.widgets.menus import Dropdown, Menu
from game.ui.widgets.widget import Widget
from game.workbench.lessons.card import LessonCard
from game.workbench.lessons.examiner import Examiner
from game.workbench.lessons.lesson import Lesson, Page
from game.workbench.lessons.progress import Bookmark, Bookmarks, LessonProgress, bundled
from game.workbench.manager import SceneManager
from game.workbench.subject import scene_types
from game.workbench.tab import UNCHANGED
from game.workbench.undo import Reason
from game.workbench.workbench import Workbench


class _Loan:
    """A scene that a lesson is using, and the state to restore afterwards."""

    def __init__(self, scene: Workbench[Any]) -> None:
        self.scene = scene
        self._snapshot = scene.snapshot()
        self._history = scene.undo.set_aside()
        self._put_controls_back = scene.reset_controls()

    def give_back(self) -> None:
        self.scene.cancel_gesture()
        self.scene.load_snapshot(self._snapshot, Reason.RESTORE)
        self.scene.undo.history, self.scene.lesson_panel = self._history, None
        self._put_controls_back()


class Tutor:
    """Runs one lesson at a time. Going to another scene leaves the lesson."""

    def __init__(self, scenes: SceneManager, services: Services, settings: Settings) -> None:
        self._scenes = scenes
        self._services = services
        self._settings = settings
        self._bookmarks = Bookmarks(settings)
        self._loan: _Loan | None = None
        self.progress: LessonProgress | None = None
        self._last_unmet: list[str] = []
        self.menu = Dropdown(N_("Lessons"), self._lesson_menu, N_("Lessons"), flat=True)
        self._back = Command(
            N_("Back"),
            partial(self._turn_page, -1),
            "chevron-left",
            ("Ctrl+PageUp",),
            lambda: (
                None if self.progress and self.progress.number else _("This is the first page.")
            ),
            about=N_("The page before"),
        )
        self._next = Command(
            self._next_label,
            partial(self._turn_page, 1),
            keys=("Ctrl+PageDown",),
            about=N_("The next page"),
        )
        self._leave = Command(
            N_("Leave the lesson"),
            self.leave,
            "x",
            about=N_("Leave the lesson, and get your own work back"),
        )

    @property
    def shortcuts(self) -> list[Section]:
        return [Section(N_("Lesson"), [self._back, self._next])] if self.progress else []

    @property
    def page_turns(self) -> list[Command]:
        """Returns what a clicker's keys do, unless they must step through the page's task."""
        if not (self.progress and self._loan):
            return []
        is_running = bool(self.progress.page.until) and not self.progress.achieved
        player, turns = self._loan.scene.player, []
        if player.at_start or not is_running:
            turns.append(replace(self._back, keys=("PageUp",)))
        if player.at_end or not is_running:
            turns.append(replace(self._next, keys=("PageDown",)))
        return turns

    def commands(self) -> list[Command]:
        """Returns a command for each bundled lesson, which begins or continues it."""
        return [
            Command(
                partial(self._title, lesson),
                partial(self.begin, lesson),
                partial(self._icon, lesson),
                about=lesson.about,
            )
            for lesson in bundled()
        ]

    def offer(self) -> None:
        """Tells a new user about the lessons, only once, and only when no other message shows."""
        if not (self._settings.get("lessons_offered", False) or self._services.messages.current):
            self._settings.set("lessons_offered", True)
            if self._scenes.bench and not self.progress:  # the home screen has them in view
                text = _(
                    "New here? Choose Lessons at the top, or in the menu. They are for beginners."
                )
                self._services.messages.show(text)

    def begin(self, lesson: Lesson) -> None:
        self._show(lesson, self._bookmarks[lesson].page)

    def leave(self) -> None:
        self._stop_examining()
        if self._loan:
            self._loan.give_back()
        self._loan = self.progress = None

    def update(self, has_time: HasTime) -> None:
        if not (self.progress and self._loan):
            return
        scene, page = self._loan.scene, self.progress.page
        if scene is not self._scenes.current:
            self.leave()
        elif (page.until or page.has_tests) and not self.progress.achieved:
            unmet = self._unmet()
            has_passed = not page.has_tests or self._examine(not unmet, has_time)
            needed = self._still_needed(unmet) if page.has_tests and has_passed and unmet else ""
            if needed != self.progress.still_needed:
                self.progress.still_needed = needed
                self._services.motion.request_frame()
            if has_passed and not unmet:
                self.progress.achieved = True
                self._show_success()
            elif UNCHANGED in unmet and UNCHANGED not in self._last_unmet and not page.answers:
                self._ask_to_undo()
            self._last_unmet = unmet

    def _unmet(self) -> list[str]:
        """Returns the facts that the page still waits for."""
        assert self.progress and self._loan
        scene, kind = self._loan.scene, scene_types()[self._loan.scene.name]
        until = self.progress.page.until
        return [each.fact for each in until if not each.holds(kind.fact(each.fact, scene))]

    def _still_needed(self, unmet: list[str]) -> str:
        """Says why code that has passed the page's tests has not done its task."""
        assert self.progress and self._loan
        scene, until = self._loan.scene, {each.fact: each for each in self.progress.page.until}
        if scene.computing:
            return ""
        if "call" in unmet and until["call"].test == "is":
            text = _("The answers are right. Now type the call `{call}`, and play it to the end.")
            return text.format(call=until["call"].value)
        if not scene.has_ended:
            return _("The answers are right. Now play the run to the end.")
        return _("The task is not done yet. Read it again.")

    def _examine(self, is_due: bool, has_time: HasTime) -> bool:
        """Says whether the code on the stage is known to be right for all the page's calls."""
        assert self.progress and self._loan
        progress, scene = self.progress, self._loan.scene
        assert scene.code
        (code,), solution = scene.code.codes, progress.page.solution
        if progress.examiner and not progress.examiner.is_for(code):
            self._stop_examining()
        if progress.examiner is None:
            is_due = is_due or code.source != progress.page.document.content.code.source
            can_begin = progress.may_examine or self._services.host.page_is_live
            if not (is_due and can_begin and scene.code.may_run(scene.setup)) or refusal_of(code):
                return False
            progress.examiner = Examiner(code, progress.page)
            if solution:
                scene.code.offer(solution)
            if not progress.may_examine:
                self._ask_to_examine(progress)
        may_run = progress.may_examine and (not solution or scene.code.live.allows(solution))
        if may_run and progress.examiner.is_busy:
            progress.examiner.compute(has_time)
            self._services.motion.request_frame()
        return progress.examiner.has_passed

    def _ask_to_examine(self, progress: LessonProgress) -> None:
        """The calls in a teacher's file are Python too, so they are shown before they run."""

        def agree() -> None:
            host.close()
            progress.may_examine = True

        host, text = self._services.host, _("The lesson tests your code with these calls:")
        run = Button(Command(N_("Run these calls"), agree, "play"))
        cancel = Button(Command(N_("Cancel"), host.close, keys=("Esc",)), Kind.PRIMARY)
        calls = TextBlock(lambda: [text, *progress.page.returns])
        host.open(Dialog(N_("Run this code?"), [calls], [run, cancel], width=720))
        self._services.motion.request_frame()

    def _stop_examining(self) -> None:
        if self.progress and self.progress.examiner:
            self.progress.examiner.stop()
            self.progress.examiner = None

    def _ask_to_undo(self) -> None:
        text = _(
            "This task needs the stage as it was. Undo your changes, or choose Start "
            "this page again under Lessons."
        )
        self._services.messages.show(text)
        self._services.motion.request_frame()

    def _show(self, lesson: Lesson, number: int) -> None:
        page: Page = lesson.pages[number]
        scene = self._scenes.benches[page.document.scene]
        if not (self._loan and self._loan.scene is scene):
            self.leave()
            self._scenes.show(scene)
            self._loan = _Loan(scene)
        self._stop_examining()
        # By identity, since a file can copy a bundled lesson's title, or all of it.
        if is_ours := any(lesson is each for each in bundled()):
            scene.trust(page.document.content)
            if page.solution and scene.code:
                scene.code.live.allow(page.solution)
        scene.open(page.document._replace(content=scene.work.shaped(page.document.content)))
        scene.worth = Worth.GIVEN
        scene.undo.history.clear()
        scene.reset_controls()
        scene.player.speed = page.speed
        self._last_unmet = []
        may_examine = is_ours or not page.returns
        self.progress = LessonProgress(lesson, number, lesson in bundled(), may_examine=may_examine)
        scene.lesson_panel = LessonCard(
            self.progress, self._choose, self._back, self._next, self._leave
        )
        scene.lesson_panel.start = scene.work.shaped(page.document.content)
        self._bookmarks[lesson] = self._bookmarks[lesson]._replace(page=number)

    def _turn_page(self, by: int) -> None:
        assert self.progress
        lesson, number = self.progress.lesson, self.progress.number + by
        if number < len(lesson.pages):
            self._show(lesson, number)
            return
        self._bookmarks[lesson] = Bookmark(
            0, self.progress.is_done or self._bookmarks[lesson].finished
        )
        self.leave()
        self._services.screen.play(Sound.FINISH)
        self._services.messages.show(
            _("That was the last page. Your own work is back on the stage.")
        )

    def _choose(self, choice: str) -> None:
        assert self.progress
        if UNCHANGED in self._unmet():
            self._ask_to_undo()
            return
        if self.progress.page.needs_digits(choice):
            self._services.messages.show(_("Type the answer as a number, with digits."))
            return
        self.progress.tried.append(choice)
        if self.progress.is_answered:
            self._services.host.focused = None
            self._show_success()
        else:
            self._services.screen.play(Sound.REFUSAL)

    def _show_success(self) -> None:
        self._services.motion.request_frame()
        if self.progress and self.progress.is_done:
            self._services.screen.play(Sound.SUCCESS)

    def _next_label(self) -> str:
        progress = self.progress
        if progress and not progress.is_done:
            return _("Skip")
        return _("Finish") if progress and progress.is_last else _("Next")

    def _title(self, lesson: Lesson) -> str:
        if not (page := self._bookmarks[lesson].page):
            return _(lesson.title)
        return _("{lesson} · page {page}").format(lesson=_(lesson.title), page=page + 1)

    def _icon(self, lesson: Lesson) -> str:
        return "circle-check" if self._bookmarks[lesson].finished else "graduation-cap"

    def _lesson_menu(self, anchor: Widget) -> Widget:
        own = []
        if progress := self.progress:
            restart = partial(self._show, progress.lesson, 0)
            again = partial(self._show, progress.lesson, progress.number)
            own = [
                Command(N_("Start this page again"), again, "undo-2"),
                Command(N_("Start this lesson again"), restart, "rotate-ccw"),
                self._leave,
            ]
        return Menu([self.commands(), own], anchor)
