"""Text that wraps to a width."""

import re
from typing import NamedTuple

from game.ui.canvas import Align, Canvas
from game.ui.fonts import Style
from game.ui.geometry import Point
from game.ui.theme import Color

_STRONG = re.compile(r"\*\*(?!\*)")  # the last two of a run, so that **A*** keeps its star
_WORD = re.compile(r"\S+ *| +")


class Run(NamedTuple):
    text: str
    style: Style


class Paragraph:
    """With `markup`, text between a pair of ** is strong. Leave it off for users' own text."""

    def __init__(
        self, canvas: Canvas, text: str, style: Style, width: float, markup: bool = False
    ) -> None:
        self._canvas = canvas
        self._line_height = style.line_height
        self._lines: list[list[Run]] = [[]]
        for index, part in enumerate(_STRONG.split(text) if markup else [text]):
            for word in _WORD.findall(part):
                self._add(Run(word, style.strong if index % 2 else style), width)

    @property
    def width(self) -> float:
        return max(map(self._measure, self._lines))

    @property
    def height(self) -> float:
        return len(self._lines) * self._line_height

    def draw(self, top: Point, color: Color, align: Align = Align.LEFT) -> None:
        for row, line in enumerate(self._lines):
            x = top[0] - self._measure(line) * align.value
            for text, style in line:
                y = top[1] + (row + 0.5) * self._line_height
                x += self._canvas.text(text, (x, y), style, color)

    def _add(self, word: Run, width: float) -> None:
        line = self._lines[-1]
        if line and line[-1].style == word.style:
            longer = [*line[:-1], Run(line[-1].text + word.text, word.style)]
        else:
            longer = [*line, word]
        if line and line[-1].text.endswith(" ") and self._measure(longer) > width:
            self._lines.append([word])
        else:
            self._lines[-1] = longer

    def _measure(self, line: list[Run]) -> float:
        trimmed = [*line[:-1], *(Run(text.rstrip(), style) for text, style in line[-1:])]
        return sum(self._canvas.measure(*run) for run in trimmed)
