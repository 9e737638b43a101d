"""Decodes a picture into a few colours, each pixel as the index of its colour."""

import io
import math
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from game.core.errors import InputError
from game.core.i18n import _
from game.subjects.grid.files.boards.pictures import colours
from game.subjects.grid.files.boards.pictures.colours import Colour, IsFree
from game.subjects.grid.model.board import check_size

# More than a board has cells, since a picture may be drawn in blocks.
_MOST_PIXELS, _LONGEST_SIDE = 4096 * 4096, 32_768
_MOST_BLOCK_JPEG_BYTES = 8 * 1024 * 1024  # past this it is a photograph, and slow to decode
_STRIP_PIXELS = 1 << 18
_MOST_EXACT_COLOURS = 16
_BINARY_PGM = re.compile(rb"(P5(?:(?:\s|#[^\n]*+)++[0-9]+){2}(?:\s|#[^\n]*+)++)([0-9]{1,5})\s")
_SAMPLED_PIXELS = 256  # from each strip, to find the commonest colour of a class

Pixels = NDArray[np.uint8]
Strips = Iterator[tuple[int, Image.Image]]  # each with its top row


class Picture(NamedTuple):
    pixels: Pixels
    colours: list[Colour]
    counts: NDArray[np.intp]  # the pixels of each colour
    is_exact: bool  # otherwise each colour stands for a class of similar ones
    software: str  # that saved it


def decode(data: bytes, file_format: str, is_free: IsFree | None = None) -> Picture:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(_with_eight_bits(data)), formats=[file_format]) as image,
        ):
            if max(image.size) > _LONGEST_SIDE or math.prod(image.size) > _MOST_PIXELS:
                raise Image.DecompressionBombError
            is_photograph = file_format == "JPEG" and len(data) > _MOST_BLOCK_JPEG_BYTES
            if is_photograph or (file_format == "PPM" and image.tile[0][0] != "raw"):
                check_size(*image.size)  # it would be slow to decode, and then be refused
            indexed = Image.new("L", image.size)
            ground = "gray" if is_free else "white"  # to a robot, what is clear is unknown
            exact = _index_exactly(_strips(image, ground), indexed)
            palette = exact or _index_by_class(_strips(image, ground), indexed, is_free)
            indexed.info["exif"] = image.info.get("exif", b"")  # holds a photograph's orientation
            software = str(image.info.get("Software", ""))
            image.close()
            ImageOps.exif_transpose(indexed, in_place=True)
    except InputError:
        raise
    except Image.DecompressionBombError as error:
        message = _(
            "The picture is too large. Use at most {side:,} pixels a side and {all:,} in all."
        )
        raise InputError(message.format(side=_LONGEST_SIDE, all=_MOST_PIXELS)) from error
    except Exception as error:  # Pillow has no one exception for a damaged file
        raise InputError(
            _("The picture is damaged. Save it again as PNG, GIF, BMP or JPEG.")
        ) from error
    counts = np.array(indexed.histogram()[: len(palette)])
    return Picture(np.asarray(indexed), palette, counts, exact is not None, software)


def _with_eight_bits(data: bytes) -> bytes:
    """Rescales a binary PGM whose white is not 255, which Pillow would do slowly, in Python."""
    header = _BINARY_PGM.match(data, 0, 4096)
    if header is None or (white := int(header[2])) in (0, 255):
        return data
    levels = np.frombuffer(
        data,
        ">u2" if white > 255 else np.uint8,
        (len(data) - header.end()) // (1 + (white > 255)),
        header.end(),
    )
    table = np.minimum(255, np.arange(1 << 16) * 255 // white).astype(np.uint8)
    return b"".join([header[1], b"255\n", table[levels].tobytes()])


def _index_exactly(strips: Strips, indexed: Image.Image) -> list[Colour] | None:
    """Fills `indexed` and returns the colours, or returns None if there are too many."""
    found: dict[Colour, int] = {}
    for top, strip in strips:
        if (counted := strip.getcolors(_MOST_EXACT_COLOURS)) is None:
            return None
        packed = np.asarray(strip.convert("RGBX")).view("<u4")[..., 0] & 0xFFFFFF
        indices = np.zeros(packed.shape, np.uint8)
        for _count, value in counted:
            assert isinstance(value, tuple)
            red, green, blue = value
            index = found.setdefault((red, green, blue), len(found))
            indices += (packed == blue << 16 | green << 8 | red) * np.uint8(index)
        if len(found) > _MOST_EXACT_COLOURS:
            return None
        indexed.paste(Image.fromarray(indices), (0, top))
    return list(found)


def _index_by_class(strips: Strips, indexed: Image.Image, is_free: IsFree | None) -> list[Colour]:
    """Fills `indexed` with each pixel's class, and returns the commonest colour of each class."""
    samples: list[list[Colour]] = [[] for _class in range(2 * colours.CLASSES)]
    for top, strip in strips:
        classes = colours.classes_of(strip, is_free)
        indexed.paste(Image.fromarray(classes), (0, top))
        flags = classes.tobytes()
        firsts = [flags.find(each) for each, found in enumerate(samples) if not found]
        spread = range(0, len(flags), len(flags) // _SAMPLED_PIXELS | 1)
        for index in [*spread, *(first for first in firsts if first >= 0)]:
            value = strip.getpixel((index % strip.width, index // strip.width))
            assert isinstance(value, tuple)
            samples[flags[index]].append((value[0], value[1], value[2]))
    return [Counter(each).most_common(1)[0][0] if each else (0, 0, 0) for each in samples]


def _strips(image: Image.Image, ground: str) -> Strips:
    """Yields the image in colour on a ground, in strips so that the copies are small."""
    step = _STRIP_PIXELS // image.width
    for top in range(0, image.height, step):
        strip = image.crop((0, top, image.width, min(top + step, image.height)))
        if strip.mode.startswith("I"):  # 16 bits deep, which Pillow would clip and not scale
            levels = np.asarray(strip)
            opaque = np.where(levels == image.info.get("transparency", -1), 255, levels >> 8)
            strip = Image.fromarray(opaque.astype(np.uint8))
        elif strip.has_transparency_data:
            clear, strip = strip.convert("RGBA"), Image.new("RGB", strip.size, ground)
            strip.paste(clear, mask=clear)
        yield top, strip.convert("RGB")
