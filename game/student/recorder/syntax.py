"""Reads a file's syntax: its functions, which call which, and with what. Both processes use it."""

import ast
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from typing import Any, TypeVar

Node = TypeVar("Node", bound=ast.AST)
NO_VALUE: Any = object()
_MOST_NAMES_FOLLOWED = 3
_FRONTIER = {"pop", "popleft", "heappop", "heappush", "dequeue", "remove", "put"}


def parse(source: str, name: str = "<file>") -> ast.Module:
    """Parses a file. A lambda that is given a name becomes a function of that name."""
    module: ast.Module = ast.parse(source, name)
    for node in ast.walk(module) if "lambda" in source else ():
        for field in "body", "orelse":
            if isinstance(block := getattr(node, field, None), list):
                block[:] = [
                    _as_definition(part) for each in block for part in _with_lambdas_split(each)
                ]
    return module


def definitions(tree: ast.AST) -> list[ast.FunctionDef]:
    """Returns the functions in the order by which both processes number them."""
    found = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    return sorted(found, key=lambda node: (node.lineno, node.col_offset))


def called_names(node: ast.AST) -> Iterator[str]:
    """Returns the name of each function or method that is called anywhere in a node."""
    return filter(None, map(name_called, ast.walk(node)))


def with_callees(some: Iterable[ast.AST], trees: Iterable[ast.Module]) -> list[ast.AST]:
    """Adds the nodes of each function in those files that these nodes can lead to."""
    nodes, waiting = list(some), [each for tree in trees for each in definitions(tree)]
    called = {*map(name_called, nodes)}
    while function := next((each for each in waiting if each.name in called), None):
        waiting.remove(function)
        nodes += ast.walk(function)
        called.update(called_names(function))
    return nodes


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

    def functions_calling(self, name: str) -> list[ast.FunctionDef]:
        return [each for each in self.functions if each.name in self.callers[name]]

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


def _with_lambdas_split(statement: ast.stmt) -> list[ast.stmt]:
    """Gives a plain assignment to each lambda that is annotated, or is one of several values."""
    parts: list[ast.stmt]
    match statement:
        case ast.AnnAssign(ast.Name() as name, kind, ast.Lambda() as function):
            parts = [ast.AnnAssign(name, kind, None, 1), ast.Assign([name], function)]
        case ast.Assign([ast.Tuple(names)], ast.Tuple(values)) if _can_be_split(names, values):
            parts = [ast.Assign([name], value) for name, value in zip(names, values, strict=True)]
        case _:
            return [statement]
    return [ast.copy_location(each, statement) for each in parts]


def _can_be_split(names: list[ast.expr], values: list[ast.expr]) -> bool:
    """Says whether some are lambdas, and no value could see a name that was assigned before it."""
    functions = nodes_of(ast.Lambda, values)
    early = [each for function in functions for each in nodes_of(ast.Name, ast.walk(function.args))]
    others = (each for each in values if each not in functions)
    is_plain = len(nodes_of(ast.Name, names)) == len(names) == len(values) and not early
    return bool(functions) and is_plain and all(literal(each) is not NO_VALUE for each in others)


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


class OwnCalls:
    """How a file calls its own functions, which is the best guide to what they take."""

    def __init__(self, tree: ast.Module) -> None:
        self._tree = tree
        self.assigned: dict[str, ast.expr] = {}  # the first value that each name is given
        nodes = (each for each in ast.walk(tree) if isinstance(each, ast.Assign | ast.AnnAssign))
        for node in sorted(nodes, key=lambda each: (each.col_offset > 0, each.lineno)):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                for name, value in assignments(target, node.value):
                    if isinstance(name, ast.Name) and value:
                        self.assigned.setdefault(name.id, value)

    def arguments(self, name: str, parameters: Sequence[str]) -> dict[str, ast.expr]:
        """Returns what the first call from outside a function or a class gives each parameter."""
        waiting: list[ast.AST] = [self._tree]
        while waiting:
            node = waiting.pop()
            if isinstance(node, ast.Call) and name_called(node) == name:
                given = dict(zip(parameters, node.args, strict=False))
                given |= {each.arg: each.value for each in node.keywords if each.arg}
                return {parameter: self.resolved(value) for parameter, value in given.items()}
            if not (isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == name):
                waiting += reversed(list(ast.iter_child_nodes(node)))
        return {}

    def methods_before(self, name: str) -> list[str]:
        """Returns what the file calls on an object, with no arguments, before this method."""
        called: dict[str, list[str]] = {}
        for call in sorted(nodes_of(ast.Call, ast.walk(self._tree)), key=lambda each: each.lineno):
            match call.func:
                case ast.Attribute(ast.Name(owner), method) if owner != "self":
                    if method == name:
                        return called.get(owner, [])
                    called.setdefault(owner, []).extend([method] * (not call.args))
        return []

    def constant(self, value: ast.expr) -> Any:
        """Returns the value that an expression spells out or names, or else NO_VALUE."""
        return literal(self.resolved(value))

    def resolved(self, value: ast.expr) -> ast.expr:
        for _name in range(_MOST_NAMES_FOLLOWED):
            value = self.assigned.get(value.id, value) if isinstance(value, ast.Name) else value
        return value


def assignments(target: ast.expr, value: ast.expr | None) -> list[tuple[ast.expr, Any]]:
    """Returns the pair itself, and the pairs of its parts, as in `a, b = 1, 2`."""
    parts = zip(getattr(target, "elts", ()), getattr(value, "elts", ()), strict=False)
    return [(target, value), *parts]


def last_name(node: object) -> str:
    """Returns the name of a variable or of an attribute, or else ""."""
    return getattr(node, "id", None) or str(getattr(node, "attr", ""))


def name_called(node: ast.AST | None) -> str:
    return last_name(node.func) if isinstance(node, ast.Call) else ""


def nodes_of(kind: type[Node], nodes: Iterable[ast.AST]) -> list[Node]:
    return [each for each in nodes if isinstance(each, kind)]


def has_a_frontier(code: ast.AST) -> bool:
    return any(_FRONTIER & {*called_names(each)} for each in nodes_of(ast.While, ast.walk(code)))


def is_ordering(test: ast.Compare) -> bool:
    return isinstance(test.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE)


def positional_parameters(function: ast.FunctionDef) -> tuple[list[str], list[str]]:
    """Returns the required ones and the optional ones."""
    names = [each.arg for each in (*function.args.posonlyargs, *function.args.args)]
    required = len(names) - len(function.args.defaults)
    return names[:required], names[required:]


@cache
def values_returned(function: ast.FunctionDef) -> list[ast.expr | None]:
    """Returns what it may return or yield."""
    return [each.value for each in ast.walk(function) if isinstance(each, ast.Return | ast.Yield)]


def returns_a_value(function: ast.FunctionDef) -> bool:
    """Says whether it may return or yield more than a constant, such as True or None."""
    return not all(isinstance(each, ast.Constant | None) for each in values_returned(function))


def literal(node: ast.AST | None) -> Any:
    """Returns the value that an expression spells out, or else NO_VALUE."""
    with suppress(ValueError, TypeError, RecursionError, MemoryError):
        return ast.literal_eval(node) if isinstance(node, ast.expr) else NO_VALUE
    return NO_VALUE
