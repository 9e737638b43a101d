"""Writes a display list as JSON for `page/painter.js`, which keeps each sprite and list by number.

So a part of a frame that has not changed costs one number. Pixels are passed by their address.
"""

import json
from array import array
from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import Any
from weakref import WeakKeyDictionary, ref

import numpy as np
from numpy.typing import NDArray

from game.platform.web.system import css_font
from game.ui.display_list import (
    Bitmap,
    Composite,
    DisplayList,
    Hairline,
    Mask,
    PixelBox,
    Sketch,
    Sprite,
    TextRun,
    Turned,
)
from game.ui.fonts import printable

_MOST_BY_VALUE = 4000  # sprites; they are then all forgotten, and sent again as they are needed
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Encoder:
    def __init__(self) -> None:
        self._counter = count(1)
        self._by_value: dict[object, int] = {}
        self._by_identity: dict[int, tuple[int, object]] = {}  # the number, and a weak reference
        self._versions = WeakKeyDictionary[Bitmap, int]()
        self._new: list[object] = []
        self._released: list[int] = []
        self._lent: list[object] = []  # arrays that the painter has yet to read

    def encode(self, frame: DisplayList, damage: Sequence[PixelBox] | None) -> str:
        self._lent.clear()
        changed = [each for each, version in self._versions.items() if each.version != version]
        self._versions.update({each: each.version for each in changed})
        items = self._items(frame)
        if len(self._by_value) > _MOST_BY_VALUE:
            self._released += self._by_value.values()
            self._by_value.clear()
        (new, self._new), (released, self._released) = (self._new, []), (self._released, [])
        stale = [(self.number(each), address(each.pixels)) for each in changed]
        return _to_json([new, stale, items, damage, released])

    def number(self, part: Sprite | DisplayList) -> int:
        if isinstance(part, tuple):
            return self._by_value.get(part) or self._by_value.setdefault(part, self._define(part))
        if (known := self._by_identity.get(key := id(part))) is None:
            known = self._define(part), ref(part, partial(self._release, key))
            self._by_identity[key] = known
        return known[0]

    def _release(self, key: int, _reference: object) -> None:
        self._released.append(self._by_identity.pop(key)[0])

    def _items(self, operations: DisplayList) -> list[object]:
        number = self.number
        return [
            (number(item[0]), *item[1:]) if isinstance(item, tuple) else number(item)
            for item in operations.items
        ]

    def _define(self, part: Sprite | DisplayList) -> int:
        fields = self._fields(part)  # first, so that the painter meets a part before its whole
        self._new.append((number := next(self._counter), type(part).__name__, *fields))
        return number

    def _fields(self, part: Sprite | DisplayList) -> Sequence[object]:
        match part:
            case DisplayList():
                return (self._items(part),)
            case TextRun(size, text, font, em, baseline, color, language):
                return size, printable(text), css_font(font, em, language), baseline, color
            case Composite():
                return part.size, self._items(part.operations)
            case Turned(size, composite, degrees):
                return size, self.number(composite), degrees
            case Hairline(size, points, width, color):
                return size, array("d", points).tolist(), width, color
            case Sketch():
                marks = [(type(mark).__name__, *mark) for mark in part.marks]
                return part.size, part.bounds[:2], part.scale, marks
            case Bitmap():
                self._versions[part] = part.version
                return part.size, *self._lend(part.pixels), part.palette, part.is_smooth
            case Mask():
                return part.size, *self._lend(part.opacities), part.color
        return part if isinstance(part, tuple) else (part.size,)

    def _lend(self, pixels: NDArray[np.uint8]) -> tuple[object, int]:
        self._lent.append(pixels := np.ascontiguousarray(pixels))
        return pixels.shape[::-1], address(pixels)


def address(values: NDArray[Any]) -> int:
    """Returns where an array is in WebAssembly's memory."""
    return int(values.__array_interface__["data"][0])
