"""Reads a drawing or a table, skipping any titles and any line that gives its size."""

import re

from game.errors import InputError
from game.files.boards.layout import SEPARATORS, sheet_of
from game.files.boards.sheet import Sheet
from game.files.boards.spans import Span, limited_rows, lines_of
from game.files.boards.titles import count_titles
from game.i18n import _, ngettext

_SIZE = re.compile(r"([1-9][0-9]{0,3})(?:( *[x×X,;\t] *| +)([1-9][0-9]{0,3}))?")
_BITS = frozenset("01 " + SEPARATORS)


def text_sheet(page: bytes, walls: str | None) -> Sheet:
    lines = limited_rows(lines_of(page, tabs_count=True))
    if all(line.is_blank for line in lines):
        raise InputError(_("There is no board in it. Draw one with #, ., S and E."))
    titles = count_titles(lines, walls)
    lines = lines[titles:]
    sheet = _below_size(lines[0], lines[1:], walls) or sheet_of(lines, walls or "")
    note = ngettext("{count} title line skipped", "{count} title lines skipped", titles)
    return sheet.noting(note.format(count=titles)) if titles else sheet


def _below_size(line: Span, below: list[Span], walls: str | None) -> Sheet | None:
    """Returns the board under this line if the line gives its size, or else None."""
    size = _SIZE.fullmatch(line.text.strip(SEPARATORS + " "))
    if size is None or all(row.is_blank for row in below):
        return None
    below = below[count_titles(below, walls) :]
    if size[2] is None:
        sheet = _below_height(int(size[1]), line, below, walls or "")
    else:
        sides, between = {int(size[1]), int(size[3])}, size[2].strip(" ") or " "
        sheet = _below_sides(sides, between, line, below, walls or "")
    return sheet and sheet.noting(_("size line skipped"))


def _below_height(height: int, line: Span, below: list[Span], walls: str) -> Sheet | None:
    if height not in (len(below), len(below) - 1) or len(line.text) == len(below[-1].text):
        return None
    sheet = sheet_of(below, walls)
    return sheet if sheet.height == height and sheet.width > 1 else None


def _below_sides(
    sides: set[int], between: str, line: Span, below: list[Span], walls: str
) -> Sheet | None:
    """Returns the board under a line that gives its width and height, in either order.

    Returns None if the line may be a row of the board.
    """
    sheet = sheet_of(below, walls)
    is_written_alike = any(between in row.text.strip() for row in below)
    if sides == {sheet.width, sheet.height}:
        # Above two columns of weights, two numbers are two more weights.
        is_row = sheet.width == 2 and is_written_alike
        return None if is_row and any(set(row.text) - _BITS for row in below) else sheet
    if is_written_alike or len(line.text) == len(below[-1].text):
        return None
    cause = _("this isn’t the size of the {width}×{height} board below. Correct or remove it.")
    raise line.refusal(line.indent, cause.format(width=sheet.width, height=sheet.height))
