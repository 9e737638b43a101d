"""How much a sheet looks like a real board under one legend, as points."""

from functools import cached_property
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from game.subjects.grid.files.boards.legend import Meanings, cost_of
from game.subjects.grid.files.boards.regions import (
    BoolMask,
    border_of,
    bounds_of,
    first_and_last,
    largest_region,
)
from game.subjects.grid.files.boards.sheet import Sheet
from game.subjects.grid.model.board import FLOOR, WALL, Cell, Marker, Regions

DOUBT = 2  # points by which another legend must lead, to put a reading in doubt
CLEAR = 3  # points by which a guess must lead, to need no warning
PLENTIFUL = 0.15  # of the cells

_WALLED = 0.75  # of the border
_MOSTLY_WALL = 0.6
_SMALLEST_MAZE = 7  # in a smaller board, one obstacle in open ground looks like a maze too
_MOST_GAPS = 4


class SheetEvidence:
    """Each fact is worked out only if it is needed, since some take long on a large board."""

    def __init__(self, sheet: Sheet, legend: Meanings, diagonally: bool = False) -> None:
        self.sheet = sheet
        self.legend = legend
        self._diagonally = diagonally

    def changed(self, changes: Meanings) -> "SheetEvidence":
        return SheetEvidence(self.sheet, {**self.legend, **changes}, self._diagonally)

    @cached_property
    def terrain(self) -> NDArray[np.uint8]:
        """Returns each cell's cost. A symbol that the legend lacks is plain floor."""
        costs = [cost_of(self.legend.get(symbol, FLOOR)) for symbol in self.sheet.symbols]
        return np.array(costs, np.uint8)[self.sheet.codes]

    @cached_property
    def is_open(self) -> BoolMask:
        is_open: BoolMask = self.terrain != WALL
        return is_open

    @cached_property
    def regions(self) -> Regions:
        return Regions(self.is_open, self._diagonally)

    def symbols_for(self, meaning: int | Marker) -> list[str]:
        return [symbol for symbol in self.sheet.counts if self.legend.get(symbol) == meaning]

    @cached_property
    def wall_share(self) -> float:
        return sum(map(self.sheet.share, self.symbols_for(WALL)))

    @cached_property
    def border_wall_share(self) -> float:
        has_inside = min(self.sheet.codes.shape) > 2
        return self.sheet.border_share(*self.symbols_for(WALL)) if has_inside else 0

    @property
    def is_walled(self) -> bool:
        return self.border_wall_share >= _WALLED

    @cached_property
    def gaps(self) -> list[list[Cell]]:
        """Returns the openings in the outer wall, if there is one and it has only a few."""
        if not self.is_walled:
            return []
        width, height = self.sheet.width, self.sheet.height
        xs = border_of(np.broadcast_to(np.arange(width), (height, width))).tolist()
        ys = border_of(np.broadcast_to(np.arange(height)[:, None], (height, width))).tolist()
        runs = groupby(map(Cell, xs, ys), lambda cell: bool(self.is_open[cell.y, cell.x]))
        gaps = [list(cells) for is_open, cells in runs if is_open]
        if len(gaps) > 1 and self.is_open[0, 0] and self.is_open[1, 0]:
            gaps[0] = gaps.pop() + gaps[0]
        # A corner that is left blank leads nowhere.
        corners = {Cell(x, y) for x in (0, width - 1) for y in (0, height - 1)}
        gaps = [gap for gap in gaps if not corners.issuperset(gap)]
        return gaps if len(gaps) <= _MOST_GAPS else []

    @cached_property
    def ends_connect(self) -> bool:
        """Says so of the marked start and goal, or else of the first and the last open cell."""
        if (free := first_and_last(self.is_open)) is None:
            return False
        start = [*self.sheet.find(self.symbols_for(Marker.START), most=1), free[0]][0]
        goal = [*self.sheet.find(self.symbols_for(Marker.GOAL), most=1), free[1]][0]
        return start != goal and self.regions.connect(start, goal)

    @cached_property
    def is_maze(self) -> bool:
        """Says whether an outer wall holds one main region that reaches all over the inside."""
        inside = (self.sheet.width - 2) * (self.sheet.height - 2)
        if not (self.is_walled and self.wall_share < 0.85 and inside > 2):
            return False
        main = largest_region(self.regions)
        spans = (part.stop - part.start for part in bounds_of(main))
        reaches = all(
            span >= 0.75 * (side - 2) for span, side in zip(spans, main.shape, strict=True)
        )
        return reaches and bool(np.count_nonzero(main) >= 0.6 * np.count_nonzero(self.is_open))

    @cached_property
    def has_two_floors(self) -> bool:
        """Says whether there is no wall, although there are two plentiful symbols for floor."""
        floors = [each for each in "0._ " if self.legend.get(each) == FLOOR]
        return (
            not self.wall_share and sum(self.sheet.share(each) >= PLENTIFUL for each in floors) > 1
        )

    def points(self, ends_are_marked: bool) -> int:
        """Returns the weight of the evidence.

        Marked ends that don't connect count for little, since a board may be meant to have no path.
        """
        connect = self.ends_connect
        is_maze = self.is_maze and (connect or not ends_are_marked)
        return self.points_if(ends_are_marked, connect, is_maze)

    def points_if(self, ends_are_marked: bool, connect: bool, is_maze: bool) -> int:
        """Assumes the two facts that are slow to find, which gives quick limits to `points`."""
        points = connect * (1 if ends_are_marked else 2)
        if is_maze:
            points += 3 if min(self.sheet.codes.shape) >= _SMALLEST_MAZE else 1
        elif self.wall_share > _MOSTLY_WALL:
            points -= 2
        corners = Cell(0, 0), Cell(self.sheet.width - 1, self.sheet.height - 1)
        are_open = all(self.legend.get(self.sheet.symbol_at(cell)) != WALL for cell in corners)
        if connect and are_open and not ends_are_marked:  # the path runs between two corners
            points += 2 * (1 - _WALLED < self.border_wall_share < _WALLED)
        return points - 3 * self.has_two_floors
