"""Races our searches against other libraries: `python -m tests.benchmarks.peers [ROUNDS]`.

Each side starts from the same array of open cells, builds whatever it needs once, and answers the
ten longest rows of a map's scenario file. Ours are the generators that the window runs, recording
for rewind. The sides take turns, and each keeps its least processor time, since machines are noisy.
"""

import gc
import math
import statistics
import sys
import time
from dataclasses import replace
from functools import partial
from itertools import pairwise

import networkx
import numpy as np
import tcod.path
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder

from game.search.run import SearchRun
from game.subjects.grid.model.graph import BoardGraph
from game.subjects.grid.model.rules import Moves, Rules
from game.subjects.grid.model.searches.table import SEARCHES
from tests.benchmarks.report import machine, public_map, table

MAPS = ("brc202d", "random512-10-0", "Berlin_0_1024")
QUERIES = 10
ROOT_2 = math.sqrt(2)


# A side is given the board, and returns a function from two cells to the cells between them.


def stepwell(search, board):
    graph = BoardGraph(board, Rules(Moves.EIGHT))

    def route(start, goal):
        run = SearchRun(graph, SEARCHES[search], stops=(start, goal))
        return graph.coordinates(run.path)

    return route


def python_pathfinding(board):
    grid = Grid(matrix=board.terrain.tolist())
    finder = AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)

    def route(start, goal):
        nodes, _runs = finder.find_path(grid.node(*start), grid.node(*goal), grid)
        return [(node.x, node.y) for node in nodes]

    return route


def legal_moves(board, dx, dy):
    """From which cells this move enters an open cell and cuts no corner."""
    is_open = np.pad(board.terrain > 0, 1)
    height, width = board.terrain.shape
    shifts = (0, 0), (dx, 0), (0, dy), (dx, dy)
    return np.all([is_open[1 + y : 1 + y + height, 1 + x : 1 + x + width] for x, y in shifts], 0)


def network_x(board):
    graph, width = networkx.Graph(), board.width
    for dx, dy in (1, 0), (0, 1), (1, 1), (-1, 1):
        nodes = np.flatnonzero(legal_moves(board, dx, dy))
        edges = zip(nodes.tolist(), (nodes + dy * width + dx).tolist(), strict=True)
        graph.add_edges_from(edges, weight=math.hypot(dx, dy))

    def octile(one, other):
        across, down = abs(one % width - other % width), abs(one // width - other // width)
        return across + down + (ROOT_2 - 2) * min(across, down)

    def route(start, goal):
        ends = (y * width + x for x, y in (start, goal))
        return [divmod(node, width)[::-1] for node in networkx.astar_path(graph, *ends, octile)]

    return route


def libtcod(board):
    straight, diagonal = 100_000, round(100_000 * ROOT_2)  # its costs are integers
    graph, cost = tcod.path.CustomGraph(board.terrain.shape), board.terrain.astype(np.int8)
    for dx, dy in Rules(Moves.EIGHT).directions:
        if dx and dy:
            allowed = legal_moves(board, dx, dy).astype(np.int8)
            graph.add_edge((dy, dx), diagonal, cost=cost, condition=allowed)
        else:
            graph.add_edge((dy, dx), straight, cost=cost)
    graph.set_heuristic(cardinal=straight, diagonal=diagonal)

    def route(start, goal):
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(start[::-1])
        return finder.path_to(goal[::-1])[:, ::-1].tolist()

    return route


SIDES = {
    "Our A*": partial(stepwell, "astar"),
    "python-pathfinding": python_pathfinding,
    "networkx": network_x,
    "Our jump point search": partial(stepwell, "jps"),
    "tcod": libtcod,
}


def seconds(name, board, rows):
    """For the set-up and all the queries, and for the queries alone."""
    gc.collect()
    began = time.process_time()
    route = SIDES[name](replace(board))
    ready = time.process_time()
    paths = [route(row.start, row.goal) for row in rows]
    ended = time.process_time()
    for row, path in zip(rows, paths, strict=True):
        length = sum(math.dist(*move) for move in pairwise(path))
        if not row.published.matches(length):
            sys.exit(f"{name} gave {length} for row {row.number}, which is {row.length} long.")
    return ended - began, ended - ready


def race(map_name, rounds):
    board, rows = public_map(map_name)
    longest = sorted(rows, key=lambda row: row.length)[-QUERIES:]
    results = [{name: seconds(name, board, longest) for name in SIDES} for _ in range(rounds)]
    return {name: min(result[name] for result in results) for name in SIDES}


def lead(results, ours, peers, part):
    """How many times as fast we are as the fastest of the peers, on each map."""
    return [min(times[peer][part] for peer in peers) / times[ours][part] for times in results]


def main(rounds=3):
    print(machine("networkx", "pathfinding", "tcod"))
    results = [race(name, int(rounds)) for name in MAPS]
    table(
        ["Seconds with set-up (queries alone)", *MAPS],
        ([name, *("{:.2f} ({:.2f})".format(*times[name]) for times in results)] for name in SIDES),
    )
    rows = []
    for ours, *peers in list(SIDES)[:3], list(SIDES)[3:]:
        leads = [lead(results, ours, peers, part) for part in (0, 1)]
        columns = zip(*([*each, statistics.geometric_mean(each)] for each in leads), strict=True)
        label = f"{ours} against {' or '.join(peers)}"
        rows.append([label, *("{:.1f}× ({:.1f}×)".format(*pair) for pair in columns)])
    table(["Lead with set-up (queries alone)", *MAPS, "Geometric mean"], rows)
    print("Every side matched the published length of every row.")


if __name__ == "__main__":
    main(*sys.argv[1:])
