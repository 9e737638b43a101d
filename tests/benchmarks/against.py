"""Compares frames with another checkout's: `python -m tests.benchmarks.against FOLDER`.

Both play in a real window under Xvfb, in turn. Each figure is the median of five rounds. A ratio
is taken within each round, since the machine's speed drifts.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.report import machine, map_file, table
from tests.window.desktop import desktop

ROUNDS = 5
# Xvfb has no graphics card, so OpenGL would cost either side far more than its own drawing.
NO_OPENGL = {"SDL_FRAMEBUFFER_ACCELERATION": "0"}
USUAL, DENSE = "1280x800", "2880x1800"
DIJKSTRA, DISKS = ["grid", "--algorithm", "dijkstra"], ["hanoi", "--disks", "5"]
CROWD = ["grid", "--algorithm", "flow-field", "--step", "943"]


def cases():
    return [
        ("Dijkstra on the default board", USUAL, DIJKSTRA),
        ("Five disks", USUAL, DISKS),
        ("Dijkstra on the default board", DENSE, DIJKSTRA),
        ("Five disks", DENSE, DISKS),
        ("The crowd", USUAL, CROWD),
        ("The crowd", DENSE, CROWD),
        ("Flooding `Berlin_0_1024`", DENSE, ["grid", map_file("Berlin_0_1024"), *DIJKSTRA[1:]]),
    ]


def measure(checkout, display, size, words):
    """Returns the median and the 99th percentile."""
    script = Path(__file__).with_name("timed_window.py")
    with tempfile.TemporaryDirectory() as home:
        printed = subprocess.check_output(
            [sys.executable, script, *words, "--run", "--window", size],
            cwd=checkout,
            env=os.environ | {"DISPLAY": display, "STEPWELL_HOME": home} | NO_OPENGL,
            stderr=subprocess.DEVNULL,
        )
    percentiles = statistics.quantiles(json.loads(printed), n=100, method="inclusive")
    return percentiles[49], percentiles[98]


def rows(other, display, wanted):
    for name, size, words in cases():
        if all(word in f"{name} {size}" for word in wanted):
            rounds = [
                [*measure(other, display, size, words), *measure(".", display, size, words)]
                for _ in range(ROUNDS)
            ]
            old, old_slow, new, new_slow = map(statistics.median, zip(*rounds, strict=True))
            ratios = (statistics.median(each[i + 2] / each[i] for each in rounds) for i in (0, 1))
            yield [
                f"{name}, {size.replace('x', '×')}",
                f"{old:.1f} / {old_slow:.1f}",
                f"{new:.1f} / {new_slow:.1f}",
                "{:.2f} / {:.2f}".format(*ratios),
            ]


def main(other, *wanted):
    print(machine())
    with desktop(2880, 1800) as screen:
        headings = ["Median / 99th percentile", "The other, ms", "This, ms", "Ratio"]
        table(headings, rows(other, screen.display, wanted))


if __name__ == "__main__":
    main(*sys.argv[1:])
