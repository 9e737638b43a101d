"""Play as a game, the screen of puzzles, and the player's progress."""

import shutil

import pygame
import pytest

from game.puzzles.catalogue import puzzle_named
from game.puzzles.screen import PuzzleScreen
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import Rule
from game.workbench.transport import Transport
from tests.driver import Driver
from tests.files.test_saved import STORED
from tests.oracles import hanoi_distances
from tests.scenes.game import SOLUTION, A, B, C, Game
from tests.scenes.test_text import texts_of

GAME_MENU = "Go back in this game, or get help"


def words(app):
    return [text for text, *_rest in texts_of(app.frame())]


def has_playback_bar(app):
    return any(isinstance(each, Transport) for each in app.frame().shell.controls.widgets)


def possible(game):
    return game.controller._view_state().score[1].stars


def bird(game):
    """The middle of the pixels that have the colour of its beak."""
    mask = pygame.mask.from_threshold(game.screen.surface, (255, 194, 71), (2, 2, 2))
    return mask.connected_component().centroid()


def test_play_has_a_scoreboard_and_four_buttons_and_no_playback_bar():
    game = Game().keys("a c").wait(2)
    assert {
        "1",
        " / 7",
        "up to 7 moves",
        "0:02",
        "Undo",
        "Restart",
        "Hint",
        "Ask the bird",
    } <= set(words(game))
    assert not has_playback_bar(game) and "Predict" not in words(game)


def test_the_playback_bar_comes_for_a_review_and_stays_until_play_goes_on():
    game = Game().keys("a c a b Left").wait(1)
    assert has_playback_bar(game) and has_playback_bar(game.keys("End"))
    assert not has_playback_bar(game.keys("c b"))
    assert has_playback_bar(game.click(GAME_MENU).click("Playback bar"))
    assert not has_playback_bar(game.keys("Home").click("Play")) and game.player.position == 3


def test_the_stage_grows_with_the_window():
    small, large = (Game("--window", size).layout for size in ("1280x800", "1920x1080"))
    assert large.disk_width(3) > 1.35 * small.disk_width(3) > 1.35 * 250


@pytest.mark.parametrize(
    ("keys", "stars"),
    [
        ("a c", 3),
        ("a b", 3),
        ("a b b a " * 3, 3),
        ("a b b a " * 3 + "a c", 2),
        ("a b b a " * 5, 1),
        ("H", 2),
        ("H a c Ctrl+Z", 2),
        ("a c R H Ctrl+Z", 2),
    ],
)
def test_the_stars_shown_depend_only_on_the_count_of_moves_and_the_help(keys, stars):
    assert possible(Game().keys(keys)) == stars


@pytest.mark.parametrize(
    ("rule", "said"), [("adjacent", "a peg beside its own"), ("cyclic", "A → B → C → A")]
)
def test_the_sentence_has_the_rule_in_force(rule, said):
    assert said in Game("--rule", rule).keys("a b").sentence


def test_letting_the_bird_finish_says_once_that_the_game_will_not_count():
    game = Game().keys("a c").click(GAME_MENU).click("Let the bird finish")
    assert "then wins no" in " ".join(words(game.wait(0.3)))
    assert possible(game.keys("Esc")) == 3
    game.keys("Space").keys("Enter").wait(1.3)
    assert game.player.playing and not game.scene.inspector_open
    assert game.keys("P").keys("Space").player.playing and not game.shell.controls.popup
    assert not game.keys("R").controller.timeline.setup.watching


def test_a_chosen_puzzle_starts_in_play_unhelped():
    game = Game().keys("Q").keys("End").keys("Ctrl+P").click("Crossings 2")
    assert (game.controller.timeline.setup.watching, possible(game), has_playback_bar(game)) == (
        False,
        3,
        False,
    )


