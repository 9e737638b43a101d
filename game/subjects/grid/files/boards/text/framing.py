"""Reads a drawing or a table without the lines round it: titles, its size and other numbers."""

import re
from dataclasses import replace
from itertools import pairwise, takewhile

from game.core.errors import InputError
from game.core.i18n import _, ngettext
from game.subjects.grid.files.boards.legend import MARGIN, is_word, number_in, symbol_of
from game.subjects.grid.files.boards.options import Doubt
from game.subjects.grid.files.boards.sheet import Medium, Sheet
from game.subjects.grid.files.boards.text.layout import (
    SEPARATORS,
    sheet_of,
    with_doubts_about_shape,
)
from game.subjects.grid.files.boards.text.spans import Span, limited_rows, lines_of
from game.subjects.grid.files.boards.text.tables import counts_up, doubt_about_parts, split_at
from game.subjects.grid.files.boards.usual import KNOWN

_SIZE = re.compile(r"([1-9][0-9]{0,3})(?:( *[x×X,;\t] *| +)([1-9][0-9]{0,3}))?")
_BITS = frozenset("01 " + SEPARATORS)
_NUMBER = re.compile(r"[0-9]{1,6}")
_NUMBERS = re.compile(r"\s*[(\[]?-?[0-9]{1,6}(?:(?:[ ,;\t()\[\]]+|[x×])-?[0-9]{1,6}){0,7}[ ,;)\]]*")
_CELL_BREAK = re.compile(r" *[,;\t] *| +")
_NAMED_END = re.compile(
    r"(?:start|entr|goal|end|exit|finish|target|source|dest)[^0-9\n]{0,16}"
    r"([0-9]{1,4})[^0-9\n]{1,6}([0-9]{1,4})",
    re.IGNORECASE,
)
_MOST_NUMBER_LINES = 8
_LONGEST_NUMBER_LINE = 80
_FEWEST_ROWS = 3  # of a board whose own rows can be told from the lines round it
_CHARACTERS_A_ROOM = 2, 3, 4
_MOST_TITLES, _LONGEST_TITLE = 20, 500
_SENTENCE = re.compile(r"(?=[^\W\d_]{3})(\w)(?!\1)(\w)(?!\1|\2)\w+[ :=]")  # a word, and then more
_LABELLED = re.compile(r" *[A-Za-z]{3}[\w ]{0,30}[:=]")
_LETTERS = re.compile(r"[^\W\d_]+")
_PUNCTUATION = SEPARATORS + " \"'"
_TRAILING_NUMBER = re.compile(r"(?<=[\w:]) [0-9][0-9:./-]*(?: [0-9:]+)?$")  # or date
_SEPARATOR_HINT = re.compile(r"sep=.?")  # which Excel reads


def framed_sheet(page: bytes, walls: str | None) -> Sheet:
    lines = limited_rows(lines_of(page, tabs_count=True))
    last = len(lines) - count_footers(lines, walls)
    if all(line.is_blank for line in lines[:last]):
        raise InputError(_("There is no board in it. Draw one with #, ., S and E."))
    first = count_titles(lines[:last], walls)
    titles = [line.text for line in lines[:first] + lines[last:] if not line.has_no_cells]
    rows = lines[first:last]
    # One empty row sets a title apart from its table.
    rows = rows[bool(first) and rows[0].has_no_cells :] or rows
    rows = rows[: len(rows) - (last < len(lines) and rows[-1].has_no_cells)] or rows
    sheet = _between_numbers(rows, walls)
    sheet = sheet.noting(_("empty rows skipped")) if len(rows) < last - first else sheet
    if not titles:
        return sheet
    note = ngettext("{count} title line skipped", "{count} title lines skipped", len(titles))
    numbers = [int(each) for pair in _NAMED_END.findall("\n".join(titles)) for each in pair]
    return replace(
        sheet.noting(note.format(count=len(titles))),
        spare_numbers=numbers if len(numbers) > 1 else sheet.spare_numbers,
    )


