"""The frame of a game: its score, stars and time above, and its sentence and buttons below."""

from collections.abc import Sequence
from typing import NamedTuple

from game.ui.canvas import Align, Canvas
from game.ui.commands import Command
from game.ui.fonts import BODY, SMALL, Face, Style
from game.ui.geometry import Rect, clamp
from game.ui.motion import GENTLE
from game.ui.paragraph import shortened
from game.ui.theme import CARD_RADIUS, Color
from game.ui.widgets.buttons import Button
from game.ui.widgets.groups import Strip
from game.ui.widgets.toolbar import CachedBar
from game.ui.widgets.widget import Interaction, Widget
from game.workbench.stars import draw_stars, filling, stars_width

_SIZES = 32, 28, 24, 20, 16, 13
_MARGIN = 16
_ROW, _BUTTON_HEIGHT = 48, 40
_NARROWEST_SENTENCE = 380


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
    small = Style(Face.MONO, max(12, round(size * 0.62)))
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


class Panel(Widget):
    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        canvas.rect(self.rect, canvas.theme.panel, CARD_RADIUS)


class _StackedButton(Button):
    """Its icon is above its words, so that several fit in a phone's row."""

    def _draw_content(self, canvas: Canvas, style: Style, ink: Color) -> None:
        (x, y), words = self.rect.centre, self.command.title
        self.draw_icon(canvas, (x, y - 9), ink)
        words = shortened(canvas, words, SMALL, self.rect.width - 2)
        canvas.text(words, (x, y + 11), SMALL, ink, Align.CENTRE)


class GameBar:
    def __init__(self, commands: Sequence[Command]) -> None:
        self._panel = Panel()
        self._strip = Strip([Button(command, padding=16) for command in commands])
        self._buttons = CachedBar(self._strip)
        self._tight = [_StackedButton(command) for command in commands]
        self.sentence_area = self.stage_area = Rect()

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        """Places the buttons beside the sentence, or below it in a narrow window."""
        if canvas.is_compact:
            return self._place_compact(canvas, rect)
        bar, rest = rect.cut_bottom(12)[1].cut_bottom(_ROW)
        buttons, sentence = bar.inset(20, 0).cut_right(self._strip.width(canvas), 16)
        if sentence.width < _NARROWEST_SENTENCE:
            buttons = Rect.around(bar.centre, buttons.width, buttons.height)
            sentence, rest = rest.cut_bottom(_ROW)
            sentence = sentence.inset(20, 0)
        self.sentence_area, self.stage_area = sentence, rest
        buttons = buttons.with_height(canvas.target(_BUTTON_HEIGHT))
        return self._panel.place(canvas, rect) + self._buttons.place(canvas, buttons)

    def place_apart(self, canvas: Canvas, column: Rect, stage: Rect) -> list[Widget]:
        """Places the sentence and the buttons in a column of their own."""
        placed = self._place_compact(canvas, column)
        self.sentence_area = column.inset(12, 8).cut_bottom(_ROW)[1]
        self.stage_area = stage
        return placed

    def _place_compact(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        row, rest = rect.inset(8, 0).cut_bottom(8)[1].cut_bottom(_ROW)
        self.sentence_area, self.stage_area = rest.cut_bottom(64 if rect.height > 260 else 0)
        placed = self._panel.place(canvas, rect)
        needs = [canvas.measure(button.command.title, SMALL) + 40 for button in self._tight]
        share = (row.width - 4 * (len(needs) - 1)) / sum(needs)
        for button, need in zip(self._tight, needs, strict=True):
            slot, row = row.cut_left(need * share, 4)
            placed += button.place(canvas, slot)
        return placed
