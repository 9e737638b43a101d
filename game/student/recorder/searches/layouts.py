"""Guesses through which places a search takes its board and its ends."""

import ast
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, islice, product
from typing import Any

from game.student.recorder.entries import Entry, entries
from game.student.recorder.program import Program, parameters
from game.student.recorder.searches.objects import Objects
from game.student.recorder.searches.own_mazes import (
    MAKES_A_MAZE,
    is_maze,
    is_table,
    typed_slots,
    written_out,
)
from game.student.recorder.searches.parameters import Parameters
from game.student.recorder.searches.roles import (
    ADDS_A_WALL,
    ANY_FILE,
    BOARDS,
    GLOBAL,
    GOALS,
    LOCAL,
    NOTES,
    OPENED,
    SELF,
    SIZES,
    STARTS,
    Layout,
    Role,
    Slot,
    likeliest_role,
    names_the_goal,
    roles_by_name,
    state_role,
)
from game.student.recorder.syntax import (
    NO_VALUE,
    called_names,
    definitions,
    is_ordering,
    literal,
    name_called,
    nodes_of,
    with_callees,
)

Roles = dict[Slot, Role]

_ENDS = {*STARTS, *GOALS, Role.START_SECOND, Role.GOAL_SECOND}
_SETUP = re.compile(r"_?(init|load|read|parse|set|build|add)\w*", re.I)
_MOST_COMBINATIONS = 5000
_MOST_LAYOUTS = 10


