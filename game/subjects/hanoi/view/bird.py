"""The bird, drawn in code. It faces right, with its feet at 0,0."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from game.ui.canvas import Canvas
from game.ui.display_list import Sketch
from game.ui.geometry import Point, Rect, curve, lerp
from game.ui.theme import INK, WHITE, Color, rgb

_FEATHERS, _WING, _FAR_WING = rgb(0x6EA8FF), rgb(0x4A82E0), rgb(0x3565B8)
_BELLY, _BEAK, _LEGS, _CHEEK = rgb(0xDCE9FF), rgb(0xFFC247), rgb(0xFF9F5A), rgb(0xFFA9B8)
_BOUNDS = Rect(-64, -100, 128, 106)

_BODY = [
    *curve((12, -52), (0, -46), (-16, -46), (-34, -38)),
    *curve((-34, -38), (-28, -18), (-14, -11), (2, -11)),
    *curve((2, -11), (22, -11), (36, -24), (35, -48)),
]
_BREAST = [
    *curve((-12, -14), (-8, -12), (-3, -11), (2, -11)),
    *curve((2, -11), (19, -11), (31, -20), (34, -37)),
    *curve((34, -37), (20, -42), (8, -20), (-12, -14)),
]
_TAIL = [
    *curve((-22, -43), (-36, -44), (-46, -50), (-57, -56)),
    *curve((-57, -56), (-57, -49), (-54, -45), (-50, -42)),
    *curve((-50, -42), (-54, -40), (-57, -37), (-59, -34)),
    *curve((-59, -34), (-46, -30), (-36, -28), (-26, -26)),
]
# From the shoulder, pointing straight back, with three feathers along its trailing edge.
_WING_SHAPE = [
    *curve((8, 0), (8, -18), (-26, -20), (-56, -9)),
    *curve((-56, -9), (-54, -2), (-48, 0), (-42, 0)),
    *curve((-42, 0), (-41, 6), (-35, 8), (-29, 6)),
    *curve((-29, 6), (-27, 12), (-20, 13), (-15, 10)),
    *curve((-15, 10), (-4, 14), (8, 10), (8, 0)),
]


class Pose(NamedTuple):
    feet: Point
    facing: float  # 1 is right, -1 is left, and it turns through the values between
    spread: float = 0.0  # 0 with wings folded, 1 in flight
    beat: float = 0.0  # wingbeats so far
    opacity: float = 1.0


def draw_bird(canvas: Canvas, pose: Pose, zoom: float) -> None:
    # Rounded, so that a few dozen cached pictures serve for every flight.
    facing = math.copysign(max(0.7, round(abs(pose.facing) * 7) / 7), pose.facing)
    spread = round(pose.spread * 4) / 4
    lift = round(lerp(-12, 14 + 48 * math.sin(pose.beat * math.tau), spread) / 8) * 8
    with canvas.faded(pose.opacity):
        canvas.sketch(
            ("bird", facing, spread, lift),
            pose.feet,
            _BOUNDS,
            zoom,
            lambda sketch: _draw(sketch, facing, spread, lift),
        )


def _draw(sketch: Sketch, facing: float, spread: float, lift: float) -> None:
    def shape(points: Iterable[Point], color: Color) -> None:
        sketch.polygon([(x * facing, y) for x, y in points], color)

    def spot(x: float, y: float, radius: float, color: Color) -> None:
        sketch.ellipse((x * facing, y), radius * abs(facing), radius, color)

    size = lerp(0.68, 1, spread)
    if spread:
        shape(_wing((4, -40), lift + 20, size * 0.9), _FAR_WING)
    for x in -5, 8:
        sketch.line((x * facing, -14), (x * facing, -1), 3, _LEGS)
        sketch.line(((x - 3) * facing, -1), ((x + 5) * facing, -1), 3, _LEGS)
    shape(_TAIL, _WING)
    shape([(34, -59), (52, -52), (34, -46)], _BEAK)
    shape(_BODY, _FEATHERS)
    spot(21, -53, 16.5, _FEATHERS)
    shape(_BREAST, _BELLY)
    spot(23, -47, 3.6, _CHEEK)
    spot(27, -56, 3.4, INK)
    spot(28, -57.2, 1.1, WHITE)
    shape(_wing((0, -34), lift, size), _WING)


def _wing(shoulder: Point, degrees: float, size: float) -> list[Point]:
    cos, sin = size * math.cos(math.radians(degrees)), size * math.sin(math.radians(degrees))
    return [
        (shoulder[0] + x * cos - y * sin, shoulder[1] + x * sin + y * cos) for x, y in _WING_SHAPE
    ]
