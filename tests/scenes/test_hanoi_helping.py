"""Hints, hand-overs, the review, the timer, bests and puzzles."""

import math
import re
from itertools import combinations

import pygame
import pytest

from game.core.files.data_folder import DataFolder
from game.core.files.records import Records
from game.subjects.hanoi.model.rules import Position, Rule
from game.subjects.hanoi.view import state_map
from tests.oracles import hanoi_distances, hanoi_neighbours
from tests.scenes.game import SOLUTION, Game


@pytest.mark.parametrize(
    "flags",
    [
        "--from ACC --to CAA",
        "--disks 2 --rule cyclic",
        "--disks 2 --rule adjacent",
        "--pegs 4 --from ABCDA --to DCABB",
    ],
)
def test_following_the_hints_is_a_shortest_way(flags):
    game = Game(*flags.split(), "--window", "800x600")
    puzzle = game.controller.timeline.puzzle
    while game.position != str(puzzle.goal):
        game.keys(" ".join(re.search(r"from (.) to (.)", game.keys("H").sentence).groups()))
    assert (
        game.player.position
        == hanoi_distances(puzzle.start.pegs, puzzle.pegs, puzzle.rule)[puzzle.goal.pegs]
    )
    assert game.keys("H").message == "Every disk is at the goal already."


def test_a_hint_says_why():
    game = Game()
    assert game.keys("H").sentence == "Move disk 1 from A to C, so that disk 2 can move."
    assert "largest that is not at its goal" in game.keys("a c a b c b H").sentence


def test_one_timeline_holds_the_moves_of_both():
    game = Game("--speed", "fast").keys("a b").keys("Space").keys("Enter").wait(0.9).keys("Space")
    assert game.scene.count() == 4
    game.keys("b a")
    assert (game.player.timeline.length, game.controller.timeline.setup.watching) == (5, False)
    seen = [game.keys("Home").position] + [game.keys("Right").wait(0.6).position for _ in range(5)]
    assert seen == ["AAA", "AAB", "AAC", "ABC", "ABB", "ABA"]


def test_wasted_moves_are_marked_after_a_win_and_reviewed():
    game = Game().keys("a b b c a b c b a c b a b c")
    assert game.scene.extras.marks() == []
    game.keys("a b b a a c").wait(0.5)
    assert game.controller.review.wasted == {0: 1, 7: 1, 8: 1}
    assert game.scene.extras.marks() == [0, 7, 8]
    assert game.click("Review").player.position == 0
    assert game.sentence.endswith("wasted 1 move. The arrow shows a better one: disk 1 to C.")
    assert game.keys("N").player.position == 7


@pytest.mark.parametrize(("detours", "stars"), [(0, 3), (1, 2), (2, 1)])
def test_the_rating_follows_par(detours, stars):
    assert Game().keys("a b b a " * detours + SOLUTION).controller.result().stars == stars


def test_the_timer_runs_only_while_the_game_is_being_played():
    game = Game("--window", "800x600").wait(1)
    game.keys("a c").wait(1)
    for leave, come_back in ("F1", "Esc"), ("Ctrl+2", "Ctrl+1"), ("Home", "End"):
        game.keys(leave).wait(1).keys(come_back)
    game.post(pygame.WINDOWFOCUSLOST).wait(1).post(pygame.WINDOWFOCUSGAINED).wait(1)
    game.keys(SOLUTION[4:]).wait(1)
    assert game.controller.attempt.seconds == pytest.approx(2, abs=0.1)


@pytest.mark.parametrize(
    ("keys", "kept"),
    [
        ("", True),
        ("H", False),
        ("a c W Enter Ctrl+Z Ctrl+Z", False),
        ("a c Home W End Ctrl+Z Ctrl+Z", False),
        ("H a c R", True),
    ],
)
def test_a_best_is_kept_only_for_a_game_without_help(tmp_path, keys, kept):
    Game(data_folder=tmp_path).keys(f"{keys} {SOLUTION}")
    best = Records(DataFolder(tmp_path)).best("3 classic AAA CCC")
    assert (best and best.score) == (7 if kept else None)
    for disks, caption in (3, "best 7 moves, 0:00" if kept else "time"), (4, "time"):
        assert (
            Game("--disks", disks, data_folder=tmp_path).controller._view_state().score[-1].caption
            == caption
        )


def test_a_scramble_stays_a_scramble_with_more_disks_and_pegs():
    game = (
        Game()
        .click("Choose a puzzle")
        .click("Build a tower from disks in random places")
        .click("Easy")
        .keys("+")
        .click("Disks, pegs and the rule")
        .click("5")
    )
    puzzle = game.controller.timeline.puzzle
    assert (puzzle.disks, puzzle.start.tower_peg(), str(puzzle.goal)) == (4, None, "EEEE")


@pytest.mark.parametrize(
    ("rule", "reason"), [("Adjacent", "beside its own"), ("Cyclic", "from A to B")]
)
def test_the_other_rules_take_three_pegs_and_refuse_with_their_reason(rule, reason):
    game = Game("--pegs", 5).click("Disks, pegs and the rule").click(rule).keys("Enter").keys("a c")
    assert (game.controller.timeline.puzzle.pegs, game.position) == (3, "AAA")
    assert reason in game.message


def test_the_eighth_peg_has_a_key():
    assert Game("--pegs", 8).keys("1 8 a g").position == "AGH"


def test_on_the_map_neighbouring_positions_are_one_edge_apart():
    everywhere = [Position(pegs) for pegs in hanoi_distances((0,) * 4)]
    for one, other in combinations(everywhere, 2):
        edges = math.dist(state_map.point_of(one), state_map.point_of(other)) * 15
        assert edges > 0.999
        assert edges == pytest.approx(1) or other.pegs not in hanoi_neighbours(one.pegs)
    assert len(state_map._edges(4, Rule.CLASSIC)) == (3**5 - 3) // 2
    assert len(state_map._edges(4, Rule.ADJACENT)) == 3**4 - 1


def test_a_puzzle_that_starts_solved_cannot_be_won():
    game = Game("--from", "A", "--to", "A").keys("a b b a")
    assert (
        game.controller.result(),
        game.scene.puzzles.best(game.controller.timeline.puzzle.name),
    ) == (
        None,
        None,
    )


def test_a_hint_asked_for_as_the_last_disk_lands_is_no_hint():
    game = Game("--disks", 1, "--run")
    game.shell.motion.reduced = True  # what is drawn then lags the run by most of a step
    assert "Every disk is at the goal" in game.wait(1).keys("H").sentence


def test_a_move_away_from_the_goal_is_reviewed_with_no_better_one():
    game = Game("--disks", 1).keys("a c c b b c").keys("N").wait(0.5)
    assert game.sentence == "You then moved disk 1 from C to B, which wasted 2 moves."
