"""Finds a table's headers: a first row or column such as 0, 1, 2 or A, B, C, or a row of names."""

import re
from collections.abc import Callable
from string import ascii_uppercase
from typing import NamedTuple

from game.subjects.grid.files.boards.symbols import bare, is_word, number_in, symbol_of

_FEWEST_LABELS = 3


class Headers(NamedTuple):
    row: bool = False
    column: bool = False


def find_headers(
    top: list[str], side: list[str], width: int, has_weights: Callable[[Headers], bool]
) -> Headers:
    """Says which of the first row, `top`, and the first column, `side`, are headers.

    `has_weights` says whether the table has weights outside the given headers.
    """
    if min(width, len(side)) < 2:
        return Headers()
    if counts(side[1:]):
        labels = top if len(top) == width - 1 else top[1:] if _is_corner(top[0]) else []
        if counts(labels) and max(len(labels), len(side) - 1) >= _FEWEST_LABELS:
            return Headers(row=True, column=True)

    def is_header(labels: list[str], headers: Headers) -> bool:
        if len(labels) < _FEWEST_LABELS or not counts(labels):
            return False
        # In a table with weights, 1, 2, 3 may just as well be weights.
        return number_in(labels[0]) != 1 or not has_weights(headers)

    names = set(map(symbol_of, top))
    are_names = len(names) == len(top) >= _FEWEST_LABELS and all(map(is_word, names))
    row = are_names or is_header(top, Headers(row=True))
    return Headers(row, is_header(side[row:], Headers(row, column=True)))


def counts(labels: list[str]) -> bool:
    """Says whether the labels count up from 0, from 1 or from A."""
    if not labels:
        return False
    if (first := number_in(labels[0])) in (0, 1):
        return all(number_in(label) == n for n, label in enumerate(labels, int(first or 0)))
    return all(bare(label).upper() == _column_name(n) for n, label in enumerate(labels))


def is_shuffled(names: list[str]) -> bool:
    """Says whether names such as x1, x10 and x2 are not in the order of their numbers."""
    numbers = [int(found[0]) for name in names if (found := re.search("[0-9]{1,9}", name))]
    return len(numbers) >= _FEWEST_LABELS and numbers[1:] != sorted(numbers[1:])


def _is_corner(cell: str) -> bool:
    return (symbol := symbol_of(cell)) in (" ", "0", "/", "\\") or is_word(symbol)


def _column_name(index: int) -> str:
    """Returns a spreadsheet's name for a column: A to Z, and then AA."""
    rounds, letter = divmod(index, len(ascii_uppercase))
    return (_column_name(rounds - 1) if rounds else "") + ascii_uppercase[letter]
