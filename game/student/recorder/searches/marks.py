"""Reads the tables on which a search may mark its path, and joins the marked cells."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum
from typing import Any

from game.student.recorder.searches.cases import FLOOR, Case, Point
from game.student.recorder.searches.judge import neighbours

Table = list[list[Any]]
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_BETWEEN_CELLS = re.compile(r"[\s,\[\]|]+")
_STATE = re.compile(r"colou?r|state|status|mode|type|kind|path|best|value", re.I)
_MOST_LINES_READ = 400  # from the end of what was printed


def tables_in(value: Any, case: Case) -> Iterator[tuple[str, Table]]:
    """Yields each table of the board's shape. A grid of nodes has one for each attribute."""
    rows = _printed_rows(value, case) if isinstance(value, str) else value
    is_indexed = hasattr(rows, "__dict__") and hasattr(rows, "__getitem__")
    if is_indexed and not isinstance(rows, Iterable):
        with suppress(Exception):  # a table of the user's own class may take [row, column]
            rows = [[value[y, x] for x in range(case.width)] for y in range(case.height)]
    if not (isinstance(rows, list | tuple) and len(rows) == case.height):
        return
    if not all(isinstance(row, list | tuple | str) and len(row) == case.width for row in rows):
        return
    rows = [[*row] for row in rows]
    if hasattr(first := rows[0][0], "__dict__") and not isinstance(first, Enum):
        for name in filter(_STATE.search, vars(first)):
            yield name, [[repr(getattr(node, name, None)) for node in row] for row in rows]
    else:
        yield "", [[each if _is_plain(each) else None for each in row] for row in rows]


def path_through(case: Case, cells: set[Point], moves: str) -> list[Point] | None:
    """Returns a path of the fewest moves that has only these cells between its ends."""
    marked = bytearray(case.cells)
    for x, y in cells:
        marked[y * case.width + x] = FLOOR  # so that a path through a wall is seen as one
    opened, paths, unused = case._replace(cells=bytes(marked)), deque([[case.start]]), {*cells}
    while paths:
        path = paths.popleft()
        for to, _cost in neighbours(opened, moves, *path[-1]):
            if to == case.goal:
                return [*path, to]
            if to in unused:
                unused.remove(to)
                paths.append([*path, to])
    return None


def is_one_path(case: Case, cells: set[Point], moves: str, at: Point | None = None) -> bool:
    """Says whether a path uses every one of a few cells. Marks of visited cells have dead ends."""
    around = [to for to, _cost in neighbours(case, moves, *(at or case.start))]
    if not cells:
        return case.goal in around
    return any(is_one_path(case, cells - {to}, moves, to) for to in around if to in cells)


def _is_plain(value: object) -> bool:
    parts = value if type(value) is tuple else [value]
    return all(isinstance(each, int | float | str | Enum) for each in parts)


def _printed_rows(text: str, case: Case) -> list[list[str]]:
    """Returns the last board that was printed, whatever stands between its cells."""
    rows: list[list[str]] = []
    lines = _COLOURS.sub("", text).replace("], [", "\n").split("\n")
    for line in reversed(lines[-_MOST_LINES_READ:]):
        unquoted = re.sub(r"'(.)'", lambda m: m[1].strip() or "_", line)
        words = _BETWEEN_CELLS.sub(" ", unquoted).split()
        ways = [*line], words, [*line[::2]] * (not line[1::2].strip())
        if len(words) == len(case.cells) > case.width and not rows:  # all of it on one line
            return [words[at : at + case.width] for at in range(0, len(words), case.width)]
        row = next((each for each in ways if len(each) == case.width), None)
        rows = [row, *rows] if row else []
        if len(rows) == case.height:
            break
    return rows
