"""Reads the outlines of the icons from their font, for a picture that must do without it.

It knows only as much of TrueType as that one font uses.
"""

import struct
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from itertools import accumulate, pairwise

from game.ui.fonts import FONTS, Face

ICON_SIDE = 1000  # in the font's units

Knot = tuple[int, int, bool]  # x, y from the top, and whether the outline passes through it

_ON_CURVE, _REPEATS = 1, 8
_X_FLAGS, _Y_FLAGS = (2, 16), (4, 32)


def contours(glyph: str) -> list[list[Knot]]:
    """Returns closed curves. A knot that is off its curve controls a quadratic piece."""
    tables = _tables()
    (half_offset,) = _read(BytesIO(tables[b"loca"][2 * _index(ord(glyph)) :]), "H")
    data = BytesIO(tables[b"glyf"][2 * half_offset :])
    (count,) = _read(data, "h8x")
    *lasts, hints = _read(data, f"{count + 1}H")
    data.read(hints)
    flags: list[int] = []
    while len(flags) <= lasts[-1]:
        flag = data.read(1)[0]
        flags += [flag] * (1 + (data.read(1)[0] if flag & _REPEATS else 0))
    xs, ys = (list(accumulate(_steps(data, flags, *axis))) for axis in (_X_FLAGS, _Y_FLAGS))
    knots = [
        (x, ICON_SIDE - y, bool(flag & _ON_CURVE)) for x, y, flag in zip(xs, ys, flags, strict=True)
    ]
    return [knots[before + 1 : last + 1] for before, last in pairwise((-1, *lasts))]


def _steps(data: BytesIO, flags: list[int], is_short: int, is_same_or_up: int) -> Iterator[int]:
    for flag in flags:
        if flag & is_short:
            yield data.read(1)[0] * (1 if flag & is_same_or_up else -1)
        else:
            yield 0 if flag & is_same_or_up else _read(data, "h")[0]


def _index(code: int) -> int:
    """Looks a character up in the first character map, which is a list of ranges."""
    table = _tables()[b"cmap"]
    data = BytesIO(table[int.from_bytes(table[8:12]) :])
    count = _read(data, "6xH6x")[0] // 2
    lasts = _read(data, f"{count}H2x")
    firsts, shifts, offsets = (_read(data, f"{count}H") for _column in range(3))
    row = next(row for row, last in enumerate(lasts) if code <= last)
    if offsets[row]:  # counted from the place where it is stored
        data.seek(data.tell() - 2 * (count - row) + offsets[row] + 2 * (code - firsts[row]))
        (code,) = _read(data, "H")
    return (code + shifts[row]) & 0xFFFF


@cache
def _tables() -> dict[bytes, bytes]:
    font = (FONTS / Face.ICONS).read_bytes()
    rows = struct.iter_unpack(">4s4xII", font[12 : 12 + 16 * int.from_bytes(font[4:6])])
    return {tag: font[start : start + length] for tag, start, length in rows}


def _read(data: BytesIO, layout: str) -> tuple[int, ...]:
    return struct.unpack(f">{layout}", data.read(struct.calcsize(f">{layout}")))
