"""Registers the Tower of Hanoi."""

from typing import TYPE_CHECKING

from game.subjects.hanoi.command import HANOI_COMMAND, SOLVER_CHECK
from game.subjects.hanoi.files import GAME_FORMAT, SOLVER_FORMAT, read_moves_or_line
from game.workbench.subject import Subject

if TYPE_CHECKING:
    from game.workbench.tab import Tab


def _tab() -> "Tab":
    from game.subjects.hanoi.view.tab import TAB

    return TAB


SUBJECT = Subject(
    {"hanoi": GAME_FORMAT, "solver": SOLVER_FORMAT},
    [HANOI_COMMAND],
    _tab,
    read_moves_or_line,
    {"hanoi": SOLVER_CHECK},
)
