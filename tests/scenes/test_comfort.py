"""Sound, and reduced motion."""

import numpy as np
import pygame
import pytest

from game.ui.sounds import Sound, samples
from tests.driver import Driver
from tests.scenes.game import Game


def test_moves_refusals_and_a_win_are_heard():
    game = Game("--disks", 2).keys("a b a b a c b c").wait(0.5, fps=4)
    assert game.screen.heard == ["MOVE", "REFUSAL", "MOVE", "MOVE", "FINISH"]


@pytest.mark.parametrize(("speed", "moves"), [(2, 5), (100, 0)])
def test_a_run_is_heard_step_by_step_unless_it_is_too_fast(speed, moves):
    app = Driver("fibonacci", 3, "--run", "--speed", speed, "--window", "800x600").wait(4, fps=4)
    assert app.screen.heard == ["MOVE"] * moves + ["FINISH"]


def test_mute_and_reduced_motion_are_remembered(tmp_path):
    Driver(data_folder=tmp_path).click("Settings, language and help").click("Off").click("Reduced")
    game = Game(data_folder=tmp_path).keys("a c c c b")
    assert (game.screen.heard, game.at_rest) == ([], True)


@pytest.mark.parametrize("scene", ["hanoi", "fibonacci", "grid"])
def test_with_reduced_motion_a_step_is_there_at_once(scene):
    app = (
        Driver(scene, "--step", 2, "--window", "800x600")
        .click("Settings, language and help")
        .click("Reduced")
    )
    assert app.post(pygame.WINDOWLEAVE).keys("Esc Right").pixels() == app.wait(1, fps=4).pixels()


@pytest.mark.parametrize("sound", Sound)
def test_a_sound_is_quiet_and_has_no_click_at_either_end(sound):
    wave = np.abs(samples(sound).astype(int))
    assert 1000 < wave.max() < 32767 / 4
    assert max(wave[0], wave[-1]) < 10
