"""What a scene may ask of the rest of the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from game.core.document import Document
from game.core.files.records import Best
from game.core.files.source import Source
from game.core.i18n import N_, _
from game.core.waiting_work import WaitingWork
from game.ui.canvas import Align, Canvas
from game.ui.commands import Command
from game.ui.fonts import BODY
from game.ui.services import Services
from game.ui.widgets.buttons import Button, interaction_fill
from game.ui.widgets.widget import Interaction, Widget

PUZZLES_KEY = "Ctrl+P"
_SPACES = {"grid": N_("Grid"), "graph": N_("Graph")}


class Navigation(Protocol):
    def is_showing(self, scene: str) -> bool: ...

    def show_named(self, scene: str) -> None: ...

    def resume(self, scene: str) -> None:
        """Brings back a scene's autosave, if it has not been shown yet."""

    def leave_lesson(self) -> None: ...

    def open_document(self, document: Document[Any], file: Path | None, note: str = "") -> None:
        """Shows a document in its scene. `file` is the user's file that it came from."""

    def open_text(self, text: str) -> None:
        """Opens a text as if it had been pasted."""

    def paste(self) -> None: ...

    def ask_to_open(self) -> None: ...

    def ask_to_save(self, suffix: str) -> None: ...

    def ask_for_file(self, title: str, use: Callable[[Source], None]) -> None: ...

    def ask_for_new_file(self, title: str, new: Source, use: Callable[[Source], None]) -> None:
        """Writes the new file where the user says, and then uses it."""


class PuzzleLinks(Protocol):
    """A puzzle's key is the name of its record."""

    @property
    def waiting(self) -> WaitingWork: ...

    def show_screen(self) -> None: ...

    def title(self, key: str) -> str | None:
        """Returns the title of one of our puzzles, or None for any other."""

    def next_after(self, key: str) -> Command | None:
        """Returns a command that opens the puzzle to play next, if this is one of ours."""

    def best(self, key: str) -> Best | None: ...

    def submit(self, key: str, result: Best, most_stars: int = ...) -> bool:
        """Records a win, and says whether it is a new best. Help lowers `most_stars`."""

    def streak_note(self, key: str) -> str:
        """Returns a sentence about the days in a row, if this is today's puzzle."""

    def sharing(self, key: str) -> list[Command]:
        """Returns a command that shares the best result, if this is today's puzzle."""

    def note_playing(self, key: str) -> None:
        """Makes this the game that Continue goes back to."""

    def refresh(self) -> None:
        """Reads the bests that another copy of the program has set."""

    def summary(self) -> tuple[Widget, Widget | None]:
        """Returns the count of stars and any button to continue with, for the home screen."""


class SpaceSwitch(Button):
    """Goes between the two scenes of Pathfinding. It shows both names, and lights this one's."""

    def __init__(self, navigation: Navigation, scene: str) -> None:
        self._scene, other = scene, next(name for name in _SPACES if name != scene)
        about = N_("Search a grid") if other == "grid" else N_("Search a graph with named nodes")
        super().__init__(
            Command(_SPACES[other], partial(navigation.show_named, other), about=about)
        )

    def width(self, canvas: Canvas) -> float:
        return sum(canvas.measure(_(label), BODY.strong) + 20 for label in _SPACES.values())

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, rest = canvas.theme, self.rect
        canvas.rect(rest, interaction_fill(theme.raised, theme, interaction), self.radius)
        for name, label in _SPACES.items():
            half, rest = rest.cut_left(canvas.measure(_(label), BODY.strong) + 20)
            style, ink = BODY, theme.muted
            if name == self._scene:
                canvas.rect(half, theme.accent, self.radius)
                style, ink = BODY.strong, theme.on_accent
            canvas.text(_(label), half.centre, style, ink, Align.CENTRE)


def puzzle_command(title: Callable[[], str], puzzles: PuzzleLinks) -> Command:
    """Returns the toolbar's command that names the puzzle, and leads to all the others."""
    return Command(
        lambda: _("Puzzle: {title}").format(title=title()),
        puzzles.show_screen,
        "layout-grid",
        (PUZZLES_KEY,),  # the window's own command has this key, so only the tooltip needs it
        about=N_("Choose a puzzle"),
    )


def copy_command(services: Services, line: Callable[[], Callable[[], str]]) -> Command:
    """`line` gives a function that writes the puzzle as it is now, on any thread."""
    return Command(
        N_("Copy the puzzle"),
        lambda: services.copy(
            line(),
            _("Copied the puzzle. A friend can paste it into Stepwell."),
            _("There is no clipboard here."),
        ),
        "copy",
        about=N_("Copy it as a line of text, for a friend to paste"),
    )
