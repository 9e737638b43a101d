"""Writes a file whole or not at all."""

import errno
import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from game.core.errors import InputError
from game.core.files import locks
from game.core.i18n import _

_OLDEST_DRAFT = 24 * 3600  # seconds


class TemporaryFile:
    """A temporary file, which takes the real file's place only once it is complete."""

    def __init__(self, file: BinaryIO, path: Path, target: Path) -> None:
        self.file = file
        self._path = path
        self._target = target

    def commit(self) -> Iterator[None]:
        """Replaces the real file with this one. Yields while another program has that open."""
        self.file.flush()
        os.fsync(self.file.fileno())
        self.file.close()
        try:
            yield from locks.attempts(lambda: self._path.replace(self._target))
        except OSError as error:
            if locks.may_be_locked(error):
                raise OSError(errno.EBUSY, error.strerror) from error
            raise


@contextmanager
def temporary_file_for(path: Path) -> Iterator[TemporaryFile]:
    """Yields a temporary file for the path, which is deleted unless it is committed."""
    target = Path(os.path.realpath(path))  # a link stays a link
    draft = target.parent / f".stepwell-{secrets.token_hex(6)}.part"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            code = errno.EISDIR if target.is_dir() else errno.EACCES
            raise OSError(code, os.strerror(code))
        with draft.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(target, draft)
            yield TemporaryFile(file, draft, target)
    except OSError as error:
        raise InputError(_refusal(path, error)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yields a file to write, then commits it. This can take seconds: never call it in a frame."""
    with temporary_file_for(path) as draft:
        yield draft.file
        for _attempt in draft.commit():
            pass


def _refusal(path: Path, error: OSError) -> str:
    if error.errno == errno.EBUSY:
        text = _("Can’t write {file}: another program has it open. Close it there, and try again.")
    elif error.errno in (errno.EINVAL, errno.ENAMETOOLONG):
        text = _("Can’t write {file}: {reason}. Choose another name.")
    else:
        text = _("Can’t write {file}: {reason}. Choose a file in a folder you can write to.")
    return text.format(file=path, reason=error.strerror or error)


def discard_old_drafts(folder: Path) -> None:
    """Deletes old temporary files, which a process leaves if it is killed while writing."""
    for draft in folder.glob(".stepwell-*.part"):
        with suppress(OSError):
            if draft.stat().st_mtime < time.time() - _OLDEST_DRAFT:
                draft.unlink()
