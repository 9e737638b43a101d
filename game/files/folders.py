"""The user's data folder, which a window uses and never depends on."""

import os
import secrets
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from typing import TypeVar

from platformdirs import user_data_path

from game.errors import InputError
from game.files.atomic import discard_old_drafts, replacing
from game.files.documents import NewerVersionError
from game.i18n import _

_Content = TypeVar("_Content")


def data_folder() -> Path:
    """It may not exist yet."""
    return Path(os.environ.get("STEPWELL_HOME") or user_data_path("stepwell", appauthor=False))


class DataFolder:
    """Nothing here raises. What went wrong waits in `notices`, which any thread may add to."""

    def __init__(self, path: Path | None) -> None:
        """With no path, nothing is kept."""
        self.path = path
        self.notices: SimpleQueue[str] = SimpleQueue()
        self._left_alone: set[str] = set()
        self._has_complained = False
        self._stamps: dict[str, object] = {}  # of each file, as it was last read or written

    def read(self, name: str, parse: Callable[[bytes], _Content]) -> _Content | None:
        """A file that can't be read is never overwritten: it is set aside, or left as it is."""
        if self.path is None or name in self._left_alone:
            return None
        file = self.path / name
        try:
            self._stamps[name] = _stamp(file)
            return parse(file.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._left_alone.add(name)
            self._complain(error)
        except NewerVersionError as error:
            self._left_alone.add(name)
            text = _("{file} is left as it is, and won’t be kept up. {reason}")
            self.notices.put(text.format(file=file, reason=error))
        except InputError:
            self.set_aside(name)
        return None

    def write(self, name: str, data: bytes) -> bool:
        """False if it wasn't written."""
        if self.path is None or name in self._left_alone:
            return False
        file = self.path / name
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            discard_old_drafts(file.parent)
            with replacing(file) as draft:
                draft.write(data)
        except (OSError, InputError) as error:
            self._complain(error.__cause__ if isinstance(error, InputError) else error)
            return False
        self._stamps[name] = _stamp(file)
        return True

    def changed_elsewhere(self, name: str) -> bool:
        return self.path is not None and _stamp(self.path / name) != self._stamps.get(name)

    def set_aside(self, name: str) -> None:
        assert self.path
        file = self.path / name
        try:
            aside = file.rename(file.with_stem(f"{file.stem}-damaged-{secrets.token_hex(3)}"))
        except OSError as error:
            self._left_alone.add(name)
            self._complain(error)
        else:
            text = _("{name} was damaged. It is set aside as {file}.")
            self.notices.put(text.format(name=file.name, file=aside))

    def _complain(self, error: BaseException | None) -> None:
        if not self._has_complained:
            self._has_complained = True
            text = _("Your work and settings can’t be kept in {folder}: {reason}.")
            reason = getattr(error, "strerror", None) or error
            self.notices.put(text.format(folder=self.path, reason=reason))


def _stamp(file: Path) -> object:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
