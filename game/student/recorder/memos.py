"""Finds the memo that a function keeps by hand, and the arguments that it only passes on."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from game.student.recorder.syntax import CallGraph, name_called, nodes_of, positional_parameters

STORE_HOOK = "__stepwell_store__"


class Habits(NamedTuple):
    """What a function's source says of its parameters."""

    names: list[str]  # of those that may be given by position
    memos: set[str]  # they may also be defaults, globals or attributes
    passed_on: set[str]  # each recursive call gives them by their own names, or leaves them out


def habits_of(graph: CallGraph) -> list[Habits]:
    """Also adds a hook to each store in a memo, so call it before the tree is compiled."""
    calls: dict[str, list[ast.Call]] = {name: [] for name in graph.recursive}
    for function in (each for each in graph.functions if each.name in graph.recursive):
        for call in nodes_of(ast.Call, _own_nodes(function)):
            calls.get(name_called(call), []).append(call)
    found = []
    for function in graph.functions:
        required, optional = positional_parameters(function)
        names = [name for name in (*required, *optional) if name not in ("self", "cls")]
        passed_on = _passed_on(names, calls[function.name]) if function.name in calls else set()
        found.append(Habits(names, _hooked_memos(function), passed_on))
    return found


def _passed_on(names: list[str], calls: list[ast.Call]) -> set[str]:
    kept = set(names)
    for call in calls:
        by_keyword = ((each.arg, each.value) for each in call.keywords)
        for name, value in *zip(names, call.args, strict=False), *by_keyword:
            if not (isinstance(value, ast.Name) and value.id == name):
                kept.discard(name or "")
    return kept


def _hooked_memos(function: ast.FunctionDef) -> set[str]:
    """A memo is stored in, is tested, and gives what the function returns."""
    nodes = list(_own_nodes(function))
    assigned = [(each.targets[0], each.value) for each in nodes_of(ast.Assign, nodes)]
    assigned += [(each.target, each.value) for each in nodes_of(ast.NamedExpr, nodes)]
    copies = {
        (target.id, _read_from(value)) for target, value in assigned if isinstance(target, ast.Name)
    }

    def sources(value: ast.AST | None) -> set[str]:
        if isinstance(value, ast.Name):
            return {value.id} | {store for name, store in copies if name == value.id}
        return {_read_from(value), _spelled(value)}

    returns = (each.value for each in nodes_of(ast.Return, nodes))
    returned = {store for value in returns for store in sources(value)}
    tests: list[ast.AST] = [each.test for each in nodes if isinstance(each, ast.If | ast.IfExp)]
    tests += [part for each in nodes_of(ast.Try, nodes) for part in each.body]
    tested = {store for test in tests for part in ast.walk(test) for store in sources(part)}
    memos: set[str] = set()
    for store in (each for each in nodes if isinstance(each, ast.Assign | ast.AugAssign)):
        targets = store.targets if isinstance(store, ast.Assign) else [store.target]
        if written := set(map(_read_from, targets)) & returned & tested - {""}:
            hook = ast.copy_location(ast.Name(STORE_HOOK, ast.Load()), store.value)
            store.value = ast.copy_location(ast.Call(hook, [store.value], []), store.value)
            memos |= written
    return memos


def _read_from(value: ast.AST | None) -> str:
    """Returns `memo` for memo[i][j] or memo.get(key), and "" for any other kind of value."""
    match value:
        case ast.Subscript(inner) | ast.Call(ast.Attribute(inner, "get")):
            return _read_from(inner) or _spelled(inner)
    return ""


def _spelled(value: ast.AST | None) -> str:
    match value:
        case ast.Name(name):
            return name
        case ast.Attribute(ast.Name(owner), name):
            return f"{owner}.{name}"
    return ""


def _own_nodes(function: ast.FunctionDef) -> Iterator[ast.AST]:
    waiting: list[ast.AST] = list(function.body)
    while waiting:
        if not isinstance(node := waiting.pop(), ast.FunctionDef):
            yield node
            waiting += ast.iter_child_nodes(node)
