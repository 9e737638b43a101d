"""Chooses the top-level statements to run when only a file's definitions are wanted.

A script's own calls are left out, since they would take time and fill its caches. Those that build
something that the call needs are kept.
"""

import ast
from collections.abc import Iterator

from game.recorder.definitions import called_names, definitions, reachable_names

_DEFINING = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom


def statements_needed(module: ast.Module, call: ast.Expression) -> list[ast.stmt]:
    statements, reachable = list(_top_level(module)), reachable_names(module)
    traced = set(called_names(call)) & reachable.keys()
    needed = _names(call, ast.Load) - reachable.keys()
    for function in definitions(module):
        own = {each.arg for each in ast.walk(function) if isinstance(each, ast.arg)}
        needed |= _names(function, ast.Load) - own - _names(function, ast.Store) - reachable.keys()
    kept: list[ast.stmt] = []
    for statement in reversed(statements):
        calls, stored = (
            set(called_names(statement)) & reachable.keys(),
            _names(statement, ast.Store),
        )
        runs_traced = traced & calls.union(*(reachable[name] for name in calls))
        is_needed = bool(stored & (needed | reachable.keys())) or (
            not runs_traced and bool(_names(statement, ast.Load) & needed - stored)
        )
        if isinstance(statement, _DEFINING):
            kept.append(statement)
        elif not calls or is_needed:
            kept.append(statement)
            needed |= _names(statement, ast.Load) - reachable.keys() if stored & needed else set()
    return kept[::-1]


def statements_to_repeat(statements: list[ast.stmt]) -> list[ast.stmt]:
    """Returns those that define something, or that set or change a global which a function uses."""
    used: set[str] = set()
    kept: list[ast.stmt] = []
    for function in definitions(ast.Module(statements, [])):
        own = {each.arg for each in ast.walk(function) if isinstance(each, ast.arg)}
        used |= _names(function, ast.Load) - own
    for statement in reversed(statements):
        nodes = list(ast.walk(statement))
        owners = (each.value for each in nodes if isinstance(each, ast.Attribute | ast.Subscript))
        changed = _names(statement, ast.Store) | {getattr(each, "id", "") for each in owners}
        if changed & used or any(isinstance(each, _DEFINING) for each in nodes):
            kept.append(statement)
            used |= set() if isinstance(statement, ast.FunctionDef) else _names(statement, ast.Load)
    return kept[::-1]


def _top_level(module: ast.Module) -> Iterator[ast.stmt]:
    """Yields the file's statements, with those under its main guard in place of the guard."""
    for statement in module.body:
        if isinstance(statement, ast.If) and "__name__" in _names(statement.test, ast.Load):
            yield from statement.body
        else:
            yield statement


def _names(node: ast.AST, use: type[ast.expr_context]) -> set[str]:
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, use)}
