"""One search, or a race of several, as a timeline."""

from functools import cached_property

from game.algorithms.grid.graph import Graph
from game.algorithms.grid.replay import CellInfo, NeighbourCheck, Replay, SearchState
from game.algorithms.grid.rules import Rules
from game.algorithms.grid.run import SearchRun
from game.algorithms.grid.searches.table import DEFAULT_SEARCH
from game.algorithms.grid.setup import GridSetup
from game.playback.timeline import HasTime, Timeline, advance

# Before its looks at the neighbours, a step takes a cell and tests it. After them, it loops.
LINES_BEFORE_LOOKS = 2

# A board this small is solved within one frame, so that the path never flickers during a drag.
_MOST_CELLS_SOLVED_AT_ONCE = 1500


class SearchTimeline(Timeline[list[SearchState], list[CellInfo | None]]):
    """In a step, each search that is still going expands one cell. They run ahead of the player."""

    def __init__(self, setup: GridSetup) -> None:
        self.setup = setup
        self.complete = False
        self._begun = False
        self._is_small = len(setup.board.cells) <= _MOST_CELLS_SOLVED_AT_ONCE
        self._shown: tuple[tuple[int, int], list[SearchState]] | None = None
        self._looks: tuple[int, list[NeighbourCheck]] | None = None

    @cached_property
    def runs(self) -> list[SearchRun]:
        """Made when first needed, since a fast stroke replaces many timelines in one frame."""
        graph = Graph(self.setup.board, self.setup.rules)
        return [SearchRun(graph, search) for search in self.setup.searches]

    @cached_property
    def replays(self) -> list[Replay]:
        return [Replay(run) for run in self.runs]

    @cached_property
    def cheapest(self) -> SearchRun:
        """The run that the others are judged by: one of them, if theory vouches for it."""
        certain = next((run for run in self.runs if run.guarantee.holds), None)
        return certain or SearchRun(
            Graph(self.setup.board, Rules(self.setup.rules.moves)), DEFAULT_SEARCH
        )

    @property
    def length(self) -> int:
        if not self._begun:
            return 0
        going = [len(run.expanded) for run in self.runs if not run.finished]
        return min(going) if going else max(len(run.expanded) for run in self.runs)

    def compute(self, has_time: HasTime = lambda: True) -> None:
        self._begun, self._shown = True, None
        while going := [replay for replay in self.replays if not replay.run.finished]:
            hindmost = min(going, key=lambda replay: len(replay.run.expanded))
            # One jump can cross the whole board.
            advance(hindmost.run.steps, lambda: False, 4 if hindmost.run.search.jumps else 64)
            hindmost.update()
            if not (has_time() or self._is_small):
                return
        self.complete = not self.runs[0].found or advance(
            self.cheapest.steps, lambda: self._is_small or has_time()
        )

    def state(self, position: int, withheld: int = 0) -> list[SearchState]:
        # The stage and the inspector ask for the same state, and share what it works out.
        if self._shown is None or self._shown[0] != (position, withheld):
            states = [SearchState(replay, position, withheld) for replay in self.replays]
            self._shown = (position, withheld), states
        return self._shown[1]

    def step(self, position: int) -> list[CellInfo | None]:
        return [
            replay.expansion(position + 1) if position < len(replay.run.expanded) else None
            for replay in self.replays
        ]

    def looks(self, position: int) -> list[NeighbourCheck]:
        if self._looks is None or self._looks[0] != position:
            self._looks = position, self.replays[0].looks(position + 1)
        return self._looks[1]

    def lines(self, position: int) -> int:
        """A race shows no code, and the step that ends a search traces its path instead."""
        ends_with_path = self.complete and position == self.length - 1 and self.runs[0].found
        if self.setup.is_race or ends_with_path:
            return 1
        return LINES_BEFORE_LOOKS + len(self.looks(position)) + 1
