"""Labelled controls, in a popup or in a panel beside the stage."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.core.i18n import N_, _
from game.ui.canvas import TOUCH_TARGET, Canvas
from game.ui.commands import Command
from game.ui.fonts import BODY, LABEL
from game.ui.geometry import Point, Rect, clamp
from game.ui.paragraph import Paragraph
from game.ui.theme import CARD_RADIUS
from game.ui.widgets.buttons import Kind, icon_button
from game.ui.widgets.floating import beside, draw_sheet
from game.ui.widgets.widget import Interaction, Widget

_PADDING = 16
_ROW_GAP = 10
_ABOVE = 22  # the height of a label above its control


class Field(NamedTuple):
    label: str  # marked with N_, or empty
    control: Widget


class Form(Widget):
    radius = CARD_RADIUS

    def __init__(self, fields: Sequence[Field], anchor: Widget) -> None:
        self._fields = fields
        self._anchor = anchor
        self._labels: list[tuple[str, Point]] = []

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        """A label stands above its control if there is no room beside it."""
        labels = max(canvas.measure(label and _(label), BODY) for label, _it in self._fields) + 16
        widest = max(control.width(canvas) for _label, control in self._fields)
        padding = 12 if canvas.is_compact else _PADDING
        inner = min(labels + widest, rect.width - 16 - 2 * padding)
        y, slots = 0.0, []
        for label, control in self._fields:
            width = min(control.width(canvas), inner)
            x = labels if labels + width <= inner and (label or not canvas.is_compact) else 0
            top = y + (_ABOVE if label and not x else 0)
            slot = Rect(x, top, width, control.height(canvas, width))
            slots.append((slot, slot.centre_y if x else y + 8))
            y = slot.bottom + _ROW_GAP
        size = inner + 2 * padding, y - _ROW_GAP + 2 * padding
        self.rect = beside(self._anchor.rect, self._anchor.rect.x, *size, rect)
        placed: list[Widget] = [self]
        (left, top, *_size), self._labels = self.rect.inset(padding), []
        for (label, control), (slot, label_y) in zip(self._fields, slots, strict=True):
            placed += control.place(canvas, slot.moved(left, top))
            self._labels.append((label, (left, top + label_y)))
        return placed

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        draw_sheet(canvas, self.rect, self.radius)
        for label, at in self._labels:
            canvas.text(label and _(label), at, BODY, canvas.theme.muted)


_PANEL_PADDING = 14
_HEADER = 44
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
        self._first = 0.0  # the first field in view
        self._share = 1.0  # of the fields that are in view

    def width(self, canvas: Canvas) -> float:
        return 320

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        header, rest = rect.inset(_PANEL_PADDING, 0).cut_top(_HEADER)
        corner = header.moved(8, 0).cut_right(self._close.width(canvas))[0]
        placed = super().place(canvas, rect) + self._close.place(
            canvas, corner.with_height(canvas.target(30))
        )
        fields, self._labels = self._fields(), []
        pitch = min(canvas.control_height + 10, (rest.height - 6) // len(fields))
        pitch = canvas.control_height + 4 if canvas.is_for_fingers else pitch
        room = min(len(fields), max(1, int(rest.height // pitch)))
        self._first = clamp(self._first, 0, len(fields) - room)
        self._share, self.scrolls = room / len(fields), room < len(fields)
        self.focusable = self.scrolls
        for label, control in fields[round(self._first) :][:room]:
            row, rest = rest.cut_top(
                height := min(canvas.control_height, pitch - 3), pitch - height
            )
            if label:
                words, row = row.cut_left(_LABEL_WIDTH, 4)
                self._labels.append((label, words))
            placed += control.place(canvas, row)
        for part in placed[1:]:
            part.scrolled_by = self if self.scrolls and not part.draggable else None
        return placed

    def scroll(self, at: Point, right: float, down: float, eased: bool = False) -> None:
        self._first -= down / TOUCH_TARGET

    def key(self, chord: str) -> bool:
        self._first += (by := {"Up": -1, "Down": 1}.get(chord, 0))
        return bool(by)

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, at = canvas.theme, (self.rect.x + _PANEL_PADDING, self.rect.y + _HEADER / 2)
        canvas.rect(self.rect, theme.panel, self.radius)
        canvas.text(_(self._title).upper(), at, LABEL, theme.muted)
        if self.scrolls:
            track = self.rect.cut_top(_HEADER)[1].inset(4).cut_right(4)[0]
            down = track.height * round(self._first) / len(self._fields())
            canvas.rect(track.moved(0, down).cut_top(track.height * self._share)[0], theme.line, 2)
        for label, slot in self._labels:
            words = Paragraph(canvas, _(label), _LABEL_STYLE, slot.width)
            words.draw(canvas, (slot.x, slot.centre_y - words.height / 2), theme.muted)
