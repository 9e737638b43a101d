"""Draws the app's icon from the logo."""

import sys
from pathlib import Path

import pygame
from PIL import Image

from game.platform.desktop.painter import surface_of
from game.workbench.shell.top_bar import window_icon

_SUFFIXES = {"win32": ".ico", "darwin": ".icns"}


def write_icon(folder: Path, platform: str = sys.platform) -> Path:
    """Writes the icon in the format that a system wants, and returns its file."""
    file = (folder / "Stepwell").with_suffix(_SUFFIXES.get(platform, ".png"))
    logo = surface_of(window_icon(side=512))
    Image.frombytes("RGBA", logo.get_size(), pygame.image.tobytes(logo, "RGBA")).save(file)
    return file
