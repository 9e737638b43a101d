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
from game.subjects.graph.files.draft import (
    MOST_CELLS,
    MOST_LINES,
    SOURCES,
    TARGETS,
    Draft,
    is_number,
    key_for,
    number,
    too_large,
)
from game.subjects.graph.files.matrix import read_matrix
from game.subjects.graph.files.tables import read_edges
from game.subjects.graph.files.words import Row

_MEGABYTES_OF_PYTHON, _MEGABYTES_OF_JSON = 1, 24
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_WORDS = {"true": True, "false": False, "null": None}
_EDGES = re.compile(
    r"edges|links|elements|arcs|connections|(\w+_)?(graph|matrix)|adj\w*|edge_?list"
)
_AROUND = "neighbors", "neighbours", "edges", "connections", "adjacent", "children", "links"
_NAMES = "id", "key", "name", "label", "node", "neighbor", "neighbour", "city"
_PAIR = re.compile(r"\([^,]+, [^,]+\)")
_H = re.compile(r"h|h_\w+|heuristic\w*")


_OTHER = re.compile(rf"{_H.pattern}|nodes|vertices|start\w*|goal\w*|visited|queue")


class _Dict(dict[str, Any]):
    line = 0


class _List(list[Any]):
    line = 0


def read_literal(data: bytes, draft: Draft) -> None:
    check_length(len(data), _MEGABYTES_OF_JSON)
    if data.count(b"[") + data.count(b"{") > MOST_LINES or data.count(b",") > MOST_CELLS:
        raise too_large()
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


def closed(start: str) -> str:
    """Makes the start of a large file whole, by ending it after its last closing bracket."""
    start, waiting = start[: max(map(start.rfind, ")]}")) + 1], []
    for mark in re.findall(r"""[][(){}]|"[^"\n]*+"|'[^'\n]*+'""", start):
        if mark in _CLOSING:
            waiting.append(_CLOSING[mark])
        elif waiting[-1:] == [mark]:
            waiting.pop()
    return start + "".join(reversed(waiting))


def _parsed(text: str, draft: Draft) -> Any:
    text = re.sub(r"(?m)^[ \t]*+(?://|```).*", "", text)
    if not re.search("['\"]", text):  # a word processor curled the quotes
        text = re.sub("[‘’“”]", '"', text)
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
    tables = [key for key in named if _is_many(named[key]) and not _OTHER.fullmatch(key)]
    if not any(map(_EDGES.fullmatch, tables)):
        named = {key + "_graph" * (key in tables): value for key, value in named.items()}
    return named if tables else []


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


def _flat(record: dict[str, Any]) -> dict[str, str]:
    inner = (each for key in ("data", "attributes") if isinstance(each := record.get(key), dict))
    record = record | next(inner, {})  # as Cytoscape and Graphology save it
    return {key: _name(each) for key, each in record.items() if each is not None}


def _take(values: dict[str, str], words: tuple[str, ...]) -> str:
    return values.pop(key_for(words, tuple(values)) or "", "")


def _read(value: Any, draft: Draft, one_way: bool = False) -> None:
    draft.line = getattr(value, "line", 0)
    if isinstance(value, dict):
        parts = {key.lower(): each for key, each in value.items()}
        keys = [key for key in parts if _EDGES.fullmatch(key) and _is_many(parts[key])]
        if keys:
            _read_parts(parts, sorted(keys, key=lambda key: key.endswith("graph")), draft)
        elif _is_many(nodes := parts.get("nodes") or parts.get("vertices")):
            _read_neighbours(_records(nodes), draft)
            _read_settings(parts, draft)
        elif all(_PAIR.fullmatch(key) and not _is_many(cost) for key, cost in value.items()):
            _read([[*key[1:-1].split(", "), cost] for key, cost in value.items()], draft, one_way)
        else:
            _read_neighbours(value, draft)
        return
    if value and isinstance(value[0], dict) and _key_of_neighbours(value[0]):
        _read_neighbours(_records(value), draft)
        return
    rows = [Row(getattr(each, "line", 0), _cells(each, draft) or [""]) for each in value]
    if any(isinstance(each, dict) for each in value):
        draft.is_sure = True  # if it has a source and a target
        read_edges(rows, draft, one_way)
    elif not read_matrix(rows, draft):
        # Such lists could be edges, or the neighbours of nodes 0, 1, 2 and so on.
        is_nested = any(_is_many(each) and each and isinstance(each[0], list) for each in value)
        if is_nested or len({len(row.cells) for row in rows}) > 1:
            raise _no_dictionary()
        read_edges(rows, draft, one_way)


def _no_dictionary() -> InputError:
    text = _("Write the neighbours as a dictionary, such as {example}.")
    return InputError(text.format(example="{'A': {'B': 2}}"))


