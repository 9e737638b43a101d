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

from game.errors import InputError
from game.i18n import _

_OLDEST_DRAFT = 24 * 3600  # seconds


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Gives a draft to write, which takes the file's place only once it is complete."""
    target = Path(os.path.realpath(path))  # a link stays a link
    draft = target.parent / f".stepwell-{secrets.token_hex(6)}.part"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            code = errno.EISDIR if target.is_dir() else errno.EACCES
            raise OSError(code, os.strerror(code))
        with draft.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise InputError(
            _("Can’t write {file}: {reason}. Choose a file in a folder you can write to.").format(
                file=path, reason=error.strerror or error
            )
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def discard_old_drafts(folder: Path) -> None:
    """Those of a process that was killed as it wrote."""
    for draft in folder.glob(".stepwell-*.part"):
        with suppress(OSError):
            if draft.stat().st_mtime < time.time() - _OLDEST_DRAFT:
                draft.unlink()
