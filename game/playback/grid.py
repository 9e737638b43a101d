"""The grid's two timelines: a search crossing a board, and a maze being built on one."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random

import numpy as np
from numpy.typing import NDArray

from game.algorithms.grid import frontier
from game.algorithms.grid.board import FLOOR, WALL, Board, Cell, check_size
from game.algorithms.grid.frontier import Entry
from game.algorithms.grid.graph import NEVER, Leg
from game.algorithms.grid.mazes import SHORTEST_SIDE, Maze
from game.algorithms.grid.run import SearchRun
from game.algorithms.grid.setup import GridSetup
from game.playback.timeline import HasTime, Timeline, advance


@dataclass(frozen=True)
class SearchState:
    """A search after some step. Each part is worked out from the run's stamps when asked for."""

    run: SearchRun = field(repr=False)
    step: int

    @property
    def legs(self) -> list[Leg]:
        return self.run.legs_begun(self.step)

    @cached_property
    def route(self) -> list[int]:
        """The nodes from the start to the latest one expanded."""
        return self.run.route_at(self.step) if self.step else []

    @cached_property
    def waiting(self) -> NDArray[np.intp]:
        """The frontier's nodes, in no particular order."""
        if not self.step:
            return np.array([self.run.graph.node(self.run.board.start)], np.intp)
        return frontier.waiting_nodes(self.run, self.legs[-1], self.step)

    def queue(self, limit: int) -> list[Entry]:
        """The head of the frontier, next first."""
        if not self.step:
            return [_expansion(self.run, 1)] if self.run.expanded else []
        return frontier.in_order(self.run, self.legs[-1], self.step, self.waiting, limit)


class SearchTimeline(Timeline[SearchState, Entry]):
    """A step is one expansion. The search runs ahead of the player, a little each frame."""

    def __init__(self, setup: GridSetup) -> None:
        self.run = SearchRun(setup.board, setup.search)
        self.complete = False
        self._latest = SearchState(self.run, 0)

    @property
    def length(self) -> int:
        return len(self.run.expanded)

    def compute(self, has_time: HasTime = lambda: True) -> None:
        self.complete = advance(self.run.steps, has_time)

    def state(self, position: int) -> SearchState:
        # The stage and the inspector ask for the same state, and share what it works out.
        if self._latest.step != position:
            self._latest = SearchState(self.run, position)
        return self._latest

    def step(self, position: int) -> Entry:
        return _expansion(self.run, position + 1)


def _expansion(run: SearchRun, step: int) -> Entry:
    node, leg = run.expanded[step - 1], run.legs_begun(step)[-1]
    return Entry(run.graph.cell(node), leg.cost_so_far[node], leg.estimate[node])


class MazeTimeline(Timeline[NDArray[np.uint8], Cell]):
    """A step is one new wall, and a state is the board's terrain."""

    def __init__(self, board: Board, maze: Maze, seed: int) -> None:
        check_size(board.width, board.height, SHORTEST_SIDE)
        self.maze = maze
        self.seed = seed
        self.complete = False
        self.site = board
        self._walls = array("i")
        self._built_at = array("i", [NEVER]) * len(board.cells)
        self._steps = self._record()

    @property
    def length(self) -> int:
        return len(self._walls)

    def compute(self, has_time: HasTime = lambda: True) -> None:
        self.complete = advance(self._steps, has_time)

    def state(self, position: int) -> NDArray[np.uint8]:
        built = np.frombuffer(self._built_at, np.intc) <= position
        return np.where(built, np.uint8(WALL), np.uint8(FLOOR)).reshape(-1, self.site.width)

    def step(self, position: int) -> Cell:
        y, x = divmod(self._walls[position], self.site.width)
        return Cell(x, y)

    @cached_property
    def board(self) -> Board:
        """The finished maze, with its markers in the nearest passages. Asking finishes it."""
        self.compute()
        return replace(self.site, cells=self.state(self.length).tobytes()).with_markers_off_walls()

    def _record(self) -> Iterator[Cell]:
        width, height = self.site.width, self.site.height
        for cell in self.maze.build(width, height, Random(self.seed)):
            index = cell.y * width + cell.x
            self._walls.append(index)
            self._built_at[index] = len(self._walls)
            yield cell
