"""Measures and renders text. It finds each letter's font, since pygame has no fallback."""

import math
import warnings
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import pygame
import pygame.freetype

from game.core.i18n import ENGLISH
from game.ui.display_list import Icon, TextRun
from game.ui.fonts import FONTS, Face, bundled, printable
from game.ui.theme import Color

_ICON_OVERSAMPLING = 4
# These cover many scripts, so they are tried before the system's other fonts.
_PREFERRED_SYSTEM_FONTS = [
    "notosans",
    "notosanscjksc",
    "notosanscjktc",
    "dejavusans",
    "segoeui",
    "microsoftyahei",
    "microsoftjhenghei",
    "malgungothic",
    "yugothic",
    "pingfangsc",
    "hiraginosans",
    "applesdgothicneo",
    "arialunicodems",
]


def runs(text: str, font: str, language: str) -> list[tuple[str, Path]]:
    """Splits the text into pieces, each with a font that can draw it."""
    text = printable(text)  # SDL refuses some of what a file's name can hold
    if text.isascii():
        return [(text, _file_for(" ", font, language))]
    pieces = groupby(text, lambda letter: _file_for(letter, font, language))
    return [("".join(letters), file) for file, letters in pieces]


def can_draw(letter: str) -> bool:
    return _has(_file_for(letter, Face.MONO, ENGLISH), letter)


@lru_cache(maxsize=8192)
def _file_for(letter: str, font: str, language: str) -> Path:
    """Returns a font that has the letter, or else the first font, which draws a box."""
    files = bundled(font, language)
    found = next((file for file in files if _has(file, letter)), None)
    return found or next((file for file in _system_fonts() if _has(file, letter)), files[0])


def _has(file: Path, letter: str) -> bool:
    font = _scalable_font(file)
    return font is not None and font.get_metrics(letter, size=12) != [None]


@lru_cache(maxsize=16)
def _scalable_font(file: Path) -> pygame.freetype.Font | None:
    """Opens a font. Returns None if that fails or it can't be scaled, as with coloured emoji."""
    pygame.freetype.init()
    try:
        font = pygame.freetype.Font(file)
    except (OSError, RuntimeError):
        return None
    return font if font.scalable and not font.fixed_sizes else None


@cache
def _system_fonts() -> list[Path]:
    with warnings.catch_warnings(action="ignore"):  # pygame warns if it can't list them
        return list(dict.fromkeys(_installed()))


def _installed() -> Iterator[Path]:
    names = pygame.font.get_fonts()
    for name in [*(name for name in _PREFERRED_SYSTEM_FONTS if name in names), *sorted(names)]:
        if file := pygame.font.match_font(name):
            yield Path(file)


def text_width(text: str, font: str, em: int, language: str) -> int:
    factor = _oversampling(em)
    pieces = runs(text, font, language)
    return math.ceil(
        sum(_font(file, em * factor).size(piece)[0] for piece, file in pieces) / factor
    )


def render_text(run: TextRun) -> pygame.Surface:
    """Renders text, with the parts in different fonts on one baseline."""
    factor = _oversampling(run.em)
    large, x = _blank(run.size, factor, run.color), 0
    for piece, file in runs(run.text, run.font, run.language):
        font = _font(file, run.em * factor)
        if piece.isascii() or font.size(piece)[0]:  # SDL refuses a lone accent, which has no width
            part = font.render(piece, True, run.color)
            large.blit(part, (x, run.baseline * factor - _rise(font, piece)))
            x += part.get_width()
    return large if factor == 1 else pygame.transform.smoothscale(large, run.size)


def render_icon(icon: Icon) -> pygame.Surface:
    side = icon.size[0] * _ICON_OVERSAMPLING
    font, large = _font(FONTS / Face.ICONS, side), _blank(icon.size, _ICON_OVERSAMPLING, icon.color)
    large.blit(font.render(icon.glyph, True, icon.color), (0, side - font.get_ascent()))
    return pygame.transform.smoothscale(large, icon.size)


@lru_cache(maxsize=128)
def _font(file: Path, pixels: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(file, pixels)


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
