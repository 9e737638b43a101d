"""The card that shows a lesson's page."""

from collections.abc import Callable, Collection
from functools import partial

from game.core.i18n import N_, _, language
from game.ui.canvas import Align, Canvas
from game.ui.commands import Command
from game.ui.fonts import BODY, LABEL, SMALL
from game.ui.geometry import Point, Rect, clamp
from game.ui.paragraph import shortened
from game.ui.theme import CARD_RADIUS, mix
from game.ui.widgets.buttons import Button, Kind, icon_button
from game.ui.widgets.text_field import TextField
from game.ui.widgets.widget import Interaction, Widget, place_row, row_width
from game.workbench.inspector import LessonPanel
from game.workbench.lessons.page_layout import ChoiceButton, PageLayout
from game.workbench.lessons.progress import LessonProgress

_PADDING = 14
_SIZES = (15, 14, 13, 12)
_FOR_FEEDBACK = 24


def _bars(canvas: Canvas) -> tuple[float, float]:
    """Returns the heights of the header and the footer. A small screen has only a header."""
    return (48, 6) if canvas.is_compact else (36, 50)


class LessonCard(LessonPanel):
    """The card that shows a page. Its text shrinks to fit, and scrolls if that isn't enough."""

    radius = CARD_RADIUS
    scrolls = True
    scroll_per_notch = 40

    def __init__(
        self,
        progress: LessonProgress,
        choose: Callable[[str], None],
        back: Command,
        onward: Command,
        leave: Command,
    ) -> None:
        self._progress = progress
        self.cards = progress.page.cards
        self._back, self._next = Button(back), Button(onward, padding=20)
        self._leave = icon_button(leave, Kind.FLAT)

        def switch() -> None:
            self.shows_cards = not self.shows_cards

        self._cards_icon = icon_button(Command(N_("Show this page’s cards"), switch, "panel-right"))
        self.cards_switch = Button(Command(N_("Back to the page"), switch, "chevron-left"))
        self._choose = choose
        self._field = TextField("", N_("Type your answer"), self._submit)
        self._field.placeholder = N_("Your answer")
        self._controls: list[Widget] = [
            ChoiceButton(
                Command(
                    partial(progress.say, choice),
                    partial(choose, choice),
                    why_not=partial(self._why_not, choice),
                    about=N_("Choose this answer"),
                )
            )
            for choice in progress.page.choices
        ] or [self._field, Button(Command(N_("Answer"), self._submit))]
        for control in *self._controls, self._next:
            control.focused_first = True
        self._feedback = ""
        self._scrolled = 0.0
        self._first_heights: dict[object, float] = {}
        self._page_layout: PageLayout
        self._body = Rect()

    @property
    def hidden(self) -> Collection[str]:
        return () if self._progress.is_done else self._progress.page.hidden

    def first_height(self, canvas: Canvas, width: float) -> float:
        if (key := (width, language())) not in self._first_heights:
            self._first_heights[key] = self.height_within(canvas, width, 1e4, 1e4) + _FOR_FEEDBACK
        return self._first_heights[key]

    def height_within(self, canvas: Canvas, width: float, room: float, most: float) -> float:
        for size in _SIZES[1:2] if canvas.is_compact else _SIZES[width < 340 :]:
            style = BODY._replace(size=size)
            self._page_layout = PageLayout(
                canvas, self._progress, self._controls, width - 2 * _PADDING, style
            )
            if (height := self._page_layout.height + sum(_bars(canvas))) <= room:
                break
        return min(height, most)

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        header, foot = _bars(canvas)
        footer, body = rect.inset(_PADDING, 0).cut_top(header)[1].cut_bottom(foot)
        self._body, row = body, footer.with_height(canvas.control_height)
        if self._feedback != self._progress.feedback:  # it is at the foot of the page
            self._feedback, self._scrolled = self._progress.feedback, self._page_layout.height
        self._scrolled = clamp(self._scrolled, 0, max(0, self._page_layout.height - body.height))
        self.focusable = self._page_layout.height > body.height + 1
        self._next.kind = Kind.PRIMARY if self._progress.is_done else Kind.RAISED
        placed = super().place(canvas, rect)
        for button, slot in zip(self._controls, self._page_layout.slots, strict=False):
            if (spot := slot.moved(body.x, body.y - self._scrolled)).kept_in(
                body.inset(-1)
            ) == spot:
                placed += button.place(canvas, spot)
        for part in placed[1:]:
            part.scrolled_by = self
        self._back.labelled = not canvas.is_compact
        if canvas.is_compact:
            bar = rect.inset(4).cut_top(canvas.control_height)[0]
            right = [*[self._cards_icon] * self.offers_cards, self._next, self._leave]
            placed += place_row(canvas, [self._back], bar)
            return placed + place_row(
                canvas, right, bar.cut_right(row_width(canvas, right, 4))[0], 4
            )
        corner = Rect.around((rect.right - 24, rect.y + 22), canvas.target(32), canvas.target(30))
        return [
            *placed,
            *self._back.place(canvas, row.cut_left(self._back.width(canvas))[0]),
            *self._next.place(canvas, row.cut_right(self._next.width(canvas))[0]),
            *self._leave.place(canvas, corner),
        ]

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, progress, sheet, body = canvas.theme, self._progress, self._page_layout, self._body
        canvas.rect(self.rect, theme.panel, self.radius)
        canvas.outline(self.rect, mix(theme.panel, theme.accent, 0.55), self.radius)
        count, y = f"{progress.number + 1} / {len(progress.lesson.pages)}", self.rect.y + 21
        if canvas.is_compact:
            canvas.text(count, (self._back.rect.right + 10, y + 5), SMALL, theme.muted)
        else:
            used = canvas.text(count, (body.right - 30, y), SMALL, theme.muted, Align.RIGHT)
            title = progress.say(progress.lesson.title).upper()
            title = shortened(canvas, title, LABEL, body.width - 38 - used)
            canvas.text(title, (body.x, y), LABEL, theme.accent)

        with canvas.clipped(body):
            sheet.draw(canvas, (body.x, body.y - self._scrolled))
        if (hidden := sheet.height - body.height) > 1:
            height = body.height * body.height / sheet.height
            down = (body.height - height) * self._scrolled / hidden
            canvas.rect(Rect(body.right + 5, body.y + down, 4, height), theme.muted, 2)

    def scroll(self, at: Point, right: float, down: float, eased: bool = False) -> None:
        self._scrolled -= down

    def key(self, chord: str) -> bool:
        notches = {"Up": 1, "Down": -1}.get(chord, 0)
        self.scroll(self.rect.centre, 0, notches * self.scroll_per_notch)
        return bool(notches)

    def _submit(self) -> None:
        if self._field.text.strip():
            self._choose(self._field.text)
            self._field.fill(self._field.text)

    def _why_not(self, choice: str) -> str | None:
        return _("You have tried that one.") if choice in self._progress.tried else None
