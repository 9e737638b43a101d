"""Finds the functions that a file defines, and which call which. Both processes use it."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache


def parse(source: str, name: str = "<file>") -> ast.Module:
    """Parses a file. A lambda that is given a name becomes a function of that name."""
    module: ast.Module = ast.parse(source, name)
    for node in ast.walk(module) if "lambda" in source else ():
        for field in "body", "orelse":
            if isinstance(block := getattr(node, field, None), list):
                block[:] = map(_as_definition, block)
    return module


def definitions(tree: ast.AST) -> list[ast.FunctionDef]:
    """Returns the functions in the order by which both processes number them."""
    found = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    return sorted(found, key=lambda node: (node.lineno, node.col_offset))


def called_names(node: ast.AST) -> Iterator[str]:
    """Yields the name of each function or method that is called anywhere in a node."""
    for call in ast.walk(node):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
            yield call.func.id
        elif isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute):
            yield call.func.attr


class CallGraph:
    """Which functions call which, by their names. Each question takes linear time."""

    def __init__(self, tree: ast.AST) -> None:
        self.functions = definitions(tree)
        self.callees: dict[str, set[str]] = {each.name: set() for each in self.functions}
        self.callers: dict[str, set[str]] = {name: set() for name in self.callees}
        for function in self.functions:
            body = (each for each in function.body if not isinstance(each, ast.FunctionDef))
            for name in (name for each in body for name in called_names(each)):
                if name in self.callees:
                    self.callees[function.name].add(name)
                    self.callers[name].add(function.name)

    def reached_from(self, names: Iterable[str]) -> set[str]:
        """Returns these functions, and all that they can lead to."""
        return _reached(self.callees, names)

    def leading_to(self, names: Iterable[str]) -> set[str]:
        """Returns these functions, and all that can lead to them."""
        return _reached(self.callers, names)

    @cached_property
    def recursive(self) -> set[str]:
        """Finds the functions that are on a cycle, with Kosaraju's algorithm."""
        seen, finished = set[str](), list[str]()
        waiting = [(name, False) for name in self.callees]
        while waiting:
            name, is_finished = waiting.pop()
            if is_finished:
                finished.append(name)
            elif name not in seen:
                seen.add(name)
                waiting += [(name, True), *((each, False) for each in self.callees[name])]
        unplaced, found = dict(self.callers), set[str]()
        for name in reversed(finished):
            component = _reached(unplaced, [name])
            found |= component if len(component) > 1 else component & self.callees[name]
            for each in component:
                del unplaced[each]
        return found


call_graph = lru_cache(maxsize=4)(CallGraph)


def _reached(edges: Mapping[str, set[str]], names: Iterable[str]) -> set[str]:
    seen, waiting = set(), list(names)
    while waiting:
        if (name := waiting.pop()) in edges and name not in seen:
            seen.add(name)
            waiting += edges[name]
    return seen


def _as_definition(statement: ast.stmt) -> ast.stmt:
    match statement:
        case ast.Assign([ast.Name(name)], ast.Lambda() as function):
            decorators = []
        case ast.Assign([ast.Name(name)], ast.Call(cache, [ast.Lambda() as function], [])) if (
            name in called_names(function)
        ):
            decorators = [cache]
        case _:
            return statement
    (definition,) = definitions(ast.parse("def _(): pass"))
    definition.name, definition.args, definition.decorator_list = name, function.args, decorators
    definition.body = [ast.copy_location(ast.Return(function.body), function.body)]
    return ast.copy_location(definition, statement)
