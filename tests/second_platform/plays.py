"""`python -m tests.second_platform.plays NAME FOLDER` plays with the desktop out of reach."""

import _thread
import re
import sys
import threading
from pathlib import Path

PLAYS = {}
SOLVER = """
def solve(n, source, target, spare):
    if n:
        solve(n - 1, source, spare, target)
        print(f"Move disk {n} from {source} to {target}")
        solve(n - 1, spare, target, source)
"""


def play(function):
    PLAYS[function.__name__] = function
    return function


@play
def home(visit, folder):
    app = visit()
    assert "Algorithms, one step at a time." in app.words
    assert "Keys and mouse" in app.keys("F1").words
    assert "Keys and mouse" not in app.keys("Esc").words


@play
def puzzles(visit, folder):
    app = visit().click("Puzzles")
    assert {"Towers", "Crossings", "Routes"} <= set(app.words)
    app.click("Begin: Towers 2").keys("A B A C B C")
    assert "Solved in 3 moves" in app.words


@play
def hanoi(visit, folder):
    app = visit("hanoi")
    for disk, target in "1C", "2B", "1B", "3C", "1A", "2C", "1C":
        assert "Solved" not in app.text
        x, y = app.place_of(disk)
        app.drag((x, y), (x, 250), (app.place_of(target)[0], 250))
    assert f"Solved in {2**3 - 1} moves" in app.words
    assert app.screen.heard == ["MOVE"] * 7 + ["FINISH"]


@play
def solver(visit, folder):
    (file := folder / "solver.py").write_text(SOLVER)
    app = visit("hanoi", "--solver", str(file), "--disks", "4").keys("End")
    assert f"Every disk is at the goal, after {2**4 - 1} moves" in app.text


@play
def fibonacci(visit, folder):
    app = visit("fibonacci", "6").keys("Space")
    assert "Pause" in app.words
    assert "fib(6) = 8 , after 15 calls." in app.keys("End").text


@play
def trace(visit, folder):
    (file := folder / "factorial.py").write_text("def f(n):\n    return n * f(n - 1) if n else 1\n")
    app = visit("trace", str(file), "f(5)").keys("End")
    assert "f(5) 120 f(4) 24 f(3) 6 f(2) 2 f(1) 1 f(0) 1" in app.text


@play
def grid(visit, folder):
    app = visit("grid", "--size", "9x5", "--start", "0,0", "--goal", "8,0")
    app.keys("Shift+K").wait(0.5)
    app.drag(app.cell(4, 0), app.cell(4, 2)).keys("Space").wait(8)
    assert f"A* found a shortest path, which costs {3 + 8 + 3} ," in app.text


@play
def large_board(visit, folder):
    for size, cells in ("200x150", 199 + 149), ("2000x9", 1999 + 8):
        goal = ",".join(str(int(side) - 1) for side in size.split("x"))
        app = visit("grid", "--size", size, "--start", "0,0", "--goal", goal).keys("End")
        assert f"which costs {cells:,} ," in app.text


@play
def maze_and_race(visit, folder):
    app = visit("grid", "--size", "15x11").keys("Ctrl+I M")
    assert "Perfect maze" in app.words
    app.keys("End V Space").wait(2).keys("End")
    # A perfect maze has only one path, so both searches find it.
    costs = re.findall(r"(\d+) path cost", app.text)
    assert len(costs) == 2 and len(set(costs)) == 1
    assert "They all found a shortest path" in app.text


@play
def route(visit, folder):
    app = visit("puzzle", "routes-1")
    app.drag(*(app.cell(*cell) for cell in [(1, 2), (1, 0), (7, 0), (7, 2)])).wait(2)
    assert "Next puzzle" in app.words and "Perfect!" in app.text


@play
def lesson(visit, folder):
    app = visit("open", "assets/lessons/1-recursion.toml")
    assert "1 / 9" in app.words and "Next" not in app.words
    assert "A function that calls itself" in app.click("13").click("Next").words


@play
def dialog(visit, folder):
    app = visit("hanoi", "--disks", "5").keys("Ctrl+S")
    app.type(str(folder / "five.json")).click("Save")
    assert "Cancel" not in app.words
    assert f" / {2**5 - 1}" in visit("open", str(folder / "five.json")).words


def main(name, folder):
    def refuse(*_arguments, **_options):
        raise AssertionError("A thread was started")

    for module in "pygame", "PIL", "game.platform.desktop", "filelock", "platformdirs":
        sys.modules[module] = None  # importing it then fails
    threading.Thread.start = _thread.start_new_thread = refuse

    import game.subjects  # noqa: F401 (it registers them)
    from game.core.platform import use_platform
    from tests.second_platform.paper import Paper, Visitor

    use_platform(Paper(Path(folder)))
    PLAYS[name](Visitor, Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
