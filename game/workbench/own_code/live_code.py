"""Which code the user has asked to run, and which files to read again when they are saved.

Nothing of it is ever stored, so it lasts only until the window closes.
"""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Protocol

from game.core.timeline import HasTime
from game.student.files import SUFFIXES
from game.workbench.own_code.file_watch import FileWatch


class Runnable(Protocol):
    @property
    def code(self) -> tuple[str, str, Path | None]: ...

    @property
    def file(self) -> Path | None: ...


class LiveCode:
    """A saved file may name any file on the disk. A Run covers it only if it had the same text."""

    def __init__(self, saved: Callable[[Path, str], None]) -> None:
        self._saved = saved
        self._allowed: set[tuple[str, str, Path | None]] = set()
        self._opened: set[Path] = set()  # which the user named, and no saved file did
        self._resumed: set[Path] = set()  # which may have changed while Stepwell was closed
        self._approved: set[Path] = set()  # whose own text the user has run
        self._watches: dict[Path, FileWatch] = {}

    def allow(self, code: Runnable) -> None:
        self._allowed.add(code.code)
        if code.file and (watch := self._watches.get(code.file)):
            self._note_text(code.file, watch.text)

    def allows(self, code: Runnable) -> bool:
        return code.code in self._allowed

    def follows(self, code: Runnable) -> bool:
        """Says whether the next save of its file will run."""
        return self.allows(code) and code.file in self._approved

    def note_opened(self, code: Runnable) -> bool:
        """Says whether it may now run, because the user has opened and run that file before."""
        if is_known := code.file in self._opened & self._approved:
            self.allow(code)
        if code.file:
            self._opened.add(code.file)
        return is_known

    def note_resumed(self, code: Runnable) -> None:
        """Has an autosave's file read again, so that old code is not shown under its name."""
        if code.file and code.file.suffix.lower() in SUFFIXES and _is_local(code.file):
            self._resumed.add(code.file)

    def watch(self, codes: Iterable[Runnable], now: float, has_time: HasTime) -> None:
        files = {
            each.file
            for each in codes
            if each.file and (each.file in self._opened | self._resumed or self.allows(each))
        }
        self._watches = {
            file: self._watches.get(file) or FileWatch(file, partial(self._changed, file))
            for file in files
        }
        for watch in list(self._watches.values()):
            watch.update(now, has_time)

    def _changed(self, file: Path, before: str | None, text: str) -> None:
        if before is None:
            self._note_text(file, text)
        if file in (
            self._resumed if before is None else self._opened | self._resumed | self._approved
        ):
            self._saved(file, text)

    def _note_text(self, file: Path, text: str | None) -> None:
        if any((source, place) == (text, file) for source, _call, place in self._allowed):
            self._approved.add(file)


def _is_local(file: Path) -> bool:
    """Windows would try to log in to the other computer of a network path."""
    return not file.drive.startswith("\\")
