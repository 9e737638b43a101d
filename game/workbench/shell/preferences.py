"""How the window looks and how large it is. All but presenting is remembered."""

import math
from functools import partial

from game.core import i18n
from game.core.errors import InputError
from game.core.files.settings import Settings
from game.core.files.versioned_json import Fields
from game.core.i18n import LANGUAGES, N_, _
from game.ui.commands import Command
from game.ui.geometry import clamp
from game.ui.motion import Motion
from game.ui.screen import SMALLEST_SIDE, Screen, WindowState
from game.ui.services import Services
from game.ui.theme import DARK, THEMES, Theme
from game.ui.widgets.buttons import Button
from game.ui.widgets.form import Field, Form
from game.ui.widgets.groups import ButtonGroup, Strip, segment, segments, step_button
from game.ui.widgets.menus import Dropdown
from game.workbench.manager import SceneManager

_SCALES = (0.5, 0.75, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 4.0)


class Preferences:
    def __init__(
        self, settings: Settings, screen: Screen, motion: Motion, present: Command, help_: Command
    ) -> None:
        self._settings = settings
        self._screen = screen
        self._motion = motion
        self.follow_system()
        screen.magnification = clamp(settings.get("scale", 1.0), _SCALES[0], _SCALES[-1])
        screen.muted = settings.get("muted", False)

        self.switch_theme = Command(
            lambda: _("Light theme") if self.theme is DARK else _("Dark theme"),
            self._switch_theme,
            icon=lambda: "sun" if self.theme is DARK else "moon",
            keys=("T",),
        )
        full_screen = Command(N_("Full screen"), screen.toggle_full_screen, "expand", ("F11",))
        smaller = self._scale_command(N_("A smaller interface"), "minus", "Ctrl+-", -1)
        larger = self._scale_command(N_("A larger interface"), "plus", "Ctrl++", 1)
        usual = Command(
            lambda: f"{screen.magnification:.0%}",
            partial(self._set_scale, 1.0),
            keys=("Ctrl+0",),
            about=N_("The interface at its usual size"),
        )
        self.commands = [self.switch_theme, full_screen, present, larger, smaller, usual]
        fields = [
            Field(N_("Language"), segments([self._language(code) for code in LANGUAGES])),
            Field(
                N_("Interface scale"),
                ButtonGroup([step_button(smaller), segment(usual), step_button(larger)]),
            ),
            Field(N_("Sound"), self._switch("muted", screen, "muted", N_("On"), N_("Off"))),
            Field(
                N_("Motion"),
                self._switch("reduced_motion", motion, "reduced", N_("Smooth"), N_("Reduced")),
            ),
            Field("", Strip([Button(self.switch_theme), Button(full_screen)])),
            Field("", Strip([Button(present), Button(help_)])),
        ]
        self.menu = Dropdown(
            N_("Settings, language and help"), partial(Form, fields), icon="settings-2", flat=True
        )

    def follow_system(self) -> None:
        """Takes the system's theme and motion, unless the user has chosen."""
        usual = THEMES["light"] if self._screen.prefers_light else DARK
        self.theme: Theme = THEMES.get(self._settings.get("theme", ""), usual)
        is_reduced = self._screen.prefers_reduced_motion
        self._motion.reduced = self._settings.get("reduced_motion", is_reduced)

    @property
    def language(self) -> str:
        """Returns the language that was last chosen, or else the system's."""
        chosen = self._settings.get("language", "")
        return chosen if chosen in LANGUAGES else i18n.system_language()

    def _language(self, code: str) -> Command:
        def choose() -> None:
            i18n.set_language(code)
            self._settings.set("language", code)

        return Command(lambda: LANGUAGES[code], choose, chosen=lambda: i18n.language() == code)

    def _switch(
        self, setting: str, owner: object, flag: str, unset: str, is_set: str
    ) -> ButtonGroup:
        def side(label: str, value: bool) -> Command:
            def choose() -> None:
                setattr(owner, flag, value)
                self._settings.set(setting, value)

            return Command(label, choose, chosen=lambda: getattr(owner, flag) is value)

        return segments([side(unset, False), side(is_set, True)])

    def _switch_theme(self) -> None:
        name = "light" if self.theme is DARK else "dark"
        self.theme = THEMES[name]
        self._settings.set("theme", name)

    def _scale_command(self, label: str, icon: str, key: str, way: int) -> Command:
        """Returns a command that changes the scale.

        It skips scales that this window is too small to show.
        """

        def next_scale() -> float | None:
            screen = self._screen
            changes = (s for s in _SCALES[::way] if (screen.zoom_at(s) - screen.zoom) * way > 0)
            return next(changes, None)

        def why_not() -> str | None:
            if next_scale():
                return None
            return _("The window has no room for more.") if way > 0 else _("This is the smallest.")

        return Command(label, lambda: self._set_scale(next_scale() or 1.0), icon, (key,), why_not)

    def _set_scale(self, scale: float) -> None:
        self._screen.magnification = scale
        self._settings.set("scale", scale)


