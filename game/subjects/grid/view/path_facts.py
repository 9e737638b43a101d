"""What a lesson's page can notice about the first search's path, once the run is at its end."""

import math
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache

from game.search.space import Nodes
from game.subjects.grid.model.board import FLOOR, WALL
from game.subjects.grid.model.graph import BoardGraph
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.model.trace import SearchTrace
from game.subjects.grid.view.controller import GridController

MOST_CELLS_COMPARED = 5000  # a second search of any more would hold up a frame


class PathVerdict(StrEnum):
    SHORTEST = "shortest"
    LONGER = "longer"
    NO_PATH = "no-path"
    STOPPED = "stopped"


def is_guaranteed(scene: GridController) -> bool:
    setup = scene.setup
    return setup.searches[0].guarantee(setup.board, setup.rules_of(setup.racers[0])).holds


def cost(scene: GridController) -> float:
    """Returns the path's cost, or NaN if there is none yet.

    NaN is neither more nor less than any number.
    """
    trace = _ended_trace(scene)
    return math.nan if trace is None or trace.cost is None else trace.cost


def verdict(scene: GridController) -> PathVerdict | None:
    if (trace := _ended_trace(scene)) is None:
        return None
    if not trace.found:
        return PathVerdict.STOPPED if trace.failure else PathVerdict.NO_PATH
    is_longer = trace.excess(scene.mode.cheapest)
    return PathVerdict.LONGER if is_longer else PathVerdict.SHORTEST


def shortest_cost(scene: GridController) -> float:
    """Returns the cost of the cheapest path once the run is at its end, and otherwise NaN."""
    if _ended_trace(scene) is None:
        return math.nan
    cost = scene.mode.cheapest.cost
    return math.nan if cost is None else cost


def expanded(scene: GridController) -> float:
    trace = _ended_trace(scene)
    return math.nan if trace is None else trace.step_count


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
    if trace.cost is None or (board.width, board.height) != (first.width, first.height):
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
