"""Records a table of 500 by 500, and scrubs through it: `python -m tests.benchmarks.tables`.

It needs Linux.
"""

import gc
import random
import statistics
import time
from contextlib import suppress
from dataclasses import replace

import pygame

from game.subjects.calls.model.function import function_examples
from game.workbench.undo import Reason
from tests.benchmarks.report import machine
from tests.benchmarks.trace import peak
from tests.driver import Driver


def timed(action):
    began = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - began)


def large_call():
    chance = random.Random(1)
    words = ("".join(chance.choices("ACGT", k=499)) for _word in range(2))
    return "distance({!r}, {!r})".format(*words)


def main():
    print(machine())
    chance, call = random.Random(1), large_call()
    app = Driver("trace", "--example", "factorial", stopwatch=time.perf_counter)
    app.until(lambda: app.controller.timeline.complete)
    setup, began, frames = function_examples()["edit-distance"].setup, time.perf_counter(), []
    app.scene.load(replace(setup, code=replace(setup.code, call=call)), Reason.REPLACE)
    gc.freeze()  # as the window does
    child = 0
    while not app.controller.timeline.complete:
        frames.append(timed(app.frame))
        with suppress(AttributeError, OSError, IndexError):  # it has not begun, or has ended
            child = peak(app.controller.timeline.plain._link._process.pid)
        time.sleep(max(0, 1 / 60 - frames[-1] / 1000))
    timeline = app.controller.timeline
    print(f"{timeline.table.writes:,} writes in {time.perf_counter() - began:.1f} s")
    print(f"Limit: {timeline.failure or timeline.table_limit}. Longest frame: {max(frames):.0f} ms")
    camera = app.controller.table_stage.camera
    for side in 0, 8, 20, 30, 60:
        camera.zoom(side / camera.transform.scale, eased=False)
        seeks = []
        for _seek in range(60):
            app.player.jump(chance.randrange(timeline.length))
            seeks += (timed(app.post(pygame.WINDOWEXPOSED).frame) for _frame in range(3))
        middle, longest = statistics.median(seeks), max(seeks)
        print(f"Cells of {camera.transform.scale:.0f}: median {middle:.0f}, most {longest:.0f} ms")
    print(f"Peak MB, window + recorder: {peak()} + {child}")


if __name__ == "__main__":
    main()
