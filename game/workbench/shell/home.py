"""The home screen: a card for each subject, whose picture plays under the pointer."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial

from game.core.i18n import N_, _
from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.events import Cursor
from game.ui.fonts import BODY, HEADING, SMALL, Face, Style
from game.ui.geometry import Point, Rect, clamp
from game.ui.paragraph import Paragraph
from game.ui.theme import mix
from game.ui.widgets.buttons import Button, Kind
from game.ui.widgets.groups import Caption, Strip
from game.ui.widgets.menus import Dropdown, Menu
from game.ui.widgets.widget import (
    GAP,
    Host,
    Interaction,
    Widget,
    place_row,
    row_width,
    wrapped_rows,
)
from game.workbench.manager import SceneManager
from game.workbench.navigation import PUZZLES_KEY, PuzzleLinks
from game.workbench.scene import Scene
from game.workbench.tab import HomeActions, Preview, Tab

_HEADLINE = N_("Algorithms, one step at a time.")
_MOTTO, _MOTTO_STYLE = N_("Play them, pause them, and run them backwards."), BODY._replace(size=17)
_PADDING = 22
_WIDEST_PAGE = 1560
_PLAYS_FOR = 8  # seconds after the pointer last moved, so that a window left alone comes to rest


class _HomeCard(Widget):
    """A subject's card. A click anywhere on it does what its first button does."""

    radius = 16

    def __init__(
        self, title: str, summary: str, preview: Preview, commands: Sequence[Command]
    ) -> None:
        self._title, self._summary, self._preview = title, summary, preview
        self._buttons = [Button(commands[0], Kind.PRIMARY), *map(Button, commands[1:])]
        self._strip, self._top = Strip(self._buttons), Rect()
        self.picture_height = 0.0
        self._preview_seconds = self._moved_at = 0.0
        self._pointer: Point | None = None
        self._last_drawn: float | None = None

    def summary(self, canvas: Canvas, width: float) -> Paragraph:
        if canvas.is_compact:
            return Paragraph(canvas, _(self._summary), SMALL, width)
        return Paragraph(canvas, _(self._summary), BODY, width - 2 * _PADDING)

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        if canvas.is_compact:
            inside = rect.inset(12, 10)
            foot, self._top = inside.cut_bottom(self._strip.height(canvas, inside.width), 4)
            return super().place(canvas, rect) + self._strip.place(canvas, foot)[1:]
        row, _rest = rect.inset(_PADDING, 24).cut_bottom(canvas.control_height)
        return super().place(canvas, rect) + place_row(canvas, self._buttons, row)

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, motion = canvas.theme, canvas.motion
        hovered = interaction.pointer is not None and self.rect.holds(interaction.pointer)
        if interaction.pointer != self._pointer:
            self._pointer, self._moved_at = interaction.pointer, motion.now
        playing = hovered and not motion.reduced and motion.now < self._moved_at + _PLAYS_FOR
        if playing:
            self._preview_seconds += min(0.1, motion.now - (self._last_drawn or motion.now))
            motion.request_frame()
        self._last_drawn = motion.now if playing else None

        if lit := motion.toward((self, "lit"), hovered):
            canvas.rect(
                self.rect.inset(-2), mix(theme.background, theme.accent, lit), self.radius + 2
            )
        canvas.rect(self.rect, theme.panel, self.radius)
        if canvas.is_compact:
            self._draw_compact(canvas)
            return
        picture, words = self.rect.cut_top(self.picture_height)
        with canvas.clipped(picture):
            self._preview(canvas, picture.inset(14, 8).moved(0, 8), self._preview_seconds)
        canvas.text(_(self._title), (words.x + _PADDING, words.y + 26), HEADING, theme.text)
        self.summary(canvas, words.width).draw(
            canvas, (words.x + _PADDING, words.y + 46), theme.muted
        )

    def _draw_compact(self, canvas: Canvas) -> None:
        """The picture stands beside the words or above them, if there is room for it."""
        if canvas.is_upright:
            picture, words = self._top.cut_right(self._top.width * 0.4, 8)
        else:
            needed = 28 + self.summary(canvas, self._top.width).height
            words, picture = self._top.cut_bottom(min(needed, self._top.height))
        if picture.height >= 56:
            with canvas.clipped(picture):
                self._preview(canvas, picture, self._preview_seconds)
        style = HEADING._replace(size=17)
        canvas.text(_(self._title), (words.x, words.y + 12), style, canvas.theme.text)
        if (summary := self.summary(canvas, words.width)).height <= words.height - 24:
            summary.draw(canvas, (words.x, words.y + 26), canvas.theme.muted)

    def cursor(self, at: Point) -> Cursor:
        return Cursor.HAND

    def activate(self, host: Host) -> None:
        self._buttons[0].activate(host)


