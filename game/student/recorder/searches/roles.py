"""What each input of a search may be for, and which names suggest that."""

import ast
import re
from enum import StrEnum
from typing import NamedTuple

from game.student.recorder.syntax import literal


class Role(StrEnum):
    GRID = "grid"
    GRAPH = "graph"
    PROBLEM = "problem"
    ADJACENCY = "{cell: [cell]}"
    COST_DICTS = "{cell: {cell: cost}}"
    COST_LISTS = "{cell: [(cell, cost)]}"
    TEXT = "maze as text"
    FILE = "maze file"
    WALLS = "set of walls"
    OPEN_CELLS = "set of open cells"
    WALLS_FIRST = "walls[0]"  # a list of the first number of each
    WALLS_SECOND = "walls[1]"
    IS_WALL = "is_wall"
    IS_OPEN = "is_open"
    IS_INSIDE = "is_inside"
    NEIGHBOURS = "neighbors"
    START = "start"
    GOAL = "goal"
    GOAL_LIST = "[goal]"
    IS_GOAL = "is_goal"
    START_FIRST = "start[0]"
    START_SECOND = "start[1]"
    GOAL_FIRST = "goal[0]"
    GOAL_SECOND = "goal[1]"
    COORDINATE = "coordinate"  # until it is known which of those four
    SHAPE = "(rows, columns)"  # or (width, height)
    ROWS = "rows"
    COLUMNS = "columns"
    SIDE = "side"  # of a square board
    LAST_ROW = "rows - 1"
    LAST_COLUMN = "columns - 1"
    CELLS = "rows * columns"  # a depth that no path needs to pass
    NODES = "[node]"  # of a graph
    EDGE_COSTS = "{(a, b): cost}"
    EDGE_COUNT = "number of edges"
    HEURISTIC = "heuristic"
    DRAWING = "drawing"
    ZEROS = "table of zeros"
    LIST = "[]"
    SET = "set()"
    DICT = "{}"
    STRING = "''"
    ZERO = "0"
    ONE = "1"
    MANY = "1000000"
    OWN = "as in the file"
    DEFAULT = "default"
    OBJECT = "object"  # of one of the file's classes, whose own parameters have roles


TABLES = Role.ADJACENCY, Role.COST_DICTS, Role.COST_LISTS  # of each cell's neighbours
GRAPHS = {Role.GRAPH, Role.PROBLEM, Role.NEIGHBOURS, *TABLES}
DRAWN_BOARDS = {Role.GRID, Role.TEXT, Role.FILE}  # these have a symbol for each cell
BOARDS = {*GRAPHS, *DRAWN_BOARDS, Role.WALLS, Role.WALLS_FIRST, Role.IS_WALL, Role.IS_OPEN}
BOARDS.add(Role.OPEN_CELLS)
STARTS = {Role.START, Role.START_FIRST, Role.PROBLEM}
GOALS = {Role.GOAL, Role.GOAL_LIST, Role.GOAL_FIRST, Role.IS_GOAL, Role.PROBLEM}
SIZES = {Role.ROWS, Role.COLUMNS, Role.SIDE, Role.SHAPE}
_SETTINGS = {Role.ONE, Role.ZERO, Role.MANY, *SIZES}
NOTES = {Role.ZEROS, Role.LIST, Role.SET, Role.DICT, Role.STRING}  # which the search fills
_TESTS = Role.IS_OPEN, Role.IS_WALL, Role.IS_INSIDE  # of a cell
FUNCTIONS = Role.NEIGHBOURS, Role.IS_GOAL, Role.HEURISTIC, *_TESTS, Role.DRAWING

