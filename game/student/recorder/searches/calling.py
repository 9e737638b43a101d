"""Calls a user's search once, and keeps all that it leaves behind."""

import ast
import builtins
import re
import sys
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from itertools import chain, groupby, product
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from game.student.recorder.loading import names_bound, names_read
from game.student.recorder.modules import Drawing
from game.student.recorder.program import Program, Result
from game.student.recorder.searches.answers import (
    GOAL_NODE,
    PRINTED,
    RECORD_NAME,
    RETURNED,
    Remains,
)
from game.student.recorder.searches.cases import FLOOR, WALL, Case, Point
from game.student.recorder.searches.convention import BoardForm, Convention
from game.student.recorder.searches.nodes import make_nodes, node_class_named, paint
from game.student.recorder.searches.own_mazes import LOCAL_HOOK
from game.student.recorder.searches.roles import (
    ADDS_A_WALL,
    ANY_FILE,
    FUNCTIONS,
    GLOBAL,
    LOCAL,
    OPENED,
    SELF,
    SIZES,
    TYPED,
    Role,
    Slot,
)
from game.student.recorder.searches.stand_ins import (
    Graph,
    NamedCell,
    Observer,
    Problem,
    WatchedRow,
    WatchedSet,
)
from game.student.recorder.syntax import call_graph, definitions, returns_a_value

_EMPTY: dict[Role, Callable[[], object]] = {
    Role.LIST: list,
    Role.SET: set,
    Role.DICT: dict,
    Role.STRING: str,
    Role.ZERO: int,
    Role.DRAWING: Drawing,
}
_PATH_NAME = re.compile(r"path|route", re.I)


