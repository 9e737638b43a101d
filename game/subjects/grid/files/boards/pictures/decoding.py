"""Decodes a picture into a few colours, each pixel as the index of its colour.

Many colours are sorted into classes: five greys, and six hues that are each dark or light.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from colorsys import rgb_to_hsv
from enum import IntEnum
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.errors import InputError
from game.core.i18n import _
from game.core.platform import platform
from game.subjects.grid.files.boards.regions import BoolMask, count_codes
from game.subjects.grid.model.board import check_size

# More than a board has cells, since a picture may be drawn in blocks.
_MOST_PIXELS, _LONGEST_SIDE = 4096 * 4096, 32_768
_MOST_EXACT_COLOURS = 16
_SAMPLED_PIXELS = 256  # from each strip, to find the commonest colour of a class

Colour = tuple[int, int, int]
Raster = NDArray[np.uint8]
IsFree = Callable[[float], bool]  # for a grey of a robot's map
_Strips = Iterator[tuple[Raster, list[Colour]]]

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
_CLASSES = _GREYS + 2 * len(Hue)


class Picture(NamedTuple):
    pixels: Raster
    colours: list[Colour]
    counts: NDArray[np.intp]  # the pixels of each colour
    is_exact: bool  # otherwise each colour stands for a class of similar ones
    software: str  # that saved it

    @property
    def is_coloured(self) -> BoolMask:
        return np.array([hue_of(colour) is not None for colour in self.colours])


def decode_picture(data: bytes, file_format: str, is_free: IsFree | None = None) -> Picture:
    try:
        with platform().open_picture(data, file_format) as file:
            if max(file.size) > _LONGEST_SIDE or math.prod(file.size) > _MOST_PIXELS:
                raise MemoryError
            if file.is_slow:
                check_size(*file.size)  # before the time is spent
            pixels = np.empty(file.size[::-1], np.uint8)
            ground = 128 if is_free else 255  # to a robot, what is clear is unknown
            strips = partial(file.strips, ground, _MOST_EXACT_COLOURS)
            exact = _index_exactly(strips(), pixels)
            palette = exact or _index_by_class(strips(), pixels, is_free)
            orientation, software = file.tags()
    except InputError:
        raise
    except MemoryError as error:
        text = _("The picture is too large. Use at most {side:,} pixels a side and {all:,} in all.")
        raise InputError(text.format(side=_LONGEST_SIDE, all=_MOST_PIXELS)) from error
    except Exception as error:
        text = _("The picture is damaged. Save it again as PNG, GIF, BMP or JPEG.")
        raise InputError(text) from error
    counts = count_codes(pixels, len(palette))
    return Picture(_upright(pixels, orientation), palette, counts, bool(exact), software)


def _upright(pixels: Raster, orientation: int) -> Raster:
    """Turns and mirrors a photograph as its Exif orientation says."""
    pixels = pixels.T if orientation in (5, 6, 7, 8) else pixels
    pixels = pixels[::-1] if orientation in (3, 4, 7, 8) else pixels
    return np.ascontiguousarray(pixels[:, ::-1] if orientation in (2, 3, 6, 7) else pixels)


def _index_exactly(strips: _Strips, pixels: Raster) -> list[Colour] | None:
    """Fills `pixels` and returns the colours, or returns None if there are too many."""
    found: dict[Colour, int] = {}
    for rgb, present in strips:
        indices, pixels = np.split(pixels, [len(rgb)])
        reds, greens, blues = np.moveaxis(rgb, -1, 0).copy()
        indices[:] = 0
        for red, green, blue in present:
            index = found.setdefault((red, green, blue), len(found))
            indices += ((reds == red) & (greens == green) & (blues == blue)) * np.uint8(index)
        if not present or len(found) > _MOST_EXACT_COLOURS:
            return None
    return list(found)


def _index_by_class(strips: _Strips, pixels: Raster, is_free: IsFree | None) -> list[Colour]:
    """Fills `pixels` with each one's class, and returns the commonest colour of each class."""
    samples: list[list[Colour]] = [[] for _class in range(2 * _CLASSES)]
    for rgb, _present in strips:
        classes, pixels = np.split(pixels, [len(rgb)])
        classes[:] = classes_of(rgb, is_free)
        flags = classes.tobytes()
        firsts = [flags.find(each) for each, found in enumerate(samples) if not found]
        spread = range(0, len(flags), len(flags) // _SAMPLED_PIXELS | 1)
        places = [*spread, *(first for first in firsts if first >= 0)]
        for place, colour in zip(places, rgb.reshape(-1, 3)[places].tolist(), strict=True):
            samples[flags[place]].append(tuple(colour))
    return [Counter(each).most_common(1)[0][0] if each else (0, 0, 0) for each in samples]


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


def classes_of(rgb: Raster, is_free: IsFree | None) -> Raster:
    """With `is_free`, each class is cut in two, so that none has both wall and floor."""
    bands = np.moveaxis(rgb, -1, 0).astype(np.uint32, order="C")
    grey: Raster = brightness(bands).astype(np.uint8)
    red, green, blue = bands.astype(np.uint16) >> _DROPPED_BITS
    hues = _hue_classes().take(red << 10 | green << 5 | blue)
    greys = sum((grey >= limit).view(np.uint8) for limit in _GREY_LIMITS)
    classes = np.where(hues, hues + (grey >= HALF_BRIGHT), greys)
    if is_free:
        halves = np.array([_CLASSES * is_free(total / 3) for total in range(766)], np.uint8)
        classes += halves.take(bands.sum(0, np.uint32))
    return classes


@cache
def _hue_classes() -> NDArray[np.uint8]:
    """Returns the dark class of each colour of five bits a channel, or 0 if it has no hue."""
    levels = range(1 << _DROPPED_BITS - 1, 256, 1 << _DROPPED_BITS)
    hues = (hue_of((red, green, blue)) for red in levels for green in levels for blue in levels)
    return np.array([0 if hue is None else _GREYS + 2 * hue for hue in hues], np.uint8)
