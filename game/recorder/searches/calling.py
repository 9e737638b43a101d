"""Calls a user's search in one way of many: a convention."""

import re
from collections.abc import Iterator
from enum import StrEnum
from importlib import import_module
from typing import Any, NamedTuple

from game.recorder.entries import Entry
from game.recorder.program import Program, Result
from game.recorder.searches.answers import Reading, printed_path
from game.recorder.searches.cases import WALL, Case
from game.recorder.searches.judge import FOUR
from game.recorder.searches.stand_ins import Graph, Observer, Problem, WatchedRow

ROWS_NAME = re.compile(r"(n_?|num_?|grid_|maze_|map_|board_)?(rows?|height)", re.I)
COLUMNS_NAME = re.compile(r"(n_?|num_?|grid_|maze_|map_|board_)?(cols?|columns?|width)", re.I)


class Role(StrEnum):
    """What an argument is."""

    GRID = "grid"
    GRAPH = "graph"
    PROBLEM = "problem"
    START = "start"
    GOAL = "goal"
    START_FIRST = "start[0]"
    START_SECOND = "start[1]"
    GOAL_FIRST = "goal[0]"
    GOAL_SECOND = "goal[1]"
    ROWS = "rows"
    COLUMNS = "columns"
    SIDE = "side"  # of a square board
    HEURISTIC = "heuristic"


class Convention(NamedTuple):
    entry: Entry
    roles: tuple[Role, ...]
    wall: Any = 1
    floor: Any = 0
    is_xy: bool = True  # and otherwise a cell is (row, column)
    cell_type: Any = tuple
    is_array: bool = False  # the grid is one of NumPy's
    marks: tuple[Any, Any] = None, None  # for the start and the goal, in the grid
    sizes: tuple[tuple[str, Role], ...] = ()  # the globals that hold the board's size
    prints: bool = False  # its path, and does not return it
    reading: Reading = Reading()
    moves: str = FOUR
    is_weighted: bool = False

    @property
    def takes_grid(self) -> bool:
        return Role.GRID in self.roles


class Call:
    """One call of the search, on one board."""

    def __init__(
        self, program: Program, convention: Convention, case: Case, observer: Observer | None = None
    ) -> None:
        """`observer` is told of each expansion or, on a grid, of each cell that is read."""
        self._program, self._convention, self._case = program, convention, case
        self._observer = observer
        kind = Problem if Role.PROBLEM in convention.roles else Graph
        self.graph = kind(case, convention.moves, observer)

    def run(self, lines: int) -> Result:
        program, convention = self._program, self._convention
        values = self._values()
        program.load().update({name: values[role] for name, role in convention.sizes})

        def call() -> object:
            value = program.function(convention.entry)(*map(values.get, convention.roles))
            if convention.prints:
                return printed_path("".join(printed), values[Role.START], values[Role.GOAL])
            return list(value) if isinstance(value, Iterator) else value

        printed: list[str] = []
        program.on_print = printed.append
        return program.run(call, lines)

    def _values(self) -> dict[Role, Any]:
        convention, case = self._convention, self._case
        start, goal = (end if convention.is_xy else end[::-1] for end in (case.start, case.goal))
        side = max(case.width, case.height)
        is_square = any(role is Role.SIDE for _name, role in convention.sizes)
        width, height = (side, side) if is_square else (case.width, case.height)
        return {
            Role.GRID: convention.takes_grid and self._grid(width, height),
            Role.GRAPH: self.graph,
            Role.PROBLEM: self.graph,
            Role.START: convention.cell_type(start),
            Role.GOAL: convention.cell_type(goal),
            Role.START_FIRST: start[0],
            Role.START_SECOND: start[1],
            Role.GOAL_FIRST: goal[0],
            Role.GOAL_SECOND: goal[1],
            Role.ROWS: height,
            Role.COLUMNS: width,
            Role.SIDE: side,
            Role.HEURISTIC: self.graph.estimate,
        }

    def _grid(self, width: int, height: int) -> Any:
        """Returns the rows. Walls fill them up to this size."""
        convention, case = self._convention, self._case
        cells, wall, floor = case.cells, convention.wall, convention.floor
        costs = (cells[y * case.width : (y + 1) * case.width] for y in range(height))
        rows = [
            [wall if cost == WALL else floor for cost in row.ljust(width, bytes([WALL]))]
            for row in costs
        ]
        for (x, y), mark in zip((case.start, case.goal), convention.marks, strict=True):
            rows[y][x] = floor if mark is None else mark
        if convention.is_array:
            return import_module("numpy").array(rows)
        if observer := self._observer:
            return [WatchedRow(row, y, observer) for y, row in enumerate(rows)]
        return rows
