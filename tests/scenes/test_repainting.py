"""A frame paints only what has changed, and still gives the picture that a fresh drawing gives."""

import pytest

from game.algorithms.grid.mazes.table import MAZES
from game.scenes.grid.view import shading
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


def test_every_frame_of_a_maze_and_of_drawing_on_it():
    cached, fresh = twins("grid", "--size", "15x11")
    compare(cached, fresh, lambda app: app.scene.build_maze(MAZES["prim"], 1) or app.frame())
    for frame in range(60):
        if frame > 45:
            compare(cached, fresh, lambda app: app.click((frame * 6, 300)))  # noqa: B023
        compare(cached, fresh, lambda app: app.frame(0.1))


def test_a_step_gives_the_display_a_small_part_of_the_window():
    app = Sandbox("--algorithm", "dijkstra", "--step", 300).keys("Right").frame().frame()
    assert 0 < sum(area.w * area.h for area in app.screen.areas_shown) < 1280 * 800 / 10
    assert app.wait(1).shell.draw() == []


def test_the_smallest_tiles_fit_their_gaps_on_a_very_dense_screen():
    app = Sandbox("--size", "300x200", *WINDOW, density=4).keys("Right").wait(0.5, fps=4)
    assert app.scene.stage.tilings[0].pixels == 5
    assert app.pixels() == app.draw_uncached().pixels()
