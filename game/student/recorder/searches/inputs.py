"""Writes a board and its ends in the form that a user's search takes."""

from collections.abc import Callable
from importlib import import_module
from itertools import chain, product
from pathlib import Path
from typing import Any

from game.student.recorder.searches.cases import FLOOR, WALL, Case, Point
from game.student.recorder.searches.convention import BoardForm, Convention
from game.student.recorder.searches.nodes import make_nodes, paint
from game.student.recorder.searches.roles import (
    SIZES,
    Role,
)
from game.student.recorder.searches.stand_ins import (
    Graph,
    NamedCell,
    Observer,
    Problem,
    WatchedRow,
    WatchedSet,
)


class Inputs:
    def __init__(
        self, convention: Convention, case: Case, observer: Observer | None, scratch: Path
    ) -> None:
        self._convention, self.case = convention, case
        self._observer, self._scratch = observer, scratch
        self._values: dict[Role, Any] = {}
        self.nodes: dict[int, Point] = {}  # the cell of each node object, by its id
        self.goal_node: object = None
        kind = Problem if convention.layout.has(Role.PROBLEM) else Graph
        self.graph = kind(case, convention.moves, observer)

    def value(self, role: Role) -> Any:
        """Every slot with the same role gets the same object."""
        if role not in self._values:
            self._values[role] = self._new_value(role)
        return self._values[role]

    def forget(self) -> None:
        self._values.clear()

    def _new_value(self, role: Role) -> Any:
        case, kind = self.case, self._convention.kind
        start, goal = map(self._convention.ordered, (case.start, case.goal))
        cell = {BoardForm.LIST_CELLS: list, BoardForm.NAMED_CELLS: NamedCell}.get(kind, tuple)
        makers: dict[Role, Callable[[], object]] = {
            Role.GRID: self._grid,
            Role.ADJACENCY: lambda: self.graph.as_table(lambda pairs: list(dict(pairs))),
            Role.COST_DICTS: lambda: self.graph.as_table(dict),
            Role.COST_LISTS: lambda: self.graph.as_table(list),
            Role.TEXT: self._text,
            Role.FILE: self._file,
            Role.WALLS: self._set_of_walls,
            Role.OPEN_CELLS: lambda: {*self._cells()} - {*self._walls()},
            Role.WALLS_FIRST: lambda: [first for first, _second in self._walls()],
            Role.WALLS_SECOND: lambda: [second for _first, second in self._walls()],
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
            Role.IS_INSIDE: lambda *at: case.holds(*self._point(at)),
            Role.IS_GOAL: lambda at: tuple(at) == goal,
            Role.START: cell(start),
            Role.GOAL: cell(goal),
            Role.GOAL_LIST: [cell(goal)],
            Role.START_FIRST: start[0],
            Role.START_SECOND: start[1],
            Role.GOAL_FIRST: goal[0],
            Role.GOAL_SECOND: goal[1],
            Role.ONE: 1,
            Role.MANY: int(Role.MANY),
            Role.SHAPE: self._convention.ordered((case.width, case.height)),
            Role.CELLS: len(case.cells),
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
        rows = [[symbols[cost] for cost in row] for row in case.rows]
        for (x, y), mark in zip((case.start, case.goal), convention.marks, strict=True):
            rows[y][x] = rows[y][x] if mark is None else mark
        return rows

    def _grid(self) -> Any:
        rows = self._rows()
        match self._convention.kind:
            case BoardForm.ARRAY:
                return import_module("numpy").array(rows)
            case BoardForm.STRINGS:
                return ["".join(map(str, row)) for row in rows]
            case BoardForm.FLAT:
                return [*chain(*rows)]
        return self._table(rows)

    def _cells(self) -> list[Point]:
        places = product(range(self.case.height), range(self.case.width))
        return [self._convention.ordered((x, y)) for y, x in places]

    def _table(self, rows: list[list[Any]]) -> Any:
        if self._convention.kind is BoardForm.DICTIONARY:
            return dict(zip(self._cells(), chain(*rows), strict=True))
        observer = self._observer
        return [WatchedRow(row, y, observer) for y, row in enumerate(rows)] if observer else rows

    def _text(self) -> str:
        between = {BoardForm.SPACED: " ", BoardForm.COMMAS: ","}.get(self._convention.kind, "")
        return "\n".join(between.join(map(str, row)) for row in self._rows())

    def _file(self) -> str:
        # A new file is much faster to write than one that is emptied first.
        (file := self._scratch / "maze.txt").unlink(missing_ok=True)
        ending = "" if self._convention.kind is BoardForm.UNENDED else "\n"
        file.write_bytes(f"{self._text()}{ending}".encode())
        return str(file)

    def _walls(self) -> list[Point]:
        """Code that is not told the board's size gets a wall all round it."""
        case, layout = self.case, self._convention.layout
        margin = int(not (layout.has(*SIZES) or self._convention.assumptions.walled))
        columns, rows = (range(-margin, side + margin) for side in (case.width, case.height))
        ordered = self._convention.ordered
        return [ordered((x, y)) for y in rows for x in columns if case.cost_at(x, y) == WALL]

    def _set_of_walls(self) -> Any:
        walls = self._walls()
        if self._convention.kind is BoardForm.LIST_CELLS:
            return list(map(list, walls))
        return WatchedSet(walls, self._is_open) if self._observer else set(walls)

    def _point(self, at: tuple[Any, ...]) -> Point:
        first, second = at if len(at) == 2 else at[0]
        return self._convention.ordered((first, second))

    def _is_open(self, *at: Any) -> bool:
        x, y = self._point(at)
        if self._observer:
            self._observer(x, y)
        return self.case.cost_at(x, y) >= FLOOR

    def use_nodes(
        self, kind: type, own: Any, names: dict[str, Any], set_globals: dict[str, Role]
    ) -> None:
        """`own` is the grid that the user's class has made for itself, if it has."""
        convention, case = self._convention, self.case
        fits = isinstance(own, list) and [*map(len, own)] == [case.width] * case.height
        grid = own if fits else make_nodes(kind, case, convention)
        start, goal = (grid[y][x] for x, y in (case.start, case.goal))
        self._values[Role.GRID] = self._table(grid)
        if convention.kind is BoardForm.NODES:
            self._values |= {Role.START: start, Role.GOAL: goal}
        # A node may find its neighbours in a global grid.
        names |= {name: self.value(role) for name, role in set_globals.items()}
        paint(grid, case, convention)
        self.goal_node = goal
        cells = ((node, (x, y)) for y, row in enumerate(grid) for x, node in enumerate(row))
        self.nodes.update({id(node): cell for node, cell in cells})
