"""A frame as a list of drawing operations, so that two frames can be compared."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
import pygame

from game.ui.geometry import Point
from game.ui.theme import Color

# A function from below, the area that it may touch, and then its arguments after the surface.
# Operations that are equal draw the same pixels. A sprite counts by its identity.
Operation = tuple[Any, ...]


def fill(surface: pygame.Surface, color: Color) -> None:
    surface.fill(color, surface.get_clip())


def blit(surface: pygame.Surface, sprite: pygame.Surface, x: int, y: int) -> None:
    surface.blit(sprite, (x, y))


def blit_opaque(surface: pygame.Surface, picture: pygame.Surface, x: int, y: int) -> None:
    surface.blit(picture, (x, y))


def blit_faded(surface: pygame.Surface, sprite: pygame.Surface, x: int, y: int, alpha: int) -> None:
    sprite.set_alpha(alpha)
    surface.blit(sprite, (x, y))
    sprite.set_alpha(255)


def hairlines(
    surface: pygame.Surface, color: Color, points: bytes, shifts: tuple[Point, ...]
) -> None:
    """Draws a line once for each shift. Its points come as bytes, which are fast to compare."""
    pixels = np.frombuffer(points).reshape(-1, 2)
    for shift in shifts:
        pygame.draw.aalines(surface, color, False, (pixels + shift).tolist())


def run(surface: pygame.Surface, operation: Operation, clip: pygame.Rect) -> None:
    """Draws the part of an operation that is in the clip, and leaves the surface clipped."""
    surface.set_clip(clip)
    operation[0](surface, *operation[2:])


class DisplayList:
    """Holds operations and other lists, from the back to the front. It is compared by identity."""

    def __init__(self) -> None:
        self.items: list[Operation | DisplayList] = []
        self.areas: list[pygame.Rect] = []  # one for each item
        # Hairlines come out differently where a clip cuts them, so this is painted in one piece.
        self.indivisible: pygame.Rect | None = None

    @cached_property
    def area(self) -> pygame.Rect:
        """Returns the bounds of all its items. It is cached, so the list must be complete."""
        return self.areas[0].unionall(self.areas) if self.areas else pygame.Rect(0, 0, 0, 0)

    def keep_whole(self, area: pygame.Rect) -> None:
        self.indivisible = area.union(self.indivisible or area)

    def touching(self, area: pygame.Rect) -> Iterator[tuple[Operation, pygame.Rect]]:
        """Yields each operation that touches an area, with its own area, front first."""
        for index in reversed(area.collidelistall(self.areas)):
            if isinstance(item := self.items[index], DisplayList):
                yield from item.touching(area)
            else:
                yield item, self.areas[index]
