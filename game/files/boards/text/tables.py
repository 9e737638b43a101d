"""Reads rows whose cells are separated."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from game.algorithms.grid.board import LONGEST_SIDE, MOST_CELLS, Cell, check_size
from game.errors import InputError
from game.files.boards.sheet import Form, Sheet, encode_rows
from game.files.boards.symbols import is_word, symbol_of
from game.files.boards.text.headers import Headers, find_headers
from game.files.boards.text.spans import Span
from game.i18n import N_, _

Split = Callable[[str], list[str]]

_LONGEST_LABEL = 200
_WORD = re.compile(rb"[A-Za-z\x80-\xff]{2}")
_IN_NUMBERS = b"0123456789+-.eE,; \t"
_WEIGHT = re.compile(r"[2-9]|1[01]")


def split_at(separator: str) -> Split:
    return partial(str.split, sep=separator)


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
    all_rows, rows = rows, _without_spacers(rows, split, width)
    side = [cell for row in rows for cell in split(row.text[:_LONGEST_LABEL])[:1] or [""]]
    top = _without_trailing_separator(split(rows[0].text))
    headers = find_headers(top, side, width, lambda past: _Body(rows, split, past).has_weights())
    body = _Body(rows, split, headers)
    width, height = width - headers.column, len(rows) - headers.row
    check_size(width, height)

    cells = (map(symbol_of, body.cells(y)[:width]) for y in range(height))
    notes += [_("empty rows skipped")] if len(rows) < len(all_rows) else []
    notes += [_("header row skipped")] if headers.row else []
    notes += [_("header column skipped")] if headers.column else []
    codes, symbols = encode_rows(cells, width, height)
    return Sheet(codes, symbols, Form.TABLE, kind, notes, refusal=body.refusal)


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


def _without_spacers(rows: list[Span], split: Split, width: int) -> list[Span]:
    """Drops empty rows above and below the table, if it always writes floor as 0 or a dot."""
    filled = [y for y, row in enumerate(rows) if row.text.strip(",;\t ")]
    inner = rows[filled[0] : filled[-1] + 1] if filled else rows
    if len(inner) == len(rows):
        return rows
    symbols = {symbol_of(cell) for row in inner for cell in set(split(row.text)[:width])}
    return inner if " " not in symbols and symbols & {"0", "."} else rows


def _without_trailing_separator(cells: list[str]) -> list[str]:
    return cells[:-1] if cells and not cells[-1].strip() else cells


@dataclass(frozen=True)
class _Body:
    """The table without its headers."""

    rows: list[Span]
    split: Split
    headers: Headers

    def cells(self, y: int) -> list[str]:
        return self.split(self.rows[y + self.headers.row].text)[self.headers.column :]

    def has_weights(self) -> bool:
        height = len(self.rows) - self.headers.row
        return any(_WEIGHT.search(" ".join(set(self.cells(y)))) for y in range(height))

    def refusal(self, cell: Cell, cause: str) -> InputError:
        row, index = self.rows[cell.y + self.headers.row], cell.x + self.headers.column
        text, start, end = row.text, 0, 0
        for each in self.split(text)[: index + 1]:
            start = text.index(each.strip(), end)
            end = start + len(each.strip())
        message = _("Line {line}, column {column} (cell {cell} of the row): {cause}")
        return InputError(message.format(cell=index + 1, cause=cause, **row.place(start)))
