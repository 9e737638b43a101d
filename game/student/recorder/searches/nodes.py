"""Makes a grid of the file's own node objects, as pygame tutorials have, and puts walls on it."""

import inspect
import re
from typing import Any, NamedTuple

from game.student.recorder.modules import Drawing
from game.student.recorder.program import constructor_code, parameters
from game.student.recorder.searches.cases import WALL, Case, Point
from game.student.recorder.searches.convention import Convention
from game.student.recorder.searches.roles import Role, likeliest_role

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
    "top|north|up": (0, -1),
    "right|east": (1, 0),
    "bottom|south|down": (0, 1),
    "left|west": (-1, 0),
}


def is_node_class(kind: type, wall_states: list[tuple[str, Any]]) -> bool:
    """Says whether it has some way to be a wall."""
    code = constructor_code(kind)
    names = [*dir(kind), *getattr(code, "co_names", ()), *getattr(code, "co_varnames", ())]
    patterns = _IS_WALL, _IS_OPEN, _MAKE_WALL
    has_sides = len({*filter(None, map(_side, names))}) == len(_SIDES)
    has_state = any(name in names for name, _value in wall_states)
    has_flag = any(each.fullmatch(name) for each in patterns for name in names)
    return has_sides or has_state or has_flag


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

    The convention's wall may be an attribute's name and its value.
    """
    traits, state = _traits(grid[0][0]), convention.wall
    sides = [(name, convention.ordered(step)) for name, step in traits.sides]
    for y, row in enumerate(grid):
        for x, node in enumerate(row):
            is_wall = case.cost_at(x, y) == WALL
            for name, if_open, if_wall in traits.flags:
                setattr(node, name, if_wall if is_wall else if_open)
            for name, (dx, dy) in sides:
                setattr(node, name, is_wall or case.cost_at(x + dx, y + dy) == WALL)
            if is_wall and isinstance(state, tuple):
                setattr(node, *state)
            elif is_wall:
                traits.make_wall.call(node, True)
    for mark, (x, y) in (traits.make_start, case.start), (traits.make_goal, case.goal):
        mark.call(grid[y][x], True)
    for node in (each for row in grid for each in row):
        traits.link.call(node, grid)


class _NodeMethod(NamedTuple):
    name: str = ""  # if the class has no such method
    takes_a_value: bool = False

    def call(self, node: object, value: object) -> None:
        if self.name:
            getattr(node, self.name)(*[value] * self.takes_a_value)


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
        sides = [(each, step) for each in names if (step := _side(each))]
        _TRAITS[key] = _Traits(wall, start, goal, link, flags, sides)
    return _TRAITS[key]


def _method(node: object, pattern: re.Pattern[str]) -> _NodeMethod:
    for name in filter(pattern.fullmatch, dir(node)):
        if inspect.ismethod(method := getattr(node, name)):
            function: Any = method.__func__
            needed = function.__code__.co_argcount - 1 - len(function.__defaults__ or ())
            if needed < 2:
                return _NodeMethod(name, needed == 1)
    return _NodeMethod()


def _side(name: str) -> Point | None:
    named = (step for words, step in _SIDES.items() if re.search(words, name, re.I))
    return next(named, None) if "wall" in name.lower() else None
