"""Lists the places and forms in which a search may have left its answer."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from enum import Enum, IntEnum
from itertools import islice, product
from numbers import Real
from operator import index
from types import SimpleNamespace
from typing import Any, NamedTuple

from game.student.recorder.searches.cases import Case, Point
from game.student.recorder.searches.marks import tables_in
from game.student.recorder.searches.roles import LOCAL
from game.student.recorder.searches.stand_ins import ACTIONS

RETURNED, PRINTED, GOAL_NODE = "returned", "printed", "goal node"
BARE = "bare"  # the mark of cells that are printed one to a line, with no brackets
IN_WORDS = "in words"  # the mark of a verdict such as "Goal reached!"

_STEPS = {name.lower(): step for name, step in ACTIONS.items()}
_STEPS |= {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
_STEPS |= {name[0]: step for name, step in _STEPS.items() if 0 in step}
SAYS_YES = re.compile(r"^.*\b(?:found|reached|achieved|solved|exists|success\w*)\b.*", re.I | re.M)
PRINTED_CELL = re.compile(r"[(\[](-?[0-9]{1,4}), ?(-?[0-9]{1,4})[)\]]")
BARE_CELL = re.compile(r"^ *([0-9]{1,4})[ ,]+([0-9]{1,4}) *$", re.M)
YES_OR_NO = re.compile(r"\s*(#\d+ )?(?:(yes|true|1)|no|false|0)\W*", re.I)
_CELL_FIELDS: tuple[str, ...] = "position", "pos", "state", "cell", "point"
_CELL_FIELDS += "coords", "coord", "location", "loc", "current"
_AXIS_FIELDS = ("row", "col"), ("row", "column"), ("r", "c"), ("i", "j")
_PARENT_FIELDS = "parent", "previous", "prev", "came_from", "camefrom", "predecessor"
_PATH_NAME = re.compile(r"path|route|solution|moves|actions", re.I)
RECORD_NAME = re.compile(r"path|route|came|parent|prev|pred", re.I)
_LENGTH_NAME = re.compile(rf"^{RETURNED}$|length|dist|cost|steps|moves", re.I)
_BLANKS = 0, -1, "0", "-1", " ", "_", ".", "-"


class AnswerForm(IntEnum):
    """What kind of answer a search gives. The one that tells the most is first."""

    CELLS = 0  # or directions, or the last node of a chain
    PARENTS = 1
    MARKS = 2  # on a board
    LENGTH = 3
    VERDICT = 4  # only whether there is a path


class Reading(NamedTuple):
    form: AnswerForm = AnswerForm.CELLS
    place: str = RETURNED
    keys: tuple[Any, ...] = ()  # the way to the answer within that place
    is_backward: bool = False
    omits_ends: bool = False  # it leaves out the start, the goal, or both
    is_swapped: bool = False  # its cells are in the other order than its arguments
    is_inverted: bool = False  # its mark is that of the open cells which are not on the path
    mark: Any = None  # of the path's cells; for a length, how much it adds to the number of moves


class Remains(NamedTuple):
    """All that a call left behind."""

    places: dict[str, Any]
    nodes: dict[int, Point]  # the cell of each node object, by its id
    case: Case
    is_xy: bool


def as_pair(value: Any) -> Point | None:
    """Reads a cell's two numbers, in the order in which the search keeps them."""
    if isinstance(value, dict):
        value = SimpleNamespace(**{str(name): each for name, each in islice(value.items(), 8)})
    if not isinstance(value, tuple | list):
        inner = (getattr(value, name, None) for name in _CELL_FIELDS)
        names = next((each for each in _AXIS_FIELDS if hasattr(value, each[1])), ("x", "y"))
        own = value if hasattr(value, "shape") else [getattr(value, name, None) for name in names]
        cells = (each for each in inner if isinstance(each, tuple | list) or hasattr(each, "y"))
        value = next(cells, own)
        value = (value.x, value.y) if hasattr(value, "y") else value
    try:
        first, second = value
        return _whole(first), _whole(second)
    except (TypeError, ValueError):
        return None


def readings_of(remains: Remains, may_swap: bool) -> Iterator[Reading]:
    """Yields each reading that might give an answer here."""
    for place, whole in remains.places.items():
        if not place.startswith(LOCAL) or RECORD_NAME.search(place):
            for keys, value in _parts(whole, 2 if place == RETURNED else 1):
                every = _readings_of(as_list(value), Reading(place=place, keys=keys), remains.case)
                yield from (each for each in every if may_swap or not each.is_swapped)


