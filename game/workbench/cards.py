"""What an inspector card can hold."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.core.i18n import _, grouped
from game.ui.canvas import Align, Canvas
from game.ui.commands import Command
from game.ui.display_list import LruCache
from game.ui.events import MouseButton
from game.ui.fonts import CODE, SMALL, SMALLEST_SIZE, Face, Style
from game.ui.geometry import Point, Rect, clamp
from game.ui.paragraph import Paragraph, shortened
from game.ui.theme import Color
from game.ui.widgets.widget import Widget

ROW_HEIGHT = 21
_FIGURE = Style(Face.MONO, 20)
_LARGEST_FIGURE = 99_999


class Body(ABC):
    first_row = 0  # set by its card, for a body that scrolls

    def best_width(self, canvas: Canvas) -> float:
        """Returns the width that it needs so that nothing wraps, if that matters."""
        return 0

    def widgets(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        """Places any controls that it has."""
        return []

    def hidden_rows(self, height: float) -> int:
        return 0

    def wanted_row(self, height: float) -> tuple[object, int] | None:
        """Returns a reason and a first row. The card scrolls there whenever either changes."""
        return None

    def state(self, height: float) -> object:
        """Returns a value for the render cache. While it stays equal, the card is not redrawn."""
        return self

    @abstractmethod
    def heights(self, canvas: Canvas, width: float) -> tuple[float, float]:
        """Returns the smallest useful height and the largest."""

    @abstractmethod
    def draw(self, canvas: Canvas, rect: Rect) -> None: ...


class Scroller(Widget):
    """Lies over a body. The wheel or a drag scrolls it."""

    scroll_per_notch = 2 * ROW_HEIGHT
    row_height = ROW_HEIGHT
    first_row = _held_at = 0.0
    _wanted_row: tuple[object, int] | None = None

    def apply_to(self, body: Body, height: float) -> None:
        if (wanted := body.wanted_row(height)) != self._wanted_row:
            self._wanted_row, self.first_row = wanted, wanted[1] if wanted else 0
        if self.first_row:
            self.first_row = clamp(self.first_row, 0, body.hidden_rows(height))
        body.first_row = round(self.first_row)

    def scroll(self, at: Point, right: float, down: float, eased: bool = False) -> None:
        self.first_row -= down / self.row_height

    def press(self, at: Point, button: MouseButton) -> None:
        self._held_at = at[1]

    def drag(self, to: Point) -> None:
        self.scroll(to, 0, to[1] - self._held_at)
        self._held_at = to[1]


class Card(NamedTuple):
    name: str  # stays the same when the title changes, so that its tab stays chosen
    title: str
    body: Body
    tools: Sequence[Command] = ()  # small buttons beside the title
    minor: bool = False  # the first to go behind a tab for lack of room
    buttons: Sequence[Command] = ()  # under the body


def fitted(canvas: Canvas, texts: Sequence[str], style: Style, width: float) -> Style:
    """Returns the style, made smaller so that each text fits the width, if it can be."""
    if all(text.isascii() and len(text) * (style.size + 2) <= width for text in texts):
        return style  # no such letter is that wide, and new text is slow to measure
    while style.size > SMALLEST_SIZE and any(canvas.measure(text, style) > width for text in texts):
        style = style._replace(size=style.size - 1)
    return style


class Badge(NamedTuple):
    text: str
    color: Color

    def width(self, canvas: Canvas) -> float:
        return canvas.measure(self.text, SMALL.strong) + 18

    def draw(self, canvas: Canvas, pill: Rect) -> None:
        canvas.rect(pill, canvas.theme.tint(self.color), pill.height / 2)
        canvas.text(self.text, pill.centre, SMALL.strong, self.color, Align.CENTRE)


class _FiguresLayout(NamedTuple):
    pills: list[Rect]
    columns: list[Rect]
    captions: list[Paragraph]
    above_notes: float
    height: float


_FIGURES_LAYOUTS = LruCache[_FiguresLayout](32, lambda _layout: 1)


@dataclass
class Figures(Body):
    """Large numbers side by side, each over its caption, between any badges and notes."""

    figures: Sequence[tuple[str, str]]
    badges: Sequence[Badge] = ()
    notes: Sequence[str] = ()

    def heights(self, canvas: Canvas, width: float) -> tuple[float, float]:
        height = self._layout(canvas, width).height
        return height, height

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        theme, layout = canvas.theme, self._layout(canvas, rect.width)
        for badge, pill in zip(self.badges, layout.pills, strict=True):
            badge.draw(canvas, pill.moved(rect.x, rect.y))
        values = [value for value, _caption in self.figures]
        style = fitted(canvas, values, _FIGURE, layout.columns[0].width - 10)
        for value, caption, column in zip(values, layout.captions, layout.columns, strict=True):
            x, y = rect.x + column.x, rect.y + column.y
            canvas.text(value, (x, y + 12), style, theme.text)
            caption.draw(canvas, (x, y + 25), theme.muted)
        _draw_notes(canvas, self.notes, rect.moved(0, layout.above_notes))

    def _layout(self, canvas: Canvas, width: float) -> _FiguresLayout:
        """The numbers change at every step, but the rest rarely does."""
        texts = [caption for _value, caption in self.figures]
        key = tuple(texts), tuple(self.badges), tuple(self.notes), width, canvas.scale
        if layout := _FIGURES_LAYOUTS.get(key):
            return layout
        pills: list[Rect] = []
        for needed in (badge.width(canvas) for badge in self.badges):
            x, y = (pills[-1].right + 6, pills[-1].y) if pills else (0, 0)
            x, y = (0, y + 26) if pills and x + needed > width else (x, y)
            pills.append(Rect(x, y, needed, 22))
        columns = Rect(0, pills[-1].bottom + 10 if pills else 0, width).columns(len(texts), 6)
        captions = [Paragraph(canvas, text, SMALL, columns[0].width) for text in texts]
        top = columns[0].y + 25 + max(caption.height for caption in captions)
        height = top + sum(Paragraph(canvas, note, SMALL, width).height + 5 for note in self.notes)
        return _FIGURES_LAYOUTS.add(key, _FiguresLayout(pills, columns, captions, top, height))


@dataclass
class Facts(Body):
    """Numbers too long to stand side by side. Each has a line, below its caption if it must."""

    figures: Sequence[tuple[str, str]]
    notes: Sequence[str] = ()

    def heights(self, canvas: Canvas, width: float) -> tuple[float, float]:
        height = sum(len(self._lines(canvas, figure, width)) for figure in self.figures) * 17.0
        height += sum(Paragraph(canvas, note, SMALL, width).height + 5 for note in self.notes)
        return height, height

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        theme, y = canvas.theme, rect.y
        for value, caption in self.figures:
            canvas.text(caption, (rect.x, y + 8), SMALL, theme.muted)
            for line in self._lines(canvas, (value, caption), rect.width):
                canvas.text(line, (rect.right, y + 8), CODE, theme.text, Align.RIGHT)
                y += 17
        _draw_notes(canvas, self.notes, rect._replace(y=y))

    def _lines(self, canvas: Canvas, figure: tuple[str, str], width: float) -> list[str]:
        """The first is beside the caption. A very long number is broken between its groups."""
        value, caption = figure
        if (needed := canvas.measure(value, CODE)) + canvas.measure(caption, SMALL) + 8 <= width:
            return [value]
        cut = len(value) - len(value) // 8 * 4 + 1
        return ["", value] if needed <= width else ["", value[:cut], value[cut:]]


def counts(
    figures: Sequence[tuple[int | None, str]], largest: int, notes: Sequence[str] = ()
) -> Body:
    """Returns a body that shows counts side by side, or in lines if they can grow too long.

    A count of None is still being computed.
    """
    written = [("…" if count is None else grouped(count), caption) for count, caption in figures]
    return Facts(written, notes) if largest > _LARGEST_FIGURE else Figures(written, notes=notes)


def _draw_notes(canvas: Canvas, notes: Sequence[str], rect: Rect) -> None:
    for note in notes:
        words = Paragraph(canvas, note, SMALL, rect.width)
        words.draw(canvas, (rect.x, rect.y + 5), canvas.theme.muted)
        rect = rect.moved(0, words.height + 5)


def draw_thumb(canvas: Canvas, rect: Rect, first: int, room: int, count: int) -> None:
    """Shows how much of a list is in view, if not all of it is."""
    if count > room:
        height = max(12, rect.height * room / count)
        top = rect.y + (rect.height - height) * first / (count - room)
        canvas.rect(Rect(rect.right + 5, top, 4, height), canvas.theme.line, 2)


@dataclass
class Hidden(Body):
    """A placeholder for a body that would reveal an answer."""

    body: Body

    def state(self, height: float) -> object:
        return Hidden

    def heights(self, canvas: Canvas, width: float) -> tuple[float, float]:
        return self.body.heights(canvas, width)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        ink = canvas.theme.muted
        canvas.icon("eye-off", (rect.centre_x, rect.centre_y - 12), 18, ink)
        text = _("Hidden until you answer")
        canvas.text(text, (rect.centre_x, rect.centre_y + 10), SMALL, ink, Align.CENTRE)


def hiding(cards: Sequence[Card], names: Collection[str]) -> list[Card]:
    return [card._replace(body=Hidden(card.body)) if card.name in names else card for card in cards]


class Row(NamedTuple):
    text: str
    note: str = ""


@dataclass
class Rows(Body):
    """A list with its first row highlighted.

    It keeps room for `most` rows, so that the cards below it do not move.
    """

    count: int
    fetch: Callable[[range], Sequence[Row]]  # is asked only for the rows in view
    most: int
    if_empty: str
    least: int = 3
    lights_first: bool = True
    _fetched: Sequence[Row] | None = None

    @classmethod
    def of(cls, rows: Sequence[Row], most: int, if_empty: str, least: int = 3) -> "Rows":
        return cls(
            len(rows), lambda wanted: rows[wanted.start : wanted.stop], most, if_empty, least
        )

    def heights(self, canvas: Canvas, width: float) -> tuple[float, float]:
        return min(self.least, self.most) * ROW_HEIGHT, self.most * ROW_HEIGHT

    def hidden_rows(self, height: float) -> int:
        return max(0, self.count - int(height // ROW_HEIGHT))

    def state(self, height: float) -> object:
        return self.count, self.first_row, self.if_empty, self._in_view(height)

    def _in_view(self, height: float) -> Sequence[Row]:
        last = min(self.count, self.first_row + int(height // ROW_HEIGHT))
        if self._fetched is None:
            self._fetched = self.fetch(range(self.first_row, last)) if self.count else ()
        return self._fetched

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        theme, first, room = canvas.theme, self.first_row, int(rect.height // ROW_HEIGHT)
        if not self.count:
            words = Paragraph(canvas, self.if_empty, SMALL, rect.width)
            words.draw(canvas, (rect.x, rect.y + 2), theme.muted)
            return
        rows = self._in_view(rect.height)
        if self.lights_first and not first:
            canvas.rect(rect._replace(height=ROW_HEIGHT), theme.selection, 5)
        for index, row in enumerate(rows):
            line = Rect(rect.x + 6, rect.y + index * ROW_HEIGHT, rect.width - 12, ROW_HEIGHT)
            self._draw_row(canvas, row, line, theme.text)
        draw_thumb(canvas, rect, first, room, self.count)

    def _draw_row(self, canvas: Canvas, row: Row, rect: Rect, ink: Color) -> None:
        (text, note), y = row, rect.centre_y
        used = canvas.text(shortened(canvas, text, CODE, rect.width), (rect.x, y), CODE, ink)
        if note and (left := rect.width - used - 6) >= min(50, canvas.measure(note, CODE)):
            note = shortened(canvas, note, CODE, left)
            canvas.text(note, (rect.right, y), CODE, canvas.theme.muted, Align.RIGHT)


class Bar(NamedTuple):
    label: str
    value: float
    color: Color
    shown: str  # the value, written out


@dataclass
class Bars(Body):
    """A bar chart that reads across: a label, a bar, a value."""

    bars: Sequence[Bar]
    largest: float

    def heights(self, canvas: Canvas, width: float) -> tuple[float, float]:
        return len(self.bars) * 20, len(self.bars) * 26

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        theme, height = canvas.theme, rect.height / len(self.bars)
        widest = min(rect.width * 0.55, max(canvas.measure(bar.label, SMALL) for bar in self.bars))
        left = rect.x + widest + 10
        room = (
            rect.right - left - max(42, *(canvas.measure(bar.shown, CODE) + 8 for bar in self.bars))
        )
        for index, (label, value, color, shown) in enumerate(self.bars):
            y = rect.y + (index + 0.5) * height
            length = max(6, room * clamp(value / (self.largest or 1)))
            canvas.text(shortened(canvas, label, SMALL, widest), (rect.x, y), SMALL, theme.muted)
            canvas.rect(Rect(left, y - 5, length, 10), color, 5)
            canvas.text(shown, (left + length + 8, y), CODE, theme.text)