def _between_numbers(lines: list[Span], walls: str | None) -> Sheet:
    above, below = _count_number_lines(lines)
    if above < 2 and not below and (sheet := _below_size(lines[0], lines[1:], walls)):
        doubts = [each for each in sheet.doubts if MARGIN not in each.symbols]  # the size tells
        return replace(sheet, doubts=doubts).noting(_("size line skipped"))
    if not (above or below):
        return _board(lines, walls)
    rows = lines[above : len(lines) - below]
    sheet = _board(rows[count_titles(rows, walls) :], walls)
    skipped = " ".join(line.text for line in lines[:above] + lines[len(lines) - below :])
    numbers = [int(number) for number in _NUMBER.findall(skipped)]
    spare, count = _without_size(numbers, sheet), above + below
    if not spare:
        return sheet.noting(_("size line skipped"))
    if spare == numbers and (separator := _separator_in(skipped)) and separator in rows[0]:
        return _board(lines, walls)  # they may be short rows of the table
    if spare == numbers and skipped.strip().isdecimal() and set(skipped) <= sheet.counts.keys():
        text = _("Line {line} is read as a short row, but it may not be part of the board.")
        return _board(lines, walls).doubting(Doubt(text.format(line=lines[0].line)))
    note = ngettext("{count} line of numbers skipped", "{count} lines of numbers skipped", count)
    sheet = sheet.noting(note.format(count=count))
    if spare == numbers and above == count == 1:
        text = _("Line {line} is skipped, but it isn’t the size of the {width}×{height} board.")
        text = text.format(line=lines[0].line, width=sheet.width, height=sheet.height)
        return sheet.doubting(Doubt(text))
    return replace(sheet, spare_numbers=spare if len(spare) > 1 else ())


def _separator_in(text: str) -> str | None:
    return next((each for each in SEPARATORS if each in text.strip()), None)


def _board(rows: list[Span], walls: str | None) -> Sheet:
    sheet = with_doubts_about_shape(sheet_of(rows, walls or ""))
    breaks = [
        index
        for index, (row, following) in enumerate(pairwise(rows), 1)
        if row.page.count(b"\n", row.end, following.start) > 1
    ]
    heights = [last - first for first, last in pairwise([0, *breaks, len(rows)])]
    if sum(height >= _FEWEST_ROWS for height in heights) > 1:
        return sheet.doubting(doubt_about_parts())
    if (
        sheet.form is Medium.DRAWING
        and " " in sheet.counts
        and (line := _line_of_floor(rows, sheet))
    ):
        text = _("Line {line} has only spaces, and is skipped. If it is floor, draw it with dots.")
        return sheet.doubting(Doubt(text.format(line=line.line)))
    return sheet


def _line_of_floor(rows: list[Span], sheet: Sheet) -> Span | None:
    """Returns a line of spaces, in or beside a drawing, that is as wide as its rows."""
    page, spaces = rows[0].page, sheet.width + min(row.indent for row in rows)
    line = re.compile(rb"^ {%d}$" % spaces, re.MULTILINE)
    found = line.search(page, max(0, rows[0].start - spaces - 1), rows[-1].end + 2 * spaces + 2)
    return Span(page, *found.span()) if found else None


