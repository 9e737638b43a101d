"""Reads how a file calls its own functions, which is the best guide to what they take."""

import ast
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

NO_VALUE: Any = object()
_MOST_NAMES_FOLLOWED = 3


class OwnCalls:
    def __init__(self, tree: ast.Module) -> None:
        self._tree = tree
        self.assigned: dict[str, ast.expr] = {}  # the first value that each name is given
        nodes = (each for each in ast.walk(tree) if isinstance(each, ast.Assign | ast.AnnAssign))
        for node in sorted(nodes, key=lambda each: (each.col_offset > 0, each.lineno)):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                parts: Any = (getattr(each, "elts", ()) for each in (target, node.value))
                for name, value in [(target, node.value), *zip(*parts, strict=False)]:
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
        calls = (each for each in ast.walk(self._tree) if isinstance(each, ast.Call))
        for call in sorted(calls, key=lambda each: each.lineno):
            match call.func:
                case ast.Attribute(ast.Name(owner), method) if owner != "self":
                    if method == name:
                        return called.get(owner, [])
                    called.setdefault(owner, []).extend([method] * (not call.args))
        return []

    def resolved(self, value: ast.expr) -> ast.expr:
        for _name in range(_MOST_NAMES_FOLLOWED):
            value = self.assigned.get(value.id, value) if isinstance(value, ast.Name) else value
        return value


def name_called(node: ast.AST | None) -> str:
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "id", None) or str(getattr(function, "attr", ""))


def literal(node: ast.AST | None) -> Any:
    """Returns the value that an expression spells out, or else NO_VALUE."""
    with suppress(ValueError, TypeError, RecursionError, MemoryError):
        return ast.literal_eval(node) if isinstance(node, ast.expr) else NO_VALUE
    return NO_VALUE
