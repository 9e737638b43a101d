"""Gives each way of writing a cell one name, its symbol: 1, "1" and 1.0 are all the symbol 1."""

import re
from functools import lru_cache

NUMBER = r"[-+]?(?:[0-9]+(?:[.,][0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
PADDING = "\0"  # fills a short row
MARGIN = "margin"  # an empty cell outside the filled part of a table
LONGEST_SYMBOL = 30

WALL_WORDS = "wall", "block", "blocked", "obstacle", "inf", "##", "[]"
FLOOR_WORDS = "floor", "path", "empty", "free", "open", "road"
START_WORDS = "start", "begin", "entry", "entrance", "source"
END_WORDS = "goal", "end", "exit", "finish", "target"

_CELL_WORDS = frozenset(WALL_WORDS + FLOOR_WORDS + START_WORDS + END_WORDS)
_NUMBER = re.compile(NUMBER)
_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")
_QUOTES = ('""', "''", "\u201c\u201d", "\u2018\u2019")
_WORDS = {"": " ", "false": "0", "true": "1"}
_LARGEST_WHOLE = 2**53
_LOWEST_WHOLE = -9999


def bare(cell: str) -> str:
    """Returns a cell's text without its quotes and the spaces around it."""
    cell = cell.strip()
    return cell[1:-1].strip() if len(cell) > 1 and cell[0] + cell[-1] in _QUOTES else cell


def number_in(cell: str) -> float | None:
    text = bare(cell).replace("−", "-")
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


@lru_cache(maxsize=512)
def symbol_of(cell: str) -> str:
    text, number = bare(cell)[:LONGEST_SYMBOL], number_in(cell)
    if len(text) > 1:
        text = text.replace(",", ".")  # a comma would end an entry of a legend
    if number is None:
        return text.lower() if is_colour(text) else _WORDS.get(text.lower(), text)
    if number.is_integer() and _LOWEST_WHOLE <= number < _LARGEST_WHOLE:
        return str(int(number))
    # Every negative number is a wall, and a table may hold millions of different ones.
    return "-1" if number < 0 else text


def is_colour(symbol: str) -> bool:
    return _COLOUR.fullmatch(symbol) is not None


def is_word(symbol: str) -> bool:
    """Says whether a symbol is text that is no character, number or known name of a cell."""
    return len(symbol) > 1 and symbol.lower() not in _CELL_WORDS and number_in(symbol) is None


def colour_of(symbol: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(symbol[1:])
    return red, green, blue
