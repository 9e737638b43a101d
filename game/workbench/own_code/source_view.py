"""A user's source, with line numbers. A long line wraps, so that no part of it is out of sight."""

import keyword
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from game.recursion.recorded_tree import shortened
from game.ui.canvas import Align, Canvas
from game.ui.commands import Command
from game.ui.fonts import CODE
from game.ui.geometry import Rect
from game.ui.theme import Color
from game.workbench.cards import Body, Card, draw_thumb

LINE_HEIGHT = 18
_FEWEST_FOR_FULL_INDENT = 44  # columns
_STYLE = CODE._replace(size=12)
_TOKEN = re.compile(rf"""("[^"]*"|'[^']*'|#.*|\b(?:{"|".join(keyword.kwlist)})\b)""")


class _Row(NamedTuple):
    line: int  # from 1
    text: str
    is_first: bool


@dataclass
class SourceView(Body):
    source: str
    live_line: int | None = None
    is_error: bool = False
    has_numbers: bool = True
    follows_end: bool = False
    most_rows: int = 14
    above: str = ""  # more code, which has no line numbers
    _rows: tuple[_Row, ...] = ()

    def fit(self, canvas: Canvas, width: float) -> None:
        """Wraps the lines to a width. `heights` does this too."""
        columns = int((width - self._margin(canvas)) / (canvas.measure("0" * 20, _STYLE) / 20))
        is_narrow = self.has_numbers and columns < _FEWEST_FOR_FULL_INDENT
        self._rows = _wrapped(self.source, max(8, columns), halves_indent=is_narrow)
        if self.above:
            above = _wrapped(self.above, max(8, columns))
            self._rows = (
                *(_Row(0, row.text, False) for row in above),
                _Row(0, "", False),
                *self._rows,
            )

    def heights(self, canvas: Canvas, width: float) -> tuple[float, float]:
        self.fit(canvas, width)
        rows = self.most_rows if self.follows_end else len(self._rows)
        return min(rows, 4 - 2 * self.follows_end) * LINE_HEIGHT, min(
            rows, self.most_rows
        ) * LINE_HEIGHT

    def hidden_rows(self, height: float) -> int:
        return max(0, len(self._rows) - int(height // LINE_HEIGHT))

    def wanted_row(self, height: float) -> tuple[object, int]:
        row = bisect_left(self._rows, self.live_line or 0, key=lambda each: each.line)
        first = len(self._rows) if self.follows_end else row - int(height // LINE_HEIGHT) // 2
        return (self.source, self.live_line), first

    def state(self, height: float) -> object:
        return self.source, self.live_line, self.is_error, self.first_row

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        theme, margin, room = canvas.theme, self._margin(canvas), int(rect.height // LINE_HEIGHT)
        for index, row in enumerate(self._rows[self.first_row : self.first_row + room]):
            slot = Rect(rect.x, rect.y + index * LINE_HEIGHT, rect.width, LINE_HEIGHT)
            x, y = rect.x + margin - 4, slot.centre_y
            if row.line == self.live_line:
                canvas.rect(slot, theme.tint(theme.error) if self.is_error else theme.selection, 4)
            if row.is_first and self.has_numbers:
                canvas.text(str(row.line), (x - 8, y), _STYLE, theme.muted, Align.RIGHT)
            for part in _TOKEN.split(row.text) if self.has_numbers else [row.text]:
                x += canvas.text(part, (x, y), _STYLE, self._ink(canvas, part, row))
        draw_thumb(canvas, rect, self.first_row, room, len(self._rows))

    def _margin(self, canvas: Canvas) -> float:
        digits = len(str(self.source.count("\n") + 1))
        return canvas.measure("0" * digits, _STYLE) + 16 if self.has_numbers else 8

    def _ink(self, canvas: Canvas, part: str, row: _Row) -> Color:
        if self.has_numbers and keyword.iskeyword(part):
            return canvas.theme.keyword
        is_comment = self.has_numbers and row.text.lstrip().startswith("#") and row.is_first
        return canvas.theme.muted if is_comment else canvas.theme.text


def source_card(
    name: str, source: str, line: int | None, is_error: bool, tools: Sequence[Command] = ()
) -> Card:
    return Card("code", shortened(name, 22), SourceView(source, line, is_error), tools)


def wrapped_lines(source: str, columns: int) -> list[str]:
    return [row.text for row in _wrapped(source, columns)]


@lru_cache(maxsize=6)
def _wrapped(source: str, columns: int, halves_indent: bool = False) -> tuple[_Row, ...]:
    rows = []
    for number, line in enumerate(source.rstrip("\n").split("\n"), 1):
        line = line.expandtabs(4).rstrip()
        if halves_indent:
            line = line[(len(line) - len(line.lstrip(" "))) // 2 :]
        if not line.isprintable():  # such as a mark that turns the text around
            line = "".join(each if each.isprintable() else "·" for each in line)
        indent = " " * min(len(line) - len(line.lstrip()) + 2, columns // 2)
        text, rest = _cut(line, columns)
        rows.append(_Row(number, text, True))
        while rest:
            text, rest = _cut(indent + rest, columns)
            rows.append(_Row(number, text, False))
    return tuple(rows)


def _cut(line: str, columns: int) -> tuple[str, str]:
    """Cuts off what fits, at a space or a bracket if there is one near the end."""
    end = min(len(line), columns)
    if not line[:end].isascii():
        while (
            sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in line[:end]) > columns
        ):
            end -= 1
    if end < len(line) and (space := line.rfind(" ", 0, end + 1)) > max(columns // 2, end - 14):
        end = space
    elif (
        end < len(line) and (mark := max(line.rfind(each, 0, end) for each in ".([")) > columns // 2
    ):
        end = mark + 1
    return line[:end], line[end:].lstrip()
