"""Random input to the real app. It must not crash, and its invariants must hold.

Set STEPWELL_RANDOM_SEEDS to run more than the one for each scene that CI does.
"""

import os
import random

import pygame
import pytest

from tests.driver import Driver

SEEDS = range(int(os.environ.get("STEPWELL_RANDOM_SEEDS", 1)))


def act(app, dice):
    width, height = app.screen.size
    anywhere = dice.uniform(-30, width + 30), dice.uniform(-30, height + 30)
    keys = [
        key
        for section in app.shell.shortcuts[:-1]
        for each in section.commands
        for key in each.keys
    ]
    control = dice.choice([widget for widget in app.shell.controls.widgets if widget.focusable])
    actions = {
        lambda: app.key_down(dice.choice([*keys, "Tab", "Enter", "Shift+Down"])).key_up(): 30,
        lambda: app.key_down(dice.choice(["Esc", "T", "F1"])).key_up(): 1,
        lambda: app.press(control.rect.centre).release(): 14,
        lambda: app.press(anywhere, dice.choice([1, 1, 1, 3])): 12,
        lambda: app.move(anywhere): 14,
        lambda: app.release(1).release(3): 10,
        lambda: app.scroll(anywhere, dice.randint(-4, 4)): 3,
        lambda: app.post(pygame.WINDOWFOCUSLOST): 1,
        lambda: app.screen.resize((dice.randint(500, 1300), dice.randint(400, 800))): 0.5,
    }
    dice.choices(list(actions), list(actions.values()))[0]()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("tab", ["Ctrl+1", "Ctrl+2", "Ctrl+3"])
def test_random_input(tab, seed):
    dice, app = random.Random(seed), Driver("--window", "900x620").keys(tab)
    scene = app.scene
    for turn in range(120):
        for _ in range(dice.randint(1, 5)):
            act(app, dice)
        app.frame(dice.choice([0.016, 0.1, 0.25]))
        if app.scene is not scene:
            app.keys(tab)
        if turn % 8 == 0:
            app.frame().frame().shell.draw()
            shows_nothing_stale = app.pixels() == app.draw_afresh().pixels()
            assert shows_nothing_stale
        assert (0, 0) <= scene.player.moment <= (scene.player.timeline.length, 0)
        markers = app.shell.scenes.grid.setup.board.markers
        assert len(set(markers.values())) == len(markers)
