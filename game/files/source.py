"""Reads a user's file or standard input, and decodes the text in it."""

import codecs
import errno
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from game.errors import InputError
from game.files import inputs, locks
from game.files.paths import expanded
from game.i18n import _

STANDARD_INPUT = "-"
MOST_MEGABYTES = 64
_MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
_CHUNK = 1 << 18

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16's, with which it begins
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# What web pages and word processors put in place of plain spaces and line ends.
_PLAIN = {
    **dict.fromkeys("\v\f\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\xa0\u202f", " "),
    **dict.fromkeys("\ufeff\u200b\x1a", ""),
}
_NARROW = {0x3000: 0x20} | {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_WIDE = re.compile("[\u3000\uff01-\uff5e]")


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


def read_source(name: str) -> Source:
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
    inputs.note(path := None if name == STANDARD_INPUT else expanded(name))
    return Source(shown, data, path)


def read_beside(source: Source, name: str, suffixes: tuple[str, ...]) -> bytes | None:
    """Reads a file that another one names, such as a tileset. Returns None if it can't be read."""
    # An absolute name may lead to another computer, which Windows would try to log in to.
    if not source.path or PureWindowsPath(name).anchor or not name.lower().endswith(suffixes):
        return None
    with suppress(InputError, OSError, ValueError):
        if (file := source.path.parent / name).is_file():
            return read_source(str(file.absolute())).data
    return None


def check_length(length: int) -> None:
    if length > _MOST_BYTES:
        raise InputError(_("It is too large. Use at most {size} MB.").format(size=MOST_MEGABYTES))


def decode(data: bytes) -> str:
    """Decodes UTF-8 or UTF-16, with or without a byte-order mark, or UTF-32 with one."""
    try:
        return data.decode(_encoding(data))
    except UnicodeError as error:
        raise _not_text() from error


def plain_utf8(data: bytes) -> bytes:
    """Returns the text as UTF-8, with plain spaces and line ends.

    It stays bytes, because one emoji makes a whole string take four bytes a character.
    """
    plain = io.BytesIO()
    text = io.TextIOWrapper(io.BytesIO(data), _encoding(data))
    try:
        while chunk := text.read(_CHUNK):
            if "\0" in chunk:
                raise _not_text()
            for fancy, replacement in _PLAIN.items():
                if fancy in chunk:
                    chunk = chunk.replace(fancy, replacement)
            plain.write(narrowed(chunk).encode())
    except UnicodeError as error:
        raise _not_text() from error
    return plain.getvalue()


def narrowed(text: str) -> str:
    """Replaces full-width letters, digits and signs, as Chinese input gives them, with ASCII."""
    return text.translate(_NARROW) if not text.isascii() and _WIDE.search(text) else text


def opening(data: bytes) -> str:
    """Returns the first 1,024 bytes as text, replacing any that can't be decoded."""
    return data[:1024].decode(_encoding(data), errors="replace")


def _read(name: str) -> bytes:
    if name == STANDARD_INPUT:
        return sys.stdin.buffer.read(_MOST_BYTES + 1) if sys.stdin else b""
    if (path := expanded(name)).is_dir():  # Windows would report it as it reports a lock
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    with locks.when_unlocked(lambda: path.open("rb")) as file:
        check_length(os.fstat(file.fileno()).st_size)
        return file.read(_MOST_BYTES + 1)  # a pipe or a device gives no size


def _encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # UTF-16 with no mark is detected by its ASCII characters, which each have a zero byte.
    even, odd = (data[first:16384:2].count(0) for first in (0, 1))
    if even or odd:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8-sig"


def _not_text() -> InputError:
    return InputError(_("It isn’t text that Stepwell can read. Save it as UTF-8 or UTF-16."))
