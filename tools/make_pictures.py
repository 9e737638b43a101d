"""Remakes the manual's pictures with Stepwell's own export: `python -m tools.make_pictures`."""

import sys
from pathlib import Path

from game.cli.main import main
from game.resources import ASSETS

DOCS = Path(__file__).resolve().parent.parent / "docs"
RACE = "--size 31x17 --maze random-walls --seed 12 --algorithm astar,dijkstra,greedy,bfs"
PICTURES = {
    "hanoi.gif": ["hanoi", "--disks", "3", "--window", "1024x680"],
    "fibonacci.png": ["fibonacci", "7", "--method", "memoized", "--step", "17", "--theme", "light"],
    "race.png": f"grid {RACE} --moves 8".split(),
    "lesson.png": ["open", str(ASSETS / "lessons" / "4-searches.toml"), "--window", "1024x640"],
}

if __name__ == "__main__":
    sys.exit(max(main([*words, "--export", str(DOCS / name)]) for name, words in PICTURES.items()))
