"""What is added to an empty board: a maze by division, or obstacles that leave a path open."""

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


def recursive_division(grid: MazeGrid, skew: float = 1) -> Iterator[Change]:
    """Splits each chamber with a wall that has one gap, until only corridors are left.

    A skew above 1 makes chambers count as wider than they are, which favours vertical walls.
    """
    yield from ((cell, WALL) for cell in _outer_wall(grid))
    # This uses a stack, because a large board would exceed Python's recursion limit.
    chambers = [(1, 1, *grid.cell(grid.rooms - 1))]
    while chambers:
        left, top, right, bottom = chambers.pop()
        if left == right or top == bottom:
            continue
        across, down = (right - left) * skew, bottom - top
        if across > down or (across == down and grid.chance(0.5)):
            x, gap = grid.pick(range(left + 1, right, 2)), grid.pick(range(top, bottom + 1, 2))
            yield from ((Cell(x, y), WALL) for y in range(top, bottom + 1) if y != gap)
            chambers += [(x + 1, top, right, bottom), (left, top, x - 1, bottom)]
        else:
            y, gap = grid.pick(range(top + 1, bottom, 2)), grid.pick(range(left, right + 1, 2))
            yield from ((Cell(x, y), WALL) for x in range(left, right + 1) if x != gap)
            chambers += [(left, y + 1, right, bottom), (left, top, right, y - 1)]


def _outer_wall(grid: MazeGrid) -> Iterator[Cell]:
    """Yields the cells of the outer wall, clockwise from the top left corner."""
    width, height = grid.board.width, grid.board.height
    right, bottom = grid.cell(grid.rooms - 1)
    yield from (Cell(x, 0) for x in range(right + 1))
    yield from (Cell(x, y) for y in range(bottom + 1) for x in range(right + 1, width))
    yield from (Cell(x, y) for x in range(width - 1, 0, -1) for y in range(bottom + 1, height))
    yield from (Cell(0, y) for y in range(height - 1, 0, -1))
