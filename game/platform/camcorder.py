"""Films a screen. A GIF goes frame by frame, so its length costs no memory."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint32]  # 0xRRGGBB, by row and column

UNCHANGED = 0  # the index that lets the frame before show through
LEAVE_IN_PLACE = 1
_TRAILER = b";"
_COLORS = 255
_MOST_CANDIDATES = 20_000


class Palette:
    """A GIF's colours. All frames share them, so that nothing flickers."""

    def __init__(self, censuses: Iterable[tuple[Pixels, NDArray[np.intp]]]) -> None:
        """Chooses colours one by one, preferring common ones that are far from those chosen."""
        seen, counts = map(np.concatenate, zip(*censuses, strict=True))
        colors, which = np.unique(seen, return_inverse=True)
        weights = np.bincount(which, counts) ** 0.75
        commonest = np.argsort(-weights, kind="stable")[:_MOST_CANDIDATES]
        candidates, weights = _channels(colors[commonest]), weights[commonest]
        chosen, errors = [], np.full(len(candidates), 1e6)
        for _color in range(_COLORS):
            chosen.append(candidates[np.argmax(errors * weights)])
            errors = np.minimum(errors, ((candidates - chosen[-1]) ** 2).sum(axis=1))
        self._colors = np.array(chosen)
        self._indices = np.zeros(1 << 24, np.uint8)  # by colour, filled in on first use

    def tobytes(self) -> bytes:
        return bytes(3) + self._colors.astype(np.uint8).tobytes()

    def indices(self, pixels: Pixels) -> NDArray[np.uint8]:
        """Returns the index of the nearest palette colour for each pixel."""
        new = np.unique(pixels[self._indices[pixels] == UNCHANGED])
        for batch in np.array_split(new, len(new) // 4096 + 1):
            distances = (self._colors**2).sum(axis=1) - 2 * _channels(batch) @ self._colors.T
            self._indices[batch] = distances.argmin(axis=1) + 1
        return self._indices[pixels]


def _channels(colors: Pixels) -> NDArray[np.float32]:
    return np.stack([colors >> 16, colors >> 8 & 0xFF, colors & 0xFF], 1).astype(np.float32)


class PatchCamcorder(ABC):
    """Writes a GIF in which a frame holds only what has changed. A platform encodes it."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._censuses: list[tuple[Pixels, NDArray[np.intp]]] = []
        self._shown: Pixels = np.array(1 << 24, np.uint32)  # unlike any colour
        # Not written yet, because identical frames after it add to its duration.
        self._patch: tuple[NDArray[np.uint8], tuple[int, int]] | None = None
        self._milliseconds = 0
        self._palette: Palette

    def sample_colors(self) -> None:
        self._censuses.append(np.unique(self._pixels(), return_counts=True))

    def add_frame(self, milliseconds: int) -> None:
        if self._patch is None:
            self._palette = Palette(self._censuses)
            self._write_header(self._palette.tobytes())
        pixels = self._pixels()
        changed = pixels != self._shown
        rows, columns = (np.flatnonzero(changed.any(axis=axis)).tolist() for axis in (1, 0))
        if rows:
            self._flush()
            box = slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)
            patch = np.full(changed[box].shape, UNCHANGED, np.uint8)
            patch[changed[box]] = self._palette.indices(pixels[box][changed[box]])
            self._patch, self._shown = (patch, (columns[0], rows[0])), pixels
        self._milliseconds += milliseconds

    def finish_gif(self) -> None:
        self._flush()
        self._file.write(_TRAILER)

    def _flush(self) -> None:
        if self._patch:
            self._write_patch(*self._patch, self._milliseconds)
        self._milliseconds = 0

    @abstractmethod
    def _pixels(self) -> Pixels: ...

    @abstractmethod
    def _write_header(self, palette: bytes) -> None: ...

    @abstractmethod
    def _write_patch(
        self, patch: NDArray[np.uint8], corner: tuple[int, int], milliseconds: int
    ) -> None: ...
