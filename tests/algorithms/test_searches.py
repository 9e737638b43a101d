from dataclasses import replace
from itertools import pairwise

import pytest

from game.algorithms.grid.board import Cell
from game.algorithms.grid.run import SearchRun
from game.algorithms.grid.searches import SEARCHES
from game.algorithms.grid.setup import GridSetup
from game.playback.grid import SearchTimeline
from tests.oracles import board_of, cheapest_cost, open_neighbours, random_board, textbook_search

every_search = pytest.mark.parametrize("search", SEARCHES.values(), ids=SEARCHES)


def path_of(run):
    return [run.graph.cell(node) for node in run.path]


@every_search
def test_a_legal_path_is_found_exactly_when_one_exists(search):
    outcomes = set()
    for board in map(random_board, range(400)):
        run, cheapest = SearchRun(board, search), cheapest_cost(board)
        path = path_of(run)
        outcomes.add(bool(path))
        assert bool(path) == (cheapest is not None)
        if path:
            assert (path[0], path[-1]) == (board.start, board.goal)
            assert board.bomb is None or board.bomb in path
            assert all(to in open_neighbours(board, cell) for cell, to in pairwise(path))
            assert run.cost == sum(board[cell] for cell in path[1:]) >= cheapest
        if search.guarantees_shortest(board):
            assert run.cost == cheapest
    assert outcomes == {True, False}


@every_search
def test_expansions_and_past_queues_match_the_textbook(search):
    for seed in range(120):
        board = replace(random_board(seed), bomb=None)
        timeline = SearchTimeline(GridSetup(board, search))
        timeline.compute()
        expected = list(textbook_search(board, search.name))
        assert timeline.length == len(expected)
        for position, (cell, queue) in enumerate(expected):
            assert timeline.step(position).cell == cell
            assert [entry[:2] for entry in timeline.state(position + 1).queue(999)] == queue


def test_the_heuristic_does_not_overestimate_on_weights():
    assert SearchRun(board_of("S2.E/...."), SEARCHES["astar"]).cost == 4


@every_search
def test_a_second_search_finds_the_same(search):
    board = board_of("S.E")
    assert [SearchRun(board, search).cost for _ in range(2)] == [2, 2]


@every_search
def test_start_on_the_goal_costs_nothing(search):
    run = SearchRun(replace(board_of("S.E"), goal=Cell(0, 0)), search)
    assert (run.cost, path_of(run), len(run.expanded)) == (0, [(0, 0)], 1)


def test_the_second_leg_is_skipped_when_the_first_fails():
    run = SearchRun(board_of("SE#!"), SEARCHES["bfs"])
    assert (run.cost, len(run.legs)) == (None, 1)


def test_depth_first_returns_the_way_that_it_walked():
    run = SearchRun(board_of("S./E."), SEARCHES["dfs"])
    assert path_of(run) == [(0, 0), (1, 0), (1, 1), (0, 1)]
