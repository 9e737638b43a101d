"""The entry point for reading a graph. The format is detected from the content."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from game.core.errors import InputError
from game.core.files.source import (
    UNDECODED,
    Source,
    check_length,
    errors_prefixed_with,
    opening,
    plain_utf8,
)
from game.core.i18n import _, grouped, ngettext
from game.subjects.graph.files.cs188 import read_cs188
from game.subjects.graph.files.dot import read_dot
from game.subjects.graph.files.draft import MOST_LINES, Draft, is_number, on_line, too_large
from game.subjects.graph.files.graphml import read_graphml
from game.subjects.graph.files.literal import closed, read_literal
from game.subjects.graph.files.typed import read_typed
from game.subjects.graph.files.words import hidden, read_pairs
from game.subjects.graph.model.graph import LARGEST_NUMBER, Edge, Graph

_SAMPLE = 1 << 16  # bytes
_REMARKS = r"(?:\s++|(?:#|//|```|import |from \w+ import )[^\n]*+|/\*.*?\*/)*+"
_ASSIGNED = r"[\w.]++(?:: (?:dict|list)[^=\n]*+)? *+= *+"
_FORMATS: dict[Callable[[bytes, Draft], None], str] = {
    read_graphml: r"\s*+<.*?(?<=[<:])graphml[\s>]",
    read_dot: rf'(?i:{_REMARKS}(?:strict\s+)?(?:di)?graph\b\s*+(?:"[^"]*+"|[\w.]*+){_REMARKS}\{{)',
    read_cs188: r'.*?^graph: *"""',
    read_literal: rf"{_REMARKS}(?:\{{|\[\s*+[\[({{]"
    rf"|(?:{_ASSIGNED}[^\n]*+{_REMARKS})*?{_ASSIGNED}(?:[\w.]++\()?[\[{{(])",
}
# How JSON or Python begins, if it has a list of edges, or a first key that is also a neighbour.
_GRAPH_LITERAL = re.compile(
    r"""(?s).*?"(?:edges|links)"\s*:\s*\[|[^{]*+\{\s*+(["'][^"']++["'])\s*:\s*[\[{].*?\1"""
)


class GraphReading(NamedTuple):
    graph: Graph
    start: int
    goals: tuple[int, ...]
    note: str  # how the file was understood
    warnings: list[str]


def read_graph(source: Source, directed: bool | None = None) -> GraphReading:
    """Reads a graph in any format. The note, and any error, begins with the source's name."""
    draft = Draft()
    draft.directed = directed
    with errors_prefixed_with(source.name), _lines_named(draft):
        check_length(len(source.data))
        read = _reader_for(opening(source.data, _SAMPLE))
        # XML says what its encoding is.
        data = source.data if read is read_graphml else _text(source.data, draft)
        if read in (read_typed, read_cs188) and data.count(b"\n") > MOST_LINES:
            raise too_large()
        read(data, draft)
        draft.line = 0
        graph = _graph(draft, directed)
        start, goals = _ends(graph, draft, "start")[0], _ends(graph, draft, "goal")
    nodes, edges = len(graph.names), len(graph.edges)
    size = _("{nodes} and {edges}").format(
        nodes=ngettext("{count} node", "{count} nodes", nodes).format(count=grouped(nodes)),
        edges=ngettext("{count} edge", "{count} edges", edges).format(count=grouped(edges)),
    )
    parts = [size, _("directed") if graph.is_directed else _("undirected"), *draft.remarks]
    warnings = [f"{source.name}: {doubt}" for doubt in draft.doubts.values()]
    return GraphReading(graph, start, goals, f"{source.name}: {', '.join(parts)}", warnings)


def looks_like_a_graph(source: Source) -> bool:
    """Says whether the file begins as a graph does, even one with a mistake in it."""
    text, is_whole = opening(source.data, _SAMPLE), len(source.data) <= _SAMPLE
    read, draft = _reader_for(text), Draft(is_trial=True, is_cut=not is_whole)
    if read not in (read_typed, read_literal):
        return True
    if not is_whole:
        text = closed(text) if read is read_literal else text.rpartition("\n")[0]
    try:
        read(plain_utf8(text.encode()), draft)
    except InputError:
        return read is read_literal and bool(_GRAPH_LITERAL.match(text))
    if draft.is_sure is not None or not draft.edges:
        return bool(draft.is_sure and draft.edges)
    # A narrow board, or a list of cells, has symbols for names, and repeats its pairs.
    distinct = {edge[:2] for edge in draft.edges if edge.source != edge.target}
    if len(distinct) < 0.7 * len(draft.edges) or not all(re.search(r"\w", n) for n in draft.nodes):
        return False
    digits = [int(name) for name in draft.nodes if name in {*"0123456789"}]
    if len(digits) == len(draft.nodes) < max(digits, default=0) - 1 and not draft.ends:
        return False  # weights skip numbers, and nodes seldom do
    is_joined = max(Counter(node for pair in distinct for node in pair).values()) > 1
    return bool(draft.ends or draft.h or (is_joined and not _is_table_of_values(draft)))


