"""Guesses which objects a search takes, and which of their attributes hold its board."""

import ast
import re

from game.student.recorder.entries import Entry
from game.student.recorder.program import Program, parameters
from game.student.recorder.searches.roles import (
    BOARDS,
    FUNCTIONS,
    SELF,
    Role,
    Slot,
    likeliest_role,
    roles_by_name,
    state_role,
)
from game.student.recorder.syntax import last_name, name_called, nodes_of

_NO_CLASS = ""  # the file only uses the object, so any that has those attributes will do


class Objects:
    def __init__(self, program: Program, entry: Entry, nodes: list[ast.AST]) -> None:
        self._program, self._entry, self._classes = program, entry, program.classes()
        self._attributes = nodes_of(ast.Attribute, nodes)
        self._calls = {each.func: each for each in nodes if isinstance(each, ast.Call)}

    def guesses(self) -> list[dict[str, str]]:
        """Each gives the class of some parameters. The surest is first."""
        entry = self._entry
        names = [*entry.required, *parameters(self._classes.get(entry.owner, object))[0]]
        names = [each for each in names if Role.DRAWING not in roles_by_name(each)]
        found: list[dict[str, str]] = [{}]
        for guess in self._shown_class, self._board_class, self._cell_class:
            more = {each: kind for each in names if (kind := guess(each)) is not None}
            found += [found[-1] | more] * (not more.items() <= found[-1].items())
        return [each | ({SELF: entry.owner} if entry.owner else {}) for each in found]

    def attributes(self, classes: dict[str, str]) -> dict[Slot, Role]:
        """Returns those that may hold the board, its size or an end."""
        found = {}
        for owner, kind in classes.items():
            own = _names_in(self._classes.get(kind, object))
            inner = [each for each in self._read_from(SELF) if each.attr in own]
            for node in inner + self._read_from(owner) * (owner != SELF):
                call, role = self._calls.get(node), _attribute_role(node.attr)
                # A method of the user's own is part of what is checked, so it is never replaced.
                is_free = kind == _NO_CLASS or not (call or role in FUNCTIONS)
                if role and is_free and not (owner == SELF and node.attr.strip("_") in classes):
                    found[owner, node.attr] = Slot(owner, node.attr, True, call), role
        return dict(found[key] for key in sorted(found))

    def _read_from(self, owner: str) -> list[ast.Attribute]:
        """An object may keep a parameter under the same name, as in `self._maze.width`."""
        return [each for each in self._attributes if last_name(each.value).strip("_") == owner]

    def _shown_class(self, parameter: str) -> str | None:
        """Goes by the file's own call, by a type hint, or by the parameter's name."""
        entry, calls = self._entry, self._program.own_calls
        if parameter in entry.required:
            own = calls.arguments(entry.node.name, entry.required)
        else:
            own = calls.arguments(entry.owner, parameters(self._classes[entry.owner])[0])
        hints = (each.annotation for each in entry.node.args.args if each.arg == parameter)
        names = [name_called(own.get(parameter))]
        names += (ast.unparse(each).strip("'") for each in hints if each)
        names += (name for name in self._classes if name.lower() == parameter.lower())
        is_free = (name for name in names if parameter in entry.required or name != entry.owner)
        return next((name for name in is_free if name in self._classes), None)

    def _board_class(self, parameter: str) -> str | None:
        """Goes by what the search reads from it."""
        read = self._read_from(parameter)
        used = {each.attr for each in read} - {*dir(list), "shape"}
        if not used or likeliest_role(parameter) in (Role.START, Role.GOAL):
            return None
        plain = _NO_CLASS if BOARDS & {*map(_attribute_role, used)} else None
        fitting = (name for name, kind in self._classes.items() if used <= _names_in(kind))
        needs_a_class = plain is None or any(each in self._calls for each in read)
        others = (each for each in fitting if each != self._entry.owner)
        return next(others, plain) if needs_a_class else plain

    def _cell_class(self, parameter: str) -> str | None:
        """An end may be of a class such as Point, if the search reads that class's coordinates."""
        if likeliest_role(parameter) not in (Role.START, Role.GOAL):
            return None
        used = {each.attr for each in self._attributes}
        for name, kind in self._classes.items():
            given = (each for some in parameters(kind) for each in some if each in used)
            roles = [*map(likeliest_role, given)]
            is_a_cell = roles.count(Role.COORDINATE) == 2 or Role.START in roles
            if is_a_cell and name != self._entry.owner and Role.GRID not in roles:
                return name
        return None


def _names_in(kind: type) -> set[str]:
    """Returns its methods and fields, and the attributes that any of its methods uses."""
    codes = (getattr(getattr(kind, each, None), "__code__", None) for each in dir(kind))
    names = [*dir(kind), *(name for each in codes if each for name in each.co_names)]
    return {each.removeprefix(f"_{kind.__name__}") for each in names}


def _attribute_role(name: str) -> Role | None:
    if (role := likeliest_role(name)) in FUNCTIONS and role is not Role.DRAWING:
        return role
    return state_role(re.sub("^get_?", "", name))
