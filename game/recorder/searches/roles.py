"""Guesses what each input of a search is for, from its name and from the file's own call."""

import ast
import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import islice, product
from typing import Any, NamedTuple

from game.recorder.definitions import called_names
from game.recorder.entries import Entry
from game.recorder.own_calls import NO_VALUE, literal, name_called
from game.recorder.program import Program, parameters


class Role(StrEnum):
    GRID = "grid"
    GRAPH = "graph"
    PROBLEM = "problem"
    TEXT = "maze as text"
    FILE = "maze file"
    WALLS = "set of walls"
    IS_WALL = "is_wall"
    IS_OPEN = "is_open"
    NEIGHBOURS = "neighbors"
    START = "start"
    GOAL = "goal"
    IS_GOAL = "is_goal"
    START_FIRST = "start[0]"
    START_SECOND = "start[1]"
    GOAL_FIRST = "goal[0]"
    GOAL_SECOND = "goal[1]"
    COORDINATE = "coordinate"  # until it is known which of those four
    ROWS = "rows"
    COLUMNS = "columns"
    SIDE = "side"  # of a square board
    LAST_ROW = "rows - 1"
    LAST_COLUMN = "columns - 1"
    HEURISTIC = "heuristic"
    DRAWING = "drawing"
    ZEROS = "table of zeros"
    LIST = "[]"
    SET = "set()"
    DICT = "{}"
    STRING = "''"
    ZERO = "0"
    ONE = "1"
    OWN = "as in the file"
    DEFAULT = "default"
    OBJECT = "object"  # of one of the file's classes, whose own parameters have roles


GRAPHS = {Role.GRAPH, Role.PROBLEM, Role.NEIGHBOURS}
DRAWN_BOARDS = {Role.GRID, Role.TEXT, Role.FILE}  # these have a symbol for each cell
BOARDS = {*GRAPHS, *DRAWN_BOARDS, Role.WALLS, Role.IS_WALL, Role.IS_OPEN}
STARTS = {Role.START, Role.START_FIRST, Role.PROBLEM}
GOALS = {Role.GOAL, Role.GOAL_FIRST, Role.IS_GOAL, Role.PROBLEM}
SIZES = {Role.ROWS, Role.COLUMNS, Role.SIDE}
NOTES = {Role.ZEROS, Role.LIST, Role.SET, Role.DICT, Role.STRING}  # which the search fills

