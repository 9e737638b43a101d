"""Remembers the size that the user gives the window."""

import math

from game.core.errors import InputError
from game.core.files.settings import Settings
from game.core.files.versioned_json import Fields
from game.ui.motion import Motion
from game.ui.placement import SMALLEST_SIDE, WindowState
from game.ui.screen import Screen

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
        self._due = math.inf

    def update(self) -> None:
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
