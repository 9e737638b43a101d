"""The program in one tab of a browser. `page/main.js` gives it each frame, with the input."""

import gc
import json
import math
import os
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from game.app import App
from game.core.errors import InputError
from game.core.files.data_folder import DataFolder
from game.core.files.settings import Settings
from game.core.i18n import N_, _, language, set_language
from game.core.platform import use_platform
from game.platform.web.history import History
from game.platform.web.input import EventReader
from game.platform.web.mirror import Mirror
from game.platform.web.screen import PageScreen
from game.platform.web.system import Browser
from game.ui.events import Signal
from game.ui.messages import Tone
from game.workbench.shell.rescue import rescue
from game.workbench.shell.shell import Shell

# The page shows these before Python has started, so the build puts them in it.
LOADING_WORDS = {
    "loading": N_("Loading Stepwell…"),
    "unsupported": N_("This browser can’t run Stepwell. Open this page in a newer browser."),
    "failed": N_("Stepwell could not be loaded. Check your connection, and load the page again."),
}
_DOWNLOADS = Path("/downloads")
_MIRRORED_EVERY, _MIRRORED_IN_A_RUN_EVERY = 0.1, 1.0  # seconds


class Tab:
    def __init__(self, page: Any, open_link: Callable[[Shell, str], None]) -> None:
        self._page = page
        use_platform(browser := Browser(page))
        self._storage = browser.storage
        _DOWNLOADS.mkdir()
        os.chdir(_DOWNLOADS)  # a file is saved by its bare name
        self._screen = PageScreen(page)
        self._resize(*page.size())
        self._follow(*page.preferences())
        self._screen.is_touched = page.isTouched()
        self.app = App(self._screen, Settings(DataFolder(browser.data_folder())))
        self._shell = shell = self.app.shell
        self._reader, self._mirror = EventReader(self._screen), Mirror(shell, page.mirror)
        self._mirrored_at, self._has_told_of_storage = -math.inf, False
        self._history = History(shell, page)
        set_language(shell.preferences.language)
        shell.files.open_link = partial(open_link, shell)
        gc.freeze()  # as on the desktop

    @property
    def language(self) -> str:
        return language()

    def frame(self, events: str) -> str | None:
        """Returns a report if the program can't go on."""
        try:
            has_acted = False
            for kind, *details in json.loads(events) if events else ():
                self._take(kind, *details)
                has_acted |= kind not in ("hover", "finger move", "scroll", "pinch")
            self.app.frame()
            self._finish_frame(has_acted)
        except Exception as error:
            rescue(self._shell, error)
            self._shell.settings.set("last_error", "")
            text = _("Stepwell had an error that it didn’t expect. Load the page again.")
            self._storage.push()
            self._page.notePlace("", "home", False)  # which may be the cause
            return "\n\n".join([text, "".join(traceback.format_exception(error))])
        return None

    def save(self) -> None:
        """A phone may end a hidden tab with no warning."""
        self._shell.scenes.autosave.close()
        self._storage.push()
        self._history.update()

    def _take(self, kind: str, *details: Any) -> None:
        screen = self._screen
        actions: dict[str, Callable[..., object]] = {
            "resize": self._resize,
            "address": self._history.go_to,
            "stored": self._take_from_other_tab,
            "preferences": self._follow_system,
            "control": self._mirror.act,
            "picked": lambda name: screen.use_file(Path(name)),
            "edited": self._use_code,
        }
        if kind in actions:
            actions[kind](*details)
            screen.queue.append(Signal.EXPOSED)
        else:
            screen.queue += self._reader.read(kind, *details)

    def _finish_frame(self, has_acted: bool) -> None:
        shell, storage = self._shell, self._storage
        if storage.may_have_changed:
            storage.push()
        # The warning resizes the canvas, which would end a stroke.
        if storage.is_refused and not (self._has_told_of_storage or shell.controls.is_pressed):
            self._has_told_of_storage = True
            text = _("This browser can’t keep all your work and stars. Save files to keep work.")
            self._page.warn(text, _("Close"))
        pause = _MIRRORED_IN_A_RUN_EVERY if shell.is_steady else _MIRRORED_EVERY
        is_due = has_acted or shell.motion.now >= self._mirrored_at + pause
        if self._screen.has_new_frame and is_due:
            self._screen.has_new_frame, self._mirrored_at = False, shell.motion.now
            self._mirror.update()
            self._history.update()
            for file in _DOWNLOADS.glob("[!.]*"):
                self._page.download(str(file))
                file.unlink()

    def _use_code(self, text: str) -> None:
        try:
            self._screen.use_code(text)
        except InputError as error:
            self._shell.messages.show(str(error), Tone.REFUSAL)

    def _resize(self, width: int, height: int, across: int, down: int) -> None:
        self._screen.resize((width, height), (across, down))

    def _follow(self, light: bool, reduced_motion: bool) -> None:
        self._screen.prefers_light, self._screen.prefers_reduced_motion = light, reduced_motion

    def _follow_system(self, light: bool, reduced_motion: bool) -> None:
        self._follow(light, reduced_motion)
        self._shell.preferences.follow_system()

    def _take_from_other_tab(self) -> None:
        self._storage.pull()
        self._shell.puzzles.refresh()
