"""Finds the font file for each character, since pygame has no fallback of its own."""

import warnings
from collections.abc import Iterator
from enum import StrEnum
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import pygame
import pygame.freetype

from game.core.i18n import ENGLISH
from game.core.resources import ASSETS

FONTS = ASSETS / "fonts"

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


class Face(StrEnum):
    REGULAR = "Inter-Regular.ttf"
    STRONG = "Inter-SemiBold.ttf"
    MONO = "JetBrainsMono-Regular.ttf"
    ICONS = "Lucide.ttf"


def bundled(face: Face, language: str) -> list[Path]:
    """Returns the bundled fonts in the order to try them.

    The order depends on the language, because the two Chinese fonts draw some characters
    differently.
    """
    weight = "SemiBold" if face is Face.STRONG else "Regular"
    scripts = ("TC", "SC") if language == "zh-Hant" else ("SC", "TC")
    chinese = (f"NotoSans{script}-{weight}.ttf" for script in scripts)
    return [FONTS / name for name in (face, *chinese, Face.REGULAR)]


def runs(text: str, face: Face, language: str) -> list[tuple[str, Path]]:
    """Splits the text into pieces, each with a font that can draw it."""
    if not text.isprintable():  # SDL refuses some of what a file's name can hold
        text = "".join(letter if letter.isprintable() else " " for letter in text)
    if text.isascii():
        return [(text, _file_for(" ", face, language))]
    pieces = groupby(text, lambda letter: _file_for(letter, face, language))
    return [("".join(letters), file) for file, letters in pieces]


def can_draw(letter: str) -> bool:
    return _has(_file_for(letter, Face.MONO, ENGLISH), letter)


@lru_cache(maxsize=8192)
def _file_for(letter: str, face: Face, language: str) -> Path:
    """Returns a font that has the letter, or else the face's own font, which draws a box."""
    files = bundled(face, language)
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
