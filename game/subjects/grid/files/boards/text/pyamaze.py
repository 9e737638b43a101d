"""Reads the CSV of the pyamaze library, which lists each room and its open sides."""

import re
from array import array

import numpy as np

from game.core.errors import InputError
from game.core.i18n import N_, _
from game.subjects.grid.files.boards.sheet import Form, Sheet
from game.subjects.grid.files.boards.symbols import symbol_of
from game.subjects.grid.files.boards.text.spans import lines_of
from game.subjects.grid.files.boards.text.tables import split_at
from game.subjects.grid.model.board import FLOOR, WALL, check_size

_HEADER = re.compile(
    rb'^[" ]*cell[" ]*([,;\t])[" ]*[EWNS](?:[" ]*\1[" ]*[EWNS]){3}\b', re.IGNORECASE | re.MULTILINE
)
_ROOM = re.compile(r"\( *([1-9][0-9]{0,3}), *([1-9][0-9]{0,3}) *\) *")
_SIDES = {"E": (1, 0), "W": (-1, 0), "N": (0, -1), "S": (0, 1)}
_MOST_ROOMS = 1024 * 1024


def is_pyamaze(page: bytes) -> bool:
    return _HEADER.search(page, 0, 4096) is not None


def pyamaze_sheet(page: bytes) -> Sheet:
    """Returns a sheet with a cell for each room, and one for each wall or passage between rooms."""
    header = _HEADER.search(page, 0, 4096)
    assert header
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
    for name, is_open in zip(
        re.findall(r"\b[EWNS]\b", header[0].decode().upper()), openings, strict=True
    ):
        right, down = _SIDES[name]
        codes[ys[is_open == 1] + down, xs[is_open == 1] + right] = 1
    return Sheet(
        codes,
        ["#", "."],
        Form.DRAWING,
        N_("{width}×{height} board of pyamaze rooms and walls"),
        legend={"#": WALL, ".": FLOOR},
        is_certain=True,
    )
