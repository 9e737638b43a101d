"""Keeps drawn shapes and text, so that each is made once and then only copied."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

import pygame

CAPACITY_PIXELS = 8_000_000
_BOOKKEEPING_PIXELS = 128  # added to each size, to limit the number of tiny sprites


class SpriteCache:
    """Drops the sprites that have gone unused longest once it is full."""

    def __init__(self, capacity: int = CAPACITY_PIXELS) -> None:
        self._sprites: OrderedDict[Hashable, pygame.Surface] = OrderedDict()
        self._free_pixels = capacity

    def __contains__(self, key: Hashable) -> bool:
        return key in self._sprites

    def get(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        sprite = self._sprites.get(key)
        if sprite is not None:
            self._sprites.move_to_end(key)
            return sprite
        sprite = self._sprites[key] = make()
        self._free_pixels -= _size(sprite)
        while self._free_pixels < 0:
            self._free_pixels += _size(self._sprites.popitem(last=False)[1])
        return sprite


def _size(sprite: pygame.Surface) -> int:
    return sprite.get_width() * sprite.get_height() + _BOOKKEEPING_PIXELS
