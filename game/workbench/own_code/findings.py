"""The bodies of the cards about a user's code: what a check found, and how the code is called."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.core.i18n import _, grouped
from game.student.check import Property
from game.ui.canvas import Align, Canvas
from game.ui.fonts import BODY, CODE, SMALL
from game.ui.geometry import Rect
from game.ui.paragraph import Paragraph, shortened
from game.workbench.cards import ROW_HEIGHT, Badge, Body, fitted
from game.workbench.code_view import CodeView, Look

_STYLE = BODY._replace(size=13)
_BADGE_ROW = 28
_LONGEST_TEXT = 600  # characters


@dataclass
class Findings(Body):
    """A verdict, its reason, and a row for each property. Those that held may be left out."""

    text: str
    badge: Badge | None = None
    properties: Sequence[Property] = ()
    code: str = ""  # to add to the file

    @property
    def is_cut_short(self) -> bool:
        return len(self.text) > _LONGEST_TEXT

    def heights(self, canvas: Canvas, width: float) -> tuple[float, float]:
        height = _BADGE_ROW * bool(self.badge) + self._words(canvas, width).height
        height += 4 * bool(self.properties) + self._code(canvas, width)[1]
        failed = sum(bool(each.failed) for each in self.properties)
        return height + min(1, failed) * ROW_HEIGHT, height + len(self.properties) * ROW_HEIGHT

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        theme, y = canvas.theme, rect.y
        if self.badge:
            self.badge.draw(canvas, Rect(rect.x, y, self.badge.width(canvas), 22))
            y += _BADGE_ROW
        words = self._words(canvas, rect.width)
        words.draw(canvas, (rect.x, y), theme.text if self.badge else theme.muted)
        y += words.height + 4
        if self.code:
            view, height = self._code(canvas, rect.width)
            view.draw(canvas, Rect(rect.x, y + 2, rect.width, height))
        y += ROW_HEIGHT / 2
        room = round((rect.bottom - y) / ROW_HEIGHT + 0.1)
        kept = sorted(self.properties, key=lambda each: not each.failed)[:room]
        shown = [each for each in self.properties if each in kept]
        counts = [_count(each) for each in shown]
        lines = [f"{_(each.label)} {count}" for each, count in zip(shown, counts, strict=True)]
        style = fitted(canvas, lines, _STYLE, rect.width - 22)
        for (label, _tried, failed), count in zip(shown, counts, strict=True):
            color = theme.error if failed else theme.good
            canvas.icon("x" if failed else "check", (rect.x + 7, y), 14, color)
            used = canvas.text(count, (rect.right, y), SMALL, theme.muted, Align.RIGHT)
            label = shortened(canvas, _(label), style, rect.width - 22 - used)
            canvas.text(label, (rect.x + 20, y), style, theme.text)
            y += ROW_HEIGHT

    def _code(self, canvas: Canvas, width: float) -> tuple[CodeView, float]:
        view = CodeView(self.code, look=Look.TEXT)
        return view, view.heights(canvas, width)[1] + 6 if self.code else 0

    def _words(self, canvas: Canvas, width: float) -> Paragraph:
        text = self.text[:_LONGEST_TEXT] + "…" * self.is_cut_short
        return Paragraph(canvas, text, _STYLE if self.badge and len(text) < 160 else SMALL, width)


def _count(each: Property) -> str:
    return _("{count:,} failed").format(count=each.failed) if each.failed else grouped(each.tried)


@dataclass
class ProgressBar(Body):
    share: float

    def heights(self, canvas: Canvas, width: float) -> tuple[float, float]:
        return 12, 12

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        track = rect.with_height(8)
        canvas.rect(track, canvas.theme.line, 4)
        canvas.rect(track._replace(width=max(8, track.width * self.share)), canvas.theme.accent, 4)


@dataclass
class CallAndNotes(Body):
    call: str
    notes: str

    def heights(self, canvas: Canvas, width: float) -> tuple[float, float]:
        height = sum(each.height for each in self._paragraphs(canvas, width)) + 4
        return height, height

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        call, notes = self._paragraphs(canvas, rect.width)
        call.draw(canvas, (rect.x, rect.y), canvas.theme.text)
        notes.draw(canvas, (rect.x, rect.y + call.height + 4), canvas.theme.muted)

    def _paragraphs(self, canvas: Canvas, width: float) -> tuple[Paragraph, Paragraph]:
        call = Paragraph(canvas, self.call, CODE._replace(size=12), width)
        return call, Paragraph(canvas, self.notes, SMALL, width)
