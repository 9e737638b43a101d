"""Writes a GIF frame by frame, so that a longer GIF needs no more memory."""

from typing import BinaryIO

import numpy as np
import pygame
from PIL import GifImagePlugin, Image

from game.export.palette import UNCHANGED, Palette, Pixels, pixels_of

_LEAVE_IN_PLACE = 1
_TRAILER = b";"


class GifWriter:
    """Writes a looping GIF in which each frame holds only the pixels that changed."""

    def __init__(self, file: BinaryIO, size: tuple[int, int], palette: Palette) -> None:
        self._file = file
        self._palette = palette
        self._shown: Pixels = np.full(size[::-1], 1 << 24, np.uint32)  # unlike any colour
        # Not written yet, because identical frames after it add to its duration.
        self._patch: tuple[Image.Image, tuple[int, int]] | None = None
        self._milliseconds = 0
        screen = Image.new("P", size)
        screen.putpalette(palette.tobytes())
        file.writelines(GifImagePlugin.getheader(screen, info={"loop": 0, "optimize": False})[0])

    def add(self, frame: pygame.Surface, milliseconds: int) -> None:
        pixels = pixels_of(frame)
        changed = pixels != self._shown
        rows, columns = (np.flatnonzero(changed.any(axis=axis)).tolist() for axis in (1, 0))
        if rows:
            self._write_patch()
            box = slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)
            patch = np.full(changed[box].shape, UNCHANGED, np.uint8)
            patch[changed[box]] = self._palette.indices(pixels[box][changed[box]])
            self._patch, self._shown = (Image.fromarray(patch), (columns[0], rows[0])), pixels
        self._milliseconds += milliseconds

    def finish(self) -> None:
        self._write_patch()
        self._file.write(_TRAILER)

    def _write_patch(self) -> None:
        if self._patch:
            picture, corner = self._patch
            options = {"transparency": UNCHANGED, "disposal": _LEAVE_IN_PLACE}
            self._file.writelines(
                GifImagePlugin.getdata(picture, corner, duration=self._milliseconds, **options)
            )
        self._milliseconds = 0
