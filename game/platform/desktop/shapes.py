"""Anti-aliased shapes. A pixel's opacity comes from its distance to the edge."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageOps

from game.ui.display_list import Dash, Ellipse, Polygon, Segment, Size, Sketch
from game.ui.geometry import Point
from game.ui.theme import BLACK, Color

Field = NDArray[np.floating]

_PIECE_LENGTH = 6
_SUPERSAMPLING = 4


def rounded(size: Size, radius: float, color: Color, border: float = 0) -> pygame.Surface:
    """Returns a rounded rectangle: filled, or only its border if that has a width."""
    return _stretched(_coverage(_core(size, max(radius, border)), radius, border), size, color)


@lru_cache(maxsize=64)  # a shape that changes its colour needs this again
def _coverage(size: Size, radius: float, border: float) -> Field:
    outside = _distance_outside(size, radius)
    coverage: Field = np.clip(0.5 - outside, 0, 1)
    return coverage - np.clip(0.5 - outside - border, 0, 1) if border else coverage


def shadow(size: Size, radius: float, blur: int) -> pygame.Surface:
    core = _core(size, radius + 2 * blur)
    depth = np.clip(-_distance_outside(core, radius + blur) / (2 * blur), 0, 1)
    return _stretched(depth * depth * (3 - 2 * depth) * 0.2, size, BLACK)


def stroke(
    size: Size, points: Sequence[Point], width: float, color: Color, dash: Dash | None
) -> pygame.Surface:
    """Returns a sprite of a line through the points, with round ends and joins."""
    if len(points) == 2 and not dash:
        # Along a row or a column, as most of a route is, it is a short line with a long middle.
        (x, y), (end_x, end_y) = sorted(points)
        is_whole = min(x, y) >= 0 and end_x <= size[0] and end_y <= size[1]
        if is_whole and (x == end_x or y == end_y):
            across, down = (max(0, int(length) - 3) for length in (end_x - x, end_y - y))
            ends = (x, y), (end_x - across, end_y - down)
            alpha = _short_line((size[0] - across, size[1] - down), ends, width)
            counts = np.ones(alpha.shape[axis := int(y == end_y)], np.intp)
            counts[min(int((y, x)[axis]) + 1, len(counts) - 1)] += across + down
            return tinted(alpha.repeat(counts, axis), color)
    return tinted(_line(size, points, width, dash), color)


def _line(
    size: Size, points: Sequence[Point], width: float, dash: Dash | None = None
) -> NDArray[np.uint8]:
    """Returns each pixel's opacity.

    Only the pixels beside each short piece of it are looked at, so it costs in proportion to
    the length that falls on the sprite, not to the area that it spans.
    """
    starts, ends = _pieces(np.array(points, np.float32), dash)
    reach = width / 2 + 0.5
    side = math.ceil(_PIECE_LENGTH + 2 * reach) + 1
    corners = np.floor(np.minimum(starts, ends) - reach).astype(np.intp)
    visible = ((corners > -side) & (corners < size)).all(axis=1)
    starts, along, corners = starts[visible], (ends - starts)[visible], corners[visible]

    offsets = np.arange(side, dtype=np.float32)
    origins = (corners + 0.5 - starts).astype(np.float32)
    dx, dy = origins[:, 0, None, None] + offsets, origins[:, 1, None, None] + offsets[:, None]
    ux, uy = along[:, 0, None, None], along[:, 1, None, None]
    squared = np.maximum(ux * ux + uy * uy, 1e-9)
    nearest = (dx * (ux / squared) + dy * (uy / squared)).clip(0, 1)
    coverage = reach - np.sqrt((dx - nearest * ux) ** 2 + (dy - nearest * uy) ** 2)

    # A margin on every side receives the pixels that fall outside the sprite.
    alpha = np.zeros((size[1] + 2 * side, size[0] + 2 * side), np.uint8)
    stride, block = alpha.shape[1], np.arange(side)
    firsts = (corners[:, 1] + side) * stride + corners[:, 0] + side
    pixels = firsts[:, None] + (block[:, None] * stride + block).ravel()
    ink = (coverage.clip(0, 1) * 255).astype(np.uint8)
    np.maximum.at(alpha.ravel(), pixels.ravel(), ink.ravel())
    return alpha[side:-side, side:-side]


_short_line = lru_cache(maxsize=32)(_line)


def sketched(sketch: Sketch) -> pygame.Surface:
    """Draws it large, and scales it down to smooth its edges."""
    (left, top, *_size), scale = sketch.bounds, sketch.scale * _SUPERSAMPLING

    def pixels(*points: Point) -> list[Point]:
        return [((x - left) * scale, (y - top) * scale) for x, y in points]

    # Premultiplied, or Pillow would convert the whole large picture before reducing it.
    image = Image.new("RGBa", (sketch.size[0] * _SUPERSAMPLING, sketch.size[1] * _SUPERSAMPLING))
    draw = ImageDraw.Draw(image)
    for mark in sketch.marks:
        ink = *mark.color, 255
        match mark:
            case Polygon(points):
                draw.polygon(pixels(*points), ink)
            case Ellipse((x, y), across, down):
                draw.ellipse(pixels((x - across, y - down), (x + across, y + down)), ink)
            case Segment(start, end, width):
                draw.line(pixels(start, end), ink, max(1, round(width * scale)))
    return _from_picture(image.reduce(_SUPERSAMPLING).convert("RGBA"))


def turned(sprite: pygame.Surface, degrees: float) -> pygame.Surface:
    """Returns the sprite, rotated anticlockwise."""
    picture = Image.frombytes("RGBA", sprite.get_size(), pygame.image.tobytes(sprite, "RGBA"))
    # Without a clear border to blend into, the picture's own sides would come out jagged.
    picture = ImageOps.expand(picture, 2).rotate(degrees, Image.Resampling.BICUBIC, expand=True)
    return _from_picture(picture)


def _from_picture(picture: Image.Image) -> pygame.Surface:
    return pygame.image.frombytes(picture.tobytes("raw", "BGRA"), picture.size, "BGRA")


def _pieces(points: Field, dash: Dash | None) -> tuple[Field, Field]:
    """Returns the starts and ends of the short straight pieces that make up the line."""
    travelled = np.concatenate(([0], np.hypot(*np.diff(points, axis=0).T).cumsum()))
    length = travelled[-1]
    marks = [travelled, np.arange(0, length, _PIECE_LENGTH)]
    if dash:
        marks += [np.arange(first, length, sum(dash)) for first in (0, dash[0])]
    cuts = np.sort(np.concatenate(marks))
    joints = np.stack([np.interp(cuts, travelled, axis) for axis in points.T], 1, dtype=np.float32)
    kept = (cuts[:-1] + cuts[1:]) / 2 % sum(dash) <= dash[0] if dash else slice(None)
    return joints[:-1][kept], joints[1:][kept]


def _distance_outside(size: Size, radius: float) -> Field:
    radius = min(radius, size[0] / 2, size[1] / 2)
    x, y = (np.abs(np.arange(n, dtype=np.float32) + 0.5 - n / 2) - n / 2 + radius for n in size)
    round_corner = np.sqrt(np.add.outer(np.maximum(x, 0) ** 2, np.maximum(y, 0) ** 2))
    distance: Field = round_corner + np.minimum(np.maximum.outer(x, y), 0) - radius
    return distance


def _core(size: Size, edge: float) -> Size:
    """Returns the size of a rectangle with the same corners and only one pixel between them."""
    side = 2 * math.ceil(edge) + 3
    return min(size[0], side), min(size[1], side)


def _stretched(coverage: Field, size: Size, color: Color) -> pygame.Surface:
    """Returns a sprite of this size, made by repeating the middle row and the middle column."""
    alpha = (coverage * 255 + 0.5).astype(np.uint8).T
    for axis, length in (1, size[0]), (0, size[1]):
        if extra := length - alpha.shape[axis]:
            repeats = np.ones(alpha.shape[axis], np.intp)
            repeats[len(repeats) // 2] += extra
            alpha = alpha.repeat(repeats, axis)
    return tinted(alpha, color)


def tinted(alpha: NDArray[np.uint8], color: Color) -> pygame.Surface:
    """Returns a sprite of one colour with this opacity. `alpha` is indexed by row and column."""
    red, green, blue = color
    pixels = np.left_shift(alpha, 24, dtype=np.uint32, order="C")
    pixels |= red << 16 | green << 8 | blue
    size = alpha.shape[1], alpha.shape[0]
    if not alpha.size:
        return pygame.Surface(size, pygame.SRCALPHA)
    return pygame.image.frombuffer(pixels.data.cast("B"), size, "BGRA")
