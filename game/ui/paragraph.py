"""Text that wraps to a width."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from game.ui import fonts
from game.ui.canvas import Align, Canvas
from game.ui.fonts import Style
from game.ui.geometry import Point
from game.ui.theme import Color

# Chinese may break between any two characters, except inside a bracket or before a stop.
_HAN, _OPENING, _CLOSING = (
    "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef",
    "（「『《“‘",
    "，。、；：！？）」』》”…),",
)
_MIN_WIDTH_TO_BREAK_A_WORD = 160
_CODE = re.compile(r"`([^`]+)`")


class _Patterns(NamedTuple):
    """The regular expressions that match a word and a bold span."""

    word: re.Pattern[str]
    strong: re.Pattern[str]


class _Run(NamedTuple):
    text: str
    style: Style


class _Line(NamedTuple):
    runs: list[_Run]
    width: float


class Paragraph:
    """Wrapped text. With `markup`, words between ** are bold. Don't use it for users' text.

    With `code` too, words between backticks are code.
    """

    def __init__(
        self,
        canvas: Canvas,
        text: str,
        style: Style,
        width: float,
        markup: bool = False,
        code: bool = False,
    ) -> None:
        self._line_height = style.line_height
        self._lines = _wrapped(text, style, width, markup, code, canvas.scale)
        self.height: float = len(self._lines) * self._line_height

    @property
    def width(self) -> float:
        return max(line.width for line in self._lines)

    def draw(self, canvas: Canvas, top: Point, color: Color, align: Align = Align.LEFT) -> None:
        for row, (runs, width) in enumerate(self._lines):
            x, y = top[0] - width * align, top[1] + (row + 0.5) * self._line_height
            for text, style in runs:
                canvas.text(text, (x, y), style, color)
                x += canvas.measure(text, style)


def shortened(canvas: Canvas, text: str, style: Style, width: float) -> str:
    """Returns the text, with an ellipsis in place of its middle if it would not fit."""

    def elided(count: int) -> str:
        return f"{text[: count // 2]}…{text[len(text) - (count + 1) // 2 :]}"

    if canvas.measure(text, style) <= width:
        return text
    fitting = bisect_right(range(len(text)), width, key=lambda n: canvas.measure(elided(n), style))
    return elided(max(0, fitting - 1))


@lru_cache(maxsize=256)
def _wrapped(
    text: str, style: Style, width: float, markup: bool, code: bool, scale: float
) -> list[_Line]:
    def measured(runs: list[_Run]) -> _Line:
        trimmed = [*runs[:-1], _Run(runs[-1].text.rstrip(), runs[-1].style)]
        return _Line(runs, sum(fonts.measure(*run, scale) for run in trimmed))

    runs = _marked_runs(text, style, code) if markup else [_Run(text, style)] * bool(text)
    if not runs:
        return [_Line([], 0)]
    if (whole := measured(runs)).width <= width:
        return [whole]
    lines: list[_Line] = []
    for word in _words(runs):
        # A word too long for any line, such as a path, breaks between its letters.
        too_long = measured(word).width > max(width, _MIN_WIDTH_TO_BREAK_A_WORD)
        for piece in _letters(word) if too_long else [word]:
            if lines and (longer := measured(_joined(lines[-1].runs, piece))).width <= width:
                lines[-1] = longer
            else:
                lines.append(measured(piece))
    return lines


def _marked_runs(text: str, style: Style, has_code: bool) -> list[_Run]:
    if has_code:  # a star in code is no mark
        text = _CODE.sub(lambda span: span[0].replace("*", "\0"), text)
    runs = []
    for index, part in enumerate(_patterns_for(text).strong.split(text)):
        for inner, piece in enumerate(_CODE.split(part) if has_code else [part]):
            each = style.strong if index % 2 else style
            each = Style(fonts.Face.MONO, max(12, style.size - 1)) if inner % 2 else each
            runs += [_Run(piece.replace("\0", "*") if has_code else piece, each)] * bool(piece)
    return runs


def _patterns_for(text: str) -> _Patterns:
    # The whole range of Chinese is slow to compile, so other text gets by with its first character.
    return _compile_patterns(_HAN[0] if text.isascii() or max(text) < _HAN[0] else _HAN)


@cache
def _compile_patterns(han: str) -> _Patterns:
    word = rf"[{_OPENING}]*(?:[{han}]|[^\s{han}{_OPENING}]+)(?:\s*[{_CLOSING}])*\s*|\S|\s+"
    # Marks pair up only round words, so 2**n and a ** b stay as they are. **A*** keeps its star.
    letter = rf"[^\W{han}]"
    opens = rf"(?<!\*)(?:(?<!{letter})(?<![)\]])|(?=\*\*[{han}]))\*\*(?![\s*])"
    closes = rf"(?<!\s)(?:(?<=[{han}])\*\*|\*\*(?!{letter}))(?!\*)"
    return _Patterns(re.compile(word), re.compile(f"{opens}(.+?){closes}"))


def _words(runs: list[_Run]) -> Iterator[list[_Run]]:
    """Yields each word as a list of runs, because the style may change inside a word."""
    starts = list(accumulate((len(run.text) for run in runs), initial=0))
    text = "".join(run.text for run in runs)
    for word in _patterns_for(text).word.finditer(text):
        pieces = (
            _Run(run.text[max(0, word.start() - start) : max(0, word.end() - start)], run.style)
            for run, start in zip(runs, starts, strict=False)
        )
        yield [piece for piece in pieces if piece.text]


def _letters(word: list[_Run]) -> list[list[_Run]]:
    return [[_Run(letter, run.style)] for run in word for letter in run.text]


def _joined(runs: list[_Run], more: list[_Run]) -> list[_Run]:
    if runs[-1].style != more[0].style:
        return runs + more
    return [*runs[:-1], _Run(runs[-1].text + more[0].text, more[0].style), *more[1:]]
