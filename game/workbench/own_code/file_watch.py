"""Notices when the user saves their Python file."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from game.core.errors import InputError
from game.core.files.source import read_source
from game.student.files import read_python
from game.student.outline import outline

_LOOKS_EVERY = 0.3  # seconds
_LONGEST_WAIT = 0.004  # seconds, in one frame
_Look = tuple[object, str | None]  # the file's stamp, and its text if that has changed


class FileWatch:
    """It looks on a thread of its own, since a network drive may be slow to answer."""

    def __init__(self, file: Path, changed: Callable[[str | None, str], None]) -> None:
        """`changed` is given the old text and the new. At the first reading, the old is None."""
        self.text: str | None = None
        self._file, self._changed = file, changed
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._looking: Future[_Look] | None = None
        self._stamp: object = None
        self._due = 0.0

    def update(self, now: float, has_time: Callable[[], bool]) -> None:
        if self._looking is None and now >= self._due:
            self._due = now + _LOOKS_EVERY
            self._looking = self._thread.submit(_look, self._file, self._stamp)
        if self._looking and has_time():
            wait([self._looking], timeout=_LONGEST_WAIT)
        if self._looking and self._looking.done():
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
        text = read_python(read_source(str(file))).source
        with suppress(InputError):
            outline(text)  # it is cached, and so no frame has to parse a long file
        return stamp, text
    return before, None
