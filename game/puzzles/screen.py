"""The screen on which a puzzle is its picture and its stars."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property, partial
from random import Random

from game.core.document import Document
from game.core.i18n import N_, _, ngettext
from game.puzzles.catalogue import NamedPuzzle, puzzle_of_the_day
from game.puzzles.gallery import Gallery, StarTally, Tile
from game.puzzles.maker import PuzzleMaker
from game.puzzles.progress import Progress
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.solver import Solver
from game.subjects.hanoi.model.timeline import Attempt, Game, HanoiSetup
from game.ui.canvas import Canvas
from game.ui.commands import Command, Section
from game.ui.fonts import BODY, Face, Style
from game.ui.geometry import Rect, clamp
from game.ui.services import Services
from game.ui.widgets.buttons import Button, Kind
from game.ui.widgets.menus import Dropdown, menu
from game.ui.widgets.toolbar import Toolbar
from game.ui.widgets.widget import (
    GAP,
    Interaction,
    Widget,
    place_row,
    row_width,
    wrapped_rows,
)
from game.workbench.scene import Scene
from game.workbench.zoomable import ARROWS

_TITLE = Style(Face.STRONG, 28)
_WIDEST_PAGE = 1560
# The disks and the least par of each difficulty.
_SCRAMBLES = {N_("Easy"): (3, 5), N_("Medium"): (5, 20), N_("Hard"): (6, 48)}
_ARROW_LABELS = {
    "Left": N_("The puzzle before"),
    "Right": N_("The next puzzle"),
    "Up": N_("The puzzle above"),
    "Down": N_("The puzzle below"),
}


class _Title(Widget):
    def width(self, canvas: Canvas) -> float:
        return canvas.measure(_(PuzzleScreen.title), _TITLE) + 12

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        at = self.rect.x, self.rect.centre_y
        canvas.text(_(PuzzleScreen.title), at, _TITLE, canvas.theme.text)


class _Streak(Widget):
    def __init__(self, progress: Progress) -> None:
        self._progress = progress

    def width(self, canvas: Canvas) -> float:
        return canvas.measure(text, BODY) + 36 if (text := self._text()) else 0

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        if text := self._text():
            x, y = self.rect.x, self.rect.centre_y
            canvas.icon("calendar", (x + 12, y), 16, canvas.theme.accent)
            canvas.text(text, (x + 28, y), BODY, canvas.theme.text)

    def _text(self) -> str:
        if not (solved := self._progress.days_solved):
            return ""
        text = _("Daily puzzles: {solved:,} solved, {streak:,} in a row")
        return text.format(solved=solved, streak=self._progress.streak)


class PuzzleScreen(Scene):
    title = N_("Puzzles")

    def __init__(self, progress: Progress, services: Services) -> None:
        self._progress = progress
        self._host = host = services.host
        self._random = Random()
        self._maker: PuzzleMaker | None = None
        self._services = services
        self._heading = [_Title(), StarTally(progress), _Streak(progress)]
        self.gallery = Gallery(progress, lambda: host.focused)
        make = Command(N_("Make your own"), self._make, "pencil", ("M",))
        daily = Command(
            N_("Today’s puzzle"),
            lambda: progress.play(_todays()),
            lambda: "circle-check" if progress.has_solved(date.today()) else "calendar",
            ("D",),
            about=N_("A new puzzle each day, the same for everyone"),
        )
        scrambles = [
            Command(
                label,
                partial(self._scramble, *size),
                keys=(str(number),),
                about=partial(_about, size[0]),
            )
            for number, (label, size) in enumerate(_SCRAMBLES.items(), 1)
        ]
        resume = replace(progress.resume, keys=("Enter",))
        self._buttons: list[Widget] = [
            Button(make),
            Dropdown(
                N_("Build a tower from disks in random places"), menu(scrambles), N_("Random start")
            ),
            Button(daily),
            Button(resume, Kind.PRIMARY),
        ]
        self._toolbar = Toolbar(host, [self._buttons[at] for at in (2, 3, 1, 0)], ())  # on a phone
        arrows = [
            Command(_ARROW_LABELS[key], partial(self._move_focus, *way), keys=(key,), repeats=True)
            for key, way in ARROWS.items()
        ]
        self._shortcuts = Section(self.title, [resume, daily, *scrambles, make, *arrows])

    @property
    def shortcuts(self) -> Sequence[Section]:
        return [self._shortcuts]

    def arrange(self, canvas: Canvas, area: Rect) -> list[Widget]:
        if canvas.is_compact:
            row, rest = area.inset(GAP, 0).cut_top(GAP)[1].cut_top(canvas.control_height, GAP)
            placed = []
            for tallies in wrapped_rows(canvas, self._heading[1:], rest.width):
                line, rest = rest.cut_top(24)
                placed += place_row(canvas, tallies, line)
            page = rest._replace(width=rest.width + GAP)
            return self._toolbar.place(canvas, row) + placed + self.gallery.place(canvas, page)
        margin = round(max(clamp(area.width / 40, 20, 32), (area.width - _WIDEST_PAGE) / 2))
        page = area.inset(margin, 0).cut_top(clamp(area.height / 32, 12, 24))[1]
        row, rest = page.cut_top(canvas.control_height, GAP)
        placed = place_row(canvas, self._heading, row)
        if row_width(canvas, [*self._heading, *self._buttons]) <= row.width:
            placed += place_row(
                canvas, self._buttons, row.cut_right(row_width(canvas, self._buttons))[0]
            )
        else:
            for buttons in wrapped_rows(canvas, self._buttons, page.width):
                row, rest = rest.cut_top(canvas.control_height, GAP)
                placed += place_row(canvas, buttons, row)
        return placed + self.gallery.place(canvas, rest._replace(width=rest.width + 20))

    def _move_focus(self, right: int, down: int) -> None:
        """The first press goes to the puzzle that is next to play."""
        gallery, focused = self.gallery, self._host.focused
        if isinstance(focused, Tile):
            self._host.focused = gallery.neighbour(focused, right, down)
        else:
            current = (tile for tile in gallery.tiles if tile.puzzle is gallery.current)
            self._host.focused = next(current, gallery.tiles[0])

    def _make(self) -> None:
        self._maker = self._maker or PuzzleMaker(self._progress, self._services)
        self._host.open(self._maker)

    def _scramble(self, disks: int, least_par: int) -> None:
        puzzle = Puzzle.parse(disks=disks).scrambled(self._random)
        while Solver(puzzle).par < least_par:
            puzzle = puzzle.scrambled(self._random)
        self._progress.open(Document("hanoi", Game(HanoiSetup(puzzle), Attempt(scrambled=True))))


def _todays() -> NamedPuzzle:
    return puzzle_of_the_day(date.today())


def _about(disks: int) -> str:
    return ngettext(
        "{count} disk in a random place", "{count} disks in random places", disks
    ).format(count=disks)


class Puzzles(Progress):
    """This is what the scenes know as their `PuzzleLinks`."""

    def show_screen(self) -> None:
        self.refresh()
        self._scenes.show(self.screen)

    def summary(self) -> tuple[Widget, Widget | None]:
        stars, resume = self._home_widgets
        return stars, resume if self.has_begun else None

    @cached_property
    def screen(self) -> PuzzleScreen:
        return PuzzleScreen(self, self._services)

    @cached_property
    def _home_widgets(self) -> tuple[Widget, Widget]:
        return StarTally(self), Button(self.resume, Kind.PRIMARY)
