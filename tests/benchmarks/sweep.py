"""Every maze and search on a large board: `python -m tests.benchmarks.sweep [SIDE] [WORD…]`.

Each case runs the real app off screen, in a process of its own, and reports its longest frame and
its peak memory. Only cases whose names hold every WORD are run. It needs Linux.
"""

import gc
import json
import math
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from game.core.document import Document, save
from game.subjects.grid.model.board import Board, Cell
from game.subjects.grid.model.mazes.table import MAZES
from game.subjects.grid.model.searches.table import SEARCHES
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.timelines.maze import MazeTimeline
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.timeline import Attempt, Game, HanoiSetup, HanoiTimeline
from tests.benchmarks.report import machine, table
from tests.driver import Driver

ON_STAGE = 430, 400
RACES = "astar,dijkstra,greedy,bfs", "dfs,convergent-swarm,bidirectional-dijkstra,jps"
BOARDS = "empty", "backtracker", "random-walls"
LONGEST_WAIT = 45  # seconds for End; the case then goes on from the step that was reached


class Timed(Driver):
    """Notes the longest frame, and what the user was doing in it."""

    waits_for_files = False
    longest, doing, reached_end = (0, ""), "opening", True

    def __init__(self, folder, *argv):
        super().__init__("grid", *argv, stopwatch=time.perf_counter, data_folder=folder)
        gc.freeze()  # as the window's loop does
        self.longest = 0, ""  # the first frame is part of the launch: it loads the fonts

    def frame(self, seconds=1 / 60):
        return self.timed(super().frame, seconds)

    def timed(self, action, *arguments):
        began = time.perf_counter()
        action(*arguments)
        self.longest = max(self.longest, (1000 * (time.perf_counter() - began), self.doing))
        return self

    def do(self, doing):
        self.doing = doing
        return self

    def to_the_end(self):
        self.keys("End")
        deadline = time.perf_counter() + LONGEST_WAIT
        while not self.player.at_end and time.perf_counter() < deadline:
            self.frame()
        if not self.player.at_end:
            self.reached_end = False
            self.player.jump(self.player.timeline.length)

    def scrub(self):
        track = self.do("scrubbing").control("Drag to any step").track
        self.press(track.centre)
        for frame in range(16):
            self.move((track.centre_x + track.width / 2 * math.sin(2.4 * frame), track.y)).frame()
        self.release().frame()

    def zoom_in_and_out(self):
        self.do("zooming")
        for notches in [2] * 12 + [-2] * 12:
            self.scroll(ON_STAGE, notches).wait(0.3)

    def save_as(self, file):
        self.do("saving").keys("Ctrl+S").type(str(file)).keys("Enter")
        while not file.exists():
            self.frame()
        self.do("copying").keys("Ctrl+C")

    def stroke(self, number, frames=15):
        x, y = ON_STAGE[0] - 240 + number * 7 % 200, ON_STAGE[1] - 250 + number * 13 % 150
        self.press((x, y))
        for frame in range(frames):
            for part in range(8):  # a mouse that reports 500 times a second
                self.move((x + 8 * frame + part, y + 30 * math.sin(frame + part / 8)))
            self.frame()
        self.release().frame()

    def quit(self):
        self.do("quitting").timed(self.shell.close)


def carve(folder, side, name):
    app = Timed(folder, "--size", f"{side}x{side}")
    app.do("carving").timed(app.controller.build_maze, MAZES[name], 3)
    app.wait(1, fps=60).save_as(folder / "maze.json")
    app.do("End").to_the_end()
    app.scrub()
    app.zoom_in_and_out()
    app.do("carving").keys("M").wait(0.2, fps=60).quit()
    return app


