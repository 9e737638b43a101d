"""A walk through fog as a timeline. Its first step is the first plan, and each other is a move."""

from game.core.timeline import HasTime, Timeline
from game.search.space import Nodes
from game.subjects.grid.model.changes import BoardHistory
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.model.trace import SearchTrace
from game.subjects.grid.model.walk import Stop, Walk
from game.subjects.grid.timelines.search import SearchTimeline


class WalkerTimeline(Timeline[Stop | None, Stop]):
    def __init__(self, setup: GridSetup) -> None:
        self.search = SearchTimeline(setup)
        self.history = setup.history or BoardHistory(setup.board)
        self.complete = False
        self._walk: Walk | None = None

    @property
    def trace(self) -> SearchTrace:
        return self.search.traces[0]

    @property
    def walk(self) -> Walk:
        assert self._walk is not None
        return self._walk

    @property
    def length(self) -> int:
        if self._walk is None:
            return 0
        # At the bomb, the latest stop is replaced once the next plan is ready.
        return len(self._walk) if self.trace.finished else max(0, len(self._walk) - 1)

    @property
    def failure(self) -> str | None:
        return self.search.failure

    def compute(self, has_time: HasTime = lambda: True) -> None:
        self.search.compute(has_time)
        self.complete, self._walk = self.search.complete, self.trace.walk

    def state(self, position: int) -> Stop | None:
        return self.walk[position - 1] if position else None

    def step(self, position: int) -> Stop:
        return self.walk[position]

    def latest_repair(self, move: int) -> Nodes:
        """Returns the nodes that the latest plan or repair expanded, as of a move."""
        last = self.walk[move].expansions
        planned_at = self.walk.move_of(last)
        return self.trace.expanded_nodes(planned_at and self.walk[planned_at - 1].expansions, last)
