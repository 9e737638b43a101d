"""A frame paints only what has changed, and still gives the picture that a fresh drawing gives."""

from dataclasses import replace

import pytest

from game.core.i18n import language, set_language
from game.subjects.grid.model.mazes.table import MAZES
from game.subjects.grid.model.searches.table import SEARCHES
from game.subjects.grid.view.drawing import shading
from game.workbench.undo import Reason
from tests.driver import Driver
from tests.scenes.sandbox import Sandbox

WINDOW = "--window", "800x600"
RUNS = {
    "numbers": "--size 7x5 --algorithm astar --bomb 0,0 --moves 8",
    "two sides": "--size 8x5 --algorithm bidirectional-dijkstra",
    "requeued cells": "--size 6x4 --algorithm dfs --goal 0,0",
    "tiles": "--size 31x21 --maze random-weights --seed 1 --algorithm greedy",
    "jumps": "--size 151x101 --maze random-walls --seed 1 --algorithm jps",
    "a race": "--size 9x7 --algorithm astar,bfs",
    "tiny cells": "--size 200x150 --algorithm dijkstra --bomb 60,60",
    "cells of one pixel": "--size 400x300 --algorithm bidirectional-dijkstra",
}


def twins(*argv, **options):
    return Driver(*argv, *WINDOW, **options), Driver(*argv, *WINDOW, **options)


def compare(cached, fresh, act):
    """Only one twin ever draws with no cache, so the other's caches grow old."""
    act(cached)
    act(fresh)
    cached.shell.draw()
    assert cached.pixels() == fresh.draw_uncached().pixels()


