"""Labelled controls, in a popup or in a panel beside the stage."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.core.i18n import N_, _
from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.fonts import BODY, LABEL
from game.ui.geometry import Rect
from game.ui.paragraph import Paragraph
from game.ui.theme import CARD_RADIUS
from game.ui.widgets.buttons import Kind, icon_button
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


_PANEL_PADDING = 14
_HEADER = 42
_LABEL_WIDTH = 96
_LABEL_STYLE = BODY._replace(size=13)


class SidePanel(Widget):
    """Stands beside a stage, and so covers none of it."""

    radius = CARD_RADIUS

    def __init__(
        self, title: str, fields: Callable[[], Sequence[Field]], close: Callable[[], object]
    ) -> None:
        """`title` is marked with N_. A field with no label takes the whole width."""
        self._title = title
        self._fields = fields
        self._close = icon_button(Command(N_("Close"), close, "x", ("Esc",)), Kind.FLAT)
        self._labels: list[tuple[str, Rect]] = []

    def width(self, canvas: Canvas) -> float:
        return 320

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        header, rest = rect.inset(_PANEL_PADDING, 0).cut_top(_HEADER)
        corner = header.moved(8, 0).cut_right(self._close.width(canvas))[0]
        placed = super().place(canvas, rect) + self._close.place(canvas, corner.with_height(30))
        fields, self._labels = self._fields(), []
        pitch = min(CONTROL_HEIGHT + 10, (rest.height - 6) // len(fields))
        for label, control in fields:
            row, rest = rest.cut_top(height := min(CONTROL_HEIGHT, pitch - 3), pitch - height)
            if label:
                words, row = row.cut_left(_LABEL_WIDTH, 4)
                self._labels.append((label, words))
            placed += control.place(canvas, row)
        return placed

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, at = canvas.theme, (self.rect.x + _PANEL_PADDING, self.rect.y + _HEADER / 2)
        canvas.rect(self.rect, theme.panel, self.radius)
        canvas.text(_(self._title).upper(), at, LABEL, theme.muted)
        for label, slot in self._labels:
            words = Paragraph(canvas, _(label), _LABEL_STYLE, slot.width)
            words.draw(canvas, (slot.x, slot.centre_y - words.height / 2), theme.muted)
