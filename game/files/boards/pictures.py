"""Reads a picture of a maze: dark is wall, and light or transparent is floor."""

import io
import math
import warnings

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from game.algorithms.grid.board import FLOOR, WALL, check_size
from game.errors import InputError
from game.files.boards.draft import BoardDraft
from game.i18n import N_, _

# More than a board has cells, since a picture may be drawn in blocks.
_MOST_PIXELS, _LONGEST_SIDE = 4096 * 4096, 32_768
_MOST_BLOCK_JPEG_BYTES = 8 * 1024 * 1024  # past this it is a photograph, and slow to decode
_STRIP_PIXELS = 1 << 18
_HALF_BRIGHT = 128

Mask = NDArray[np.bool_]


def read_picture(data: bytes, file_format: str) -> BoardDraft:
    whole = _dark_pixels(data, file_format)
    dark = _without_margin(whole)
    notes = [_("dark is wall")]
    if dark.shape != whole.shape:
        notes.append(_("margin cropped"))
    if (block := _block_side(dark)) > 1:
        notes.append(_("one cell for each {side}×{side} pixels").format(side=block))
    walls = dark[::block, ::block]
    check_size(walls.shape[1], walls.shape[0])
    terrain = np.where(walls, np.uint8(WALL), np.uint8(FLOOR))
    return BoardDraft(terrain, {}, N_("{width}×{height} picture"), notes)


def _dark_pixels(data: bytes, file_format: str) -> Mask:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=[file_format]) as image,
        ):
            if max(image.size) > _LONGEST_SIDE or math.prod(image.size) > _MOST_PIXELS:
                raise Image.DecompressionBombError
            if file_format == "JPEG" and len(data) > _MOST_BLOCK_JPEG_BYTES:
                check_size(*image.size)
            grey = _greyscale(image)
            ImageOps.exif_transpose(grey, in_place=True)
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
    return np.asarray(grey) < _HALF_BRIGHT


def _greyscale(image: Image.Image) -> Image.Image:
    """Returns the image in grey on white. It is converted in strips, to keep the copies small."""
    grey = Image.new("L", image.size, "white")
    step = _STRIP_PIXELS // image.width
    for top in range(0, image.height, step):
        strip = image.crop((0, top, image.width, min(top + step, image.height)))
        if strip.mode.startswith("I"):  # 16 bits deep, which Pillow would clip and not scale
            levels = np.asarray(strip)
            opaque = np.where(levels == image.info.get("transparency", -1), 255, levels >> 8)
            strip = Image.fromarray(opaque.astype(np.uint8))
        elif strip.has_transparency_data:
            strip = strip.convert("RGBA")
        grey.paste(strip.convert("L"), (0, top), strip if strip.mode == "RGBA" else None)
    grey.info["exif"] = image.info.get("exif", b"")  # holds the photograph's orientation
    image.close()
    return grey


def _without_margin(dark: Mask) -> Mask:
    """Crops the margin of a walled maze. Around scattered obstacles, it is part of the board."""
    rows, columns = np.flatnonzero(dark.any(axis=1)), np.flatnonzero(dark.any(axis=0))
    if not rows.size:
        return dark
    inner = dark[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    has_full_margin = not any(edge.any() for edge in _edges(dark))
    least_walled = 0.55 if has_full_margin else 0.8  # the rest of a side may be doors
    is_walled = all(edge.mean() >= least_walled for edge in _edges(inner))
    return inner if is_walled and not inner.all() else dark


def _edges(mask: Mask) -> list[Mask]:
    return [mask[0], mask[-1], mask[:, 0], mask[:, -1]]


def _block_side(dark: Mask) -> int:
    """Returns the side of the largest squares that tile the picture, each all dark or all light."""
    across = np.flatnonzero((dark[:, 1:] != dark[:, :-1]).any(axis=0)) + 1
    down = np.flatnonzero((dark[1:] != dark[:-1]).any(axis=1)) + 1
    changes = across.tolist() + down.tolist()
    return math.gcd(*dark.shape, *changes) if changes else 1
