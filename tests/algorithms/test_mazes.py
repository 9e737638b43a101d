from collections import Counter
from dataclasses import replace
from itertools import product

import networkx
import pytest

from game.subjects.grid.model.board import WALL, Board, Cell
from game.subjects.grid.model.mazes.table import MAZES
from game.subjects.grid.timelines.maze import MazeTimeline
from tests.oracles import cheapest_cost, graph_of

every_maze = pytest.mark.parametrize("name", MAZES)


def built(name, width, height, seed):
    board = replace(Board.empty(width, height), bomb=Cell(seed % width, 0))
    return MazeTimeline(board, MAZES[name], seed).board


@every_maze
def test_the_markers_are_connected_at_every_size_and_a_maze_is_perfect(name):
    for width, height, seed in product(range(5, 11), range(5, 11), range(4)):
        board = built(name, width, height, seed + width * height)
        markers, passages = set(board.markers.values()), graph_of(board).to_undirected()
        assert len(markers) == 3
        assert markers <= networkx.node_connected_component(passages, board.start)
        assert max(board.cells) <= 9
        if MAZES[name].perfect:
            assert networkx.is_tree(passages)
            assert all(0 < x < width - 1 and 0 < y < height - 1 for x, y in passages)
            assert set(product(range(1, width - 1, 2), range(1, height - 1, 2))) <= set(passages)


@pytest.mark.parametrize("name", [name for name in MAZES if name != "stair"])
def test_the_seed_decides_the_maze(name):
    assert built(name, 21, 15, 1) == built(name, 21, 15, 1)
    assert built(name, 21, 15, 1).cells != built(name, 21, 15, 22).cells


@every_maze
def test_no_maze_reaches_the_recursion_limit(name):
    board = built(name, 91, 71, 1) if name == "wilson" else built(name, 1401, 5, 1)
    assert cheapest_cost(board)


@pytest.mark.parametrize(
    ("name", "way"), [("division-vertical", (0, 1)), ("division-horizontal", (1, 0))]
)
def test_a_skew_favours_walls_in_its_direction(name, way):
    board = built(name, 41, 41, 5)

    def joins(dx, dy):
        inside = product(range(1, 39), repeat=2)
        return sum(board[Cell(x, y)] == board[Cell(x + dx, y + dy)] == WALL for x, y in inside)

    assert joins(*way) > 2 * joins(*way[::-1])


@pytest.mark.parametrize(
    ("name", "share"),
    [("backtracker", 0.10), ("binary-tree", 0.25), ("wilson", 0.294), ("kruskal", 0.306)],
)
def test_each_algorithm_has_its_own_share_of_dead_ends(name, share):
    """A uniform spanning tree's share is 8/π² × (1 − 2/π); the others are long-run figures."""
    passages = graph_of(built(name, 101, 101, 1)).to_undirected()
    assert sum(degree == 1 for _cell, degree in passages.degree) / 2500 == pytest.approx(
        share, abs=0.02
    )


def test_wilson_picks_among_all_spanning_trees_evenly():
    counts = Counter(built("wilson", 7, 5, seed).cells for seed in range(1500))
    assert len(counts) == 15  # the spanning trees of a 2×3 grid
    assert sum((seen - 100) ** 2 / 100 for seen in counts.values()) < 36  # χ², p = 0.001


def test_a_start_on_the_goal_stays_on_it():
    board = replace(Board.empty(7, 7), start=Cell(2, 2), goal=Cell(2, 2))
    board = MazeTimeline(board, MAZES["prim"], 1).board
    assert board.start == board.goal != (2, 2)
