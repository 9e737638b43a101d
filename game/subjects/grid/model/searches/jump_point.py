"""Jump point search (Harabor and Grastien), for eight moves that cut no corner.

It is A* whose neighbours are the next places at which a shortest path might have to turn.
"""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from game.search.fronts import Front, Leg, Steps
from game.search.searches import best_first
from game.search.space import NOWHERE, Distances, Move, MovesOf, Pausable, flat_view
from game.subjects.grid.model.board import WALL
from game.subjects.grid.model.graph import BoardGraph, bands
from game.subjects.grid.model.rules import DIAGONAL_COST

Heading = tuple[int, int]
# The number of cells from a node to the next jump point, or 0 if a wall comes first.
Jump = Callable[[int], int]


class _Way(NamedTuple):
    """A direction that may be worth trying from a node, given how the node was reached."""

    jump: Jump
    offset: int
    length: float
    only_if_walled: int  # the offset of a cell that must be a wall, or 0


class _DistancesOnDemand:
    """The heuristic, computed for one node at a time.

    So few nodes are queued that filling a whole table would take longer than the search.
    """

    def __init__(self, graph: BoardGraph, from_corner: Distances, goal: int) -> None:
        self._from_corner, self._stride = flat_view(from_corner), graph.stride
        self._row, self._column = divmod(goal, graph.stride)

    def __getitem__(self, node: int) -> float:
        down, across = node // self._stride - self._row, node % self._stride - self._column
        return self._from_corner[abs(down) * self._stride + abs(across)]


def jump_point(leg: Leg) -> Steps:
    front, graph = leg.forward, cast(BoardGraph, leg.space)
    if (1, 0) not in graph.tables:
        graph.tables |= yield from _straight_jump_tables(graph)
    from_corner = yield from graph.distances_from_corner(graph.rules.heuristic)
    front.heuristic = _DistancesOnDemand(graph, from_corner, front.target)
    front.set_estimate(front.heuristic)
    yield from best_first(front, _jump_points(graph, front))


def _jump_points(graph: BoardGraph, front: Front) -> MovesOf:
    came_from, is_open = front.came_from, graph.weights
    jumps = _jumps(graph, front.target)
    ways = {
        heading: _directions_to_try(heading, jumps, graph.stride) for heading in (*jumps, (0, 0))
    }

    def jump_points(node: int) -> list[Move]:
        parent, found = came_from[node], []
        heading = (0, 0) if parent == NOWHERE else graph.heading(parent, node)
        for jump, offset, length, wall in ways[heading]:
            if not (wall and is_open[node + wall]) and (cells := jump(node)):
                found.append((cells * offset, cells * length))
        return found

    return jump_points


def _directions_to_try(heading: Heading, jumps: dict[Heading, Jump], stride: int) -> list[_Way]:
    """Returns the directions to try after arriving at a node with this heading.

    Cells in any other direction are reached at least as cheaply without passing through the node.
    """
    dx, dy = heading
    walls = dict.fromkeys([(dx, dy), (dx, 0), (0, dy)] if dx or dy else jumps, 0)
    # Going straight, a path turns only round the end of a wall beside it.
    for side_x, side_y in ((dy, dx), (-dy, -dx)) if bool(dx) != bool(dy) else ():
        behind = (side_y - dy) * stride + side_x - dx
        walls[side_x, side_y] = walls[side_x + dx, side_y + dy] = behind
    return [
        _Way(jump, y * stride + x, DIAGONAL_COST if x and y else 1.0, walls[x, y])
        for (x, y), jump in jumps.items()
        if (x, y) in walls
    ]


def _jumps(graph: BoardGraph, goal: int) -> dict[Heading, Jump]:
    """Returns the jump function of each direction, in the rules' order: straight ones first."""
    jumps: dict[Heading, Jump] = {}
    for dx, dy in graph.rules.directions:
        if dx and dy:
            jumps[dx, dy] = _diagonal_jump(graph, goal, dx, dy, jumps[dx, 0], jumps[0, dy])
        else:
            jumps[dx, dy] = _straight_jump(graph, goal, dx, dy)
    return jumps


def _straight_jump(graph: BoardGraph, goal: int, dx: int, dy: int) -> Jump:
    """Returns a straight jump that reads the board's table, and also stops at the goal."""
    offset = dy * graph.stride + dx
    lengths, to_goal = graph.tables[dx, dy].data, {}
    for cells in count(1):
        node = goal - cells * offset
        if not graph.weights[node] or 0 < lengths[node] < cells:
            break
        to_goal[node] = cells
    return lambda node: to_goal[node] if node in to_goal else lengths[node]


def _diagonal_jump(
    graph: BoardGraph, goal: int, dx: int, dy: int, along_row: Jump, along_column: Jump
) -> Jump:
    """Returns a diagonal jump, which stops at the goal or where a straight jump finds a point."""
    is_open, down = graph.weights, dy * graph.stride

    def jump(node: int) -> int:
        cells = 0
        while is_open[node + dx] and is_open[node + down] and is_open[node + dx + down]:
            node, cells = node + dx + down, cells + 1
            if node == goal or along_row(node) or along_column(node):
                return cells
        return 0

    return jump


def _straight_jump_tables(graph: BoardGraph) -> Pausable[dict[Heading, NDArray[np.uint16]]]:
    """Returns a table of every node's jump length, for each straight direction.

    Each table is computed on a view of the board in which that direction points right.
    """
    is_open, tables = graph.padded != WALL, {}
    for dx, dy in (1, 0), (-1, 0), (0, 1), (0, -1):
        lengths = np.zeros(is_open.shape, np.uint16)
        turned, turned_lengths = (
            (each.T if dy else each)[:, :: dx + dy] for each in (is_open, lengths)
        )
        for band in bands(*turned.shape):
            above = min(1, band.start)  # a jump looks at the rows on both sides
            jumps = _jumps_right(turned[band.start - above : band.stop + 1])
            turned_lengths[band, :-1] = jumps[above:][: band.stop - band.start]
            yield
        tables[dx, dy] = lengths.ravel()
    return tables


def _jumps_right(is_open: NDArray[np.bool_]) -> NDArray[np.uint16]:
    """Returns the length of the jump to the right from each cell but the last of a row.

    A jump stops where a wall beside it has just ended. Its length is 0 if it hits a wall first.
    """
    is_open = np.ascontiguousarray(is_open)
    stops = ~is_open
    wall_ends = is_open[:, 1:] & stops[:, :-1]
    stops[1:-1, 1:] |= wall_ends[:-2] | wall_ends[2:]
    # A stop is written as twice its column, plus one if it is open. Other cells get 0xFFFF.
    columns = np.arange(is_open.shape[1], dtype=np.uint16)
    places = (2 * columns + is_open) | ~stops * np.uint16(0xFFFF)
    ahead = np.minimum.accumulate(places[:, :0:-1], axis=1)[:, ::-1]
    lengths: NDArray[np.uint16] = ((ahead >> 1) - columns[:-1]) * (ahead & 1)
    return lengths
