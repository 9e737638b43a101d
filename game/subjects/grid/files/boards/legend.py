"""Symbols, and the legends that say what they mean, also as the command line writes them.

Each way of writing a cell has one name, its symbol: 1, "1" and 1.0 are all the symbol 1.
"""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import islice

from game.core.errors import InputError
from game.core.files.source import narrowed
from game.core.i18n import _
from game.subjects.grid.model.board import FLOOR, WALL, WEIGHTS, Marker

NUMBER = r"[-+]?(?:[0-9]+(?:[.,][0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
PADDING = "\0"  # fills a short row
MARGIN = "margin"  # an empty cell outside the filled part of a table
OTHER = "\0other"  # stands for every symbol that is not listed
_LONGEST_SYMBOL = 30

Meaning = int | Marker  # a cell's cost, or a marker on plain floor
Meanings = Mapping[str, Meaning]

# The symbols that say what they are.
CELL_WORDS: Meanings = {
    **dict.fromkeys(["wall", "block", "blocked", "obstacle", "inf", "##", "[]", *"■⬛▇▓▒◼"], WALL),
    **dict.fromkeys(["floor", "path", "empty", "free", "open", "road", *"⬜□·"], FLOOR),
    **dict.fromkeys(["start", "begin", "entry", "entrance", "source"], Marker.START),
    **dict.fromkeys(["goal", "end", "exit", "finish", "target"], Marker.GOAL),
}

_NUMBER = re.compile(NUMBER)
_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")
_QUOTES = ('""', "''", "\u201c\u201d", "\u2018\u2019")
_WORDS = {"": " ", "false": "0", "true": "1"}
_LARGEST_WHOLE = 2**53
_LOWEST_WHOLE = -9999
_MOST_LISTED = 6
_SYMBOL_WORDS = {"space": " ", "comma": ",", "tab": "\t", "other": OTHER}
_MEANING_WORDS: dict[str, Meaning] = {"wall": WALL, "floor": FLOOR, **{m.value: m for m in Marker}}


def bare(cell: str) -> str:
    """Returns a cell's text without its quotes and the spaces around it."""
    cell = cell.strip()
    return cell[1:-1].strip() if len(cell) > 1 and cell[0] + cell[-1] in _QUOTES else cell


def number_in(cell: str) -> float | None:
    text = bare(cell).replace("−", "-")
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


@lru_cache(maxsize=512)
def symbol_of(cell: str) -> str:
    text, number = bare(cell)[:_LONGEST_SYMBOL], number_in(cell)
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
    return len(symbol) > 1 and symbol.lower() not in CELL_WORDS and number_in(symbol) is None


def colour_of(symbol: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(symbol[1:])
    return red, green, blue


def cost_of(meaning: Meaning) -> int:
    return FLOOR if isinstance(meaning, Marker) else meaning


def parse_legend(text: str) -> dict[str, Meaning]:
    legend: dict[str, Meaning] = {}
    for entry in [*filter(str.strip, narrowed(text).split(","))] or [text]:
        name, _sign, word = entry.rpartition("=")
        if not name:
            message = _("{entry!r} needs a symbol and its meaning, such as W=wall or comma=floor.")
            raise InputError(message.format(entry=entry[:_LONGEST_SYMBOL]))
        symbol = _SYMBOL_WORDS.get(name.strip().lower()) or symbol_of(name)
        meaning = _parse_meaning(word.strip().lower())
        if legend.setdefault(symbol, meaning) != meaning:
            raise InputError(_("{symbol!r} has two meanings. Keep one.").format(symbol=name))
    return legend


def legend_text(legend: Meanings) -> str:
    words = {meaning: word for word, meaning in _MEANING_WORDS.items()}
    return ",".join(
        f"{symbol_name(symbol)}={words.get(meaning, meaning)}" for symbol, meaning in legend.items()
    )


def symbol_name(symbol: str) -> str:
    """Returns a symbol as a legend writes it."""
    if symbol.lower() in _SYMBOL_WORDS:
        return f'"{symbol}"'  # a cell that holds one of these words
    return next((word for word, each in _SYMBOL_WORDS.items() if each == symbol), symbol)


def quoted_list(symbols: Collection[str]) -> str:
    """Returns the first few symbols for a sentence, in quotes since many are punctuation."""
    names = [f"“{symbol_name(symbol)}”" for symbol in islice(symbols, _MOST_LISTED)]
    return ", ".join(names) + ", …" * (len(symbols) > _MOST_LISTED)


def _parse_meaning(word: str) -> Meaning:
    costs = {str(cost): cost for cost in range(FLOOR, WEIGHTS.stop)}
    if (meaning := (_MEANING_WORDS | costs).get(word)) is None:
        text = _("{word!r} isn’t a meaning. Give {meanings}, or a weight up to {most}.")
        word, meanings = word[:_LONGEST_SYMBOL], ", ".join(_MEANING_WORDS)
        raise InputError(text.format(word=word, meanings=meanings, most=WEIGHTS[-1]))
    return meaning
