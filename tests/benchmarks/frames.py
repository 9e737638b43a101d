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


def seeking(app, frame):
    app.player.seek(app.player.timeline.length * (frame * 7919 % 1000) // 1000)


CASES = {
    "Hanoi, 5 disks": ("hanoi --disks 5 --run", None),
    "Hanoi, 64 disks": ("hanoi --disks 64 --step 12345678901234567890 --run", None),
    "Hanoi, 64 disks, a seek each frame": ("hanoi --disks 64 --run", seeking),
    "fib(7)": ("fibonacci --run", None),
    "fib(10)": ("fibonacci 10 --step 100 --run", None),
    "fib(90)": ("fibonacci 90 --step 5000000000000000000 --run", None),
    "fib(10), a seek each frame": ("fibonacci 10", seeking),
    "fib(90), a seek each frame": ("fibonacci 90", seeking),
    "fib(90), zooming": ("fibonacci 90 --step 5000000000000000000 --run", zooming),
    "Dijkstra, 41×23": ("grid --algorithm dijkstra --run", None),
    "A race of four, 41×23": ("grid --algorithm astar,dijkstra,greedy,bfs --run", None),
    "Dijkstra, 1024×1024": ("grid --size 1024x1024 --algorithm dijkstra --run", None),
}


def measure(command, user):
    app, milliseconds = Driver(*command.split(), stopwatch=time.perf_counter).frame(), []
    for frame in range(FRAMES):
        if user:
            user(app, frame)
            app.shell.motion.request_frame()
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
