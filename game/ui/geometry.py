"""Points and rectangles, in layout units: pixels at a scale of 1."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

Point = tuple[float, float]


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    value = high if value > high else value  # three times as fast as min and max
    return value if value > low else low


def lerp(start: float, end: float, amount: float) -> float:
    return start + (end - start) * amount


def between(start: Point, end: Point, amount: float) -> Point:
    return lerp(start[0], end[0], amount), lerp(start[1], end[1], amount)


def bezier(start: Point, leaving: Point, arriving: Point, end: Point, t: float) -> Point:
    a, b, c, d = _bezier_weights(t)
    return (
        a * start[0] + b * leaving[0] + c * arriving[0] + d * end[0],
        a * start[1] + b * leaving[1] + c * arriving[1] + d * end[1],
    )


def curve(
    start: Point, leaving: Point, arriving: Point, end: Point, pieces: int = 24
) -> list[Point]:
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = start, leaving, arriving, end
    return [
        (a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3)
        for a, b, c, d in _bezier_weights_along(pieces)
    ]


@lru_cache(maxsize=64)
def _bezier_weights_along(pieces: int) -> list[tuple[float, float, float, float]]:
    return [_bezier_weights(piece / pieces) for piece in range(pieces + 1)]


def _bezier_weights(t: float) -> tuple[float, float, float, float]:
    """Returns the weights of a Bézier curve's four points at `t`."""
    s = 1 - t
    return s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t


def leading_part(points: Sequence[Point], fraction: float) -> list[Point]:
    """Returns the first part of a line through the points, as a fraction of its length."""
    left = fraction * sum(math.dist(*piece) for piece in pairwise(points))
    for index, (start, end) in enumerate(pairwise(points), 1):
        length = math.dist(start, end)
        if left < length:
            return [*points[:index], between(start, end, left / length)]
        left -= length
    return list(points)


def along(points: Sequence[Point], fraction: float) -> Point:
    return leading_part(points, fraction)[-1]


class Rect(NamedTuple):
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Rect":
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre_x(self) -> float:
        return self.x + self.width / 2

    @property
    def centre_y(self) -> float:
        return self.y + self.height / 2

    @property
    def centre(self) -> Point:
        x, y, width, height = self
        return x + width / 2, y + height / 2

    def holds(self, point: Point) -> bool:
        x, y, width, height = self
        return x <= point[0] < x + width and y <= point[1] < y + height

    def overlaps(self, other: "Rect") -> bool:
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.bottom and other.y < self.bottom

    def inset(self, across: float, down: float | None = None) -> "Rect":
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def moved(self, right: float, down: float) -> "Rect":
        return Rect(self.x + right, self.y + down, self.width, self.height)

    def with_height(self, height: float) -> "Rect":
        """Returns a rectangle of this height with the same centre and width."""
        return Rect.around(self.centre, self.width, height)

    def kept_in(self, bounds: "Rect") -> "Rect":
        x = clamp(self.x, bounds.x, bounds.right - self.width)
        return self._replace(x=x, y=clamp(self.y, bounds.y, bounds.bottom - self.height))

    # Each cut returns the strip, then what is left after a gap.

    def cut_top(self, height: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        x, y, width, whole = self
        return Rect(x, y, width, height), Rect(x, y + height + gap, width, whole - height - gap)

    def cut_bottom(self, height: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        return self.cut_top(self.height - height - gap, gap)[::-1]

    def cut_left(self, width: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        x, y, whole, height = self
        return Rect(x, y, width, height), Rect(x + width + gap, y, whole - width - gap, height)

    def cut_right(self, width: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        return self.cut_left(self.width - width - gap, gap)[::-1]

    def columns(self, count: int, gap: float = 0) -> list["Rect"]:
        x, y, whole, height = self
        width = (whole - gap * (count - 1)) / count
        return [Rect(x + i * (width + gap), y, width, height) for i in range(count)]
