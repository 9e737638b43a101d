"""Turns a display list's operations into pixels."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
import pygame

from game.platform.desktop import shapes, text
from game.ui.display_list import (
    Bitmap,
    Composite,
    DisplayList,
    Hairline,
    Icon,
    LruCache,
    Mask,
    Operation,
    Polyline,
    RoundedRect,
    Shadow,
    Sketch,
    Sprite,
    TextRun,
    Turned,
)

_LARGEST_WHOLE_RECT = 96  # a longer rectangle is put together from its corners
# The 128 limits the number of tiny sprites.
_BY_VALUE = LruCache[pygame.Surface](8_000_000, lambda it: it.get_width() * it.get_height() + 128)
# The surface of a sprite that compares by identity lasts as long as the sprite does.
BY_IDENTITY = WeakKeyDictionary[Sprite, pygame.Surface]()


@dataclass
class _Stretching:
    unstretched: pygame.Surface
    version: int


_STRETCHINGS = WeakKeyDictionary[Sprite, _Stretching]()


def paint_all(surface: pygame.Surface, operations: DisplayList) -> None:
    for item in operations.items:
        if isinstance(item, DisplayList):
            paint_all(surface, item)
        else:
            sprite, x, y, _opacity, clip = item
            paint(surface, item, pygame.Rect((x, y), sprite.size).clip(clip))
    surface.set_clip(None)


def paint(surface: pygame.Surface, operation: Operation, part: pygame.Rect) -> None:
    """Paints a part of an operation. It may leave the surface clipped."""
    sprite, x, y, opacity, _clip = operation
    surface.set_clip(part)
    if type(sprite) is RoundedRect and opacity >= 1 and is_solid(sprite):
        _fill(surface, sprite, pygame.Rect((x, y), sprite.size), part)
    elif type(sprite) is Hairline:
        _draw_hairlines(surface, sprite)
    elif opacity >= 1:
        surface.blit(surface_of(sprite), (x, y))
    else:
        picture = surface_of(sprite)
        picture.set_alpha(round(255 * opacity))
        surface.blit(picture, (x, y))
        picture.set_alpha(255)


def is_solid(rect: RoundedRect) -> bool:
    """Says whether all but its corners can be filled, which is faster than copying a sprite."""
    (width, height), radius, _color, border = rect
    is_long = width > _LARGEST_WHOLE_RECT or height > _LARGEST_WHOLE_RECT
    return not border and (
        not radius or (is_long and not radius % 1 and width >= 2 * radius <= height)
    )


def surface_of(sprite: Sprite) -> pygame.Surface:
    if isinstance(sprite, tuple):
        return _BY_VALUE.get(sprite) or _BY_VALUE.add(sprite, _rendered(sprite))
    if (surface := BY_IDENTITY.get(sprite)) is None:
        surface = BY_IDENTITY[sprite] = _rendered(sprite)
    if type(sprite) is Bitmap and sprite.size != sprite.pixels.shape[::-1]:
        _stretch(sprite, surface)
    return surface


def _rendered(sprite: Sprite) -> pygame.Surface:
    match sprite:
        case TextRun():
            return text.render_text(sprite)
        case Icon():
            return text.render_icon(sprite)
        case RoundedRect():
            return shapes.rounded(*sprite)
        case Shadow():
            return shapes.shadow(*sprite)
        case Polyline():
            return shapes.stroke(*sprite)
        case Sketch():
            return shapes.sketched(sprite)
        case Mask():
            return shapes.tinted(sprite.opacities, sprite.color)
        case Turned():
            return shapes.turned(surface_of(sprite.composite), sprite.degrees)
    return _rendered_image(sprite)


def _rendered_image(sprite: Sprite) -> pygame.Surface:
    if isinstance(sprite, Composite):
        paint_all(surface := pygame.Surface(sprite.size, pygame.SRCALPHA), sprite.operations)
        return surface
    assert isinstance(sprite, Bitmap)
    is_stretched = sprite.size != sprite.pixels.shape[::-1]
    return pygame.Surface(sprite.size, depth=32) if is_stretched else _indexed(sprite)


def _indexed(bitmap: Bitmap) -> pygame.Surface:
    """Returns a surface that shares the bitmap's memory, and so follows its changes."""
    surface = pygame.image.frombuffer(bitmap.pixels.data, bitmap.pixels.shape[::-1], "P")
    surface.set_palette(bitmap.palette)
    return surface


def _stretch(bitmap: Bitmap, surface: pygame.Surface) -> None:
    """Brings the surface up to date with the bitmap."""
    if (last := _STRETCHINGS.get(bitmap)) is None:
        unstretched = pygame.Surface(bitmap.pixels.shape[::-1], depth=32)
        last = _STRETCHINGS[bitmap] = _Stretching(unstretched, -1)
    if last.version != bitmap.version:
        last.version = bitmap.version
        last.unstretched.blit(_indexed(bitmap), (0, 0))
        resize = pygame.transform.smoothscale if bitmap.is_smooth else pygame.transform.scale
        resize(last.unstretched, bitmap.size, surface)


def _fill(surface: pygame.Surface, rect: RoundedRect, box: pygame.Rect, part: pygame.Rect) -> None:
    corner, color = int(rect.radius), rect.color
    middle = box.inflate(0, -2 * corner)
    surface.fill(color, middle.clip(part))
    if not middle.contains(part):
        disc = surface_of(RoundedRect((2 * corner, 2 * corner), corner, color))
        for y, row in (box.top, 0), (box.bottom - corner, corner):
            surface.fill(color, part.clip(box.left + corner, y, box.w - 2 * corner, corner))
            for x, column in (box.left, 0), (box.right - corner, corner):
                surface.blit(disc, (x, y), (column, row, corner, corner))


def _draw_hairlines(surface: pygame.Surface, line: Hairline) -> None:
    pixels, spread = np.frombuffer(line.points).reshape(-1, 2) - 0.5, max(0, line.width - 1) / 2
    # Diagonally apart, so that the line is as wide whichever way it runs.
    shifts = {(x * spread, y * spread) for x in (-1, 1) for y in (-1, 1)}
    shifts |= {(0, 0)} if spread > 0.5 else set()
    for shift in shifts:
        points = (pixels + shift).tolist()
        if len(points) == 2:  # pygame-ce's aalines reads a third, from whatever is next in memory
            pygame.draw.aaline(surface, line.color, points[0], points[1])
        else:
            pygame.draw.aalines(surface, line.color, False, points)
