"""Reads an adjacency matrix, with names above it, beside it, on both sides or on neither."""

import re

from game.core.errors import InputError
from game.core.i18n import _
from game.subjects.graph.files.draft import Draft, is_number
from game.subjects.graph.files.words import Row

_ENOUGH_ROWS = 8  # to judge a large matrix by its corner
_NO_EDGE = r"|[-–—.x∞]|inf(?:inity)?|none|null|nan?|int_max"
_is_mark = re.compile(_NO_EDGE, re.I).fullmatch
_is_zero = re.compile(rf"{_NO_EDGE}|0++(?:[.,]0*+)?(?:e\+0+)?", re.I).fullmatch
_is_stand_in = re.compile(r"-1|9{3,}|10{6,}|2147483647").fullmatch


def read_matrix(rows: list[Row], draft: Draft, must_be_hollow: bool = False) -> bool:
    """Returns False if the rows are not a matrix. A hollow one has no cost on its diagonal."""
    if len(rows) < 2 or len(rows[-1].cells) < len(rows) / 2 or _are_edges(rows, draft):
        return False
    if draft.is_cut and len(rows) >= _ENOUGH_ROWS:
        rows = [row._replace(cells=row.cells[: len(rows)]) for row in rows]
    heads, columns, rows, skip = _names(rows, list(draft.nodes))
    size = len(heads)
    is_whole = [len(row.filled) <= size + skip <= len(row.cells) for row in rows]
    if sum(is_whole) <= size / 2 or len(set(heads)) < size:
        return False
    grid = [(row.cells[skip:] + [""] * size)[:size] for row in rows]
    is_hollow = all(_is_zero(grid[at][at]) or _is_stand_in(grid[at][at]) for at in range(size))
    is_symmetric = all(
        grid[y][x] == grid[x][y] or "" in (grid[y][x], grid[x][y])
        for y in range(size)
        for x in range(y)
    )
    # Two or three edges also make a square.
    is_clear = size + skip > 3 or (size == 3 and set().union(*grid) <= set("01"))
    has_values = sum(all(map(is_value, set(each))) for each in grid) > size / 2
    if not (has_values and (is_hollow or (is_clear and not must_be_hollow))):
        return False
    draft.is_sure = is_hollow and (is_symmetric or not all(map(is_number, heads)))
    if not (all(is_whole) or draft.is_trial):
        draft.line = rows[is_whole.index(False)].line
        raise InputError(_("Each row of this matrix needs {size} values.").format(size=size))
    draft.remarks.append(_("read as a matrix"))
    for name, row in zip(heads, rows, strict=True):
        draft.line = row.line
        draft.node(name)
    draft.lists_each_way, draft.line = True, 0
    no_edge = _marks_of_no_edge(grid, draft)
    for row, source, values in zip(rows, heads, grid, strict=True):
        draft.line = row.line
        for target, cell in zip(columns, values, strict=True):
            if cell not in no_edge and not (source == target and (_is_zero(cell) or cell == "-1")):
                draft.edge(source, target, cell, True)
    return True


def _are_edges(rows: list[Row], draft: Draft) -> bool:
    """Says whether the rows have arrows, or join nodes that the file has listed."""
    ends = (cell for row in rows for cell in (row.cells[0], row.cells[-2:][0]))
    return rows[-1].one_way is not None or all(cell in draft.nodes for cell in ends)


def is_value(cell: str) -> bool:
    return bool(is_number(cell) or _is_mark(cell))


def _names(rows: list[Row], listed: list[str]) -> tuple[list[str], list[str], list[Row], int]:
    """Returns the names of rows and of columns, the rows, and how many cells come before values."""
    size, top, side = len(rows), rows[0].filled, [row.cells[0].rstrip(":") for row in rows]
    has_corner = len(top) < size or not is_number(top[0])
    spelled = {name.casefold(): name for name in side[1:]}
    columns = [n if n in side else spelled.get(n.casefold(), n) for n in top[1 - size :]]
    if has_corner and len(top) <= size and sorted(columns) == sorted(side[1:]):
        return side[1:], columns, rows[1:], 1
    counted = [str(at) for at in range(size)]
    is_counted = size > 4 and top in (counted[:-1], counted[1:])
    if len(top) == size - 1 and (is_counted or not any(map(is_number, top))):
        return top, top, rows[1:], 0
    if not any(map(is_value, side)):
        return side, side, rows, 1
    names = listed if len(listed) == size else counted
    return names, names, rows, 0


def _marks_of_no_edge(grid: list[list[str]], draft: Draft) -> set[str]:
    """0 is a cost only in a matrix that has another mark for no edge, such as inf."""
    used = {cell for y, row in enumerate(grid) for cell in row[:y] + row[y + 1 :]}
    marks, zeros = set(filter(_is_mark, used)), set(filter(_is_zero, used))
    if marks <= {""} < zeros | {""}:
        return zeros
    if not marks and (marks := set(filter(_is_stand_in, used))):
        draft.doubt(_("{value} was read as no edge."), value=", ".join(sorted(marks)))
    if zeros - marks:
        draft.doubt(_("0 was read as an edge that costs nothing."))
    return marks
