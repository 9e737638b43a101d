"""Which code the user has asked to run, and which files to read again when they are saved.

Nothing of it is ever stored, so it lasts only until the window closes.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.core.errors import InputError
from game.core.files.source import read_source
from game.core.platform import Job, platform
from game.core.timeline import HasTime
from game.student.code import OwnCode, outline
from game.student.files import SUFFIXES, read_code

_LOOKS_EVERY = 0.3  # seconds
_LONGEST_WAIT = 0.004  # seconds, in one frame
_Look = tuple[object, str | None]  # the file's stamp, and its text if that has changed


class _FileWatch:
    """It has a worker of its own, since a network drive may be slow to answer."""

    def __init__(self, file: Path, changed: Callable[[str | None, str], None]) -> None:
        """`changed` is given the old text and the new. At the first reading, the old is None."""
        self.text: str | None = None
        self._file, self._changed = file, changed
        self._worker = platform().worker()
        self._looking: Job[_Look] | None = None
        self._stamp: object = None
        self._due = 0.0

    def update(self, now: float, has_time: Callable[[], bool]) -> None:
        if self._looking is None and now >= self._due:
            self._due = now + _LOOKS_EVERY
            self._looking = self._worker.submit(partial(_look, self._file, self._stamp))
        if self._looking and self._looking.is_done(_LONGEST_WAIT * has_time()):
            (self._stamp, text), self._looking = self._looking.result(), None
            if text is not None:
                before, self.text = self.text, text
                self._changed(before, text)


def _look(file: Path, before: object) -> _Look:
    """An editor may remove or empty a file as it saves."""
    with suppress(OSError, InputError):
        status = file.stat()
        stamp = status.st_ino, status.st_mtime_ns, status.st_size
        if before == stamp or not (status.st_size and file.is_file()):
            return stamp, None
        text = read_code(read_source(str(file))).source
        with suppress(InputError):
            outline(text)  # it is cached, and so no frame has to parse a long file
        return stamp, text
    return before, None


class LiveCode:
    """A saved file may name any file on the disk. A Run covers it only if it had the same text."""

    def __init__(self, saved: Callable[[Path, str], None]) -> None:
        self._saved = saved
        self._allowed: set[tuple[str, str, Path | None]] = set()
        self._opened: set[Path] = set()  # which the user named, and no saved file did
        self._resumed: set[Path] = set()  # which may have changed while Stepwell was closed
        self._approved: set[Path] = set()  # whose own text the user has run
        self._watches: dict[Path, _FileWatch] = {}

    def allow(self, code: OwnCode) -> None:
        self._allowed.add(code.identity)
        if code.file and (watch := self._watches.get(code.file)):
            self._note_text(code.file, watch.text)

    def allows(self, code: OwnCode) -> bool:
        return code.identity in self._allowed

    def follows(self, code: OwnCode) -> bool:
        """Says whether the next save of its file will run."""
        return self.allows(code) and code.file in self._approved

    def note_opened(self, code: OwnCode) -> bool:
        """Says whether it may now run, because the user has opened and run that file before."""
        if is_known := code.file in self._opened & self._approved:
            self.allow(code)
        if code.file:
            self._opened.add(code.file)
        return is_known

    def note_resumed(self, code: OwnCode) -> None:
        """Has an autosave's file read again, so that old code is not shown under its name."""
        if code.file and code.file.suffix.lower() in SUFFIXES and _is_local(code.file):
            self._resumed.add(code.file)

    def watch(self, codes: Iterable[OwnCode], now: float, has_time: HasTime) -> None:
        files = {
            each.file
            for each in codes
            if each.file and (each.file in self._opened | self._resumed or self.allows(each))
        }
        self._watches = {
            file: self._watches.get(file) or _FileWatch(file, partial(self._changed, file))
            for file in files
        }
        for watch in list(self._watches.values()):
            watch.update(now, has_time)

    def _changed(self, file: Path, before: str | None, text: str) -> None:
        if before is None:
            self._note_text(file, text)
        if file in self._resumed or (before is not None and file in self._opened | self._approved):
            self._saved(file, text)

    def _note_text(self, file: Path, text: str | None) -> None:
        if any((source, place) == (text, file) for source, _call, place in self._allowed):
            self._approved.add(file)


def _is_local(file: Path) -> bool:
    """Windows would try to log in to the other computer of a network path."""
    return not file.drive.startswith("\\")
