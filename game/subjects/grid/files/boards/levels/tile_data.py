"""Decodes the tile ids of a Tiled map's layers, within a budget for the whole map."""

import base64
import zlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.errors import InputError
from game.core.i18n import _
from game.subjects.grid.files.boards.levels.layers import too_large
from game.subjects.grid.files.boards.levels.parsing import Element
from game.subjects.grid.model.board import MOST_CELLS, check_size

Tiles = NDArray[np.uint32]

ID_BITS = 0x0FFFFFFF  # the four bits above these say how a tile is flipped
_MOST_DECODED = 8 * MOST_CELLS
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class TileDecoder:
    def __init__(self, level: Element, layers: list[Element]) -> None:
        """The area of an infinite map is the rectangle round all its chunks."""
        if chunks := [_area(chunk) for layer in layers for chunk in layer.get("chunks", ())]:
            left, top = min(chunk.x for chunk in chunks), min(chunk.y for chunk in chunks)
            right = max(chunk.x + chunk.width for chunk in chunks)
            bottom = max(chunk.y + chunk.height for chunk in chunks)
            self.area = Area(left, top, right - left, bottom - top)
        else:
            self.area = Area(0, 0, int(level["width"]), int(level["height"]))
        check_size(self.area.width, self.area.height)
        self._cells_left = _MOST_DECODED

    def tiles(self, layer: Element) -> Tiles:
        self._spend(self.area.width * self.area.height)
        tiles = np.zeros((self.area.height, self.area.width), np.uint32)
        for part, (x, y, width, height) in self._parts(layer):
            ids = _ids(part["data"], layer, width * height).reshape(height, width)
            tiles[y : y + height, x : x + width] = ids & ID_BITS
        return tiles

    def _parts(self, layer: Element) -> Iterator[tuple[Element, Area]]:
        for chunk in layer.get("chunks", ()):
            x, y, width, height = _area(chunk)
            self._spend(width * height)  # chunks may lie over each other
            yield chunk, Area(x - self.area.x, y - self.area.y, width, height)
        if not layer.get("chunks") and len(layer.get("data", ())):
            yield layer, self.area._replace(x=0, y=0)

    def _spend(self, cells: int) -> None:
        self._cells_left -= cells
        if self._cells_left < 0:
            raise too_large()


def unsigned(numbers: object) -> Tiles:
    """Raises ValueError for a number that is no id. NumPy would wrap it round."""
    values = np.asarray(numbers, np.int64)
    if (values >> 32).any():
        raise ValueError(values)
    return values.astype(np.uint32)


def _area(chunk: Element) -> Area:
    area = Area(*(int(chunk[field]) for field in Area._fields))
    check_size(area.width, area.height)
    return area


def _ids(data: object, layer: Element, count: int) -> Tiles:
    """Raises ValueError unless the data has as many ids as there are cells."""
    if not isinstance(data, str | bytearray):
        return unsigned(data).reshape(count)
    text = data.encode() if isinstance(data, str) else bytes(data)
    if layer.get("encoding") != "base64":
        numbers = text.replace(b"\n", b",")
        if numbers.translate(None, b"0123456789, \t\r") or text.count(b",") > count:
            raise ValueError(layer)
        return unsigned(np.fromstring(numbers.replace(b",", b" "), np.int64, sep=" "))
    packed, compression = base64.b64decode(text), layer.get("compression")
    if compression in ("zlib", "gzip"):
        try:
            packed = zlib.decompressobj(_ZLIB_OR_GZIP).decompress(packed, 4 * count + 4)
        except zlib.error as error:
            raise ValueError(layer) from error
    elif compression:
        message = _("Layers compressed with {name} can’t be read. In Tiled, choose CSV or zlib.")
        raise InputError(message.format(name=str(compression)[:30]))
    return np.frombuffer(packed, "<u4")
