"""Reads rows in which each character is a cell, and drawings that only look like that."""

from dataclasses import replace

import numpy as np

from game.core.i18n import N_, _
from game.subjects.grid.files.boards.evidence import border_of
from game.subjects.grid.files.boards.sheet import Form, Sheet, check_symbol_count, count_codes
from game.subjects.grid.files.boards.symbols import PADDING
from game.subjects.grid.files.boards.text.spans import Span
from game.subjects.grid.model.board import check_size

_BLANK = " ", PADDING


def packed_sheet(rows: list[Span]) -> Sheet:
    """Returns a sheet in which each character is a cell."""
    width = max((len(row.text) for row in rows), default=0)
    check_size(width, len(rows))
    texts = np.array([row.text for row in rows], f"U{width}")
    characters = texts.view(np.uint32).reshape(len(rows), width)
    present = np.flatnonzero(count_codes(characters, int(characters.max()) + 1))
    check_symbol_count(len(present))
    codes = np.zeros(present[-1] + 1, np.uint16)
    codes[present] = range(len(present))
    return Sheet(
        codes[characters],
        [chr(character) for character in present],
        Form.DRAWING,
        N_("{width}×{height} text board"),
        refusal=lambda cell, cause: rows[cell.y].refusal(cell.x, cause),
    )


def as_meant(sheet: Sheet) -> Sheet:
    """Returns the drawing with one cell for each cell that its author meant."""
    if min(sheet.height, sheet.width // 2 + 1) < 3:
        return sheet
    return _with_underscores_as_walls(sheet) or _without_spacing(sheet) or sheet


def _without_spacing(sheet: Sheet) -> Sheet | None:
    """Drops every second column if all of them are blank, as where a space follows each cell."""
    is_drawn = ~sheet.mask(_BLANK)
    cells = is_drawn[:, ::2]
    if is_drawn[:, 1::2].any():
        return None
    if border_of(cells).mean() < 0.75 and (min(cells.shape) < 4 or cells.mean() < 0.3):
        return None
    return replace(
        sheet.noting(_("spaces separate the cells")),
        codes=np.ascontiguousarray(sheet.codes[:, ::2]),
        refusal=lambda cell, cause: sheet.refusal(cell._replace(x=2 * cell.x), cause),
    )


def _with_underscores_as_walls(sheet: Sheet) -> Sheet | None:
    """Reads rooms that are drawn as |_|, where an underscore is the wall below its room."""
    if not {"_", "|"} <= sheet.counts.keys() <= {"_", "|", " ", "."}:
        return None
    sides, floors = sheet.mask("|"), sheet.mask("_")
    columns = np.flatnonzero(sides.any(axis=0))
    spacing = int(np.gcd.reduce(columns))
    has_outer_wall = min(sides[1:, 0].mean(), sides[1:, -1].mean()) > 0.6 and floors[0].mean() > 0.3
    if spacing < 2 or sides[0].any() or not has_outer_wall:
        return None
    check_size(sheet.width, 2 * sheet.height - 1)
    walls = np.zeros((2 * sheet.height - 1, sheet.width), np.bool_)
    walls[::2], walls[1::2] = floors, sides[1:]
    walls[::2, ::spacing] = True  # the corners of the rooms
    note = _("each _ is the wall below its room")
    return Sheet(walls.astype(np.uint16), [" ", "|"], Form.DRAWING, sheet.kind, [note])
