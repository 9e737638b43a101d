"""Measures the whole process: `python -m tests.benchmarks.process`.

Memory is the peak resident size that the system reports, so this needs Linux. With no DISPLAY,
the window is SDL's dummy one.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from tests.benchmarks.report import machine, map_file, table

SETTLING_SECONDS, IDLE_SECONDS = 9, 4


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def flood(*argv):
    """In the real app: searches to the end, and then rewinds through the run."""
    from tests.driver import Driver

    Driver("grid", "--size", "2x2")
    before, began = peak_megabytes(), time.process_time()
    app = Driver("grid", *argv, "--algorithm", "dijkstra", "--moves", 8, "--step", "end")
    seconds, length = time.process_time() - began, app.player.timeline.length
    for share in range(50, -1, -1):
        app.player.jump(length * share // 50)
        app.shell.draw()
    print(length, seconds, peak_megabytes(), peak_megabytes() - before)


def export(*argv):
    from game.cli.main import main

    began = time.perf_counter()
    assert main(argv) == 0
    print(time.perf_counter() - began, peak_megabytes())


def window(*argv):
    """Tells when its first frame shows, and then what it costs to be left alone."""
    from game.cli.main import main  # isort: skip (first, as in a real launch)
    from game.app import App

    def idle():
        time.sleep(SETTLING_SECONDS)
        began = time.process_time()
        time.sleep(IDLE_SECONDS)
        print((time.process_time() - began) / IDLE_SECONDS, flush=True)
        os._exit(0)

    def first_frame(app, frame=App.frame):
        frame(app)
        App.frame = frame
        print(time.time(), flush=True)
        threading.Thread(target=idle).start()

    App.frame = first_frame
    main(argv)


def in_a_process(job, *argv):
    command = [sys.executable, "-m", __spec__.name, job.__name__, *argv]
    return [float(word) for word in subprocess.check_output(command, text=True).split()]


def square(side):
    return "--size", f"{side}x{side}", "--start", "0,0", "--goal", f"{side - 1},{side - 1}"


def report_floods():
    floods = {
        "`Berlin_0_1024`": [map_file("Berlin_0_1024")],
        "Empty, 324×324": square(324),
        "Empty, 1024×1024": square(1024),
    }
    rows = []
    for name, argv in floods.items():
        cells, seconds, peak, added = min(in_a_process(flood, *argv) for _ in range(3))
        rows.append([name, f"{cells:,.0f}", f"{seconds:.2f}", f"{peak:.0f}", f"{added:.0f}"])
    table(["Dijkstra flooding", "Expanded", "Seconds", "Peak MB", "MB for the board"], rows)


def report_exports(folder):
    rows, file = [], Path(folder, "run.gif")
    for command in "hanoi --disks 2", "hanoi --disks 5", "hanoi --disks 64":
        seconds, peak = in_a_process(export, *command.split(), "--export", str(file))
        rows.append([f"`{command}`", f"{seconds:.1f}", f"{peak:.0f}", file.stat().st_size // 1000])
    table(["GIF of", "Seconds to make", "Peak MB", "kB"], rows)


def report_launches():
    rows = []
    for argv in [], ["grid"]:
        runs = [(time.time(), *in_a_process(window, *argv)) for _ in range(4)][1:]
        launch = statistics.median(shown - began for began, shown, _idle in runs)
        idle = statistics.median(idle for *_times, idle in runs)
        rows.append([f"`{' '.join(['stepwell', *argv])}`", f"{launch:.2f}", f"{idle:.1%}"])
    table(["Launched again", "Seconds to the first frame", "Of a core, idle"], rows)


def main():
    print(machine())
    with tempfile.TemporaryDirectory() as folder:
        os.environ["STEPWELL_HOME"] = folder
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or no launch would be a second one
        if not os.environ.get("DISPLAY"):
            os.environ["SDL_VIDEODRIVER"] = "dummy"
        report_floods()
        report_exports(folder)
        report_launches()


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (flood, export, window)}
    jobs[sys.argv[1]](*sys.argv[2:]) if sys.argv[1:] else main()
