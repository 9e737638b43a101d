"""Parses the TOML of a lesson, within limits of time and memory."""

import re
import tomllib
from typing import Any

from game.core.errors import InputError
from game.core.files.source import decode
from game.core.i18n import N_, _

TOO_LONG = N_("It holds too much for one lesson. Divide it into shorter lessons.")
_MOST_BYTES = 1 << 20
# Python's parser needs memory by the square of a key's parts, and about 1 KB for each table.
_MOST_PARTS = 8
_MOST_TABLES = 50_000
# A string needs no closing quote here, so that no text is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^"\\]|"(?!""))*+"{0,5}|"(?:\\.|[^"\\\n])*+"?'''
    r"""|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[^.=,\n]*+){{{_MOST_PARTS}}}")


def parsed(data: bytes) -> dict[str, Any]:
    if len(data) > _MOST_BYTES:
        raise InputError(_("It is too large. Use at most {size} MB.").format(size=1))
    text = decode(data)
    bare = _STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    if key := _LONG_KEY.search(bare):
        cause = _("Line {line} has too many dots outside quotes. A key has at most {most} parts.")
        line = bare.count("\n", 0, key.start()) + 1
        raise InputError(cause.format(line=line, most=_MOST_PARTS))
    if sum(map(bare.count, ".[{")) > _MOST_TABLES:
        raise InputError(_(TOO_LONG))
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(_("The TOML is broken: {cause}.").format(cause=error)) from error
