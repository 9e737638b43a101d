"""Chooses a GIF's colours. All frames share one palette, so that nothing flickers."""

from collections.abc import Iterable

import numpy as np
import pygame
from numpy.typing import NDArray

Pixels = NDArray[np.uint32]  # 0xRRGGBB, by row and column

UNCHANGED = 0  # the index that lets the frame before show through
_COLORS = 255
_MOST_CANDIDATES = 20_000


def pixels_of(frame: pygame.Surface) -> Pixels:
    """Returns a copy of the frame's pixels."""
    pixels: Pixels = pygame.surfarray.pixels2d(frame).T.astype(np.uint32, order="C")
    pixels &= 0xFFFFFF
    return pixels


def color_counts(frame: pygame.Surface) -> tuple[Pixels, NDArray[np.intp]]:
    """Returns the frame's colours, and the number of pixels of each."""
    return np.unique(pixels_of(frame), return_counts=True)


class Palette:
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
