"""Reads a board drawn in text: one symbol a cell, one line a row."""

import re
from typing import NamedTuple

from game.algorithms.grid.board import FLOOR, LONGEST_SIDE, WALL, Board, Cell, Marker, check_size
from game.errors import InputError
from game.i18n import N_, _

_MARKERS = {Marker.START: "Ss", Marker.GOAL: "Ee", Marker.BOMB: "!"}
_COSTS = {
    "#": WALL,
    **dict.fromkeys(". " + "".join(_MARKERS.values()), FLOOR),
    **{str(weight): weight for weight in range(2, 10)},
}
_TO_COSTS = bytes.maketrans("".join(_COSTS).encode(), bytes(_COSTS.values()))
_UNKNOWN = re.compile(f"[^{re.escape(''.join(_COSTS))}]")
# A line that isn't blank, without its trailing white space.
_ROW = re.compile(r"^.*\S", re.MULTILINE)

_SECOND_MARKER = {
    Marker.START: N_("Line {line}, column {column}: a second start. Keep one S."),
    Marker.GOAL: N_("Line {line}, column {column}: a second goal. Keep one E."),
    Marker.BOMB: N_("Line {line}, column {column}: a second bomb. Keep one !."),
}


class Reading(NamedTuple):
    board: Board
    note: str  # how the text was understood


class _Row(NamedTuple):
    line: int
    indent: int
    symbols: str


def parse_text_board(text: str) -> Reading:
    rows = _rows(text.replace("\r\n", "\n").replace("\r", "\n"))
    width = max(len(row.symbols) for row in rows)
    check_size(width, len(rows))
    cells = b"".join(_costs(row).ljust(width, bytes([FLOOR])) for row in rows)
    drawn = {marker: _find(rows, marker) for marker in Marker}

    bomb = drawn[Marker.BOMB]
    start = drawn[Marker.START] or _free_cell(cells, width, [drawn[Marker.GOAL], bomb], last=False)
    goal = drawn[Marker.GOAL] or _free_cell(cells, width, [start, bomb], last=True)

    notes = [_("{width}×{height} text board").format(width=width, height=len(rows))]
    if any(len(row.symbols) < width for row in rows):
        notes.append(_("short rows filled with floor"))
    if drawn[Marker.START] is None:
        notes.append(_("start chosen at {x},{y}").format(x=start.x, y=start.y))
    if drawn[Marker.GOAL] is None:
        notes.append(_("goal chosen at {x},{y}").format(x=goal.x, y=goal.y))
    return Reading(Board(width, len(rows), cells, start, goal, bomb), ", ".join(notes))


def _rows(text: str) -> list[_Row]:
    """The lines that aren't blank, less the indentation that they share."""
    lines: list[tuple[int, str]] = []
    number, counted = 1, 0
    for match in _ROW.finditer(text):
        number += text.count("\n", counted, match.start())
        counted = match.start()
        lines.append((number, match.group()))
        if len(lines) > LONGEST_SIDE:
            raise InputError(
                _("There are too many rows. Use at most {rows:,}.").format(rows=LONGEST_SIDE)
            )
    if not lines:
        raise InputError(_("There is no board in it. Draw one with #, ., S and E."))
    indent = min(len(line) - len(line.lstrip()) for _number, line in lines)
    return [_Row(number, indent, line[indent:]) for number, line in lines]


def _costs(row: _Row) -> bytes:
    if unknown := _UNKNOWN.search(row.symbols):
        raise InputError(
            _(
                "Line {line}, column {column}: unknown symbol {symbol!r}. Use # for a wall, "
                ". for floor, 2 to 9 for weights, S for the start, E for the goal and ! for a bomb."
            ).format(line=row.line, column=row.indent + unknown.end(), symbol=unknown.group())
        )
    return row.symbols.encode().translate(_TO_COSTS)


def _find(rows: list[_Row], marker: Marker) -> Cell | None:
    found = None
    for y, row in enumerate(rows):
        for match in re.finditer(f"[{_MARKERS[marker]}]", row.symbols):
            if found is not None:
                place = {"line": row.line, "column": row.indent + match.end()}
                raise InputError(_(_SECOND_MARKER[marker]).format(**place))
            found = Cell(match.start(), y)
    return found


def _free_cell(cells: bytes, width: int, taken: list[Cell | None], last: bool) -> Cell:
    """The first or last cell, in reading order, that holds neither a wall nor a marker."""
    indices = range(len(cells))[:: -1 if last else 1]
    for index in (index for index in indices if cells[index] != WALL):
        cell = Cell(index % width, index // width)
        if cell not in taken:
            return cell
    raise InputError(_("There is no room for a start and a goal. Mark them with S and E."))
