"""The Function menu, which the two scenes of the call tree share."""

from collections.abc import Callable, Sequence
from functools import partial

from game.core.document import Document
from game.core.i18n import N_, _
from game.student.files import FunctionExample, function_examples
from game.ui.commands import Command
from game.ui.widgets.column_menu import ColumnMenu, Group
from game.ui.widgets.menus import Dropdown
from game.ui.widgets.widget import Widget
from game.workbench.navigation import Navigation

FIBONACCI = N_("Fibonacci")


def function_menu(
    navigation: Callable[[], Navigation],
    title: Callable[[], str],
    more: Callable[[], Sequence[Group]] = tuple,
) -> Dropdown:
    """`title` names the function on show, and `more` gives the groups that only its scene has."""

    def choice(example: FunctionExample) -> Command:
        return Command(
            example.title,
            lambda: navigation().open(Document("trace", example.setup), None),
            chosen=lambda: title() == _(example.title),
            about=example.about,
        )

    def popup(anchor: Widget) -> Widget:
        show = navigation().show_named
        fibonacci = Command(
            FIBONACCI, partial(show, "fibonacci"), chosen=lambda: title() == _(FIBONACCI)
        )
        own = [
            Command(N_("Open a Python file…"), navigation().ask_to_open, "folder-open"),
            Command(N_("Paste Python code"), navigation().paste, "clipboard-paste", ("Ctrl+V",)),
        ]
        if title() == _(FIBONACCI):
            own.append(Command(N_("Back to your last function"), partial(show, "trace"), "history"))
        examples = Group(N_("Examples"), [fibonacci, *map(choice, function_examples().values())])
        return ColumnMenu([[examples], [Group(N_("Your own code"), own), *more()]], anchor)

    return Dropdown(N_("Choose the function"), popup, N_("Function"), title)
