"""Remakes the manual's pictures with Stepwell's own export: `python -m tools.make_pictures`."""

import sys
from pathlib import Path

from game.cli.main import main
from game.export.png import write_png
from game.files.folders import DataFolder
from game.files.settings import Settings
from game.resources import ASSETS
from game.scenes.shell.shell import Shell
from game.ui.screen import Screen

DOCS = Path(__file__).resolve().parent.parent / "docs"
RACE = "--size 31x17 --maze random-walls --seed 12 --algorithm astar,dijkstra,greedy,bfs"
WALK = "--size 31x17 --maze random-walls --seed 5 --algorithm dstar-lite"
PICTURES = {
    "hanoi.gif": ["hanoi", "--disks", "3", "--window", "1024x680"],
    "fibonacci.png": ["fibonacci", "7", "--method", "memoized", "--step", "17", "--theme", "light"],
    "call-tree.png": ["trace", "--example", "merge-sort", "--step", "15"],
    "puzzles.png": ["puzzle", "--window", "1100x720"],
    "play.png": ["puzzle", "crossings-7", "--step", "0", "--window", "1024x640"],
    "race.png": f"grid {RACE} --moves 8".split(),
    "walker.png": f"grid {WALK} --step 27 --window 1024x640".split(),
    "lesson.png": ["open", str(ASSETS / "lessons" / "4-searches.toml"), "--window", "1024x640"],
}

LEVEL = """\
WWWWWWWWWWWWW
o....W......W
W.W.WW.WWWW.W
W.W...W~~~W.W
W.WWW..~~~W.W
W.....W~~~..W
WWWWW.W.WWW.W
W.......W..*W
WWWWWWWWWWWWW
"""


def draw_preview(file: Path) -> None:
    """Draws the preview of a board. An export never has a dialog in it."""
    shell = Shell(Screen((1024, 600)), Settings(DataFolder(None)))
    shell.motion.reduced = True
    shell.files.open_text(LEVEL)
    shell.background.deliver(has_time=lambda: True)
    shell.draw()
    with file.open("wb") as output:
        write_png(shell.screen.surface, output)


if __name__ == "__main__":
    draw_preview(DOCS / "preview.png")
    sys.exit(max(main([*words, "--export", str(DOCS / name)]) for name, words in PICTURES.items()))
