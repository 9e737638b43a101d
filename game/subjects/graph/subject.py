"""Registers the graphs with named nodes."""

from typing import TYPE_CHECKING

from game.subjects.graph.command import GRAPH_COMMAND
from game.subjects.graph.files.format import GRAPH_FORMAT
from game.workbench.subject import Subject

if TYPE_CHECKING:
    from game.workbench.tab import Tab


def _tab() -> "Tab":
    from game.subjects.graph.view.tab import TAB

    return TAB


SUBJECT = Subject({"graph": GRAPH_FORMAT}, [GRAPH_COMMAND], _tab)
