"""Finds the mazes and ends that a file makes for itself, and lets a call replace them."""

import ast
import builtins
import re
from collections.abc import Iterable, Iterator
from copy import copy
from typing import Any

from game.student.recorder.own_calls import NO_VALUE, literal, name_called
from game.student.recorder.searches.roles import Role, state_role

LOCAL_HOOK = "__stepwell_local__"

_MAKE, _MAZE = r"(create|make|gen|get|build|load|init|random)\w*", r"(maze|grid|map|board)_?"
MAKES_A_MAZE = re.compile(rf"_?{_MAKE}{_MAZE}\d*|{_MAZE}{_MAKE}", re.I)


def add_local_hooks(module: ast.Module) -> None:
    vars(builtins)[LOCAL_HOOK] = lambda name, value: value
    for name, value in list(written_out(ast.walk(module))):
        # Changing the node itself saves finding the place that holds it.
        hook = ast.Call(ast.Name(LOCAL_HOOK, ast.Load()), [ast.Constant(name), copy(value)], [])
        if isinstance(value, ast.Call):
            value.func, value.args, value.keywords = hook.func, hook.args, []
        else:
            value.elts = [ast.Starred(hook, ast.Load())]
    ast.fix_missing_locations(module)


def written_out(nodes: Iterable[ast.AST]) -> Iterator[tuple[str, ast.List | ast.Tuple | ast.Call]]:
    """Yields each variable that is given a fixed maze or end, with that value."""
    for node in (each for each in nodes if isinstance(each, ast.Assign)):
        parts: Any = (getattr(each, "elts", ()) for each in (node.targets[0], node.value))
        for target, value in [(node.targets[0], node.value), *zip(*parts, strict=False)]:
            role = state_role(name := getattr(target, "id", None) or getattr(target, "attr", ""))
            if isinstance(value, ast.List | ast.Tuple):
                plain, is_cell = literal(value), role in (Role.START, Role.GOAL)
                is_cell &= len(value.elts) == 2 and plain is not NO_VALUE
                if is_cell or (role is Role.GRID and is_table(plain)):
                    yield name, value
            elif isinstance(value, ast.Call) and role is Role.GRID:
                yield from [(name, value)] * bool(MAKES_A_MAZE.fullmatch(name_called(value)))


def is_table(value: Any) -> bool:
    rows = value if isinstance(value, list | tuple) else ()
    return len(rows) > 1 and all(
        isinstance(row, list | tuple | str) and len(row) > 1 for row in rows
    )
