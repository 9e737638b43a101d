"""Reads the CSV of the pyamaze library, which lists each room and its open sides."""

import re

import numpy as np

from game.algorithms.grid.board import FLOOR, WALL, check_size
from game.errors import InputError
from game.files.boards.sheet import Form, Sheet
from game.files.boards.text.spans import Span
from game.i18n import N_, _

_HEADER = re.compile(rb'\s*"? *cell *"?((?: *[,;] *[EWNS]){4})(?: *[,;][^\n]*)? *\n', re.IGNORECASE)
_ROOM = re.compile(
    rb'\s*+"?\( *([1-9][0-9]{0,3}), *([1-9][0-9]{0,3}) *\)"?'
    + rb" *[,;] *([01])" * 4
    + rb" *(?:[,;][^\n]*+)?(?=\n|\Z)"
)
_BLANK = re.compile(rb"\s*+")
_SIDES = {"E": (1, 0), "W": (-1, 0), "N": (0, -1), "S": (0, 1)}
_MOST_ROOMS = 1024 * 1024


def is_pyamaze(page: bytes) -> bool:
    return _HEADER.match(page, 0, 4096) is not None


def pyamaze_sheet(page: bytes) -> Sheet:
    """Returns a sheet with a cell for each room, and one for each wall or passage between rooms."""
    header = _HEADER.match(page)
    assert header
    if page.count(b"(") > _MOST_ROOMS:
        raise InputError(_("It is too large. Use at most {most:,} rooms.").format(most=_MOST_ROOMS))
    rooms, at = bytearray(), header.end()
    while room := _ROOM.match(page, at):
        rooms += b" ".join(room.groups()) + b" "
        at = room.end()
    if not (rooms and _BLANK.fullmatch(page, at)):
        at = len(page) - len(page[at:].lstrip())
        cause = _('expected a room and its four sides, such as "(1, 2)",0,1,0,1.')
        raise Span(page, at, at).refusal(0, cause)
    rows, columns, *openings = np.fromstring(bytes(rooms), np.int32, sep=" ").reshape(-1, 6).T
    xs, ys = 2 * columns - 1, 2 * rows - 1
    check_size(width := int(xs.max()) + 2, height := int(ys.max()) + 2)
    codes = np.zeros((height, width), np.uint16)
    codes[ys, xs] = 1
    for name, is_open in zip(
        re.findall("[EWNS]", header[1].decode().upper()), openings, strict=True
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
