"""Writes a file whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from game.errors import InputError
from game.i18n import _


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Gives a draft to write, which takes the file's place only once it is complete."""
    draft = path.parent / f".stepwell-{secrets.token_hex(6)}.part"
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise InputError(
            _("Can’t write {file}: {reason}. Choose a file in a folder you can write to.").format(
                file=path, reason=error.strerror or error
            )
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
