"""Long work comes in short pieces, and what is abandoned is freed."""

import gc
import hashlib
import sys
import weakref
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from game.core.history import History
from game.search import fronts, histories, routes
from game.subjects.grid.model import graph
from game.subjects.grid.model.board import Board, Cell
from game.subjects.grid.model.mazes.table import MAZES
from game.subjects.grid.model.racers import racers_of
from game.subjects.grid.model.searches.table import SEARCHES
from game.subjects.grid.model.setup import GridSetup, pack_setup
from game.subjects.grid.timelines.maze import MazeTimeline
from game.subjects.grid.timelines.search import SearchTimeline
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.solver import Solver
from game.subjects.hanoi.model.timeline import HanoiSetup, HanoiTimeline
from tests import oracles
from tests.oracles import painted

# The start of the SHA-256 of the cells that 1.0.0 gives on 151×143 with seed 3.
RELEASED_MAZES = {
    "division": "c966a4b6d7",
    "division-vertical": "4c8a57593c",
    "division-horizontal": "c00c95afbf",
    "binary-tree": "5496c198f6",
    "kruskal": "715413763f",
    "prim": "f71594b471",
    "eller": "b76a0facaf",
    "backtracker": "e364ee5154",
    "wilson": "f35cc9508f",
    "random-walls": "6010d80fcb",
    "random-weights": "e9f553bdf5",
    "stair": "adfaab9b81",
}


def lines_run(action):
    """Counts lines of Python, which unlike seconds is the same on every machine."""
    lines, tracer = 0, sys.gettrace()

    def count(_frame, _event, _value):
        nonlocal lines
        lines += 1
        return count

    sys.settrace(count)
    try:
        action()
    finally:
        sys.settrace(tracer)
    return lines


def longest_piece(timeline):
    longest = 0
    while not timeline.complete:
        longest = max(longest, lines_run(lambda: timeline.compute(has_time=lambda: False)))
    return longest


def snake(side=120):
    """Depth-first goes through every cell of it, there and back."""
    board = replace(
        Board.empty(side, side), start=Cell(0, 0), bomb=Cell(0, side - 1), goal=Cell(side - 1, 0)
    )
    return GridSetup(board, racers_of((SEARCHES["dfs"],)))


@pytest.mark.parametrize("name", MAZES)
def test_a_maze_comes_in_short_pieces_and_is_the_one_that_its_seed_gave_in_1_0_0(name):
    timeline = MazeTimeline(Board.empty(151, 143), MAZES[name], 3)
    assert longest_piece(timeline) < 30_000
    assert hashlib.sha256(timeline.board.cells).hexdigest()[:10] == RELEASED_MAZES[name]


def test_a_very_long_path_is_traced_and_looked_at_in_short_pieces(monkeypatch):
    monkeypatch.setattr(fronts, "PAUSE_EVERY", 256)
    monkeypatch.setattr(histories, "_STEPS_BETWEEN_ROUTES", 256)
    timeline = SearchTimeline(snake())
    assert longest_piece(timeline) < 12_000
    assert len(timeline.traces[0].path) > 14_000
    for step in timeline.length, timeline.length - 1, 9999, 5000:
        (state,) = timeline.state(step)
        look = lambda s=state: (s.routes, s.cost_so_far, s.queue(10), s.trace.cost)  # noqa: E731
        assert lines_run(look) < 40_000  # walking the whole route takes over 100,000


