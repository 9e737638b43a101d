"""Makes a grid of the file's own node objects, as pygame tutorials have, and puts walls on it."""

import inspect
import re
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from game.student.recorder.modules import Drawing
from game.student.recorder.program import Program, constructor_code, parameters
from game.student.recorder.searches.cases import WALL, Case, Point
from game.student.recorder.searches.convention import Convention
from game.student.recorder.searches.roles import Role, likeliest_role, state_role
from game.student.recorder.searches.symbols import Pair

_WALL = r"(barrier|wall|obs|obstacle|block|blocked|solid)"
_IS_WALL = re.compile(rf"_?(is_?)?{_WALL}", re.I)
_IS_OPEN = re.compile(r"_?(is_?)?(walk|pass|travers|reach)[ai]ble", re.I)
_MAKE_WALL, _MAKE_START, _MAKE_GOAL, _LINK = (
    re.compile(rf"({verbs})_?(as_?)?{noun}", re.I)
    for verbs, noun in (
        ("make|set|mark|place|create|become|toggle", _WALL),
        ("make|set|mark", "start"),
        ("make|set|mark", "(end|goal|target)"),
        ("update|add|set|find|make|init|get", r"_?(n[ei]+[gh]+b\w*|adjacent\w*)"),
    )
)
# A maze's cell may have a wall on each side, as in `has_top_wall`.
_SIDES = {
    "top|north|up n|u|t": (0, -1),
    "right|east e|r": (1, 0),
    "bottom|south|down s|d|b": (0, 1),
    "left|west w|l": (-1, 0),
}
_SIDES_SHUT = "its sides"  # as the name of the attribute that makes a node a wall
RECORD = "a record"  # as the name of a class

Ways = dict[str, list[Pair]]


class Record:
    """Stands in for a cell that is a dictionary, or whose class the file does not have."""

    def __init__(self, row: int, col: int) -> None:
        vars(self).update(row=row, col=col, x=row, y=col)

    def __getattr__(self, name: str) -> Any:
        """It is also its own table of sides, as in `cell.walls["top"]`."""
        if name == "walls":
            return self
        if (step := _side(name)) and "sides" in vars(self):
            return self.sides[step]
        raise AttributeError(name)

    def __getitem__(self, name: str) -> Any:
        return getattr(self, name)

    get = __getitem__

    def __setitem__(self, name: str, value: object) -> None:
        setattr(self, name, value)


def node_class_named(program: Program, name: str) -> type:
    return Record if name == RECORD else program.class_named(name)


def ways_to_be_walls(program: Program, states: list[Pair], texts: Iterable[str]) -> Ways:
    """Returns each class of node, with the walls and floors to try. `texts` are in the search."""
    sides: list[Pair] = [((_SIDES_SHUT, each), None) for each in product((True, False), repeat=2)]
    found, taken = Ways(), set[str]()
    for name, kind in program.classes().items():
        code = constructor_code(kind)
        names = [*dir(kind), *getattr(code, "co_names", ()), *getattr(code, "co_varnames", ())]
        patterns = _IS_WALL, _IS_OPEN, _MAKE_WALL
        has_flag = any(pattern.fullmatch(each) for pattern in patterns for each in names)
        has_sides = _has_sides(each for each in names if len(each) > 1)
        has_sides |= "walls" in names and Role.GRID not in map(state_role, names)
        own = [each for each in states if each[0][0] in names]
        found[name] = [*[(None, None)] * has_flag, *sides * has_sides, *own]
        taken.update(names)
    found[RECORD] = [each for each in states if each[0][0] not in taken]
    found[RECORD] += sides * (_has_sides(texts) and not any(sides[0] in e for e in found.values()))
    return {name: ways for name, ways in found.items() if ways}


def make_nodes(kind: type, case: Case, convention: Convention) -> list[list[Any]]:
    grid: list[list[Any]] = []
    known: dict[Role, Any] = {Role.ROWS: case.height, Role.COLUMNS: case.width, Role.GRID: grid}
    known |= {Role.DRAWING: Drawing(), Role.DICT: None, Role.ZERO: 0}
    known |= {Role.WALLS: False, Role.IS_WALL: False}
    roles = _constructor_roles(kind)
    fixed: list[Any] = [known.get(role, 1) for role in roles]
    numbers = [at for at, role in enumerate(roles) if role is Role.COORDINATE]

    def node(x: int, y: int) -> Any:
        cell = convention.ordered((x, y))
        for at, number in zip(numbers, cell, strict=False):
            fixed[at] = number
        if Role.START in roles:
            fixed[roles.index(Role.START)] = cell
        return kind(*fixed)

    grid += ([node(x, y) for x in range(case.width)] for y in range(case.height))
    return grid


