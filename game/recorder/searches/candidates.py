"""Lists the conventions that a function might follow, from its text. The likeliest is first."""

import ast
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import permutations, product
from typing import Any

from game.recorder.entries import Entry
from game.recorder.searches.calling import COLUMNS_NAME, ROWS_NAME, Convention, Role

USUAL_SYMBOLS: list[tuple[Any, Any]] = [(1, 0), (0, 1), ("#", "."), ("#", " ")]  # wall and floor

_HEURISTIC = re.compile(r"h|h_?f\w*|\w*heur\w*", re.I)
_START = re.compile(r"start\w*|src|source|begin\w*|origin|init\w*", re.I)
_GOAL = re.compile(r"goal\w*|end\w*|dest\w*|dst|target|finish", re.I)
_BOARD = re.compile(r"\w*(grid|maze|board|graph|matrix|map|arr)\w*", re.I)
_START_MARKS, _GOAL_MARKS = (*"SsAO", 2), (*"EGBXFeg*", 2, 3, 9)
_MOST_CONSTANTS = 7
_COORDINATES = Role.START_FIRST, Role.START_SECOND, Role.GOAL_FIRST, Role.GOAL_SECOND
_GRID, _START_ROLE, _GOAL_ROLE = Role.GRID, Role.START, Role.GOAL
# By the number of arguments, apart from a heuristic and the board's size.
_LAYOUTS: dict[int, list[tuple[Role, ...]]] = {
    1: [(Role.PROBLEM,), (_GRID,)],
    2: [(_GRID, _START_ROLE), (_START_ROLE, _GRID)],
    3: [
        *(
            (*ends[:at], board, *ends[at:])
            for board in (Role.GRAPH, _GRID)
            for at in (0, 2, 1)
            for ends in [(_START_ROLE, _GOAL_ROLE)]
        ),
        (_GRID, *_COORDINATES[:2]),
    ],
    5: [(_GRID, *_COORDINATES), (*_COORDINATES, _GRID)],
}


def layouts(entry: Entry) -> list[tuple[Role, ...]]:
    """Returns the roles that its arguments might have."""
    names = list(entry.required)
    for name in entry.optional:
        is_wanted = any(each.fullmatch(name) for each in (_START, _GOAL, _BOARD))
        if not (is_wanted or (_HEURISTIC.fullmatch(name) and len(names) == 1)):
            break
        names.append(name)
    extras = [_extra_role(name) if len(names) not in (1, 3) else None for name in names]
    if len(names) == 5 and not {Role.ROWS, Role.COLUMNS} <= set(extras):
        extras = [None] * len(names)
    rest = [name for name, extra in zip(names, extras, strict=True) if extra is None]
    places = [
        next((at for at, name in enumerate(rest) if pattern.fullmatch(name)), None)
        for pattern in (_START, _GOAL)
    ]
    is_goal_first = places[0] is not None and places[1] is not None and places[1] < places[0]
    swapped = {_START_ROLE: _GOAL_ROLE, _GOAL_ROLE: _START_ROLE} if is_goal_first else {}
    found = []
    possible = _LAYOUTS.get(len(rest), [])
    for layout in [each for each in possible if not _misfits(rest, each)] or possible:
        roles = (swapped.get(role, role) for role in layout)
        found.append(tuple(extra or next(roles) for extra in extras))
    return found


def grid_conventions(
    module: ast.Module, entry: Entry, roles: Sequence[Role], symbols: Sequence[tuple[Any, Any]]
) -> Iterator[Convention]:
    constants = _constants(module, entry, most=None)
    has_start = _START_ROLE in roles or Role.START_FIRST in roles
    has_goal = _GOAL_ROLE in roles or Role.GOAL_FIRST in roles
    starts = [None] if has_start else [each for each in _START_MARKS if each in constants]
    goals = [None] if has_goal else [each for each in _GOAL_MARKS if each in constants]
    words = {getattr(node, "attr", None) or getattr(node, "name", "") for node in ast.walk(module)}
    kinds = [(tuple, False), *[(tuple, True)] * bool(words & {"numpy", "shape"}), (list, False)]
    ways = product(kinds, _sizes(module, entry), product(starts, goals), symbols, (False, True))
    for (cell_type, is_array), sizes, marks, (wall, floor), is_xy in ways:
        if not {wall, floor} & (set(marks) - {None}):
            yield Convention(
                entry, tuple(roles), wall, floor, is_xy, cell_type, is_array, marks, sizes
            )


