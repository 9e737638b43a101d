"""Finds the functions of a file that could be its solver or its search, without running it."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from game.recorder.definitions import called_names, definitions, reachable_names

_SOLVER_NAME = re.compile(r"hano|to[uw]e?r|toh|torre|t[uü]rm|solve|mov", re.I)
# The likeliest first.
_SEARCH_NAMES = (
    r"^search$",
    r"a_?star|estrel|etoile",
    r"dijk|ucs|uniform",
    r"bfs|breadth|shortest",
    r"dfs|depth|greedy|search|solve|find|path|route",
)


class Entry(NamedTuple):
    """A function, or a method of a class that can be made with no arguments."""

    name: str  # such as bfs, or Solution.bfs
    required: list[str]  # parameters
    optional: list[str]
    node: ast.FunctionDef

    def body_nodes(self, module: ast.Module) -> Iterator[ast.AST]:
        """Yields the syntax nodes of this function, and of those that it can lead to."""
        names = reachable_names(module)[self.node.name]
        for function in definitions(module):
            if function is self.node or function.name in names:
                yield from ast.walk(function)


def entries(module: ast.Module) -> list[Entry]:
    """Where a name is defined twice, the later one counts, as in Python."""
    found = {}
    for node in _outer_statements(module):
        if isinstance(node, ast.FunctionDef):
            found[node.name] = _entry(node.name, node, 0)
        elif isinstance(node, ast.ClassDef):
            methods = [
                _entry(f"{node.name}.{each.name}", each, int(not _is_static(each)))
                for each in node.body
                if isinstance(each, ast.FunctionDef)
            ]
            if not any(each.node.name == "__init__" and each.required for each in methods):
                found |= {each.name: each for each in methods if each.node.name[:2] != "__"}
    return list(found.values())


def entry_named(module: ast.Module, name: str) -> Entry | None:
    """A method may be named without its class, and a function by a second name, as in CS188."""
    for node in module.body:
        match node:
            case ast.Assign([ast.Name(alias)], ast.Name(original)) if alias == name:
                name = original
    return next((each for each in entries(module) if name in (each.name, each.node.name)), None)


def other_searches(module: ast.Module, chosen: Entry) -> list[str]:
    """Returns the functions that look like further searches of the same kind."""
    named = re.compile("|".join([*_SEARCH_NAMES[:-1], "dfs|depth|greedy"]), re.I)
    return [
        each.name
        for each in entries(module)
        if each.name != chosen.name and each.required == chosen.required and named.search(each.name)
    ]


def likely_solvers(module: ast.Module) -> list[Entry]:
    """A recursive function comes before any that only starts it, and may print a heading."""
    reachable = reachable_names(module)

    def rank(entry: Entry) -> tuple[bool, bool, bool]:
        name = entry.node.name
        asks = "input" in called_names(entry.node)
        return asks, name not in reachable[name], not _SOLVER_NAME.search(name)

    def may_solve(entry: Entry) -> bool:
        name = entry.node.name
        is_recursive = any(each in reachable[each] for each in reachable[name])
        has_loop = any(isinstance(each, ast.While | ast.For) for each in ast.walk(entry.node))
        return (is_recursive or has_loop) and bool(entry.required or entry.optional)

    unfinished = (each for each in entries(module) if len(each.required) == 4)
    return sorted([*filter(may_solve, entries(module))] or unfinished, key=rank)


def likely_searches(module: ast.Module) -> list[Entry]:
    def rank(entry: Entry) -> int:
        matches = (re.search(each, entry.node.name, re.I) for each in _SEARCH_NAMES)
        return next((index for index, match in enumerate(matches) if match), len(_SEARCH_NAMES))

    return sorted((each for each in entries(module) if each.required or each.optional), key=rank)


def looks_like_a_solver(module: ast.Module) -> bool:
    return any(
        _SOLVER_NAME.search(each.name) or len(each.required) == 4 for each in likely_solvers(module)
    )


def looks_like_a_search(module: ast.Module) -> bool:
    words = re.compile(r"grid|maze|board|graph|problem|start|goal", re.I)
    return any(words.search(" ".join(each.required)) for each in entries(module))


def _outer_statements(module: ast.Module) -> Iterator[ast.stmt]:
    for statement in module.body:
        yield from statement.body if isinstance(statement, ast.If) else [statement]


def _is_static(function: ast.FunctionDef) -> bool:
    return any(getattr(each, "id", "") == "staticmethod" for each in function.decorator_list)


def _entry(name: str, function: ast.FunctionDef, skipped: int) -> Entry:
    names = [each.arg for each in (*function.args.posonlyargs, *function.args.args)]
    required = len(names) - len(function.args.defaults)
    return Entry(name, names[skipped:required], names[max(skipped, required) :], function)
