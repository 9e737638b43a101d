from itertools import product

import networkx
import pytest

from game.algorithms.grid.board import WALL, Board
from game.algorithms.grid.mazes import MAZES
from game.algorithms.grid.run import SearchRun
from game.algorithms.grid.searches import DEFAULT_SEARCH
from game.playback.grid import MazeTimeline
from tests.oracles import graph_of

every_maze = pytest.mark.parametrize("maze", MAZES.values(), ids=MAZES)


def built(maze, width, height, seed):
    return MazeTimeline(Board.empty(width, height), maze, seed).board


@every_maze
def test_it_is_a_perfect_maze_inside_a_wall_at_every_size(maze):
    for width, height, seed in product(range(5, 13), range(5, 13), range(4)):
        board = built(maze, width, height, seed)
        passages = graph_of(board).to_undirected()
        assert networkx.is_tree(passages)
        assert all(0 < x < width - 1 and 0 < y < height - 1 for x, y in passages)
        assert set(product(range(1, width - 1, 2), range(1, height - 1, 2))) <= set(passages)
        assert board.start != board.goal
        assert WALL not in (board[board.start], board[board.goal])


@every_maze
def test_the_seed_decides_the_maze(maze):
    assert built(maze, 21, 15, 1) == built(maze, 21, 15, 1) != built(maze, 21, 15, 2)


@every_maze
def test_a_long_board_does_not_reach_the_recursion_limit(maze):
    assert SearchRun(built(maze, 4095, 5, 1), DEFAULT_SEARCH).path
