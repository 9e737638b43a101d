"""Measures the work in a frame: `python -m tests.benchmarks.frames`.

It runs the real app off screen at 1280×800, so the cost of showing the frame is left out.
"""

import platform
import statistics
import time

from tests.driver import Driver

FRAMES = 300


def zooming(app, frame):
    if frame % 10 == 0:
        app.scroll((300, 400), 2 if frame % 100 < 50 else -2)


CASES = {
    "Hanoi, 5 disks": ("hanoi --disks 5 --run", None),
    "fib(7)": ("fibonacci --run", None),
    "fib(12)": ("fibonacci 12 --step 300 --run", None),
    "fib(12), zooming": ("fibonacci 12 --step 300 --run", zooming),
    "Dijkstra, 41×23": ("grid --algorithm dijkstra --run", None),
    "A* in a maze, 41×23": ("grid --maze division --seed 1 --run", None),
    "Dijkstra, 1024×1024": ("grid --size 1024x1024 --algorithm dijkstra --run", None),
}


def measure(command, user):
    app, milliseconds = Driver(*command.split(), stopwatch=time.perf_counter).frame(), []
    for frame in range(FRAMES):
        if user:
            user(app, frame)
        began = time.perf_counter()
        app.frame()
        milliseconds.append(1000 * (time.perf_counter() - began))
    return statistics.median(milliseconds), statistics.quantiles(milliseconds, n=100)[-1]


def main():
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}\n")
    print("| Playing | Median, ms | 99th percentile, ms |\n|---|---|---|")
    for name, case in CASES.items():
        median, worst = measure(*case)
        print(f"| {name} | {median:.1f} | {worst:.1f} |")


if __name__ == "__main__":
    main()
