"""Records a large call tree, and times frames in it: `python -m tests.benchmarks.trace`.

It needs Linux.
"""

import statistics
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pygame

from game.core.files.source import read_source
from game.student.files import read_code
from game.subjects.calls.model.function import FunctionSetup
from game.workbench.undo import Reason
from tests.benchmarks.report import machine, table
from tests.driver import Driver
from tests.functions.test_recording import FIB


def timed(action):
    began = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - began)


def peak(process="self"):
    return int(Path(f"/proc/{process}/status").read_text().split("VmHWM:")[1].split()[0]) // 1024


def row(file, call):
    app = Driver("trace", "--example", "factorial", stopwatch=time.perf_counter)
    app.until(lambda: app.controller.timeline.complete)
    began, first, frames, child = time.perf_counter(), None, [], 0
    app.scene.trust(setup := FunctionSetup(replace(read_code(read_source(str(file))), call=call)))
    app.scene.load(setup, Reason.REPLACE)
    app.player.play()
    while not app.controller.timeline.complete:
        frames.append(timed(app.frame))
        first = first or (app.controller.timeline.length and time.perf_counter() - began)
        with suppress(AttributeError, OSError, IndexError):  # it has not begun, or has ended
            child = peak(app.controller.timeline.plain._child._process.pid)
        time.sleep(max(0, 1 / 60 - frames[-1] / 1000))
    recorded, length = time.perf_counter() - began, app.controller.timeline.length
    app.player.seek(length // 2)
    playing = [timed(app.frame) for _frame in range(400)]
    seeks = []
    for number in range(150):
        app.player.jump(number * 7919 * length // 10007 % length)
        seeks.append(timed(app.post(pygame.WINDOWEXPOSED).frame))
        app.wait(0.4)
    times = max(frames), statistics.median(playing), statistics.median(seeks)
    calls = f"{length // 2:,}"
    return [
        call,
        calls,
        f"{first:.2f}",
        f"{recorded:.2f}",
        *(f"{t:.1f}" for t in times),
        peak(),
        child,
    ]


if __name__ == "__main__":
    print(machine())
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "fib.py")).write_text(FIB)
        headings = ["Call", "Calls", "Plays after, s", "Recorded in, s", "Longest frame then, ms"]
        headings += ["Frame, ms", "Seek, ms", "Peak MB", "Child’s MB"]
        table(headings, (row(file, call) for call in ("fib(10)", "fib(23)")))
