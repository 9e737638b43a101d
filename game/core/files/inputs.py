"""Remembers which files the program has read, so that it never writes over one by mistake."""

import os
from contextlib import suppress
from pathlib import Path

from game.core.errors import InputError
from game.core.i18n import _

_read: set[Path | None] = set()  # None is standard input


def note(file: Path | None) -> None:
    _read.add(file and file.absolute())


def forget_all() -> None:
    _read.clear()


def includes(file: Path) -> bool:
    """Says whether a file has been read, by any name or link."""
    for each in list(_read):
        with suppress(OSError, ValueError):
            if os.path.samestat(file.stat(), each.stat() if each else os.fstat(0)):
                return True
    return False


def check_is_no_input(file: Path) -> None:
    if includes(file):
        text = _(
            "{file} was opened, and writing over it would lose what is in it. Choose another name."
        )
        raise InputError(text.format(file=file))
