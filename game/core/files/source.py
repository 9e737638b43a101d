"""Reads a user's file or standard input, and remembers it, so that it is never written over."""

import errno
import io
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from game.core.errors import InputError
from game.core.files import locks
from game.core.files.paths import expanded
from game.core.i18n import _

STANDARD_INPUT = "-"
UNDECODED = "\ufffd"  # what `decode` gives for bytes of another encoding
MOST_MEGABYTES = 64
_MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
_CHUNK = 1 << 18

# What web pages and word processors put in place of plain spaces and line ends.
_PLAIN = {
    **dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\xa0\u202f", " "),
    **dict.fromkeys("\ufeff\u200b\x1a", ""),
}
_NARROW = {0x3000: 0x20} | {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_WIDE = re.compile("[\u3000\uff01-\uff5e]")
_inputs: set[Path | None] = set()  # None is standard input
_may_read = ContextVar("may_read", default=True)


class Source(NamedTuple):
    name: str  # as shown in messages
    data: bytes
    path: Path | None = None  # if it is a file


@contextmanager
def errors_prefixed_with(name: str) -> Iterator[None]:
    """Puts this name at the start of any InputError that is raised in the block."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


@contextmanager
def files_refused() -> Iterator[None]:
    """Lets no file be read in the block, which follows the words of a link."""
    before = _may_read.set(False)
    try:
        yield
    finally:
        _may_read.reset(before)


def read_source(name: str) -> Source:
    if not _may_read.get():
        raise InputError(_("A link can’t open a file, such as {file}.").format(file=name[:60]))
    shown = _("standard input") if name == STANDARD_INPUT else name
    with errors_prefixed_with(shown):
        try:
            data = _read(name)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            if locks.may_be_locked(error):
                text = _("{reason}. If another program has the file open, close it there.")
            else:
                text = _("{reason}. Give the name of a file that you can read.")
            raise InputError(text.format(reason=reason)) from error
        check_length(len(data))
    path = None if name == STANDARD_INPUT else expanded(name)
    _inputs.add(path and path.absolute())
    return Source(shown, data, path)


def read_file(file: Path) -> Source:
    """Reads a file for the window, and labels it with its name without the folder.

    It refuses a pipe or a device, which could keep the window waiting for ever.
    """
    if os.path.exists(file) and not (file.is_file() or file.is_dir()):  # noqa: PTH110 (Path's can raise)
        raise InputError(_("{file} isn’t an ordinary file.").format(file=file))
    return read_source(str(file.absolute()))._replace(name=file.name)


def read_beside(source: Source, name: str, suffixes: tuple[str, ...]) -> bytes | None:
    """Reads a file that another one names, such as a tileset. Returns None if it can't be read."""
    # An absolute name may lead to another computer, which Windows would try to log in to.
    if not source.path or PureWindowsPath(name).anchor or not name.lower().endswith(suffixes):
        return None
    with suppress(InputError, OSError, ValueError):
        if (file := source.path.parent / name).is_file():
            return read_source(str(file.absolute())).data
    return None


def check_length(length: int, megabytes: int = MOST_MEGABYTES) -> None:
    if length > megabytes << 20:
        raise InputError(_("It is too large. Use at most {size} MB.").format(size=megabytes))


def decode(data: bytes) -> str:
    """Decodes UTF-8, UTF-16 or UTF-32. Anything else becomes UNDECODED."""
    return data.decode(json.detect_encoding(data), "replace")


def plain_utf8(data: bytes) -> bytes:
    """Returns the text as UTF-8, with plain spaces and line ends.

    It stays bytes, because one emoji makes a whole string take four bytes a character.
    """
    if not data.isascii():
        check_length(len(data), MOST_MEGABYTES // 2)
    plain, text = io.BytesIO(), decode(data)
    if "\0" in text:
        raise InputError(_("It isn’t text that Stepwell can read. Save it as UTF-8 or UTF-16."))
    for first in range(0, len(text), _CHUNK):
        is_cut = first > 0 and text.startswith("\r\n", first - 1)
        chunk = text[first + is_cut : first + _CHUNK].replace("\r\n", "\n")
        for fancy, replacement in _PLAIN.items():
            if fancy in chunk:
                chunk = chunk.replace(fancy, replacement)
        plain.write(narrowed(chunk).encode())
    return plain.getvalue()


def narrowed(text: str) -> str:
    """Replaces full-width letters, digits and signs, as Chinese input gives them, with ASCII."""
    return text.translate(_NARROW) if not text.isascii() and _WIDE.search(text) else text


def opening(data: bytes, length: int = 1024) -> str:
    """Returns the first bytes as text."""
    return decode(data[:length])


def _read(name: str) -> bytes:
    if name == STANDARD_INPUT:
        return sys.stdin.buffer.read(_MOST_BYTES + 1) if sys.stdin else b""
    if (path := expanded(name)).is_dir():  # Windows would report it as it reports a lock
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    with locks.when_unlocked(lambda: path.open("rb")) as file:
        check_length(os.fstat(file.fileno()).st_size)
        return file.read(_MOST_BYTES + 1)  # a pipe or a device gives no size


def forget_inputs() -> None:
    _inputs.clear()


def is_input(file: Path) -> bool:
    """Says whether a file has been read, by any name or link."""
    for each in list(_inputs):
        with suppress(OSError, ValueError):
            if os.path.samestat(file.stat(), each.stat() if each else os.fstat(0)):
                return True
    return False


def check_is_no_input(file: Path) -> None:
    if is_input(file):
        text = _(
            "{file} was opened, and writing over it would lose what is in it. Choose another name."
        )
        raise InputError(text.format(file=file))
