"""The home screen: a card for each subject, whose picture plays under the pointer."""

from collections.abc import Callable, Sequence
from functools import cache

from game.algorithms.hanoi.setup import Attempt, Game
from game.i18n import N_, _
from game.playback.document import Document
from game.scenes.fibonacci.preview import draw_preview as fibonacci_preview
from game.scenes.filing.autosave import Autosave
from game.scenes.grid.preview import GridPreview
from game.scenes.hanoi.preview import DEMONSTRATION, HanoiPreview
from game.scenes.hanoi.scene import HanoiScene
from game.scenes.scene import Scene
from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.fonts import BODY, HEADING, Face, Style
from game.ui.geometry import Point, Rect, clamp
from game.ui.paragraph import Paragraph
from game.ui.theme import mix
from game.ui.widgets.buttons import Button, Kind
from game.ui.widgets.groups import Caption
from game.ui.widgets.widget import (
    CONTROL_HEIGHT,
    GAP,
    Cursor,
    Host,
    Interaction,
    Widget,
    place_row,
    wrapped_rows,
)

# Draws a subject in an area, so many seconds into its demonstration.
Preview = Callable[[Canvas, Rect, float], None]

_PADDING = 22
_WIDEST = 1560
_PLAYS_FOR = 8  # seconds after the pointer last moved, so that a window left alone comes to rest


class _Card(Widget):
    """A click anywhere on it does what its first button does."""

    radius = 16

    def __init__(
        self, title: str, blurb: str, preview: Preview, commands: Sequence[Command]
    ) -> None:
        self._title, self._blurb, self._preview = title, blurb, preview
        self._buttons = [Button(commands[0], Kind.PRIMARY), *map(Button, commands[1:])]
        self.picture_height = 0.0
        self._played = self._moved_at = 0.0
        self._pointer: Point | None = None
        self._last_drawn: float | None = None

    def blurb(self, canvas: Canvas, width: float) -> Paragraph:
        return Paragraph(canvas, _(self._blurb), BODY, width - 2 * _PADDING)

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        row, _rest = rect.inset(_PADDING, 24).cut_bottom(CONTROL_HEIGHT)
        return super().place(canvas, rect) + place_row(canvas, self._buttons, row)

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, motion = canvas.theme, canvas.motion
        hovered = interaction.pointer is not None and self.rect.holds(interaction.pointer)
        if interaction.pointer != self._pointer:
            self._pointer, self._moved_at = interaction.pointer, motion.now
        playing = hovered and not motion.reduced and motion.now < self._moved_at + _PLAYS_FOR
        if playing:
            self._played += min(0.1, motion.now - (self._last_drawn or motion.now))
            motion.request_frame()
        self._last_drawn = motion.now if playing else None

        if lit := motion.toward((self, "lit"), hovered):
            canvas.rect(
                self.rect.inset(-2), mix(theme.background, theme.accent, lit), self.radius + 2
            )
        canvas.rect(self.rect, theme.panel, self.radius)
        picture, words = self.rect.cut_top(self.picture_height)
        with canvas.clipped(picture):
            self._preview(canvas, picture.inset(14, 8).moved(0, 8), self._played)
        canvas.text(_(self._title), (words.x + _PADDING, words.y + 26), HEADING, theme.text)
        self.blurb(canvas, words.width).draw(
            canvas, (words.x + _PADDING, words.y + 46), theme.muted
        )

    def cursor(self, at: Point) -> Cursor:
        return Cursor.HAND

    def activate(self, host: Host) -> None:
        self._buttons[0].activate(host)


class _Headline(Widget):
    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, (x, y, width, _height) = canvas.theme, self.rect
        style = Style(Face.STRONG, round(clamp(width / 26, 28, 40)))
        canvas.text(_("Algorithms, one step at a time."), (x, y + 20), style, theme.text)
        motto = _("Play them, pause them, and run them backwards.")
        canvas.text(motto, (x, y + 24 + style.size), BODY._replace(size=17), theme.muted)


class HomeScene(Scene):
    title = N_("Home screen")

    def __init__(
        self,
        show: Callable[[Scene], None],
        autosave: Autosave,
        hanoi: HanoiScene,
        fibonacci: Scene,
        grid: Scene,
    ) -> None:
        def play() -> None:
            show(hanoi)
            if hanoi.timeline.setup == DEMONSTRATION and (own := autosave.saved(hanoi)):
                hanoi.open(own)
            hanoi.play()

        def watch() -> None:
            show(hanoi)
            hanoi.borrow(Document(hanoi.name, Game(DEMONSTRATION, Attempt())))
            hanoi.player.play()

        self._headline = _Headline()
        self._lessons: Callable[[], list[Button]] = list
        self._lessons_label = Caption(N_("Lessons"))
        self._cards = [
            _Card(
                hanoi.title,
                N_(
                    "Solve it by hand, with a hint whenever you want one, or let the bird show you."
                ),
                HanoiPreview(),
                [
                    Command(N_("Play"), play, about=N_("Play it yourself")),
                    Command(
                        N_("Watch"), watch, "bird", about=N_("Watch the bird solve five disks")
                    ),
                ],
            ),
            _Card(
                fibonacci.title,
                N_("Follow every call and return, then see what a little memory saves."),
                fibonacci_preview,
                [Command(N_("Explore"), lambda: show(fibonacci), about=N_("Grow the call tree"))],
            ),
            _Card(
                grid.title,
                N_("Draw walls, grow mazes and race searches against each other."),
                GridPreview(),
                [Command(N_("Open sandbox"), lambda: show(grid), about=N_("Search a grid"))],
            ),
        ]

    def offer_lessons(self, commands: Callable[[], Sequence[Command]]) -> None:
        """They are read from their files only if this screen is shown."""
        self._lessons = cache(lambda: [Button(command) for command in commands()])

    def arrange(self, canvas: Canvas, area: Rect) -> list[Widget]:
        margin = max(24, min(48, area.width * 0.0375), (area.width - _WIDEST) / 2)
        page = area.inset(round(margin), 0)
        gap = 22 if page.width > 1000 else 14
        width = page.columns(len(self._cards), gap)[0].width
        words = (
            46
            + max(card.blurb(canvas, width).height for card in self._cards)
            + 20
            + CONTROL_HEIGHT
            + 24
        )
        rows = wrapped_rows(canvas, [self._lessons_label, *self._lessons()], page.width)
        lessons = len(rows) * (CONTROL_HEIGHT + GAP) + 14
        heading = clamp(page.height * 0.17, 96, 128)
        picture = round(min(width * 0.68, page.height - heading - words - lessons - 32))
        top = round((page.height - heading - picture - words - lessons) * 0.42)
        headline, rest = page.moved(0, top).cut_top(heading)
        placed = self._headline.place(canvas, headline)
        slots = rest._replace(height=picture + words).columns(len(self._cards), gap)
        for card, slot in zip(self._cards, slots, strict=True):
            card.picture_height = picture
            placed += card.place(canvas, slot)
        rest = rest.cut_top(picture + words, 22)[1]
        for row in rows:
            line, rest = rest.cut_top(CONTROL_HEIGHT, GAP)
            placed += place_row(canvas, row, line.moved(-10 * (row is rows[0]), 0))
        return placed
