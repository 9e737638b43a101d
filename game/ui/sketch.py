"""Small pictures of several colours, drawn large and scaled down to smooth their edges."""

import math
from collections.abc import Iterable

import pygame
from PIL import Image, ImageDraw

from game.ui.geometry import Point, Rect
from game.ui.shapes import from_picture
from game.ui.theme import Color

_SUPERSAMPLING = 4


class Sketch:
    """Draws in its own units, within `bounds`, at `scale` pixels a unit."""

    def __init__(self, bounds: Rect, scale: float) -> None:
        self._bounds = bounds
        self._scale = scale * _SUPERSAMPLING
        width, height = (max(1, math.ceil(side * scale)) for side in bounds[2:])
        # Premultiplied, or Pillow would convert the whole large picture before reducing it.
        self._image = Image.new("RGBa", (width * _SUPERSAMPLING, height * _SUPERSAMPLING))
        self._draw = ImageDraw.Draw(self._image)

    def polygon(self, points: Iterable[Point], color: Color) -> None:
        self._draw.polygon([self._pixel(point) for point in points], (*color, 255))

    def ellipse(self, centre: Point, across: float, down: float, color: Color) -> None:
        x, y = centre
        corners = self._pixel((x - across, y - down)), self._pixel((x + across, y + down))
        self._draw.ellipse(corners, (*color, 255))

    def line(
        self, start: Point, end: Point, width: float, color: Color, capped: bool = True
    ) -> None:
        ends = [self._pixel(start), self._pixel(end)]
        self._draw.line(ends, (*color, 255), max(1, round(width * self._scale)))
        for point in (start, end) if capped else ():
            self.ellipse(point, width / 2, width / 2, color)

    def finish(self) -> pygame.Surface:
        return from_picture(self._image.reduce(_SUPERSAMPLING).convert("RGBA"))

    def _pixel(self, point: Point) -> Point:
        return (point[0] - self._bounds.x) * self._scale, (point[1] - self._bounds.y) * self._scale
