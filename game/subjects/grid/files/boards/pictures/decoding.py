"""Decodes a picture into a few colours, each pixel as the index of its colour."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.errors import InputError
from game.core.i18n import _
from game.core.platform import platform
from game.subjects.grid.files.boards.pictures import colours
from game.subjects.grid.files.boards.pictures.colours import Colour, IsFree, Pixels
from game.subjects.grid.files.boards.sheet import count_codes
from game.subjects.grid.model.board import check_size

# More than a board has cells, since a picture may be drawn in blocks.
_MOST_PIXELS, _LONGEST_SIDE = 4096 * 4096, 32_768
_MOST_EXACT_COLOURS = 16
_SAMPLED_PIXELS = 256  # from each strip, to find the commonest colour of a class

_Strips = Iterator[tuple[Pixels, list[Colour]]]


class Picture(NamedTuple):
    pixels: Pixels
    colours: list[Colour]
    counts: NDArray[np.intp]  # the pixels of each colour
    is_exact: bool  # otherwise each colour stands for a class of similar ones
    software: str  # that saved it


def decode(data: bytes, file_format: str, is_free: IsFree | None = None) -> Picture:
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


def _upright(pixels: Pixels, orientation: int) -> Pixels:
    """Turns and mirrors a photograph as its Exif orientation says."""
    pixels = pixels.T if orientation in (5, 6, 7, 8) else pixels
    pixels = pixels[::-1] if orientation in (3, 4, 7, 8) else pixels
    return np.ascontiguousarray(pixels[:, ::-1] if orientation in (2, 3, 6, 7) else pixels)


def _index_exactly(strips: _Strips, pixels: Pixels) -> list[Colour] | None:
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


def _index_by_class(strips: _Strips, pixels: Pixels, is_free: IsFree | None) -> list[Colour]:
    """Fills `pixels` with each one's class, and returns the commonest colour of each class."""
    samples: list[list[Colour]] = [[] for _class in range(2 * colours.CLASSES)]
    for rgb, _present in strips:
        classes, pixels = np.split(pixels, [len(rgb)])
        classes[:] = colours.classes_of(rgb, is_free)
        flags = classes.tobytes()
        firsts = [flags.find(each) for each, found in enumerate(samples) if not found]
        spread = range(0, len(flags), len(flags) // _SAMPLED_PIXELS | 1)
        for index in [*spread, *(first for first in firsts if first >= 0)]:
            samples[flags[index]].append(tuple(rgb.reshape(-1, 3)[index].tolist()))
    return [Counter(each).most_common(1)[0][0] if each else (0, 0, 0) for each in samples]
