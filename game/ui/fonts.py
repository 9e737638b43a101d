"""The bundled fonts and icons, and the text styles made from them."""

import json
import math
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

import pygame

from game.resources import ASSETS
from game.ui.theme import Color

# Inter and JetBrains Mono agree on this, so their capitals centre on one line.
_CAPITAL_HEIGHT = 0.73
_ICON_OVERSAMPLING = 4


class Face(StrEnum):
    REGULAR = "Inter-Regular.ttf"
    STRONG = "Inter-SemiBold.ttf"
    MONO = "JetBrainsMono-Regular.ttf"
    ICONS = "Lucide.ttf"


class Style(NamedTuple):
    face: Face
    size: float

    @property
    def strong(self) -> "Style":
        return Style(Face.STRONG, self.size)

    def pixels(self, scale: float) -> int:
        return max(1, round(self.size * scale))

    @property
    def line_height(self) -> int:
        return round(self.size * 1.45)


BODY = Style(Face.REGULAR, 14)
SMALL = Style(Face.REGULAR, 12)
LABEL = Style(Face.STRONG, 11)
HEADING = Style(Face.STRONG, 20)
CODE = Style(Face.MONO, 12)
COUNTER = Style(Face.MONO, 14)


@lru_cache(maxsize=4096)
def measure(text: str, style: Style, scale: float) -> float:
    """The width in layout units, as it will be drawn at this scale."""
    pixels = style.pixels(scale)
    factor = _oversampling(pixels)
    return math.ceil(_font(style.face, pixels * factor).size(_printable(text))[0] / factor) / scale


def render_text(text: str, face: Face, pixels: int, color: Color) -> pygame.Surface:
    factor = _oversampling(pixels)
    font = _font(face, pixels * factor)
    large = font.render(_printable(text), True, color)
    if factor == 1:
        return large
    drop = -font.get_ascent() % factor  # keeps the baseline on a whole pixel
    size = math.ceil(large.get_width() / factor), math.ceil((large.get_height() + drop) / factor)
    return _reduced(large, drop, size, factor, color)


@lru_cache(maxsize=256)
def height_above_middle(style: Style, scale: float) -> float:
    """From the top of rendered text down to the middle of its capitals, in pixels."""
    face, pixels = style.face, style.pixels(scale)
    factor = _oversampling(pixels)
    ascent = math.ceil(_font(face, pixels * factor).get_ascent() / factor)
    return ascent - round(pixels * _CAPITAL_HEIGHT) / 2


def render_icon(name: str, side: int, color: Color) -> pygame.Surface:
    font = _font(Face.ICONS, side * _ICON_OVERSAMPLING)
    large = font.render(icons()[name], True, color)
    drop = side * _ICON_OVERSAMPLING - font.get_ascent()
    return _reduced(large, drop, (side, side), _ICON_OVERSAMPLING, color)


@cache
def icons() -> dict[str, str]:
    """The character that draws each icon, by its Lucide name."""
    codepoints = json.loads((ASSETS / "fonts" / "icons.json").read_text())
    return {name: chr(codepoint) for name, codepoint in codepoints.items()}


@lru_cache(maxsize=128)
def _font(face: Face, pixels: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(ASSETS / "fonts" / face, pixels)


def _printable(text: str) -> str:
    """SDL refuses some of what a file's name can hold."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def _oversampling(pixels: int) -> int:
    """SDL puts each letter on a whole pixel, which spaces small text unevenly."""
    return 2 if pixels < 24 else 1


def _reduced(
    large: pygame.Surface, drop: int, size: tuple[int, int], factor: int, color: Color
) -> pygame.Surface:
    padded = pygame.Surface((size[0] * factor, size[1] * factor), pygame.SRCALPHA)
    padded.fill((*color, 0))
    padded.blit(large, (0, drop))
    return pygame.transform.smoothscale(padded, size)
