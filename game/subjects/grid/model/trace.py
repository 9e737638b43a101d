"""The trace of a search on a board. It adds cells, rows and walks to the general trace."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from game.core.i18n import _
from game.search.algorithms import Guarantee
from game.search.histories import NodeInfo
from game.search.run import excess_over
from game.search.state import TraceState, Visits
from game.search.trace import MoveCheck, Trace
from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.graph import BoardGraph
from game.subjects.grid.model.searches.any_angle import LinesOfSight
from game.subjects.grid.model.searches.dstar_lite import WalkerFront
from game.subjects.grid.model.searches.table import Search
from game.subjects.grid.model.walk import Walk

CellInfo = NodeInfo[Cell]
NeighbourCheck = MoveCheck[Cell]


class SightLine(NamedTuple):
    start: Cell
    end: Cell
    is_clear: bool


class SearchTrace(Trace[Cell]):
    search: Search

    def __init__(self, graph: BoardGraph, search: Search) -> None:
        super().__init__(graph, search)
        self.graph = graph

    @property
    def guarantee(self) -> Guarantee:
        if self.graph.history and self.search.walks:
            return Guarantee(False, _("The board changed while the walker was walking."))
        return self.search.guarantee(self.graph.board, self.graph.rules)

    def saving(self, cheapest: "SearchTrace") -> float:
        """Returns how much less the path costs, as a fraction. Only straight legs can cost less."""
        if self.cost is None or cheapest.cost is None:
            return 0
        return max(0, -excess_over(self.cost, cheapest.cost))

    @property
    def walk(self) -> Walk | None:
        """Returns the walk so far, if this search is a walker that has set out."""
        fronts = (leg.forward for leg in self.legs[:1])
        return next((each.walker.walk for each in fronts if isinstance(each, WalkerFront)), None)

    def state(self, step: int, withheld: int = 0) -> "SearchState":
        return SearchState(self, step, withheld)

    def checks(self, step: int) -> list[NeighbourCheck]:
        return [] if self.search.walks else super().checks(step)

    def sight_lines(self, step: int) -> list[SightLine]:
        """Returns the lines that a step of Theta* looks along: from a parent to each neighbour."""
        info, node = self.expansion(step), self.graph.node
        origin = info.parent or info.name
        return [
            SightLine(origin, check.name, self._sight.is_clear(node(origin), node(check.name)))
            for check in self.checks(step)
            if not check.closed
        ]

    @cached_property
    def _sight(self) -> LinesOfSight:
        return LinesOfSight(self.graph)


class SearchState(TraceState[Cell]):
    trace: SearchTrace

    @cached_property
    def visits(self) -> list[Visits]:
        """Returns `visits_by_node`, with the steps by row and column."""
        by_cell = self.trace.graph.by_cell
        return [each._replace(steps=by_cell(each.steps)) for each in self.visits_by_node]

    def candidate(self, name: Cell) -> CellInfo | None:
        return super().candidate(name) if name in self.trace.graph.board else None

    def cell(self, cell: Cell) -> CellInfo | None:
        return self.info(cell) if cell in self.trace.graph.board else None


def expansion_table(trace: SearchTrace, separator: str = ",") -> Iterator[str]:
    """Yields a heading and a line for each expansion. Scripts read it, so it is not translated."""
    yield separator.join(("step", "x", "y", "g", "h", "f", "parent_x", "parent_y"))
    for step, (cell, g, h, f, parent) in trace.expansions():
        # Of a user's own search, only the cell was observed.
        numbers = ("" if trace.search.is_own else f"{round(each, 6):.15g}" for each in (g, h, f))
        yield separator.join(map(str, (step, *cell, *numbers, *(parent or ("", "")))))