def paint(grid: list[list[Any]], case: Case, convention: Convention) -> None:
    """Makes the walls and the ends, and has each node find its neighbours, as a `main` would.

    The convention's wall is None, or an attribute's name and its value.
    """
    traits, (state, wall) = _traits(grid[0][0]), convention.wall or ("", ())
    for y, row in enumerate(grid):
        for x, node in enumerate(row):
            is_wall = case.cost_at(x, y) == WALL
            for name, if_open, if_wall in traits.flags:
                setattr(node, name, if_wall if is_wall else if_open)
            if state == _SIDES_SHUT:
                _set_sides(node, case, x, y, *wall)
            elif state and (is_wall or convention.floor is not None):
                setattr(node, state, wall if is_wall else convention.floor)
            elif is_wall:
                traits.make_wall.call(node, True)
    for mark, (x, y) in (traits.make_start, case.start), (traits.make_goal, case.goal):
        mark.call(grid[y][x], True)
    for node in (each for row in grid for each in row):
        traits.link.call(node, grid, {Role.ROWS: case.height, Role.COLUMNS: case.width})


def _set_sides(node: Any, case: Case, x: int, y: int, if_shut: bool, is_turned: bool) -> None:
    """A wall is a cell with all its sides shut. A turned grid has its columns first."""
    ways = ((step, step[::-1] if is_turned else step) for step in _SIDES.values())
    here, own = case.cost_at(x, y), getattr(node, "walls", None)
    sides = {step: if_shut != bool(here and case.cost_at(x + a, y + b)) for step, (a, b) in ways}
    if isinstance(node, Record):
        node["sides"] = sides
    elif isinstance(own, list):
        node.walls = [*sides.values()]
    elif isinstance(own, dict):
        node.walls = {name: sides[_side(name) or (0, 0)] for name in own}
    for name, step in _traits(node).sides:
        setattr(node, name, sides[step])


class _NodeMethod(NamedTuple):
    name: str = ""  # if the class has no such method
    roles: tuple[Role | None, ...] = ()  # of its parameters

    def call(self, node: object, value: object, sizes: Mapping[Any, int] = {}) -> None:
        if self.name:
            getattr(node, self.name)(*(sizes.get(each, value) for each in self.roles))


class _Traits(NamedTuple):
    make_wall: _NodeMethod
    make_start: _NodeMethod
    make_goal: _NodeMethod
    link: _NodeMethod
    flags: list[tuple[str, bool, bool]]  # each with its value in an open cell, and in a wall
    sides: list[tuple[str, Point]]


# A class is made afresh for each board, so these go by its name.
_ROLES: dict[str, list[Role]] = {}
_TRAITS: dict[str, _Traits] = {}


def _constructor_roles(kind: type) -> list[Role]:
    if (name := kind.__name__) not in _ROLES:
        _ROLES[name] = [likeliest_role(each) or Role.ONE for each in parameters(kind)[0]]
    return _ROLES[name]


def _traits(node: object) -> _Traits:
    if (key := type(node).__name__) not in _TRAITS:
        patterns = _MAKE_WALL, _MAKE_START, _MAKE_GOAL, _LINK
        wall, start, goal, link = (_method(node, each) for each in patterns)
        names = [each for each in dir(node) if type(getattr(node, each, None)) in (bool, int)]
        names = [each for each in names if not isinstance(getattr(type(node), each, 0), property)]
        flags = [(each, False, False) for each in names if each.strip("_") == "visited"]
        flags += [(each, False, not wall.name) for each in names if _IS_WALL.fullmatch(each)]
        flags += [(each, True, bool(wall.name)) for each in names if _IS_OPEN.fullmatch(each)]
        sides = [(each, step) for each in names if len(each) > 1 and (step := _side(each))]
        _TRAITS[key] = _Traits(wall, start, goal, link, flags, sides)
    return _TRAITS[key]


def _method(node: object, pattern: re.Pattern[str]) -> _NodeMethod:
    for name in filter(pattern.fullmatch, dir(node)):
        if inspect.ismethod(method := getattr(node, name)):
            roles = tuple(map(likeliest_role, parameters(method)[0]))
            if len([each for each in roles if each not in (Role.ROWS, Role.COLUMNS)]) < 2:
                return _NodeMethod(name, roles)
    return _NodeMethod()


@cache
def _side(name: str) -> Point | None:
    for words, step in _SIDES.items():
        in_a_wall = "wall" in name.lower() and re.search(words.partition(" ")[0], name, re.I)
        if in_a_wall or re.fullmatch(words.replace(" ", "|"), name, re.I):
            return step
    return None


def _has_sides(names: Iterable[str]) -> bool:
    return len({*filter(None, map(_side, names))}) == len(_SIDES)
