"""Decodes and encodes the picture of a board, with Pillow."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, PngImagePlugin

_STRIP_PIXELS = 1 << 18
_MOST_BLOCK_JPEG_BYTES = 8 * 1024 * 1024  # past this it is a photograph
_BINARY_PGM = re.compile(rb"(P5(?:(?:\s|#[^\n]*+)++[0-9]+){2}(?:\s|#[^\n]*+)++)([0-9]{1,5})\s")


class PillowPicture:
    def __init__(self, image: Any, length: int) -> None:
        self._image = image
        self.size: tuple[int, int] = image.size
        is_photograph = image.format in ("JPEG", "MPO") and length > _MOST_BLOCK_JPEG_BYTES
        self.is_slow: bool = is_photograph or (image.format == "PPM" and image.tile[0][0] != "raw")

    def strips(self, ground: int, most: int) -> Iterator[tuple[NDArray[np.uint8], list[Any]]]:
        image, (width, height) = self._image, self.size
        for top in range(0, height, step := _STRIP_PIXELS // width):
            strip = image.crop((0, top, width, min(top + step, height)))
            if strip.mode.startswith("I"):  # 16 bits deep, which Pillow would clip and not scale
                levels = np.asarray(strip)
                opaque = np.where(levels == image.info.get("transparency", -1), 255, levels >> 8)
                strip = Image.fromarray(opaque.astype(np.uint8))
            elif strip.has_transparency_data:
                clear, strip = strip.convert("RGBA"), Image.new("RGB", strip.size, (ground,) * 3)
                strip.paste(clear, mask=clear)
            strip = strip.convert("RGB")
            yield np.asarray(strip), [colour for _count, colour in strip.getcolors(most) or ()]

    def tags(self) -> tuple[int, str]:
        exif = Image.Exif()
        exif.load(self._image.info.get("exif", b""))
        return exif.get(ExifTags.Base.Orientation, 1), str(self._image.info.get("Software", ""))


@contextmanager
def open_picture(data: bytes, file_format: str) -> Iterator[PillowPicture]:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            closing(Image.open(io.BytesIO(_with_eight_bits(data)), formats=[file_format])) as image,
        ):
            yield PillowPicture(image, len(data))
    except Image.DecompressionBombError as error:
        raise MemoryError from error


def _with_eight_bits(data: bytes) -> bytes:
    """Rescales a binary PGM whose white is not 255, which Pillow would do slowly, in Python."""
    header = _BINARY_PGM.match(data, 0, 4096)
    if header is None or (white := int(header[2])) in (0, 255):
        return data
    count = (len(data) - header.end()) // (1 + (white > 255))
    levels = np.frombuffer(data, ">u2" if white > 255 else np.uint8, count, header.end())
    table = np.minimum(255, np.arange(1 << 16) * 255 // white).astype(np.uint8)
    return b"".join([header[1], b"255\n", table[levels].tobytes()])


def indexed_png(pixels: NDArray[np.uint8], palette: Sequence[int], software: str) -> bytes:
    image, about, file = Image.fromarray(pixels), PngImagePlugin.PngInfo(), io.BytesIO()
    image.putpalette(palette)
    about.add_text("Software", software)
    image.save(file, "PNG", pnginfo=about)
    return file.getvalue()
