"""Reads a search's answer out of all that it returned, printed, stored or marked on a board."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from enum import Enum, IntEnum
from itertools import accumulate, groupby, islice, product
from math import dist
from numbers import Real
from operator import index
from types import SimpleNamespace
from typing import Any, NamedTuple

from game.student.recorder.searches.cases import Case, Point
from game.student.recorder.searches.judge import first_illegal
from game.student.recorder.searches.marks import path_through, tables_in
from game.student.recorder.searches.roles import LOCAL
from game.student.recorder.searches.stand_ins import ACTIONS

RETURNED, PRINTED, GOAL_NODE = "returned", "printed", "goal node"
BARE = "bare"  # the mark of cells that are printed one to a line, with no brackets
IN_WORDS = "in words"  # the mark of a verdict such as "Goal reached!"

_STEPS = {name.lower(): step for name, step in ACTIONS.items()}
_STEPS |= {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
_STEPS |= {name[0]: step for name, step in _STEPS.items() if 0 in step}
SAYS_NO = re.compile(r"\b(no|not|cannot|can.t|unreachable|empty|fail\w*|impossible)\b", re.I)
_SAYS_YES = re.compile(r"^.*\b(?:found|reached|achieved|solved|exists|success\w*)\b.*", re.I | re.M)
_PRINTED_CELL = re.compile(r"[(\[](-?[0-9]{1,4}), ?(-?[0-9]{1,4})[)\]]")
_BARE_CELL = re.compile(r"^ *([0-9]{1,4})[ ,]+([0-9]{1,4}) *$", re.M)
_VERDICT = re.compile(r"\s*(#\d+ )?(?:(yes|true|1)|no|false|0)\W*", re.I)
_PRINTED_STEPS = re.compile(r"\b[UDLR]+\b")
_PRINTED_NUMBER = re.compile(r"-?[0-9]{1,9}(?:\.[0-9]+)?")
_CELL_FIELDS: tuple[str, ...] = "position", "pos", "state", "cell", "point"
_CELL_FIELDS += "coords", "coord", "location", "loc", "current"
_AXIS_FIELDS = ("row", "col"), ("row", "column"), ("r", "c"), ("i", "j")
_PARENT_FIELDS = "parent", "previous", "prev", "came_from", "camefrom", "predecessor"
_PATH_NAME = re.compile(r"path|route|solution|moves|actions", re.I)
RECORD_NAME = re.compile(r"path|route|came|parent|prev|pred", re.I)
_LENGTH_NAME = re.compile(rf"^{RETURNED}$|length|dist|cost|steps|moves", re.I)
_NO_LENGTH = 10_000  # and any larger number stands for infinity
_MOST_LINES_OF_PATHS = 60
_BLANKS = 0, -1, "0", "-1", " ", "_", ".", "-"


class NotAPathError(Exception):
    """The value is neither a path nor a way to say that there is none."""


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


class PathClaim(NamedTuple):
    is_found: bool = False
    path: list[Point] | None = None
    length: float | None = None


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
                every = _readings_of(_listed(value), Reading(place=place, keys=keys), remains.case)
                yield from (each for each in every if may_swap or not each.is_swapped)


def _readings_of(value: Any, plain: Reading, case: Case) -> Iterator[Reading]:
    both, place = (False, True), plain.place
    if isinstance(value, dict):
        yield from (plain._replace(form=AnswerForm.PARENTS, is_swapped=each) for each in both)
        yield from [plain._replace(form=AnswerForm.LENGTH, mark=0)] * (place == RETURNED)
    elif place == PRINTED or (_is_a_number(value) and _LENGTH_NAME.search(place)):
        yield from (plain._replace(form=AnswerForm.LENGTH, mark=each) for each in (0, 1, -1))
    if place == PRINTED and _SAYS_YES.search(value):
        yield plain._replace(form=AnswerForm.VERDICT, mark=IN_WORDS)
    is_whole = not plain.keys or isinstance(value, bool)  # a 1 beside a path may be its cost
    if is_whole and place in (PRINTED, RETURNED) and _VERDICT.fullmatch(_as_text(value)):
        yield plain._replace(form=AnswerForm.VERDICT)
    is_bare = place == PRINTED and _BARE_CELL.search(value) and not _PRINTED_CELL.search(value)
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


def read_answer(remains: Remains, reading: Reading, moves: Sequence[str]) -> PathClaim:
    """`moves` are those by which marked cells may be joined, the strictest first."""
    returned, case = remains.places.get(RETURNED), remains.case
    value = _part(remains.places.get(reading.place), reading.keys)
    if reading.form is AnswerForm.VERDICT:
        return PathClaim(_says_yes(value, reading))
    last_line = remains.places.get(PRINTED, "")[-200:].rstrip().rpartition("\n")[2]
    says_none = bool(SAYS_NO.search(last_line))
    if returned is False or (says_none and reading.place == PRINTED):
        return PathClaim()
    if reading.form is AnswerForm.LENGTH and isinstance(value, dict):
        return _length(value.get(case.goal if remains.is_xy else case.goal[::-1]), reading, case)
    if reading.form is AnswerForm.LENGTH:
        table = dict(tables_in(_listed(value), case)).get("") if reading.place != PRINTED else None
        return _length(table[case.goal[1]][case.goal[0]] if table else value, reading, case)
    if reading.form is AnswerForm.MARKS:
        cells = cells_marked(remains, reading)
        path = next(filter(None, (path_through(case, cells, each) for each in moves)), None)
        return PathClaim(bool(path) or returned is True, path)
    if reading.form is AnswerForm.PARENTS:
        path = _from_parents(value, remains, reading)
    else:
        path = _path(value, remains, reading, moves[-1])
    # What a search leaves behind when it fails may be part of a path.
    parts = returned if isinstance(returned, tuple) else ()
    numbers = (each for each in parts if type(each) in (int, float))
    says_none |= any(each is False for each in parts)
    says_none |= any(not 0 <= each < _NO_LENGTH for each in numbers)
    is_leftover = says_none or (reading.place != RETURNED and returned is not True)
    is_whole = path and (path[0], path[-1]) == (case.start, case.goal)
    if path and reading.omits_ends:  # which were added here, and so show nothing
        is_whole = max(dist(*path[:2]), dist(*path[-2:])) < 2
    return PathClaim(True, path) if path and (is_whole or not is_leftover) else PathClaim()


def cells_marked(remains: Remains, reading: Reading) -> set[Point]:
    (name, mark), case = reading.mark, remains.case
    value = _listed(_part(remains.places.get(reading.place), reading.keys))
    table = dict(tables_in(value, case)).get(name, [])
    cells = {(x, y) for y, row in enumerate(table) for x, each in enumerate(row) if each == mark}
    if reading.is_inverted:
        every = product(range(case.width), range(len(table)))
        cells = {each for each in every if case.cost_at(*each)} - cells
    return cells - {case.start, case.goal}


def has_several_paths(remains: Remains, reading: Reading, moves: str) -> bool:
    if reading.form >= AnswerForm.LENGTH:
        return False
    if reading.place == PRINTED:
        starts = accumulate(remains.places[PRINTED].splitlines(True)[:_MOST_LINES_OF_PATHS])
        earlier = (remains._replace(places={PRINTED: each}) for each in starts)
        claims = (read_answer(each, reading, [moves]) for each in earlier)
        found = {tuple(each.path) for each in claims if each.path}
        return sum(not first_illegal(remains.case, moves, each) for each in found) > 1
    paths = _part(remains.places.get(reading.place), reading.keys[:-1])
    is_a_list = bool(reading.keys) and type(paths) is list and len(paths) > 2
    return is_a_list and type(paths[0]) is type(paths[-1])


def _says_yes(value: Any, reading: Reading) -> bool:
    if reading.mark == IN_WORDS:
        return any(not SAYS_NO.search(each) for each in _SAYS_YES.findall(value))
    said = _VERDICT.fullmatch(text := _as_text(value))
    if not said and text.strip().isdigit():  # so its 1 was a count, of paths or of regions
        raise NotAPathError
    return bool(said and said[2])


def _as_text(value: Any) -> str:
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
        yield from (((key, *more), part) for more, part in _parts(_part(value, [key]), depth - 1))


def _part(value: Any, keys: Sequence[Any]) -> Any:
    """A search that has no path may return something of another shape, such as None."""
    for key in keys:
        if isinstance(key, str):
            value = value.get(key) if isinstance(value, dict) else getattr(value, key, None)
        elif isinstance(value, tuple | list):
            value = value[key] if key < len(value) and value else None
    return value


def _listed(value: Any) -> Any:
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
        return bool(_step(last := value[-1]) or as_pair(last) or hasattr(last, "__dict__"))
    return bool(value) if isinstance(value, str) else parent_field(value) is not None


def _length(value: Any, reading: Reading, case: Case) -> PathClaim:
    if reading.place == PRINTED:
        numbers = _PRINTED_NUMBER.findall(value.rstrip().rpartition("\n")[2])
        value = float(numbers[-1]) if numbers else None
    # Of the cells between the ends, 0 also means no path, unless the ends touch.
    least = reading.mark if dist(case.start, case.goal) == 1 else max(0, reading.mark)
    if isinstance(value, Real) and least < float(value) < _NO_LENGTH:
        return PathClaim(True, length=float(value) - reading.mark)
    return PathClaim()


def _path(value: Any, remains: Remains, reading: Reading, moves: str) -> list[Point] | None:
    case, value = remains.case, _listed(value)
    if reading.place == PRINTED:
        value = _printed_path(value, remains, reading)
    elif field := parent_field(value):
        value = chain_to(value, field, len(case.cells) * 4)
    elif isinstance(value, str):
        value = _steps_in(value)
    if value is None or isinstance(value, int | float):
        return None
    if not isinstance(value, list | tuple):
        raise NotAPathError
    items = list(reversed(value) if reading.is_backward else value)
    if len(items) > 1 and (items[0] is None or (type(items[0]) is str and not items[0].strip())):
        del items[0]  # the move that led to the start
    if not items or items[0] is None or (len(items) == 1 and _is_remark(items[0])):
        return path_through(case, set(), moves) if reading.omits_ends else None
    if all(steps := [*map(_step, items)]):
        return list(accumulate(steps, lambda a, b: (a[0] + b[0], a[1] + b[1]), initial=case.start))
    short = (each for each in items if type(each) is not str or len(each) < 9)
    cells = [_point(each, remains, reading) for each in short]
    cells = [case.start, *cells, case.goal] if reading.omits_ends else cells
    return [cell for cell, _repeats in groupby(cells)]


def _steps_in(text: str) -> list[str] | None:
    """Reads words such as "up, left", or the first of some paths such as "DRR RDR"."""
    words = re.findall(r"[^\s,>-]+", text)
    if all(map(_step, words)):
        return words
    return [*words[0]] if all(map(_step, "".join(words))) else None


def _printed_path(output: str, remains: Remains, reading: Reading) -> Sequence[Any] | None:
    """Returns the last cells that were printed, from one end on, or else the last directions."""
    if reading.omits_ends:
        return None
    pattern = _BARE_CELL if reading.mark == BARE else _PRINTED_CELL
    pairs = [(int(first), int(second)) for first, second in pattern.findall(output)]
    cells = [_point(each, remains, reading) for each in pairs]
    first, last = (remains.case.start, remains.case.goal)[:: -1 if reading.is_backward else 1]
    if first in cells and cells[-1] == last:
        return pairs[len(cells) - 1 - cells[::-1].index(first) :]
    return [*(_PRINTED_STEPS.findall(output) or [""])[-1]]


def _step(item: Any) -> Any:
    name = item.name if isinstance(item, Enum) else item
    return _STEPS.get(name.lower()) if isinstance(name, str) else None


def _is_remark(item: Any) -> bool:
    return isinstance(item, int) or (isinstance(item, str) and not _step(item))


def parent_field(node: Any) -> str | None:
    fields = getattr(node, "__dict__", ()) if not isinstance(node, type) else ()
    return next((name for name in _PARENT_FIELDS if name in fields), None)


def chain_to(node: Any, field: str, most: int) -> list[Any]:
    nodes = [node]
    while (parent := getattr(nodes[-1], field, None)) is not None and len(nodes) < most:
        nodes.append(parent)
    return nodes[::-1] if len(nodes) > 1 else []


def _point(value: Any, remains: Remains, reading: Reading) -> Point:
    if id(value) in remains.nodes:
        return remains.nodes[id(value)]
    if (pair := as_pair(value)) is None:
        raise NotAPathError
    return pair if remains.is_xy != reading.is_swapped else (pair[1], pair[0])


def _from_parents(parents: Any, remains: Remains, reading: Reading) -> list[Point] | None:
    case, parents = remains.case, _listed(parents)
    if isinstance(parents, dict):
        came_from = {_point(cell, remains, reading): each for cell, each in parents.items()}
    else:
        rows = next((table for _name, table in tables_in(parents, case)), [])
        came_from = {(x, y): each for y, row in enumerate(rows) for x, each in enumerate(row)}
    path = [case.goal]
    while path[-1] != case.start and len(path) <= len(came_from) + 1:
        if (parent := came_from.get(path[-1])) is None or as_pair(parent) == (-1, -1):
            break
        path.append(_point(parent, remains, reading))
    return path[::-1] if len(path) > 1 else None
