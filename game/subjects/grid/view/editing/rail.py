"""The rail of drawing tools at the stage's left edge."""

from collections.abc import Sequence

from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.geometry import Rect
from game.ui.theme import CARD_RADIUS
from game.ui.widgets.buttons import Kind, icon_button
from game.ui.widgets.widget import Interaction, Widget, states

_RIM = 4
_GROUP_GAP = 11
_TALLEST_BUTTON = 34


class Rail(Widget):
    WIDTH = 44
    radius = CARD_RADIUS

    def __init__(self, groups: Sequence[Sequence[Command]]) -> None:
        self._groups = [[icon_button(each, Kind.FLAT) for each in group] for group in groups]
        self._buttons = [button for group in self._groups for button in group]

    def state(self) -> object:
        return states(self._buttons)

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        spacing = (len(self._groups) - 1) * _GROUP_GAP + 2 * _RIM
        height = min(_TALLEST_BUTTON, (rect.height - spacing) // len(self._buttons))
        self.rect = rect._replace(height=height * len(self._buttons) + spacing)
        rest = self.rect.inset(_RIM)
        for group in self._groups:
            for button in group:
                button.rect, rest = rest.cut_top(height, _GROUP_GAP * (button is group[-1]))
        return [self, *self._buttons]

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        canvas.rect(self.rect, canvas.theme.raised, self.radius)
        for first, *_others in self._groups[1:]:
            line = Rect(first.rect.x + 4, first.rect.y - 6, first.rect.width - 8, 1)
            canvas.rect(line, canvas.theme.line)
