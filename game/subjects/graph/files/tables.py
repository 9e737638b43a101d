"""Reads rows of cells as a list of edges, with any title, counts or header above them."""

import re

from game.core.errors import InputError
from game.core.i18n import _
from game.subjects.graph.files.draft import COSTS, SOURCES, TARGETS, Draft, is_number, key_for
from game.subjects.graph.files.matrix import read_matrix
from game.subjects.graph.files.words import Row

_COUNT = re.compile(r"0|[1-9][0-9]{0,6}")
_TWINS = re.compile(r"(?i)(\w{2,}?)[ _]?[1a]\n\1[ _]?[2b]")  # such as "city1" and "city2"


def read_table(rows: list[Row], draft: Draft, is_from_networkx: bool) -> None:
    """Reads a matrix or a list of edges."""
    # A spreadsheet may add empty columns on each side.
    left = min((next(at for at, c in enumerate([*r.cells, "x"]) if c) for r in rows), default=0)
    for row in rows:
        del row.cells[:left]
    if rows and _read_neighbours(rows, draft, is_from_networkx):
        return
    is_title = [len(row.filled) == 1 and not is_number(row.cells[0]) for row in rows[:-2][:3]]
    if titles := [*is_title, False].index(False):
        draft.line, rows = rows[0].line, rows[titles:]
        draft.doubt(_("This line isn’t an edge, so it was skipped."))
    counts = 0
    while counts < min(2, len(rows) - 1) and _is_count(rows[counts], 1):
        counts += 1
    if len(rows) > 1 and rows[0].filled == [str(len(rows) - 1)] * 2:
        counts = 1
    if not (read_matrix(rows[counts:], draft)):
        read_edges(_without_counts(rows, counts, draft), draft, bool(draft.directed))


def _read_neighbours(rows: list[Row], draft: Draft, is_from_networkx: bool) -> bool:
    """Returns False unless each node has one row, with its neighbours after it."""
    heads = {row.cells[0]: at for at, row in enumerate(rows)}
    widths = {len(row.filled) for row in rows[1:]}
    is_star = widths == {1} and len(rows[0].filled) > 1
    if len(heads) < len(rows) or not (len(widths) > 1 or is_star or is_from_networkx):
        return False
    if not all(name in heads for row in rows for name in row.filled):
        return False
    draft.lists_each_way, draft.line, one_way = True, 0, draft.directed is not False
    draft.doubt(_("Each line was read as a node and its neighbours, with no costs."))
    # networkx writes an undirected edge only on the first of its two nodes' lines.
    leads_back = any(heads[name] < at for at, row in enumerate(rows) for name in row.filled)
    if draft.directed is None and not (leads_back or any(row.one_way for row in rows)):
        one_way = False
        text = _("Edges were read as going both ways. If they are one-way, add the line: {line}")
        draft.doubt(text, line="directed")
    for draft.line, cells, _arrow in rows:
        draft.node(cells[0])
    for row in rows:
        for name in row.filled[1:]:
            draft.edge(row.cells[0], name, None, one_way)
    return True


def _is_count(row: Row, most: int) -> bool:
    cells = row.filled
    return row.one_way is None and 0 < len(cells) <= most and all(map(_COUNT.fullmatch, cells))


def read_edges(rows: list[Row], draft: Draft, one_way: bool) -> None:
    header, ends = [], (0, 1)
    if _has_header(rows):
        draft.line, header, rows = rows[0].line, rows[0].filled, rows[1:]
        ends = _ends(header, draft)
    others = [(at, key) for at, key in enumerate(header) if key and at not in ends]
    for draft.line, given, arrow in rows:
        cells = given + [""] * (len(header) + 3 - len(given))
        with draft.trying():
            source, target = cells[ends[0]], cells[ends[1]]
            if not (source and target) or any(cells[len(header) or 3 :]):
                raise _no_edge(given)
            values = {key: cells[at] for at, key in others}
            kind = values.get("Type", values.get("type", "")).lower()  # as Gephi saves it
            is_one_way = (one_way or kind == "directed") if arrow is None else arrow
            draft.edge(source, target, draft.cost_in(values) if header else cells[2], is_one_way)


def _no_edge(cells: list[str]) -> InputError:
    text = _("Can’t read {text!r} as an edge. Write it as A B 2, or A -> B 2.")
    if len(cells) > 3:
        text = _(
            "Can’t read {text!r}. An edge has two names and a cost. "
            "A matrix is square, with the same names for its rows and columns."
        )
    return InputError(text.format(text=" ".join(cells).strip()[:40]))


def _has_three_counts(rows: list[Row]) -> bool:
    """Says whether the first row counts the nodes and the edges, and has one more number."""
    if len(rows) < 4 or len(top := rows[0].filled) != 3 or not _is_count(rows[0], 3):
        return False
    used = {each for row in rows[1:] for each in row.cells[:2]}
    return {str(len(rows) - 1), str(len(used))} <= {*top} and not used >= {*top[:2]}


def _without_counts(rows: list[Row], counts: int, draft: Draft) -> list[Row]:
    """Skips the numbers of nodes and edges, and reads a last line that gives the start."""
    if not draft.ends and _has_three_counts(rows):
        draft.line = rows[0].line
        draft.doubt(_("This line was read as counts, and not as an edge."))
        return rows[1:]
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
        counted = range(int("0" not in used), int("0" not in used) + sizes[0])
        for node in counted if max(map(int, used)) in counted else ():  # some may have no edge
            draft.node(str(node))
    if tail:
        draft.line = tail.line
        draft.doubt(_("This line was read as the start, and any goal."))
        ends = zip(("start", "goal"), tail.filled, strict=False)
        draft.ends |= {role: ([name], tail.line) for role, name in ends}
    return body


def _has_header(rows: list[Row]) -> bool:
    if len(rows) < 2 or any(map(is_number, top := rows[0].filled)) or len(top) < 2:
        return False
    if any(name in row.cells[:2] for row in rows[1:] for name in top[:2] if name):
        return False
    is_named = key_for(SOURCES, tuple(top)) and key_for(TARGETS, tuple(top))
    below = rows[1].cells[: len(top)]
    return bool(is_named or _TWINS.fullmatch("\n".join(top[:2])) or any(map(is_number, below)))


def _ends(header: list[str], draft: Draft) -> tuple[int, int]:
    """Returns the columns of the source and the target."""
    source, target, cost = (key_for(words, tuple(header)) for words in (SOURCES, TARGETS, COSTS))
    draft.remarks.append(_("header row skipped"))
    if source and target and source != target:
        draft.is_sure = True
        return header.index(source), header.index(target)
    if header == ["A", "B", "C"]:  # a spreadsheet's own letters, as above a board
        draft.is_sure = False
    others = [at for at, key in enumerate(header) if key and key != cost]
    if {"x", "y"} <= {each.lower() for each in header} or not 2 <= len(others) <= 3 - bool(cost):
        raise InputError(_("Name the columns of the edges source, target and cost."))
    return others[0], others[1]
