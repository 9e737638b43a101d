"""Reads a path, distances or an order out of what a search on a graph left behind."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum
from itertools import groupby
from math import inf
from numbers import Real
from typing import Any, NamedTuple

from game.student.recorder.graphs.calling import GraphCall
from game.student.recorder.searches.answers import SAYS_NO, chain_to
from game.student.recorder.searches.readings import PRINTED, RETURNED, parent_field

_NUMBER = r"(?<![\w.])-?\d+(?:\.\d+)?(?:e\+?\d+)?\b|\b(?i:inf|infinity|none)\b|∞"
_NODE_FIELDS = "name", "id", "key", "label", "state", "node", "vertex", "value", "val", "data"
_MOST_PARTS, _MOST_LABELS = 6, 8

Key = tuple[Any, ...]  # a place, and the way to a value in it


class Form(StrEnum):
    PATH = "path"
    PATHS = "paths"  # to each node
    PARENTS = "parents"
    DISTANCES = "distances"
    LENGTH = "length"
    ORDER = "order"
    REACHED = "reached"  # the nodes, in no order
    VERDICT = "verdict"


class Reading(NamedTuple):
    key: Key
    form: Form
    is_backward: bool = False
    omits_start: bool = False


def values_of(call: GraphCall) -> dict[Key, Any]:
    """Returns each value that may be an answer."""
    found: dict[Key, Any] = {(at,): each for at, each in call.places.items()}
    whole = call.places.get(RETURNED)
    fields = whole if isinstance(whole, dict) else getattr(whole, "__dict__", {})
    parts = enumerate(whole) if isinstance(whole, tuple | list) else fields.items()
    found |= {(RETURNED, key): each for key, each in [*parts][:_MOST_PARTS]}
    found |= {(PRINTED, *key): each for key, each in _printed(call)}
    for key, table in [*found.items()]:  # each node may have a record, such as (cost, parent)
        records = table if isinstance(table, dict) else {}
        for node, record in records.items():
            named = record if isinstance(record, dict) else getattr(record, "__dict__", {})
            for field, each in enumerate(record) if type(record) is tuple else named.items():
                found.setdefault((*key, "each", field), {})[node] = each
    return found


def claim_of(call: GraphCall, reading: Reading, value: Any) -> Any:
    """Returns nodes for an order, or else a dictionary by node. None if it can't be read so."""
    with suppress(TypeError, ValueError, LookupError):
        return _claim(call, reading, value.tolist() if hasattr(value, "tolist") else value)
    return None


def _claim(call: GraphCall, reading: Reading, value: Any) -> Any:
    goal = call.case.goal
    match reading.form:
        case Form.ORDER:
            return [call.case.start] * reading.omits_start + _nodes(call, value)
        case Form.REACHED if isinstance(value, set | frozenset):
            return {_node(call, each): True for each in value}
        case Form.REACHED:
            return {node: True for node, each in _table(call, value).items() if each is True}
        case Form.VERDICT:
            is_yes = value is True or (
                isinstance(value, str) and value and not SAYS_NO.search(value)
            )
            return {goal: True} if is_yes else {}
        case Form.LENGTH | Form.DISTANCES:
            table = {goal: value} if reading.form is Form.LENGTH else _table(call, value)
            return {node: float(each) for node, each in table.items() if _is_number(each)}
        case Form.PARENTS:
            parents = _table(call, value)
            paths = {node: _chain(call, parents, node) for node in parents}
        case _:
            table = {goal: value} if reading.form is Form.PATH else _table(call, value)
            listed = ((node, each) for node, each in table.items() if each and each != inf)
            paths = {node: _path(call, reading, each) for node, each in listed}
    return {node: path for node, path in paths.items() if len(path) > 1}


def _path(call: GraphCall, reading: Reading, value: Any) -> list[int]:
    field, start = parent_field(value), call.case.start
    nodes = _nodes(call, chain_to(value, field, call.case.size + 1) if field else value)
    nodes = [node for node, _repeats in groupby(nodes[:: -1 if reading.is_backward else 1])]
    if not reading.omits_start:
        return nodes
    return [] if nodes[:1] == [start] else [start, *nodes]


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _node(call: GraphCall, value: Any) -> int:
    inner = value[:1] if isinstance(value, tuple) else ()
    for each in (value, *inner, *(getattr(value, name, None) for name in _NODE_FIELDS)):
        with suppress(TypeError, KeyError):
            return call.nodes[None if isinstance(each, bool) else each]
    raise ValueError


def _nodes(call: GraphCall, value: Any) -> list[int]:
    if isinstance(value, str):
        is_joined = value.isalpha() and value.isupper()
        value = [*value] if is_joined else re.findall(r"\w+", value)
    if not isinstance(value, list | tuple | deque):
        raise TypeError
    return [_node(call, each) for each in value]


def _table(call: GraphCall, value: Any) -> dict[Any, Any]:
    if isinstance(value, dict):
        return {call.nodes[key]: each for key, each in value.items() if key in call.nodes} or {
            _node(call, key): each for key, each in value.items()
        }
    if not isinstance(value, list | tuple):
        raise TypeError
    if len(value) == call.case.size:
        return dict(enumerate(value))
    return {node: value[name] for node, name in enumerate(call.names)}


def _chain(call: GraphCall, parents: dict[int, Any], node: int) -> list[int]:
    """Returns no nodes unless the parents lead to the start."""
    path = [node]
    with suppress(KeyError, ValueError):
        while path[-1] != call.case.start and len(path) <= len(parents):
            path.append(_node(call, parents[path[-1]]))
    return path[::-1] if path[-1] == call.case.start else []


def _printed(call: GraphCall) -> Iterator[tuple[Key, Any]]:
    """Lines with the same words belong together, such as each "Distance to B is 3"."""
    has_words = isinstance(call.names[0], str)
    token = re.compile(_NUMBER + r"|\b(?:[A-Z]|N\d+)\b(?!\*)" * has_words)
    groups: dict[str, list[list[Any]]] = {}
    for line in call.places.get(PRINTED, "").splitlines():
        line = " ".join(line) if re.fullmatch("[A-Z]+", line) else line
        if row := [_token(call, each) for each in token.findall(line)]:
            groups.setdefault(re.sub(r"[\W_]", "", token.sub("", line)), []).append(row)
    for label, rows in [*groups.items()][:_MOST_LABELS]:
        every = [each for row in rows for each in row]
        numbers = [each for each in every if _is_number(each)]
        yield (label, "numbers"), numbers
        yield (label, "pairs"), dict(zip(every[::2], every[1::2], strict=False))
        for at in 0, -1:
            said = (([*filter(_is_number, row)] or [inf])[at] for row in rows)
            yield (label, "number", at), min(said)
        for node, cost in (0, 1), (-2, -1), (0, -1), (1, 2):
            pairs = [(row[node], row[cost]) for row in rows if len(row) > max(1, cost)]
            # It may print each cost that it tries for a node. The lowest is then its answer.
            pairs.sort(key=lambda pair: -pair[1] if _is_number(pair[1]) else 0)
            yield (label, node, cost), dict(pairs)
        for name, items in ("first", rows[0]), ("last", rows[-1]), ("all", every):
            nodes = [each for each in items if isinstance(each, str) or not has_words]
            for first, last in (0, None), (1, None), (2, None), (0, -1), (2, -1):
                yield (label, name, first, last), nodes[first:last]


def _token(call: GraphCall, text: str) -> Any:
    if text in call.nodes and isinstance(call.names[0], str):
        return text
    try:
        return int(text) if text.isdigit() else float(text)
    except ValueError:
        return text if len(text) == 1 and text.isalpha() else inf
