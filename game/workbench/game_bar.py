"""The frame of a game: one panel, with its sentence and its buttons along the bottom."""

from collections.abc import Sequence

from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.geometry import Rect
from game.ui.theme import CARD_RADIUS
from game.ui.widgets.buttons import Button
from game.ui.widgets.groups import Strip
from game.ui.widgets.toolbar import CachedBar
from game.ui.widgets.widget import Interaction, Widget

_ROW, _BUTTON_HEIGHT = 48, 40
_NARROWEST_SENTENCE = 380


class Panel(Widget):
    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        canvas.rect(self.rect, canvas.theme.panel, CARD_RADIUS)


class GameBar:
    def __init__(self, commands: Sequence[Command]) -> None:
        self._panel = Panel()
        self._strip = Strip([Button(command, padding=16) for command in commands])
        self._buttons = CachedBar(self._strip)
        self.sentence_area = self.stage_area = Rect()

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        """Places the buttons beside the sentence, or below it in a narrow window."""
        bar, rest = rect.cut_bottom(12)[1].cut_bottom(_ROW)
        buttons, sentence = bar.inset(20, 0).cut_right(self._strip.width(canvas), 16)
        if sentence.width < _NARROWEST_SENTENCE:
            buttons = Rect.around(bar.centre, buttons.width, buttons.height)
            sentence, rest = rest.cut_bottom(_ROW)
            sentence = sentence.inset(20, 0)
        self.sentence_area, self.stage_area = sentence, rest
        buttons = buttons.with_height(_BUTTON_HEIGHT)
        return self._panel.place(canvas, rect) + self._buttons.place(canvas, buttons)
