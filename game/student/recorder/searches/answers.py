"""Reads a search's answer out of all that it returned, printed, stored or marked on a board."""

import re
from collections.abc import Sequence
from itertools import accumulate, groupby, product
from math import dist
from numbers import Real
from typing import Any, NamedTuple

from game.student.recorder.searches.cases import Case, Point
from game.student.recorder.searches.judge import first_illegal
from game.student.recorder.searches.marks import path_through, tables_in
from game.student.recorder.searches.readings import (
    BARE,
    BARE_CELL,
    IN_WORDS,
    PRINTED,
    PRINTED_CELL,
    RETURNED,
    SAYS_YES,
    YES_OR_NO,
    AnswerForm,
    Reading,
    Remains,
    as_list,
    as_pair,
    as_text,
    parent_field,
    part_at,
    step_named,
)

SAYS_NO = re.compile(r"\b(no|not|cannot|can.t|unreachable|empty|fail\w*|impossible)\b", re.I)
_PRINTED_STEPS = re.compile(r"\b[UDLR]+\b")
_AFTER_A_PATH = re.compile(r"(?<=\n)|(?<=[UDLR])\b|(?<=\)])")
_PRINTED_NUMBER = re.compile(r"-?[0-9]{1,9}(?:\.[0-9]+)?")
_NO_LENGTH = 10_000  # and any larger number stands for infinity
_MOST_PATHS = 60


class NotAPathError(Exception):
    """The value is neither a path nor a way to say that there is none."""


class PathClaim(NamedTuple):
    is_found: bool = False
    path: list[Point] | None = None
    length: float | None = None


def read_answer(remains: Remains, reading: Reading, moves: Sequence[str]) -> PathClaim:
    """`moves` are those by which marked cells may be joined, the strictest first."""
    returned, case = remains.places.get(RETURNED), remains.case
    value = part_at(remains.places.get(reading.place), reading.keys)
    if reading.form is AnswerForm.VERDICT:
        return PathClaim(_says_yes(value, reading))
    last_line = remains.places.get(PRINTED, "")[-200:].rstrip().rpartition("\n")[2]
    says_none = bool(SAYS_NO.search(last_line))
    if returned is False or (says_none and reading.place == PRINTED):
        return PathClaim()
    if reading.form is AnswerForm.LENGTH and isinstance(value, dict):
        return _length(value.get(case.goal if remains.is_xy else case.goal[::-1]), reading, case)
    if reading.form is AnswerForm.LENGTH:
        table = dict(tables_in(as_list(value), case)).get("") if reading.place != PRINTED else None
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
    value = as_list(part_at(remains.places.get(reading.place), reading.keys))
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
        starts = accumulate(_AFTER_A_PATH.split(remains.places[PRINTED])[:_MOST_PATHS])
        earlier = (remains._replace(places={PRINTED: each}) for each in starts)
        claims = (read_answer(each, reading, [moves]) for each in earlier)
        found = {tuple(each.path) for each in claims if each.path}
        return sum(not first_illegal(remains.case, moves, each) for each in found) > 1
    paths = part_at(remains.places.get(reading.place), reading.keys[:-1])
    is_a_list = bool(reading.keys) and type(paths) is list and len(paths) > 2
    return is_a_list and type(paths[0]) is type(paths[-1])


def _says_yes(value: Any, reading: Reading) -> bool:
    if reading.mark == IN_WORDS:
        return any(not SAYS_NO.search(each) for each in SAYS_YES.findall(value))
    said = YES_OR_NO.fullmatch(text := as_text(value))
    if not said and text.strip().isdigit():  # so its 1 was a count, of paths or of regions
        raise NotAPathError
    return bool(said and said[2])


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
    case, value = remains.case, as_list(value)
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
    if all(steps := [*map(step_named, items)]):
        return list(accumulate(steps, lambda a, b: (a[0] + b[0], a[1] + b[1]), initial=case.start))
    short = (each for each in items if type(each) is not str or len(each) < 9)
    cells = [_point(each, remains, reading) for each in short]
    cells = [case.start, *cells, case.goal] if reading.omits_ends else cells
    return [cell for cell, _repeats in groupby(cells)]


def _steps_in(text: str) -> list[str] | None:
    """Reads words such as "up, left", or the first of some paths such as "DRR RDR"."""
    words = re.findall(r"[^\s,>-]+", text)
    if all(map(step_named, words)):
        return words
    return [*words[0]] if all(map(step_named, "".join(words))) else None


def _printed_path(output: str, remains: Remains, reading: Reading) -> Sequence[Any] | None:
    """Returns the last cells that were printed, from one end on, or else the last directions."""
    if reading.omits_ends:
        return None
    pattern = BARE_CELL if reading.mark == BARE else PRINTED_CELL
    pairs = [(int(first), int(second)) for first, second in pattern.findall(output)]
    cells = [_point(each, remains, reading) for each in pairs]
    first, last = (remains.case.start, remains.case.goal)[:: -1 if reading.is_backward else 1]
    if first in cells and cells[-1] == last:
        return pairs[len(cells) - 1 - cells[::-1].index(first) :]
    return [*(_PRINTED_STEPS.findall(output) or [""])[-1]]


def _is_remark(item: Any) -> bool:
    return isinstance(item, int) or (isinstance(item, str) and not step_named(item))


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
    case, parents = remains.case, as_list(parents)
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
