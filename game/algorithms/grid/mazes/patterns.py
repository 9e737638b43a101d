"""Obstacles that are not mazes. Each leaves a way between the markers."""

from collections.abc import Iterator
from itertools import pairwise

from game.algorithms.grid.board import WALL, Cell
from game.algorithms.grid.mazes.site import Change, Site


def random_walls(site: Site) -> Iterator[Change]:
    """Spares a crooked way from each marker to the next, through a random cell."""
    board, spared = site.board, set[Cell]()
    for start, goal in pairwise(board.markers.values()):
        detour = Cell(site.pick(range(board.width)), site.pick(range(board.height)))
        spared.update(_stagger(site, start, detour), _stagger(site, detour, goal))
    for cell in _every_cell(site):
        if site.chance(0.3) and cell not in spared:
            yield cell, WALL


def random_weights(site: Site) -> Iterator[Change]:
    markers = site.board.markers.values()
    for cell in _every_cell(site):
        if site.chance(0.4) and cell not in markers:
            yield cell, site.pick(range(2, 10))


def stair(site: Site) -> Iterator[Change]:
    """Up and down across the board, clear of its top, bottom and right edges."""
    lowest = site.board.height - 2
    y, climb = lowest, -1
    for x in range(site.board.width - 1):
        if not 1 <= y + climb <= lowest:
            climb = -climb
        yield Cell(x, y), WALL
        y += climb
        yield Cell(x, y), WALL


def _every_cell(site: Site) -> Iterator[Cell]:
    return (Cell(x, y) for x in range(site.board.width) for y in range(site.board.height))


def _stagger(site: Site, start: Cell, end: Cell) -> Iterator[Cell]:
    x, y = start
    yield start
    while (x, y) != end:
        across, down = end.x - x, end.y - y
        if site.chance(abs(across) / (abs(across) + abs(down))):
            x += 1 if across > 0 else -1
        else:
            y += 1 if down > 0 else -1
        yield Cell(x, y)
