"""What holds for every timeline."""

import random

import numpy as np
import pytest

from game.core.player import BACKWARDS, FORWARDS, Pace, Player
from game.subjects.calls.model.fibonacci import FibonacciSetup, Method
from game.subjects.calls.model.fibonacci_steps import FibonacciTimeline
from game.subjects.grid.model.board import Board
from game.subjects.grid.model.mazes.table import MAZES
from game.subjects.grid.model.racers import racers_of
from game.subjects.grid.model.searches.table import SEARCHES
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.timelines.maze import MazeTimeline
from game.subjects.grid.timelines.search import SearchTimeline
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import Move, Rule
from game.subjects.hanoi.model.timeline import HanoiSetup, HanoiTimeline, SolverRun
from tests.oracles import board_of

BOARD = board_of("S..#..../.#.#.9#./.#...9#E/.####.../...!....")
MIXED_GAME = (Move(1, 0, 2), SolverRun(4, Puzzle.parse("ABCC").start), Move(1, 2, 1))
TIMELINES = {
    "hanoi": lambda: HanoiTimeline(HanoiSetup(Puzzle.parse(disks=5), watching=True)),
    "hanoi by hand and solver": lambda: HanoiTimeline(
        HanoiSetup(Puzzle.parse(disks=4), MIXED_GAME, watching=True)
    ),
    **{
        puzzle.name: lambda puzzle=puzzle: HanoiTimeline(HanoiSetup(puzzle, watching=True))
        for puzzle in (
            Puzzle.parse("ABCA", "CBAB", rule=Rule.CYCLIC),
            Puzzle.parse(rule=Rule.ADJACENT),
            Puzzle.parse(disks=7, pegs=4),
            Puzzle.parse("ABCDAB", "DCBBAC", pegs=4),
            Puzzle.parse("ABCDEFGHAB", "H", pegs=8),
        )
    },
    "fibonacci from 0": lambda: FibonacciTimeline(FibonacciSetup(6, 0)),
    **{method: lambda m=method: FibonacciTimeline(FibonacciSetup(8, 1, m)) for method in Method},
    "fibonacci compared": lambda: FibonacciTimeline(FibonacciSetup(6, comparing=True)),
    **{
        n: lambda s=s: SearchTimeline(GridSetup(BOARD).with_searches((s,)))
        for n, s in SEARCHES.items()
    },
    "race": lambda: SearchTimeline(GridSetup(BOARD, racers_of(tuple(SEARCHES.values())[:4]))),
    **{n: lambda m=m: MazeTimeline(Board.empty(11, 9), m, seed=3) for n, m in MAZES.items()},
}


@pytest.fixture(params=TIMELINES.values(), ids=TIMELINES)
def new_player(request):
    def make():
        timeline = request.param()
        timeline.compute()
        return Player(timeline, lambda: Pace(1, 7, 20, finale=0.3))

    return make


def seen(player):
    """All that the timeline says at the player's position, in a form that can be compared."""
    timeline, position = player.timeline, player.position
    state = timeline.state(position)
    if isinstance(timeline, SearchTimeline):
        nodes = np.flatnonzero(timeline.traces[0].graph.padded)
        state = [
            (
                each.step,
                each.infos(nodes),
                [route.tolist() for route in each.routes],
                each.queue(999),
            )
            for each in state
        ]
    elif isinstance(timeline, MazeTimeline):
        state = state.tolist()
    step = timeline.step(position) if position < timeline.length else None
    if step and isinstance(timeline, HanoiTimeline):
        step = step._replace(
            stack=[(each.call.title, each.line, each.first) for each in step.stack]
        )
    return position, state, step


def stepped(player, direction):
    player.step(direction)
    while player.moving:
        player.tick(0.1)
    return seen(player)


def walk(player):
    return [seen(player)] + [stepped(player, FORWARDS) for _ in range(player.timeline.length)]


def test_seeking_equals_stepping(new_player):
    expected, player = walk(new_player()), new_player()
    assert len(expected) > 5
    assert [position for position, *_ in expected] == list(range(len(expected)))
    for position in random.Random(1).sample(range(len(expected)), len(expected)):
        player.seek(position)
        assert seen(player) == expected[position]


def test_back_undoes_forward(new_player):
    player = new_player()
    for expected in reversed(walk(player)[:-1]):
        assert stepped(player, BACKWARDS) == expected


def test_every_step_changes_the_state(new_player):
    states = [state for _position, state, _step in walk(new_player())]
    assert all(states[i] != states[i + 1] for i in range(len(states) - 1))


@pytest.mark.parametrize("seconds", [1 / 144, 1 / 30, 0.7])
@pytest.mark.parametrize("direction", [FORWARDS, BACKWARDS])
def test_the_frame_rate_never_changes_the_state_at_a_step(new_player, seconds, direction):
    expected, player = walk(new_player()), new_player()
    player.play(direction)
    while player.playing:
        before = player.position
        player.tick(seconds)
        if player.position != before:
            assert seen(player) == expected[player.position]
    assert player.at_end if direction == FORWARDS else player.at_start


def test_line_stepping_visits_every_line_and_back_undoes_it(new_player):
    player = new_player()
    stops = [(player.position, player.line)]
    while not player.at_end:
        player.step_line(FORWARDS)
        stops.append((player.position, player.line))
    timeline = player.timeline
    assert len(set(stops)) == len(stops) == 1 + sum(map(timeline.lines, range(timeline.length)))
    for stop in reversed(stops[:-1]):
        player.step_line(BACKWARDS)
        assert (player.position, player.line) == stop
