"""Turns what is written in a table's cell into one symbol, so that tables read like drawings."""

import re
from functools import lru_cache

from game.algorithms.grid.board import WEIGHTS

NUMBER = r"[-+]?(?:[0-9]+(?:[.,][0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"

# A value with no character of its own uses a surrogate, which no decoded text can hold.
NEGATIVE, NO_WEIGHT, NO_SYMBOL = "\ud800", "\ud801", "\ud802"
_NUMERALS = [str(number) if number < 10 else chr(0xD800 + number) for number in range(WEIGHTS.stop)]
VALUES = {numeral: number for number, numeral in enumerate(_NUMERALS)} | {NEGATIVE: -1}

_NUMBER = re.compile(NUMBER)
_QUOTES = ('""', "''", "\u201c\u201d", "\u2018\u2019")
_WORDS = {"": " ", "false": "0", "true": "1"}


def bare(cell: str) -> str:
    """Returns a cell's text without its quotes and the spaces around it."""
    cell = cell.strip()
    return cell[1:-1].strip() if len(cell) > 1 and cell[0] + cell[-1] in _QUOTES else cell


def number_in(cell: str) -> float | None:
    text = bare(cell).replace("−", "-")
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


@lru_cache(maxsize=512)
def symbol_of(cell: str) -> str:
    number = number_in(cell)
    if number is None:
        text = bare(cell)
        return text if len(text) == 1 else _WORDS.get(text.lower(), NO_SYMBOL)
    if number < 0:
        return NEGATIVE
    return _NUMERALS[int(number)] if number.is_integer() and number < WEIGHTS.stop else NO_WEIGHT
