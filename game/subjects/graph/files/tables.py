"""Reads rows of cells, which are an adjacency matrix or a list of edges."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from game.core.errors import InputError
from game.core.i18n import _
from game.subjects.graph.files.draft import COSTS, SOURCES, TARGETS, Draft, is_number

_INFINITE = re.compile(r"(?i)|[-–—.x∞]|inf(?:inity)?|none|null|nan?|int_max")
_STAND_IN = re.compile(r"-1|9{3,}|10{6,}|2147483647")
_COUNT = re.compile(r"[0-9]{1,7}")
_TWINS = re.compile(r"(?i)(\w{2,}?)[ _]?[1a]\n\1[ _]?[2b]")


class Row(NamedTuple):
    line: int
    cells: list[str]
    one_way: bool | None = None  # if the line has an arrow or a dash


def read_table(rows: list[Row], draft: Draft, one_way: bool, is_typed: bool = True) -> None:
    if not is_typed:  # so it has no title and no counts
        if not (rows and _read_matrix(rows, draft)):
            _read_edges(rows, draft, one_way)
        return
    # A spreadsheet may add empty columns on each side.
    left = min((next(at for at, c in enumerate([*r.cells, "x"]) if c) for r in rows), default=0)
    for row in rows:
        del row.cells[:left]
    if len(rows) > 2 and _is_title(rows[0].cells):
        draft.line = rows.pop(0).line
        draft.doubt(_("This line isn’t an edge, so it was skipped."))
    counts = 0
    while counts < min(2, len(rows) - 1) and _is_count(rows[counts], 1):
        counts += 1
    has_size = rows and _is_count(rows[0], 2) and set(rows[0].cells) == {str(len(rows) - 1)}
    if not (rows and _read_matrix(rows[counts or bool(has_size) :], draft)):
        _read_edges(_without_counts(rows, counts, draft), draft, one_way)


def _filled(cells: list[str]) -> list[str]:
    return cells[: max((at + 1 for at, each in enumerate(cells) if each), default=0)]


def _is_title(cells: list[str]) -> bool:
    return len(_filled(cells)) == 1 and not is_number(cells[0])


def _is_count(row: Row, most: int) -> bool:
    cells = _filled(row.cells)
    return row.one_way is None and len(cells) <= most and all(map(_COUNT.fullmatch, cells))


def _is_value(cell: str) -> bool:
    return bool(is_number(cell) or _INFINITE.fullmatch(cell))


def _is_zero(cell: str) -> bool:
    return bool(_INFINITE.fullmatch(cell) or re.fullmatch(r"0+([.,]0*)?(e\+0+)?|-1", cell))


def _read_matrix(rows: list[Row], draft: Draft) -> bool:
    """Returns False if the rows are not a matrix."""
    size, top = len(rows), _filled(rows[0].cells)
    if size < 2 or len(top) < size - 1 or any(row.one_way is not None for row in rows):
        return False
    side = [row.cells[0] for row in rows]
    has_corner = len(top) < size or not is_number(top[0])
    if (
        has_corner
        and len(set(side[1:])) == size - 1
        and sorted(top[1 - size :]) == sorted(side[1:])
    ):
        heads, columns, rows, skip = side[1:], top[1 - size :], rows[1:], 1
    elif len(top) == size - 1 and not any(map(is_number, top)):
        heads, columns, rows, skip = top, top, rows[1:], 0
    elif len(top) <= size + 1 and not any(map(_is_value, side)):
        heads, columns, skip = side, side, 1
    else:
        heads = columns = [str(at) for at in range(size)]
        skip = 0
    size = len(heads)
    grid = [(row.cells[skip:] + [""] * size)[:size] for row in rows]
    widths = [len(_filled(row.cells)) - skip for row in rows]
    is_hollow = all(_is_zero(grid[at][at]) for at in range(size))
    is_symmetric = grid == [list(column) for column in zip(*grid, strict=True)]
    is_square = sum(len(row.cells) - skip >= size for row in rows) > size / 2
    if not is_square or min(widths) > size or len(set(heads)) < size:
        return False
    if sum(all(map(_is_value, each)) for each in grid) <= size / 2:
        return False
    is_binary = size == 3 and all(cell in ("0", "1") for each in grid for cell in each)
    if size + skip <= 3 and not (is_hollow or (size == 3 and is_symmetric) or is_binary):
        return False
    draft.is_sure = is_hollow and (is_symmetric or not all(map(is_number, heads)))
    for row, width in zip(rows, widths, strict=True):
        if (width > size or len(row.cells) - skip < size) and not draft.is_trial:
            draft.line = row.line
            raise InputError(_("Each row of this matrix needs {size} values.").format(size=size))
    draft.remarks.append(_("read as a matrix"))
    draft.lists_each_way = True
    for name in heads:
        draft.node(name)
    is_missing = _marks_of_no_edge(grid, draft)
    for row, source, values in zip(rows, heads, grid, strict=True):
        draft.line = row.line
        for target, cell in zip(columns, values, strict=True):
            if cell not in is_missing and not (source == target and _is_zero(cell)):
                with draft.trying():
                    draft.edge(source, target, cell, True)
    return True


def _marks_of_no_edge(grid: Sequence[Sequence[str]], draft: Draft) -> set[str]:
    """0 is a cost only in a matrix that has another mark for no edge."""
    used = {cell for y, row in enumerate(grid) for x, cell in enumerate(row) if x != y}
    zeros = {cell for cell in used if _is_zero(cell) and cell != "-1"}
    marks = {cell for cell in zeros if not is_number(cell)}
    if not marks and (marks := set(filter(_STAND_IN.fullmatch, used))):
        if zeros:
            return zeros
        draft.doubt(_("{value} was read as no edge."), value=", ".join(sorted(marks)))
    if marks and zeros - marks:
        draft.doubt(_("0 was read as an edge that costs nothing."))
    return marks or zeros


def _read_edges(rows: list[Row], draft: Draft, one_way: bool) -> None:
    columns, kind = [0, 1, 2], None
    if has_header := _has_header(rows):
        draft.line = rows[0].line
        header = [each.casefold() for each in rows[0].cells]
        columns, rows = _columns(_filled(rows[0].cells), rows[1].cells, draft), rows[1:]
        kind = header.index("type") if "type" in header else None  # as Gephi saves it
    for line, cells, arrow in rows:
        draft.line = line
        with draft.trying():
            source, target, cost = (cells[at] if 0 <= at < len(cells) else "" for at in columns)
            if not (source and target) or any(cells[len(header) if has_header else 3 :]):
                text = _("Can’t read {text!r} as an edge. Write it as A B 2, or A -> B 2.")
                raise InputError(text.format(text=" ".join(cells).strip()[:40]))
            is_directed = kind is not None and "".join(cells[kind:][:1]).casefold() == "directed"
            draft.edge(source, target, cost, one_way or is_directed if arrow is None else arrow)


def _without_counts(rows: list[Row], counts: int, draft: Draft) -> list[Row]:
    """Skips the numbers of nodes and edges, and reads a last line that gives the start."""
    taken = counts or int(len(rows) > 1 and _is_count(rows[0], 2))
    if not taken:
        return rows
    sizes = [int(each) for row in rows[:taken] for each in _filled(row.cells)]
    body, tail = rows[taken:], None
    width = len(_filled(body[0].cells))
    if len(body) == sizes[-1] + 1 and _is_count(body[-1], width - 1):
        body, tail = body[:-1], body[-1]
    used = {each for row in body for each in row.cells[:2]}
    agrees = len(used) <= sizes[0] and sizes[1:] in ([], [len(body)])
    if not (agrees or counts or width > 2):
        if str(sizes[1]) not in used and sizes[0] == len(used):
            draft.line = rows[0].line
            draft.doubt(_("This line was read as an edge. If it counts the nodes, remove it."))
        return rows
    draft.line = rows[0].line
    draft.remarks.append(_("line of counts skipped"))
    if not agrees and sizes != [len(body)]:
        draft.doubt(_("This line was read as counts, but they don’t match the edges."))
    elif agrees and all(map(_COUNT.fullmatch, used)) and (sizes[1:] or sizes[0] != len(body)):
        first = int("0" not in used)
        if all(str(int(each)) == each and int(each) < first + sizes[0] for each in used):
            for node in range(first, first + sizes[0]):  # some may have no edge
                draft.node(str(node))
    if tail:
        draft.line = tail.line
        draft.doubt(_("This line was read as the start, and any goal."))
        for role, name in zip(("start", "goal"), _filled(tail.cells), strict=False):
            draft.ends[role] = [name], tail.line
    return body


def _column(header: list[str], words: Sequence[str]) -> int | None:
    """Finds a column such as "Source", or else "source_id" or "FromNodeId"."""
    parts = [
        re.findall("[a-z]+|[0-9]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", h).lower()) for h in header
    ]
    whole = (at for word in words for at, each in enumerate(parts) if word == "".join(each))
    partly = (at for word in words for at, each in enumerate(parts) if word in each and word[1:])
    return next(whole, next(partly, None))


def _has_header(rows: list[Row]) -> bool:
    if len(rows) < 2 or any(map(is_number, top := _filled(rows[0].cells))) or len(top) < 2:
        return False
    if any(name in row.cells[:2] for row in rows[1:] for name in top[:2] if name):
        return False
    is_named = None not in (_column(top, SOURCES), _column(top, TARGETS))
    below = rows[1].cells[: len(top)]
    return bool(is_named or _TWINS.fullmatch("\n".join(top[:2])) or any(map(is_number, below)))


def _columns(header: list[str], below: list[str], draft: Draft) -> list[int]:
    """Returns the places of the source, the target and the cost, which may be -1 for none."""
    source, target, cost = (_column(header, words) for words in (SOURCES, TARGETS, COSTS))
    if source is not None and target is not None and source != target:
        draft.is_sure = True
    elif {"x", "y"} <= {each.casefold() for each in header} or len(header) - (cost == 2) > 3:
        raise InputError(_("Name the columns of the edges source, target and cost."))
    else:
        source, target = [at for at in range(len(header) + 1) if at != cost][:2]
    others = [at for at, name in enumerate(header) if name and at not in (source, target)]
    draft.remarks.append(_("header row skipped"))
    if cost not in others and len(others) == 1 and any(map(is_number, below[others[0] :][:1])):
        cost = others[0]
    if cost is not None and cost in others:
        draft.remarks.append(_("costs from {column}").format(column=header[cost][:40]))
        return [source, target, cost]
    if others:
        draft.doubt(_("No column is named cost or weight, so each edge costs 1."))
    return [source, target, -1]
