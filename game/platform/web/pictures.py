"""The picture of a board, with no Pillow.

A browser decodes only between frames, so `page/files.js` does that as a file arrives. No browser
reads Netpbm or writes a PNG with a palette, so those two are here.
"""

import re
import struct
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

# A decoded file has the name of the opened one: its width and height, and then RGBA.
OPENED, DECODED = Path("/files"), Path("/decoded")
_STRIP_PIXELS = 1 << 18
_SOFTWARE = b"tEXtSoftware\0"
_NUMBER = rb"(?:\s|#[^\n\r]*+)++([0-9]{1,9})"
_NETPBM = re.compile(rb"P(?:([14])|([2356]))" + 2 * _NUMBER + rb"(?(2)" + _NUMBER + rb")\s")

Raster = NDArray[np.uint8]


class _Picture:
    is_slow = False
    size: tuple[int, int]

    def __init__(self, data: bytes) -> None:
        self._data = data

    def pixels(self) -> Raster:
        """Returns rows of pixels, each of one, three or four channels."""
        raise NotImplementedError

    def strips(self, ground: int, most: int) -> Iterator[tuple[Raster, list[Any]]]:
        pixels, step = self.pixels(), max(1, _STRIP_PIXELS // self.size[0])
        for top in range(0, len(pixels), step):
            strip = pixels[top : top + step].astype(np.uint32)
            if strip.shape[2] == 4:
                opacity = strip[..., 3:]
                strip = (strip[..., :3] * opacity + ground * (255 - opacity) + 127) // 255
            strip = np.broadcast_to(strip, (*strip.shape[:2], 3))
            codes = np.unique(strip[..., 0] << 16 | strip[..., 1] << 8 | strip[..., 2])
            few = codes.tolist() if len(codes) <= most else ()
            yield strip.astype(np.uint8), [tuple(code.to_bytes(3)) for code in few]

    def tags(self) -> tuple[int, str]:
        """The browser has turned a photograph upright."""
        if (at := self._data.find(_SOFTWARE, 0, 4096)) < 4:
            return 1, ""
        end = at + 4 + int.from_bytes(self._data[at - 4 : at])
        return 1, self._data[at + len(_SOFTWARE) : end].decode("latin-1")


class _Decoded(_Picture):
    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        name = next(
            each.name for each in DECODED.iterdir() if (OPENED / each.name).read_bytes() == data
        )
        self._raw = (DECODED / name).read_bytes()
        self.size = struct.unpack_from("<II", self._raw)

    def pixels(self) -> Raster:
        return np.frombuffer(self._raw, np.uint8, offset=8).reshape(*self.size[::-1], 4)


class _Netpbm(_Picture):
    def __init__(self, data: bytes) -> None:
        if not (header := _NETPBM.match(data)):
            raise ValueError
        super().__init__(data[header.end() :])
        self._kind, self._white = int(header[1] or header[2]), int(header[5] or 1)
        self.size, self.is_slow = (int(header[3]), int(header[4])), self._kind <= 3

    def pixels(self) -> Raster:
        (width, height), data, kind = self.size, self._data, self._kind
        shape = height, width, 3 if kind in (3, 6) else 1
        count = height * width * shape[2]
        levels: NDArray[Any]
        if kind == 4:
            rows = np.frombuffer(data, np.uint8, height * -(-width // 8)).reshape(height, -1)
            levels = 1 - np.unpackbits(rows, axis=1, count=width)
        elif kind > 4:
            levels = np.frombuffer(data, ">u2" if self._white > 255 else np.uint8, count)
        elif (text := re.sub(rb"#[^\n\r]*", b"", data)) and kind == 1:
            levels = np.frombuffer(b"".join(text.split()), np.uint8, count) == ord("0")
        else:
            levels = np.array(text.split()[:count], np.uint16)
        table = np.minimum(255, np.arange(1 << 16) * 255 // self._white).astype(np.uint8)
        return table.take(levels).reshape(shape)

    def tags(self) -> tuple[int, str]:
        return 1, ""


def open_picture(data: bytes, file_format: str) -> _Picture:
    return _Netpbm(data) if file_format == "PPM" else _Decoded(data)


def indexed_png(pixels: Raster, palette: Sequence[int], software: str) -> bytes:
    height, width = pixels.shape
    chunks = (
        b"IHDR" + struct.pack(">II5B", width, height, 8, 3, 0, 0, 0),
        b"PLTE" + bytes(palette),
        _SOFTWARE + software.encode("latin-1"),
        b"IDAT" + zlib.compress(np.pad(pixels, ((0, 0), (1, 0))).tobytes()),  # each row's filter
        b"IEND",
    )
    framed = ((len(each) - 4).to_bytes(4) + each + zlib.crc32(each).to_bytes(4) for each in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