def test_a_choice_that_needs_other_pegs_asks_first():
    game = Game("--pegs", 4).keys("a d").click("Disks, pegs and the rule").click("Cyclic")
    assert (game.keys("Esc").position, game.controller.timeline.puzzle.pegs) == ("AAD", 4)
    game.click("Disks, pegs and the rule").click("Cyclic").frame().click("Use three pegs")
    assert (
        game.controller.timeline.puzzle == Puzzle.parse(rule=Rule.CYCLIC) and "Undo" in game.message
    )
    game.click("Disks, pegs and the rule").click("4").frame().click("Use the Classic rule")
    assert game.controller.timeline.puzzle == Puzzle.parse(pegs=4)


def test_the_bird_watches_makes_way_points_and_celebrates():
    game = Game("--from", "AAC", "--to", "B").wait(1)
    x = game.layout.peg_x
    assert 0 < bird(game)[0] - x(A) < 80
    assert -80 < bird(game.keys("a").wait(1))[0] - x(B) < 0  # it has moved, and looks back
    beak = bird(game.keys("Esc H").wait(1))
    assert abs(beak[0] - x(C)) < 80 and beak[1] > game.layout.base.y - 200

    won = Game().keys(SOLUTION)
    heights = {bird(won.wait(0.1))[1] for _frame in range(10)}
    assert len(heights) > 3


@pytest.mark.parametrize("keys", ["", "a", "H", SOLUTION])
@pytest.mark.parametrize(("reduced", "seconds"), [(False, 4), (True, 0.4)])
def test_it_all_comes_to_rest(keys, reduced, seconds):
    game = Game()
    game.shell.motion.reduced = reduced
    game.keys(keys).post(pygame.WINDOWFOCUSLOST).wait(seconds + (keys == SOLUTION))
    frames = game.screen.frames_shown
    assert game.wait(3).screen.frames_shown == frames


def test_a_disk_bounces_as_it_lands():
    game = Game().keys("a c")
    floor = game.layout.slot(C, 0)
    centres = [game.frame().controller.hand.disk_centres()[1] for _frame in range(40)]
    heights = [floor[1] - y for x, y in centres if x == floor[0]]
    landed = next(index for index, height in enumerate(heights) if height < 12)
    assert max(heights[landed + 2 :]) > 4 and heights[-1] == 0


def test_stored_records_are_stars(tmp_path):
    shutil.copy(STORED / "records-1.json", tmp_path / "records.json")
    app = Driver(data_folder=tmp_path)
    assert {"2", " / 144", "Continue: Towers 4"} <= set(words(app))
    assert app.shell.puzzles.stars(puzzle_named("towers-3")) == 2


def test_a_win_offers_the_next_puzzle_even_in_another_scene():
    game = Driver("puzzle", "towers-3").keys(SOLUTION).keys("Enter")
    assert game.controller.timeline.puzzle == puzzle_named("towers-4").content
    game.shell.puzzles.next_after(puzzle_named("crossings-12").key).action()
    assert "Puzzle: Routes 1" in words(game)


@pytest.mark.parametrize(
    ("name", "keys", "label"),
    [
        ("crossings-4", "b c", "Continue: Crossings 4"),
        ("routes-3", "Left Up", "Continue: Routes 3"),
    ],
)
def test_stars_and_the_game_survive_a_kill(tmp_path, name, keys, label):
    first = Driver("puzzle", "towers-3", data_folder=tmp_path).keys(SOLUTION)
    first.shell.puzzles.play(puzzle_named(name))
    setup = first.frame().keys(keys).wait(2).scene.work.edits_in(first.scene.setup)
    again = Driver(data_folder=tmp_path)
    assert again.shell.puzzles.total_stars == 3
    assert (
        again.click("Watch").keys("Esc").click(label).scene.work.edits_in(again.scene.setup)
        == setup
    )
    assert again.scene.extras.play.unfinished(again.scene.setup) == puzzle_named(name).key
    third = Driver("puzzle", name, data_folder=tmp_path)
    assert third.scene.work.edits_in(third.scene.setup) == setup


