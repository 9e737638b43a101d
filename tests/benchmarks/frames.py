"""Measures the work in a frame: `python -m tests.benchmarks.frames`.

It runs the real app off screen at 1280×800, so the cost of showing the frame is left out.
"""

import gc
import math
import statistics
import time

from game.subjects.grid.model.mazes.table import MAZES
from tests.benchmarks.report import machine, map_file, table
from tests.driver import Driver

FRAMES = 600
ON_STAGE = 430, 400


def watching(app, frame):
    pass


def scrubbing(app, frame):
    """Back and forth along the whole scrubber, twice a second. The search works on meanwhile."""
    track = app.control("Drag to any step").track
    point = track.centre_x + track.width / 2 * math.sin(frame / 5), track.centre_y
    (app.move if frame else app.press)(point)


def zooming(app, frame):
    """From the whole stage right in to the closest view, and out again."""
    if frame % 10 == 0:
        app.scroll(ON_STAGE, 2 if frame % 240 < 120 else -2)


def panning(app, frame):
    if frame == 0:
        app.scroll(ON_STAGE, 3).press(ON_STAGE, button=3)
    app.move((ON_STAGE[0] + 300 * math.sin(frame / 20), ON_STAGE[1] + 200 * math.sin(frame / 31)))


def dragging_the_goal(app, frame):
    """The run is over, so each frame solves a new board and shows its path."""
    board, tiling = app.scene.setup.board, app.controller.stage.tilings[0]
    if frame == 0:
        app.keys("End").press(tiling.centre(*board.goal))
    assert app.player.at_end
    app.move(tiling.centre(20 + frame % 21, frame * 7 % 23))


def opened(*argv):
    return Driver(*argv, stopwatch=time.perf_counter)


def carving():
    app = opened("grid", "--size", "1023x1023")
    app.controller.build_maze(MAZES["backtracker"], seed=1)
    return app


def flooding():
    return opened("grid", map_file("Berlin_0_1024"), "--algorithm", "dijkstra", "--run")


def playing(command):
    return lambda: opened(*command.split(), "--run")


ALL = watching, scrubbing, panning, zooming
CASES = {
    "Hanoi, 3 disks": (playing("hanoi"), ALL[:1]),
    "fib(7)": (playing("fibonacci"), ALL[:1]),
    "A*, 41×23": (playing("grid"), ALL[:1]),
    "Dijkstra, 41×23": (playing("grid --algorithm dijkstra"), (watching, dragging_the_goal)),
    "A race of four, 41×23": (playing("grid --algorithm astar,dijkstra,greedy,bfs"), ALL[:1]),
    "Dijkstra flooding `Berlin_0_1024`": (flooding, ALL),
    "Carving a 1023×1023 maze": (carving, ALL),
    "Hanoi, 64 disks": (playing("hanoi --disks 64 --step 12345678901234567890"), ALL[:2]),
    "fib(90)": (playing("fibonacci 90 --step 5000000000000000000"), ALL),
}


def measure(start, user):
    """Only frames that were drawn count, so that idle ones don't flatter the figures."""
    app, milliseconds = start().frame(), []
    gc.collect()
    gc.freeze()  # as the window's loop does
    for frame in range(FRAMES):
        user(app, frame)
        shown, began = app.screen.frames_shown, time.perf_counter()
        app.frame()
        if app.screen.frames_shown > shown:
            milliseconds.append(1000 * (time.perf_counter() - began))
    gc.unfreeze()
    percentiles = statistics.quantiles(milliseconds, n=100, method="inclusive")
    return percentiles[49], percentiles[98], max(milliseconds)


def main():
    print(machine())
    table(
        ["Scene", "While", "Median, ms", "99th percentile", "Slowest"],
        (
            [name, user.__name__.replace("_", " "), *(f"{ms:.1f}" for ms in measure(start, user))]
            for name, (start, users) in CASES.items()
            for user in users
        ),
    )


if __name__ == "__main__":
    main()
