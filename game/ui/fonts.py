"""The bundled fonts and icons, and the text styles made from them."""

import json
import math
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import pygame

from game.core.i18n import language
from game.ui.theme import Color
from game.ui.typefaces import FONTS, runs
from game.ui.typefaces import Face as Face

# Inter and JetBrains Mono agree on this, so their capitals centre on one line.
_CAPITAL_HEIGHT = 0.73
_HEADROOM, _DEPTH = 1.15, 0.32  # above and below the baseline
_ICON_OVERSAMPLING = 4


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
    """Returns the text's width in layout units, as it will be drawn at this scale."""
    pixels = style.pixels(scale)
    factor = _oversampling(pixels)
    pieces = runs(text, style.face, language())
    width = sum(_font(file, pixels * factor).size(piece)[0] for piece, file in pieces)
    return math.ceil(width / factor) / scale


def render_text(text: str, face: Face, pixels: int, color: Color, language: str) -> pygame.Surface:
    """Renders text, with the parts in different fonts on one baseline."""
    factor = _oversampling(pixels)
    parts = []
    for piece, file in runs(text, face, language):
        font = _font(file, pixels * factor)
        if font.size(piece)[0]:  # SDL refuses a lone accent, which has no width
            parts.append((font.render(piece, True, color), _rise(font, piece)))
    width = math.ceil(sum(part.get_width() for part, _rise in parts) / factor)
    size = max(1, width), _baseline(pixels) + math.ceil(pixels * _DEPTH)
    large, x = _blank(size, factor, color), 0
    for part, rise in parts:
        large.blit(part, (x, _baseline(pixels) * factor - rise))
        x += part.get_width()
    return large if factor == 1 else pygame.transform.smoothscale(large, size)


@lru_cache(maxsize=256)
def height_above_middle(style: Style, scale: float) -> float:
    """Returns the pixels from the top of rendered text to the middle of its capitals."""
    pixels = style.pixels(scale)
    return _baseline(pixels) - round(pixels * _CAPITAL_HEIGHT) / 2


def render_icon(name: str, side: int, color: Color) -> pygame.Surface:
    font = _font(FONTS / Face.ICONS, side * _ICON_OVERSAMPLING)
    large = _blank((side, side), _ICON_OVERSAMPLING, color)
    drop = side * _ICON_OVERSAMPLING - font.get_ascent()
    large.blit(font.render(icons()[name], True, color), (0, drop))
    return pygame.transform.smoothscale(large, (side, side))


@cache
def icons() -> dict[str, str]:
    """Returns the character that draws each icon, by its Lucide name."""
    codepoints = json.loads((FONTS / "icons.json").read_text())
    return {name: chr(codepoint) for name, codepoint in codepoints.items()}


@lru_cache(maxsize=128)
def _font(file: Path, pixels: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(file, pixels)


def _baseline(pixels: int) -> int:
    return math.ceil(pixels * _HEADROOM)


def _rise(font: pygame.font.Font, text: str) -> int:
    """Returns the height above the baseline, which SDL increases for stacked accents."""
    tops = () if text.isascii() else (box[3] for box in font.metrics(text) if box)
    return max(font.get_ascent(), max(tops, default=0))


def _oversampling(pixels: int) -> int:
    """Returns how many times larger to render text.

    SDL puts each letter on a whole pixel, which spaces small text unevenly.
    """
    return 2 if pixels < 24 else 1


def _blank(size: tuple[int, int], factor: int, color: Color) -> pygame.Surface:
    blank = pygame.Surface((size[0] * factor, size[1] * factor), pygame.SRCALPHA)
    blank.fill((*color, 0))
    return blank
