"""Reads a graph from JSON, or from Python's dictionaries and lists. Nothing is run."""

import ast
import json
import re
import textwrap
import warnings
from typing import Any

from game.core.errors import InputError
from game.core.files.source import check_length
from game.core.i18n import _
from game.subjects.graph.files.draft import COSTS, SOURCES, TARGETS, Draft, is_number, number
from game.subjects.graph.files.tables import Row, read_table
from game.subjects.graph.files.words import add_h

_MEGABYTES_OF_PYTHON, _MEGABYTES_OF_JSON = 1, 24
_WORDS = {"true": True, "false": False, "null": None}
_EDGES = re.compile(r"edges|links|arcs|connections|(\w+_)?(graph|matrix)|adj\w*|edge_?list")
_H = re.compile(r"h|h_\w+|heuristic\w*")


class _Dict(dict[str, Any]):
    line = 0


class _List(list[Any]):
    line = 0


def read_literal(data: bytes, draft: Draft) -> None:
    check_length(len(data), _MEGABYTES_OF_JSON)
    try:
        if len(data) > _MEGABYTES_OF_PYTHON << 20:
            if not re.match(rb"\s*[\[{][^\']{99}", data):
                check_length(len(data), _MEGABYTES_OF_PYTHON)
            _read(json.loads(data), draft)
        else:
            _read(_parsed(data.decode(), draft), draft)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        draft.line = getattr(error, "lineno", None) or 0
        text = _("Can’t read this as Python or JSON. Check its brackets, commas and quotes.")
        raise InputError(text) from error


def _parsed(text: str, draft: Draft) -> Any:
    text = re.sub(r"(?m)^[ \t]*+(?://|```).*", "", text).translate(
        str.maketrans("‘’“”", "''\"\"") if not re.search("['\"]", text) else {}
    )
    with warnings.catch_warnings(action="ignore"):
        body = ast.parse(textwrap.dedent(text)).body
    named: dict[str, Any] = {}
    for each in body:
        if isinstance(each, ast.Assign | ast.AnnAssign) and each.value:
            target = each.targets[0] if isinstance(each, ast.Assign) else each.target
            named[ast.unparse(target).lower()] = _value(each.value, draft)
        elif isinstance(each, ast.Expr) and isinstance(each.value, ast.Dict | ast.List | ast.Tuple):
            return _value(each.value, draft)
        elif not isinstance(each, ast.Import | ast.ImportFrom):
            draft.line = each.lineno
            draft.doubt(_("This line isn’t an edge, so it was skipped."))
    tables = [key for key, value in named.items() if _is_many(value) and not _H.fullmatch(key)]
    if tables and not any(map(_EDGES.fullmatch, tables)):
        named["graph"] = named.pop(tables[0])
    return named


def _value(node: ast.expr | None, draft: Draft) -> Any:
    """Keeps the order of a set. A bare word is a name, and other code stays as its text."""
    made: _Dict | _List
    match node:
        case ast.Constant(value=str(text)):  # JSON writes an emoji as two halves
            return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        case ast.Constant(value=value):
            return value
        case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
            made = _List(_value(each, draft) for each in items)
        case ast.Dict(keys=keys, values=values):
            made = _Dict()
            for key, each in zip(keys, values, strict=True):
                if (name := _name(_value(key, draft))) in made:
                    draft.line = each.lineno
                    draft.doubt(_("{name} is a key twice. The last is used."), name=name[:40])
                made[name] = _value(each, draft)
        case ast.Call(func=ast.Name(id="dict" | "set"), args=[], keywords=keywords):
            made = _Dict((str(each.arg), _value(each.value, draft)) for each in keywords)
        case ast.Call(
            func=ast.Name(id="set" | "float") | ast.Attribute(attr="array"), args=[first]
        ):
            return _value(first, draft)
        case _:
            text = ast.unparse(node) if node else ""
            return _WORDS.get(text, re.sub(r"^\w+\.inf$", "inf", text))
    made.line = node.lineno
    return made


def _is_many(value: object) -> bool:
    return isinstance(value, dict | list)


def _name(value: object) -> str:
    if isinstance(value, list):
        return f"({', '.join(map(_name, value))})"
    return str(int(value) if isinstance(value, bool) else value)


def _field(record: dict[str, Any], keys: tuple[str, ...]) -> str | None:
    record = record["data"] if isinstance(record.get("data"), dict) else record  # Cytoscape's
    lower = {key.lower(): value for key, value in record.items()}
    return next((_name(lower[key]) for key in keys if lower.get(key) is not None), None)


