"""Text that wraps to a width."""

import re
from functools import lru_cache
from typing import NamedTuple

from game.ui import fonts
from game.ui.canvas import Align, Canvas
from game.ui.fonts import Style
from game.ui.geometry import Point
from game.ui.theme import Color

_STRONG = re.compile(r"\*\*(?!\*)")  # the last two of a run, so that **A*** keeps its star
_WORD = re.compile(r"\S+ *| +")


class _Run(NamedTuple):
    text: str
    style: Style


class _Line(NamedTuple):
    runs: list[_Run]
    width: float


class Paragraph:
    """With `markup`, text between a pair of ** is strong. Leave it off for users' own text."""

    def __init__(
        self, canvas: Canvas, text: str, style: Style, width: float, markup: bool = False
    ) -> None:
        self._canvas = canvas
        self._line_height = style.line_height
        self._lines = _wrapped(text, style, width, markup, canvas.scale)

    @property
    def width(self) -> float:
        return max(line.width for line in self._lines)

    @property
    def height(self) -> float:
        return len(self._lines) * self._line_height

    def draw(self, top: Point, color: Color, align: Align = Align.LEFT) -> None:
        for row, (runs, width) in enumerate(self._lines):
            x, y = top[0] - width * align.value, top[1] + (row + 0.5) * self._line_height
            for text, style in runs:
                x += self._canvas.text(text, (x, y), style, color)


@lru_cache(maxsize=256)
def _wrapped(text: str, style: Style, width: float, markup: bool, scale: float) -> list[_Line]:
    def measured(runs: list[_Run]) -> _Line:
        trimmed = [*runs[:-1], _Run(runs[-1].text.rstrip(), runs[-1].style)]
        return _Line(runs, sum(fonts.measure(*run, scale) for run in trimmed))

    lines = [_Line([], 0)]
    for index, part in enumerate(_STRONG.split(text) if markup else [text]):
        for piece in _WORD.findall(part):
            word, runs = _Run(piece, style.strong if index % 2 else style), lines[-1].runs
            if runs and runs[-1].style == word.style:
                longer = measured([*runs[:-1], _Run(runs[-1].text + piece, word.style)])
            else:
                longer = measured([*runs, word])
            if runs and runs[-1].text.endswith(" ") and longer.width > width:
                lines.append(measured([word]))
            else:
                lines[-1] = longer
    return lines
