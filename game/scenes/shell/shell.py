"""Puts the window together, and takes each event to a control or a command."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.i18n import N_, _
from game.playback.timeline import HasTime
from game.scenes.manager import SceneManager
from game.scenes.shell.help import HelpSheet
from game.scenes.shell.top_bar import TopBar
from game.scenes.shell.workbench import message_area
from game.ui.canvas import Canvas
from game.ui.commands import Command, Gesture, Section
from game.ui.controls import Controls
from game.ui.desk import Desk
from game.ui.dissolve import Dissolve
from game.ui.events import Event, Hover, Key, KeyRelease, Press, Release, Scroll, Signal
from game.ui.messages import Messages
from game.ui.motion import Motion
from game.ui.screen import Screen
from game.ui.theme import DARK, LIGHT
from game.ui.widgets.kept import Kept


class Shell:
    def __init__(self, screen: Screen, data_folder: Path | None = None) -> None:
        """With no data folder, nothing is kept from one launch to the next."""
        self._screen = screen
        self.theme = DARK
        self.motion = Motion()
        self.messages = Messages(self.motion)
        self.controls = Controls(self.motion, self.messages)
        self.scenes = scenes = SceneManager(
            Desk(self.motion, self.messages, self.controls, screen, data_folder)
        )
        self._held: dict[str, Callable[[], object]] = {}  # what each held key's release will do
        self._dissolve = Dissolve()

        tabs = [
            Command(
                scene.title,
                partial(scenes.show, scene),
                keys=(f"Ctrl+{number}",),
                chosen=partial(lambda scene: scenes.current is scene, scene),
            )
            for number, scene in enumerate(scenes.subjects, 1)
        ]
        home = Command(N_("Home screen"), partial(scenes.show, scenes.home), keys=("Esc",))
        theme = Command(
            lambda: _("Light theme") if self.theme is DARK else _("Dark theme"),
            self._switch_theme,
            icon=lambda: "sun" if self.theme is DARK else "moon",
            keys=("T",),
        )
        full_screen = Command(N_("Full screen"), screen.toggle_full_screen, "expand", ("F11",))
        self._help = Command(N_("Help"), self._toggle_help, "circle-help", ("F1", "?"))
        self._top_bar = Kept(TopBar(home, tabs, [full_screen, theme, self._help]))
        self._everywhere = Section(
            N_("Everywhere"),
            [*tabs, home, theme, full_screen, self._help],
            [Gesture(N_("Tab, Enter"), N_("Move the focus, press"))],
        )

    @property
    def shortcuts(self) -> list[Section]:
        """The command table as it stands."""
        return [*self.scenes.current.shortcuts, self._everywhere]

    def handle(self, event: Event) -> None:
        self.motion.request_frame()
        if not isinstance(event, Hover):
            # An earlier event of the same frame may have changed what is where.
            self._arrange()
        match event:
            case Key():
                self._key(event)
            case KeyRelease(chord) if chord in self._held:
                self._held.pop(chord)()
            case Press() | Release() | Hover() | Scroll():
                self.controls.point(event)
            case Signal.FOCUS_GAINED:
                self.controls.window_focused = True
            case Signal.FOCUS_LOST:
                self.controls.window_focused = False
                self.controls.cancel_drag()
                while self._held:
                    self._held.popitem()[1]()
            case Signal.POINTER_LEFT:
                self.controls.pointer = None

    def draw(self, has_time: HasTime = lambda: True) -> None:
        self.motion.begin_frame()
        canvas, scene = self._arrange(), self.scenes.current
        canvas.has_time = has_time
        self._dissolve.before_frame(canvas, (self.theme, scene, scene.composition))
        canvas.rect(canvas.bounds, self.theme.background)
        self.controls.draw_page(canvas)
        self.messages.draw(canvas, message_area(canvas.bounds))
        self.controls.draw_floating(canvas)
        self._dissolve.after_frame(canvas)

    def _arrange(self) -> Canvas:
        canvas = Canvas(self._screen.surface, self._screen.scale, self.theme, self.motion)
        bar, body = canvas.bounds.cut_top(TopBar.HEIGHT)
        page = self._top_bar.place(canvas, bar) + self.scenes.current.arrange(canvas, body)
        self.controls.arrange(canvas, page)
        return canvas

    def _key(self, key: Key) -> None:
        if key.chord == "Esc" and (key.repeated or self._back_out()):
            return
        if self.controls.key(key):
            return
        commands = (command for section in self.shortcuts for command in section.commands)
        command = next((command for command in commands if key.chord in command.keys), None)
        if command is None or (key.repeated and (not command.repeats or command.why_not())):
            return
        if command.release:
            self._held[key.chord] = command.release
        else:
            self.controls.cancel_drag()
        if command is not self._help:
            self.controls.close()
        self.controls.run(command)

    def _back_out(self) -> bool:
        """Cancels or closes one thing. False if there was nothing."""
        if self.controls.popup:
            self.controls.close()
            return True
        return self.controls.cancel_drag() or self.scenes.current.let_go()

    def _switch_theme(self) -> None:
        self.theme = LIGHT if self.theme is DARK else DARK

    def _toggle_help(self) -> None:
        was_open = isinstance(self.controls.popup, HelpSheet)
        self.controls.close()
        if not was_open:
            self.controls.open(HelpSheet(self.shortcuts, self.controls.close))
