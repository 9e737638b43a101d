"""Reads what a search returns as a path."""

import re
from collections import deque
from collections.abc import Sequence
from itertools import accumulate, groupby
from operator import index
from typing import Any, NamedTuple

from game.recorder.searches.cases import Case, Point
from game.recorder.searches.stand_ins import ACTIONS

_STEPS = {name.lower(): step for name, step in ACTIONS.items()}
_STEPS |= {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
_STEPS |= {name[0]: step for name, step in _STEPS.items() if 0 in step}
_NO_PATH = re.compile(r"\b(no|not|cannot|can.t|unreachable)\b", re.I)
_PRINTED_CELL = re.compile(r"[(\[](-?[0-9]{1,4}), ?(-?[0-9]{1,4})[)\]]")
_CELL_FIELDS = "position", "pos", "state", "cell", "point", "coords", "location"


class NotAPathError(Exception):
    """The value is neither a path nor a way to say that there is none."""


class Reading(NamedTuple):
    part: int | None = None  # which item of a tuple is the path
    is_backward: bool = False
    omits_ends: bool = False  # it leaves out the start, the goal, or both


READINGS = [
    Reading(part, is_backward, omits_ends)
    for omits_ends in (False, True)
    for part in (None, 0, 1, 2)
    for is_backward in (False, True)
]


def as_pair(value: Any) -> Point | None:
    """Reads a cell's two numbers, in the order in which the search keeps them."""
    if not isinstance(value, tuple | list):
        inner = (getattr(value, name, None) for name in _CELL_FIELDS)
        names = ("row", "col") if hasattr(value, "row") else ("x", "y")
        own = [getattr(value, name, None) for name in names]
        value = next((each for each in inner if isinstance(each, tuple | list)), own)
    try:
        first, second = value
        return index(first), index(second)
    except (TypeError, ValueError):
        return None


def read_path(value: Any, case: Case, is_xy: bool, reading: Reading) -> list[Point] | None:
    """Returns None if the search says that there is no path."""
    value = _path_in(value, reading.part)
    if isinstance(value, dict):
        return _from_parents(value, case, is_xy)
    if value is None or isinstance(value, int | float):
        return None
    if not isinstance(value, list | tuple | deque):
        raise NotAPathError
    items = list(reversed(value) if reading.is_backward else value)
    if not items or items[0] is None or (len(items) == 1 and _is_remark(items[0])):
        is_next_door = sum(abs(a - b) for a, b in zip(case.start, case.goal, strict=True)) == 1
        return [case.start, case.goal] if reading.omits_ends and is_next_door else None
    if all(isinstance(each, str) and each.lower() in _STEPS for each in items):
        steps = (_STEPS[each.lower()] for each in items)
        return list(accumulate(steps, lambda a, b: (a[0] + b[0], a[1] + b[1]), initial=case.start))
    cells = [_point(each, is_xy) for each in items]
    cells = [case.start, *cells, case.goal] if reading.omits_ends else cells
    return [cell for cell, _repeats in groupby(cells)]


def printed_path(output: str, start: Sequence[int], goal: Sequence[int]) -> list[Point] | None:
    """Returns the last cells that were printed, if they lead from the start to the goal."""
    if _NO_PATH.search(output.rstrip().rpartition("\n")[2]):
        return None
    found = _PRINTED_CELL.findall(output)
    cells = [(int(first), int(second)) for first, second in found]
    firsts = [at for at, cell in enumerate(cells) if cell == tuple(start)]
    return cells[firsts[-1] :] if firsts and cells[-1] == tuple(goal) else None


def _path_in(value: Any, part: int | None) -> Any:
    """Takes the path out of a tuple or a dictionary, and makes a list of an array or of letters."""
    if isinstance(value, dict) and "path" in value:
        value = value["path"]
    elif part is not None and isinstance(value, tuple | list) and value:
        if part >= len(value):
            raise NotAPathError
        value = value[part]
    if isinstance(value, str):
        return list(value) if all(each.lower() in _STEPS for each in value) else None
    return value.tolist() if hasattr(value, "tolist") else value


def _is_remark(item: Any) -> bool:
    return isinstance(item, int) or (isinstance(item, str) and item.lower() not in _STEPS)


def _point(value: Any, is_xy: bool) -> Point:
    if (pair := as_pair(value)) is None:
        raise NotAPathError
    return pair if is_xy else (pair[1], pair[0])


def _from_parents(came_from: dict[Any, Any], case: Case, is_xy: bool) -> list[Point] | None:
    path, order = [case.goal], 1 if is_xy else -1
    while path[-1] != case.start and len(path) <= len(came_from) + 1:
        if (parent := came_from.get(path[-1][::order])) is None:
            break
        path.append(_point(parent, is_xy))
    return path[::-1] if len(path) > 1 else None
