"""The bundled fonts and icons, and the text styles made from them."""

import json
import math
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from game.core.i18n import language
from game.core.platform import platform
from game.core.resources import ASSETS
from game.ui.display_list import TextRun
from game.ui.theme import Color

FONTS = ASSETS / "fonts"
# Inter and JetBrains Mono agree on this, so their capitals centre on one line.
_CAPITAL_HEIGHT = 0.73
_HEADROOM, _DEPTH = 1.15, 0.32  # above and below the baseline
_TO_ZEROS = str.maketrans("123456789", "0" * 9)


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


SMALLEST_SIZE = 12
BODY = Style(Face.REGULAR, 14)
SMALL = Style(Face.REGULAR, 12)
LABEL = Style(Face.STRONG, 12)
HEADING = Style(Face.STRONG, 20)
CODE = Style(Face.MONO, 12)
COUNTER = Style(Face.MONO, 14)


def bundled(font: str, language: str) -> list[Path]:
    """Returns the bundled fonts in the order to try them.

    The order depends on the language, because the two Chinese fonts draw some characters
    differently.
    """
    weight = "SemiBold" if font == Face.STRONG else "Regular"
    scripts = ("TC", "SC") if language == "zh-Hant" else ("SC", "TC")
    chinese = (f"NotoSans{script}-{weight}.ttf" for script in scripts)
    return [FONTS / name for name in (font, *chinese, Face.REGULAR)]


def printable(text: str) -> str:
    """Replaces what can't be seen, such as a mark that turns the text around."""
    return text if text.isprintable() else "".join(it if it.isprintable() else " " for it in text)


@lru_cache(maxsize=4096)
def measure(text: str, style: Style, scale: float) -> float:
    """Returns the text's width in layout units, as it will be drawn at this scale."""
    em = style.pixels(scale)
    # A number that counts up is measured once. Only tiny digits differ in width.
    if style.face is Face.MONO and em >= 10 and (zeros := text.translate(_TO_ZEROS)) != text:
        return measure(zeros, style, scale)
    return platform().text_width(text, style.face, em, language()) / scale


@lru_cache(maxsize=4096)
def text_run(
    text: str, style: Style, scale: float, color: Color, language: str
) -> tuple[TextRun, float]:
    """Returns the text's sprite, and the pixels from its top to the middle of its capitals."""
    em = style.pixels(scale)
    baseline = math.ceil(em * _HEADROOM)
    size = max(1, round(measure(text, style, scale) * scale)), baseline + math.ceil(em * _DEPTH)
    above_middle = baseline - round(em * _CAPITAL_HEIGHT) / 2
    return TextRun(size, text, style.face, em, baseline, color, language), above_middle


@cache
def icons() -> dict[str, str]:
    """Returns the character that draws each icon, by its Lucide name."""
    codepoints = json.loads((FONTS / "icons.json").read_text())
    return {name: chr(codepoint) for name, codepoint in codepoints.items()}
