"""The one view of code: a listing of ours, a user's file, or text that code has printed."""

import tokenize
import unicodedata
import warnings
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from keyword import iskeyword
from typing import NamedTuple

from game.recursion.recorded_tree import shortened
from game.ui.canvas import Align, Canvas
from game.ui.fonts import CODE
from game.ui.geometry import Rect, clamp
from game.ui.theme import Color, Theme
from game.workbench.cards import ROW_HEIGHT, Body, Card, draw_thumb

LINE_HEIGHT = 18
_TIGHTEST_LINE = 16  # of a listing
_FEWEST_LINES, _MOST_LINES, _MOST_LOOSE_LINES = 6, 16, 8


class Look(Enum):
    LISTING = auto()  # has no line numbers; the inspector grows, so that only a phone wraps it
    FILE = auto()  # has line numbers, and wraps, so that no part of a line is out of sight
    TEXT = auto()  # wraps, with no numbers and no colours


class _CodeRow(NamedTuple):
    line: int  # from 1
    text: str
    shift: int = 0  # from a column of the line to one of this row
    is_first: bool = False


@dataclass
class CodeView(Body):
    source: str
    live_line: int | None = None  # from 1
    look: Look = Look.FILE
    is_error: bool = False
    follows_end: bool = False
    most_rows: int = 14
    above: str = ""  # more code, which has no line numbers
    start_line: int = 0  # at the top, while no line is live
    _rows: tuple[_CodeRow, ...] = ()

    def heights(self, canvas: Canvas, width: float) -> tuple[float, float]:
        """It also wraps the lines to this width."""
        columns = int((width - self._margin(canvas) - 4) / _column_width(canvas))
        if self.look is Look.LISTING:  # it may use the card's padding
            count = len(rows := _wrapped(self.source, max(8, columns + 1)))
            loose, tight = min(count, _MOST_LOOSE_LINES), min(count, _MOST_LINES)
            self._rows, most = rows, max(loose * ROW_HEIGHT, tight * _TIGHTEST_LINE)
            return min(count, _FEWEST_LINES) * _TIGHTEST_LINE, most
        is_narrow = self.look is Look.FILE and columns < _longest_line(self.source)
        self._rows = _wrapped(self.source, max(8, columns), halves_indent=is_narrow)
        if self.above:
            above = (
                _CodeRow(0, text) for text in [*wrapped_lines(self.above, max(8, columns)), ""]
            )
            self._rows = *above, *self._rows
        count = self.most_rows if self.follows_end else len(self._rows)
        fewest = 2 if self.follows_end else 4
        return min(count, fewest) * LINE_HEIGHT, min(count, self.most_rows) * LINE_HEIGHT

    def best_width(self, canvas: Canvas) -> float:
        if self.look is Look.TEXT:
            return 0
        return self._margin(canvas) + 5 + _longest_line(self.source) * _column_width(canvas)

    def hidden_rows(self, height: float) -> int:
        return max(0, len(self._rows) - self._room(height))

    def wanted_row(self, height: float) -> tuple[object, int]:
        """Returns the first row that puts the live line in the middle, with its reason."""
        first = len(self._rows) if self.follows_end else self._live_row - self._room(height) // 2
        if self.start_line and not self.live_line:
            first = bisect_left(self._rows, self.start_line, key=lambda row: row.line)
        return (self.source, self.live_line), first

    def state(self, height: float) -> object:
        return self.source, self.live_line, self.is_error, self.first_row

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        theme, first, room = canvas.theme, self.first_row, self._room(rect.height)
        rows, left = self._rows[first : first + room], rect.x + self._margin(canvas)
        height, radius = float(LINE_HEIGHT), 4
        lit: list[float] = [at for at, row in enumerate(rows) if row.line == self.live_line]
        if self.look is Look.LISTING:
            height, radius = max(_TIGHTEST_LINE, rect.height // len(self._rows)), 5
            if lit:
                eased = canvas.motion.toward(("live line", self.source), self._live_row)
                lit = [clamp(eased - first, 0, len(rows) - 1)]
        for at in lit:
            color = theme.tint(theme.error) if self.is_error else theme.selection
            canvas.rect(Rect(rect.x, rect.y + at * height, rect.width, height), color, radius)
        for at, row in enumerate(rows):
            x, y = left, rect.y + (at + 0.5) * height
            if row.is_first and self.look is Look.FILE:
                canvas.text(str(row.line), (x - 8, y), CODE, theme.muted, Align.RIGHT)
            for text, color in self._pieces(row, theme):
                x += canvas.text(text, (x, y), CODE, color)
        draw_thumb(canvas, rect, first, room, len(self._rows))

    @property
    def _live_row(self) -> int:
        return bisect_left(self._rows, self.live_line or 0, key=lambda row: row.line)

    def _room(self, height: float) -> int:
        return int(height // (_TIGHTEST_LINE if self.look is Look.LISTING else LINE_HEIGHT))

    def _margin(self, canvas: Canvas) -> float:
        if self.look is Look.FILE:
            return canvas.measure("0" * len(str(self.source.count("\n") + 1)), CODE) + 12
        return 6 if self.look is Look.LISTING else 4

    def _pieces(self, row: _CodeRow, theme: Theme) -> Iterator[tuple[str, Color]]:
        end, indent = 0, len(row.text) - len(row.text.lstrip())
        for token in () if self.look is Look.TEXT else _tokens(self.source).on_line(row.line):
            start, stop = max(indent, token.start[1] + row.shift), token.end[1] + row.shift
            if start < stop and start < len(row.text):
                color = theme.muted if token.type == tokenize.COMMENT else theme.keyword
                yield row.text[end:start], theme.text
                yield row.text[start:stop], color
                end = stop
        yield row.text[end:], theme.text


def listing(source: str, live_line: int | None) -> CodeView:
    """`live_line` counts from 0."""
    return CodeView(source, None if live_line is None else live_line + 1, Look.LISTING)


def source_card(name: str, source: str, line: int | None, is_error: bool, start: int = 0) -> Card:
    view = CodeView(source, line, is_error=is_error, start_line=start)
    return Card("code", shortened(name, 22), view)


def wrapped_lines(source: str, columns: int) -> list[str]:
    return [row.text for row in _wrapped(source, columns)]


class _Tokens:
    """The keywords and comments of each line. A long file is read only as far as asked."""

    def __init__(self, source: str) -> None:
        self._unread = self._read(_lines(source))
        self._by_line: defaultdict[int, list[tokenize.TokenInfo]] = defaultdict(list)
        self._last_line = 0

    def on_line(self, line: int) -> list[tokenize.TokenInfo]:
        if self._last_line <= line:
            with warnings.catch_warnings(action="ignore"):
                while self._last_line <= line:
                    self._last_line = next(self._unread, line + 1)
        return self._by_line[line]

    def _read(self, lines: list[str]) -> Iterator[int]:
        """Yields the line that it has reached. After a mistake, it goes on from the next line."""
        reached = 0
        while (before := reached) < len(lines):
            rest = (lines[at] + "\n" for at in range(before, len(lines)))
            with suppress(tokenize.TokenError, SyntaxError):
                for token in tokenize.generate_tokens(rest.__next__):
                    reached, is_name = before + token.start[0], token.type == tokenize.NAME
                    if token.type == tokenize.COMMENT or (is_name and iskeyword(token.string)):
                        self._by_line[reached].append(token)
                    yield reached
            reached = max(reached, before + 1)


_tokens = lru_cache(maxsize=6)(_Tokens)


def _column_width(canvas: Canvas) -> float:
    return canvas.measure("0" * 20, CODE) / 20


@lru_cache(maxsize=6)
def _longest_line(source: str) -> int:
    return max(map(len, _lines(source)))


def _lines(source: str) -> list[str]:
    """Replaces what can't be seen, such as a mark that turns the text around."""
    lines = (line.expandtabs(4).rstrip() for line in source.rstrip("\n").split("\n"))
    return [
        line
        if line.isprintable()
        else "".join(each if each.isprintable() else "·" for each in line)
        for line in lines
    ]


@lru_cache(maxsize=6)
def _wrapped(source: str, columns: int, halves_indent: bool = False) -> tuple[_CodeRow, ...]:
    rows = []
    for number, whole in enumerate(_lines(source), 1):
        line = whole[(len(whole) - len(whole.lstrip(" "))) // 2 :] if halves_indent else whole
        indent = " " * min(len(line) - len(line.lstrip()) + 2, columns // 2)
        text, rest = _cut(line, columns)
        rows.append(_CodeRow(number, text, len(line) - len(whole), is_first=True))
        while rest:
            shift = len(indent) + len(rest) - len(whole)
            text, rest = _cut(indent + rest, columns)
            rows.append(_CodeRow(number, text, shift))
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
