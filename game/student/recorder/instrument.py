"""Adds the recorder's hooks to a syntax tree. The file itself is never changed.

A tracing function would miss a cache's hits, and Python removes it at a RecursionError.
"""

import ast
from collections.abc import Iterator

from game.student.recorder.syntax import definitions, name_called

LINE_HOOK, DEFINE_HOOK = "__stepwell_line__", "__stepwell_define__"
WAY_HOOK = "__stepwell_way__"


def instrument(module: ast.Module) -> None:
    """Wraps each function, and calls a hook before each line that a tracer would report."""
    for number, function in enumerate(definitions(module)):
        function.decorator_list.append(_hook(DEFINE_HOOK, number, function))
        has_docstring = ast.get_docstring(function, clean=False) is not None
        head, body = function.body[:has_docstring], function.body[has_docstring:]
        function.body = [*head, *_with_hooks(body, None)]
    for statement in module.body:  # so that a loop that never ends can be passed over
        _add_hooks_within(statement, None)


def _with_hooks(body: list[ast.stmt], loop: ast.For | None) -> Iterator[ast.stmt]:
    """`loop` is the for-loop that `continue` would go back to, if it is one."""
    for statement in body:
        _add_hooks_within(statement, loop)
        if not (
            isinstance(statement, ast.While | ast.Global | ast.Nonlocal) or _is_ours(statement)
        ):
            yield _line(statement)
        if isinstance(statement, ast.Continue) and loop:
            yield _line(loop)
        yield statement


def _add_hooks_within(statement: ast.stmt, loop: ast.For | None) -> None:
    match statement:
        case ast.For():
            statement.body = [*_with_hooks(statement.body, statement), _line(statement)]
            statement.orelse = [*_with_hooks(statement.orelse, loop)]
        case ast.While():
            test = ast.BoolOp(ast.Or(), [_line(statement).value, statement.test])
            statement.test = ast.copy_location(test, statement.test)
            statement.body = [*_with_hooks(statement.body, None)]
            statement.orelse = [*_with_hooks(statement.orelse, loop)]
        case ast.If() | ast.With() | ast.Try() | ast.TryStar() | ast.Match():
            parts = statement, *getattr(statement, "handlers", ()), *getattr(statement, "cases", ())
            for part in parts:
                for name in "body", "orelse", "finalbody":
                    if block := getattr(part, name, None):
                        header = [_line(part)] if isinstance(part, ast.ExceptHandler) else []
                        setattr(part, name, [*header, *_with_hooks(block, loop)])


def hook_statement(name: str, number: int, place: ast.AST) -> ast.Expr:
    return ast.copy_location(ast.Expr(_hook(name, number, place)), place)


def _is_ours(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and name_called(statement.value) == WAY_HOOK


def _line(statement: ast.stmt | ast.ExceptHandler) -> ast.Expr:
    return hook_statement(LINE_HOOK, statement.lineno, statement)


def _hook(name: str, number: int, place: ast.AST) -> ast.Call:
    call = ast.Call(ast.Name(name, ast.Load()), [ast.Constant(number)], [])
    for node in ast.walk(call):
        ast.copy_location(node, place)
    return call