class SearchCall:
    """One call of the search, on a board that fits its assumptions."""

    def __init__(
        self, program: Program, convention: Convention, case: Case, observer: Observer | None = None
    ) -> None:
        """`observer` is told of each expansion or, on a grid, of each cell that is read."""
        self.program, self._convention, self.case = program, convention, case
        self.result, self._printed = Result(), list[str]()
        self._inputs = _Inputs(convention, case, observer, program.scratch)
        self.graph = self._inputs.graph
        self.remains = Remains({}, self._inputs.nodes, case, convention.is_xy)

    def run(self, lines: int, times: int = 1) -> "SearchCall":
        """A function that is called again gets new arguments, but the same object and globals."""
        self._times = times
        quiet, files = self.program.quiet, self._values(OPENED)
        quiet.read_instead, quiet.read_always = files, files.get(ANY_FILE)
        run = self._run_whole_file if self._convention.entry.is_whole_file else self._run_function
        self.result, quiet.read_always = run(lines), None
        return self

    def _run_function(self, lines: int) -> Result:
        program, entry, layout = self.program, self._convention.entry, self._convention.layout
        vars(builtins)[LOCAL_HOOK] = {}.get  # the file's own mazes, while it is loaded
        own = (slot.own for slot, role in layout.roles if role is Role.OWN and slot.own)
        wanted = [entry.global_name, self._convention.node_class]
        wanted += [*(name for _owner, name in layout.classes), *sorted(names_read(*own))]
        values, first = self._values(GLOBAL).items(), program.first_names
        given = {name: _like(first.get(name), each) for name, each in values}
        names, printed = program.load(tuple(wanted), given), self._printed
        program.on_print = printed.append
        result = program.run(lambda: self._call(names), lines)
        places = {RETURNED: result.value, PRINTED: "".join(printed)}
        places |= {f"{GLOBAL} {name}": names.get(name) for name in program.globals_of(entry)}
        self.remains.places.update(places, **{GOAL_NODE: self._inputs.goal_node})
        return result

    def _run_whole_file(self, lines: int) -> Result:
        program, printed = self.program, self._printed
        vars(builtins)[LOCAL_HOOK], program.on_print = self._values(LOCAL).get, printed.append
        sys.argv[1:] = filter(None, [self._values(OPENED).get(ANY_FILE)])
        result = program.run_file(self._typed(), lines)
        # A right table of distances must not excuse a wrong number that it prints.
        paths = ((name, each) for name, each in program.names.items() if _PATH_NAME.search(name))
        self.remains.places.update({f"{GLOBAL} {name}": each for name, each in paths})
        self.remains.places[PRINTED] = "".join(printed)
        return result

    def _typed(self) -> str:
        def words(role: Role) -> str:
            value = self._inputs.value(role)
            if role in (Role.TEXT, Role.ONE, *SIZES):
                return str(value)
            numbers = value if role in (Role.START, Role.GOAL) else [value]
            first = int(self._convention.kind is BoardForm.FROM_ONE)
            return " ".join(str(each + first) for each in numbers)

        typed = (each for each in self._convention.layout.roles if each[0].owner == TYPED)
        lines = (line for _own, line in groupby(typed, lambda each: each[0].own))
        return "".join(" ".join(words(role) for _slot, role in line) + "\n" for line in lines)

    def _call(self, names: dict[str, Any]) -> object:
        entry, layout, places = *self._convention[:2], self.remains.places
        has_own_nodes = any(slot.is_attribute and role is Role.GRID for slot, role in layout.roles)
        if (node_class := self._convention.node_class) and not has_own_nodes:
            nodes = node_class_named(self.program, node_class)
            roles = layout.slots_of(GLOBAL).items()
            given: dict[str, Role] = {name: role for name, role in roles if role is not Role.OWN}
            self._inputs.use_nodes(nodes, None, names, given)
        vars(builtins)[LOCAL_HOOK] = self._values(LOCAL).get
        objects: dict[str, Any] = {}
        for owner, name in layout.classes:
            objects[owner] = self._made(owner, name, objects)
        function = getattr(objects[SELF], entry.node.name) if entry.owner else names[entry.name]
        for _earlier in range(self._times - 1):
            args, kwargs = self._arguments("", objects)
            function(*args, **kwargs)
            self._printed.clear()
            self._inputs.forget()
        args, kwargs = self._arguments("", objects)
        frames = self.program.catch_frames(_keeping_paths(self.program.tree, entry.node))
        try:
            value = function(*args, **kwargs)
            return list(value) if isinstance(value, Iterator) else value
        finally:
            scopes = {owner: getattr(each, "__dict__", {}) for owner, each in objects.items()}
            variables = ((LOCAL, each.f_locals) for each in reversed(frames.values()))
            for owner, scope in [*scopes.items(), *variables]:
                places.update({f"{owner}.{name}": value for name, value in scope.items()})

    def _made(self, owner: str, class_name: str, objects: dict[str, Any]) -> object:
        kind = self.program.class_named(class_name) if class_name else SimpleNamespace
        args, kwargs = self._arguments(owner, objects)
        made = kind(*args, **kwargs)
        layout, node_class = self._convention.layout, self._convention.node_class
        for method in layout.setups if owner == SELF else ():
            (args, kwargs), name = self._arguments(method, {}), method.rpartition(".")[2]
            for each in zip(*args, strict=True) if ADDS_A_WALL.fullmatch(name) else [args]:
                getattr(made, name)(*each, **kwargs)
        attributes = (each for each in layout.roles if each[0].is_attribute)
        own = (each for each in attributes if each[0].owner == owner)
        for slot, role in sorted(own, key=lambda each: each[1] is not Role.GRID):
            name = f"_{kind.__name__}{slot.name}" if slot.name.startswith("__") else slot.name
            if role is Role.GRID and node_class:
                nodes, names = node_class_named(self.program, node_class), self.program.names
                self._inputs.use_nodes(nodes, getattr(made, name, None), names, {})
            value, is_a_getter = self._inputs.value(role), slot.own and role not in FUNCTIONS
            setattr(made, name, (lambda value=value: value) if is_a_getter else value)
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
            return self.program.value_of(slot.own)
        if role is Role.ZEROS:
            return [[0] * self.case.width for _row in range(self.case.height)]
        return _EMPTY[role]() if role in _EMPTY else self._inputs.value(role)

    def _values(self, owner: str) -> dict[str, Any]:
        roles = (each for each in self._convention.layout.roles if each[0].owner == owner)
        return {slot.name: self._given(slot, role) for slot, role in roles}


@cache
def _keeping_paths(tree: ast.Module, search: ast.FunctionDef) -> dict[int, str]:
    """Returns each function that may keep a path which is not returned, by its first line."""
    if returns_a_value(search):
        return {}
    found, reached = dict[int, str](), call_graph(tree).reached_from([search.name])
    for each in (each for each in definitions(tree) if each.name in reached):
        names = names_bound(ast.Module(each.body, [])) | {arg.arg for arg in each.args.args}
        has_docstring = bool(ast.get_docstring(each)) and len(each.body) > 1
        if any(map(RECORD_NAME.search, names)):
            found[each.body[has_docstring].lineno] = each.name
    return found


def _like(own: Any, value: Any) -> Any:
    """A cell that the file keeps in a named tuple stays one."""
    return own._make(value) if type(value) is tuple and hasattr(own, "_make") else value


class _Inputs:
    """One board and its ends, in the form that a convention asks for."""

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
