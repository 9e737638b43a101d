"""Registers the pathfinding sandbox."""

from typing import TYPE_CHECKING

from game.subjects.grid.command import GRID_COMMAND, SEARCH_CHECK
from game.subjects.grid.files.format import GRID_FORMAT, read_route_line
from game.workbench.subject import Subject

if TYPE_CHECKING:
    from game.workbench.tab import Tab


def _tab() -> "Tab":
    from game.subjects.grid.view.tab import TAB

    return TAB


SUBJECT = Subject(
    {"grid": GRID_FORMAT}, [GRID_COMMAND], _tab, read_route_line, {"search": SEARCH_CHECK}
)
