"""The stars that a finished puzzle earns."""

import math
from fractions import Fraction
from itertools import cycle, pairwise

from game.ui.canvas import Canvas
from game.ui.display_list import Sketch
from game.ui.geometry import Point, Rect
from game.ui.theme import DARK, Color, rgb

MOST_STARS, MOST_AFTER_HINT, MOST_AFTER_HELP = 3, 2, 1
# How far over par still earns two stars. A route's cost grows more slowly with each mistake.
HANOI_SLACK, ROUTE_SLACK = Fraction(1, 2), Fraction(1, 4)


def stars_for(score: float, par: float, slack: Fraction) -> int:
    return 1 + (score <= par) + (score <= Fraction(par) * (1 + slack))


_GOLD, _DARK_GOLD = rgb(0xFFC94D), rgb(0xD98A00)
_BOUNDS = Rect(-12, -12, 24, 24)
_SPACING = 1.14  # of a star's size


def draw_star(canvas: Canvas, centre: Point, size: float) -> None:
    color = _GOLD if canvas.theme is DARK else _DARK_GOLD
    canvas.sketch(("star", color), centre, _BOUNDS, size / 20, lambda sketch: _draw(sketch, color))


def stars_width(size: float) -> float:
    return MOST_STARS * size * _SPACING


def draw_stars(canvas: Canvas, centre: Point, size: float, filled: list[float]) -> None:
    """Draws a row of stars. `filled` has the size of each one's filling, from 0 to about 1."""
    for index, share in enumerate(filled):
        at = centre[0] + (index - (MOST_STARS - 1) / 2) * size * _SPACING, centre[1]
        if share < 1:
            canvas.icon("star", at, size, canvas.theme.muted)
        if share > 0.05:
            draw_star(canvas, at, size * share)


def filling(stars: int) -> list[float]:
    return [float(index < stars) for index in range(MOST_STARS)]


def _draw(sketch: Sketch, color: Color) -> None:
    angles = (math.pi * (point / 5 - 0.5) for point in range(10))
    points = [
        (radius * math.cos(angle), radius * math.sin(angle) + 0.6)
        for angle, radius in zip(angles, cycle((9, 4.6)))
    ]
    sketch.polygon(points, color)
    for start, end in pairwise([*points, points[0]]):
        sketch.line(start, end, 2.4, color)