def read_h(text: str) -> dict[str, float]:
    """Reads pairs such as `S=6,A=4`, on one line or on many."""
    draft = Draft()
    with _lines_named(draft):
        lines = _text(text.encode(errors="replace"), draft).decode().split("\n")
        for at, line in enumerate(map(hidden, lines), 1):
            draft.line = at if len(lines) > 1 else 0
            line = re.sub(r"(?i)^(?:h|heuristics?)\s*(?::(?=.*[=:])|=(?=\s*\{))", "", line)
            is_header = at == 1 and any(lines[1:]) and re.fullmatch(r"[^0-9=\0]*", line)
            if not is_header and not re.fullmatch("(?i)end of input", line):
                read_pairs(line, draft)
    if not draft.h:
        raise InputError(
            _("Can’t read {text!r} as h. Write it as S=6, A=4.").format(text=text[:40])
        )
    return draft.h


@contextmanager
def _lines_named(draft: Draft) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(on_line(draft.line, str(error))) from error


def _reader_for(start: str) -> Callable[[bytes, Draft], None]:
    start = plain_utf8(start.replace("\0", " ").encode()).decode()
    found = (read for read, form in _FORMATS.items() if re.match(form, start, re.S | re.M))
    return next(found, read_typed)


def _text(data: bytes, draft: Draft) -> bytes:
    data = plain_utf8(data)
    if (at := data.find(UNDECODED.encode())) >= 0:
        draft.line = data.count(b"\n", 0, at) + 1
        draft.doubt(_("Some letters can’t be read. Save the file as UTF-8."))
        draft.line = 0
    return data


def _is_table_of_values(draft: Draft) -> bool:
    """Says whether each line gives a name and a number, as a file of h does."""
    numbers = [bool(is_number(name)) for name in draft.nodes]
    return all(numbers[e.target] and not numbers[e.source] and e.cost == 1 for e in draft.edges)


def _graph(draft: Draft, directed: bool | None) -> Graph:
    if len(draft.edges) > 1 and _is_table_of_values(draft):
        draft.doubt(_("Each edge joins a name to a number. Write a cost after two names."))
    names = tuple(draft.nodes)
    seen: dict[str, str] = {}
    for name in names:
        if (other := seen.setdefault(name.casefold().rstrip(".:"), name)) != name:
            draft.doubt(_("{one} and {other} are two different nodes."), one=other, other=name)
    points = tuple(draft.positions.get(node, (LARGEST_NUMBER, 0)) for node in range(len(names)))
    has_points = all(abs(x) + abs(y) < LARGEST_NUMBER for x, y in points) and len(set(points)) > 1
    bare, h = Graph(names), {}
    for name, value in draft.h.items():
        if (node := bare.node_named(name)) is None:
            draft.line = draft.lines_of_h.get(name, 0)
            text = _("{node} has an h, but it isn’t a node of the graph.")
            raise InputError(text.format(node=name))
        h[node] = value
    if h and len(h) < len(names):
        missing = next(name for node, name in enumerate(names) if node not in h)
        draft.doubt(_("Some nodes, such as {node}, have no h, so it is 0."), node=missing)
    values = tuple(h.get(node, 0) for node in range(len(names))) if h else ()
    graph = Graph(names, _edges(draft, bare, directed), values, points if has_points else ())
    graph.check()
    return graph


def _edges(draft: Draft, bare: Graph, directed: bool | None) -> tuple[Edge, ...]:
    """Keeps the cheapest way from each node to another, in the place of the first."""
    size, edges = len(bare.names), draft.edges
    cheapest: dict[int, float] = {}
    for at, edge in enumerate(edges):
        if directed is not None:
            edge = edges[at] = edge._replace(one_way=directed)
        source, target, cost, one_way = edge
        for way in (source * size + target, target * size + source)[: 2 - one_way]:
            if cheapest.setdefault(way, cost) != cost:
                cheapest[way] = min(cheapest[way], cost)
                text = _("{edge} has two costs. The cheaper is kept.")
                if not one_way and directed is None:
                    text = _("{edge} has two costs. The cheaper is kept. Is --directed missing?")
                draft.doubt(text, edge=bare.edge_name(edge))
    is_mirrored = (
        draft.lists_each_way
        and not directed
        and all(cheapest.get(way % size * size + way // size) == c for way, c in cheapest.items())
    )
    kept = []
    for source, target, _cost, one_way in edges:
        there = cheapest.pop(source * size + target, None)
        back = None if one_way and not is_mirrored else cheapest.pop(target * size + source, None)
        if there is not None:
            is_both = there == back or (source == target and (is_mirrored or not one_way))
            kept.append(Edge(source, target, there, not is_both))
        if back is not None and back != there:
            kept.append(Edge(target, source, back, True))
    return tuple(kept)


def _ends(graph: Graph, draft: Draft, role: str) -> tuple[int, ...]:
    """Returns the start, or the goals. It chooses one if the file doesn't."""
    if role not in draft.ends:
        found = (graph.node_named(name) for name in (role, role[0].upper()))
        node = next(
            (n for n in found if n is not None), 0 if role == "start" else len(graph.names) - 1
        )
        text = _("start chosen at {node}") if role == "start" else _("goal chosen at {node}")
        draft.remarks.append(text.format(node=graph.names[node]))
        return (node,)
    names, draft.line = draft.ends[role]
    if (
        graph.node_named(whole := " ".join(names)) is not None
        and not set(names) <= draft.nodes.keys()
    ):
        names = [whole]
    if role == "start" and len(set(names)) != 1:
        raise InputError(_("Give one start."))
    nodes = []
    for name in names:
        if (each := graph.node_named(name)) is None:
            raise InputError(_("The graph has no node named {node!r}.").format(node=name[:40]))
        nodes.append(each)
    return tuple(dict.fromkeys(nodes))
