"""A file in a package is checked as `python -m` would run it."""

import json
import subprocess
import sys

import pytest

from game.cli.main import main
from tests.own_code.learners import GRID_BFS, changed

USES_A_HELPER = changed(GRID_BFS, "maze[r][c] != 1", "is_free(maze[r][c])")
HELPER = "def is_free(cell):\n    return cell != '*'\n"


@pytest.fixture
def rows(tmp_path, capsys, monkeypatch):
    def checked(files, target):
        for name, source in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(source)
        monkeypatch.chdir(tmp_path)
        main(["check", "search", target, "--json"])
        return json.loads(capsys.readouterr().out)["files"]

    return checked


@pytest.mark.parametrize(
    ("file", "helper", "line"),
    [
        ("src/bfs.py", "src/cells.py", "from .cells import is_free"),
        ("src/bfs.py", "src/cells.py", "from src.cells import is_free"),
        ("src/ways/bfs.py", "src/cells.py", "from ..cells import is_free"),
        ("game/ways/bfs.py", "game/map/cells.py", "from game.map.cells import is_free"),
        ("src/bfs.py", "src/queue.py", "from .queue import is_free"),
    ],
)
def test_a_search_gets_the_modules_of_its_package(rows, tmp_path, file, helper, line):
    files = {file: f"{line}\n{USES_A_HELPER}", helper: HELPER}
    files[f"{file.partition('/')[0]}/__init__.py"] = ""
    (row,) = rows(files, file)
    assert row["verdict"] == "passed" and "given '*' for a wall" in row["message"]
    module = file.removesuffix(".py").replace("/", ".")
    subprocess.run([sys.executable, "-m", module], cwd=tmp_path, check=True)
    (row,) = rows({file: changed(files[file], "popleft", "pop")}, file)
    assert row["fault"] == "not-shortest"


def test_a_folder_with_the_name_of_a_library_does_not_replace_it(rows):
    source = f"from .cells import is_free\n{USES_A_HELPER}"
    files = {"collections/bfs.py": source, "collections/cells.py": HELPER}
    verdicts = {row["file"][-6:]: row["verdict"] for row in rows(files, "collections")}
    assert verdicts == {"bfs.py": "passed", "lls.py": "skipped"}


def test_nothing_beside_the_package_is_imported(rows, tmp_path):
    source = f"from . import cells\nfrom outside import is_free\n{USES_A_HELPER}"
    outside = f"open({str(tmp_path / 'ran')!r}, 'w')\n{HELPER}"
    (row,) = rows({"src/bfs.py": source, "src/cells.py": "", "outside.py": outside}, "src/bfs.py")
    assert row["verdict"] == "unreadable" and "'outside'" in row["message"]
    assert not (tmp_path / "ran").exists()


def test_no_file_is_said_to_replace_a_module_that_is_built_in(rows):
    source = f"from itertools import chain\n{changed(GRID_BFS, 'popleft', 'pop')}"
    (row,) = rows({"bfs.py": source, "itertools.py": "chain = 1"}, "bfs.py")
    assert row["fault"] == "not-shortest" and "itertools" not in row["message"]


def test_a_row_does_not_call_another_row_unchecked(rows):
    source = GRID_BFS + changed(GRID_BFS, "bfs", "dfs", "popleft", "pop")
    found = rows({"both.py": source}, "both.py")
    assert [row["verdict"] for row in found] == ["passed", "passed"]
    assert not any("did not check" in row["message"] for row in found)


def test_an_error_in_another_file_names_that_file(rows):
    files = {"bfs.py": f"from cells import is_free\n{USES_A_HELPER}"}
    (row,) = rows(files | {"cells.py": f"\nimport absent\n{HELPER}"}, "bfs.py")
    assert "Line 1 raised" in row["message"] and "'absent' (cells.py:2)" in row["message"]
