"""Doubts whether some text is a board at all, from its shape alone."""

import numpy as np

from game.core.i18n import _
from game.subjects.grid.files.boards.options import Doubt, Topic
from game.subjects.grid.files.boards.sheet import Form, Sheet
from game.subjects.grid.files.boards.symbols import number_in

_MOST_DIGITS = 5
_FEWEST_LIST_ROWS = {1: 3, 2: 3, 3: 4, 4: 9}  # by the number of columns
_FEWEST_NODES = 5
_MOST_PADDING = 0.25  # of a drawing


def with_doubts_about_shape(sheet: Sheet) -> Sheet:
    if _is_list_of_numbers(sheet):
        text = _("It looks like a list of edges or coordinates, which is not a board.")
    elif _is_adjacency_matrix(sheet):
        text = _("It looks like the table of a graph’s edges, which is not a board.")
    elif _is_ragged(sheet):
        text = _("Its rows have different lengths, so it may not be a board.")
    else:
        return sheet
    return sheet.doubting(Doubt(text, topic=Topic.SHAPE))


def doubt_about_parts() -> Doubt:
    return Doubt(_("Blank lines cut it into parts, which may be several boards. They are joined."))


def _is_all_numbers(sheet: Sheet) -> bool:
    return sheet.form is Form.TABLE and all(number_in(each) is not None for each in sheet.counts)


def _is_list_of_numbers(sheet: Sheet) -> bool:
    if sheet.form is Form.DRAWING:  # with one number on each line
        is_narrow = sheet.width <= (_MOST_DIGITS if sheet.padding else 2) and sheet.height > 2
        return is_narrow and len(sheet.counts) > 2 and "".join(sheet.counts).isdecimal()
    is_narrow = sheet.height >= _FEWEST_LIST_ROWS.get(sheet.width, sheet.height + 1)
    if not (is_narrow and len(sheet.counts) > min(3, sheet.width) and _is_all_numbers(sheet)):
        return False
    # A short, narrow table may be weights, unless it is sorted by its first column as lists are.
    firsts = [number_in(sheet.symbols[code]) or 0 for code in sheet.codes[:, 0].tolist()]
    return sheet.width < 3 or sheet.height > 5 * sheet.width or firsts == sorted(firsts)


def _is_adjacency_matrix(sheet: Sheet) -> bool:
    """Says whether it is symmetric with zeros on its diagonal, and no mirror image of itself."""
    codes = sheet.codes
    if sheet.width != sheet.height or sheet.width < _FEWEST_NODES or not _is_all_numbers(sheet):
        return False
    is_zero = sheet.mask(["0"])
    every_node_has_an_edge = not is_zero.all(axis=1).any()
    is_symmetric = np.array_equal(codes, codes.T) and not np.array_equal(codes, codes[::-1])
    return bool(is_zero.diagonal().all() and is_symmetric and every_node_has_an_edge)


def _is_ragged(sheet: Sheet) -> bool:
    """Says whether rows are short, although floor is not written as blanks that may be left out."""
    if " " in sheet.counts:
        return False
    return sheet.padding > (_MOST_PADDING * sheet.codes.size if sheet.form is Form.DRAWING else 0)
