"""Reads the maps of the Moving AI pathfinding benchmarks."""

import re
from collections.abc import Iterator
from dataclasses import replace

from game.core.i18n import N_, _
from game.subjects.grid.files.boards.sheet import Sheet
from game.subjects.grid.files.boards.text.drawings import packed_sheet
from game.subjects.grid.files.boards.text.spans import Span, limited_rows, lines_of
from game.subjects.grid.model.board import FLOOR, WALL, check_size
from game.subjects.grid.model.rules import Moves

_OPENING = re.compile(rb"\s*type[ \t]+(?:octile|\S+\s+(?:height|width)\s)", re.IGNORECASE)
_SIDE = re.compile(r"(height|width)\s+([0-9]{1,100})")
_COSTS = {**dict.fromkeys(".GgSs", FLOOR), **dict.fromkeys("@OoTtWw", WALL)}


def is_map(page: bytes) -> bool:
    return _OPENING.match(page, 0, 4096) is not None


def map_sheet(page: bytes) -> Sheet:
    lines = (line.stripped(b" \t", b" \t") for line in lines_of(page))
    width, height, last = _header(lines)
    check_size(width, height)
    rows = limited_rows(lines)
    _check_shape(rows, width, height, last)
    return replace(
        packed_sheet(rows),
        kind=N_("{width}×{height} Moving AI map"),
        legend=_COSTS,
        is_certain=True,
        moves=Moves.EIGHT,
    )


def _header(lines: Iterator[Span]) -> tuple[int, int, Span]:
    """Returns the width, the height, and the line that ends the header."""
    line = next(lines)
    kind = line.text.split()[1]
    if kind.lower() != "octile":
        cause = _("maps of type {kind!r} can’t be read. Give one of type octile.")
        raise line.refusal(0, cause.format(kind=kind[:30]))
    sides: dict[str, int] = {}
    for line in lines:
        text = line.text.lower()
        if text == "map" and len(sides) == 2:
            return sides["width"], sides["height"], line
        side = _SIDE.fullmatch(text)
        if side is None or side[1] in sides:
            break
        sides[side[1]] = int(side[2])
    raise line.refusal(
        0, _("the header is broken. Give four lines: type octile, height H, width W and map.")
    )


def _check_shape(rows: list[Span], width: int, height: int, header: Span) -> None:
    for row in rows[:height]:
        if (length := len(row.text)) != width:
            cause = _("the width is {width}, but this row’s is {length}. Make them equal.")
            raise row.refusal(min(length, width), cause.format(width=width, length=length))
    if len(rows) != height:
        cause = _("the height is {height}, but the number of rows is {count}. Make them equal.")
        where = [header, *rows][: height + 2][-1]  # the first extra row, or else the last row
        raise where.refusal(0, cause.format(height=height, count=len(rows)))
