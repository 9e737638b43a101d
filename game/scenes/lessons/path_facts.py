"""What a lesson's page can notice about the first search's path, once the run is at its end."""

import math
from dataclasses import replace
from functools import lru_cache

from game.algorithms.grid.board import FLOOR, WALL
from game.algorithms.grid.graph import Graph, Nodes, true_cost
from game.algorithms.grid.run import SearchRun
from game.algorithms.grid.setup import GridSetup
from game.playback.grid.search import SearchTimeline
from game.scenes.grid.scene import GridScene

MOST_CELLS_COMPARED = 5000  # a second search of any more would hold up a frame


def is_guaranteed(scene: GridScene) -> bool:
    setup = scene.setup
    return setup.searches[0].guarantee(setup.board, setup.rules).holds


def cost(scene: GridScene) -> float:
    """Returns NaN where there is no path yet, since that is neither more nor less than a number."""
    run = _ended_run(scene)
    return math.nan if run is None or run.cost is None else run.cost


def is_detour(scene: GridScene) -> bool:
    """Says whether the path is longer than it would be without the walls, or is shut off."""
    if (run := _ended_run(scene)) is None or len(run.graph.weights) > MOST_CELLS_COMPARED:
        return False
    board = run.graph.board
    cells = board.cells.replace(bytes([WALL]), bytes([FLOOR]))
    free = _run_of(scene.setup.with_board(replace(board, cells=cells)))
    return not run.found or run.length > free.length + 1e-9


def is_rerouted(scene: GridScene) -> bool:
    """Says whether the path has left its way on the page's own board, which now costs more."""
    if (run := _ended_run(scene)) is None or len(run.graph.weights) > MOST_CELLS_COMPARED:
        return False
    assert scene.lesson_panel
    board, first = run.graph.board, scene.lesson_panel.start.board
    if run.cost is None or (board.width, board.height) != (first.width, first.height):
        return False
    before = _run_of(scene.setup.with_board(replace(board, cells=first.cells)))
    return before.cost is not None and _cost_on(run.graph, before.path) > max(before.cost, run.cost)


def _ended_run(scene: GridScene) -> SearchRun | None:
    timeline = scene.timeline
    return (
        timeline.runs[0] if isinstance(timeline, SearchTimeline) and scene.player.at_end else None
    )


@lru_cache(maxsize=2)
def _run_of(setup: GridSetup) -> SearchRun:
    return SearchRun(Graph(setup.board, setup.rules), setup.searches[0]).finish()


def _cost_on(graph: Graph, path: Nodes) -> float:
    """Returns 0 for a path that a wall now blocks, since cost is then not why it was left."""
    return true_cost(*graph.tally(path)[1]) if graph.padded.ravel()[path].all() else 0