SELF, GLOBAL = "self", "global"
_FROM = r"(start|src|source|begin|origin|init|entr|inicio|from|depart)"
_TO = r"(goal|end|dest|dst|target|fin|exit|stop|meta|objetivo|to(?![a-z]))"
_AXIS = r"(x|y|r|c|i|j|row|col|column)"
_OF = r"(n_?|num_?|no_of_|number_of_|total_|max_|grid_|maze_|map_|board_)?"
_END = re.compile(rf"{_TO}\w*|\w+_{_TO}|[getdf]_?{_AXIS}|{_AXIS}_?[2fe]")
# The first that fits a name gives its roles, the likeliest first.
_BY_NAME: list[tuple[str, tuple[Role, ...]]] = [
    (r"problem", (Role.PROBLEM,)),
    (r"h_?f\w*|\w*heur\w*", (Role.HEURISTIC,)),
    (r"\w*(draw|callback|visuali[sz]|render|screen|surface|canvas)\w*", (Role.DRAWING,)),
    (r"on_\w+|update\w*|win|window|stdscr|clock|ax|gui|ui", (Role.DRAWING,)),
    (r"(is_)?goal_(test|fn|reached)|is_goal", (Role.IS_GOAL,)),
    (r"\w*(neighbou?r|successor)\w*", (Role.NEIGHBOURS,)),
    (r"is_?(wall|blocked|obstacle)\w*", (Role.IS_WALL,)),
    (r"is_?(valid|free|open|safe)\w*|\w*(walk|pass)able\w*|can_\w+", (Role.IS_OPEN,)),
    (r"\w*(obstacle|walls|barrier|blocked|blocks)\w*", (Role.WALLS, Role.GRID)),
    (r"\w*file\w*|fname|(maze|map|input)_path", (Role.FILE,)),
    (r"row|r", (Role.COORDINATE, Role.ROWS)),
    (r"col|c|column", (Role.COORDINATE, Role.COLUMNS)),
    (rf"{_OF}(rows?|height)(_?(size|count|num))?", (Role.ROWS,)),
    (rf"{_OF}(cols?|columns?|width)(_?(size|count|num))?", (Role.COLUMNS,)),
    (r"(cell|tile|block|node)_(size|width)\w*|gap|scale", (Role.ONE,)),
    (rf"{_OF}(size|dim|dimension|side)", (Role.SIDE,)),
    (r"n", (Role.SIDE, Role.ROWS, Role.COLUMNS, Role.LAST_COLUMN, Role.LAST_ROW)),
    (r"m", (Role.ROWS, Role.COLUMNS, Role.LAST_ROW, Role.LAST_COLUMN, Role.GRID)),
    (r"h", (Role.HEURISTIC, Role.ROWS)),
    (r"w", (Role.COLUMNS,)),
    (rf"(({_FROM}|{_TO}|cur|pos)[a-z]*_?|[sgetdfc]_?)?{_AXIS}", (Role.COORDINATE,)),
    (rf"{_AXIS}_?(\d|[sfe]|pos|{_FROM}\w*|{_TO}\w*)", (Role.COORDINATE,)),
    (r"\w*(visit|seen|explored|closed)\w*|vis", (Role.ZEROS, Role.SET, Role.LIST)),
    (r"\w*(came_from|parent|prev)\w*", (Role.DICT,)),
    (r"sol\w*|output|out|dist\w*", (Role.ZEROS, Role.LIST)),
    (
        r"\w*(path|route|result|moves?)s?|ans\w*|res",
        (Role.LIST, Role.STRING, Role.ZEROS, Role.FILE),
    ),
    (r"steps?|count|depth|cost|delay|speed|sleep", (Role.ZERO,)),
    (r"\w*(maze|grid|map)_?(str|string|text)|text", (Role.TEXT, Role.GRID)),
    (rf"{_FROM}\w*|\w+_{_FROM}", (Role.START,)),
    (rf"{_TO}\w*|\w+_{_TO}", (Role.GOAL,)),
    (r"\w*(grid|maze|board|graph|matri|map|arr|lab[iye]r|world|terrain)\w*", (Role.GRID,)),
    (r"mat|nodes|cells|field|layout|level|tiles", (Role.GRID,)),
    (r"cur\w*|pos\w*|loc\w*|node|cell|point|state|coord\w*", (Role.START, Role.GOAL)),
]
_ANY = Role.GRID, Role.START, Role.GOAL, Role.COORDINATE, Role.PROBLEM
_MOST_COMBINATIONS = 5000
_MOST_LAYOUTS = 10


class Slot(NamedTuple):
    """A place through which a search gets a value."""

    owner: str  # "" for its own parameter; GLOBAL; or SELF or a parameter, for an object's
    name: str
    is_attribute: bool = False  # it is set after its object is made
    own: ast.expr | None = None  # what the file itself gives it


