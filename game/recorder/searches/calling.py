"""Calls a user's search in one way of many: a convention."""

import ast
from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from game.recorder.entries import Entry
from game.recorder.modules import Drawing
from game.recorder.program import Program, Result
from game.recorder.searches.answers import GOAL_NODE, PRINTED, RETURNED, Reading, Remains
from game.recorder.searches.assumptions import Assumptions
from game.recorder.searches.cases import FLOOR, WALL, Case
from game.recorder.searches.judge import FOUR
from game.recorder.searches.nodes import make_nodes, paint
from game.recorder.searches.roles import GLOBAL, GRAPHS, SELF, SIZES, Layout, Role, Slot
from game.recorder.searches.stand_ins import Graph, Observer, Problem, WatchedRow, WatchedSet
from game.recorder.searches.symbols import NO_MARKS
from game.recorder.selection import names_read

_EMPTY: dict[Role, Callable[[], object]] = {
    Role.LIST: list,
    Role.SET: set,
    Role.DICT: dict,
    Role.STRING: str,
    Role.ZERO: int,
    Role.DRAWING: Drawing,
}


class Kind(StrEnum):
    """How a board is written."""

    LISTS = "lists"
    LIST_CELLS = "lists, and a cell is a list"
    STRINGS = "strings"
    ARRAY = "array"  # of NumPy
    DICTIONARY = "dictionary"
    NODES = "nodes"
    NODES_BY_CELL = "nodes, and an end is a cell"
    SPACED = "text with spaces"
    COMMAS = "text with commas"


class Convention(NamedTuple):
    entry: Entry
    layout: Layout
    kind: Kind = Kind.LISTS
    node_class: str = ""
    wall: Any = 1
    floor: Any = 0
    marks: tuple[Any, Any] = NO_MARKS  # for the start and the goal, on the board
    is_xy: bool = True  # and otherwise a cell is (row, column)
    assumptions: Assumptions = Assumptions()
    reading: Reading = Reading()
    moves: str = FOUR
    is_weighted: bool = False

    @property
    def shape(self) -> object:
        """Returns all of it that decides the types of the values that the search gets."""
        return self.layout, self.kind, self.node_class

    @property
    def takes_graph(self) -> bool:
        """Says whether Stepwell gives it the moves. If not, it makes its own."""
        return self.layout.has(*GRAPHS)


