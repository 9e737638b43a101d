"""Puts the window together, and takes each event to a control or a command."""

from collections.abc import Callable, Hashable
from functools import partial

from game.core.errors import InputError
from game.core.files.settings import Settings
from game.core.i18n import N_, _, language
from game.core.timeline import HasTime
from game.ui.canvas import TOUCH_TARGET, Canvas
from game.ui.commands import Command, Gesture, Section
from game.ui.controls import Controls
from game.ui.display_list import FrameCopy
from game.ui.events import (
    Composition,
    DroppedFile,
    DroppedText,
    Event,
    Hover,
    Key,
    KeyRelease,
    Pinch,
    Press,
    Release,
    Scroll,
    Signal,
    Typed,
)
from game.ui.geometry import Rect
from game.ui.messages import Messages, Tone
from game.ui.motion import QUICK, Motion, ease_out
from game.ui.screen import Screen
from game.ui.services import Background, Services
from game.ui.widgets.buttons import icon_button
from game.ui.widgets.dialog import ProgressDialog
from game.ui.widgets.toolbar import CachedBar
from game.workbench.filing.commands import FileCommands
from game.workbench.filing.filming import FrameRenderer
from game.workbench.lessons.tutor import Tutor
from game.workbench.manager import SceneManager
from game.workbench.navigation import Navigation, PuzzleLinks
from game.workbench.shell.help import HelpSheet
from game.workbench.shell.home import HomeScene
from game.workbench.shell.preferences import Preferences, Presenting, WindowMemory
from game.workbench.shell.top_bar import TopBar
from game.workbench.subject import SUBJECTS

_PROGRESS_SHOWN_EVERY = 0.1  # seconds; drawing more often would only slow the work down
_BARS_CHECKED_EVERY = 0.25  # seconds, in a run, for news that comes with no event
_CLICKER = (
    (N_("Close"), "Esc", "x"),
    (N_("One step back"), "PageUp", "chevron-left"),
    (N_("One step forward"), "PageDown", "chevron-right"),
)