def test_a_second_copys_stars_show_when_the_screen_opens(tmp_path):
    one, other = Driver(data_folder=tmp_path), Driver("puzzle", "towers-3", data_folder=tmp_path)
    other.keys(SOLUTION)
    assert isinstance(one.click("Puzzles").scene, PuzzleScreen) and "3" in words(one)[:14]
    assert one.shell.puzzles.total_stars == 3


def test_the_keyboard_reaches_the_last_puzzle_and_scrolls_to_it():
    app = Driver("puzzle").keys("Down " * 12 + "Right " * 6).wait(0.5)
    tile = app.shell.controls.focused
    assert tile.puzzle.name == "cyclic-6" and tile.rect == tile.whole
    assert app.keys("Enter").controller.timeline.puzzle == tile.puzzle.content


def test_the_wheel_scrolls_over_a_tile_and_a_hidden_tile_cannot_be_clicked():
    app = Driver("puzzle")
    first = app.control("Towers 2")
    assert app.scroll(first.rect.centre, -8).wait(0.5) and first.rect.height == 0


@pytest.mark.parametrize(("key", "disks", "least"), [("1", 3, 5), ("2", 5, 20), ("3", 6, 48)])
def test_scrambles_have_three_difficulties(key, disks, least):
    puzzle = Driver("puzzle").keys(key).controller.timeline.puzzle
    assert puzzle.disks == disks
    assert hanoi_distances(puzzle.start.pegs)[puzzle.goal.pegs] >= least


def test_todays_puzzle():
    app = Driver("puzzle").click("Today’s puzzle")
    assert app.controller.timeline.puzzle == puzzle_named("daily").content
    assert "Puzzle: Today’s puzzle" in words(app)


def test_ones_own_puzzle_is_dragged_copied_and_pasted():
    app = Driver("puzzle").click("Make your own").frame().click("One disk fewer").frame()
    start, goal = (editor.layout for editor in app.shell.controls.popup.editors)
    app.drag(start.slot(A, 1), start.above(C)).click(goal.slot(C, 0))
    app.click("Adjacent").click("Copy the puzzle").click("Play")
    made = Puzzle.parse("ACA", "ACC", rule=Rule.ADJACENT)
    assert app.controller.timeline.puzzle == made
    friend = Driver()
    friend.screen.clipboard = f"look: {app.screen.clipboard} :)"
    assert friend.keys("Ctrl+V").controller.timeline.puzzle == made


def test_ones_own_puzzle_can_be_typed_and_a_bad_one_cannot_be_played():
    app = Driver("puzzle").keys("M").frame()
    start, goal = app.shell.controls.popup.editors
    app.click(start.field.rect.centre).type("abd").keys("Enter")
    assert "from A to C" in app.control("Play").tip().aside
    app.keys("Backspace").type("ca").click(goal.field.rect.centre).type("b").keys("Enter")
    assert app.controller.timeline.puzzle == Puzzle.parse("ABCA", "B")


def test_a_half_played_puzzle_waits_while_others_are_played_and_can_be_taken_back(tmp_path):
    app = Driver("puzzle", "towers-5", data_folder=tmp_path).keys("a c a b c b")
    app.shell.puzzles.play(puzzle_named("towers-6"))
    assert app.frame().control("Undo").command.why_not()
    app.keys("a b").shell.close()
    app = Driver(data_folder=tmp_path)
    app.shell.puzzles.play(puzzle_named("towers-5"))
    assert app.frame().controller.timeline.length == 3
    assert (
        app.post(pygame.WINDOWEXPOSED)
        .frame()
        .click("Undo")
        .click("Undo")
        .controller.timeline.length
        == 1
    )
    app.click("Restart").shell.puzzles.play(puzzle_named("towers-5"))
    assert app.frame().controller.timeline.length == 0


def test_nothing_but_the_hint_key_costs_a_star_without_asking():
    game = Game().keys("a c Q")
    assert "Watch first" in game.message and possible(game) == 3
    assert possible(game.click("Hint").click("Cancel")) == 3
    assert possible(game.click("Hint").click("Get help")) == 2
    assert game.click("Restart").click("Hint").shell.controls.popup is None
