"""What a lesson's page can notice about the board, and about the first search's path."""

import math
from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache

from game.search.space import Nodes
from game.subjects.grid.model.board import FLOOR, WALL
from game.subjects.grid.model.graph import BoardGraph
from game.subjects.grid.model.searches.table import SEARCHES
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.model.trace import SearchTrace
from game.subjects.grid.view.controller import GridController
from game.subjects.grid.view.modes.mode import Mode
from game.workbench.tab import Fact

MOST_CELLS_COMPARED = 5000  # a second search of any more would hold up a frame


class PathVerdict(StrEnum):
    SHORTEST = "shortest"
    LONGER = "longer"
    NO_PATH = "no-path"
    STOPPED = "stopped"


def is_guaranteed(scene: GridController) -> bool:
    setup = scene.setup
    return setup.searches[0].guarantee(setup.board, setup.rules_of(setup.racers[0])).holds


def _once_ended(figure: Callable[[SearchTrace, Mode], float | None]) -> Fact[GridController]:
    """Returns a number that is NaN until it is known, and so neither more nor less than any."""

    def read(scene: GridController) -> float:
        value = figure(trace, scene.mode) if (trace := _ended_trace(scene)) else None
        return math.nan if value is None else value

    return Fact(float, read)


def verdict(scene: GridController) -> PathVerdict | None:
    if (trace := _ended_trace(scene)) is None:
        return None
    if not trace.found:
        return PathVerdict.STOPPED if trace.failure else PathVerdict.NO_PATH
    is_longer = trace.excess(scene.mode.cheapest)
    return PathVerdict.LONGER if is_longer else PathVerdict.SHORTEST


def is_detour(scene: GridController) -> bool:
    """Says whether the path is longer than it would be without the walls, or is shut off."""
    if (trace := _ended_trace(scene)) is None or len(trace.graph.weights) > MOST_CELLS_COMPARED:
        return False
    board = trace.graph.board
    cells = board.cells.replace(bytes([WALL]), bytes([FLOOR]))
    free = _trace_of(scene.setup.with_board(replace(board, cells=cells)))
    return not trace.found or trace.path_length > free.path_length + 1e-9


def is_rerouted(scene: GridController) -> bool:
    """Says whether the path avoids the original board's route because that now costs more."""
    if (trace := _ended_trace(scene)) is None or len(trace.graph.weights) > MOST_CELLS_COMPARED:
        return False
    board, first = trace.graph.board, scene.bench.lesson_start.board
    if trace.cost is None or board.size != first.size:
        return False
    before = _trace_of(scene.setup.with_board(replace(board, cells=first.cells)))
    return before.cost is not None and _cost_on(trace.graph, before.path) > max(
        before.cost, trace.cost
    )


def _ended_trace(scene: GridController) -> SearchTrace | None:
    states = scene.mode.states
    return states[0].trace if states and scene.player.at_end else None


@lru_cache(maxsize=2)
def _trace_of(setup: GridSetup) -> SearchTrace:
    return SearchTrace(BoardGraph(setup.board, setup.rules_of(setup.racers[0])), setup.searches[0])


def _cost_on(graph: BoardGraph, path: Nodes) -> float:
    """Returns a path's cost, or 0 if a wall now blocks it.

    Cost is then not the reason why the search avoids it.
    """
    return graph.totals(path).cost if graph.padded.ravel()[path].all() else 0


def _weights(scene: GridController) -> int:
    cells = scene.setup.board.cells
    return len(cells) - cells.count(WALL) - cells.count(FLOOR)


FACTS: dict[str, Fact[GridController]] = {
    "ended": Fact(bool, lambda scene: scene.mode.has_search and scene.bench.has_ended),
    "algorithms": Fact(SEARCHES, lambda scene: list(scene.setup.searches)),
    "heuristic_weight": Fact(float, lambda scene: scene.setup.rules.heuristic_weight),
    "walls": Fact(int, lambda scene: scene.setup.board.cells.count(WALL)),
    "weights": Fact(int, _weights),
    "heaviest": Fact(int, lambda scene: scene.setup.board.weight_range[1]),
    "maze": Fact(bool, lambda scene: scene.setup.origin is not None),
    "bomb": Fact(bool, lambda scene: scene.setup.board.bomb is not None),
    "start": Fact(list, lambda scene: list(scene.setup.board.start)),
    "goal": Fact(list, lambda scene: list(scene.setup.board.goal)),
    "guaranteed": Fact(bool, is_guaranteed),
    "cost": _once_ended(lambda trace, _mode: trace.cost),
    "shortest_cost": _once_ended(lambda _trace, mode: mode.cheapest.cost),
    "verdict": Fact(PathVerdict, verdict),
    "expanded": _once_ended(lambda trace, _mode: trace.step_count),
    "edited_on_the_way": Fact(bool, lambda scene: scene.setup.history is not None),
    "detour": Fact(bool, is_detour),
    "rerouted": Fact(bool, is_rerouted),
}
