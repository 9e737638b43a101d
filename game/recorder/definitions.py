"""Finds the functions that a file defines. Both processes number them in the same way."""

import ast
from collections.abc import Iterator


def definitions(tree: ast.AST) -> list[ast.FunctionDef]:
    found = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    return sorted(found, key=lambda node: (node.lineno, node.col_offset))


def called_names(node: ast.AST) -> Iterator[str]:
    """Yields the name of each function or method that is called anywhere in a node."""
    for call in ast.walk(node):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
            yield call.func.id
        elif isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute):
            yield call.func.attr


def reachable_names(tree: ast.AST) -> dict[str, set[str]]:
    """Returns, for each function's name, the names of the functions that it can lead to."""
    functions = definitions(tree)
    direct: dict[str, set[str]] = {function.name: set() for function in functions}
    for function in functions:
        for statement in function.body:
            if not isinstance(statement, ast.FunctionDef):
                direct[function.name] |= set(called_names(statement)) & direct.keys()
    reachable = {}
    for name, callees in direct.items():
        seen, waiting = set(callees), list(callees)
        while waiting:
            waiting += (new := direct[waiting.pop()] - seen)
            seen |= new
        reachable[name] = seen
    return reachable


def recursive_names(tree: ast.AST) -> set[str]:
    return {name for name, reached in reachable_names(tree).items() if name in reached}