@pytest.mark.parametrize("run", RUNS.values(), ids=RUNS)
def test_every_step_of_a_search_forwards_and_backwards(run, monkeypatch):
    monkeypatch.setattr(shading, "MIN_CELLS_FOR_INCREMENTAL_UPDATE", 5000)
    cached, fresh = twins("grid", *run.split(), density=1.25)
    length = cached.player.timeline.length
    steps = range(length + 1) if length < 60 else [*range(0, length, length // 40), length]
    for step in [*steps, *reversed(steps)]:
        phase = 0.4 * (step % 2)
        compare(cached, fresh, lambda app: app.player.jump(step, phase) or app.frame())  # noqa: B023


@pytest.mark.parametrize("argv", ["hanoi --disks 3", "fibonacci 4", "grid --size 9x7"])
def test_every_frame_of_a_run_that_plays_under_a_moving_pointer(argv):
    cached, fresh = twins(*argv.split(), "--run")
    for frame in range(40):
        compare(cached, fresh, lambda app: app.move((frame * 20, frame * 15)).frame(0.1))  # noqa: B023


@pytest.mark.parametrize(
    "argv", ["hanoi --disks 2", "fibonacci 3", "grid --size 4x2 --algorithm dijkstra"]
)
def test_no_bar_or_card_lags_behind_a_run_that_is_left_alone(argv):
    cached, fresh = twins(*argv.split(), "--run", "--speed", "fast")
    while cached.player.moving:
        compare(cached, fresh, lambda app: app.frame(0.04))


def test_every_frame_of_a_maze_and_of_drawing_on_it():
    cached, fresh = twins("grid", "--size", "15x11")
    compare(cached, fresh, lambda app: app.controller.build_maze(MAZES["prim"], 1) or app.frame())
    for frame in range(60):
        if frame > 45:
            compare(cached, fresh, lambda app: app.click((frame * 6, 300)))  # noqa: B023
        compare(cached, fresh, lambda app: app.frame(0.1))


def test_a_step_gives_the_display_a_small_part_of_the_window():
    app = Sandbox("--algorithm", "dijkstra", "--step", 300).keys("Right").frame().frame()
    assert 0 < sum(area.w * area.h for area in app.screen.painted) < 1280 * 800 / 10
    app.wait(1).shell.draw()
    assert app.screen.painted == []


def test_the_smallest_tiles_fit_their_gaps_on_a_very_dense_screen():
    app = Sandbox("--size", "400x270", *WINDOW, density=4).keys("Right").wait(0.5, fps=4)
    assert app.controller.stage.tilings[0].pixels == 5
    assert app.pixels() == app.draw_uncached().pixels()


def adjusted(change):
    return lambda app: app.scene.load(change(app.scene.setup), Reason.ADJUST)


def weighing(weight):
    def change(setup):
        cells = bytes(weight if cell > 1 else cell for cell in setup.board.cells)
        return setup.with_board(replace(setup.board, cells=cells))

    return adjusted(change)


def panning(right, down):
    return lambda app: app.controller.stage.camera.pan(right, down) or app.move((400, 5))


# Each changes as little as it can, so that only one part of a cache's key differs.
CHANGES = {
    "theme": lambda app: app.keys("T"),
    "a wider window": lambda app: app.screen.resize((830, 600)),
    "a taller window": lambda app: app.screen.resize((830, 630)),
    "the pointer on a cell": lambda app: app.move(app.controller.stage.view.centre),
    "the pointer on a card": lambda app: app.move((app.controller.stage.rect.right + 60, 122)),
    "weights": weighing(98),
    "weights of the same shade": weighing(99),
    "the rules": adjusted(lambda setup: replace(setup, rules=replace(setup.rules, order="LDRU"))),
    "zoom": lambda app: app.keys("I"),
    "a pan of a few pixels": panning(2, 1),
    "a pan down": panning(0, 80),
    "a pan across": panning(100, 0),
    "a step": lambda app: app.keys("Left " * 3),
    "the legend": lambda app: app.keys("Shift+L"),
    "the cards' titles": adjusted(lambda setup: setup.with_searches((SEARCHES["dfs"],))),
    "language": lambda app: set_language("zh-Hans") or app.move((400, 6)),
}


@pytest.mark.parametrize(
    "run",
    [
        "--size 9x7 --step 20",
        "--size 9x7 --step 99 --numbered --algorithm bfs",
        "--size 37x25 --step 800 --algorithm flow-field",
        "--size 120x90 --step 3000 --algorithm bfs",
    ],
)
def test_a_change_of_anything_leaves_no_stale_pixel(run, monkeypatch):
    monkeypatch.setattr(shading, "MIN_CELLS_FOR_INCREMENTAL_UPDATE", 500)
    cached, fresh = twins("grid", "--maze", "random-weights", "--seed", 1, *run.split())
    for name, change in CHANGES.items():
        for app in cached, fresh:
            change(app)
            app.wait(1.5, fps=2)
        assert cached.pixels() == fresh.draw_uncached().pixels(), name


@pytest.mark.parametrize("change", ["language", "size", "density"])
def test_the_bars_are_laid_out_as_in_a_window_that_began_so(change):
    """Drawing with no cache keeps the bars' layout, so it can't show that one is stale."""
    app, size, density = Sandbox(*WINDOW).wait(1, fps=2), "800x600", 1
    if change == "language":
        set_language("vi")
    elif change == "size":
        size = "1000x600"
    else:
        density = app.screen.density = 1.25
    app.screen.resize([int(side) for side in size.split("x")])
    new = Sandbox("--window", size, "--lang", language(), density=density)
    assert app.wait(2, fps=2).pixels() == new.wait(2, fps=2).pixels()


def test_a_button_in_a_bar_is_not_stale_under_the_pointer():
    app = Sandbox(*WINDOW).wait(1, fps=2)
    rect = app.control("Race").rect

    def colour():
        return tuple(app.wait(1, fps=4).screen.surface.get_at((int(rect.x + 5), int(rect.y + 12))))

    at_rest = colour()
    app.move(rect.centre)
    hovered = colour()
    app.press(rect.centre)
    assert len({at_rest, hovered, colour()}) == 3


def test_no_tint_is_stale_when_a_round_begins(monkeypatch):
    monkeypatch.setattr(shading, "MIN_CELLS_FOR_INCREMENTAL_UPDATE", 500)
    cached, fresh = twins("grid", "--algorithm", "iterative-deepening")
    for step in range(25):
        compare(cached, fresh, lambda app: app.player.jump(step) or app.frame())  # noqa: B023


def test_no_arrow_is_stale_while_the_board_is_zoomed():
    cached, fresh = twins("grid", "--algorithm", "flow-field", "--step", 900)
    for _zoom in range(12):
        compare(cached, fresh, lambda app: app.controller.stage.camera.zoom(1.013, eased=False))
