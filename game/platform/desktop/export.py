"""Encodes a surface as a PNG or as the frames of a GIF, with Pillow."""

from typing import BinaryIO

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from game.platform.camcorder import LEAVE_IN_PLACE, UNCHANGED, PatchCamcorder, Pixels


class FrameWriter(PatchCamcorder):
    def __init__(self, file: BinaryIO, surface: pygame.Surface) -> None:
        super().__init__(file)
        self._surface = surface

    def write_png(self) -> None:
        pixels = pygame.image.tobytes(self._surface, "RGB")
        Image.frombytes("RGB", self._surface.get_size(), pixels).save(self._file, "PNG")

    def _pixels(self) -> Pixels:
        pixels: Pixels = pygame.surfarray.pixels2d(self._surface).T.astype(np.uint32, order="C")
        pixels &= 0xFFFFFF
        return pixels

    def _write_header(self, palette: bytes) -> None:
        (screen := Image.new("P", self._surface.get_size())).putpalette(palette)
        header, _used = GifImagePlugin.getheader(screen, info={"loop": 0, "optimize": False})
        self._file.writelines(header)

    def _write_patch(
        self, patch: NDArray[np.uint8], corner: tuple[int, int], milliseconds: int
    ) -> None:
        options = {"transparency": UNCHANGED, "disposal": LEAVE_IN_PLACE, "duration": milliseconds}
        self._file.writelines(GifImagePlugin.getdata(Image.fromarray(patch), corner, **options))
