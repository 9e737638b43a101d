"""Finds where a file gets its mazes and ends: it makes them itself, or reads them as input."""

import ast
import builtins
import re
from collections.abc import Iterable, Iterator
from copy import copy
from typing import Any

from game.student.recorder.searches.roles import SIZES, TYPED, Role, Slot, roles_by_name, state_role
from game.student.recorder.syntax import (
    NO_VALUE,
    OwnCalls,
    assignments,
    called_names,
    definitions,
    last_name,
    literal,
    name_called,
    nodes_of,
)

LOCAL_HOOK = "__stepwell_local__"

_MAKE, _MAZE = r"(create|make|gen|get|build|load|init|random)\w*", r"(maze|grid|map|board)_?"
MAKES_A_MAZE = re.compile(rf"_?{_MAKE}{_MAZE}\d*|{_MAZE}{_MAKE}", re.I)
_NUMBERS = Role.ROWS, Role.COLUMNS, Role.SIDE, Role.COORDINATE
_NO_SYMBOLS = "\n", "__main__"
_CASES = re.compile(r"t|tc|\w*(test|case)\w*", re.I)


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
    for node in nodes_of(ast.Assign, nodes):
        for target, value in assignments(node.targets[0], node.value):
            role = state_role(name := last_name(target))
            if isinstance(value, ast.List | ast.Tuple):
                plain, is_cell = literal(value), role in (Role.START, Role.GOAL)
                is_cell &= len(value.elts) == 2 and plain is not NO_VALUE
                if is_cell or (
                    is_table(plain) if role is Role.GRID else not role and is_maze(plain)
                ):
                    yield name, value
            elif isinstance(value, ast.Call) and role is Role.GRID:
                yield from [(name, value)] * bool(MAKES_A_MAZE.fullmatch(name_called(value)))


def is_table(value: Any) -> bool:
    rows = value if isinstance(value, list | tuple) else ()
    are_rows = (isinstance(row, list | tuple | str) and len(row) > 1 for row in rows)
    return len(rows) > 1 and all(are_rows)


def is_maze(rows: Any) -> bool:
    """Says whether a table has a few symbols, each many times. Colours and moves do not count."""
    if not (is_table(rows) and len(rows) > 2 and all(len(e) == len(rows[0]) > 2 for e in rows)):
        return False
    cells = [cell for row in rows for cell in row]
    are_triples = all(type(each) is tuple and len(each) == 3 for each in rows)
    if are_triples or re.fullmatch("#[0-9a-f]{6}", str(rows[-1]), re.I):
        return False
    return all(map(is_symbol, cells)) and 1 < len({*cells}) <= min(6, len(cells) // 3)


def is_symbol(value: Any) -> bool:
    is_short = type(value) is str and 0 < len(value) < 9
    return type(value) is int or (is_short and value not in _NO_SYMBOLS)


def typed_slots(tree: ast.Module) -> dict[Slot, tuple[Role, ...]]:
    """Returns each value that is read, in order. Those of one line have the same `own`."""
    readers = {"input", *["readline", "readlines", "read"] * ("stdin" in ast.dump(tree))}
    named = OwnCalls(tree).assigned.items()
    readers |= {name for name, value in named if getattr(value, "attr", "") in readers}
    wrappers = [each for each in definitions(tree) if isinstance(each.body[0], ast.Return)]
    readers |= {each.name for each in wrappers if readers & {*called_names(each)}}
    counts: dict[Slot, tuple[Role, ...]] = {}
    found: dict[Slot, tuple[Role, ...]] = {}
    for node in sorted(nodes_of(ast.stmt, ast.walk(tree)), key=lambda each: each.lineno):
        match node:
            case ast.For(_, value) if name_called(value) == "range":
                names = ["cases"]
            case ast.Assign([ast.Tuple(targets)], value):
                names = [*map(ast.unparse, targets)]
            case ast.Assign([ast.Name(name)], value):
                is_an_end = state_role(name) in (Role.START, Role.GOAL)
                names = [name] * (is_an_end or name_called(value) == "int")
            case ast.Assign(_, value) | ast.Expr(value) if name_called(value) != "input":
                names = []
            case _:
                continue
        if not readers & {*called_names(value)}:
            continue
        if not names:
            found[Slot(TYPED, "input()")] = (Role.TEXT,)
        elif len(names) == 1 and _CASES.fullmatch(names[0]):
            counts[Slot(TYPED, names[0], own=value)] = (Role.ONE,)  # it is read before any case
        else:
            found |= {Slot(TYPED, each, own=value): _options(each) for each in names}
    return counts | found if (Role.TEXT,) in found.values() else {}


def _options(name: str) -> tuple[Role, ...]:
    if (role := state_role(name)) in (Role.START, Role.GOAL):
        return (role,)
    named = [each for each in roles_by_name(name) if each in _NUMBERS]
    is_sure = len(name) > 1 and named and not SIZES & {*named}
    return tuple(named if is_sure else dict.fromkeys([*named, *_NUMBERS]))
