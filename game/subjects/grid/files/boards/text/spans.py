"""Ranges of a page of UTF-8, which keep their position and are decoded only when read."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from game.core.errors import InputError
from game.core.i18n import _
from game.subjects.grid.model.board import LONGEST_SIDE

LONGEST_ROW = 64 * LONGEST_SIDE  # in bytes: room for numbers as long as NumPy writes them
_MOST_LINES = 2 * LONGEST_SIDE + 100  # titles, and lines of tabs, are counted with the rows

# The first line of a scenario file, which is no board.
SCENARIO_VERSION = re.compile(r"\s*version[ \t]+([0-9.]+)[ \t]*(?:[\r\n]|$)", re.IGNORECASE)

_SPACES = re.compile(rb"[ \n]*")
_SPACES_AND_TABS = re.compile(rb"[ \t\n]*")
_INDENT = re.compile(rb"[ \t]*")
_NO_CELLS = re.compile(rb'(?:[ \t,;]++|" *")*+')
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))


@dataclass(frozen=True, slots=True)
class Span:
    page: bytes = field(repr=False, compare=False)
    start: int
    end: int

    def __contains__(self, text: str) -> bool:
        return self.page.find(text.encode(), self.start, self.end) >= 0

    @property
    def text(self) -> str:
        return self.page[self.start : self.end].decode()

    @property
    def indent(self) -> int:
        return skip(_INDENT, self.page, self.start, self.end) - self.start

    @property
    def is_blank(self) -> bool:
        return self.start + self.indent == self.end

    @property
    def has_no_cells(self) -> bool:
        """Says whether it is blank, or an empty row of a table."""
        return skip(_NO_CELLS, self.page, self.start, self.end) == self.end

    def stripped(self, left: bytes = b"", right: bytes = b"") -> "Span":
        rest = self.page[self.start : self.end].lstrip(left)
        start = self.end - len(rest)
        return Span(self.page, start, start + len(rest.rstrip(right)))

    @property
    def line(self) -> int:
        return self.place(0)["line"]

    def place(self, offset: int) -> dict[str, int]:
        """Returns the line and column, both from 1, of the character at this offset."""
        at = self.start + len(self.text[:offset].encode())
        before = self.page[self.page.rfind(b"\n", 0, at) + 1 : at]
        column = len(before.translate(None, _CONTINUATION_BYTES)) + 1
        return {"line": self.page.count(b"\n", 0, at) + 1, "column": column}

    def refusal(self, offset: int, cause: str) -> InputError:
        message = _("Line {line}, column {column}: {cause}")
        return InputError(message.format(cause=cause, **self.place(offset)))


def skip(pattern: re.Pattern[bytes], page: bytes, start: int, end: int | None = None) -> int:
    """Returns the position after the pattern's match at `start`, or `start` if there is none."""
    match = pattern.match(page, start, len(page) if end is None else end)
    return match.end() if match else start


def lines_of(page: bytes, tabs_count: bool = False) -> Iterator[Span]:
    """Yields the lines that aren't blank, without their trailing spaces.

    With `tabs_count`, a line of tabs is not blank, as in a table.
    """
    blank, end = _SPACES if tabs_count else _SPACES_AND_TABS, 0
    while (first := skip(blank, page, end)) < len(page):
        start = page.rfind(b"\n", 0, first) + 1
        if (end := page.find(b"\n", first)) < 0:
            end = len(page)
        cut = min(end, start + LONGEST_ROW)
        if page.count(b" ", cut, end) < end - cut:
            raise too_long(Span(page, start, start))
        yield Span(page, start, cut).stripped(right=b" ")


def limited_rows(rows: Iterable[Span]) -> list[Span]:
    """Returns the rows as a list. Raises as soon as there are more than any board could need."""
    spans = list(islice(rows, _MOST_LINES + 1))
    if len(spans) > _MOST_LINES:
        text = _("It is too large: there are too many rows. Use at most {rows:,}.")
        raise InputError(text.format(rows=LONGEST_SIDE))
    return spans


def dedented(lines: list[Span]) -> list[Span]:
    indent = min((line.indent for line in lines if not line.is_blank), default=0)
    return [Span(line.page, min(line.start + indent, line.end), line.end) for line in lines]


def too_long(row: Span) -> InputError:
    cause = _("this row is too large. Use at most {side:,} cells a side.")
    return row.refusal(0, cause.format(side=LONGEST_SIDE))
