"""The figures at the top of a game: the score against par, the stars, and the time."""

from typing import NamedTuple

from game.ui.canvas import Align, Canvas
from game.ui.fonts import BODY, SMALL, Face, Style
from game.ui.geometry import Rect, clamp
from game.ui.motion import GENTLE
from game.workbench.stars import draw_stars, filling, stars_width

_SIZES = 32, 28, 24, 20, 16, 13
_MARGIN = 16


class Figure(NamedTuple):
    caption: str
    value: str = ""
    limit: str = ""  # such as the par, which is written smaller after a slash
    stars: int | None = None  # shown in place of a value


def draw_scoreboard(canvas: Canvas, area: Rect, figures: list[Figure], right: float) -> None:
    """Centres the figures at the top of an area, but keeps them to the left of `right`."""
    theme, room = canvas.theme, right - area.x - _MARGIN
    largest = clamp(area.height / 17, 20, _SIZES[0])
    for size in (each for each in _SIZES if each <= largest):
        widths = [_width(canvas, figure, size) for figure in figures]
        if sum(widths) <= room:
            break
    large, small, words = _styles(size)
    x = max(area.x + _MARGIN / 2, min(area.centre_x - sum(widths) / 2, right - sum(widths)))
    y = area.y + 8 + size
    for figure, width in zip(figures, widths, strict=True):
        middle, x = x + width / 2, x + width
        if figure.stars is None:
            left = middle - _value_width(canvas, figure, size) / 2
            left += canvas.text(figure.value, (left, y), large, theme.text)
            canvas.text(_after(figure), (left, y + size * 0.13), small, theme.muted)
        else:
            shares = [
                canvas.motion.toward(("star", index), share, GENTLE)
                for index, share in enumerate(filling(figure.stars))
            ]
            draw_stars(canvas, (middle, y), size * 0.85, shares)
        canvas.text(figure.caption, (middle, y + size / 2 + 14), words, theme.muted, Align.CENTRE)


def _styles(size: int) -> tuple[Style, Style, Style]:
    small = Style(Face.MONO, max(11, round(size * 0.62)))
    return Style(Face.MONO, size), small, BODY if size > 24 else SMALL


def _after(figure: Figure) -> str:
    return f" / {figure.limit}" if figure.limit else ""


def _value_width(canvas: Canvas, figure: Figure, size: int) -> float:
    large, small, _words = _styles(size)
    if figure.stars is not None:
        return stars_width(size * 0.85)
    return canvas.measure(figure.value, large) + canvas.measure(_after(figure), small)


def _width(canvas: Canvas, figure: Figure, size: int) -> float:
    large, small, words = _styles(size)
    # There is room for as many digits as par has, so that the others don't move as it counts.
    spare = max(0, canvas.measure(figure.limit, large) - canvas.measure(figure.value, large))
    value = _value_width(canvas, figure, size) + spare
    return max(value, canvas.measure(figure.caption, words)) + size * 1.4 - small.size / 2
