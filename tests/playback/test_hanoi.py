"""Where the solver only guesses, a game keeps hold of the best way that it has seen."""

import random
from dataclasses import replace

import pytest

from game.subjects.hanoi.model.calls import run
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.timeline import HanoiSetup, HanoiTimeline

AWKWARD = Puzzle.parse("ABDBAAACCCBBC", "BBCCDAACDCBBB", pegs=4)


def with_move(timeline, move):
    return HanoiTimeline(replace(timeline.setup, played=(*timeline.setup.played, move)), timeline)


def test_every_hinted_move_brings_the_goal_nearer():
    timeline = HanoiTimeline(HanoiSetup(AWKWARD))
    while moves_left := timeline.plan(timeline.length).length:
        hint = next(run(timeline.plan(timeline.length), timeline.state(timeline.length))).move
        timeline = with_move(timeline, hint)
        assert timeline.plan(timeline.length).length < moves_left
    assert timeline.state(timeline.length) == AWKWARD.goal


@pytest.mark.parametrize(("puzzle", "made"), [(AWKWARD, 50), (Puzzle.parse(disks=20, pegs=4), 145)])
def test_taking_over_costs_nothing_and_each_wrong_move_at_most_one_more_to_make(puzzle, made):
    watched = HanoiTimeline(HanoiSetup(puzzle, watching=True))
    watched.compute()
    dice, timeline = random.Random(made), HanoiTimeline(watched.cut(made))
    moves_left = timeline.plan(0).length - made
    for _ in range(12):
        assert timeline.plan(timeline.length).length <= moves_left
        moves_left = timeline.plan(timeline.length).length + 1
        timeline = with_move(timeline, dice.choice(timeline.state(timeline.length).moves(4)))
    finished = HanoiTimeline(replace(timeline.setup, watching=True), timeline)
    finished.compute()
    position = puzzle.start
    for step in range(finished.length):
        position = position.after(finished.step(step).move)
    assert (position, finished.length <= timeline.length + moves_left) == (puzzle.goal, True)
