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
from game.workbench.inspector import Extent, LessonPanel
from game.workbench.lessons.page_layout import ChoiceButton, PageLayout
from game.workbench.lessons.progress import LessonProgress

_PADDING = 14
_SIZES = (15, 14, 13, 12)
_FOR_FEEDBACK = 24
_LINE = 24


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
        self._more = Button(Command(N_("Show more"), self._show_more, "chevron-down"))
        self._handle = icon_button(
            Command(
                lambda: _("Back to the page") if self._is_away else _("Show more of the stage"),
                self._pull_handle,
                lambda: "chevron-up" if self._is_away else "chevron-down",
            )
        )
        self._choose = choose
        self._field = TextField("", N_("Type your answer"), self._submit)
        self._field.placeholder = N_("Your answer")
        self._controls: list[Widget] = [
            ChoiceButton(
                Command(
                    partial(progress.say, choice),
                    partial(choose, choice),
                    why_not=partial(self._why_not, choice),
                )
            )
            for choice in progress.page.choices
        ] or [self._field, Button(Command(N_("Answer"), self._submit))]
        for control in *self._controls, self._next:
            control.focused_first = True
        self._news = progress.feedback, progress.is_done
        self._scrolled = 0.0
        self._first_heights: dict[object, float] = {}
        self._page_layout: PageLayout
        self._body = self._view = Rect()

    @property
    def hidden(self) -> Collection[str]:
        return () if self._progress.is_done else self._progress.page.hidden

    @property
    def _is_away(self) -> bool:
        return self.extent is Extent.HIDDEN

    def place_handle(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        has_news = self._news != (self._progress.feedback, self._progress.is_done)
        self._handle.kind = Kind.PRIMARY if has_news and self._is_away else Kind.RAISED
        return self._handle.place(canvas, rect)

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
        if self._news != (news := (self._progress.feedback, self._progress.is_done)):
            self._news, self._scrolled = news, self._page_layout.height  # it is at the foot
        overflow = max(0, self._page_layout.height - body.height)
        self._scrolled, self.focusable = clamp(self._scrolled, 0, overflow), overflow > 1
        more, self._view = [], body
        if self._scrolled < overflow - 1:
            slot, self._view = body.cut_bottom(canvas.control_height, 4)
            more = self._more.place(canvas, slot)
        self._next.kind = Kind.PRIMARY if self._progress.is_done else Kind.RAISED
        placed = super().place(canvas, rect)
        for button, slot in zip(self._controls, self._page_layout.slots, strict=False):
            spot = slot.moved(body.x, body.y - self._scrolled)
            if spot.kept_in(self._view.inset(-1)) == spot:
                placed += button.place(canvas, spot)
        for part in *placed[1:], *more:
            part.scrolled_by = self
        self._back.labelled = not canvas.is_compact
        if canvas.is_compact:
            bar = rect.inset(4).cut_top(canvas.control_height)[0]
            right = [*[self._cards_icon] * self.offers_cards, self._next, self._leave]
            placed += place_row(canvas, [self._back], bar)
            placed += place_row(canvas, right, bar.cut_right(row_width(canvas, right, 4))[0], 4)
            return placed + more
        corner = Rect.around((rect.right - 24, rect.y + 22), canvas.target(32), canvas.target(30))
        return [
            *placed,
            *self._back.place(canvas, row.cut_left(self._back.width(canvas))[0]),
            *self._next.place(canvas, row.cut_right(self._next.width(canvas))[0]),
            *self._leave.place(canvas, corner),
            *more,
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

        with canvas.clipped(self._view):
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

    def _show_more(self) -> None:
        if self.may_grow and self.extent is Extent.USUAL:
            self.extent = Extent.WHOLE
            return
        top, edge = self._scrolled, self._scrolled + self._view.height
        cut = [slot.y for slot in self._page_layout.slots if top < slot.y and edge < slot.bottom]
        self._scrolled = min([max(edge - _LINE, top + _LINE), *cut])  # it passes no control by

    def _pull_handle(self) -> None:
        if self.extent is Extent.WHOLE:  # the reader needs the question beside the stage
            self._scrolled = self._page_layout.height
        self.extent = Extent.HIDDEN if self.extent is Extent.USUAL else Extent.USUAL

    def _submit(self) -> None:
        if self._field.text.strip():
            self._choose(self._field.text)
            self._field.fill(self._field.text)

    def _why_not(self, choice: str) -> str | None:
        return _("You have tried that one.") if choice in self._progress.tried else None