class Layout(NamedTuple):
    roles: tuple[tuple[Slot, Role], ...]
    classes: tuple[tuple[str, str], ...] = ()  # the owner and the class of each object

    def has(self, *roles: Role) -> bool:
        return any(role in roles for _slot, role in self.roles)

    @property
    def arguments(self) -> list[tuple[Slot, Role]]:
        return [each for each in self.roles if not each[0].owner and each[1] is not Role.DEFAULT]

    @property
    def text(self) -> str:
        """Returns the roles of the function's own parameters, as a saved file has them."""
        return ", ".join(role for _slot, role in self.arguments)

    @property
    def set_names(self) -> list[str]:
        """Returns the globals and the attributes that Stepwell sets."""
        return [
            slot.name for slot, _role in self.roles if slot.is_attribute or slot.owner == GLOBAL
        ]

    @property
    def is_plain(self) -> bool:
        """Says whether it is so usual that a few right answers are enough to trust it."""
        usual = {*BOARDS, *STARTS, *GOALS, Role.DEFAULT, Role.HEURISTIC} - {Role.TEXT, Role.FILE}
        has_ends = self.has(*STARTS) and self.has(*GOALS)
        return has_ends and all(not slot.owner and role in usual for slot, role in self.roles)

    @property
    def with_sizes_swapped(self) -> "Layout":
        other = {Role.ROWS: Role.COLUMNS, Role.COLUMNS: Role.ROWS}
        return self._replace(roles=tuple((at, other.get(role, role)) for at, role in self.roles))


