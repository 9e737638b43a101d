"""One doubt in the preview, with a button for the other reading if there is one."""

from collections.abc import Callable

from game.core.i18n import N_, _
from game.subjects.grid.files.boards.options import Doubt, Topic
from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.fonts import BODY
from game.ui.geometry import Rect
from game.ui.paragraph import Paragraph
from game.ui.widgets.buttons import Button
from game.ui.widgets.widget import CONTROL_HEIGHT, Interaction, Widget, place_row

_INDENT = 26
_BUTTON_GAP = 6


class Notice(Widget):
    def __init__(self, doubt: Doubt, take_other: Callable[[], None] | None) -> None:
        self.text = doubt.text
        if doubt.topic is Topic.ENDS and not doubt.other:
            self.text += " " + _("You can drag the start and the goal after you open it.")
        self._buttons = (
            [Button(Command(N_("Use the other reading"), take_other))] if take_other else []
        )

    def height(self, canvas: Canvas, width: float) -> float:
        return self._words(canvas, width).height + len(self._buttons) * (
            CONTROL_HEIGHT + _BUTTON_GAP
        )

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        row = rect.cut_bottom(CONTROL_HEIGHT)[0].cut_left(_INDENT)[1]
        return super().place(canvas, rect) + place_row(canvas, self._buttons, row)

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        x, y, width, _height = self.rect
        canvas.icon("triangle-alert", (x + 9, y + BODY.line_height / 2), 18, canvas.theme.warning)
        self._words(canvas, width).draw(canvas, (x + _INDENT, y), canvas.theme.text)

    def _words(self, canvas: Canvas, width: float) -> Paragraph:
        return Paragraph(canvas, self.text, BODY, width - _INDENT)
