"""Reads rows of cells as a list of edges, with any title, counts or header above them."""

import re
from collections.abc import Sequence

from game.core.errors import InputError
from game.core.i18n import _
from game.subjects.graph.files.draft import COSTS, SOURCES, TARGETS, Draft, is_number
from game.subjects.graph.files.matrix import read_matrix
from game.subjects.graph.files.words import Row

_COUNT = re.compile(r"0|[1-9][0-9]{0,6}")
_TWINS = re.compile(r"(?i)(\w{2,}?)[ _]?[1a]\n\1[ _]?[2b]")  # such as "city1" and "city2"


def read_table(rows: list[Row], draft: Draft, one_way: bool) -> None:
    """Reads a matrix or a list of edges."""
    # A spreadsheet may add empty columns on each side.
    left = min((next(at for at, c in enumerate([*r.cells, "x"]) if c) for r in rows), default=0)
    for row in rows:
        del row.cells[:left]
    while len(rows) > 2 and len(rows[0].filled) == 1 and not is_number(rows[0].cells[0]):
        draft.line = rows[0].line
        draft.doubt(_("This line isn’t an edge, so it was skipped."))
        rows = rows[1:]
    counts = 0
    while counts < min(2, len(rows) - 1) and _is_count(rows[counts], 1):
        counts += 1
    if rows and rows[0].filled == [str(len(rows) - 1)] * 2:
        counts = 1
    if not read_matrix(rows[counts:], draft):
        read_edges(_without_counts(rows, counts, draft), draft, one_way)


def _is_count(row: Row, most: int) -> bool:
    cells = row.filled
    return row.one_way is None and len(cells) <= most and all(map(_COUNT.fullmatch, cells))


def read_edges(rows: list[Row], draft: Draft, one_way: bool) -> None:
    columns, kind = [0, 1, 2], None
    if has_header := _has_header(rows):
        draft.line = rows[0].line
        header = [each.casefold() for each in rows[0].cells]
        columns, rows = _columns(rows[0].filled, rows[1].cells, draft), rows[1:]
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
    sizes = [int(each) for row in rows[:taken] for each in row.filled]
    body, tail = rows[taken:], None
    width = len(body[0].filled)
    if len(body) == sizes[-1] + 1 and _is_count(body[-1], width - 1):
        body, tail = body[:-1], body[-1]
    used = {each for row in body for each in row.cells[:2]}
    agrees = len(used) <= sizes[0] and sizes[1:] in ([], [len(body)])
    if not (agrees or len(rows[0].filled) == 1 or width > 2):
        if str(sizes[1]) not in used and sizes[0] == len(used):
            draft.line = rows[0].line
            draft.doubt(_("This line was read as an edge. If it counts the nodes, remove it."))
        return rows
    draft.line = rows[0].line
    draft.remarks.append(_("line of counts skipped"))
    if not agrees and sizes != [len(body)]:
        draft.doubt(_("This line was read as counts, but they don’t match the edges."))
    elif all(map(_COUNT.fullmatch, used)) and sizes != [len(body)]:
        first = int("0" not in used)
        if max(map(int, used)) < first + sizes[0]:
            for node in range(first, first + sizes[0]):  # some may have no edge
                draft.node(str(node))
    if tail:
        draft.line = tail.line
        draft.doubt(_("This line was read as the start, and any goal."))
        ends = zip(("start", "goal"), tail.filled, strict=False)
        draft.ends |= {role: ([name], tail.line) for role, name in ends}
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
    if len(rows) < 2 or any(map(is_number, top := rows[0].filled)) or len(top) < 2:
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
