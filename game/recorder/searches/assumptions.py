"""What a search may assume about its boards, and how any board is made to fit that."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from game.recorder.searches.cases import FLOOR, WALL, Case

_LEAST_SIDE = 3
_HEAVIEST = 9


class Assumptions(NamedTuple):
    size: tuple[int, int] | None = None  # the only width and height
    walled: bool = False  # all round
    square: bool = False
    roomy: bool = False  # no side is under three cells
    corners: bool = False  # from the top left to the bottom right, inside any outer wall
    no_walls: bool = False  # but only weights
    forward: bool = False  # it moves only right and down

    def fit(self, case: Case) -> Case | None:
        """Adds cells at the right and the bottom, and any outer wall. None if it is too large."""
        if not any(self[:-1]):
            return case
        margin, least = int(self.walled), _LEAST_SIDE * self.roomy
        width, height = (max(side, least - 2 * margin) for side in (case.width, case.height))
        if self.size:
            width, height = (side - 2 * margin for side in self.size)
        elif self.square:
            width = height = max(width, height)
        if width < case.width or height < case.height:
            return None
        filler = bytes([FLOOR if self.corners else WALL])
        rows = (case.cells[y * case.width : (y + 1) * case.width] for y in range(height))
        cells = bytearray().join(row.ljust(width, filler) for row in rows)
        ends = [(0, 0), (width - 1, height - 1)] if self.corners else [case.start, case.goal]
        if self.corners:
            cells[0] = cells[-1] = FLOOR
        if self.no_walls:
            cells = cells.replace(bytes([WALL]), bytes([_HEAVIEST]))
        if self.walled:
            inner = (cells[y * width : (y + 1) * width] for y in range(height))
            cells = bytearray(width + 3) + bytes(2).join(inner) + bytes(width + 3)
        start, goal = ((x + margin, y + margin) for x, y in ends)
        return Case(width + 2 * margin, height + 2 * margin, bytes(cells), start, goal)

    @property
    def named(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if value}

    def tighter(self, most: "Assumptions") -> Iterator["Assumptions"]:
        """Yields these with each further one that the code may make, and then with all."""
        more = {name: value for name, value in most.named.items() if name not in self.named}
        yield from (self._replace(**{name: value}) for name, value in more.items())
        if len(more) > 1:
            yield self._replace(**more)