def _readings_of(value: Any, plain: Reading, case: Case) -> Iterator[Reading]:
    both, place = (False, True), plain.place
    if isinstance(value, dict):
        yield from (plain._replace(form=AnswerForm.PARENTS, is_swapped=each) for each in both)
        yield from [plain._replace(form=AnswerForm.LENGTH, mark=0)] * (place == RETURNED)
    elif place == PRINTED or (_is_a_number(value) and _LENGTH_NAME.search(place)):
        yield from (plain._replace(form=AnswerForm.LENGTH, mark=each) for each in (0, 1, -1))
    if place == PRINTED and SAYS_YES.search(value):
        yield plain._replace(form=AnswerForm.VERDICT, mark=IN_WORDS)
    is_whole = not plain.keys or isinstance(value, bool)  # a 1 beside a path may be its cost
    if is_whole and place in (PRINTED, RETURNED) and YES_OR_NO.fullmatch(as_text(value)):
        yield plain._replace(form=AnswerForm.VERDICT)
    is_bare = place == PRINTED and BARE_CELL.search(value) and not PRINTED_CELL.search(value)
    cells = plain._replace(mark=BARE if is_bare else None)
    for omits, swapped, backward in product(both, both, both) if _may_be_cells(value) else ():
        yield cells._replace(is_backward=backward, omits_ends=omits, is_swapped=swapped)
    for name, table in tables_in(value, case):
        marks = dict.fromkeys((name, each) for row in table for each in row)
        yield from (plain._replace(form=AnswerForm.MARKS, mark=each) for each in marks)
        if len(marks) > 3:  # it may mark with arrows, or number its steps
            blanks = (each for each in marks if each[1] in _BLANKS)
            yield from (
                plain._replace(form=AnswerForm.MARKS, mark=e, is_inverted=True) for e in blanks
            )
        if any(isinstance(each, tuple) for _name, each in marks):
            yield plain._replace(form=AnswerForm.PARENTS)
        elif not name and place != PRINTED and len(marks) > 3:  # it may have each cell's distance
            yield from (plain._replace(form=AnswerForm.LENGTH, mark=each) for each in (0, 1))


def as_text(value: Any) -> str:
    return str(value) if isinstance(value, str | int) or hasattr(value, "dtype") else ""


def _is_a_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _whole(number: Any) -> int:
    return int(number) if isinstance(number, float) and number.is_integer() else index(number)


def _parts(value: Any, depth: int) -> Iterator[tuple[tuple[Any, ...], Any]]:
    yield (), value
    keys: Sequence[Any] = ()
    if isinstance(value, tuple | list) and value and not as_pair(value):
        has_cells = isinstance(value, list) and as_pair(value[0]) and as_pair(value[-1])
        keys = () if has_cells else [*range(min(len(value), 4)), *[-1] * (len(value) > 1)]
    else:
        fields = value if isinstance(value, dict) else getattr(value, "__dict__", None)
        names = [*fields][:20] if isinstance(fields, dict) else getattr(value, "__slots__", ())
        keys = [key for key in names if isinstance(key, str) and _PATH_NAME.search(key)]
    for key in keys if depth and not isinstance(value, type) else ():
        yield from (((key, *more), part) for more, part in _parts(part_at(value, [key]), depth - 1))


def part_at(value: Any, keys: Sequence[Any]) -> Any:
    """A search that has no path may return something of another shape, such as None."""
    for key in keys:
        if isinstance(key, str):
            value = value.get(key) if isinstance(value, dict) else getattr(value, key, None)
        elif isinstance(value, tuple | list):
            value = value[key] if key < len(value) and value else None
    return value


def as_list(value: Any) -> Any:
    """Makes a list of an array, of a deque, or of the two lists of a path's coordinates."""
    if isinstance(value, deque):
        return list(value)
    match value:
        case tuple([[int() | float(), *_] as firsts, [int() | float(), *_] as seconds]):
            if type(firsts) is list and len(firsts) == len(seconds):
                return list(zip(firsts, seconds, strict=True))
    is_array = type(value).__module__ == "numpy" and hasattr(value, "shape")
    return value.tolist() if is_array else value


def _may_be_cells(value: Any) -> bool:
    if isinstance(value, list | tuple) and value:
        return bool(step_named(last := value[-1]) or as_pair(last) or hasattr(last, "__dict__"))
    return bool(value) if isinstance(value, str) else parent_field(value) is not None


def step_named(item: Any) -> Any:
    name = item.name if isinstance(item, Enum) else item
    return _STEPS.get(name.lower()) if isinstance(name, str) else None


def parent_field(node: Any) -> str | None:
    fields = getattr(node, "__dict__", ()) if not isinstance(node, type) else ()
    return next((name for name in _PARENT_FIELDS if name in fields), None)
