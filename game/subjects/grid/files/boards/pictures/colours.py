"""Sorts colours into a few classes: five greys, and six hues that are each dark or light."""

from collections.abc import Callable, Iterable
from colorsys import rgb_to_hsv
from enum import IntEnum
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Colour = tuple[int, int, int]
Pixels = NDArray[np.uint8]
IsFree = Callable[[float], bool]  # for a grey of a robot's map

HALF_BRIGHT = 128
PALE = 200  # a grey under this may be a wall

_GREY_LIMITS = 64, HALF_BRIGHT, PALE, 235
_LEAST_CHROMA = 80  # between the strongest and the weakest channel of a hue
_LEAST_EXACT_CHROMA = 48
_DROPPED_BITS = 3


class Hue(IntEnum):
    RED = 0
    YELLOW = 1
    GREEN = 2
    CYAN = 3
    BLUE = 4
    MAGENTA = 5


_GREYS = len(_GREY_LIMITS) + 1
CLASSES = _GREYS + 2 * len(Hue)


def brightness(colour: Iterable[Any]) -> Any:
    """Returns the luma of a red, a green and a blue, which may be whole arrays of them."""
    red, green, blue = colour
    return (19595 * red + 38470 * green + 7471 * blue + 0x8000) >> 16


def hue_of(colour: Colour, is_exact: bool = False) -> Hue | None:
    """Returns None for a colour that is nearly grey. With no noise, a paler hue can be trusted."""
    if max(colour) - min(colour) < (_LEAST_EXACT_CHROMA if is_exact else _LEAST_CHROMA):
        return None
    turn = rgb_to_hsv(*colour)[0]
    return Hue.GREEN if 0.25 < turn < 0.47 else Hue(round(turn * len(Hue)) % len(Hue))


def name_of(colour: Colour) -> str:
    return "#" + bytes(colour).hex()


def classes_of(rgb: Pixels, is_free: IsFree | None) -> Pixels:
    """With `is_free`, each class is cut in two, so that none has both wall and floor."""
    bands = np.moveaxis(rgb, -1, 0).astype(np.uint32, order="C")
    grey: Pixels = brightness(bands).astype(np.uint8)
    red, green, blue = bands.astype(np.uint16) >> _DROPPED_BITS
    hues = _hue_classes().take(red << 10 | green << 5 | blue)
    greys = sum((grey >= limit).view(np.uint8) for limit in _GREY_LIMITS)
    classes = np.where(hues, hues + (grey >= HALF_BRIGHT), greys)
    if is_free:
        halves = np.array([CLASSES * is_free(total / 3) for total in range(766)], np.uint8)
        classes += halves.take(bands.sum(0, np.uint32))
    return classes


@cache
def _hue_classes() -> NDArray[np.uint8]:
    """Returns the dark class of each colour of five bits a channel, or 0 if it has no hue."""
    levels = range(1 << _DROPPED_BITS - 1, 256, 1 << _DROPPED_BITS)
    hues = (hue_of((red, green, blue)) for red in levels for green in levels for blue in levels)
    return np.array([0 if hue is None else _GREYS + 2 * hue for hue in hues], np.uint8)
