"""Runs the manual's example of a search, which expands a cell many times and in many rounds."""

import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from game.algorithms.grid import revisiting
from game.algorithms.grid.board import Board
from game.algorithms.grid.rules import Moves, Rules
from game.algorithms.grid.searches import table
from game.algorithms.grid.setup import GridSetup, racers_of
from game.cli.main import main
from game.playback.grid.search import SearchTimeline
from tests import oracles
from tests.scenes.sandbox import Sandbox
from tests.scenes.watching import written

MANUAL = Path(__file__).parent.parent / "docs" / "architecture.md"
SMALL = "--size", "6x4", "--window", "800x600", "--algorithm", "iddfs"


@pytest.fixture(autouse=True)
def search(monkeypatch):
    generator, row = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    exec(generator, names := dict(vars(table)))
    monkeypatch.setitem(table.SEARCHES, "iddfs", search := eval(row, names))
    return search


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


def test_every_step_rewinds_to_what_a_plain_version_knew(search):
    most_in_a_round = 0
    for seed in range(25):
        board = replace(oracles.random_board(seed), bomb=None)
        if len(board.cells) > 90:
            continue
        (timeline := SearchTimeline(GridSetup(board, racers_of([search]), Rules()))).compute()
        trace, expected = timeline.traces[0], list(snapshots(board))
        assert trace.found == (oracles.cheapest_cost(board) is not None)
        assert timeline.length == len(expected) or not trace.found
        for step in range(min(timeline.length, len(expected)), 0, -1):
            (limit, route, waiting, expanded, times), state = expected[step - 1], trace.state(step)
            assert state.round.limit == limit
            assert list(map(trace.graph.cell, state.routes[0])) == route
            assert [each.cell for each in state.queue(999)] == waiting
            assert {(x, y) for y, x in np.argwhere(state.visits[0].steps <= step)} == expanded
            assert state.times_expanded(route[-1]) == times
            info = state.cell(route[-1])
            assert (info.g, info.f) == (sum(board[each] for each in route[1:]), len(route) - 1)
            most_in_a_round = max(most_in_a_round, step - state.round.first_step - len(expanded))
    assert most_in_a_round > 0  # some cell was expanded twice in one round


def test_the_command_line_takes_it(capsys):
    assert main(["grid", "--size", "9x7", "--bomb", "0,0", "--algorithm", "iddfs", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["runs"][0]["cost"] == report["optimal_cost"]


@pytest.mark.parametrize("more", [(), ("--bomb", "0,0")])
def test_the_window_steps_through_it_by_line_and_back(more):
    app = Sandbox(*SMALL, *more)
    for key in ["Shift+Right"] * 40 + ["End"] + ["Left"] * 8:
        app.keys(key).wait(0.5, fps=4).shell.draw()
        assert app.pixels() == app.draw_uncached().pixels()
    assert "newest cell on the stack" in app.sentence
    app.keys("Home Q").until(lambda: app.scene.predict.asking)
    best = app.scene.mode.states[0].queue(1)[0].cell
    assert app.click(app.at(*best)).scene.predict.right == 1


def test_a_search_that_is_stopped_says_so_and_can_still_be_rewound(monkeypatch):
    monkeypatch.setattr(revisiting, "MOST_EXPANSIONS", 9)
    app = Sandbox(*SMALL).keys("End").wait(1)
    assert "stopped after 9 expansions" in app.sentence
    assert "Stopped" in written(app) and "There is no path" not in written(app)
    assert "Expanding" in app.keys("Left").wait(1).sentence


def test_a_long_search_on_a_small_board_keeps_to_the_frames_time(search):
    timeline = SearchTimeline(GridSetup(Board.empty(41, 23), racers_of([search])))
    lengths = [timeline.compute(has_time=lambda: False) or timeline.length for _ in range(3)]
    assert not timeline.complete and lengths[2] - lengths[1] <= 64
