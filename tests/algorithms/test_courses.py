"""The manual's rules for matching a course, against plain solvers that work as the courses' do."""

import re
from dataclasses import replace
from itertools import permutations

import pytest

from game.subjects.grid.model.board import Board
from game.subjects.grid.model.graph import BoardGraph
from game.subjects.grid.model.mazes.table import MAZES
from game.subjects.grid.model.rules import Rules
from game.subjects.grid.model.searches.table import SEARCHES
from game.subjects.grid.model.trace import SearchTrace
from game.subjects.grid.timelines.maze import MazeTimeline
from tests import oracles
from tests.conftest import ROOT

MANUAL = (ROOT / "docs" / "algorithms.md").read_text(encoding="utf-8")
BOARDS = [replace(oracles.random_board(seed), bomb=None) for seed in range(60)]
CS50_ORDER = "UDLR"


def course_search(board, order, is_stack, adds_again):
    """Returns the cells that it takes. CS50's never adds a cell that is in the frontier."""
    frontier, taken = [board.start], []
    while frontier and board.goal not in taken:
        if (cell := frontier.pop(-1 if is_stack else 0)) not in taken:
            taken.append(cell)
            around = oracles.open_neighbours(board, cell, "4", order)
            frontier += [c for c in around if c not in taken and (adds_again or c not in frontier)]
    return taken


def ours(board, name, order):
    trace = SearchTrace(BoardGraph(board, Rules(order=order)), SEARCHES[name])
    return [info.name for _step, info in trace.expansions()]


def advised(name):
    return re.search(rf"`--algorithm {name} --order (\w+)`", MANUAL)[1]


@pytest.mark.parametrize("order", ["URDL", "UDLR", "LDRU"])
def test_the_reversed_order_matches_a_stack_that_takes_a_cell_again(order):
    for board in BOARDS:
        assert ours(board, "dfs", order[::-1]) == course_search(board, order, True, True)


def test_cs50s_breadth_first_is_matched_on_every_board():
    for board in BOARDS:
        assert ours(board, "bfs", advised("bfs")) == course_search(board, CS50_ORDER, False, False)


@pytest.mark.parametrize("maze", [name for name, maze in MAZES.items() if maze.perfect])
def test_cs50s_depth_first_is_matched_in_a_maze_with_no_loops(maze):
    for seed in range(4):
        board = MazeTimeline(Board.empty(15, 11), MAZES[maze], seed).board
        assert ours(board, "dfs", advised("dfs")) == course_search(board, CS50_ORDER, True, False)


def test_no_order_matches_cs50s_depth_first_on_open_ground():
    board = oracles.board_of("....E/...../..S../...../.....")
    theirs = course_search(board, CS50_ORDER, True, False)
    assert all(ours(board, "dfs", "".join(order)) != theirs for order in permutations("URDL"))
