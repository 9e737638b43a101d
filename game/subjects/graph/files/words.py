"""Cuts a typed line into names and numbers. Quotes keep a name whole."""

import json
import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

from game.core.errors import InputError
from game.core.i18n import _
from game.subjects.graph.files.draft import NUMBER, Draft, is_number, number

_QUOTED = re.compile(
    r"""(?<!\w)(?:"((?:[^"\\]|\\.|""){0,999}+)"|['‘]([^'’]{0,99})['’](?!\w)|“([^”]{0,99})”)"""
)
_HIDDEN = re.compile("\0([0-9a-f]*)\0")

_COMMENT = re.compile(r"^\s*+(?:[#%]|//|```).*|\s(?:#|//).*")
_DECIMAL_COMMA = re.compile(rf"(?:[^\s,]++ ++){{2,}}+{NUMBER}")
# The first lets a name end in a number, as in "Room 1=4".
_NAMED = re.compile(rf"[\s,;]*+([^=:,;\t]++)[=:]\s*+({NUMBER})(?=[,;\s]|$)")
_PAIR = re.compile(rf"[\s,;]*+([^=:,;\t]+?)[,;\s]++({NUMBER})(?=[,;\s]|$)")


class Row(NamedTuple):
    line: int
    cells: list[str]
    one_way: bool | None = None  # if the line has an arrow or a dash

    @property
    def filled(self) -> list[str]:
        """Returns the cells, without empty ones at the end."""
        return self.cells[: max((at for at, each in enumerate(self.cells, 1) if each), default=0)]


def hidden(line: str) -> str:
    """Drops a comment, and puts what is in quotes in a code that no pattern cuts."""

    def hide(match: re.Match[str]) -> str:
        text = match[match.lastindex or 0].replace('""', '"' if '\\"' not in match[0] else '""')
        with suppress(ValueError):
            text = json.loads(f'"{text}"')
        return f"\0{text.encode(errors='replace').hex()}\0"

    line = unicodedata.normalize("NFC", line)
    return _COMMENT.sub("", _QUOTED.sub(hide, line)).replace("、", ",").strip(" ")


def shown(word: str) -> str:
    word = word.strip()
    return _HIDDEN.sub(lambda m: bytes.fromhex(m[1]).decode(), word) if "\0" in word else word


def cells(line: str) -> list[str]:
    mark = next((each for each in "\t;|" if each in line.strip(" \t;")), None)
    if mark and not (line.count(mark) == 1 and line.count(",") > 1 and line[-1].isdigit()):
        parts = line.strip("|").split(mark)
    elif "," in line and not _DECIMAL_COMMA.fullmatch(line):
        parts = line.rstrip(";").split(",")
    else:
        parts = line.strip(" \t;").split()
    return [shown(part) for part in parts] or [""]


def names(text: str) -> list[str]:
    parts = re.split("[,;\t]", text) if re.search("[,;\t]", text.strip(" ,;\t")) else text.split()
    return [name for part in parts if (name := shown(part.strip(",;")))]


def read_pairs(text: str, draft: Draft) -> None:
    """Reads `S=6, A=4`, with any usual marks between the names and the numbers."""
    text = re.sub(r"\bh\(([^()]{1,200})\)|[{}]", r"\1", text).strip(" \t,;")
    if "=" not in text:  # a table may have its numbers in quotes
        text = _HIDDEN.sub(lambda m: shown(m[0]) if is_number(shown(m[0])) else m[0], text)
    # In "1=6,2=4", the comma is not a decimal one.
    text = re.sub(r",(?=[0-9]++\s*+[=:])", ", ", text)
    at = 0
    while at < len(text):
        match = _NAMED.match(text, at, at + 999) or _PAIR.match(text, at, at + 999)
        if not match:
            message = _("Can’t read {text!r} as h. Write it as S=6, A=4.")
            raise InputError(message.format(text=shown(text[at:].lstrip(" ,;"))[:40]))
        draft.add_h(shown(match[1]), number(match[2]))
        at = match.end()
