"""A legend says what each symbol of a file means. This is also its form on the command line."""

from collections.abc import Collection, Mapping
from itertools import islice

from game.core.errors import InputError
from game.core.files.source import narrowed
from game.core.i18n import _
from game.subjects.grid.files.boards.symbols import LONGEST_SYMBOL, symbol_of
from game.subjects.grid.model.board import FLOOR, WALL, WEIGHTS, Marker

Meaning = int | Marker  # a cell's cost, or a marker on plain floor
Legend = Mapping[str, Meaning]

OTHER = "\0other"  # stands for every symbol that is not listed

_MOST_LISTED = 6
_SYMBOL_WORDS = {"space": " ", "comma": ",", "tab": "\t", "other": OTHER}
_MEANING_WORDS: dict[str, Meaning] = {"wall": WALL, "floor": FLOOR, **{m.value: m for m in Marker}}


def cost_of(meaning: Meaning) -> int:
    return FLOOR if isinstance(meaning, Marker) else meaning


def parse_legend(text: str) -> dict[str, Meaning]:
    legend: dict[str, Meaning] = {}
    for entry in filter(str.strip, narrowed(text).split(",")):
        name, _sign, word = entry.rpartition("=")
        if not name:
            message = _("{entry!r} needs a symbol and its meaning, such as W=wall or comma=floor.")
            raise InputError(message.format(entry=entry[:LONGEST_SYMBOL]))
        symbol = _SYMBOL_WORDS.get(name.strip().lower()) or symbol_of(name)
        meaning = _parse_meaning(word.strip().lower())
        if legend.setdefault(symbol, meaning) != meaning:
            raise InputError(_("{symbol!r} has two meanings. Keep one.").format(symbol=name))
    if not legend:
        message = _("{entry!r} needs a symbol and its meaning, such as W=wall or comma=floor.")
        raise InputError(message.format(entry=text[:LONGEST_SYMBOL]))
    return legend


def legend_text(legend: Legend) -> str:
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
        raise InputError(
            text.format(
                word=word[:LONGEST_SYMBOL], meanings=", ".join(_MEANING_WORDS), most=WEIGHTS[-1]
            )
        )
    return meaning
