"""Which code the user has asked to run, and which files to read again when they are saved.

Nothing of it is ever stored, so it lasts only until the window closes.
"""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Protocol

from game.files.functions import SUFFIXES
from game.playback.timeline import HasTime
from game.scenes.own_code.file_watch import FileWatch


class Runnable(Protocol):
    @property
    def code(self) -> tuple[str, str, Path | None]: ...

    @property
    def file(self) -> Path | None: ...


class LiveCode:
    def __init__(self, saved: Callable[[Path, str], None]) -> None:
        self._saved = saved
        self._allowed: set[tuple[str, str, Path | None]] = set()
        self._opened: set[Path] = set()  # which the user named, and no saved file did
        self._resumed: set[Path] = set()  # which may have changed while Stepwell was closed
        self._watches: dict[Path, FileWatch] = {}

    def allow(self, code: Runnable) -> None:
        self._allowed.add(code.code)

    def allows(self, code: Runnable) -> bool:
        return code.code in self._allowed

    def note_opened(self, code: Runnable) -> bool:
        """Says whether it may now run, because the user has opened and run that file before."""
        has_run = any(file == code.file for _source, _call, file in self._allowed)
        if is_known := code.file in self._opened and has_run:
            self.allow(code)
        if code.file:
            self._opened.add(code.file)
        return is_known

    def note_resumed(self, code: Runnable) -> None:
        """Has an autosave's file read again, so that old code is not shown under its name."""
        # Windows would try to log in to the other computer of a network path.
        if (
            code.file
            and code.file.suffix.lower() in SUFFIXES
            and not code.file.drive.startswith("\\")
        ):
            self._resumed.add(code.file)

    def watch(self, codes: Iterable[Runnable], now: float, has_time: HasTime) -> None:
        files = {
            each.file
            for each in codes
            if self.allows(each) or each.file in self._opened | self._resumed
        }
        self._watches = {
            file: self._watches.get(file)
            or FileWatch(file, partial(self._saved, file), file in self._resumed)
            for file in files
            if file
        }
        for watch in list(self._watches.values()):
            watch.update(now, has_time)