class _Headline(Widget):
    def room_beside(self, canvas: Canvas, width: float) -> float:
        words = canvas.measure(_(_HEADLINE), _headline_style(width))
        return width - max(words, canvas.measure(_(_MOTTO), _MOTTO_STYLE))

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, (x, y, width, _height) = canvas.theme, self.rect
        style = _headline_style(width)
        canvas.text(_(_HEADLINE), (x, y + 20), style, theme.text)
        canvas.text(_(_MOTTO), (x, y + 24 + style.size), _MOTTO_STYLE, theme.muted)


def _headline_style(width: float) -> Style:
    return Style(Face.STRONG, round(clamp(width / 26, 28, 40)))


class HomeScene(Scene):
    title = N_("Home screen")

    def __init__(
        self,
        scenes: SceneManager,
        tabs: Sequence[Tab],
        puzzles: PuzzleLinks,
        lessons: Callable[[], Sequence[Command]],
    ) -> None:
        """The lessons' files are read only if this screen is shown."""
        self._headline = _Headline()
        self._puzzles = puzzles
        self.puzzles_command = Command(
            N_("Puzzles"),
            puzzles.show_screen,
            "layout-grid",
            (PUZZLES_KEY,),
            about=N_("Choose a puzzle"),
        )
        self._puzzles_button = Button(self.puzzles_command)
        self._lessons = cache(lambda: [Button(command) for command in lessons()])
        self._lessons_menu = Dropdown(
            N_("Lessons"), lambda at: Menu([lessons()], at), N_("Lessons")
        )
        self._lessons_label = Caption(N_("Lessons"))
        commands: dict[str, list[Command]] = defaultdict(list)
        for tab in tabs:
            bench = scenes.benches[tab.scenes[0].name]
            home = HomeActions(partial(scenes.show, bench), partial(scenes.autosave.saved, bench))
            commands[tab.title] += tab.commands(bench.controller, home)
        self._cards = [
            _HomeCard(tab.title, tab.summary, tab.make_preview(), commands[tab.title])
            for tab in tabs
            if tab.make_preview
        ]

    def _arrange_compact(self, canvas: Canvas, page: Rect) -> list[Widget]:
        stars, resume = self._puzzles.summary()
        games = Strip(
            [self._puzzles_button, self._lessons_menu, stars, *([resume] if resume else [])]
        )
        row, rest = page.cut_top(games.height(canvas, page.width), GAP)
        placed, count = games.place(canvas, row), len(self._cards)
        height = (rest.height + GAP) / count - GAP
        rows = [rest.moved(0, n * (height + GAP)).cut_top(height)[0] for n in range(count)]
        slots = rows if canvas.is_upright else rest.columns(count, GAP)
        for card, slot in zip(self._cards, slots, strict=True):
            placed += card.place(canvas, slot)
        return placed

    def arrange(self, canvas: Canvas, area: Rect) -> list[Widget]:
        if canvas.is_compact:
            return self._arrange_compact(canvas, area.inset(GAP))
        margin = max(24, min(48, area.width * 0.0375), (area.width - _WIDEST_PAGE) / 2)
        page = area.inset(round(margin), 0)
        gap = 22 if page.width > 1000 else 14
        width = page.columns(len(self._cards), gap)[0].width
        words = (
            46
            + max(card.summary(canvas, width).height for card in self._cards)
            + 20
            + canvas.control_height
            + 24
        )
        rows = wrapped_rows(canvas, [self._lessons_label, *self._lessons()], page.width)
        lessons = len(rows) * (canvas.control_height + GAP) + 14
        stars, resume = self._puzzles.summary()
        games = [stars, self._puzzles_button, *([resume] if resume else [])]
        is_beside = self._headline.room_beside(canvas, page.width) > row_width(canvas, games) + 24
        heading = clamp(page.height * 0.17, 96 if is_beside else 86, 128) + (0 if is_beside else 36)
        picture = round(min(width * 0.68, page.height - heading - words - lessons - 32))
        top = round((page.height - heading - picture - words - lessons) * 0.42)
        headline, rest = page.moved(0, top).cut_top(heading)
        placed = self._headline.place(canvas, headline)
        slot = headline.cut_bottom(canvas.control_height + 12)[0].cut_top(canvas.control_height)[0]
        if is_beside:
            slot = slot._replace(y=headline.y + 22).cut_right(row_width(canvas, games))[0]
        placed += place_row(canvas, games, slot)
        slots = rest._replace(height=picture + words).columns(len(self._cards), gap)
        for card, slot in zip(self._cards, slots, strict=True):
            card.picture_height = picture
            placed += card.place(canvas, slot)
        rest = rest.cut_top(picture + words, 22)[1]
        for row in rows:
            line, rest = rest.cut_top(canvas.control_height, GAP)
            placed += place_row(canvas, row, line.moved(-10 * (row is rows[0]), 0))
        return placed