@pytest.mark.parametrize("search", SEARCHES.values(), ids=SEARCHES)
def test_small_bands_and_pieces_give_the_same_run_routes_and_costs(search, monkeypatch):
    def seen(seed):
        board, rules = oracles.random_board(seed), oracles.random_rules(seed, search)
        (timeline := SearchTimeline(GridSetup(board, racers_of((search,)), rules))).compute()
        states = [timeline.state(step)[0] for step in range(timeline.length, 0, -1)]
        for state in states:
            for route in () if search.is_any_angle else state.routes:
                cells = list(map(state.trace.graph.cell, state.trace.graph.filled_in(route)))
                assert all(
                    b in oracles.open_neighbours(board, a, rules.moves) for a, b in pairwise(cells)
                )
        facts = [([*map(list, s.routes)], s.cost_so_far, s.queue(99)) for s in states]
        return facts, list(timeline.traces[0].path), timeline.traces[0].cost

    usual = list(map(seen, range(12)))
    monkeypatch.setattr(graph, "_CELLS_IN_A_BAND", 20)
    monkeypatch.setattr(graph, "_from_corner", {})
    monkeypatch.setattr("game.search.space.FILLED_AT_ONCE", 7)
    monkeypatch.setattr(routes, "PIECE_LENGTH", 2)
    monkeypatch.setattr(routes, "_MOST_COSTS_CACHED", 3)
    for name, value in ("PAUSE_EVERY", 2), ("_LONGEST_LIST", 0), ("FILLED_AT_ONCE", 7):
        monkeypatch.setattr(fronts, name, value)
    monkeypatch.setattr("game.search.searches.PAUSE_EVERY", 1)
    assert list(map(seen, range(12))) == usual


@pytest.mark.parametrize("name", [*SEARCHES, "a maze"])
def test_an_abandoned_run_is_freed_with_no_garbage_collection(name):
    board = replace(Board.empty(60, 60), bomb=Cell(0, 0))
    if name in SEARCHES:
        timeline = SearchTimeline(GridSetup(board).with_searches((SEARCHES[name],)))
    else:
        timeline = MazeTimeline(board, MAZES["prim"], 1)
    while timeline.length < 2:
        timeline.compute(has_time=lambda: False)
    timeline.state(2)
    held = weakref.ref(timeline.traces[0].legs[0].forward if name in SEARCHES else timeline)
    gc.disable()
    try:
        del timeline
        assert held() is None
    finally:
        gc.enable()


def test_undo_keeps_a_hundred_and_twenty_strokes_on_the_largest_board():
    history, setup = History(pack_setup), GridSetup(Board.empty(2048, 2048))
    for x in range(120):
        history.record(setup)
        setup = setup.with_board(painted(setup.board, (Cell(x, y) for y in range(0, 2048, 8)), 0))
    for x in range(119, -1, -1):
        setup = history.undo(setup)
        assert np.count_nonzero(np.frombuffer(setup.board.cells, np.uint8)) == 2048**2 - 256 * x
    assert not history.can_undo


def test_undo_and_redo_give_back_every_setup_whatever_changed():
    boards = [oracles.random_board(seed // 3) for seed in range(30)]
    setups = [
        GridSetup(painted(each, [Cell(n % 2, n % 3)], n % 5)) for n, each in enumerate(boards)
    ]
    history = History(pack_setup)
    for setup in setups[:-1]:
        history.record(setup)
    assert [history.undo(setup) for setup in setups[:0:-1]] == setups[-2::-1]
    assert [history.redo(setup) for setup in setups[:-1]] == setups[1:]


def test_a_long_game_opens_at_once_and_is_planned_a_move_at_a_time(monkeypatch):
    puzzle = Puzzle.parse(disks=20, pegs=8)
    solved = HanoiTimeline(HanoiSetup(puzzle, watching=True))
    moves = tuple(solved.step(position).move for position in range(solved.length))
    planned, plan_after = [], Solver.plan_after
    monkeypatch.setattr(
        Solver, "plan_after", lambda *given: planned.append(1) or plan_after(*given)
    )
    game = HanoiTimeline(HanoiSetup(puzzle, moves[:-3]))
    assert (game.moves_left(game.length), planned) == (None, [])
    while not game.is_planned:
        planned.clear()
        game.compute(has_time=lambda: False)
        assert len(planned) <= 1
    assert game.moves_left(game.length) == 3
