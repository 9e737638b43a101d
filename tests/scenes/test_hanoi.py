from itertools import pairwise, product

import pygame
import pytest

from game.core.timeline import Moment
from game.subjects.hanoi.view.tween import animation_frame
from tests.driver import Driver
from tests.scenes.game import SOLUTION, A, B, C, Game


def test_a_whole_game_typed_in_one_frame_is_won():
    game = Game().keys(SOLUTION)
    assert (game.position, game.player.position) == ("CCC", 7)
    assert game.wait(1).at_rest
    game.click("One more disk")
    assert game.position == "AAAA"


def test_dragging_clicking_and_digits_all_move_disks():
    game = Game()
    game.drag(game.top_of(A), game.layout.above(C))
    game.click(game.top_of(A)).click(game.layout.above(B))
    assert game.keys("3 2").position == "ABB"


def test_an_illegal_move_is_refused_and_the_disk_flies_back():
    game = Game().keys("a c").wait(1)
    game.press(game.top_of(A)).move(game.layout.above(C)).wait(0.3).release().frame()
    assert game.message == "Disk 2 is larger than disk 1, so it can’t go on top."
    assert (game.position, game.player.position, game.at_rest) == ("AAC", 1, False)
    assert game.wait(0.5).at_rest


def test_an_empty_peg_and_a_buried_disk_are_refused():
    game = Game().keys("b")
    assert "Peg B is empty" in game.message
    game.drag(game.layout.slot(A, 0), game.layout.above(C))
    assert (game.position, game.message) == ("AAA", "Only the top disk of a peg can move.")


def test_a_held_disk_shows_where_it_may_go():
    def colours_at(peg, level):
        x, y = game.layout.slot(peg, level)
        area = product(range(int(x) - 110, int(x) + 110), range(int(y) - 10, int(y) + 10))
        row = map(game.screen.surface.get_at, area)
        return {"green" if g > r + 60 else "red" if r > g + 60 else None for r, g, *_ in row}

    game = Game().keys("a c a").wait(1)
    assert colours_at(B, 0) == {"green", None}
    assert colours_at(C, 1) == {"red", None}


def test_a_disk_dropped_off_the_pegs_and_another_clicked_meanwhile():
    game = Game().keys("a c").wait(1)
    game.drag(game.top_of(A), (640, 20)).click(game.top_of(C))
    assert (game.position, game.message, game.controller.hand.held.disk) == ("AAC", None, 1)


def test_choosing_the_same_peg_or_escape_puts_the_disk_back():
    game = Game()
    assert game.click(game.top_of(A)).click(game.top_of(A)).wait(1).at_rest
    assert game.keys("a Esc").wait(1).at_rest
    assert game.player.timeline.length == 0


def test_a_tower_on_the_wrong_peg_gets_a_friendly_word():
    game = Game("--disks", 2).keys("a c a b c b")
    assert "it is on B. The flag is on C" in game.message
    with pytest.raises(LookupError):
        game.control("Play again")


def test_undo_and_redo_cover_moves_restarts_and_changes_of_disks():
    game = Game()
    history = [game.position] + [
        game.keys(keys).position for keys in ("a c", "a b", "R", "a b", "+")
    ]
    assert history == ["AAA", "AAC", "ABC", "AAA", "AAB", "AAAA"]
    assert [game.keys("Ctrl+Z").position for _ in range(5)] == history[-2::-1]
    assert game.keys("Ctrl+Z").message == "There is nothing to undo."
    assert [game.keys("Ctrl+Shift+Z").position for _ in range(5)] == history[1:]


def test_a_move_made_after_stepping_back_replaces_the_rest():
    game = Game().keys("a c a b c b Left Left").wait(1).keys("c b")
    assert (game.position, game.player.timeline.length) == ("AAB", 2)


def test_a_lifted_disk_is_put_down_when_the_transport_moves_the_game():
    game = Game().keys("a c a Home b")
    assert (game.position, game.player.timeline.length) == ("AAA", 1)
    assert game.wait(1).at_rest


def test_the_number_of_disks_stops_at_its_limits():
    game = Game().keys("- - -")
    assert (game.position, game.message) == ("A", "A tower has from 1 to 64 disks.")
    assert game.keys("+ " * 66).position == "A" * 64


def test_the_home_screen_watches_five_disks_at_the_promised_pace():
    game = Driver().click("Watch").wait(12.1, fps=10)
    assert (game.controller.timeline.puzzle.disks, game.player.position) == (5, 10)


def test_restart_in_mid_move_then_solve():
    game = Game("--run", "--speed", "fast").wait(0.5).keys("R Space").wait(3)
    assert (game.position, game.player.position) == ("CCC", 7)


def test_the_solver_carries_on_after_its_move_is_undone_by_hand():
    game = Game("--step", 1).keys("c a").keys("Space").keys("End")
    assert (game.position, game.player.position) == ("CCC", 2 + 7)


@pytest.mark.parametrize("interruption", ["resize", "switch", "focus"])
def test_nothing_sticks_after_an_interruption_in_mid_drag(interruption):
    game = Game()
    game.press(game.top_of(A)).move(game.layout.above(B)).frame()
    if interruption == "resize":
        game.screen.resize((800, 600))
        game.frame().move(game.layout.above(C))
    elif interruption == "switch":
        game.keys("Ctrl+2 Ctrl+1")
    else:
        game.post(pygame.WINDOWFOCUSLOST)
    assert game.release().wait(1).at_rest
    assert game.position == ("AAC" if interruption == "resize" else "AAA")


@pytest.mark.parametrize(("disks", "window"), [(3, "1280x800"), (10, "800x600"), (10, "1920x700")])
def test_the_bird_and_its_disk_move_smoothly_and_stay_on_the_stage(disks, window):
    game = Game("--disks", disks, "--step", 1, "--window", window)
    layout, timeline = game.layout, game.controller.timeline
    frames = [
        animation_frame(layout, timeline, Moment(0).shifted(i / 200)) for i in range(7 * 200 + 1)
    ]
    for before, after in pairwise(frames):
        (x0, y0), (x1, y1) = before.bird.feet, after.bird.feet
        assert abs(x1 - x0) + abs(y1 - y0) < layout.lane_width / 8
        assert layout.area.holds((x1, y1 - 90 * layout.zoom))
        if abs(x1 - x0) > layout.lane_width / 100:
            assert after.bird.facing * (x1 - x0) > 0
        for x, y in after.disk_centres.values():
            on_a_peg = any(abs(x - layout.peg_x(peg)) < 0.01 for peg in (A, B, C))
            assert on_a_peg or y + layout.disk_height / 2 < layout.peg_top


def test_a_click_in_the_same_frame_as_a_seek_finds_the_hand_empty():
    game = Game().keys("1 3 3")
    game.key_down("Home").key_up().click(game.layout.slot(B, 0))
    assert (game.position, game.message) == (
        "AAA",
        "Peg B is empty. Start from a peg that has a disk.",
    )


def test_a_move_made_while_a_step_is_still_easing_follows_that_step():
    assert Game().keys("1 3 1 2 Left").keys("3 2").position == "AAB"
    assert Game("--step", 1).keys("Right Right Right P").player.position == 4


def test_a_restart_of_the_solver_can_be_undone():
    assert Game("--disks", 5, "--step", 20).keys("R Ctrl+Z").player.position == 20


def test_a_move_counts_once_its_disk_has_landed():
    game = Game("--run", "--speed", 1)
    assert game.wait(0.5).scene.count() == 0
    assert game.wait(0.3).scene.count() == 1
    assert "**disk 2** moves from **A** to **B**" in game.scene.sentence()