class Shell:
    def __init__(
        self,
        screen: Screen,
        settings: Settings,
        make_puzzles: Callable[[SceneManager, Navigation, Services, Settings], PuzzleLinks],
    ) -> None:
        self.screen = screen
        self.data_folder = settings.folder
        self.motion = Motion()
        self.messages = Messages(self.motion, screen.play)
        self.controls = Controls(self.motion, self.messages)
        self.background = Background()
        services = Services(
            self.motion, self.messages, self.controls, screen, settings, self.background
        )
        self.settings = settings
        self._window_memory = WindowMemory(settings, screen, self.motion)
        self.scenes = scenes = SceneManager(services)
        self.presenting = Presenting(scenes, services)
        self._help = Command(N_("Help"), self._toggle_help, "circle-help", ("F1", "?"))
        preferences = Preferences(
            settings, screen, self.motion, self.presenting.command, self._help
        )
        self.preferences = preferences
        self.tutor = Tutor(scenes, services, settings)
        self.files = FileCommands(scenes, services, settings, self.tutor, self.frame_renderer)
        self.puzzles = make_puzzles(scenes, self.files, services, settings)
        for tab in (subjects := [subject.tab() for subject in SUBJECTS]):
            scenes.add(tab, self.files, self.puzzles)
        self.home = scenes.current = HomeScene(scenes, subjects, self.puzzles, self.tutor.commands)
        self._typing = True  # unless the key that is down was a shortcut
        self._held: dict[str, Callable[[], object]] = {}  # what each held key's release will do
        self._dissolve = Dissolve()
        self.is_steady = False  # as the last frame's canvas was
        self._steady_key: object = None  # of the last frame, unless an event has come since

        tabs = [
            Command(
                title,
                partial(lambda title: scenes.show(scenes.tabs[title]), title),
                keys=(f"Ctrl+{number}",),
                chosen=partial(lambda title: scenes.current is scenes.tabs[title], title),
            )
            for number, title in enumerate(scenes.tabs, 1)
        ]
        home = Command(N_("Home screen"), partial(scenes.show, self.home), keys=("Esc",))
        self.wants_to_quit = False
        self._quit = Command(
            N_("Quit"), partial(setattr, self, "wants_to_quit", True), keys=("Ctrl+Q",)
        )
        menus = self.tutor.menu, self.files.menu, preferences.menu
        self._top_bar = CachedBar(TopBar(self.controls, home, tabs, menus, self.files.saving.share))
        self._clicker = [  # for a finger, which has no keys to present with
            icon_button(Command(label, partial(self._key, Key(chord, repeated=False)), icon))
            for label, chord, icon in _CLICKER
        ]
        quitting = [] if screen.page else [self._quit]
        self._everywhere = Section(
            N_("Everywhere"),
            [*tabs, home, self.home.puzzles_command, *preferences.commands, self._help, *quitting],
            [Gesture(N_("Tab, Enter"), N_("Go to the next control, press it"))],
        )

    @property
    def shortcuts(self) -> list[Section]:
        """Returns the command table for the current scene and lesson."""
        own = self.scenes.current.shortcuts
        return [*own, *self.tutor.shortcuts, self.files.shortcuts, self._everywhere]

    def frame_renderer(self) -> FrameRenderer:
        return FrameRenderer(self.screen, self.motion, self._draw_page)

    def compute(self, has_time: HasTime) -> None:
        """Does this frame's share of computing.

        While a progress dialog is open, only its task runs, since that may be using the scene.
        """
        if isinstance(progress := self.controls.popup, ProgressDialog):
            try:
                progress.compute(has_time)
            except InputError as error:
                self.controls.close()
                self.messages.show(str(error), Tone.REFUSAL)
            self.motion.request_frame()
            return
        if self.background.deliver(has_time):
            self.motion.request_frame()
        scene = self.scenes.current
        was_computing = scene.computing
        scene.compute(has_time)
        if scene.moving or was_computing != scene.computing:
            self.motion.request_frame()
        elif scene.computing:
            self.motion.request_frame(self.motion.now + _PROGRESS_SHOWN_EVERY)
        self.tutor.update(has_time)
        self.presenting.update()
        self._window_memory.update()
        self.scenes.autosave.update()
        if not (self.data_folder.notices.empty() or self.messages.current):
            self.messages.show(self.data_folder.notices.get(), Tone.REFUSAL)
            self.motion.request_frame()

    def tick(self, seconds: float) -> None:
        if not isinstance(self.controls.popup, ProgressDialog):
            self.scenes.current.tick(seconds)

    def close(self) -> None:
        self._window_memory.store()
        self.screen.hide()  # or it would be seen frozen while the last files are written
        self.files.saving.finish()
        self.controls.close()
        self.background.deliver(has_time=lambda: True)
        self.scenes.autosave.close()
        for scene in self.scenes.benches.values():
            scene.close()
        self.data_folder.close()

    def handle(self, event: Event) -> None:
        self.motion.request_frame()
        if not isinstance(event, Hover) or event.held:
            self._steady_key = None
        if not isinstance(event, Hover):
            # An earlier event of the same frame may have changed what is where.
            self._arrange(self._canvas(self.screen))
        match event:
            case Key():
                self._key(event)
            case KeyRelease(chord):
                self._held.pop(chord, lambda: None)()
                self._typing = True
            case Typed(text) if self.controls.field and self._typing:
                self.controls.field.type_in(text)
            case Composition() if self.controls.field:
                self.controls.field.compose(event)
                self._typing = True
            case DroppedFile() | DroppedText():
                self._drop(event)
            case Press() | Release() | Hover() | Scroll() | Pinch():
                self.controls.point(event)
                self._typing = True
            case Signal():
                self._signal(event)

    def _signal(self, signal: Signal) -> None:
        match signal:
            case Signal.FOCUS_GAINED:
                self.controls.window_focused = True
                self.puzzles.refresh()  # another copy of the program may have won stars
            case Signal.FOCUS_LOST:
                self.controls.window_focused = False
                self.controls.cancel_drag()
                while self._held:
                    self._held.popitem()[1]()
            case Signal.POINTER_LEFT:
                self.controls.pointer = None
            case Signal.DRAG_CANCELLED:
                self.controls.cancel_drag()

    def draw(self, has_time: HasTime = lambda: True, uncached: bool = False) -> None:
        """Draws a frame. With `uncached`, it paints everything and uses no earlier frame."""
        screen, scene = self.screen, self.scenes.current
        canvas = self._draw_page(screen, has_time, uncached)
        self.controls.draw_floating(canvas)
        self.messages.draw(canvas, scene.message_area)  # last, so that no dialog dims it
        self._dissolve.draw(canvas, screen, (canvas.theme, canvas.scale, scene, scene.fade_key))
        screen.paint(canvas.operations, None if uncached else canvas.damaged)

    def _draw_page(
        self, screen: Screen, has_time: HasTime = lambda: True, uncached: bool = False
    ) -> Canvas:
        """Draws all that an exported picture has: no popup, message or tooltip."""
        self.motion.begin_frame()
        canvas = self._canvas(screen, uncached)
        run = None if self.controls.popup else self.scenes.current.steady_key
        key = run, canvas.screen, canvas.state, language(), self.motion.now // _BARS_CHECKED_EVERY
        canvas.is_steady = run is not None and not uncached and key == self._steady_key
        canvas.has_time, self._steady_key, self.is_steady = has_time, key, canvas.is_steady
        if not (canvas.is_steady and self.scenes.current.follow_run(canvas)):
            self._arrange(canvas)
        canvas.rect(canvas.bounds, canvas.theme.background)
        self.controls.draw_page(canvas)
        return canvas

    def _canvas(self, screen: Screen, uncached: bool = False) -> Canvas:
        theme, cached_for = self.preferences.theme, None if uncached else screen
        canvas = Canvas(screen.pixel_size, screen.scale, theme, self.motion, cached_for)
        canvas.is_compact, canvas.is_upright = screen.is_compact, screen.is_upright
        canvas.is_for_fingers = screen.is_compact or screen.is_touched
        return canvas

    def _arrange(self, canvas: Canvas) -> None:
        bar, body = canvas.bounds.cut_top(0 if self.screen.is_presenting else TopBar.HEIGHT)
        page = self._top_bar.place(canvas, bar) if bar.height else []
        if self.screen.is_presenting and self.screen.is_touched:
            rail, body = body.cut_right(side := TOUCH_TARGET / self.screen.zoom + 8)
            for index, button in enumerate(self._clicker):
                slot = Rect(rail.x, rail.y + 10 + index * side, side - 8, side - 8)
                page += button.place(canvas, slot)
        page = page + self.scenes.current.arrange(canvas, body)
        self.controls.arrange(canvas, page)

    def _key(self, key: Key) -> None:
        # The letter of a key that opens a form mustn't land in its first field.
        self._typing = (field := self.controls.field) is not None
        if field and field.is_composing:  # macOS passes on the keys that the input method uses
            return
        if (
            key.chord in self._quit.keys and not self.screen.page
        ):  # even in a text field or a dialog
            self._quit.action()
        if key.chord == "Esc" and (key.repeated or self._back_out()):
            return
        if key.chord == "Ctrl+V" and field:
            field.type_in((self.screen.paste() or "").strip())
        if self.controls.key(key):
            return
        commands = (command for section in self.shortcuts for command in section.commands)
        clicker = self.tutor.page_turns if self.screen.is_presenting else ()
        command = next((each for each in (*clicker, *commands) if key.chord in each.keys), None)
        if command is None or (key.repeated and (not command.repeats or command.why_not())):
            return
        if command.release:
            self._held[key.chord] = command.release
        else:
            self.controls.cancel_drag()
        if command is not self._help:
            self.controls.close()
        self.controls.run(command)
        if self.screen.is_presenting:  # a resting pointer would put its notes over the stage
            self.controls.pointer = None

    def _drop(self, dropped: DroppedFile | DroppedText) -> None:
        if isinstance(self.controls.popup, ProgressDialog):
            self.messages.show(_("Wait for this to finish, or cancel it."), Tone.REFUSAL)
            return
        self.controls.close()
        if isinstance(dropped, DroppedFile):
            self.files.open_file(dropped.name)
        else:
            self.files.open_text(dropped.text)

    def _back_out(self) -> bool:
        """Cancels or closes one thing. Returns False if there was nothing to cancel or close."""
        if popup := self.controls.popup:
            self.controls.run(popup.back) if popup.back else self.controls.close()
            return True
        scene = self.scenes.current
        return self.controls.cancel_drag() or scene.cancel_gesture() or self.presenting.stop()

    def _toggle_help(self) -> None:
        was_open = isinstance(self.controls.popup, HelpSheet)
        self.controls.close()
        if not was_open:
            self.controls.open(
                HelpSheet(self.shortcuts, self.controls.close, self.screen.is_touched)
            )


class Dissolve:
    """Fades the last frame into a quite different one."""

    def __init__(self) -> None:
        self._subject: Hashable = None
        self._size = (0, 0)
        self._old_frame: FrameCopy | None = None
        self._began = 0.0

    def draw(self, canvas: Canvas, screen: Screen, subject: Hashable) -> None:
        """Call while the last frame is still on the screen. A new subject starts a fade."""
        if canvas.size != self._size:
            self._old_frame = None
        elif subject != self._subject:
            self._old_frame, self._began = screen.copy_frame(), canvas.motion.now
        self._subject, self._size = subject, canvas.size
        if self._old_frame and (progress := canvas.motion.progress(self._began, QUICK)) < 1:
            with canvas.faded(1 - ease_out(progress)):
                canvas.blit(self._old_frame, 0, 0)
        else:
            self._old_frame = None
