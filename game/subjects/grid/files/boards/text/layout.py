"""Decides whether lines are a table or a drawing, and if a table, what separates its cells."""

import re

from game.core.i18n import _
from game.subjects.grid.files.boards.sheet import Sheet
from game.subjects.grid.files.boards.symbols import NUMBER, is_word, symbol_of
from game.subjects.grid.files.boards.text.drawings import as_meant, packed_sheet
from game.subjects.grid.files.boards.text.headers import counts
from game.subjects.grid.files.boards.text.shape import with_doubts_about_shape
from game.subjects.grid.files.boards.text.spacers import without_spacers
from game.subjects.grid.files.boards.text.spans import Span, dedented
from game.subjects.grid.files.boards.text.tables import check_table_size, split_at, table_sheet

SEPARATORS = ";,\t"  # where there are semicolons, a comma is a decimal point

_ONE_CELL = re.compile(r"""\s*+["']?(?:\S|-?[1-9][0-9]?(?:\.0*)?|0\.0*)?["']?\s*+""")
_SPACED_CELLS = re.compile(rf"""(?>(?:\S|{NUMBER}|"\S"|'\S') )*""")
_LISTED_VALUES = re.compile(r"[^,]+(?:,[^,]+)+")
_SHORT_NUMBER = re.compile(r"-?[0-9]{1,6}(?:\.[0-9]+)?")
_RUN_OF_A_DIGIT = re.compile(r"([0-9])\1\1|^0[0-9]")
_ROWS_SAMPLED = 20
_MOST_NUMBERS = 100_000
_PACKED_BITS = re.compile(r"(?<!\S)[01]{3}")


def sheet_of(lines: list[Span], walls: str) -> Sheet:
    return with_doubts_about_shape(_sheet_of(lines, walls))


def _sheet_of(lines: list[Span], walls: str) -> Sheet:
    rows = [line.stripped(right=b" \t") for line in dedented(lines) if not line.is_blank]
    # The commas in a list of walls, such as 0,1,29, are not walls themselves.
    is_list = _LISTED_VALUES.fullmatch(walls) and not any(
        map(_has_drawn_cells, rows[:_ROWS_SAMPLED])
    )
    values = walls.split(",") if is_list else [walls]
    separators = [each for each in SEPARATORS if each not in "".join(values)]
    for separator in separators:
        if _is_separated(rows, separator):
            rows = _tab_rows(lines) if separator == "\t" else rows
            is_ended = all(row.text.endswith(separator) for row in rows)
            return without_spacers(table_sheet(rows, split_at(separator)), is_ended)

    trailing = "".join(each for each in separators if each not in walls).encode()
    rows = [row.stripped(right=trailing + b" " * bool(trailing)) for row in rows]
    if _is_spaced(rows, values) or (not walls and _is_unevenly_spaced(rows)):
        return table_sheet(rows, str.split).noting(_("spaces separate the cells"))
    drawing = packed_sheet(_unquoted(rows))
    return drawing if {" ", "_"} & set(walls) else as_meant(drawing)


def _has_drawn_cells(row: Span) -> bool:
    """Says whether symbols stand side by side between a row's commas, as in a drawing."""
    cells = {symbol_of(cell) for cell in row.text.split(",")}
    return "," in row and any(
        is_word(cell) and not cell.replace(" ", "").isalnum() for cell in cells
    )


def _is_separated(rows: list[Span], separator: str) -> bool:
    """Says whether the separator divides the rows into cells.

    One stray comma in a drawing is an unknown symbol, and one at a line's end is ignored.
    """
    if not any(separator in row for row in rows):
        return False
    ending = separator.encode() + b" "
    undivided = [row for row in rows if separator not in row.stripped(right=ending)]
    if 2 * len(undivided) < len(rows):
        return True
    return all(_ONE_CELL.fullmatch(row.stripped(right=ending).text) for row in undivided)


def _tab_rows(lines: list[Span]) -> list[Span]:
    """Returns the rows. A line of only tabs is a row of floor if it has as many as a full row."""
    full = max(line.text.count("\t") for line in lines if not line.is_blank)
    return [line for line in lines if not line.is_blank or line.text.count("\t") == full]


def _is_spaced(rows: list[Span], walls: list[str]) -> bool:
    top, width = rows[0].text.split(), len(rows[-1].text.split())
    check_table_size(max(width, 1), len(rows))  # as a drawing it would be wider still
    if len(top) == width - 1 and len(top) > 1 and counts(top):
        rows = rows[1:]  # column labels, with no corner cell above the row labels
    if width < 2 or all(_PACKED_BITS.search(row.text) for row in rows):
        return False
    touching = re.compile(f"[{re.escape(walls[0])}]{{2}}") if walls[0] and not walls[1:] else None
    for row in rows:
        cells = row.text.split()
        distinct = " ".join(set(cells)) + " "
        touches = touching and touching.search(
            " ".join(filter(_may_touch, set(cells) - set(walls)))
        )
        if len(cells) != width or touches or not _SPACED_CELLS.fullmatch(distinct):
            return False
    return True


def _may_touch(cell: str) -> bool:
    """Says whether a cell may be walls that are drawn side by side, which 29 is not."""
    return not cell.isdecimal() or len(set(cell)) == 1


def _is_unevenly_spaced(rows: list[Span]) -> bool:
    """Says whether the rows are numbers between spaces, although some have more than others."""
    numbers: set[str] = set()
    is_tight, divided = True, 0
    for row in rows:
        cells = row.text.split()
        numbers.update(cells)
        is_tight &= "  " not in row.text.strip()
        divided += len(cells) > 1
        if len(numbers) > _MOST_NUMBERS or not all(map(_SHORT_NUMBER.fullmatch, set(cells))):
            return False
    # A drawing may have walls of one digit, with spaces as its floor.
    digits = set("".join(numbers))
    is_drawing = len(digits) < 2 or any(
        _RUN_OF_A_DIGIT.search(number) for number in numbers if len(digits) < 5
    )
    return (
        len(rows) > 2
        and 3 * divided >= 2 * len(rows)
        and not is_drawing
        and (is_tight or len(digits) > 3)
    )


def _unquoted(rows: list[Span]) -> list[Span]:
    """Removes the quotes that a spreadsheet puts around a drawing kept in one column."""
    if all(len(text := row.text) > 1 and text[0] == text[-1] == '"' for row in rows):
        return [Span(row.page, row.start + 1, row.end - 1) for row in rows]
    return rows
