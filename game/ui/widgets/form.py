"""A popup of labelled controls."""

from collections.abc import Sequence
from typing import NamedTuple

from game.core.i18n import _
from game.ui.canvas import Canvas
from game.ui.fonts import BODY
from game.ui.geometry import Rect
from game.ui.theme import CARD_RADIUS
from game.ui.widgets.floating import beside, draw_sheet
from game.ui.widgets.widget import CONTROL_HEIGHT, Interaction, Widget

_PADDING = 16
_ROW_GAP = 10


class Field(NamedTuple):
    label: str  # marked with N_, or empty
    control: Widget


class Form(Widget):
    radius = CARD_RADIUS

    def __init__(self, fields: Sequence[Field], anchor: Widget) -> None:
        self._fields = fields
        self._anchor = anchor

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        labels = (
            max(canvas.measure(label and _(label), BODY) for label, _control in self._fields) + 16
        )
        width = (
            labels + max(control.width(canvas) for _label, control in self._fields) + 2 * _PADDING
        )
        height = len(self._fields) * (CONTROL_HEIGHT + _ROW_GAP) - _ROW_GAP + 2 * _PADDING
        self.rect = beside(self._anchor.rect, self._anchor.rect.x, width, height, rect)
        placed: list[Widget] = [self]
        rest = self.rect.inset(_PADDING).cut_left(labels)[1]
        for _label, control in self._fields:
            row, rest = rest.cut_top(CONTROL_HEIGHT, _ROW_GAP)
            placed += control.place(canvas, row._replace(width=control.width(canvas)))
        return placed

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        draw_sheet(canvas, self.rect, self.radius)
        for label, control in self._fields:
            at = self.rect.x + _PADDING, control.rect.centre_y
            canvas.text(label and _(label), at, BODY, canvas.theme.muted)
