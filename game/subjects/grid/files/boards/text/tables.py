"""Reads rows whose cells are separated."""

import csv
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from game.core.errors import InputError
from game.core.i18n import N_, _
from game.subjects.grid.files.boards.options import Doubt
from game.subjects.grid.files.boards.sheet import Form, Sheet, encode_rows
from game.subjects.grid.files.boards.symbols import is_word, symbol_of
from game.subjects.grid.files.boards.text.headers import Headers, find_headers, is_shuffled
from game.subjects.grid.files.boards.text.spans import Span
from game.subjects.grid.model.board import LONGEST_SIDE, MOST_CELLS, Cell, check_size

Split = Callable[[str], list[str]]

_LONGEST_LABEL = 200
_WORD = re.compile(rb"[A-Za-z\x80-\xff]{2}")
_IN_NUMBERS = b"0123456789+-.eE,; \t"
_RULE = re.compile(r"[-,;\s]+")  # a line under a header
_WEIGHT = re.compile(r"[2-9]|1[01]")


def split_at(separator: str) -> Split:
    def split(row: str) -> list[str]:
        try:
            return next(csv.reader([row], delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise InputError(_("One of its cells is too long, so it isn’t a board.")) from error

    return split


def check_table_size(width: int, height: int) -> None:
    """Refuses a table that would be too large even without a header row and column."""
    if max(width, height) - 1 > LONGEST_SIDE or (width - 1) * (height - 1) > MOST_CELLS:
        check_size(width, height)


def table_sheet(rows: list[Span], split: Split, kind: str = N_("{width}×{height} table")) -> Sheet:
    width = _width(rows, split)
    notes = []
    if (remarks := _first_column_of_remarks(rows, split, width)) is not None:
        split, notes = partial(_first_cells, split, remarks), [_("remarks skipped")]
        width = _width(rows, split)
    body = _body(rows, split, width)
    headers, width, height = body.headers, width - body.left, len(body.rows)
    check_size(width, height)

    cells = (map(symbol_of, body.cells(y)[:width]) for y in range(height))
    notes += [_("header row skipped")] if headers.row else []
    notes += [_("header column skipped")] if headers.column else []
    codes, symbols = encode_rows(cells, width, height)
    sheet = Sheet(codes, symbols, Form.TABLE, kind, notes, refusal=body.refusal)
    if headers.row and is_shuffled(split(next(r for r in rows if not r.has_no_cells).text)):
        text = _("The names of its columns are out of order. The columns are read as they stand.")
        return sheet.doubting(Doubt(text))
    return sheet


def _width(rows: list[Span], split: Split) -> int:
    width = 0
    for row in rows:
        width = max(width, len(_without_trailing_separator(split(row.text))))
        check_table_size(width, len(rows))
    return width


def _first_cells(split: Split, count: int, row: str) -> list[str]:
    return split(row)[:count]


def _first_column_of_remarks(rows: list[Span], split: Split, width: int) -> int | None:
    """Returns where the board ends, if the columns to its right hold nothing but words."""
    if not any(
        _WORD.search(row.page[row.start : row.end].translate(None, _IN_NUMBERS)) for row in rows
    ):
        return None
    last_symbol, first_word = -1, width
    for index, row in enumerate(rows):
        symbols = [symbol_of(cell) for cell in split(row.text)]
        # The first row may be a header of names.
        is_header = not index and all(is_word(each) or each == " " for each in symbols)
        words = [x for x, each in enumerate(symbols) if is_word(each)]
        word = min(words[-1:] if is_header else words, default=width)
        first_word = min(first_word, word)
        # After a word, even a number is part of the remark, which may have had a comma in it.
        filled = (x for x, each in enumerate(symbols[:word]) if each != " " and not is_header)
        last_symbol = max(last_symbol, max(filled, default=-1))
        if last_symbol >= min(first_word, width - 1):
            return None
    has_board = min(last_symbol + 1, len(rows)) > 1
    return last_symbol + 1 if has_board and last_symbol < first_word < width else None


def _body(rows: list[Span], split: Split, width: int) -> "_Body":
    """Finds the headers, which may have empty rows above them and empty columns before them."""
    filled = [row for row in rows if not row.has_no_cells] or rows
    starts = [split(row.text[:_LONGEST_LABEL]) for row in filled]
    left = min(next((x for x, cell in enumerate(each) if cell.strip()), 0) for each in starts)
    side = ["".join(each[left : left + 1]) for each in starts]
    top = split(filled[0].text)[left:]
    while len(top) > 1 and not top[-1].strip():
        top.pop()

    def past(headers: Headers) -> _Body:
        first = rows.index(filled[0]) + 1 if headers.row else 0
        if first and [y for y, row in enumerate(rows[first:]) if "-" in row] == [0]:
            first += _RULE.fullmatch(rows[first].text) is not None
        return _Body(rows[first:], split, left + headers.column if any(headers) else 0, headers)

    return past(find_headers(top, side, width - left, lambda each: past(each).has_weights()))


def _without_trailing_separator(cells: list[str]) -> list[str]:
    return cells[:-1] if cells and not cells[-1].strip() else cells


@dataclass(frozen=True)
class _Body:
    """The table without its headers."""

    rows: list[Span]
    split: Split
    left: int  # the first column
    headers: Headers

    def cells(self, y: int) -> list[str]:
        return self.split(self.rows[y].text)[self.left :]

    def has_weights(self) -> bool:
        return any(_WEIGHT.search(" ".join(set(self.cells(y)))) for y in range(len(self.rows)))

    def refusal(self, cell: Cell, cause: str) -> InputError:
        row, index = self.rows[cell.y], cell.x + self.left
        text, start, end = row.text, 0, 0
        for each in self.split(text)[: index + 1]:
            start = max(end, text.find(each.strip(), end))  # a doubled quote is not found
            end = start + len(each.strip())
        message = _("Line {line}, column {column} (cell {cell} of the row): {cause}")
        return InputError(message.format(cell=index + 1, cause=cause, **row.place(start)))
