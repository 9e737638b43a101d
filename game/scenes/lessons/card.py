"""The card that shows a lesson's page."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from game.files.lessons import Lesson, Page
from game.i18n import N_, _
from game.scenes.workbench.inspector import LessonPanel
from game.ui.canvas import Align, Canvas
from game.ui.commands import Command
from game.ui.fonts import BODY, LABEL, SMALL, Style
from game.ui.geometry import Point, Rect, clamp
from game.ui.motion import GENTLE
from game.ui.paragraph import Paragraph, shortened
from game.ui.theme import CARD_RADIUS, mix
from game.ui.widgets.buttons import Button, Kind, icon_button
from game.ui.widgets.widget import CONTROL_HEIGHT, GAP, Interaction, Widget

_PADDING = 14
_HEADER = 36
_FOOTER = CONTROL_HEIGHT + 18
_SIZES = (15, 14, 13, 12)


@dataclass
class LessonProgress:
    """Where the user is in a lesson, and what they have done on that page."""

    lesson: Lesson
    number: int
    is_bundled: bool  # bundled, so it is translated. A teacher's own is shown as written.
    achieved: bool = False
    tried: set[str] = field(default_factory=set)

    @property
    def page(self) -> Page:
        return self.lesson.pages[self.number]

    @property
    def is_last(self) -> bool:
        return self.number == len(self.lesson.pages) - 1

    @property
    def is_done(self) -> bool:
        page = self.page
        return (self.achieved or not page.until) and (page.answer in self.tried or not page.choices)

    def say(self, text: str) -> str:
        return _(text) if self.is_bundled and any(map(str.isalpha, text)) else text


class _PageLayout:
    """A page's words and choices, laid out from the top at one size of text."""

    def __init__(
        self,
        canvas: Canvas,
        progress: LessonProgress,
        choices: list[Button],
        width: float,
        style: Style,
    ) -> None:
        page, say, y = progress.page, progress.say, 0.0
        self.paragraphs: list[tuple[Paragraph, float]] = []
        heading = Style(style.strong.face, style.size + 2)
        parts = [
            (say(page.title), heading),
            *((part, style) for part in say(page.text).split("\n")),
        ]
        for text, each_style in parts:
            if text:
                self.paragraphs.append((Paragraph(canvas, text, each_style, width, markup=True), y))
                y += self.paragraphs[-1][0].height + style.size - 8
        task = say(page.done if progress.is_done and page.done else page.task)
        self.task = Paragraph(canvas, task.replace("\n", " "), style, width - 42, markup=True)
        self.box = Rect(0, y + 2, width, self.task.height + 14 if task else 0)
        self.slots: list[Rect] = []
        x, y = 0.0, self.box.bottom + GAP
        for button in [] if progress.is_done else choices:
            needed = min(width, max(56, button.width(canvas)))
            if x + needed > width:
                x, y = 0, y + CONTROL_HEIGHT + 6
            self.slots.append(Rect(x, y, needed, CONTROL_HEIGHT))
            x += needed + 6
        self.height = (self.slots[-1] if self.slots else self.box).bottom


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
        self.cards, self.start = progress.page.cards, progress.page.document.content
        self._back, self._next = Button(back), Button(onward, padding=20)
        self._leave = icon_button(leave, Kind.FLAT)
        self._choices = [
            Button(
                Command(
                    partial(progress.say, choice),
                    partial(choose, choice),
                    why_not=partial(self._why_not, choice),
                    about=N_("Choose this answer"),
                )
            )
            for choice in progress.page.choices
        ]
        for button in *self._choices, self._next:
            button.focused_first = True
        self._scrolled = 0.0
        self._page_layout: _PageLayout
        self._body = Rect()

    def height_within(self, canvas: Canvas, width: float, room: float, most: float) -> float:
        for size in _SIZES[width < 340 :]:
            style = BODY._replace(size=size)
            self._page_layout = _PageLayout(
                canvas, self._progress, self._choices, width - 2 * _PADDING, style
            )
            if (height := _HEADER + self._page_layout.height + _FOOTER) <= room:
                break
        return min(height, most)

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        footer, body = rect.inset(_PADDING, 0).cut_top(_HEADER)[1].cut_bottom(_FOOTER)
        self._body, row = body, footer.with_height(CONTROL_HEIGHT)
        self._scrolled = clamp(self._scrolled, 0, max(0, self._page_layout.height - body.height))
        self.focusable = self._page_layout.height > body.height + 1
        self._next.kind = Kind.PRIMARY if self._progress.is_done else Kind.RAISED
        placed = super().place(canvas, rect)
        for button, slot in zip(self._choices, self._page_layout.slots, strict=False):
            if (spot := slot.moved(body.x, body.y - self._scrolled)).kept_in(
                body.inset(-1)
            ) == spot:
                placed += button.place(canvas, spot)
        return [
            *placed,
            *self._back.place(canvas, row.cut_left(self._back.width(canvas))[0]),
            *self._next.place(canvas, row.cut_right(self._next.width(canvas))[0]),
            *self._leave.place(canvas, Rect(rect.right - 38, rect.y + 5, 32, 30)),
        ]

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, progress, sheet, body = canvas.theme, self._progress, self._page_layout, self._body
        canvas.rect(self.rect, theme.panel, self.radius)
        canvas.outline(self.rect, mix(theme.panel, theme.accent, 0.55), self.radius)
        count, y = f"{progress.number + 1} / {len(progress.lesson.pages)}", self.rect.y + 21
        room = (
            body.width
            - 38
            - canvas.text(count, (body.right - 30, y), SMALL, theme.muted, Align.RIGHT)
        )
        title = shortened(canvas, progress.say(progress.lesson.title).upper(), LABEL, room)
        canvas.text(title, (body.x, y), LABEL, theme.accent)

        top, box = body.y - self._scrolled, sheet.box.moved(body.x, body.y - self._scrolled)
        done = canvas.motion.toward((self, "done"), progress.is_done, GENTLE)
        with canvas.clipped(body):
            for words, down in sheet.paragraphs:
                words.draw(canvas, (body.x, top + down), theme.text)
            if box.height:
                color = mix(theme.accent, theme.good, done)
                canvas.rect(box, theme.tint(color), 8)
                icon = "circle-check" if progress.is_done else "circle"
                canvas.icon(icon, (box.x + 17, box.y + 17), 16, color)
                sheet.task.draw(canvas, (box.x + 33, box.y + 7), theme.text)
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

    def _why_not(self, choice: str) -> str | None:
        return _("You have tried that one.") if choice in self._progress.tried else None
