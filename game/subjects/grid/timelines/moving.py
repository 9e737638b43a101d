"""The timelines of a walker and of a crowd, which move across a board that may change."""

from collections.abc import Iterator
from dataclasses import replace

from game.core.timeline import HasTime, Timeline
from game.search.space import Nodes
from game.subjects.grid.model.changes import BoardHistory
from game.subjects.grid.model.crowd import TICKS, Crowd, FlowField
from game.subjects.grid.model.graph import BoardGraph
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.model.trace import SearchTrace
from game.subjects.grid.model.walk import Walk, WalkStop
from game.subjects.grid.timelines.search import SearchTimeline, first_batches


class WalkerTimeline(Timeline[WalkStop | None, WalkStop]):
    """A walk through fog. Its first step is the first plan, and each other is a move."""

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

    def state(self, position: int) -> WalkStop | None:
        return self.walk[position - 1] if position else None

    def step(self, position: int) -> WalkStop:
        return self.walk[position]

    def latest_repair(self, move: int) -> Nodes:
        """Returns the nodes that the latest plan or repair expanded, as of a move."""
        last = self.walk[move].expansions
        planned_at = self.walk.move_of(last)
        return self.trace.expanded_nodes(planned_at and self.walk[planned_at - 1].expansions, last)


class CrowdTimeline(Timeline[Crowd, Crowd]):
    """First a flow field's search, and then the ticks of the crowd that follows it.

    Each change to the board gets a new field. A tick is worked out when it is asked for.
    """

    def __init__(self, setup: GridSetup, earlier: "CrowdTimeline | None" = None) -> None:
        """It takes from `earlier` all that came before the first change in which they differ."""
        self.history = history = setup.history or BoardHistory(setup.board)
        first = GridSetup(history.first, setup.racers, setup.rules, setup.origin, setup.published)
        self.search = SearchTimeline(first)
        self._fields: list[FlowField] = []  # the first board's, and one for each change
        self._crowds: list[Crowd] = []
        self._free_batches = first_batches(setup.board)
        if earlier and replace(first, origin=None) == replace(earlier.search.setup, origin=None):
            old, new = earlier.history.changes, history.changes
            pairs = enumerate(zip(old, new, strict=False))
            same = next((n for n, (a, b) in pairs if a != b), min(len(old), len(new)))
            tick = min((change.move for change in (*old[same:], *new[same:])), default=TICKS)
            self.search = earlier.search
            self._fields, self._crowds = earlier._fields[: same + 1], earlier._crowds[: tick + 1]
        self._work = _new_fields(self.search, history, self._fields)
        self.complete = len(self._fields) > len(history.changes)

    @property
    def length(self) -> int:
        if not self._fields:
            return self.search.length
        waiting = self.history.changes[len(self._fields) - 1 :]
        return self.search.length + min(TICKS, waiting[0].move if waiting else TICKS)

    def compute(self, has_time: HasTime = lambda: True) -> None:
        if not self.search.complete:
            self.search.compute(has_time)
        for _pause in self._work if self.search.complete else ():
            self._free_batches -= 1
            if self._free_batches < 0 and not has_time():
                break
        self.complete = len(self._fields) > len(self.history.changes)

    def tick_at(self, position: int) -> int:
        """Returns the crowd's tick at a position, which is 0 until the search is over."""
        return max(0, min(position, self.length) - self.search.length)

    def field(self, tick: int) -> FlowField:
        """Returns the field at a tick, or the one before while that is being worked out."""
        return self._fields[min(self.history.count_by(tick), len(self._fields) - 1)]

    def state(self, position: int) -> Crowd:
        crowds, tick = self._crowds, self.tick_at(position)
        if not crowds:
            crowds.append(Crowd.on(self._fields[0]))
        while len(crowds) <= tick:
            crowds.append(crowds[-1].advanced(self.field(len(crowds) - 1)))
        return crowds[tick]

    def step(self, position: int) -> Crowd:
        return self.state(position + 1)

    def lines(self, position: int) -> int:
        return self.search.lines(position) if position < self.search.length else 1


def _new_fields(
    search: SearchTimeline, history: BoardHistory, fields: list[FlowField]
) -> Iterator[None]:
    """Adds the fields that are missing. The first board's search must have ended."""
    while len(fields) <= len(history.changes):
        trace = search.traces[0]
        if fields:
            graph = BoardGraph(history.board_after(len(fields)), trace.graph.rules)
            trace = SearchTrace(graph, trace.search)
        while not trace.finished:
            trace.advance(64)
            yield
        field = FlowField(trace)
        yield from field.read_arrows(trace)
        fields.append(field)
