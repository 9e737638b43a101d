"""Finds what a program reads from its standard input, as for a site of exercises."""

import ast
import re

from game.student.recorder.definitions import called_names, definitions
from game.student.recorder.own_calls import OwnCalls, name_called
from game.student.recorder.searches.roles import SIZES, TYPED, Role, Slot, roles_by_name, state_role

_NUMBERS = Role.ROWS, Role.COLUMNS, Role.SIDE, Role.COORDINATE
_CASES = re.compile(r"t|tc|\w*(test|case)\w*", re.I)


def typed_slots(tree: ast.Module) -> dict[Slot, tuple[Role, ...]]:
    """Returns each value that is read, in order. Those of one line have the same `own`."""
    readers = {"input", *["readline", "readlines", "read"] * ("stdin" in ast.dump(tree))}
    named = OwnCalls(tree).assigned.items()
    readers |= {name for name, value in named if getattr(value, "attr", "") in readers}
    wrappers = [each for each in definitions(tree) if isinstance(each.body[0], ast.Return)]
    readers |= {each.name for each in wrappers if readers & {*called_names(each)}}
    counts: dict[Slot, tuple[Role, ...]] = {}
    found: dict[Slot, tuple[Role, ...]] = {}
    statements = (each for each in ast.walk(tree) if isinstance(each, ast.stmt))
    for node in sorted(statements, key=lambda each: each.lineno):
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
