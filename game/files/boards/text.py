"""Reads a drawing or a table, past any titles and any line that gives its size."""

import re
from dataclasses import replace

from game.errors import InputError
from game.files.boards.layout import SEPARATORS, sheet_of
from game.files.boards.sheet import Sheet
from game.files.boards.spans import Span, gathered, lines_of
from game.files.boards.titles import count_titles
from game.i18n import _, ngettext

_SIZE = re.compile(r"([1-9][0-9]{0,3})(?:( *[x×X,;\t] *| +)([1-9][0-9]{0,3}))?")
_BITS = frozenset("01 " + SEPARATORS)


def text_sheet(page: bytes, walls: str | None) -> Sheet:
    lines = gathered(lines_of(page, tabs_count=True))
    if all(line.is_blank for line in lines):
        raise InputError(_("There is no board in it. Draw one with #, ., S and E."))
    titles = count_titles(lines, walls)
    lines = lines[titles:]
    sheet = _below_size(lines, walls) or sheet_of(lines, walls or "")
    if titles:
        note = ngettext("{count} title line skipped", "{count} title lines skipped", titles)
        sheet = replace(sheet, notes=[note.format(count=titles), *sheet.notes])
    return sheet


def _below_size(lines: list[Span], walls: str | None) -> Sheet | None:
    """The board under the first line, if that line gives its size, in either order."""
    first, *rest = lines
    size = _SIZE.fullmatch(first.text.strip(SEPARATORS + " "))
    filled = [line for line in rest if not line.is_blank]
    if size is None or not filled:
        return None
    rest = rest[count_titles(rest, walls) :]
    sides, between, row = (
        sorted(int(side) for side in size.group(1, 3) if side),
        size[2],
        filled[-1],
    )
    if between is None and (len(first.text) == len(row.text) or len(rest) - sides[0] not in (0, 1)):
        return None

    sheet = sheet_of(rest, walls or "")
    height, width = sheet.codes.shape
    is_separated_alike = between is not None and (between.strip(" ") or " ") in row.text.strip()
    if sides not in ([height], sorted([width, height])):
        if between is None or is_separated_alike or len(first.text) == len(row.text):
            return None
        cause = _("this isn’t the size of the {width}×{height} board below. Correct or remove it.")
        raise first.refusal(first.indent, cause.format(width=width, height=height))
    # Above a table of as many columns, the numbers are weights, unless it is all 0s and 1s.
    fits_as_row = width == len(sides) and (between is None or is_separated_alike)
    if fits_as_row and not all(_BITS.issuperset(line.text) for line in rest):
        return None
    return replace(sheet, notes=[_("size line skipped"), *sheet.notes])
