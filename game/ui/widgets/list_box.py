"""A list to choose a line from. Choosing it again, as a double click does, opens it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.ui.canvas import Align, Canvas
from game.ui.events import Cursor, MouseButton
from game.ui.fonts import BODY, SMALL
from game.ui.geometry import Point, Rect, clamp
from game.ui.paragraph import shortened
from game.ui.theme import mix
from game.ui.widgets.widget import Interaction, Widget

_ROW = 28
_GUTTER = 14  # room for the scroll bar


class ListItem(NamedTuple):
    icon: str
    text: str
    aside: str = ""


class ListBox(Widget):
    scrolls = True
    scroll_per_notch = 3 * _ROW

    def __init__(self, choose: Callable[[int], None], enter: Callable[[], None]) -> None:
        self._choose = choose
        self._enter = enter
        self._dragging = False
        self._row_height: float = _ROW
        self.show([], "")

    def show(self, lines: Sequence[ListItem], if_empty: str) -> None:
        self.lines, self._if_empty = lines, if_empty
        self.chosen: int | None = None
        self._first = 0.0

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        self._row_height = canvas.target(_ROW)
        return super().place(canvas, rect)

    def row(self, index: int) -> Rect:
        x, y, width, _height = self.rect.inset(4)
        gutter = _GUTTER - 4 if len(self.lines) > self._visible_rows else 0
        return Rect(
            x, y + (index - round(self._first)) * self._row_height, width - gutter, self._row_height
        )

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, hovered = canvas.theme, interaction.pointer and self._index_at(interaction.pointer)
        canvas.rect(self.rect, theme.background, self.radius)
        if not self.lines:
            canvas.text(self._if_empty, self.rect.centre, BODY, theme.muted, Align.CENTRE)
        for index in range(len(self.lines))[round(self._first) :][: self._visible_rows]:
            (icon, text, aside), row = self.lines[index], self.row(index)
            if index in (self.chosen, hovered):
                tint = mix(theme.background, theme.accent, 0.24 if index == self.chosen else 0.08)
                canvas.rect(row, tint, 6)
            ink = theme.accent if icon == "folder" else theme.muted
            canvas.icon(icon, (row.x + 16, row.centre_y), 16, ink)
            text, y = shortened(canvas, text, BODY, row.width - 44), row.centre_y
            room = row.width - 60 - canvas.text(text, (row.x + 34, y), BODY, theme.text)
            aside = shortened(canvas, aside, SMALL, room) if room > 60 else ""
            canvas.text(aside, (row.right - 8, y), SMALL, theme.muted, Align.RIGHT)
        if (hidden := len(self.lines) - self._visible_rows) > 0:
            track = self.rect.inset(4).cut_right(6)[0]
            height = max(24, track.height * self._visible_rows / len(self.lines))
            top = track.y + (track.height - height) * clamp(self._first / hidden)
            canvas.rect(track._replace(y=top, height=height), theme.line, 3)

    def cursor(self, at: Point) -> Cursor:
        return Cursor.ARROW if self._index_at(at) is None else Cursor.HAND

    def press(self, at: Point, button: MouseButton) -> None:
        self._dragging = at[0] > self.row(0).right
        if self._dragging:
            self.drag(at)
        elif (index := self._index_at(at)) is not None:
            self._enter() if index == self.chosen else self._pick(index)

    def drag(self, to: Point) -> None:
        if self._dragging:
            share = (to[1] - self.rect.y) / self.rect.height
            self._scroll_to(share * len(self.lines) - self._visible_rows / 2)

    def scroll(self, at: Point, right: float, down: float, eased: bool = False) -> None:
        self._scroll_to(self._first - down / self._row_height)

    def key(self, chord: str) -> bool:
        by = {
            "Up": -1,
            "Down": 1,
            "PageUp": -self._visible_rows,
            "PageDown": self._visible_rows,
        }.get(chord, 0)
        if by and self.lines:
            index = int(
                clamp(0 if self.chosen is None else self.chosen + by, 0, len(self.lines) - 1)
            )
            self._scroll_to(clamp(self._first, index - self._visible_rows + 1, index))
            self._pick(index)
        return bool(by)

    @property
    def _visible_rows(self) -> int:
        return max(1, int((self.rect.height - 8) // self._row_height))

    def _pick(self, index: int) -> None:
        self.chosen = index
        self._choose(index)

    def _index_at(self, point: Point) -> int | None:
        in_view = range(len(self.lines))[round(self._first) :][: self._visible_rows]
        return next((index for index in in_view if self.row(index).holds(point)), None)

    def _scroll_to(self, first: float) -> None:
        self._first = clamp(first, 0, max(0, len(self.lines) - self._visible_rows))
