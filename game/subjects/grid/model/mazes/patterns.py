"""Obstacles that are not mazes. Each leaves a path between the markers."""

from collections.abc import Iterator
from itertools import pairwise

from game.subjects.grid.model.board import WALL, Cell
from game.subjects.grid.model.mazes.maze_grid import Change, MazeGrid


def random_walls(grid: MazeGrid) -> Iterator[Change]:
    """Yields random walls, but leaves a path between the markers, through a random cell."""
    board, kept_open = grid.board, set[Cell]()
    for start, goal in pairwise(board.markers.values()):
        detour = Cell(grid.pick(range(board.width)), grid.pick(range(board.height)))
        kept_open.update(_random_path(grid, start, detour), _random_path(grid, detour, goal))
    for cell in _every_cell(grid):
        if grid.chance(0.3) and cell not in kept_open:
            yield cell, WALL


def random_weights(grid: MazeGrid) -> Iterator[Change]:
    markers = grid.board.markers.values()
    for cell in _every_cell(grid):
        if grid.chance(0.4) and cell not in markers:
            yield cell, grid.pick(range(2, 10))


def stair(grid: MazeGrid) -> Iterator[Change]:
    """Yields a zigzag wall across the board that avoids its top, bottom and right edges."""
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


def _random_path(grid: MazeGrid, start: Cell, end: Cell) -> Iterator[Cell]:
    x, y = start
    yield start
    while (x, y) != end:
        across, down = end.x - x, end.y - y
        if grid.chance(abs(across) / (abs(across) + abs(down))):
            x += 1 if across > 0 else -1
        else:
            y += 1 if down > 0 else -1
        yield Cell(x, y)
