"""Decides whether lines are a table or a drawing, and if a table, what separates its cells."""

import re

from game.files.boards.cells import NUMBER
from game.files.boards.headers import counts
from game.files.boards.sheet import Sheet, packed_sheet
from game.files.boards.spans import Span, dedented
from game.files.boards.tables import check_table_size, split_at, table_sheet
from game.i18n import _

SEPARATORS = ";,\t"  # where there are semicolons, a comma is a decimal point

_ONE_CELL = re.compile(r"""\s*+["']?(?:\S|-?[1-9][0-9]?(?:\.0*)?|0\.0*)?["']?\s*+""")
_SPACED_CELLS = re.compile(rf"""(?>(?:\S|{NUMBER}|"\S"|'\S') )*""")
_PACKED_BITS = re.compile(r"(?<!\S)[01]{3}")


def sheet_of(lines: list[Span], walls: str) -> Sheet:
    lines = dedented(lines)
    rows = [line.stripped(right=b" \t") for line in lines if not line.is_blank]
    separators = [each for each in SEPARATORS if each not in walls]
    for separator in separators:
        if _is_separated(rows, separator):
            return table_sheet(_tab_rows(lines) if separator == "\t" else rows, split_at(separator))

    trailing = "".join(separators).encode() + b" " * bool(separators)
    rows = [row.stripped(right=trailing) for row in rows]
    if _is_spaced(rows, walls):
        return table_sheet(rows, str.split).noting(_("spaces separate the cells"))
    return packed_sheet(_unquoted(rows))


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


def _is_spaced(rows: list[Span], walls: str) -> bool:
    top, width = rows[0].text.split(), len(rows[-1].text.split())
    check_table_size(max(width, 1), len(rows))  # as a drawing it would be wider still
    if len(top) == width - 1 and len(top) > 1 and counts(top):
        rows = rows[1:]  # column labels, with no corner cell above the row labels
    if width < 2 or all(_PACKED_BITS.search(row.text) for row in rows):
        return False
    touching = re.compile(f"[{re.escape(walls)}]{{2}}") if walls else None
    for row in rows:
        cells = row.text.split()
        distinct = " ".join(set(cells)) + " "
        touches = touching and touching.search(distinct)
        if len(cells) != width or touches or not _SPACED_CELLS.fullmatch(distinct):
            return False
    return True


def _unquoted(rows: list[Span]) -> list[Span]:
    """Removes the quotes that a spreadsheet puts around a drawing kept in one column."""
    if all(len(text := row.text) > 1 and text[0] == text[-1] == '"' for row in rows):
        return [Span(row.page, row.start + 1, row.end - 1) for row in rows]
    return rows
