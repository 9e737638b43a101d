"""One way to call a user's search and to read its answer, and what it assumes about its boards."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any, NamedTuple

from game.student.recorder.entries import Entry
from game.student.recorder.searches.cases import FLOOR, WALL, Case, Point
from game.student.recorder.searches.judge import FOUR, neighbours
from game.student.recorder.searches.readings import Reading
from game.student.recorder.searches.roles import GRAPHS, Layout

_ROOMY_SIDE = 8  # a search may give up after a number of steps that depends on the board's size
_HEAVIEST = 9
NO_MARKS: tuple[Any, Any] = None, None  # for the start and the goal


class Assumptions(NamedTuple):
    size: tuple[int, int] | None = None  # the only width and height
    walled: bool = False  # all round
    square: bool = False
    least_side: int = 0
    most_side: int = 0
    corners: bool = False  # from the top left to the bottom right, inside any outer wall
    gaps: int = 0  # in the outer wall: the goal below its corner, the start above, or to the left
    no_walls: bool = False  # but only weights
    one_way: bool = False  # to the goal, as in the mazes that the program makes itself
    forward: bool = False  # it moves only right and down

    def fit(self, case: Case) -> Case | None:
        """Adds cells at the right and the bottom, and any outer wall. None if it can't fit."""
        if not any(self[:-1]):
            return case
        if (fitted := self._padded(case)) is None or (self.one_way and not _has_one_way(fitted)):
            return None
        fitted = self._with_outer_wall(fitted) if self.walled else fitted
        return None if 0 < self.most_side < max(fitted.width, fitted.height) else fitted

    def fit_whole(self, case: Case) -> tuple[Case, int] | None:
        """Fits a board without moving its ends. It also returns how far its cells have shifted."""
        lenient = self._replace(one_way=False)
        if self.walled and min(case.width, case.height) > 2:
            rows = (row[1:-1] for row in case.rows[1:-1])
            start, goal = ((x - 1, y - 1) for x, y in (case.start, case.goal))
            inner = Case(case.width - 2, case.height - 2, b"".join(rows), start, goal)
            if lenient.fit(inner) == case:
                return case, 0
        fitted, shift = lenient.fit(case), int(self.walled)
        ends = [(x + shift, y + shift) for x, y in (case.start, case.goal)]
        return (fitted, shift) if fitted and [fitted.start, fitted.goal] == ends else None

    def at_far_corner(self, case: Case) -> Case:
        """Adds the cells that a small board lacks at the left and the top."""
        if self.corners or not (self.size or self.least_side):
            return case
        padded = self._padded(case.turned)
        return padded.turned if padded else case

    @property
    def named(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if value}

    def tighter(self, most: "Assumptions") -> Iterator["Assumptions"]:
        """Yields these with each further one that the code may make, and then with all."""
        more = {name: value for name, value in most.named.items() if name not in self.named}
        yield from (self._replace(**{name: value}) for name, value in more.items())
        if len(more) > 1:
            yield self._replace(**more)
        if not self.size and self.least_side < _ROOMY_SIDE:
            yield self._replace(least_side=_ROOMY_SIDE)

    def _padded(self, case: Case) -> Case | None:
        margins = 2 * self.walled
        least = self.least_side - margins
        width, height = (max(side, least) for side in (case.width, case.height))
        if self.size:
            width, height = (side - margins for side in self.size)
        elif self.square:
            width = height = max(width, height)
        if width < case.width or height < case.height:
            return None
        filler = bytes([FLOOR if self.corners else WALL])
        rows = b"".join(row.ljust(width, filler) for row in case.rows)
        cells = bytearray(rows.ljust(width * height, filler))
        start, goal = case.start, case.goal
        if self.corners:
            start, goal, cells[0], cells[-1] = (0, 0), (width - 1, height - 1), FLOOR, FLOOR
        if self.no_walls:
            cells = cells.replace(bytes([WALL]), bytes([_HEAVIEST]))
        return Case(width, height, bytes(cells), start, goal)

    def _with_outer_wall(self, case: Case) -> Case:
        width, height = case.width, case.height
        cells = bytearray(width + 3) + bytes(2).join(case.rows) + bytes(width + 3)
        start, goal = ((x + 1, y + 1) for x, y in (case.start, case.goal))
        if self.gaps:
            goal, cells[-2] = (width, height + 1), FLOOR
        if self.gaps > 1:
            x, y = start = (1, 0) if self.gaps == 2 else (0, 1)
            cells[y * (width + 2) + x] = FLOOR
        return Case(width + 2, height + 2, bytes(cells), start, goal)


def _has_one_way(case: Case) -> bool:
    """Says whether the cells that the start leads to are a tree, with the goal in it."""
    parents, waiting = {case.start: case.start}, [case.start]
    while waiting:
        for to, _cost in neighbours(case, FOUR, *(cell := waiting.pop())):
            if to not in parents:
                parents[to] = cell
                waiting.append(to)
            elif to != parents[cell]:
                return False
    return case.goal in parents


class BoardForm(StrEnum):
    """How a board is written."""

    LISTS = "lists"
    LIST_CELLS = "lists, and a cell is a list"
    NAMED_CELLS = "lists, and a cell has fields"
    STRINGS = "strings"
    ARRAY = "array"  # of NumPy
    DICTIONARY = "dictionary"
    FLAT = "one list"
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

    def assuming(self, **changes: Any) -> "Convention":
        return self._replace(assumptions=self.assumptions._replace(**changes))

    def ordered(self, pair: Point) -> Point:
        """Turns x and y into the search's own order, or back."""
        return pair if self.is_xy else (pair[1], pair[0])

    @property
    def shape(self) -> object:
        """Returns all of it that decides the types of the values that the search gets."""
        return self.layout, self.kind, self.node_class

    @property
    def set_names(self) -> list[str]:
        """Returns what is set for each board, with any field that was guessed to make a wall."""
        is_guessed = self.node_class and self.floor is not None
        return self.layout.set_names + ([self.wall[0]] if is_guessed else [])

    @property
    def variants(self) -> list[str]:
        """Returns each argument or default that chooses what the search does."""
        given = {slot.name for slot, _role in self.layout.arguments}
        defaults = (each for each in self.entry.switches if each.partition("=")[0] not in given)
        return [*self.layout.variants, *defaults]

    @property
    def mode(self) -> str:
        return ", ".join(self.variants)

    @property
    def takes_graph(self) -> bool:
        """Says whether Stepwell gives it the moves. If not, it makes its own."""
        return self.layout.has(*GRAPHS)
