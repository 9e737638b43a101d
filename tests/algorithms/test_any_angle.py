"""Theta*, against exact geometry in fractions."""

import math
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, product

import pytest

from game.search.run import SearchRun
from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.graph import BoardGraph
from game.subjects.grid.model.rules import Moves, Rules
from game.subjects.grid.model.searches.any_angle import LinesOfSight, line_cost
from game.subjects.grid.model.searches.table import SEARCHES
from tests.oracles import board_of, cheapest_cost, in_sight, random_board, share_within

EIGHT = Rules(Moves.EIGHT)


def true_cost(board, one, other):
    cells = (Cell(x, y) for x in range(board.width) for y in range(board.height))
    shares = (board[cell] * (share_within(cell, one, other) or Fraction()) for cell in cells)
    return math.dist(one, other) * sum(shares)


def test_sight_and_cost_between_every_pair_of_cells():
    answers = set()
    for board in [board for seed in range(40) if len((board := random_board(seed)).cells) < 30]:
        graph = BoardGraph(board, EIGHT)
        cells = [Cell(x, y) for x in range(board.width) for y in range(board.height)]
        for ends in product(cells, cells):
            nodes, is_clear = [*map(graph.node, ends)], in_sight(board, *ends)
            assert LinesOfSight(graph).is_clear(*nodes) == is_clear
            assert not is_clear or line_cost(graph, *nodes) == pytest.approx(
                true_cost(board, *ends)
            )
            answers.add(is_clear)
    assert answers == {True, False}


def test_a_line_may_not_touch_a_corner():
    graph = BoardGraph(board_of("S#../...E"), EIGHT)
    assert not LinesOfSight(graph).is_clear(graph.node(Cell(0, 0)), graph.node(Cell(1, 1)))


def test_its_legs_are_clear_and_never_longer_than_the_grid_path():
    shorter = 0
    for seed in range(300):
        board = random_board(seed)
        run = SearchRun(graph := BoardGraph(board, EIGHT), SEARCHES["theta-star"])
        flat = replace(board, cells=bytes(map(bool, board.cells)))
        least = cheapest_cost(flat, "8")
        assert run.found == (least is not None)
        if path := [*map(graph.cell, run.path)]:
            assert (path[0], path[-1]) == (board.start, board.goal)
            assert all(in_sight(board, *leg) for leg in pairwise(path))
            assert run.cost == pytest.approx(sum(true_cost(board, *leg) for leg in pairwise(path)))
            assert run.path_length <= least + 1e-9
            shorter += run.path_length < least - 1e-9
    assert shorter > 20
