"""The loop."""

from itertools import count

import pygame
import pytest

from game.platform.desktop.window import run
from tests.driver import Driver


@pytest.mark.parametrize("scene", ["hanoi", "fibonacci", "grid"])
def test_the_frame_rate_does_not_change_where_a_run_has_got_to(scene):
    moments = {
        Driver(scene, "--run", "--window", "800x600").wait(2, fps).frame(0.004).player.moment
        for fps in (5, 24, 61)
    }
    assert len(moments) == 1
    assert moments.pop().position > 0


def test_a_long_stall_is_not_caught_up():
    assert Driver("hanoi", "--run").frame(60).player.position == 0


def test_drawing_moves_on_between_ticks():
    driver = Driver("hanoi", "--run").frame(0.101)
    ticked, drawn = driver.player.moment, driver.scene.moment
    driver.frame(0.002)
    assert driver.player.moment == ticked
    assert drawn < driver.scene.moment < ticked


@pytest.mark.parametrize("argv", [[], ["hanoi"], ["fibonacci", "--step", 9], ["grid", "--step", 9]])
def test_nothing_is_redrawn_when_nothing_changes(argv):
    driver = Driver(*argv).keys("T Right").wait(6)
    shown, settled = driver.screen.frames_shown, driver.pixels()
    assert driver.wait(2).screen.frames_shown == shown
    assert driver.post(pygame.WINDOWEXPOSED).frame().screen.frames_shown == shown + 1
    assert driver.pixels() == settled


def test_the_home_screen_comes_to_rest_under_a_pointer_that_is_left_there():
    driver = Driver("--window", "800x600").move((150, 300)).wait(1, fps=4)
    assert driver.pixels() != driver.wait(1, fps=4).pixels()
    assert driver.wait(7, fps=4).screen.frames_shown == driver.wait(1).screen.frames_shown


def test_a_long_search_is_spread_over_frames_and_the_player_waits_for_it():
    stopwatch = count(step=0.003)
    app = Driver(
        "grid",
        "--size",
        "99x99",
        "--algorithm",
        "bfs,dfs",
        "--step",
        "end",
        stopwatch=stopwatch.__next__,
    )
    positions = set()
    while not app.controller.timeline.complete:
        positions.add(app.frame().player.position)
    assert len(positions) > 5
    assert app.player.at_end


def test_closing_the_window_ends_the_loop():
    driver = Driver().post(pygame.QUIT)
    run(driver.app)
    assert not driver.app.running
