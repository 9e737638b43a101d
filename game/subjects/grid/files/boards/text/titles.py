"""Distinguishes the titles above and below a board from its rows."""

import re

from game.subjects.grid.files.boards.symbols import is_word, number_in, symbol_of
from game.subjects.grid.files.boards.text.layout import SEPARATORS
from game.subjects.grid.files.boards.text.spans import Span
from game.subjects.grid.files.boards.usual import KNOWN

_MOST_TITLES, _LONGEST_TITLE = 20, 500
_FEWEST_ROWS_ABOVE_FOOTER = 3
_SENTENCE = re.compile(r"(?=[^\W\d_]{3})(\w)(?!\1)(\w)(?!\1|\2)\w+[ :=]")  # a word, and then more
_LABELLED = re.compile(r" *[A-Za-z]{3}[\w ]{0,30}[:=]")
_LETTERS = re.compile(r"[^\W\d_]+")
_PUNCTUATION = SEPARATORS + " \"'"
_TRAILING_NUMBER = re.compile(r"(?<=[\w:]) [0-9][0-9:./-]*(?: [0-9:]+)?$")  # or date
_SEPARATOR_HINT = re.compile(r"sep=.?")  # which Excel reads


def count_titles(lines: list[Span], walls: str | None) -> int:
    """Counts the title lines. The last line is the sample row, so it is never a title."""
    *above, last = [line for line in lines if not line.has_no_cells] or lines
    row, known = last.text, KNOWN
    if walls is not None:  # any symbol may be floor, so accept those in the last rows
        known = known.union(walls, row, above[-1].text if len(above) > 2 else "")
    elif not any(_looks_like_row(line) for line in [*above[-_MOST_TITLES:], last]):
        return 0  # there may be no board at all, so the first line is the one to refuse
    count, drawn = 0, set(row) | set(above[-1].text if len(above) > 2 else "")
    for line in above[:_MOST_TITLES]:
        is_outer_wall = len(set(line.text)) == 1 and line.text[0] in drawn
        is_underline = count > 0 and set(line.text) == {"-"} and drawn.isdisjoint("-|")
        if is_outer_wall or not (is_underline or _is_title(line.text, row, known)):
            break
        count = lines.index(line) + 1
    return count


def count_footers(lines: list[Span], walls: str | None) -> int:
    """Counts the lines of words below a board. The middle line is the sample row."""
    if len(lines) <= _FEWEST_ROWS_ABOVE_FOOTER or walls is not None:
        return 0
    most = min(_MOST_TITLES, len(lines) - _FEWEST_ROWS_ABOVE_FOOTER, len(lines) // 2)
    row = lines[(len(lines) - 1) // 2].text
    known, count = KNOWN.union(row[:_LONGEST_TITLE]), 0
    if _SENTENCE.search(row[:_LONGEST_TITLE]):
        return 0
    for line in lines[: -most - 1 : -1]:
        is_words = _SENTENCE.search(line.text[:_LONGEST_TITLE]) and _is_title(line.text, row, known)
        if not (is_words or _LABELLED.match(line.text)):
            break
        count += 1
    return count


def _looks_like_row(line: Span) -> bool:
    text = line.text[:_LONGEST_TITLE]
    cells = [symbol_of(cell) for cell in re.split(f"[{SEPARATORS}]", text)]
    is_in_words = len(cells) > 1 and all(len(cell) > 1 and not is_word(cell) for cell in cells)
    return is_in_words or not _is_mostly_unknown(text, KNOWN, by_words=True)


def _is_title(line: str, row: str, known: frozenset[str]) -> bool:
    text = line.strip(_PUNCTUATION)
    if len(text) > _LONGEST_TITLE:
        return False
    if _SEPARATOR_HINT.fullmatch(text):
        return True
    # A line as wide as the board is probably a row with a mistake, so its test is stricter.
    if separator := next((each for each in SEPARATORS if each in row.strip()), None):
        if line.count(separator) == row.count(separator):
            return separator not in text and _has_word(text, known) and is_word(text)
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
