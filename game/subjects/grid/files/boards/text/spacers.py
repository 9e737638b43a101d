"""Decides whether a table's empty rows and columns are floor, or only space round the board."""

from dataclasses import replace

import numpy as np

from game.core.i18n import _
from game.subjects.grid.files.boards.options import Doubt, ReadOptions
from game.subjects.grid.files.boards.regions import bounds_of, sides_of
from game.subjects.grid.files.boards.sheet import Codes, Sheet
from game.subjects.grid.files.boards.symbols import MARGIN, PADDING
from game.subjects.grid.files.boards.text.shape import doubt_about_parts
from game.subjects.grid.files.boards.usual import MARKERS, WALLS
from game.subjects.grid.model.board import WALL, Cell


def without_spacers(sheet: Sheet, has_last_separator: bool) -> Sheet:
    is_filled = ~sheet.mask([" ", PADDING])
    rows, columns = (np.asarray(is_filled.any(axis)) for axis in (1, 0))
    if not rows.any() or (rows.all() and columns.all() and not has_last_separator):
        return sheet
    ys, xs = bounds_of(is_filled)
    symbols = sheet.counts_in(sheet.codes[rows][:, columns].ravel()).keys()
    if " " not in symbols and symbols - {*WALLS, *MARKERS}:  # it has its own symbol for floor
        is_cut = not (rows[ys].all() and columns[xs].all())
        sheet = sheet.doubting(doubt_about_parts()) if is_cut else sheet
        return _part(sheet, np.flatnonzero(rows).tolist(), np.flatnonzero(columns).tolist())

    above, below, left, right = (_is_wall(sheet, side) for side in sides_of(sheet.codes[ys, xs]))
    if has_last_separator and columns[-1] and " " in symbols and not right:
        text = _(
            "The rows end with a separator, which is ignored. "
            "If it stands for one more column of floor, write a dot in that column."
        )
        sheet = sheet.doubting(Doubt(text))
    codes = np.full_like(sheet.codes, len(sheet.symbols))
    codes[ys, xs] = sheet.codes[ys, xs]
    sheet = _part(
        replace(sheet, codes=codes, symbols=[*sheet.symbols, MARGIN]),
        [*range(ys.start if above else 0, ys.stop if below else sheet.height)],
        [*range(xs.start if left else 0, xs.stop if right else sheet.width)],
    )
    if MARGIN not in sheet.counts:
        return sheet
    text = _(
        "The empty rows or columns at the edge are read as floor, so a path can go through them. "
        "They may be only a margin."
    )
    return sheet.doubting(Doubt(text, ReadOptions(legend={MARGIN: WALL}), symbols=[MARGIN]))


def _is_wall(sheet: Sheet, side: Codes) -> bool:
    """Says whether a side is an outer wall with at most one door, so no path can use its margin."""
    counts = sheet.counts_in(side)
    return any(counts.get(each, 0) >= max(3, len(side) - 1) for each in [*WALLS, "1", "W", "wall"])


def _part(sheet: Sheet, ys: list[int], xs: list[int]) -> Sheet:
    notes = [_("empty rows skipped")] * (len(ys) < sheet.height)
    notes += [_("empty columns skipped")] * (len(xs) < sheet.width)
    return replace(
        sheet,
        codes=sheet.codes[np.ix_(ys, xs)],
        notes=[*sheet.notes, *notes],
        refusal=lambda cell, cause: sheet.refusal(Cell(xs[cell.x], ys[cell.y]), cause),
    )