SELF = "self"
# These own the places that are no parameter or attribute. No parameter can have such a name.
GLOBAL, LOCAL, OPENED, TYPED = "a global", "a local", "a file", "a line of input"
ANY_FILE = "open()"  # as the name of a file that the code works out, or asks for
ADDS_A_WALL = re.compile(r"(set|add|make|place)_?(wall|obstacle|barrier|block)", re.I)
_FROM = r"(start|src|source|begin|origin|init|entr|inicio|from|depart)"
_TO = r"(goal|end|dest|dst|target|fin|exit|stop|meta|objetivo|to(?![a-z]))"
_AXIS = r"(x|y|r|c|i|j|row|col|column)"
_PLACE = r"start|end|goal|pos|curr?|dest"
_OF = r"(n_?|num_?|no_of_|number_of_|total_|max_|grid_|maze_|map_|board_)?"
_AMOUNTS = r"ratio|rate|prob\w*|density|percent\w*|chance|factor|index|id|colou?r|time"
_END = re.compile(rf"{_TO}\w*|\w+_{_TO}|[getdf]_?{_AXIS}|{_AXIS}_?[2fe]")
# The first that fits a name gives its roles, the likeliest first.
_BY_NAME: list[tuple[str, tuple[Role, ...]]] = [
    (r"problem", (Role.PROBLEM,)),
    (r"h_?f\w*|\w*heur\w*", (Role.HEURISTIC,)),
    (r"\w*(draw|callback|visuali[sz]|render|screen|surface|canvas)\w*", (Role.DRAWING,)),
    (r"on_\w+|update\w*|win|window|stdscr|clock|ax|gui|ui|root|master", (Role.DRAWING,)),
    (r"(is_)?goal_(test|fn|reached)|is_goal", (Role.IS_GOAL,)),
    (r"\w*(neighbou?r|successor)\w*", (Role.NEIGHBOURS,)),
    (r"(is_)?(in|within)_?bounds|is_?inside", (Role.IS_INSIDE,)),
    (r"is_?(wall|blocked|obstacle)\w*", (Role.IS_WALL,)),
    (r"is_?(valid|free|open|safe)\w*|\w*(walk|pass)able\w*|can_\w+", (Role.IS_OPEN,)),
    # The last word of a name says the most.
    (rf"\w+_({_AMOUNTS})|(use|allow|show|is|with|from)_\w+|\w*diag\w*", (Role.ZERO, Role.ONE)),
    (r"(init|start|obs|orig|final)[a-z]*_(grid|maze|map|board|matrix)", (Role.GRID,)),
    (r"o_?x|obs\w*_?x", (Role.WALLS_FIRST,)),
    (r"o_?y|obs\w*_?y", (Role.WALLS_SECOND,)),
    (r"\w*(obstacle|walls|barrier|blocked|blocks)\w*", (Role.WALLS, Role.GRID)),
    (r"\w*file\w*|fname|(maze|map|input)_path", (Role.FILE,)),
    (r"row|r", (Role.COORDINATE, Role.ROWS)),
    (r"col|c|column", (Role.COORDINATE, Role.COLUMNS)),
    (rf"{_OF}(rows?|height|size_y|y_size)(_?(size|count|num|in_maze))?", (Role.ROWS,)),
    (rf"{_OF}(cols?|columns?|width|size_x|x_size)(_?(size|count|num|in_maze))?", (Role.COLUMNS,)),
    (r"(cell|tile|block|node|row|col)_(size|width|height)\w*|gap|scale|reso\w*", (Role.ONE,)),
    (rf"{_OF}(size|dim|dimension|side)", (Role.SIDE, Role.SHAPE)),
    (rf"{_OF}(shape|dims|dimensions|bounds)", (Role.SHAPE,)),
    (r"n", (Role.SIDE, Role.ROWS, Role.COLUMNS, Role.LAST_COLUMN, Role.LAST_ROW, Role.SHAPE)),
    (r"m", (Role.ROWS, Role.COLUMNS, Role.LAST_ROW, Role.LAST_COLUMN, Role.GRID)),
    (r"h", (Role.HEURISTIC, Role.ROWS)),
    (r"w", (Role.COLUMNS,)),
    (rf"(({_FROM}|{_TO}|cur|pos)[a-z]*_|{_PLACE}|[sgetdfc]_?)?{_AXIS}", (Role.COORDINATE,)),
    (rf"{_AXIS}_?(\d|[sfe]|pos|{_FROM}\w*|{_TO}\w*)", (Role.COORDINATE,)),
    (r"\w*(visit|seen|explored|closed)\w*|vis", (Role.ZEROS, Role.SET, Role.LIST)),
    (r"\w*(came_from|parent|prev)\w*", (Role.DICT,)),
    (r"(path|sol[a-z]*)_(matrix|grid|board|table)", (Role.ZEROS,)),
    (r"sol\w*|output|out|dist\w*", (Role.ZEROS, Role.LIST)),
    (r"\w*(path|route|result|moves?)s?", (Role.LIST, Role.STRING, Role.ZEROS, Role.FILE)),
    (r"ans\w*|res", (Role.LIST, Role.STRING, Role.ZEROS, Role.FILE)),
    (r"max_?depth|depth_?limit", (Role.CELLS,)),
    (r"steps?|count|depth|cost|delay|speed|sleep|rr|\w*radius", (Role.ZERO,)),
    (r"\w*(maze|grid|map)_?(str|string|text)|text", (Role.TEXT, Role.GRID)),
    (r"goals|targets|goal_(states|cells|list)", (Role.GOAL_LIST,)),
    (rf"{_FROM}\w*|\w+_{_FROM}", (Role.START,)),
    (rf"{_TO}\w*|\w+_{_TO}", (Role.GOAL,)),
    (r"\w*(graph|adj)\w*", (Role.GRID, *TABLES)),
    (r"\w*(grid|maze|board|matri|map|arr|lab[iye]r|world|terrain)\w*", (Role.GRID,)),
    (r"mat|nodes|cells|field|layout|level|tiles", (Role.GRID,)),
    (r"cur\w*|pos\w*|loc\w*|node|cell|point|state|coord\w*", (Role.START, Role.GOAL)),
]


