"""The toolbar's button that names the puzzle, and leads to the screen of all of them."""

from collections.abc import Callable

from game.core.i18n import N_, _
from game.ui.commands import Command

PUZZLES_KEY = "Ctrl+P"


def puzzle_command(title: Callable[[], str], show_screen: Callable[[], None]) -> Command:
    return Command(
        lambda: _("Puzzle: {title}").format(title=title()),
        show_screen,
        "layout-grid",
        (PUZZLES_KEY,),  # the window's own command has this key, so only the tooltip needs it
        about=N_("Choose a puzzle"),
    )


def copy_command(copy: Callable[[], None]) -> Command:
    return Command(
        N_("Copy the puzzle"),
        copy,
        "copy",
        about=N_("Copy it as a line of text, for a friend to paste"),
    )