def roles_by_name(name: str) -> tuple[Role, ...]:
    return next((roles for names, roles in _BY_NAME if re.fullmatch(names, _plain(name))), ())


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
        attributes = " ".join(getattr(each, "attr", "") for each in ast.walk(program.tree))
        is_documented = entry[:2] == ("search", ["graph", "start", "goal"])
        self._has_graph = is_documented or re.search(r"\bneighbou?rs\b", attributes)
        self._has_problem = re.search(r"\bget_?successors\b", attributes, re.I)

    def all(self) -> list[Layout]:
        guessed = {each: name for each in self._entry.required if (name := self._class_of(each))}
        owner = {SELF: self._entry.owner} if self._entry.owner else {}
        found = [self._with_objects(owner | each) for each in [{}, *[guessed] * bool(guessed)]]
        mixed = (each[at] for at in range(_MOST_LAYOUTS) for each in found if at < len(each))
        return list(dict.fromkeys(mixed))

    def _with_objects(self, classes: dict[str, str]) -> list[Layout]:
        entry = self._entry
        options = self._parameters("", entry.node.name, entry.required, entry.optional)
        options = {
            slot: (Role.OBJECT,) if slot.name in classes else roles
            for slot, roles in options.items()
        }
        for owner, name in classes.items():
            options |= self._parameters(owner, name, *parameters(self._classes.get(name, object)))
        extras, found = self._extras(classes), []
        combinations = islice(likeliest_first(*options.values()), _MOST_COMBINATIONS)
        for each in combinations:
            if (roles := _settled(dict(zip(options, each, strict=True)))) is None:
                continue
            has_board, is_read = (
                BOARDS & {*roles.values()},
                {Role.TEXT, Role.FILE} & {*roles.values()},
            )
            for more in extras:
                # An object that is given the board sets its own attributes.
                changed = {role for slot, role in more.items() if slot.is_attribute}
                is_needless = changed and (is_read or (has_board and changed & BOARDS))
                if (has_board or BOARDS & {*more.values()}) and not is_needless:
                    found.append(Layout(tuple((roles | more).items()), tuple(classes.items())))
            if len(found) >= _MOST_LAYOUTS:
                break
        return found

    def _parameters(
        self, owner: str, callee: str, required: list[str], optional: list[str]
    ) -> dict[Slot, tuple[Role, ...]]:
        own = self._program.own_calls.arguments(callee, [*required, *optional])
        for test in (each for each in self._nodes if isinstance(each, ast.Compare)):
            match test:  # a parameter that chooses a variant
                case ast.Compare(ast.Name(name), [ast.Eq()], [ast.Constant(str()) as variant]):
                    own |= {name: variant} if literal(own.get(name)) is NO_VALUE else {}
        slots = [Slot(owner, name, own=own.get(name)) for name in (*required, *optional)]
        return {slot: self._options(slot, slot.name in optional) for slot in slots}

    def _options(self, slot: Slot, has_default: bool) -> tuple[Role, ...]:
        roles, value = roles_by_name(slot.name), literal(slot.own)
        if _END.fullmatch(_plain(slot.owner)) and Role.START in roles:
            roles = (Role.GOAL,)
        if has_default:
            return self._options_with_a_default(roles[0] if roles else Role.DEFAULT)
        roles = roles or _roles_by_value(slot.own) or _ANY
        if roles[0] is Role.GRID:
            roles = (*[Role.GRAPH] * bool(self._has_graph), *roles)
            roles += (Role.TEXT, Role.FILE) if slot.owner or isinstance(value, str) else ()
        is_note = roles[0] in NOTES and value is not NO_VALUE and not _is_table(value)
        if slot.own and (is_note or roles[0] in (Role.HEURISTIC, Role.ZERO)):
            roles = (Role.OWN, *roles)
        elif roles[-1] in (*_ANY, Role.OWN) and not roles_by_name(slot.name) and slot.owner:
            roles = (*roles, Role.ONE)
        if slot.owner == SELF and roles == (Role.COORDINATE,):  # it may be where to draw
            roles = (Role.ZERO, *roles)
        return tuple(each for each in roles if each is not Role.PROBLEM or self._has_problem)

    def _options_with_a_default(self, role: Role) -> tuple[Role, ...]:
        if role is Role.HEURISTIC and self._has_problem:  # CS188's default is to have none
            return (role,)
        if role in (*DRAWN_BOARDS, Role.WALLS, Role.START, Role.GOAL, *SIZES):
            return role, Role.DEFAULT
        return (Role.DEFAULT, role) if role is Role.DRAWING else (Role.DEFAULT,)

    def _class_of(self, parameter: str) -> str | None:
        entry, node = self._entry, self._entry.node
        own = self._program.own_calls.arguments(node.name, entry.required).get(parameter)
        hint = next((each.annotation for each in node.args.args if each.arg == parameter), None)
        names = [name_called(own), ast.unparse(hint).strip("'") if hint else ""]
        names += (name for name in self._classes if name.lower() == parameter.lower())
        return next((name for name in names if name in self._classes), None)

    def _extras(self, classes: dict[str, str]) -> list[dict[Slot, Role]]:
        """Returns the sets of globals and attributes that may have to be set too."""
        known, sizes = self._globals()
        attributes = {
            Slot(owner, name, True): role
            for owner in classes
            for name in self._attributes_read(owner)
            if (role := _state_role(name))
        }
        ends = {slot: role for slot, role in attributes.items() if role not in BOARDS | SIZES}
        is_named = all(roles_by_name(slot.name) for slot in sizes)
        found = product([{}, ends, attributes], [sizes, {}] if is_named else [{}, sizes])
        every = [known | some | more for some, more in found]
        return [each for at, each in enumerate(every) if each not in every[:at]]

    def _attributes_read(self, owner: str) -> list[str]:
        nodes = (each for each in self._nodes if isinstance(each, ast.Attribute))
        return sorted(
            {each.attr for each in nodes if getattr(each.value, "id", "") in (owner, SELF)}
            - {name_called(each) for each in self._nodes}
        )

    def _globals(self) -> tuple[dict[Slot, Role], dict[Slot, Role]]:
        """Returns the globals that hold the board or an end, and those that may hold its size."""
        program, known, sizes = self._program, dict[Slot, Role](), dict[Slot, Role]()
        bounds = {
            name.id
            for test in self._nodes
            if isinstance(test, ast.Compare)
            and not isinstance(test.ops[0], ast.Eq | ast.NotEq | ast.In | ast.NotIn)
            for name in ast.walk(test)
            if isinstance(name, ast.Name)
        }
        unnamed = []
        for name in program.globals_of(self._entry):
            value, role = program.first_names.get(name), _state_role(name)
            slot, is_number = Slot(GLOBAL, name), value is None or type(value) is int
            if role in SIZES and is_number:
                sizes[slot] = role
            elif type(value) is int and name in bounds and value > 2:
                unnamed.append(slot)
            elif role := _global_role(name, value):
                known[slot] = role
            elif name not in program.first_names and _is_typed_number(
                program.own_calls.assigned.get(name)
            ):
                known[slot] = Role.ONE  # the first item of a menu
        sizes = sizes or dict.fromkeys(unnamed[:2], Role.SIDE)
        vague = [
            slot
            for slot in sizes
            if roles_by_name(slot.name)[:1] != (sizes[slot],) or len(slot.name) == 1
        ]
        if len(vague) == len(sizes) == 2:
            sizes = dict(zip(sizes, (Role.ROWS, Role.COLUMNS), strict=True))
        return known, sizes


