"""The one way in for a board from outside: a file, or standard input."""

import codecs
import sys
from pathlib import Path

from game.errors import InputError
from game.files.text_board import Reading, parse_text_board
from game.i18n import _

STANDARD_INPUT = "-"
MOST_MEGABYTES = 64
_MOST_BYTES = MOST_MEGABYTES * 1024 * 1024


def read_board(name: str) -> Reading:
    """The note, and any error, begins with the file's name."""
    shown = _("standard input") if name == STANDARD_INPUT else name
    try:
        board, note = parse_text_board(_decode(_read(name)))
    except InputError as error:
        raise InputError(f"{shown}: {error}") from error
    return Reading(board, f"{shown}: {note}")


def _read(name: str) -> bytes:
    try:
        if name == STANDARD_INPUT:
            data = sys.stdin.buffer.read(_MOST_BYTES + 1) if sys.stdin else b""
        else:
            with Path(name).open("rb") as file:
                data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise InputError(
            _("{reason}. Give the name of a board file.").format(reason=error.strerror or error)
        ) from error
    if len(data) > _MOST_BYTES:
        raise InputError(_("It is too large. Use at most {size} MB.").format(size=MOST_MEGABYTES))
    return data


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in data[:2]:  # UTF-16 with no mark: half of its first symbol is zero
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    else:
        encoding = "utf-8-sig"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise InputError(_("It isn’t text. Save the board as UTF-8 or UTF-16.")) from error
