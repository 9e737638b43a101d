"""The program in a real window under Wine. `python -m tools.wine` sets this up and runs it."""

import json
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.files.test_saved import STORED
from tests.own_code.learners import GRID_BFS, PRINTING, changed
from tests.window import visit
from tests.window.desktop import RealWindow, desktop
from tools.wine import Wine, readme_command, windows_path

pytestmark = pytest.mark.skipif("STEPWELL_WINE" not in os.environ, reason="see tools/wine.py")

PROGRAMS = {
    "readme": ["cmd", "/c", readme_command("main.py")],
    "pygame-ce": [r".venv-ce\Scripts\python.exe", "main.py"],
    "app": [r"dist\Stepwell\Stepwell.exe"],
}
LAPTOP, SMALL_LAPTOP = (1920, 1080), (1366, 768)


@pytest.fixture
def wine():
    return Wine(Path(os.environ["STEPWELL_WINE"]))


@contextmanager
def window_of(wine, words, size, scaling, home):
    with desktop(*size) as screen:
        screen.start("openbox")
        wine.set_scaling(scaling, screen.display)
        with wine.start(words, screen.display, STEPWELL_HOME=windows_path(home)):
            try:
                yield RealWindow(screen, scaling)
            finally:
                wine.shut_down()


@pytest.mark.parametrize(
    ("program", "size", "scaling"),
    [
        *((program, LAPTOP, scaling) for program in PROGRAMS for scaling in (1, 1.5)),
        ("readme", SMALL_LAPTOP, 1.25),
        ("pygame-ce", SMALL_LAPTOP, 1),
        ("readme", (2880, 1800), 2),
    ],
    ids=str,
)
def test_a_game_is_won_and_a_board_is_drawn_and_saved(wine, program, size, scaling, tmp_path):
    (wine.checkout / f"{visit.NAME}.json").unlink(missing_ok=True)
    with window_of(wine, PROGRAMS[program], size, scaling, tmp_path) as window:
        visit.check_it_fits_and_is_sharp(window)
        visit.win_by_dragging(window)
        visit.draw_in_the_far_corner_and_save(window, wine.checkout)


def test_a_file_dropped_on_the_app_opens(wine, tmp_path):
    file = Path(shutil.copy(STORED / "hanoi-1.json", tmp_path / "汉诺塔.json"))
    with window_of(wine, [*PROGRAMS["app"], windows_path(file)], LAPTOP, 1.5, tmp_path) as window:
        scene = window.twin("open", file).scene
        position = scene.controller.timeline.state(scene.player.position)
        largest = scene.controller.timeline.puzzle.disks
        window.wait_for(
            *visit.face_of(scene.controller.hand.layout, largest, position.peg_of(largest), 0)
        )


@pytest.mark.parametrize("program", ["pygame-ce", "app"])
def test_a_users_code_is_traced_stopped_and_checked(wine, program, tmp_path):
    def answer(*words):
        with wine.start([*PROGRAMS[program], *words, "--json"], screen.display) as process:
            return json.loads(process.stdout.readline())

    def checked(kind, file):
        return answer("check", kind, file)["files"][0]

    def saved(name, source):
        (tmp_path / name).write_text(source, encoding="utf-8")
        return windows_path(tmp_path / name)

    digits = saved("数字.py", "def f(n):\n    return n and n % 10 + f(n // 10)\n")
    endless = saved("endless.py", "def f():\n    while True:\n        pass\n")
    right, wrong = saved("bfs.py", GRID_BFS), saved("dfs.py", changed(GRID_BFS, "popleft", "pop"))
    with desktop(*LAPTOP) as screen:
        try:
            wine.run(["cmd", "/c", "exit"], screen.display)
            assert answer("trace", digits, "f(2048)")["value"] == "14"
            assert answer("trace", endless, "f()", "--time-limit", "2")["limit"] == "time"
            assert checked("search", right)["verdict"] == "passed"
            assert checked("search", wrong)["fault"] == "not-shortest"
            assert checked("hanoi", saved("hanoi.py", PRINTING))["verdict"] == "passed"
        finally:
            wine.shut_down()
