"""One search, or a race of several, as a timeline."""

from functools import cached_property

from game.core.timeline import HasTime, Timeline
from game.subjects.grid.model.board import Board
from game.subjects.grid.model.graph import BoardGraph
from game.subjects.grid.model.rules import Rules
from game.subjects.grid.model.searches.table import DEFAULT_SEARCH, OwnSearch
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.model.trace import CellInfo, NeighbourCheck, SearchState, SearchTrace
from game.subjects.grid.timelines.own_search import OwnTrace

# Before it checks the neighbours, a step takes a cell and tests it. After them, it loops.
LINES_BEFORE_CHECKS = 2

_BATCH, _SLOW_BATCH = 64, 4  # steps between looks at the time
# On a small board, the first frame gets enough work to finish a usual search, so that the path
# does not flicker during a drag. A search that needs more then keeps to the frame's time.
_LARGEST_SMALL_BOARD = 1500  # cells
_FIRST_BATCHES = 100  # for each search


def first_batches(board: Board) -> int:
    return _FIRST_BATCHES if len(board.cells) <= _LARGEST_SMALL_BOARD else 0


class SearchTimeline(Timeline[list[SearchState], list[CellInfo | None]]):
    """In a step, each search that is still going expands one cell. They run ahead of the player."""

    def __init__(self, setup: GridSetup, may_run: bool = False) -> None:
        """If a racer is the user's own code, nothing runs unless `may_run` is True."""
        self.setup = setup
        self.awaits_consent = bool(setup.own_code) and not may_run
        self.complete = self.awaits_consent
        self._begun = False
        self._shown: tuple[tuple[int, int], list[SearchState]] | None = None
        self._checks: tuple[int, list[NeighbourCheck]] | None = None

    @cached_property
    def traces(self) -> list[SearchTrace]:
        """Makes them when they are first needed. A fast stroke replaces timelines unused."""
        setup = self.setup
        rules = [setup.rules_of(racer) for racer in setup.racers]
        graphs = {each: BoardGraph(setup.board, each, setup.history) for each in set(rules)}
        return [
            OwnTrace(graphs[each], search)
            if isinstance(search, OwnSearch) and not self.awaits_consent
            else SearchTrace(graphs[each], search)
            for search, each in zip(setup.searches, rules, strict=True)
        ]

    @property
    def own_traces(self) -> list[OwnTrace]:
        return [each for each in vars(self).get("traces", ()) if isinstance(each, OwnTrace)]

    @cached_property
    def cheapest(self) -> SearchTrace:
        """Returns the search that the others are judged by: one of them, if it has a guarantee."""
        certain = (
            trace
            for trace in self.traces
            if trace.guarantee.holds and not trace.search.has_rounds  # those may give up
        )
        return next(certain, None) or SearchTrace(
            BoardGraph(self.setup.board, Rules(self.setup.rules.moves)), DEFAULT_SEARCH
        )

    @property
    def length(self) -> int:
        if not self._begun:
            return 0
        if len(traces := self.traces) == 1:
            return traces[0].step_count
        going = [trace.step_count for trace in self.traces if not trace.finished]
        return min(going) if going else max(trace.step_count for trace in self.traces)

    @property
    def failure(self) -> str | None:
        failures = (trace.failure for trace in self.traces if trace.failure)
        return next(failures, None) if self._begun else None

    def compute(self, has_time: HasTime = lambda: True) -> None:
        if self.awaits_consent:
            return
        keeps_time = self._begun or self.setup.own_code  # a batch of the user's code may only wait
        free = 0 if keeps_time else first_batches(self.setup.board) * (len(self.traces) + 1)
        self._begun, self._shown = True, None
        while trace := self._next_to_run():
            trace.advance(_SLOW_BATCH if trace.search.has_slow_steps else _BATCH)
            if (free := free - 1) < 0 and not has_time():
                break
        self.complete = self._next_to_run() is None

    def close(self) -> None:
        for trace in self.own_traces:
            trace.stop()
        vars(self).pop("traces", None)
        vars(self).pop("cheapest", None)
        self._shown = self._checks = None
        self._begun = self.complete = False

    def state(self, position: int, withheld: int = 0) -> list[SearchState]:
        # The stage and the inspector ask for the same state, and share what it works out.
        if self._shown is None or self._shown[0] != (position, withheld):
            states = [trace.state(position, withheld) for trace in self.traces]
            self._shown = (position, withheld), states
        return self._shown[1]

    def step(self, position: int) -> list[CellInfo | None]:
        return [
            trace.expansion(position + 1) if position < trace.step_count else None
            for trace in self.traces
        ]

    def checks(self, position: int) -> list[NeighbourCheck]:
        if self._checks is None or self._checks[0] != position:
            self._checks = position, self.traces[0].checks(position + 1)
        return self._checks[1]

    def lines(self, position: int) -> int:
        """A race shows no code, and the step that ends a search traces its path instead."""
        ends_with_path = self.complete and position == self.length - 1 and self.traces[0].found
        if self.setup.is_race or ends_with_path or self.setup.own_code:
            return 1
        return LINES_BEFORE_CHECKS + len(self.checks(position)) + 1

    def _next_to_run(self) -> SearchTrace | None:
        """Returns the racer that is farthest behind, and at the end the search that judges them."""
        if going := [trace for trace in self.traces if not trace.finished]:
            return min(going, key=lambda trace: trace.step_count)
        needs_judging = any(trace.found or trace.search.is_own for trace in self.traces)
        return self.cheapest if needs_judging and not self.cheapest.finished else None
