"""The frame of a game: its score, stars and time above, and its sentence and buttons below."""

from collections.abc import Sequence
from typing import NamedTuple

from game.ui.canvas import Align, Canvas
from game.ui.commands import Command
from game.ui.fonts import BODY, SMALL, Face, Style
from game.ui.geometry import Rect, clamp
from game.ui.motion import GENTLE
from game.ui.theme import CARD_RADIUS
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


class GameBar:
    def __init__(self, commands: Sequence[Command]) -> None:
        self._panel = Panel()
        self._strip = Strip([Button(command, padding=16) for command in commands])
        self._buttons = CachedBar(self._strip)
        self._tight = [Button(command, padding=8) for command in commands]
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
        buttons = buttons.with_height(_BUTTON_HEIGHT)
        return self._panel.place(canvas, rect) + self._buttons.place(canvas, buttons)

    def _place_compact(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        """The buttons share one row, and drop their words if they must."""
        row, rest = rect.inset(8, 0).cut_bottom(8)[1].cut_bottom(canvas.control_height)
        if rect.width > 560:
            row, self.sentence_area = row.cut_right(52 * len(self._tight) - 8, 8)
            self.sentence_area = self.sentence_area.inset(0, -6)
        else:
            self.sentence_area, rest = rest.cut_bottom(64 if rect.height > 260 else 0)
        self.stage_area, placed = rest, self._panel.place(canvas, rect)
        slots = row.columns(len(self._tight), 8)
        for button in self._tight:
            button.labelled = True
        fits = all(button.width(canvas) <= slots[0].width for button in self._tight)
        for button, slot in zip(self._tight, slots, strict=True):
            button.labelled = fits or not button.command.icon
            placed += button.place(canvas, slot)
        return placed
