"""One frame, as a PNG."""

from pathlib import Path

import pygame
from PIL import Image

from game.files.atomic import replacing


def save_png(frame: pygame.Surface, path: Path) -> None:
    picture = Image.frombytes("RGB", frame.get_size(), pygame.image.tobytes(frame, "RGB"))
    with replacing(path) as file:
        picture.save(file, "PNG")
