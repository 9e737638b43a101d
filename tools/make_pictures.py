"""Remakes the manual's pictures with Stepwell's own export: `python -m tools.make_pictures`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from game.cli.arguments import parse
from game.cli.main import main
from game.cli.opening import set_up
from game.cli.requests import request_for
from game.core.files.data_folder import DataFolder
from game.core.files.settings import Settings
from game.core.platform import use_platform
from game.core.resources import ASSETS
from game.platform.desktop.screen import SurfaceScreen
from game.platform.desktop.system import Desktop
from game.puzzles.screen import Puzzles
from game.workbench.own_code.checked_code import CheckedCode
from game.workbench.shell.shell import Shell
from game.workbench.workbench import Workbench

DOCS = Path(__file__).resolve().parent.parent / "docs"
RACE = "--size 31x17 --maze random-walls --seed 12 --algorithm astar,dijkstra,greedy,bfs"
WALK = "--size 31x17 --maze random-walls --seed 5 --algorithm dstar-lite"
PICTURES = {
    "hanoi.gif": ["hanoi", "--disks", "3", "--window", "1024x680"],
    "fibonacci.png": ["fibonacci", "7", "--method", "memoized", "--step", "17", "--theme", "light"],
    "call-tree.png": ["trace", "--example", "merge-sort", "--step", "15"],
    "table.png": ["trace", "--example", "common-subsequence", "--table", "dp", "--step", "15"],
    "puzzles.png": ["puzzle", "--window", "1100x720"],
    "play.png": ["puzzle", "crossings-7", "--step", "0", "--window", "1024x640"],
    "race.png": f"grid {RACE} --moves 8".split(),
    "graph.png": ["graph", "--step", "3", "--mark", "S A C D G"],
    "walker.png": f"grid {WALK} --step 27 --window 1024x640".split(),
    "lesson.png": ["open", str(ASSETS / "lessons" / "4-searches.toml"), "--window", "1024x640"],
}
PHONES = (
    "puzzle crossings-7 --step 0",
    "grid --size 15x21 --maze random-walls --seed 4 --start 7,18 --goal 7,2 --step 45",
    "fibonacci 5 --step 9 --theme light",
)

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


# Its heuristic is twice too large.
SEARCH = """\
import heapq

def astar(graph, start, goal):
    heap, seen = [(0, 0, [start])], set()
    while heap:
        f, g, path = heapq.heappop(heap)
        cell = path[-1]
        if cell == goal:
            return path
        if cell not in seen:
            seen.add(cell)
            for x, y in graph.neighbors(cell):
                new = g + graph.cost(cell, (x, y))
                h = abs(x - goal[0]) + abs(y - goal[1])
                heapq.heappush(heap, (new + 2 * h, new, path + [(x, y)]))
"""


def _shell(size: tuple[int, int]) -> Shell:
    shell = Shell(SurfaceScreen(size), Settings(DataFolder(None)), Puzzles)
    shell.motion.reduced = True
    return shell


def draw_preview(file: Path) -> None:
    """Draws the preview of a board. An export never has a dialog in it."""
    shell = _shell((1024, 600))
    shell.files.open_text(LEVEL)
    shell.background.deliver(has_time=lambda: True)
    _write(shell, file)


def draw_check(file: Path) -> None:
    """Draws the result of Check, which no flag starts."""
    shell = _shell((1180, 720))
    with TemporaryDirectory() as folder:
        (source := Path(folder) / "my_astar.py").write_text(SEARCH, encoding="utf-8")
        flags = parse(["grid", "--algorithm", str(source)])
        set_up(shell, flags, request_for(flags), 0)
        scene = shell.scenes.current
        assert isinstance(scene, Workbench) and isinstance(scene.code, CheckedCode)
        scene.code.command.action()
        while scene.code.is_busy:
            scene.compute(has_time=lambda: True)
    scene.compute(has_time=lambda: True)
    scene.player.seek(scene.player.timeline.length)
    _write(shell, file)
    shell.close()


def draw_phones(file: Path) -> None:
    """Draws three screens side by side."""
    (width, height), gap = (390, 760), 16
    row = Image.new("RGBA", (len(PHONES) * (width + gap) - gap, height))
    for index, words in enumerate(PHONES):
        main([*words.split(), "--window", f"{width}x{height}", "--export", str(file)])
        with Image.open(file) as phone:
            row.paste(phone, (index * (width + gap), 0))
    row.save(file, optimize=True)


def _write(shell: Shell, file: Path) -> None:
    shell.draw()
    with file.open("wb") as output:
        shell.screen.camcorder(output, (0, 0, *shell.screen.pixel_size)).write_png()


if __name__ == "__main__":
    use_platform(Desktop())
    draw_preview(DOCS / "preview.png")
    draw_check(DOCS / "check.png")
    draw_phones(DOCS / "phone.png")
    sys.exit(max(main([*words, "--export", str(DOCS / name)]) for name, words in PICTURES.items()))