def likeliest_first(*lists: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
    """Yields the product of some lists, in the order of the sum of the items' places."""

    def with_sum(rest: Sequence[Sequence[Any]], total: int) -> Iterator[tuple[Any, ...]]:
        if not rest:
            yield ()
            return
        spare = sum(len(each) - 1 for each in rest[1:])
        for at in range(max(0, total - spare), min(total + 1, len(rest[0]))):
            yield from ((rest[0][at], *more) for more in with_sum(rest[1:], total - at))

    for total in range(sum(len(each) - 1 for each in lists) + 1) if all(lists) else ():
        yield from with_sum(lists, total)


class Layouts:
    """The ways in which one function might take its board and its ends."""

    def __init__(self, program: Program, entry: Entry) -> None:
        self._program, self._entry, self._classes = program, entry, program.classes()
        self._nodes = list(entry.body_nodes(program.tree))
        classes = (each for each in program.tree.body if getattr(each, "name", None) == entry.owner)
        inits = (e for each in classes for e in definitions(each) if e.name == "__init__")
        self._constructing = with_callees(chain(*map(ast.walk, inits)), [program.tree])
        reached = [*program.nodes_reached(entry), *self._constructing]
        self._objects = Objects(program, entry, reached)
        self._parameters = Parameters(program, entry, reached)
        self._methods = [each for each in entries(program.tree) if each.owner == entry.owner != ""]

    def all(self) -> list[Layout]:
        if self._entry.is_whole_file:
            return self._of_the_whole_file()
        setups = [each for each in self._methods if each != self._entry and _is_a_setup(each)]
        pieces = [each for each in self._methods if _sets_a_cell(each)]
        choices = [[], *([each] for each in setups), setups, pieces]
        before = self._program.own_calls.methods_before(self._entry.node.name)
        plain = [each for each in self._methods if _prepares(each)]
        if own := [each for name in before for each in plain if each.node.name == name]:
            choices += [[*each, *own] for each in choices]
        found = [
            self._with_objects(classes, chosen)
            for classes in self._objects.guesses()
            for chosen in choices
        ]
        mixed = (each[at] for at in range(_MOST_LAYOUTS) for each in found if at < len(each))
        return list(dict.fromkeys(mixed))

    def _of_the_whole_file(self) -> list[Layout]:
        """It gets its board where it would itself: from its input, a file, or its own text."""
        written = self._written()
        # Two mazes would be one object, and the first search may change it.
        mazes = [name for name, _value in written_out(self._nodes) if state_role(name) not in _ENDS]
        files = self._files_opened()
        ends = {slot: role for slot, role in written.items() if role in _ENDS}
        extras = [*[written] * (len(mazes) == 1), *({each: Role.FILE} | ends for each in files)]
        typed = typed_slots(self._program.tree)
        return self._completed(Layout(()), typed, [{}]) + self._completed(Layout(()), {}, extras)

    def _with_objects(self, classes: dict[str, str], setups: list[Entry]) -> list[Layout]:
        entry = self._entry
        options = self._parameters.options("", entry.node.name, entry.required, entry.optional)
        for owner, name in classes.items():
            options |= self._parameters.options(
                owner, name, *parameters(self._classes.get(name, object))
            )
        objects = (slot for slot in options if slot.owner in ("", SELF) and slot.name in classes)
        options |= dict.fromkeys(objects, (Role.OBJECT,))
        for each in setups:
            own = self._parameters.options(each.name, each.node.name, each.required, each.optional)
            if ADDS_A_WALL.fullmatch(each.node.name):
                walls = [Role.WALLS_FIRST, Role.WALLS_SECOND] if each.required[1:] else [Role.WALLS]
                own |= {slot: (role,) for slot, role in zip(own, walls, strict=False)}
            options |= own
        plain = Layout((), tuple(classes.items()), tuple(each.name for each in setups))
        extras = self._extras(classes)
        # A name may mislead, as `map_index` does.
        looser = {slot: (*roles, Role.ONE) for slot, roles in options.items()}
        found = self._completed(plain, options, extras)
        return found or self._completed(plain, looser, extras * self._parameters.are_of_a_search)

    def _completed(
        self, plain: Layout, options: dict[Slot, tuple[Role, ...]], extras: list[Roles]
    ) -> list[Layout]:
        found = list[Layout]()
        for chosen in islice(likeliest_first(*options.values()), _MOST_COMBINATIONS):
            if (roles := _settled(dict(zip(options, chosen, strict=True)))) is not None:
                whole = (roles | more for more in extras if _completes(roles, more))
                found += (plain._replace(roles=tuple(each.items())) for each in whole)
            if len(found) >= _MOST_LAYOUTS:
                break
        return found

    def _extras(self, classes: dict[str, str]) -> list[Roles]:
        """Returns the sets of other places than parameters that may have to be set too."""
        known, sizes = self._globals()
        attributes = self._objects.attributes(classes)
        ends = {slot: role for slot, role in attributes.items() if role in _ENDS}
        files = ({each: Role.FILE} for each in self._files_opened())
        inner = [{}, ends, attributes, self._written(), *files]
        is_named = all(roles_by_name(slot.name) for slot in sizes)
        found = product(inner, [sizes, {}] if is_named else [{}, sizes])
        every = [known | some | more for some, more in found]
        return [each for at, each in enumerate(every) if each not in every[:at]]

    def _written(self) -> Roles:
        found = written_out([*self._nodes, *self._constructing])
        return {Slot(LOCAL, name): state_role(name) or Role.GRID for name, _value in found}

    def _files_opened(self) -> list[Slot]:
        """Returns the text files that the code reads."""
        calls, own = nodes_of(ast.Call, ast.walk(self._program.tree)), self._program.own_calls
        given = ([*map(own.constant, each.args)] for each in calls if name_called(each) == "open")
        names = (each[0] for each in given if each and each[1:] in ([], ["r"], ["rt"]))
        texts = dict.fromkeys(each if type(each) is str else ANY_FILE for each in names)
        called = map(name_called, [*self._nodes, *self._constructing])
        is_opened_here = self._entry.is_whole_file or "open" in called
        texts = {name: None for name in texts if name != ANY_FILE or is_opened_here}
        return [Slot(OPENED, name) for name in texts][:2]

    @cached_property
    def _set_in_main(self) -> dict[str, ast.expr]:
        """Returns the first constant that another function gives to each global."""
        shared = nodes_of(ast.Global, ast.walk(self._program.tree))
        names = (name for each in shared if each not in self._nodes for name in each.names)
        values = {name: self._program.own_calls.assigned.get(name) for name in names}
        return {
            name: each for name, each in values.items() if each and literal(each) is not NO_VALUE
        }

    def _is_a_written_blank(self, name: str) -> bool:
        """A table of zeros that is written out for its notes fits only the file's own maze."""
        table = literal(self._program.own_calls.assigned.get(name))
        is_blank = is_table(table) and len(table[0]) > 2 and not any(map(any, table))
        return is_blank and (likeliest_role(name) in NOTES or state_role(name) is None)

    def _globals(self) -> tuple[Roles, Roles]:
        """Returns the globals that hold the board or an end, and those that may hold its size."""
        program, known, sizes, unnamed = self._program, Roles(), Roles(), []
        orders = filter(is_ordering, nodes_of(ast.Compare, self._nodes))
        bounds = {getattr(part, "id", "") for test in orders for part in ast.walk(test)}
        stored = {e.id for e in nodes_of(ast.Name, self._nodes) if isinstance(e.ctx, ast.Store)}
        for name in program.globals_of(self._entry):
            slot, value, role = Slot(GLOBAL, name), program.first_names.get(name), state_role(name)
            is_typed = _is_typed_number(program.own_calls.assigned.get(name))
            if role in SIZES and likeliest_role(name) is Role.COORDINATE and name in stored:
                continue  # a loop's own `row`, in a search that has no function
            if role in SIZES - {Role.SHAPE} and (value is None or type(value) is int):
                sizes[slot] = role
            elif name in bounds and (is_typed or (type(value) is int and value > 2)) and not role:
                unnamed.append(slot)
            elif self._is_a_written_blank(name):
                known[slot] = Role.ZEROS
            elif role := _global_role(name, value):
                known[slot] = role
            elif is_typed and value is None:
                known[slot] = Role.ONE  # the first item of a menu
            elif name not in program.first_names and name in self._set_in_main:
                known[slot._replace(own=self._set_in_main[name])] = Role.OWN
        sizes = sizes or dict.fromkeys(unnamed[:2], Role.SIDE)
        if len(sizes) == 2 and (Role.SIDE in sizes.values() or len({*sizes.values()}) == 1):
            sizes = dict(zip(sizes, (Role.ROWS, Role.COLUMNS), strict=True))
        return known, sizes


def _completes(roles: Roles, more: Roles) -> bool:
    """Says whether together they give a board. An object that is given it sets its attributes."""
    given = {*roles.values()}
    changed = {role for slot, role in more.items() if slot.owner != GLOBAL}
    has_two_boards = given & BOARDS and changed & BOARDS
    is_needless = has_two_boards or (changed and given & {Role.TEXT, Role.FILE})
    return bool(BOARDS & {*given, *more.values()}) and not is_needless


def _is_a_setup(method: Entry) -> bool:
    """Says whether it gives its object the board or the ends, as `load(file)` would."""
    named = [*map(likeliest_role, method.required)]
    gives = any(each in BOARDS | _ENDS for each in named)
    return all(named) and gives and bool(_SETUP.fullmatch(method.node.name))


def _sets_a_cell(method: Entry) -> bool:
    """Says whether it gives its object one wall or one end, as `set_wall(row, col)` would."""
    name, named = method.node.name, [*map(likeliest_role, method.required)]
    is_an_end = _SETUP.fullmatch(name) and state_role(name) in _ENDS
    takes_a_cell = named in ([Role.COORDINATE] * 2, [Role.START], [Role.GOAL])
    return takes_a_cell and bool(is_an_end or ADDS_A_WALL.fullmatch(name))


def _prepares(method: Entry) -> bool:
    """Says whether it may only prepare its object, and neither searches nor makes a new maze."""
    is_another_job = method.names_a_search or MAKES_A_MAZE.fullmatch(method.node.name)
    return not (method.required or is_another_job)


def _settled(roles: Roles) -> Roles | None:
    """Numbers the coordinates. Returns None if the roles can't be those of one call."""
    for owner in dict.fromkeys(slot.owner for slot in roles):
        own = [role for slot, role in roles.items() if slot.owner == owner]
        once = [role for role in own if role in {*BOARDS, *SIZES, Role.START, Role.GOAL}]
        is_lopsided = (Role.LAST_ROW in own) != (Role.LAST_COLUMN in own)
        has_two_boards = len(BOARDS & {*own}) > 1
        if len(once) > len({*once}) or has_two_boards or is_lopsided:
            return None
        if Role.SIDE in own and {Role.ROWS, Role.COLUMNS} & {*own}:
            return None
    numbers = [slot for slot, role in roles.items() if role is Role.COORDINATE]
    if len(numbers) not in (0, 2, 4):
        return None
    for first, second in zip(numbers[::2], numbers[1::2], strict=True):
        if first.owner != second.owner:
            return None
        is_goal = names_the_goal(first.name) or names_the_goal(first.owner.rpartition(".")[2])
        if is_goal or STARTS & {*roles.values()}:
            if GOALS & {*roles.values()}:
                return None
            roles |= {first: Role.GOAL_FIRST, second: Role.GOAL_SECOND}
        else:
            roles |= {first: Role.START_FIRST, second: Role.START_SECOND}
    return roles


def _global_role(name: str, value: Any) -> Role | None:
    """A constant such as START = "S" is a symbol, and is left as it is."""
    role = state_role(name)
    if role is Role.WALLS and not (value and is_table(value) and len(value[0]) > 2):
        return role if value is None or isinstance(value, list | set | tuple) else None
    if role in (Role.START, Role.GOAL):
        is_cell = isinstance(value, tuple | list) and len(value) == 2
        is_object = hasattr(value, "__dict__") and not callable(value)
        is_node = is_object and not hasattr(value, "_value_")
        return role if value is None or is_cell or is_node else None
    if role in (Role.START_FIRST, Role.START_SECOND, Role.GOAL_FIRST, Role.GOAL_SECOND):
        return role
    cells = [each for row in value for each in row] if is_table(value) else []
    if len(cells) > 4 and all(type(each) is int for each in cells) and len({*cells}) == len(cells):
        return None  # it numbers the cells, and a board in its place would hide its fixed size
    if likeliest_role(name) is Role.HEURISTIC and is_table(value):
        return Role.ZEROS  # its own table suits only its own maze
    is_board = role in (Role.GRID, Role.WALLS) or (
        name.lower() == "m" and len({*map(str, cells)}) != 1
    )
    if is_board and isinstance(value, str) and "\n" in value:
        return Role.TEXT
    is_by_cell = type(value) is dict and name.lower() in ("grid", "maze", "board", "matrix")
    is_rows = type(value) is list or is_table(value) or hasattr(type(value), "shape")
    if cells and all(type(each) is str for each in value) and len({*map(len, value)}) > 1:
        return None  # they are words, such as the names of its searches
    if is_board and (value is None or is_rows or is_by_cell):
        return Role.GRID if role is not Role.ROWS or value else None
    return Role.GRID if not roles_by_name(name) and is_maze(value) else None


def _is_typed_number(value: ast.expr | None) -> bool:
    return isinstance(value, ast.Call) and [*called_names(value)] == ["int", "input"]
