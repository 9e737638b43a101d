"""Obstacles that are not mazes. Each leaves a way between the markers."""

from collections.abc import Iterator
from itertools import pairwise

from game.algorithms.grid.board import WALL, Cell
from game.algorithms.grid.mazes.maze_grid import Change, MazeGrid


def random_walls(grid: MazeGrid) -> Iterator[Change]:
    """Spares a crooked way from each marker to the next, through a random cell."""
    board, spared = grid.board, set[Cell]()
    for start, goal in pairwise(board.markers.values()):
        detour = Cell(grid.pick(range(board.width)), grid.pick(range(board.height)))
        spared.update(_stagger(grid, start, detour), _stagger(grid, detour, goal))
    for cell in _every_cell(grid):
        if grid.chance(0.3) and cell not in spared:
            yield cell, WALL


def random_weights(grid: MazeGrid) -> Iterator[Change]:
    markers = grid.board.markers.values()
    for cell in _every_cell(grid):
        if grid.chance(0.4) and cell not in markers:
            yield cell, grid.pick(range(2, 10))


def stair(grid: MazeGrid) -> Iterator[Change]:
    """Up and down across the board, clear of its top, bottom and right edges."""
    lowest = grid.board.height - 2
    y, climb = lowest, -1
    for x in range(grid.board.width - 1):
        if not 1 <= y + climb <= lowest:
            climb = -climb
        yield Cell(x, y), WALL
        y += climb
        yield Cell(x, y), WALL


def _every_cell(grid: MazeGrid) -> Iterator[Cell]:
    return (Cell(x, y) for x in range(grid.board.width) for y in range(grid.board.height))


def _stagger(grid: MazeGrid, start: Cell, end: Cell) -> Iterator[Cell]:
    x, y = start
    yield start
    while (x, y) != end:
        across, down = end.x - x, end.y - y
        if grid.chance(abs(across) / (abs(across) + abs(down))):
            x += 1 if across > 0 else -1
        else:
            y += 1 if down > 0 else -1
        yield Cell(x, y)