def search(folder, board, names):
    app = Timed(folder, board, "--algorithm", names)
    app.do("playing").keys("Space").wait(1, fps=60).do("End").to_the_end()
    app.zoom_in_and_out()
    app.do("stepping by line")
    for key in ["Shift+Left"] * 8 + ["Shift+Right"] * 4:
        app.keys(key)
    app.do("tracing the path").keys("Space").wait(1.5)
    app.scrub()
    app.zoom_in_and_out()
    app.do("drawing").stroke(0, frames=4)
    app.do("undo").keys("Ctrl+Z").save_as(folder / "board.json")
    app.quit()
    return app


def draw(folder, side, names, seconds):
    """Four strokes a second, and a pause every ten seconds for the searches to reach their ends."""
    app = Timed(folder, *corners(side), "--algorithm", names).do("drawing")
    for number in range(4 * int(seconds)):
        if number % 40 == 0:
            app.to_the_end()
        app.stroke(number)
    undone = 0
    while app.scene.undo.history.can_undo:
        undone += bool(app.do("undo").keys("Ctrl+Z"))
    assert undone == 4 * int(seconds)
    return app


def reopen(folder, _side):
    """A game of 64 disks on 8 pegs, played by hand to its end, comes back from the autosave."""
    puzzle = Puzzle.parse(disks=64, pegs=8)
    solved = HanoiTimeline(HanoiSetup(puzzle, watching=True))
    moves = tuple(solved.step(position).move for position in range(solved.length))
    (folder / "autosave").mkdir()
    game = Game(HanoiSetup(puzzle, moves), Attempt())
    save(Document("hanoi", game, len(moves)), folder / "autosave" / "hanoi.json")
    app = Timed(folder).do("reopening").keys("Ctrl+1").keys("Ctrl+I")
    while app.do("planning").scene.computing:
        app.frame()
    return app


def corners(side):
    return (
        "--size",
        f"{side}x{side}",
        "--start",
        "0,0",
        "--goal",
        f"{int(side) - 1},{int(side) - 1}",
    )


def board_file(folder, side, name):
    """The path must cross it twice, by way of the bomb."""
    if not (file := folder / f"{name}.json").exists():
        ends = {"start": Cell(0, 0), "bomb": Cell(0, side - 1), "goal": Cell(side - 1, 0)}
        board = replace(Board.empty(side, side), **ends)
        if name in MAZES:
            board = MazeTimeline(board, MAZES[name], 3).board
        save(Document("grid", GridSetup(board)), file)
    return file


def run_case(job, *arguments):
    with tempfile.TemporaryDirectory() as folder:
        app = globals()[job](Path(folder), *arguments)
    # The peak that getrusage gives would include that of the process that started this one.
    peak = Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]
    ended = "yes" if app.reached_end else "no"
    print(json.dumps([f"{app.longest[0]:.0f}", app.longest[1], int(peak) // 1024, ended]))


def rows(side, words, folder):
    cases = {f"Maze: {name}": ("carve", side, name) for name in MAZES}
    for board in BOARDS:
        cases |= {f"{names} on {board}": ("search", board, names) for names in (*SEARCHES, *RACES)}
    for names in "astar", "dijkstra", "iterative-deepening", RACES[0]:
        cases |= {f"Drawing for {t} s: {names}": ("draw", side, names, t) for t in (10, 60)}
    cases["Hanoi: reopening a long game"] = "reopen", side
    for name, (job, first, *rest) in cases.items():
        if all(word in name for word in words):
            first = board_file(folder, side, first) if job == "search" else first
            command = [sys.executable, "-m", __spec__.name, job, *map(str, (first, *rest))]
            yield [name, *json.loads(subprocess.check_output(command))]


def main(side="1024", *words):
    print(machine())
    with tempfile.TemporaryDirectory() as folder:
        headings = [f"On {side}×{side}", "Longest frame, ms", "While", "Peak MB", "Reached its end"]
        table(headings, rows(int(side), words, Path(folder)))


if __name__ == "__main__":
    (run_case if sys.argv[1:2] in (["carve"], ["search"], ["draw"], ["reopen"]) else main)(
        *sys.argv[1:]
    )