def _settled(roles: dict[Slot, Role]) -> dict[Slot, Role] | None:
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
        is_goal = _END.fullmatch(_plain(first.name)) or _END.fullmatch(_plain(first.owner))
        if is_goal or STARTS & {*roles.values()}:
            if GOALS & {*roles.values()}:
                return None
            roles |= {first: Role.GOAL_FIRST, second: Role.GOAL_SECOND}
        else:
            roles |= {first: Role.START_FIRST, second: Role.START_SECOND}
    return roles


def _state_role(name: str) -> Role | None:
    """Returns the role that a global or an attribute of this name would have."""
    roles, plain = roles_by_name(name), _plain(name)
    if end := re.fullmatch(rf"({_FROM}|{_TO})[a-z]*_?{_AXIS}", plain):
        is_first = plain.endswith(("x", "r", "i", "row"))
        pair = (
            (Role.START_FIRST, Role.START_SECOND) if end[2] else (Role.GOAL_FIRST, Role.GOAL_SECOND)
        )
        return pair[not is_first]
    if roles in ((Role.START,), (Role.GOAL,)):
        return None if re.search("time|colou?r|char|symbol|found|reached", plain) else roles[0]
    return next((each for each in roles if each in (*SIZES, Role.GRID, Role.WALLS)), None)


def _global_role(name: str, value: Any) -> Role | None:
    """A constant such as START = "S" is a symbol, and is left as it is."""
    role = _state_role(name)
    if role is Role.WALLS and not (value and _is_table(value) and len(value[0]) > 2):
        return role if value is None or isinstance(value, list | set | tuple) else None
    if role in (Role.START, Role.GOAL):
        is_cell = isinstance(value, tuple | list) and len(value) == 2
        is_node = (
            hasattr(value, "__dict__") and not callable(value) and not hasattr(value, "_value_")
        )
        return role if value is None or is_cell or is_node else None
    if role in (Role.START_FIRST, Role.START_SECOND, Role.GOAL_FIRST, Role.GOAL_SECOND):
        return role
    is_board = role in (Role.GRID, Role.WALLS) or name.lower() == "m"
    if is_board and isinstance(value, str) and "\n" in value:
        return Role.TEXT
    if is_board and (value is None or isinstance(value, list | tuple) or hasattr(value, "shape")):
        return Role.GRID if role is not Role.ROWS or value else None
    is_unnamed = not roles_by_name(name) and _is_table(value) and len(value[0]) > 2
    return Role.GRID if is_unnamed and len({str(each) for each in value}) > 2 else None


def _roles_by_value(own: ast.expr | None) -> tuple[Role, ...]:
    value = literal(own)
    if isinstance(own, ast.Lambda):
        return (Role.DRAWING,)
    if _is_table(value):
        return (Role.GRID,)
    if isinstance(value, tuple | list) and len(value) == 2:
        return Role.START, Role.GOAL
    if isinstance(value, str) and re.search(r"\n|\.\w+$", value):
        return (Role.TEXT if "\n" in value else Role.FILE,)
    if type(value) is int:
        return Role.COORDINATE, Role.OWN, Role.SIDE
    return () if value is NO_VALUE else (Role.OWN,)


def _is_typed_number(value: ast.expr | None) -> bool:
    return isinstance(value, ast.Call) and [*called_names(value)] == ["int", "input"]


def _is_table(value: Any) -> bool:
    rows = value if isinstance(value, list | tuple) else ()
    return len(rows) > 1 and all(
        isinstance(row, list | tuple | str) and len(row) > 1 for row in rows
    )


def _plain(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower().strip("_")
