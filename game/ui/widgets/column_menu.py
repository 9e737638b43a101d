"""A menu of many commands, in groups with headings, and in columns side by side."""

from collections.abc import Sequence
from typing import NamedTuple

from game.core.i18n import _
from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.fonts import LABEL
from game.ui.geometry import Point, Rect
from game.ui.theme import CARD_RADIUS
from game.ui.widgets.floating import beside, draw_sheet
from game.ui.widgets.menus import MenuItem
from game.ui.widgets.widget import CONTROL_HEIGHT, Interaction, Widget

_PADDING = 6


class Group(NamedTuple):
    heading: str  # marked with N_
    commands: Sequence[Command]


class ColumnMenu(Widget):
    radius = CARD_RADIUS

    def __init__(
        self, columns: Sequence[Sequence[Group]], anchor: Widget, stays_open: bool = False
    ) -> None:
        self._anchor = anchor
        self._columns: list[list[str | Widget]] = [[] for _groups in columns]
        for rows, groups in zip(self._columns, columns, strict=True):
            for heading, commands in groups:
                rows += heading, *(MenuItem(each, stays_open) for each in commands)
        self._headings: list[tuple[str, Point]] = []

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        anchor, rows = self._anchor.rect, max(map(len, self._columns))
        widths = [
            max(row.width(canvas) for row in column if isinstance(row, Widget))
            for column in self._columns
        ]
        height = min(CONTROL_HEIGHT, (rect.bottom - anchor.bottom - 14 - 2 * _PADDING) // rows)
        size = sum(widths) + 2 * _PADDING, rows * height + 2 * _PADDING
        self.rect = beside(anchor, anchor.x, *size, rect)
        placed: list[Widget] = [self]
        rest, self._headings = self.rect.inset(_PADDING), []
        for column, width in zip(self._columns, widths, strict=True):
            area, rest = rest.cut_left(width)
            for row in column:
                slot, area = area.cut_top(height)
                if isinstance(row, Widget):
                    placed += row.place(canvas, slot)
                else:
                    self._headings.append((row, (slot.x + 34, slot.centre_y + 2)))
        return placed

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        draw_sheet(canvas, self.rect, self.radius)
        for heading, at in self._headings:
            canvas.text(_(heading).upper(), at, LABEL, canvas.theme.muted)