def symbol_pairs(module: ast.Module, entry: Entry) -> list[tuple[Any, Any]]:
    """Returns values for a wall and a floor: the usual ones, and those that the code tests for."""
    constants = _constants(module, entry, _MOST_CONSTANTS)
    usual = sorted(USUAL_SYMBOLS, key=lambda pair: isinstance(pair[0], str) != ("#" in constants))
    pairs = [*usual, *permutations(constants, 2)]
    for each in constants:
        wall, floor = ("#", ".") if isinstance(each, str) else (1, 0)
        pairs += (each, floor), (wall, each)
    alike = (pair for pair in pairs if isinstance(pair[0], str) == isinstance(pair[1], str))
    return [pair for pair in dict.fromkeys(alike) if pair[0] != pair[1]]


def has_walled_maze(module: ast.Module) -> bool:
    """Says whether the file writes out a maze whose outer cells are all the same."""
    for node in ast.walk(module):
        with suppress(ValueError, TypeError, LookupError, RecursionError, MemoryError):
            value: Any = ast.literal_eval(node) if isinstance(node, ast.List | ast.Constant) else ()
            rows = value.strip().splitlines() if isinstance(value, str) else value
            outer = [*rows[0], *rows[-1], *(row[at] for row in rows for at in (0, -1))]
            # An entrance and an exit may be gaps in the wall.
            if min(len(rows), len(rows[0])) > 2 and outer.count(rows[-1][0]) >= len(outer) - 4:
                return bool(rows[-1][0])
    return False


def has_usual_names(convention: Convention) -> bool:
    patterns = {_GRID: _BOARD, _START_ROLE: _START, _GOAL_ROLE: _GOAL}
    names = dict(zip(convention.roles, convention.entry.required, strict=False))
    return all(each.fullmatch(names.get(role, "?")) for role, each in patterns.items())


def symbols_text(wall: Any, floor: Any) -> str:
    return json.dumps([wall, floor], ensure_ascii=False)


def _extra_role(name: str) -> Role | None:
    patterns = {Role.HEURISTIC: _HEURISTIC, Role.ROWS: ROWS_NAME, Role.COLUMNS: COLUMNS_NAME}
    return next((role for role, pattern in patterns.items() if pattern.fullmatch(name)), None)


def _misfits(names: Sequence[str], roles: Sequence[Role]) -> int:
    """Counts the arguments whose names suggest the board where a cell is given, or the reverse."""
    return sum(
        bool(_START.fullmatch(name) or _GOAL.fullmatch(name))
        if role in (_GRID, Role.GRAPH)
        else bool(_BOARD.fullmatch(name))
        for name, role in zip(names, roles, strict=True)
    )


def _constants(module: ast.Module, entry: Entry, most: int | None) -> list[Any]:
    """Returns the small values that are compared with something, those of the function first."""
    named = {
        target.id: node.value
        for node in ast.walk(module)
        if isinstance(node, ast.Assign)
        for target in node.targets
        if isinstance(target, ast.Name)
    }
    tests = [node for node in entry.body_nodes(module) if isinstance(node, ast.Compare)]
    tests.sort(key=lambda test: not isinstance(test.left, ast.Subscript))
    sides: list[Any] = [side for test in tests for side in (*test.comparators, test.left)]
    sides += [*entry.node.args.defaults, *named.values(), *ast.walk(module)]
    found: list[Any] = []
    for side in sides:
        with suppress(ValueError, TypeError, RecursionError, MemoryError):
            value = ast.literal_eval(named.get(getattr(side, "id", ""), side))
            is_group = isinstance(value, tuple | list | set | str) and 1 < len(value) < 5
            found += [*value] * is_group + [value]
    small = (each for each in found if type(each) is int or (type(each) is str and len(each) < 9))
    return [each for each in dict.fromkeys(small) if each != ""][:most]


def _sizes(module: ast.Module, entry: Entry) -> list[tuple[tuple[str, Role], ...]]:
    """Returns the ways in which globals that the function reads might hold the board's size."""
    nodes = list(entry.body_nodes(module))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {node.id for node in names if isinstance(node.ctx, ast.Store)}
    read = sorted({node.id for node in names} - own)
    known = [(name, role) for name in read if (role := _extra_role(name))]
    if sizes := tuple(each for each in known if each[1] is not Role.HEURISTIC):
        return [sizes]
    short = [name for name in read if re.fullmatch(r"[nmrchw]|(grid_|maze_)?size", name, re.I)]
    if len(short) == 2:
        sides = permutations((Role.ROWS, Role.COLUMNS))
        return [(), *(tuple(zip(short, each, strict=True)) for each in sides)]
    return [(), ((short[0], Role.SIDE),)] if len(short) == 1 else [()]