# A window passes through other sizes as it is dragged, maximized or made full screen.
_SETTLING = 0.5  # seconds


def last_window(settings: Settings) -> WindowState:
    stored = Fields(settings.get("window", {}))
    try:
        width, height = (max(SMALLEST_SIDE, stored.count(side)) for side in ("width", "height"))
        return WindowState((width, height), stored.get("maximized", bool, False))
    except InputError:
        return WindowState()


class WindowMemory:
    """Stores the window's size when it changes.

    A size from --window or from a small screen is not a change, so it lasts for one run.
    """

    def __init__(self, settings: Settings, screen: Screen, motion: Motion) -> None:
        self._settings = settings
        self._screen = screen
        self._motion = motion
        self._stored = self._seen = screen.state
        self._due, self._next_look = math.inf, 0.0

    def update(self) -> None:
        if self._motion.now < self._next_look:
            return
        self._next_look = self._motion.now + _SETTLING / 5
        if (state := self._screen.state) != self._seen:
            self._seen, self._due = state, self._motion.now + _SETTLING
        elif self._motion.now >= self._due:
            self.store()

    def store(self) -> None:
        state, self._due = self._screen.state, math.inf
        if state and state != self._stored:
            self._stored = state
            width, height = last_window(self._settings).size if state.maximized else state.size
            values = {"width": width, "height": height, "maximized": state.maximized}
            self._settings.set("window", values)


class Presenting:
    """Gives the whole screen to the stage, the sentence and the open cards, at a large size."""

    def __init__(self, scenes: SceneManager, services: Services) -> None:
        self._scenes, self._services, self._screen = scenes, services, services.screen
        self._took_the_screen = False
        self.command = Command(
            N_("Present"),
            self._toggle,
            "monitor",
            ("F5", "Shift+F5"),  # a clicker's start button sends both in turn
            self.why_not,
            about=N_("Present on a large screen"),
        )

    def why_not(self) -> str | None:
        if self._screen.is_upright and self._screen.is_touched:
            return _("Turn the screen on its side first.")
        return None if self._scenes.bench else _("Open a scene first.")

    def start(self, fills_screen: bool = True) -> None:
        self._screen.is_presenting = True
        self._took_the_screen = fills_screen and not self._screen.is_full_screen
        if self._took_the_screen:
            self._screen.toggle_full_screen()
        self._services.host.close()
        self._services.host.focused = None
        if not self._screen.is_touched:
            text = _("Page Down and Page Up step. Esc ends the presentation.")
            self._services.messages.show(text)

    def stop(self) -> bool:
        """Returns True if it was on."""
        was_on, self._screen.is_presenting = self._screen.is_presenting, False
        if was_on and self._took_the_screen and self._screen.is_full_screen:
            self._screen.toggle_full_screen()
        return was_on

    def _toggle(self) -> None:
        if not self.stop():
            self.start()

    def update(self) -> None:
        if not self._scenes.bench:
            self.stop()
