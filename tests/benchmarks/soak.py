"""Long random input to one window: `python -m tests.benchmarks.soak [EVENTS] [SEED]`.

It stops at the first fault. Memory is the resident size that Linux reports.
"""

import os
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.report import machine, table
from tests.scenes.random_input import Monkey, confined_to


def resident_megabytes():
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return round(pages * os.sysconf("SC_PAGE_SIZE") / 2**20)


def tenths(monkey, events):
    for tenth in range(1, 11):
        while monkey.events < events * tenth / 10:
            monkey.turn()
        yield f"{monkey.events:,}", resident_megabytes()


def main(events=500_000, seed=0):
    print(machine())
    with tempfile.TemporaryDirectory() as folder, confined_to(Path(folder)):
        monkey = Monkey(int(seed), Path(folder))
        table(["Events", "MB"], tenths(monkey, int(events)))
        monkey.shell.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
