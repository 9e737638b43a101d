"""Writes one frame as a PNG."""

from typing import BinaryIO

import pygame
from PIL import Image


def write_png(frame: pygame.Surface, file: BinaryIO) -> None:
    picture = Image.frombytes("RGB", frame.get_size(), pygame.image.tobytes(frame, "RGB"))
    picture.save(file, "PNG")