def _cells(edge: Any, draft: Draft) -> list[str]:
    if isinstance(edge, dict):
        values = _flat(edge)
        return [_take(values, SOURCES), _take(values, TARGETS), draft.cost_in(values) or ""]
    return [
        draft.cost_in(_flat(each)) or "" if isinstance(each, dict) else _name(each)
        for each in (edge if isinstance(edge, list) else [edge])
    ]


def _read_parts(parts: dict[str, Any], keys: list[str], draft: Draft) -> None:
    """Reads an object that has the edges under a key, and perhaps nodes, h, start and goal."""
    nodes = _records(parts.get("nodes") or parts.get("vertices"))
    names = list(nodes)
    _read(parts[keys[0]], draft, parts.get("directed") is True)
    # A matrix, and D3, give the places of the nodes in their list.
    places = {str(at): name for at, name in enumerate(names)}
    if draft.nodes.keys() <= places.keys() and not any(map(is_number, names)):
        draft.use_labels(places)
    elif names and (extra := sorted(draft.nodes.keys() - set(names))):
        draft.line = 0
        draft.doubt(_("{node} is on an edge, but not in the list of nodes."), node=extra[0])
    for name, node in nodes.items():
        draft.describe(name, _flat(node))
    if parts.get("directed") is False:
        draft.edges = [edge._replace(one_way=False) for edge in draft.edges]
    if any(key != "graph" for key in keys[1:]):
        draft.line = 0
        draft.doubt(_("The file has several graphs. The first is used."))
    _read_settings(parts, draft)


def _records(nodes: Any) -> dict[str, dict[str, Any]]:
    if isinstance(nodes, dict):
        return {name: each if isinstance(each, dict) else {} for name, each in nodes.items()}
    listed = [n if isinstance(n, dict) else {"id": n} for n in nodes] if _is_many(nodes) else []
    return {_take(_flat(each), _NAMES) or str(at): each for at, each in enumerate(listed)}


def _read_settings(parts: dict[str, Any], draft: Draft) -> None:
    for word, value in parts.items():
        draft.line = getattr(value, "line", 0)
        if _H.fullmatch(word) and isinstance(value, dict):
            for name, h in value.items():
                draft.add_h(name, number(_name(h)))
        elif match := re.fullmatch(r"(start|goal)(_?node|_?state)?s?", word):
            is_one = not isinstance(value, list) or _name(value) in draft.nodes
            given = [value] * (value is not None) if is_one else value
            draft.ends[match[1]] = list(map(_name, given)), draft.line


def _key_of_neighbours(record: object) -> str | None:
    keys = [key for key in record if _is_many(record[key])] if isinstance(record, dict) else []
    return key_for(_AROUND, tuple(keys))


def _read_neighbours(table: dict[str, Any], draft: Draft) -> None:
    draft.lists_each_way = True
    if key := next(filter(None, map(_key_of_neighbours, table.values())), None):
        for name, record in table.items():  # each node is a record, with its neighbours in it
            draft.describe(name, _flat(record) if isinstance(record, dict) else {})
        table = {name: e.get(key) if isinstance(e, dict) else e for name, e in table.items()}
    for name, around in table.items():
        draft.line = getattr(around, "line", draft.line)
        draft.node(name)
    lists = [each for each in table.values() if isinstance(each, list)]
    pairs = [pair for each in lists for pair in each if isinstance(pair, list) and len(pair) == 2]
    first, second = (sum(_name(each[at]) in table for each in pairs) for at in (0, 1))
    is_cost_first = second == len(pairs) > first * 2 or first == 0 < second
    for source, around in table.items():
        draft.line = getattr(around, "line", draft.line)
        if not _is_many(around) and around is not None:
            raise _no_dictionary()
        for item in map(list, around.items()) if isinstance(around, dict) else around or ():
            is_turned = is_cost_first and isinstance(around, list)
            name, *cost = _cells(_neighbour(item, table, is_turned), draft) or [""]
            draft.edge(source, name, " ".join(cost), True)
    draft.is_sure = any(edge.target < len(table) for edge in draft.edges)
    if draft.edges and not draft.is_sure:
        draft.line = 0
        draft.doubt(_("No neighbour is also a key. Check that this is a dictionary of neighbours."))


def _neighbour(item: Any, table: dict[str, Any], is_cost_first: bool) -> list[Any]:
    """Returns its name, and then any cost."""
    if isinstance(item, dict):
        values = _flat(item)
        name = _take(values, TARGETS + _NAMES) if item.keys().isdisjoint(table) else ""
        return [name, values] if name else [*item, *item.values()]
    if not isinstance(item, list) or _name(item) in table:
        return [item]
    return item[::-1] if is_cost_first else item
