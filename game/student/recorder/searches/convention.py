"""One way to call a user's search, and to read its answer."""

from enum import StrEnum
from typing import Any, NamedTuple

from game.student.recorder.entries import Entry
from game.student.recorder.searches.answers import Reading
from game.student.recorder.searches.assumptions import Assumptions
from game.student.recorder.searches.judge import FOUR
from game.student.recorder.searches.roles import GRAPHS, Layout
from game.student.recorder.searches.symbols import NO_MARKS


class BoardForm(StrEnum):
    """How a board is written."""

    LISTS = "lists"
    LIST_CELLS = "lists, and a cell is a list"
    STRINGS = "strings"
    ARRAY = "array"  # of NumPy
    DICTIONARY = "dictionary"
    NODES = "nodes"
    NODES_BY_CELL = "nodes, and an end is a cell"
    UNENDED = "text with no line end after its last row"
    FROM_ONE = "text, and cells are counted from 1"
    SPACED = "text with spaces"
    COMMAS = "text with commas"


class Convention(NamedTuple):
    entry: Entry
    layout: Layout
    kind: BoardForm = BoardForm.LISTS
    node_class: str = ""
    wall: Any = 1
    floor: Any = 0
    marks: tuple[Any, Any] = NO_MARKS  # for the start and the goal, on the board
    is_xy: bool = True  # and otherwise a cell is (row, column)
    assumptions: Assumptions = Assumptions()
    reading: Reading = Reading()
    moves: str = FOUR
    is_weighted: bool = False

    @property
    def shape(self) -> object:
        """Returns all of it that decides the types of the values that the search gets."""
        return self.layout, self.kind, self.node_class

    @property
    def takes_graph(self) -> bool:
        """Says whether Stepwell gives it the moves. If not, it makes its own."""
        return self.layout.has(*GRAPHS)