class Call:
    """One call of the search, on a board that fits its assumptions."""

    def __init__(
        self, program: Program, convention: Convention, case: Case, observer: Observer | None = None
    ) -> None:
        """`observer` is told of each expansion or, on a grid, of each cell that is read."""
        self._program, self._convention, self.case = program, convention, case
        self._observer = observer
        self._values: dict[Role, Any] = {}
        self.remains = Remains({}, {}, case, convention.is_xy)
        kind = Problem if convention.layout.has(Role.PROBLEM) else Graph
        self.graph = kind(case, convention.moves, observer)

    def run(self, lines: int) -> Result:
        program, (entry, layout, *_rest) = self._program, self._convention
        given = {
            slot.name: self._value(role) for slot, role in layout.roles if slot.owner == GLOBAL
        }
        own = (names_read(slot.own) for slot, role in layout.roles if role is Role.OWN and slot.own)
        wanted = entry.name.partition(".")[0], self._convention.node_class
        names = program.load(
            (*wanted, *(name for _owner, name in layout.classes), *sorted(set().union(*own))), given
        )
        printed: list[str] = []
        program.on_print = printed.append
        result = program.run(lambda: self._call(names), lines)
        self.remains.places.update({RETURNED: result.value, PRINTED: "".join(printed)})
        self.remains.places.update(
            {f"{GLOBAL} {name}": names.get(name) for name in program.globals_of(entry)}
        )
        return result

    def _call(self, names: dict[str, Any]) -> object:
        entry, layout = self._convention[:2]
        has_own_nodes = any(slot.is_attribute and role is Role.GRID for slot, role in layout.roles)
        if self._convention.node_class and not has_own_nodes:
            self._use_nodes(None)
            names |= {
                slot.name: self._value(role) for slot, role in layout.roles if slot.owner == GLOBAL
            }
        objects = {owner: self._made(owner, names[name]) for owner, name in layout.classes}
        function = getattr(objects[SELF], entry.node.name) if entry.owner else names[entry.name]
        args, kwargs = self._arguments("", objects)
        try:
            value = function(*args, **kwargs)
            return list(value) if isinstance(value, Iterator) else value
        finally:
            for owner, each in objects.items():
                attributes = getattr(each, "__dict__", {}).items()
                self.remains.places.update({f"{owner}.{name}": value for name, value in attributes})

    def _made(self, owner: str, kind: type) -> object:
        args, kwargs = self._arguments(owner, {})
        made = kind(*args, **kwargs)
        attributes = [each for each in self._convention.layout.roles if each[0].is_attribute]
        for slot, role in sorted(attributes, key=lambda each: each[1] is not Role.GRID):
            if slot.owner == owner:
                if role is Role.GRID and self._convention.node_class:
                    self._use_nodes(getattr(made, slot.name, None))
                setattr(made, slot.name, self._value(role))
        return made

    def _arguments(self, owner: str, objects: dict[str, Any]) -> tuple[list[Any], dict[str, Any]]:
        args, kwargs, has_gap = list[Any](), dict[str, Any](), False
        for slot, role in self._convention.layout.roles:
            if slot.owner != owner or slot.is_attribute:
                continue
            has_gap |= role is Role.DEFAULT
            if role is not Role.DEFAULT:
                value = objects[slot.name] if role is Role.OBJECT else self._given(slot, role)
                self.remains.places[f"{owner} {slot.name}"] = value
                kwargs.update({slot.name: value}) if has_gap else args.append(value)
        return args, kwargs

    def _given(self, slot: Slot, role: Role) -> Any:
        if role is Role.OWN:
            return eval(_compiled(slot.own, self._program.name), self._program.names)
        if role is Role.ZEROS:
            return [[0] * self.case.width for _row in range(self.case.height)]
        return _EMPTY[role]() if role in _EMPTY else self._value(role)

    def _value(self, role: Role) -> Any:
        """Every slot with the same role gets the same object."""
        if role not in self._values:
            self._values[role] = self._new_value(role)
        return self._values[role]

    def _new_value(self, role: Role) -> Any:
        case, kind = self.case, self._convention.kind
        start, goal = (
            end if self._convention.is_xy else end[::-1] for end in (case.start, case.goal)
        )
        cell = list if kind is Kind.LIST_CELLS else tuple
        makers: dict[Role, Callable[[], object]] = {
            Role.GRID: self._grid,
            Role.TEXT: self._text,
            Role.FILE: self._file,
            Role.WALLS: self._walls,
        }
        if role in makers:
            return makers[role]()
        return {
            Role.GRAPH: self.graph,
            Role.PROBLEM: self.graph,
            Role.NEIGHBOURS: self.graph.neighbors,
            Role.HEURISTIC: self.graph.estimate,
            Role.IS_WALL: lambda *at: not self._is_open(*at),
            Role.IS_OPEN: self._is_open,
            Role.IS_GOAL: lambda at: tuple(at) == goal,
            Role.START: cell(start),
            Role.GOAL: cell(goal),
            Role.START_FIRST: start[0],
            Role.START_SECOND: start[1],
            Role.GOAL_FIRST: goal[0],
            Role.GOAL_SECOND: goal[1],
            Role.ONE: 1,
            Role.ROWS: case.height,
            Role.COLUMNS: case.width,
            Role.SIDE: case.height,
            Role.LAST_ROW: case.height - 1,
            Role.LAST_COLUMN: case.width - 1,
        }[role]

    def _rows(self) -> list[list[Any]]:
        convention, case = self._convention, self.case
        weights = range(2, 256) if convention.is_weighted else [convention.floor] * 254
        symbols = [convention.wall, convention.floor, *weights]
        starts = range(0, len(case.cells), case.width)
        rows = [[symbols[cost] for cost in case.cells[at : at + case.width]] for at in starts]
        for (x, y), mark in zip((case.start, case.goal), convention.marks, strict=True):
            rows[y][x] = rows[y][x] if mark is None else mark
        return rows

    def _grid(self) -> Any:
        rows, order = self._rows(), 1 if self._convention.is_xy else -1
        match self._convention.kind:
            case Kind.ARRAY:
                return import_module("numpy").array(rows)
            case Kind.STRINGS:
                return ["".join(map(str, row)) for row in rows]
            case Kind.DICTIONARY:
                cells = ((x, y, each) for y, row in enumerate(rows) for x, each in enumerate(row))
                return {(x, y)[::order]: each for x, y, each in cells}
        return self._watched(rows)

    def _watched(self, rows: list[list[Any]]) -> list[Any]:
        observer = self._observer
        return [WatchedRow(row, y, observer) for y, row in enumerate(rows)] if observer else rows

    def _text(self) -> str:
        between = {Kind.SPACED: " ", Kind.COMMAS: ","}.get(self._convention.kind, "")
        return "\n".join(between.join(map(str, row)) for row in self._rows())

    def _file(self) -> str:
        # A new file is much faster to write than one that is emptied first.
        (file := self._program.scratch / "maze.txt").unlink(missing_ok=True)
        file.write_bytes(f"{self._text()}\n".encode())
        return str(file)

    def _walls(self) -> Any:
        """Code that is not told the board's size gets a wall all round it."""
        case, margin = self.case, int(not self._convention.layout.has(*SIZES))
        columns, rows = (range(-margin, side + margin) for side in (case.width, case.height))
        order = 1 if self._convention.is_xy else -1
        walls = [(x, y)[::order] for y in rows for x in columns if case.cost_at(x, y) == WALL]
        if self._convention.kind is Kind.LIST_CELLS:
            return list(map(list, walls))
        return WatchedSet(walls, self._is_open) if self._observer else set(walls)

    def _is_open(self, *at: Any) -> bool:
        first, second = at if len(at) == 2 else at[0]
        x, y = (first, second) if self._convention.is_xy else (second, first)
        if self._observer:
            self._observer(x, y)
        return self.case.cost_at(x, y) >= FLOOR

    def _use_nodes(self, own: Any) -> None:
        """`own` is the grid that the user's class has made for itself, if it has."""
        convention, case = self._convention, self.case
        fits = isinstance(own, list) and [*map(len, own)] == [case.width] * case.height
        kind = self._program.names[convention.node_class]
        grid = own if fits else make_nodes(kind, case, convention.is_xy)
        paint(grid, case, convention.is_xy)
        start, goal = (grid[y][x] for x, y in (case.start, case.goal))
        self._values[Role.GRID] = self._watched(grid)
        if convention.kind is Kind.NODES:
            self._values |= {Role.START: start, Role.GOAL: goal}
        self.remains.places[GOAL_NODE] = goal
        cells = ((node, (x, y)) for y, row in enumerate(grid) for x, node in enumerate(row))
        self.remains.nodes.update({id(node): cell for node, cell in cells})


@cache
def _compiled(value: ast.expr, name: str) -> Any:
    return compile(ast.Expression(value), name, "eval")