def _count_number_lines(lines: list[Span]) -> tuple[int, int]:
    """Counts the short lines of numbers, above and below the board, that are unlike its rows."""
    if len(lines) < _FEWEST_ROWS:
        return 0, 0
    near = lines[: 2 * _MOST_NUMBER_LINES + 1] + lines[-2 * _MOST_NUMBER_LINES :]
    drawn = [line.text for line in near if not (line.is_blank or _is_numbers(line))]
    sample = max(drawn or [line.text for line in near], key=len)
    cells = _CELL_BREAK.split(sample.strip())
    is_table = len(cells) > 1 and (
        _separator_in(sample) is not None or all(number_in(cell) is not None for cell in cells)
    )

    def is_unlike(line: Span) -> bool:
        if not _is_numbers(line):
            return False
        count = len(_NUMBER.findall(line.text))
        if is_table:
            labels = _CELL_BREAK.split(line.text.strip())
            if len(labels) == len(cells) - 1 > 2 and counts_up(labels):
                return False  # a header, with no corner cell
            lacks_commas = "," in sample and count > 1 and "," not in line.text
            return len(labels) < len(cells) or lacks_commas
        if count > 1:
            return len(line.text) != len(sample) or not re.search("[0-9 ]", sample)
        return len(line.text) + 2 <= len(sample) and len(line.text.strip()) <= 4

    above = len([*takewhile(is_unlike, lines[:_MOST_NUMBER_LINES])])
    # Below the board, one number alone may be a short row, and so may any line of a comma table.
    last_lines = [] if _separator_in(sample) else lines[: -_MOST_NUMBER_LINES - 1 : -1]
    below = len(
        [*takewhile(lambda line: is_unlike(line) and not line.text.strip().isdecimal(), last_lines)]
    )
    rows = lines[above : len(lines) - below]
    if is_table:
        is_even = len({len(_CELL_BREAK.split(row.text.strip(" ,"))) for row in rows[:99]}) == 1
        enough = is_even and len(rows) >= _FEWEST_ROWS
    else:
        enough = len(rows) >= _FEWEST_ROWS or (len(rows) > 1 and above > 1)
    return (above, below) if enough and not all(row.is_blank for row in rows) else (0, 0)


def _is_numbers(line: Span) -> bool:
    is_short = line.end - line.start <= _LONGEST_NUMBER_LINE
    return is_short and _NUMBERS.fullmatch(line.text) is not None


def _without_size(numbers: list[int], sheet: Sheet) -> list[int]:
    """Returns the numbers without the board's size, which may count its cells or its rooms."""
    sizes = [{sheet.width, sheet.height}]
    if sheet.form is Medium.DRAWING or sheet.width % 2:
        sizes += [{sheet.width // each, sheet.height // 2} for each in _CHARACTERS_A_ROOM]
    sizes.append({sheet.width - 2, sheet.height - 2})  # without its outer wall
    for index, pair in enumerate(pairwise(numbers)):
        if set(pair) in sizes:
            return numbers[:index] + numbers[index + 2 :]
    is_one_side = len(numbers) % 2 and any(numbers[0] in size for size in sizes)
    return numbers[1:] if is_one_side else numbers


def _below_size(line: Span, below: list[Span], walls: str | None) -> Sheet | None:
    """Returns the board under this line if the line gives its size, in either order."""
    size = _SIZE.fullmatch(line.text.strip(SEPARATORS + " "))
    if size is None or all(row.is_blank for row in below):
        return None
    below = below[count_titles(below, walls) :]
    is_as_wide = len(line.text) == len(below[-1].text)
    if size[2] is None:  # the height alone
        if int(size[1]) not in (len(below), len(below) - 1) or is_as_wide:
            return None
        sheet = _board(below, walls)
        return sheet if sheet.height == int(size[1]) and sheet.width > 1 else None
    sheet, between = _board(below, walls), size[2].strip(" ") or " "
    is_written_alike = any(between in row.text.strip() for row in below)
    if {int(size[1]), int(size[3])} == {sheet.width, sheet.height}:
        # Above two columns of weights, two numbers are two more weights.
        is_row = sheet.width == 2 and is_written_alike
        return None if is_row and any(set(row.text) - _BITS for row in below) else sheet
    if is_written_alike or is_as_wide or len(below) >= _FEWEST_ROWS:
        return None
    cause = _("this isn’t the size of the {width}×{height} board below. Correct or remove it.")
    raise line.refusal(line.indent, cause.format(width=sheet.width, height=sheet.height))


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
    if len(lines) <= _FEWEST_ROWS or walls is not None:
        return 0
    most = min(_MOST_TITLES, len(lines) - _FEWEST_ROWS, len(lines) // 2)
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
    if separator := _separator_in(row):
        cells = [cell.strip(_PUNCTUATION) for cell in split_at(separator)(line)]
        if len(cells) == len(split_at(separator)(row)) > 1:
            return sum(map(bool, cells)) < 2 and _has_word(text, known) and is_word(text)
        if not known.isdisjoint(cells):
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
