"""Reads rows whose cells are separated, without their headers, remarks and empty margins."""

import csv
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from game.core.errors import InputError
from game.core.i18n import N_, _
from game.subjects.grid.files.boards.legend import (
    MARGIN,
    PADDING,
    bare,
    is_word,
    number_in,
    symbol_of,
)
from game.subjects.grid.files.boards.options import Doubt, ReadOptions
from game.subjects.grid.files.boards.regions import bounds_of, sides_of
from game.subjects.grid.files.boards.sheet import Codes, Medium, Sheet, encode_rows
from game.subjects.grid.files.boards.text.spans import Span
from game.subjects.grid.files.boards.usual import MARKERS, WALLS
from game.subjects.grid.model.board import LONGEST_SIDE, MOST_CELLS, WALL, Cell, check_size

Split = Callable[[str], list[str]]

_LONGEST_LABEL = 200
_WORD = re.compile(rb"[A-Za-z\x80-\xff]{2}")
_IN_NUMBERS = b"0123456789+-.eE,; \t"
_RULE = re.compile(r"[-,;\s]+")  # a line under a header
_WEIGHT = re.compile(r"[2-9]|1[01]")
_FEWEST_LABELS = 3


class Headers(NamedTuple):
    row: bool = False
    column: bool = False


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
    sheet = Sheet(codes, symbols, Medium.TABLE, kind, notes, refusal=body.refusal)
    if headers.row and _is_shuffled(split(next(r for r in rows if not r.has_no_cells).text)):
        text = _("The names of its columns are out of order. The columns are read as they stand.")
        return sheet.doubting(Doubt(text))
    return sheet


def _width(rows: list[Span], split: Split) -> int:
    """A separator that ends a row adds no cell."""
    width = 0
    for row in rows:
        cells = split(row.text)
        width = max(width, len(cells) - (not cells[-1].strip()) if cells else 0)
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


def _body(rows: list[Span], split: Split, width: int) -> "_TableBody":
    """Finds the headers, which may have empty rows above them and empty columns before them."""
    filled = [row for row in rows if not row.has_no_cells] or rows
    starts = [split(row.text[:_LONGEST_LABEL]) for row in filled]
    left = min(next((x for x, cell in enumerate(each) if cell.strip()), 0) for each in starts)
    side = ["".join(each[left : left + 1]) for each in starts]
    top = split(filled[0].text)[left:]
    while len(top) > 1 and not top[-1].strip():
        top.pop()

    def past(headers: Headers) -> _TableBody:
        first = rows.index(filled[0]) + 1 if headers.row else 0
        if first and [y for y, row in enumerate(rows[first:]) if "-" in row] == [0]:
            first += _RULE.fullmatch(rows[first].text) is not None
        return _TableBody(
            rows[first:], split, left + headers.column if any(headers) else 0, headers
        )

    return past(_find_headers(top, side, width - left, lambda each: past(each).has_weights()))


@dataclass(frozen=True)
class _TableBody:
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


def _find_headers(
    top: list[str], side: list[str], width: int, has_weights: Callable[[Headers], bool]
) -> Headers:
    """Says which of the first row, `top`, and the first column, `side`, are headers.

    A header counts up, as 0, 1, 2 or A, B, C do, or is a row of names.
    `has_weights` says whether the table has weights outside the given headers.
    """
    if min(width, len(side)) < 2:
        return Headers()
    if counts_up(side[1:]):
        labels = top if len(top) == width - 1 else top[1:] if _is_corner(top[0]) else []
        if counts_up(labels) and max(len(labels), len(side) - 1) >= _FEWEST_LABELS:
            return Headers(row=True, column=True)

    def is_header(labels: list[str], headers: Headers) -> bool:
        if len(labels) < _FEWEST_LABELS or not counts_up(labels):
            return False
        # In a table with weights, 1, 2, 3 may just as well be weights.
        return number_in(labels[0]) != 1 or not has_weights(headers)

    names = set(map(symbol_of, top))
    are_names = len(names) == len(top) >= _FEWEST_LABELS and all(map(is_word, names))
    row = are_names or is_header(top, Headers(row=True))
    return Headers(row, is_header(side[row:], Headers(row, column=True)))


