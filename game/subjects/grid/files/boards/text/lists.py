"""Reads a list of rows as Python, NumPy, JSON, C or Java writes it. Nothing is evaluated."""

import re
from collections.abc import Iterator
from dataclasses import replace

from game.core.errors import InputError
from game.core.i18n import N_, _
from game.subjects.grid.files.boards.options import Doubt
from game.subjects.grid.files.boards.sheet import Sheet
from game.subjects.grid.files.boards.text.layout import packed_sheet, with_doubts_about_shape
from game.subjects.grid.files.boards.text.spans import (
    LONGEST_ROW,
    Span,
    limited_rows,
    skip,
    too_long,
)
from game.subjects.grid.files.boards.text.tables import table_sheet

_KIND = N_("{width}×{height} list")
_LONGEST_PREAMBLE = 4096

# What is between rows, comments included.
_GAP = rb"(?>[\s,]*(?:(?:(?:#|//)[^\n]*|/\*[^*]*+\*/)[\s,]*){0,20})"
_LEAD_IN = rb"(?:^|[=(])[ \t]*"  # the start of a line, `maze = ` or `np.array(`
_OUTER_BRACKET = re.compile(_LEAD_IN + rb"([\[(])(?=" + _GAP + rb"[\[(\"'])", re.MULTILINE)
_OUTER_BRACE = re.compile(rb"(?:^|[=\])(])[ \t]*(\{)(?=" + _GAP + rb"[{\"])", re.MULTILINE)
_CLOSERS = {b"[": b"]", b"(": b")", b"{": b"}"}
_BARE_ROW = re.compile(rb"\s*+(?=[\[{]\s*(?:[-0-9\]]|True|False|true|false|(['\"]).?\1))")
_BETWEEN_ROWS = re.compile(_GAP)
_ROW = re.compile(rb"""\[([^\[\]]*+)]|\{([^{}]*+)}|\(([^()\[\]]*+)\)|"([^"\n]*+)"|'([^'\n]*+)'""")
_ENDING = re.compile(rb"(?:\s*,\s*(?:dtype|shape)\s*=[^\n]*+){0,2}[\s);]*+" + _GAP)
_QUOTED_CELL = re.compile(r"""'[^']*'|"[^"]*"|[^\s,]+""")
_QUOTES = b"\"'"


def list_sheet(page: bytes) -> Sheet | None:
    """Returns the sheet of the list on the page, or None if the page holds no list."""
    outers = [each.search(page, 0, _LONGEST_PREAMBLE) for each in (_OUTER_BRACKET, _OUTER_BRACE)]
    if bare_rows := _BARE_ROW.match(page, 0, _LONGEST_PREAMBLE):
        start, closer = bare_rows.end(), b""
    elif outer := outers[1] or outers[0]:
        start, closer = outer.end(), _CLOSERS[outer[1]]
    else:
        return None
    rows = limited_rows(_rows(page, start, closer))
    sheet = with_doubts_about_shape(_sheet(page, rows))
    end = skip(_ENDING, page, skip(_BETWEEN_ROWS, page, rows[-1].end + 1) + len(closer))
    if end == len(page):
        return sheet
    here = Span(page, end, end)
    if b"\n" not in page[rows[-1].end : end] or not page[end : end + 1].translate(None, b"*+.,[("):
        raise here.refusal(0, _("there is more after the list. Remove it."))
    text = _("Only the first list is read. There is more from line {line} on.")
    return sheet.doubting(Doubt(text.format(line=here.line)))


def _sheet(page: bytes, rows: list[Span]) -> Sheet:
    if not rows:
        raise InputError(_("There is no board in it. Draw one with #, ., S and E."))
    are_strings = [page[row.start - 1] in _QUOTES for row in rows]
    if all(are_strings):
        return replace(packed_sheet(rows), kind=_KIND)
    if any(are_strings):
        odd_one = rows[are_strings.index(not are_strings[0])]
        cause = _("this row differs from the first. Make every row a list, or every row a string.")
        raise odd_one.refusal(0, cause)
    return table_sheet(rows, _split, _KIND)


def _rows(page: bytes, at: int, closer: bytes) -> Iterator[Span]:
    """Yields the inside of each row. If `closer` is empty, the rows end where the page ends."""
    while True:
        at = skip(_BETWEEN_ROWS, page, at)
        if page[at : at + 1] == closer:
            break
        row = _ROW.match(page, at, at + LONGEST_ROW)
        if row is None:
            raise _missing_row_error(page, at)
        yield Span(page, *row.span(row.lastindex or 0))
        at = row.end()


def _missing_row_error(page: bytes, at: int) -> InputError:
    here, ahead = Span(page, at, at), page[at + 1 : at + LONGEST_ROW]
    if page.startswith(b"...", at):
        cause = _("NumPy left rows out here. Save the array with numpy.savetxt instead.")
    elif len(page) - at > LONGEST_ROW and not re.search(rb"[\[\]]", ahead):
        return too_long(here)
    else:
        cause = _(
            "expected a row, or the bracket that ends the list. "
            "Write a list of rows, such as [[0, 1], [0, 0]]."
        )
    return here.refusal(0, cause)


def _split(row: str) -> list[str]:
    if "'" in row or '"' in row:
        return _QUOTED_CELL.findall(row)
    return row.split(",") if "," in row else row.split()  # NumPy prints no commas
