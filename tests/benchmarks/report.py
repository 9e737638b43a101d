"""What the benchmarks share: the public maps, and Markdown tables."""

import os
import platform
import sys
from importlib.metadata import version
from pathlib import Path

from game.core.files.source import read_source
from game.subjects.grid.files.boards.reader import read_board
from game.subjects.grid.files.scenarios import read_scenario


def map_file(name):
    if not (folder := os.environ.get("STEPWELL_MAPS")):
        sys.exit("Set STEPWELL_MAPS to a folder of Moving AI maps. See docs/performance.md.")
    return str(Path(folder, f"{name}.map"))


def public_map(name):
    """Its board and its scenario's rows."""
    file = map_file(name)
    return read_board(read_source(file)).board, read_scenario(read_source(f"{file}.scen"))


def machine(*packages):
    versions = "".join(f", {name} {version(name)}" for name in packages)
    system = f"{platform.system()} {platform.machine()}"
    return f"{system}, Python {platform.python_version()}{versions}\n"


def table(headings, rows):
    print(f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