def counts_up(labels: list[str]) -> bool:
    """Says whether the labels count up from 0, from 1 or from A."""
    if not labels:
        return False
    if (first := number_in(labels[0])) in (0, 1):
        return all(number_in(label) == n for n, label in enumerate(labels, int(first or 0)))
    return all(bare(label).upper() == _column_name(n) for n, label in enumerate(labels))


def _is_shuffled(names: list[str]) -> bool:
    """Says whether names such as x1, x10 and x2 are not in the order of their numbers."""
    numbers = [int(found[0]) for name in names if (found := re.search("[0-9]{1,9}", name))]
    return len(numbers) >= _FEWEST_LABELS and numbers[1:] != sorted(numbers[1:])


def _is_corner(cell: str) -> bool:
    return (symbol := symbol_of(cell)) in (" ", "0", "/", "\\") or is_word(symbol)


def _column_name(index: int) -> str:
    """Returns a spreadsheet's name for a column: A to Z, and then AA."""
    rounds, letter = divmod(index, len(ascii_uppercase))
    return (_column_name(rounds - 1) if rounds else "") + ascii_uppercase[letter]


def without_spacers(sheet: Sheet, has_last_separator: bool) -> Sheet:
    """Decides whether empty rows and columns are floor, or only space round the board."""
    is_filled = ~sheet.mask([" ", PADDING])
    rows, columns = (np.asarray(is_filled.any(axis)) for axis in (1, 0))
    if not rows.any() or (rows.all() and columns.all() and not has_last_separator):
        return sheet
    ys, xs = bounds_of(is_filled)
    symbols = sheet.counts_in(sheet.codes[rows][:, columns].ravel()).keys()
    if " " not in symbols and symbols - {*WALLS, *MARKERS}:  # it has its own symbol for floor
        is_cut = not (rows[ys].all() and columns[xs].all())
        sheet = sheet.doubting(doubt_about_parts()) if is_cut else sheet
        return _part(sheet, np.flatnonzero(rows).tolist(), np.flatnonzero(columns).tolist())

    above, below, left, right = (_is_wall(sheet, side) for side in sides_of(sheet.codes[ys, xs]))
    if has_last_separator and columns[-1] and " " in symbols and not right:
        text = _(
            "The rows end with a separator, which is ignored. "
            "If it stands for one more column of floor, write a dot in that column."
        )
        sheet = sheet.doubting(Doubt(text))
    codes = np.full_like(sheet.codes, len(sheet.symbols))
    codes[ys, xs] = sheet.codes[ys, xs]
    sheet = _part(
        replace(sheet, codes=codes, symbols=[*sheet.symbols, MARGIN]),
        [*range(ys.start if above else 0, ys.stop if below else sheet.height)],
        [*range(xs.start if left else 0, xs.stop if right else sheet.width)],
    )
    if MARGIN not in sheet.counts:
        return sheet
    text = _(
        "The empty rows or columns at the edge are read as floor, so a path can go through them. "
        "They may be only a margin."
    )
    return sheet.doubting(Doubt(text, ReadOptions(legend={MARGIN: WALL}), symbols=[MARGIN]))


def _is_wall(sheet: Sheet, side: Codes) -> bool:
    """Says whether a side is an outer wall with at most one door, so no path can use its margin."""
    counts = sheet.counts_in(side)
    return any(counts.get(each, 0) >= max(3, len(side) - 1) for each in [*WALLS, "1", "W", "wall"])


def _part(sheet: Sheet, ys: list[int], xs: list[int]) -> Sheet:
    notes = [_("empty rows skipped")] * (len(ys) < sheet.height)
    notes += [_("empty columns skipped")] * (len(xs) < sheet.width)
    return replace(sheet.part(ys, xs), notes=[*sheet.notes, *notes])


def doubt_about_parts() -> Doubt:
    return Doubt(_("Blank lines cut it into parts, which may be several boards. They are joined."))
