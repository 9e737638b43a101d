"""A frame as a list of plain drawing operations, which a platform paints.

Everything here is in the screen's pixels. Operations that are equal draw the same pixels. Sprites
that are tuples compare by value. The large ones are classes, and compare by identity.
"""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.ui.geometry import Point, Rect
from game.ui.theme import Color

Size = tuple[int, int]
PixelBox = tuple[int, int, int, int]  # x, y, width and height
Dash = tuple[float, float]  # the lengths of a dash and of a gap
_Cached = TypeVar("_Cached")


class RoundedRect(NamedTuple):
    size: Size
    radius: float  # it may be 0, or more than fits
    color: Color
    border: float = 0  # with a width, only a border just inside the edge is drawn


class Shadow(NamedTuple):
    """The shadow of a rounded rectangle that is smaller by `blur` on every side."""

    size: Size
    radius: float
    blur: int


class Polyline(NamedTuple):
    """A line with round ends and joins."""

    size: Size
    points: tuple[Point, ...]
    width: float
    color: Color
    dash: Dash | None


class Hairline(NamedTuple):
    """A thin line with very many turns, for which speed matters more than smooth joins."""

    size: Size
    points: bytes  # pairs of doubles, from the corner of the whole canvas
    width: float
    color: Color


class TextRun(NamedTuple):
    size: Size
    text: str
    font: str  # the name of a bundled file
    em: int
    baseline: int  # from the top
    color: Color
    language: str  # chooses the font for a letter that this one lacks


class Icon(NamedTuple):
    size: Size
    glyph: str  # in the font of icons
    color: Color


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    color: Color


class Ellipse(NamedTuple):
    centre: Point
    across: float
    down: float
    color: Color


class Segment(NamedTuple):
    start: Point
    end: Point
    width: float
    color: Color


class Sketch:
    """A small picture of several colours, in its own units, of which each is `scale` pixels."""

    def __init__(self, bounds: Rect, scale: float) -> None:
        self.bounds, self.scale = bounds, scale
        width, height = (max(1, math.ceil(side * scale)) for side in bounds[2:])
        self.size = width, height
        self.marks: list[Polygon | Ellipse | Segment] = []

    def polygon(self, points: Iterable[Point], color: Color) -> None:
        self.marks.append(Polygon(tuple(points), color))

    def ellipse(self, centre: Point, across: float, down: float, color: Color) -> None:
        self.marks.append(Ellipse(centre, across, down, color))

    def line(
        self, start: Point, end: Point, width: float, color: Color, capped: bool = True
    ) -> None:
        self.marks.append(Segment(start, end, width, color))
        for point in (start, end) if capped else ():
            self.ellipse(point, width / 2, width / 2, color)


@dataclass(eq=False)
class Bitmap:
    """An opaque image, stretched to its size.

    Whoever changes its pixels in place adds 1 to `version`, and calls `Canvas.damage`.
    """

    size: Size
    pixels: NDArray[np.uint8]  # indices in the palette, row after row in memory
    palette: list[Color]
    is_smooth: bool = False  # stretching averages its pixels, and does not pick among them
    version: int = 0


@dataclass(eq=False)
class Mask:
    """An image of one colour."""

    opacities: NDArray[np.uint8]  # by row and column
    color: Color

    @property
    def size(self) -> Size:
        return self.opacities.shape[1], self.opacities.shape[0]


@dataclass(eq=False)
class FrameCopy:
    """Stands for the pixels that `Screen.copy_frame` kept."""

    size: Size


@dataclass(eq=False)
class Composite:
    """Operations on a transparent ground, which fade and turn as one."""

    size: Size
    operations: "DisplayList"


class Turned(NamedTuple):
    """A composite, turned anticlockwise about its middle."""

    size: Size
    composite: Composite
    degrees: float


Sprite = (
    (RoundedRect | Shadow)
    | (Polyline | Hairline | Sketch)
    | (TextRun | Icon)
    | (Bitmap | Mask | FrameCopy)
    | (Composite | Turned)
)
# A sprite, the x and y of its corner, its opacity, and the clip. A frame has hundreds, and a plain
# tuple is several times as fast to make as a named one.
Operation = tuple[Sprite, int, int, float, PixelBox]


class DisplayList:
    """Holds operations and other lists, from the back to the front.

    A list is never changed once it is in another, so a part that stays is the very same list.
    """

    def __init__(self, items: "Iterable[Operation | DisplayList]" = ()) -> None:
        self.items = list(items)


class LruCache(Generic[_Cached]):
    """Keeps what is slow to make. Once it is full, it drops what has gone unused longest."""

    def __init__(self, capacity: int, size_of: Callable[[_Cached], int]) -> None:
        self._values: OrderedDict[Hashable, _Cached] = OrderedDict()
        self._free, self._size_of = capacity, size_of

    def __contains__(self, key: Hashable) -> bool:
        return key in self._values

    def get(self, key: Hashable) -> _Cached | None:
        if (value := self._values.get(key)) is not None:
            self._values.move_to_end(key)
        return value

    def add(self, key: Hashable, value: _Cached) -> _Cached:
        self._values[key] = value
        self._free -= self._size_of(value)
        while self._free < 0:
            self._free += self._size_of(self._values.popitem(last=False)[1])
        return value