class Slot(NamedTuple):
    """A place through which a search gets a value."""

    owner: str  # "" for its own parameter; SELF or a parameter, for an object's; or a method
    name: str
    is_attribute: bool = False  # it is set after its object is made
    own: ast.expr | None = None  # what the file itself gives it

    @property
    def is_set(self) -> bool:
        """Says whether Stepwell sets it in another way than as a parameter."""
        is_typed_board = self.owner == TYPED and not self.own
        return self.is_attribute or self.owner in (GLOBAL, LOCAL, OPENED) or is_typed_board


class Layout(NamedTuple):
    roles: tuple[tuple[Slot, Role], ...]
    classes: tuple[tuple[str, str], ...] = ()  # the owner and the class of each object
    setups: tuple[str, ...] = ()  # methods to call first, which own their parameters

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
        return [slot.name for slot, _role in self.roles if slot.is_set]

    @property
    def variants(self) -> list[str]:
        """Returns each argument whose text chooses what the search does, such as mode='bfs'."""
        own = ((slot.name, literal(slot.own)) for slot, role in self.roles if role is Role.OWN)
        return [f"{name}={text!r}" for name, text in own if type(text) is str and text]

    @property
    def settings(self) -> list[str]:
        """Returns each number that is given to a parameter that is a switch, or not known."""
        guessed = (each for each in self.arguments if each[1] in _SETTINGS)
        unknown = (e for e in guessed if roles_by_name(e[0].name) in ((), (Role.ZERO, Role.ONE)))
        return [f"{slot.name}={role}" for slot, role in unknown]

    @property
    def has_own_number(self) -> bool:
        unnamed = (slot for slot, role in self.roles if role is Role.OWN)
        values = (literal(slot.own) for slot in unnamed if not roles_by_name(slot.name))
        return any(type(each) is int and each > 2 for each in values)

    @property
    def stand_ins(self) -> list[str]:
        """Returns each parameter that gets an empty object, and may not be only for drawing."""
        given = (slot.name for slot, role in self.roles if role is Role.DRAWING)
        return [name for name in given if Role.DRAWING not in roles_by_name(name)]

    def slots_of(self, owner: str) -> dict[str, Role]:
        return {slot.name: role for slot, role in self.roles if slot.owner == owner}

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


def likeliest_role(name: str) -> Role | None:
    return next(iter(roles_by_name(name)), None)


def state_role(name: str) -> Role | None:
    """Returns the role that a global or an attribute of this name would have."""
    roles, plain = roles_by_name(name), _plain(name)
    if end := re.fullmatch(rf"({_FROM}|{_TO})[a-z]*_?{_AXIS}", plain):
        is_first = plain.endswith(("x", "r", "i", "row"))
        if end[2]:
            return Role.START_FIRST if is_first else Role.START_SECOND
        return Role.GOAL_FIRST if is_first else Role.GOAL_SECOND
    if roles in ((Role.START,), (Role.GOAL,)):
        return None if re.search("time|colou?r|char|symbol|found|reached", plain) else roles[0]
    return next((each for each in roles if each in (*SIZES, Role.GRID, Role.WALLS)), None)


def names_the_goal(name: str) -> bool:
    return bool(_END.fullmatch(_plain(name)))


def _plain(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower().strip("_")
