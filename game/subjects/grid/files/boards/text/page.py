"""Finds out which kind of text a page is, and reads the kinds that begin with a header."""

import re
from array import array
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from game.core.errors import InputError
from game.core.files.source import Source, opening, plain_utf8
from game.core.i18n import N_, _
from game.subjects.grid.files.boards.legend import symbol_of
from game.subjects.grid.files.boards.options import ReadOptions
from game.subjects.grid.files.boards.sheet import Medium, Sheet
from game.subjects.grid.files.boards.text.framing import framed_sheet
from game.subjects.grid.files.boards.text.layout import SEPARATORS, packed_sheet
from game.subjects.grid.files.boards.text.lists import list_sheet
from game.subjects.grid.files.boards.text.spans import (
    SCENARIO_VERSION,
    Span,
    limited_rows,
    lines_of,
)
from game.subjects.grid.files.boards.text.tables import split_at
from game.subjects.grid.model.board import FLOOR, WALL, check_size
from game.subjects.grid.model.rules import Moves

_MOVING_AI = re.compile(rb"\s*type[ \t]+(?:octile|\S+\s+(?:height|width)\s)", re.IGNORECASE)
_SIDE = re.compile(r"(height|width)\s+([0-9]{1,100})")
_COSTS = {**dict.fromkeys(".GgSs", FLOOR), **dict.fromkeys("@OoTtWw", WALL)}
_PYAMAZE = re.compile(
    rb'^[" ]*cell[" ]*([,;\t])[" ]*[EWNS](?:[" ]*\1[" ]*[EWNS]){3}\b', re.IGNORECASE | re.MULTILINE
)
_ROOM = re.compile(r"\( *([1-9][0-9]{0,3}), *([1-9][0-9]{0,3}) *\) *")
_SIDES = {"E": (1, 0), "W": (-1, 0), "N": (0, -1), "S": (0, 1)}
_MOST_ROOMS = 1024 * 1024


def text_sheet(source: Source, options: ReadOptions) -> Sheet:
    page = plain_utf8(source.data)
    if _MOVING_AI.match(page, 0, 4096):
        return _moving_ai_sheet(page)
    if header := _PYAMAZE.search(page, 0, 4096):
        return _pyamaze_sheet(page, header)
    if SCENARIO_VERSION.match(opening(source.data)) and b".map" in page[:1024]:
        raise InputError(_("It is a scenario file. Give its map, and this file after --scenario."))
    # Punctuation that the user gives a meaning is a cell, and not part of a table or a list.
    cells = "".join(each for each in options.legend if each in [*SEPARATORS, "[", "{"])
    walls = options.walls if not cells else (options.walls or "") + cells
    listed = None if {"[", "{"} & set(walls or "") else list_sheet(page)
    return listed or framed_sheet(page, walls)


def _moving_ai_sheet(page: bytes) -> Sheet:
    lines = (line.stripped(b" \t", b" \t") for line in lines_of(page))
    width, height, last = _header(lines)
    check_size(width, height)
    rows = limited_rows(lines)
    for row in rows[:height]:
        if (length := len(row.text)) != width:
            cause = _("the width is {width}, but this row’s is {length}. Make them equal.")
            raise row.refusal(min(length, width), cause.format(width=width, length=length))
    if len(rows) != height:
        cause = _("the height is {height}, but the number of rows is {count}. Make them equal.")
        where = [last, *rows][: height + 2][-1]  # the first extra row, or else the last row
        raise where.refusal(0, cause.format(height=height, count=len(rows)))
    kind = N_("{width}×{height} Moving AI map")
    return replace(packed_sheet(rows), kind=kind, legend=_COSTS, is_certain=True, moves=Moves.EIGHT)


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
    cause = _("the header is broken. Give four lines: type octile, height H, width W and map.")
    raise line.refusal(0, cause)


def _pyamaze_sheet(page: bytes, header: re.Match[bytes]) -> Sheet:
    """The pyamaze library lists rooms and their open sides. Each room and each side is a cell."""
    if page.count(b"\n") > 2 * _MOST_ROOMS or page.count(b"(") > _MOST_ROOMS:
        raise InputError(_("It is too large. Use at most {most:,} rooms.").format(most=_MOST_ROOMS))
    rooms, split = array("i"), split_at(header[1].decode())
    for line in lines_of(page):
        if line.start > header.start() and not line.has_no_cells:
            name, *cells = split(line.text)
            room, sides = _ROOM.fullmatch(name), [*map(symbol_of, cells[:4])]
            if not (room and len(sides) == 4 and {"0", "1"}.issuperset(sides)):
                cause = _('expected a room and its four sides, such as "(1, 2)",0,1,0,1.')
                raise line.refusal(0, cause)
            rooms.extend(map(int, [*room.groups(), *sides]))
    if not rooms:
        raise InputError(_("There are no rows in it. Add some below the first line."))
    rows, columns, *openings = np.array(rooms).reshape(-1, 6).T
    xs, ys = 2 * columns - 1, 2 * rows - 1
    check_size(width := int(xs.max()) + 2, height := int(ys.max()) + 2)
    codes = np.zeros((height, width), np.uint16)
    codes[ys, xs] = 1
    names = re.findall(r"\b[EWNS]\b", header[0].decode().upper())
    for name, is_open in zip(names, openings, strict=True):
        right, down = _SIDES[name]
        codes[ys[is_open == 1] + down, xs[is_open == 1] + right] = 1
    kind, legend = N_("{width}×{height} board of pyamaze rooms and walls"), {"#": WALL, ".": FLOOR}
    return Sheet(codes, list(legend), Medium.DRAWING, kind, legend=legend, is_certain=True)