def _read(value: Any, draft: Draft, one_way: bool = False) -> None:
    draft.line = getattr(value, "line", 0)
    if isinstance(value, dict):
        parts = {key.lower(): each for key, each in value.items()}
        keys = [key for key in parts if _EDGES.fullmatch(key) and _is_many(parts[key])]
        if keys := sorted(keys, key=lambda key: key.endswith("graph")):
            _read_parts(parts, keys[0], draft)
        elif (
            len(parts) == 1
            and isinstance(inner := next(iter(parts.values())), dict)
            and all(map(_is_many, inner.values()))
        ):
            _read(inner, draft)
        else:
            _read_neighbours(value, draft)
    elif isinstance(value, list):
        rows = [Row(getattr(each, "line", 0), _cells(each)) for each in value]
        if len({len(row.cells) for row in rows}) > 1 or any(row.cells[:1] == [""] for row in rows):
            if all(
                isinstance(each, list) and all(map(is_number, row.cells))
                for each, row in zip(value, rows, strict=True)
            ):
                raise InputError(
                    _("Write the neighbours as a dictionary, such as {example}.").format(
                        example="{'A': {'B': 2}}"
                    )
                )
        arrow = one_way if value and isinstance(value[0], dict) else None
        read_table([row._replace(one_way=arrow) for row in rows], draft, one_way, is_typed=False)


def _cells(edge: Any) -> list[str]:
    if isinstance(edge, dict):
        return [_field(edge, keys) or "" for keys in (SOURCES, TARGETS, COSTS)]
    items = edge if isinstance(edge, list) else [edge]
    return [_field(each, COSTS) or "" if isinstance(each, dict) else _name(each) for each in items]


def _read_parts(parts: dict[str, Any], key: str, draft: Draft) -> None:
    """Reads an object that has the edges under one key, and perhaps nodes, h, start and goal."""
    nodes, edges, labels = parts.get("nodes") or parts.get("vertices"), parts[key], {}
    listed = nodes if isinstance(nodes, list) and not key.endswith("matrix") else []
    for at, node in enumerate(listed):
        record = node if isinstance(node, dict) else {"id": node}
        name = _field(record, ("id", "key", "name", "label")) or str(at)
        if isinstance(edges, list) and edges and isinstance(edges[0], dict):
            if _field(record, ("id", "key")) is None and isinstance(edges[0].get("source"), int):
                labels[str(at)], name = name, str(at)  # D3 gives the places of the nodes
        draft.node(name)
        if h := _field(record, ("h", "heuristic")):
            add_h(draft.h, name, number(h))
    _read(edges, draft, parts.get("directed") is True)
    if listed and len(draft.nodes) > len(listed):
        draft.line = 0
        draft.doubt(
            _("{node} is on an edge, but not in the list of nodes."),
            node=list(draft.nodes)[len(listed)],
        )
    if isinstance(nodes, list) and not listed and len(nodes) == len(draft.nodes):
        labels = {str(at): _name(each) for at, each in enumerate(nodes)}
    draft.use_labels(labels)
    if parts.get("directed") is False:
        draft.edges = [edge._replace(one_way=False) for edge in draft.edges]
    for word, value in parts.items():
        draft.line = getattr(value, "line", 0)
        if _H.fullmatch(word) and isinstance(value, dict):
            for name, h in value.items():
                add_h(draft.h, name, number(_name(h)))
        elif match := re.fullmatch(r"(start|goal)(_?node|_?state)?s?", word):
            is_one = not isinstance(value, list) or _name(value) in draft.nodes
            given = [value] * (value is not None) if is_one else value
            draft.ends[match[1]] = list(map(_name, given)), draft.line
        elif word != key and _EDGES.fullmatch(word) and _is_many(value) and word != "graph":
            draft.doubt(_("This line isn’t an edge, so it was skipped."))


def _read_neighbours(table: dict[str, Any], draft: Draft) -> None:
    if table and all(
        re.fullmatch(r"\([^,]+, [^,]+\)", key) and not _is_many(table[key]) for key in table
    ):
        for key, cost in table.items():  # {("A", "B"): 2}
            source, target = key[1:-1].split(", ")
            draft.edge(source, target, _name(cost), False)
        return
    draft.lists_each_way = True
    for name in table:
        draft.node(name)
    both = [
        e
        for v in table.values()
        if isinstance(v, list)
        for e in v
        if isinstance(e, list) and len(e) == 2
    ]
    known = [sum(_name(each[at]) in table for each in both) for at in (0, 1)]
    is_cost_first = known[1] == len(both) > known[0] * 2 or (known[0] == 0 < known[1])
    for source, around in table.items():
        draft.line = getattr(around, "line", draft.line)
        if not _is_many(around) and around is not None:
            text = _("Write the neighbours as a dictionary, such as {example}.")
            raise InputError(text.format(example="{'A': {'B': 2}}"))
        for item in map(list, around.items()) if isinstance(around, dict) else around or ():
            if isinstance(item, dict):
                target = _field(item, (*TARGETS, "node", "neighbor", "neighbour", "id", "name"))
                item = (
                    [target, item] if target else [each for pair in item.items() for each in pair]
                )
            elif not isinstance(item, list) or _name(item) in table:
                item = [item]
            elif is_cost_first and isinstance(around, list):
                item = item[::-1]
            cells = _cells(item) or [""]
            with draft.trying():
                draft.edge(source, cells[0], " ".join(cells[1:]), True)
    if draft.is_trial and not any(edge.target < len(table) for edge in draft.edges):
        draft.is_sure = False
