"""Runs every racer on many trips across one board, and sums up how each did."""

import random
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean
from time import perf_counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.errors import InputError
from game.core.i18n import _
from game.core.platform import platform
from game.search.run import SearchRun, excess_over
from game.search.space import Pausable
from game.subjects.grid.model.board import WALL, Board, Cell, Regions
from game.subjects.grid.model.graph import BoardGraph
from game.subjects.grid.model.racers import Racer
from game.subjects.grid.model.rules import Moves, Rules
from game.subjects.grid.model.searches.table import (
    DEFAULT_SEARCH,
    WINDOW_OR_JSON_ONLY,
    Search,
    Weights,
)
from game.subjects.grid.model.setup import GridSetup, Published

USUAL_TRIPS, USUAL_SEED = 100, 1
_BATCH, _SLOW_BATCH = 512, 8  # expansions between looks at the clock


class Trip(NamedTuple):
    start: Cell
    goal: Cell
    published: Published | None = None


@dataclass
class Tally:
    """One racer's results. A trip on which it gave up, or had no path, has no excess."""

    racer: Racer
    is_guaranteed: bool
    expanded: list[int] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)
    excesses: list[float] = field(default_factory=list)
    gave_up: int = 0
    misses: int = 0  # of published lengths

    @property
    def mean_expanded(self) -> float:
        return fmean(self.expanded or [0])

    @property
    def mean_ms(self) -> float:
        return 1000 * fmean(self.seconds or [0])

    @property
    def mean_excess(self) -> float | None:
        return fmean(self.excesses) if self.excesses else None

    @property
    def worst_excess(self) -> float | None:
        return max(self.excesses, default=None)

    def shortfalls(self, name: str) -> Iterator[str]:
        if self.gave_up:
            text = _("{search} stopped early on {count:,} of the trips.")
            yield text.format(search=name, count=self.gave_up)
        if self.is_guaranteed and self.misses:
            text = _("{search} missed {count:,} of the published lengths.")
            yield text.format(search=name, count=self.misses)


class Comparison:
    def __init__(
        self, setup: GridSetup, trips: Sequence[Trip] | int, seed: int = USUAL_SEED
    ) -> None:
        """`trips` is a list of them, or how many to choose at random with the seed."""
        if setup.own_code:
            raise InputError(_(WINDOW_OR_JSON_ONLY))
        self._board, self._moves = setup.board.with_markers_off_walls(), setup.rules.moves
        self._trips = trips
        self.count = trips if isinstance(trips, int) else len(trips)
        self.seed = seed if isinstance(trips, int) else None
        self._rules = [setup.rules_of(racer) for racer in setup.racers]
        self.tallies = [
            Tally(racer, racer.search.guarantee(self._board, rules).holds)
            for racer, rules in zip(setup.named_racers, self._rules, strict=True)
        ]

    @property
    def blind_to_weights(self) -> list[Racer]:
        """Returns the racers that ignore weights, if the board has any."""
        racers = (tally.racer for tally in self.tallies if self._board.has_weights)
        return [each for each in racers if each.search.weights is Weights.IGNORED]

    def steps(self) -> Generator[float, None, None]:
        """Works in small steps, and yields the fraction of the trips that is done."""
        done = 0
        for finished_a_trip in self._work():
            done += bool(finished_a_trip)
            yield done / self.count

    def _work(self) -> Generator[bool | None, None, None]:
        graphs = [BoardGraph(self._board, rules) for rules in self._rules]
        judge = BoardGraph(self._board, Rules(self._moves))
        for graph in graphs:  # a game does this once for a level, so it is not timed
            yield from graph.prepare()
        trips = self._trips
        choose = (yield from self._chooser()) if isinstance(trips, int) else iter(trips).__next__
        for _number in range(self.count):
            yield from self._race(choose(), graphs, judge)
            yield True

    def _race(self, trip: Trip, graphs: Sequence[BoardGraph], judge: BoardGraph) -> Pausable[None]:
        ends = trip.start, trip.goal
        if any(cell not in self._board or self._board[cell] == WALL for cell in ends):
            for tally in self.tallies:
                tally.misses += 1
            return
        costs = []
        for tally, graph in zip(self.tallies, graphs, strict=True):
            run = SearchRun(graph, tally.racer.search, ends)
            tally.seconds.append((yield from _timed(run, tally.racer.search)))
            tally.expanded.append(len(run.expanded))
            tally.gave_up += bool(run.failure)
            if trip.published and not trip.published.matches(run.cost):
                tally.misses += 1
            costs.append(run.cost)
        results = list(zip(self.tallies, costs, strict=True))
        least = next((cost for tally, cost in results if tally.is_guaranteed and cost), None)
        if least is None:
            yield from _timed(run := SearchRun(judge, DEFAULT_SEARCH, ends), DEFAULT_SEARCH)
            least = run.cost
        for tally, cost in results:
            if cost is not None and least is not None:
                tally.excesses.append(excess_over(cost, least))

    def _chooser(self) -> Pausable[Callable[[], Trip]]:
        """Returns a function that chooses two different cells with a path between them."""
        dice, width = random.Random(self.seed), self._board.width
        sorting = platform().worker().submit(partial(_cells_by_region, self._board, self._moves))
        while not sorting.is_done(within=0.005):  # on a large board it takes several frames
            yield
        cells, labels = sorting.result()
        if not len(cells):
            raise InputError(_("No two cells of this board are connected, so there is no trip."))

        def choose() -> Trip:
            start = dice.randrange(len(cells))
            first, last = labels.searchsorted([labels[start], labels[start] + np.int32(1)])
            goal = dice.randrange(int(first), int(last) - 1)
            ends = (divmod(int(cells[at]), width) for at in (start, goal + (goal >= start)))
            (y, x), (goal_y, goal_x) = ends
            return Trip(Cell(x, y), Cell(goal_x, goal_y))

        return choose


def _cells_by_region(board: Board, moves: Moves) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
    """Returns the open cells that have company, sorted by region, and the region of each."""
    labels = Regions(board.terrain != WALL, diagonally=moves is Moves.SQUEEZE).labels.ravel()
    cells = np.flatnonzero((labels > 0) & (np.bincount(labels)[labels] > 1))
    cells = cells[np.argsort(labels[cells], kind="stable")]
    return cells, labels[cells]


def _timed(run: SearchRun[Cell], search: Search) -> Pausable[float]:
    """Finishes a run. Returns the seconds that it took, without those spent in its pauses."""
    seconds, batch = 0.0, _SLOW_BATCH if search.has_slow_steps else _BATCH
    while not run.finished:
        began = perf_counter()
        run.advance(batch)
        seconds += perf_counter() - began
        yield
    return seconds
