"""Distinguishes the titles above a board from its first rows."""

import re

from game.files.boards.cells import number_in
from game.files.boards.layout import SEPARATORS
from game.files.boards.spans import Span
from game.files.boards.symbols import KNOWN

_MOST_TITLES, _LONGEST_TITLE = 20, 500
_LETTERS = re.compile(r"[^\W\d_]+")
_PUNCTUATION = SEPARATORS + " \"'"
_TRAILING_NUMBER = re.compile(r"(?<=[\w:]) [0-9][0-9:./-]*(?: [0-9:]+)?$")  # or date
_SEPARATOR_HINT = re.compile(r"sep=.?")  # which Excel reads


def count_titles(lines: list[Span], walls: str | None) -> int:
    """Counts the title lines. The last line is the sample row, so it is never a title."""
    *above, last = [line for line in lines if not line.is_blank]
    row, known = last.text, KNOWN
    if walls is not None:  # any symbol may be floor, so accept those in the last rows
        known = known.union(walls, row, above[-1].text if len(above) > 2 else "")
    elif not any(_looks_like_row(line) for line in [*above[-_MOST_TITLES:], last]):
        return 0  # there may be no board at all, so the first line is the one to refuse
    count = 0
    for line in above[:_MOST_TITLES]:
        if not _is_title(line.text, row, known):
            break
        count = lines.index(line) + 1
    return count


def _looks_like_row(line: Span) -> bool:
    return not _is_mostly_unknown(line.text[:_LONGEST_TITLE], KNOWN, by_words=True)


def _is_title(line: str, row: str, known: frozenset[str]) -> bool:
    text = line.strip(_PUNCTUATION)
    if len(text) > _LONGEST_TITLE:
        return False
    if _SEPARATOR_HINT.fullmatch(text):
        return True
    # A line as wide as the board is probably a row with a mistake, so its test is stricter.
    if separator := next((each for each in SEPARATORS if each in row.strip()), None):
        if line.count(separator) == row.count(separator):
            return separator not in text and _has_word(text, known)
        if any(cell.strip(_PUNCTUATION) in known for cell in text.split(separator)):
            return False
    elif _has_same_cell_count(text, row, known):
        return False
    elif len(line) == len(row):
        return _has_word(text, known) and _is_mostly_unknown(text, known, by_words=False)
    return _is_mostly_unknown(text, known, by_words=True)


def _has_same_cell_count(text: str, row: str, known: frozenset[str]) -> bool:
    cells = text.split()
    readable = sum(cell in known or number_in(cell) is not None for cell in cells)
    return len(cells) == len(row.split()) and 2 * readable > len(cells)


def _is_mostly_unknown(text: str, known: frozenset[str], by_words: bool) -> bool:
    """Says whether most of the symbols are unknown.

    With `by_words`, the a and e of "Maze" count as unknown symbols, and not as markers.
    """
    if by_words and _has_word(text, known):
        text = _TRAILING_NUMBER.sub("", text)
        text = _LETTERS.sub(
            lambda run: "?" * len(run[0]) if _is_word(run[0], known) else run[0], text
        )
        known = known - {"?"}
    symbols = [symbol for symbol in text if symbol not in _PUNCTUATION]
    return 2 * sum(symbol not in known for symbol in symbols) > len(symbols)


def _has_word(text: str, known: frozenset[str]) -> bool:
    return any(_is_word(letters, known) for letters in _LETTERS.findall(text))


def _is_word(letters: str, known: frozenset[str]) -> bool:
    if known.issuperset(letters):
        return False
    if letters.lower() == letters.upper():  # a script with no capitals, and often short words
        return len(set(letters)) > 1
    is_spelled = letters.islower() or letters.isupper() or letters.istitle()
    return is_spelled and len(set(letters.lower())) > 2
