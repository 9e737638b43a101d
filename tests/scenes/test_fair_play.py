"""What help costs, what a game may show, and where the player goes on from."""

import shutil
from datetime import date, timedelta

import pytest

from game.core.files.records import Best
from game.puzzles.catalogue import all_puzzles, puzzle_named, puzzle_of_the_day
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.view.labels import goal_box
from game.subjects.hanoi.view.peg_layout import PegLayout
from game.ui.geometry import Rect
from game.ui.theme import DARK
from game.workbench import finish
from tests.driver import Driver
from tests.files.test_saved import STORED
from tests.scenes.game import SOLUTION, Game
from tests.scenes.test_puzzles import has_playback_bar, possible, words

TOWER = puzzle_named("towers-3")
DETOUR = "a b b a "


@pytest.mark.parametrize(
    ("keys", "stars"),
    [("H", 2), ("H " + DETOUR * 2, 1), ("a c W Enter Ctrl+Z Ctrl+Z", 1), ("H a c R", 3)],
)
def test_every_finished_game_wins_stars_that_last(tmp_path, keys, stars):
    assert Game(data_folder=tmp_path).keys(f"{keys} {SOLUTION}").controller.result().stars == stars
    assert Driver(data_folder=tmp_path).shell.puzzles.stars(TOWER) == stars


def test_a_game_with_help_neither_replaces_a_best_nor_lowers_its_stars():
    game = Game().keys(DETOUR + SOLUTION).keys(f"R H {SOLUTION}")
    puzzles = game.shell.puzzles
    assert (puzzles.best(TOWER.key).score, puzzles.stars(TOWER)) == (9, 2)
    assert not game.controller.attempt.set_best
    assert game.keys(f"R {SOLUTION}").controller.attempt.set_best
    game.keys(f"R H {DETOUR * 2} {SOLUTION}")
    assert (puzzles.best(TOWER.key).score, puzzles.stars(TOWER)) == (7, 3)


def test_stored_games_with_help_and_stored_days_open(tmp_path):
    for name in "records", "hinted", "helped", "daily":
        shutil.copy(STORED / f"{name}-1.json", tmp_path / f"{name}.json")
    puzzles = Driver(data_folder=tmp_path).shell.puzzles
    assert [puzzles.stars(each) for each in all_puzzles()[:4]] == [1, 2, 2, 0]
    assert puzzles.days_solved == 2


def test_a_hint_and_the_birds_move_survive_a_relaunch(tmp_path):
    Game(data_folder=tmp_path).keys("Shift+H").wait(1).shell.close()
    game = Driver("puzzle", "towers-3", data_folder=tmp_path)
    assert (game.player.position, possible(game)) == (1, 2)


def test_the_bird_makes_one_move_and_leaves_the_last_to_the_player():
    game = Game().click("Ask the bird").click("Get help").wait(3)
    assert (game.position, possible(game), has_playback_bar(game)) == ("AAC", 2, False)
    assert game.sentence == "The bird moved disk 1 from A to C. Now you move."
    assert game.click("Undo").position == "AAA"
    assert game.keys("Shift+H " * 9).wait(1).position == "CCA" and "yourself" in game.message
    assert game.keys("a c").controller.result().stars == 2


def test_a_good_move_and_a_bad_one_are_shown_alike():
    def shown(move):
        return {text for text in words(Game().keys(f"{move} Ctrl+I").wait(1)) if "→" not in text}

    assert shown("a c") == shown("a b")


def test_the_map_has_the_solution_only_in_watch_and_can_be_closed():
    game = Game().keys("W M")
    assert game.controller._view_state().state_map.shows_shortest_route
    assert not game.keys("P").controller.map_enlarged
    assert not game.keys("M").controller._view_state().state_map.shows_shortest_route
    assert not game.click("Close the map").controller.map_enlarged


@pytest.mark.parametrize(
    ("detours", "icon", "sound"), [(0, "trophy", "FINISH"), (2, "check", "SUCCESS")]
)
def test_one_star_and_three_are_celebrated_differently(detours, icon, sound):
    game = Game().keys(DETOUR * detours + SOLUTION)
    celebration = finish._CELEBRATIONS[game.controller.result().stars]
    assert (celebration.icon, game.screen.heard[-1]) == (icon, sound)
    assert bool(celebration.confetti) == (not detours)


def test_daily_puzzles_are_counted_and_a_missed_day_ends_the_streak():
    app, today = Driver("puzzle"), date.today()
    puzzles = app.shell.puzzles
    for ago in 2, 4:
        puzzles._days.submit((today - timedelta(ago)).isoformat(), Best(9))
    assert puzzles.streak == 0
    puzzles.submit(puzzle_of_the_day(today - timedelta(1)).key, Best(99))
    assert puzzles.streak == 2
    for _again in range(2):
        puzzles.submit(key := puzzle_of_the_day(today).key, Best(99), most_stars=2)
    assert puzzles.streak_note(key) == "Your streak is 3 days."
    assert "Daily puzzles: 4 solved, 3 in a row" in words(app.keys("T"))


def test_continue_never_goes_back():
    puzzles = Driver().shell.puzzles

    def after_winning(name, most_stars=3):
        puzzles.submit(puzzle_named(name).key, Best(999), most_stars)
        return puzzles.current.name

    assert after_winning("towers-2") == "towers-3"
    assert after_winning("crossings-4", most_stars=2) == "crossings-5"
    assert after_winning("towers-2") == after_winning("daily") == "crossings-5"
    puzzles.play(puzzle_named("routes-2"))
    assert puzzles.current.name == "routes-2"
    assert after_winning(all_puzzles()[-1].name).startswith("daily")


def test_watch_stays_for_other_disks_and_pegs_and_has_only_its_own_controls():
    game = Game().keys("W +").click("Disks, pegs and the rule").click("4").keys("Esc")
    setup = game.controller.timeline.setup
    assert setup.watching and setup.puzzle == Puzzle.parse(disks=4, pegs=4)
    assert game.scene.inspector_open
    assert [card.name for card in game.scene.cards(DARK)][:2] == ["code", "stack"]
    for name in "Hint", "Undo", "Redo":
        with pytest.raises(LookupError):
            game.control(name)


def test_the_menu_of_steps_stays_open_for_the_next_step():
    game = Game().keys("W Home").click("Step through the solver, or write your own")
    game.click("One line of code forward").click("One line of code forward")
    assert game.player.line == 1


def test_the_small_pictures_are_large_enough_to_read():
    assert PegLayout(Rect(0, 0, 208, 125), 5, 3, is_picture=True).disk_height > 9
    layout = Driver("puzzle", "crossings-4", "--window", "800x600").controller.hand.layout
    assert goal_box(layout).width > 200 and goal_box(layout).bottom < layout.peg_top
