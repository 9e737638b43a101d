"""A maze being built, as a timeline."""

from array import array
from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.timeline import HasTime, Timeline, advance
from game.subjects.grid.model.board import Board, Cell, check_size
from game.subjects.grid.model.mazes.maze_grid import Change, MazeGrid
from game.subjects.grid.model.mazes.table import SHORTEST_SIDE, Maze

_CHANGES_AT_ONCE = 1 << 16  # so that they stay in the processor's cache


class Changed(NamedTuple):
    cell: Cell
    was: int
    now: int


class MazeTimeline(Timeline[NDArray[np.uint8], Changed]):
    """A step changes one cell, and a state is the board's terrain."""

    def __init__(self, board: Board, maze: Maze, seed: int) -> None:
        check_size(board.width, board.height, SHORTEST_SIDE)
        self.maze = maze
        self.seed = seed
        self.complete = False
        self._board = board
        self._built = built = bytearray([maze.ground]) * len(board.cells)
        self._places, self._was, self._now = places, was, now = array("i"), bytearray(), bytearray()

        # It must not hold the timeline. That cycle would keep an old maze in memory.
        def record(width: int) -> Iterator[Change]:
            for change in maze.build(MazeGrid(board, seed)):
                if change:
                    (x, y), value = change
                    places.append(place := y * width + x)
                    was.append(built[place])
                    now.append(value)
                    built[place] = value
                yield change

        self._steps = record(board.width)
        self._shown, self._shown_at = np.array(self._built, np.uint8), 0

    @property
    def length(self) -> int:
        return len(self._places)

    @property
    def progress(self) -> float:
        """Returns roughly the share of the maze that has been worked out."""
        return min(0.99, self.length / (self.maze.density * len(self._built)))

    def compute(self, has_time: HasTime = lambda: True) -> None:
        self.complete = advance(self._steps, has_time)

    def close(self) -> None:
        self._steps = iter(())
        del self._places[:], self._was[:], self._now[:]

    def finishing(self) -> Generator[float, None, None]:
        """Works the rest out a little at a time, and yields its progress."""
        while not self.complete:
            self.compute(has_time=lambda: False)
            yield self.progress

    def state(self, position: int) -> NDArray[np.uint8]:
        """Applies, or takes back, the changes since the last state that was asked for."""
        if position == self.length != self._shown_at:
            self._shown[:], self._shown_at = np.frombuffer(self._built, np.uint8), position
        values, order = (self._now, 1) if position > self._shown_at else (self._was, -1)
        first, last = sorted((self._shown_at, position))
        for start in range(first, last, _CHANGES_AT_ONCE)[::order]:
            changes = slice(start, min(last, start + _CHANGES_AT_ONCE))
            # Where a cell changes more than once, numpy keeps the value that comes last.
            places = np.frombuffer(self._places[changes], np.intc)[::order].astype(np.intp)
            self._shown[places] = np.frombuffer(values[changes], np.uint8)[::order].copy()
        self._shown_at = position
        return self._shown.reshape(-1, self._board.width).copy()

    def step(self, position: int) -> Changed:
        y, x = divmod(self._places[position], self._board.width)
        return Changed(Cell(x, y), self._was[position], self._now[position])

    @cached_property
    def board(self) -> Board:
        """The finished maze, with its markers in the nearest passages. Asking finishes it."""
        self.compute()
        return replace(self._board, cells=bytes(self._built)).with_markers_off_walls()
