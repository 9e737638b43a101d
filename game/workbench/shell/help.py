"""The help sheet, made from the command table."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from game.core.i18n import N_, _
from game.ui.canvas import Align, Canvas
from game.ui.commands import Command, Section, translate
from game.ui.fonts import BODY, HEADING, LABEL, SMALL
from game.ui.geometry import Point, Rect, clamp
from game.ui.paragraph import Paragraph
from game.ui.widgets.buttons import Kind, icon_button
from game.ui.widgets.dialog import draw_backdrop
from game.ui.widgets.floating import draw_keycaps, draw_sheet, keycaps_width
from game.ui.widgets.widget import Interaction, Widget

_TEXT = BODY._replace(size=13)
_COLUMN_WIDTH = 360
_LINES_IN_A_COLUMN = 20
_GUTTER = 32
_MARGIN = 24
_HEADER = 56


class _HelpRow(NamedTuple):
    what: str
    keys: Sequence[str] = ()
    how: str = ""
    heading: bool = False
    icon: str = ""


def _lines(section: Section, is_touched: bool) -> list[_HelpRow]:
    """A finger has no keys and gets no tooltips, so it is told what each icon does."""
    gestures, commands = section.gestures, section.commands
    if is_touched:
        rows = [_HelpRow(_(each.what), how=_(each.by_touch)) for each in gestures if each.by_touch]
        rows += (_HelpRow(each.description, icon=each.icon_name) for each in commands if each.icon)
    else:
        rows = [_HelpRow(_(each.what), how=_(each.how)) for each in gestures]
        rows += (_HelpRow(each.description, each.keys) for each in commands if each.keys)
    return rows and [_HelpRow(translate(section.title).upper(), heading=True), *rows]


class HelpSheet(Widget):
    """The list of shortcuts, in columns that scroll if the window is too short."""

    radius = 16
    scrolls = True

    def __init__(
        self, sections: Sequence[Section], close: Callable[[], None], is_touched: bool
    ) -> None:
        self._title = _("Gestures and buttons") if is_touched else _("Keys and mouse")
        self._lines = [line for each in sections for line in _lines(each, is_touched)]
        self._close = icon_button(Command(N_("Close"), close, "x", ("Esc",)), Kind.FLAT)
        self._laid_out: list[tuple[_HelpRow, Paragraph, Rect]] = []
        self._scrolled = self._overflow = 0.0

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        lines = self._lines
        wanted = math.ceil(len(lines) / _LINES_IN_A_COLUMN)
        count = min(wanted, int(rect.width // (_COLUMN_WIDTH + _GUTTER)) or 1)
        width = min(count * (_COLUMN_WIDTH + _GUTTER) - _GUTTER + 2 * _MARGIN, rect.width - 24)
        columns = Rect(0, 0, width - 2 * _MARGIN, 0).columns(count, _GUTTER)
        self._laid_out = [
            laid_out
            for share, column in zip(_split_into_columns(lines, count), columns, strict=True)
            for laid_out in _lay_out(canvas, share, column)
        ]
        needed = max(slot.bottom for _line, _words, slot in self._laid_out) + _HEADER + 16
        self.rect = Rect.around(rect.centre, width, min(needed, rect.height - 16))
        self._overflow = needed - self.rect.height
        self._scrolled = min(self._scrolled, self._overflow)
        corner = Rect.around((self.rect.right - 31, self.rect.y + 31), *[canvas.target(34)] * 2)
        return [self, *self._close.place(canvas, corner)]

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, sheet = canvas.theme, self.rect
        draw_backdrop(canvas)
        draw_sheet(canvas, sheet, self.radius)
        canvas.text(self._title, (sheet.x + _MARGIN, sheet.y + 31), HEADING, theme.text)
        body = sheet.inset(0, 4).cut_top(_HEADER - 4)[1]
        scrolled = canvas.motion.toward((self, "scroll"), self._scrolled)
        with canvas.clipped(body):
            for line, words, slot in self._laid_out:
                row = slot.moved(body.x + _MARGIN, body.y - scrolled)
                end = row.right, row.centre_y
                top = row.x, row.centre_y - words.height / 2
                words.draw(canvas, top, theme.accent if line.heading else theme.text)
                draw_keycaps(canvas, line.keys, end)
                if line.icon:
                    canvas.icon(line.icon, (row.right - 10, row.centre_y), 18, theme.text)
                canvas.text(line.how, end, SMALL, theme.muted, Align.RIGHT)
        if self._overflow:
            shown = body.height / (body.height + self._overflow)
            thumb = Rect(body.right - 10, body.y + scrolled * shown, 4, body.height * shown - 8)
            canvas.rect(thumb, theme.line, 2)

    def scroll(self, at: Point, right: float, down: float, eased: bool = False) -> None:
        self._scrolled = clamp(self._scrolled - down, 0, self._overflow)

    def key(self, chord: str) -> bool:
        notches = {"Up": 1, "Down": -1, "PageUp": 6, "PageDown": -6}.get(chord, 0)
        self.scroll(self.rect.centre, 0, notches * self.scroll_per_notch)
        return bool(notches)


def _split_into_columns(lines: list[_HelpRow], count: int) -> list[list[_HelpRow]]:
    """Splits the lines evenly into columns, but breaks at a heading if one is near."""
    headings = [index for index, line in enumerate(lines) if line.heading]
    even = [round(len(lines) * column / count) for column in range(1, count)]
    breaks = [next((index for index in headings if abs(index - at) <= 3), at) for at in even]
    return [lines[start:end] for start, end in pairwise([0, *breaks, len(lines)])]


def _lay_out(
    canvas: Canvas, lines: list[_HelpRow], column: Rect
) -> Iterator[tuple[_HelpRow, Paragraph, Rect]]:
    for index, line in enumerate(lines):
        taken = keycaps_width(canvas, line.keys) + canvas.measure(line.how, SMALL)
        taken += 20 * bool(line.icon)
        words = Paragraph(
            canvas, line.what, LABEL if line.heading else _TEXT, column.width - taken - 12
        )
        if line.heading and index:
            column = column.moved(0, 12)
        slot, column = column.cut_top(max(24, words.height + 4))
        yield line, words, slot
