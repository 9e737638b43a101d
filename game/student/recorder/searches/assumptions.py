"""What a search may assume about its boards, and how any board is made to fit that."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from game.student.recorder.searches.cases import FLOOR, WALL, Case
from game.student.recorder.searches.judge import FOUR, neighbours

_ROOMY_SIDE = 8  # a search may give up after a number of steps that depends on the board's size
_HEAVIEST = 9


class Assumptions(NamedTuple):
    size: tuple[int, int] | None = None  # the only width and height
    walled: bool = False  # all round
    square: bool = False
    least_side: int = 0
    corners: bool = False  # from the top left to the bottom right, inside any outer wall
    gaps: int = 0  # in the outer wall: the goal below its corner, and then the start above its own
    no_walls: bool = False  # but only weights
    one_way: bool = False  # to the goal, as in the mazes that the program makes itself
    forward: bool = False  # it moves only right and down

    def fit(self, case: Case) -> Case | None:
        """Adds cells at the right and the bottom, and any outer wall. None if it can't fit."""
        if not any(self[:-1]):
            return case
        if (fitted := self._padded(case)) is None or (self.one_way and not _has_one_way(fitted)):
            return None
        return self._with_outer_wall(fitted) if self.walled else fitted

    def fit_whole(self, case: Case) -> tuple[Case, int] | None:
        """Fits a board without moving its ends. It also returns how far its cells have shifted."""
        lenient = self._replace(one_way=False)
        if self.walled and min(case.width, case.height) > 2:
            rows = (
                case.cells[at + 1 : at + case.width - 1]
                for at in range(case.width, len(case.cells) - case.width, case.width)
            )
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
        rows = (case.cells[y * case.width : (y + 1) * case.width] for y in range(height))
        cells = bytearray().join(row.ljust(width, filler) for row in rows)
        start, goal = case.start, case.goal
        if self.corners:
            start, goal, cells[0], cells[-1] = (0, 0), (width - 1, height - 1), FLOOR, FLOOR
        if self.no_walls:
            cells = cells.replace(bytes([WALL]), bytes([_HEAVIEST]))
        return Case(width, height, bytes(cells), start, goal)

    def _with_outer_wall(self, case: Case) -> Case:
        width, height, inner = case[:3]
        rows = (inner[y * width : (y + 1) * width] for y in range(height))
        cells = bytearray(width + 3) + bytes(2).join(rows) + bytes(width + 3)
        start, goal = ((x + 1, y + 1) for x, y in (case.start, case.goal))
        if self.gaps:
            goal, cells[-2] = (width, height + 1), FLOOR
        if self.gaps > 1:
            start, cells[1] = (1, 0), FLOOR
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
