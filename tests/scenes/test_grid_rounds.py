"""The searches that expand a cell many times, in many rounds."""

from dataclasses import replace

import numpy as np
import pytest

from game.search import revisiting
from game.subjects.grid.model.board import Board
from game.subjects.grid.model.racers import racers_of
from game.subjects.grid.model.rules import Moves, Rules
from game.subjects.grid.model.searches import table
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.timelines.search import SearchTimeline
from tests import oracles
from tests.scenes.sandbox import Sandbox
from tests.scenes.watching import drawn, written

DEEPENING = table.SEARCHES["iterative-deepening"]
SMALL = "--size", "6x4", "--window", "800x600", "--algorithm", DEEPENING.name


def snapshots(board):
    """Runs a plain version, and copies all that it knows after each expansion."""
    times = {}
    for limit in range(len(board.cells)):
        stack, expanded = [[board.start]], set()
        known = {board.start: stack[0]}
        while stack:
            *_before, cell = route = stack.pop()
            if route is not known[cell]:
                continue
            expanded.add(cell)
            times[cell] = times.get(cell, 0) + 1
            around = list(oracles.open_neighbours(board, cell, Moves.FOUR))
            clockwise = [(0, -1), (1, 0), (0, 1), (-1, 0)]
            around.sort(key=lambda to: clockwise.index((to[0] - cell[0], to[1] - cell[1])))
            for to in reversed(around) if cell != board.goal and len(route) <= limit else ():
                if to not in known or len(route) + 1 < len(known[to]):
                    known[to] = [*route, to]
                    stack.append(known[to])
            waiting = [each[-1] for each in reversed(stack) if each is known[each[-1]]]
            yield limit, route, waiting, set(expanded), times[cell]
            if cell == board.goal:
                return


def test_every_step_rewinds_to_what_a_plain_version_knew():
    most_in_a_round = 0
    for seed in range(25):
        board = replace(oracles.random_board(seed), bomb=None)
        if len(board.cells) > 90:
            continue
        (timeline := SearchTimeline(GridSetup(board, racers_of([DEEPENING]), Rules()))).compute()
        trace, expected = timeline.traces[0], list(snapshots(board))
        assert trace.found == (oracles.cheapest_cost(board) is not None)
        assert timeline.length == len(expected) or not trace.found
        for step in range(min(timeline.length, len(expected)), 0, -1):
            (limit, route, waiting, expanded, times), state = expected[step - 1], trace.state(step)
            assert state.round.limit == limit
            assert list(map(trace.graph.cell, state.routes[0])) == route
            assert [each.name for each in state.queue(999)] == waiting
            assert {(x, y) for y, x in np.argwhere(state.visits[0].steps <= step)} == expanded
            assert state.times_expanded(route[-1]) == times
            info = state.cell(route[-1])
            assert (info.g, info.f) == (sum(board[each] for each in route[1:]), len(route) - 1)
            most_in_a_round = max(most_in_a_round, step - state.round.first_step - len(expanded))
    assert most_in_a_round > 0  # some cell was expanded twice in one round


def test_a_search_that_is_stopped_says_so_and_can_still_be_rewound(monkeypatch):
    monkeypatch.setattr(revisiting, "MOST_EXPANSIONS", 9)
    app = Sandbox(*SMALL).keys("End").wait(1)
    assert "stopped after 9 expansions" in app.sentence
    assert "Stopped early" in written(app) and "There is no path" not in written(app)
    assert "Round 3 goes to depth 2" in app.keys("Left").wait(1).sentence


def test_a_long_search_on_a_small_board_keeps_to_the_frames_time():
    timeline = SearchTimeline(GridSetup(Board.empty(41, 23), racers_of([DEEPENING])))
    lengths = [timeline.compute(has_time=lambda: False) or timeline.length for _ in range(3)]
    assert not timeline.complete and lengths[2] - lengths[1] <= 64


@pytest.mark.parametrize("size", ["41x23", "9x5"])
def test_the_round_its_limit_and_each_cells_count_are_drawn(size):
    app = (
        Sandbox("--size", size, "--algorithm", DEEPENING.name, "--step", 7).keys("Ctrl+I").wait(0.5)
    )
    x, y = app.board.start
    frame = drawn(app)
    assert "limit, in round 3" in " ".join(frame.words).replace("  ", " ")
    assert frame.sprite_at(app.controller.stage.tilings[0].tile((x, y))).words[-1] in ("3", "×3")


def test_the_step_button_stays_under_the_pointer_when_the_run_buttons_label_gets_shorter():
    app = Sandbox("--algorithm", DEEPENING.name).wait(1)
    at = app.control("One step forward").rect.centre
    assert app.click(at).wait(1).click(at).wait(1).player.position == 2
