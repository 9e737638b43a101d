"""`--solver`, `--algorithm FILE.py` and `stepwell check`."""

import csv
import io
import json
import os
import sys
import time

import pytest

from game.cli.main import main
from tests.own_code.learners import (
    ADJACENT,
    CS188,
    DIRECTIONS,
    EIGHT,
    GRAPH_A_STAR,
    GRID_BFS,
    PRINTING,
    changed,
)

SWAPPED = changed(PRINTING, "n - 1, source, target, spare", "n - 1, source, spare, target")


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(**texts):
        for name, text in texts.items():
            (tmp_path / (name if "." in name else f"{name}.py")).write_text(text)

    write(**{"board.txt": "S.#.\n....\n.#.E\n"})
    return write


@pytest.fixture
def run(capsys):
    def call(*words, status=0):
        assert main([*map(str, words)]) == status
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in words and out else out + err

    return call


def test_a_solver_gives_the_moves_that_ours_gives(files, run):
    files(mine=PRINTING)
    assert run("hanoi", "--solver", "mine.py", "--disks", 4, "--list") == run(
        "hanoi", "--disks", 4, "--list"
    )
    own = run("hanoi", "--solver", "mine.py:hanoi", "--disks", 4, "--step", 5, "--json")
    assert own == run("hanoi", "--disks", 4, "--step", 5, "--json") | {
        "solved": True,
        "fault": None,
    }


def test_a_solver_stops_before_its_illegal_move(files, run):
    files(mine=SWAPPED, next_door=ADJACENT)
    own = run("hanoi", "--solver", "mine.py", "--disks", 2, "--json")
    assert (own["length"], own["step"], own["position"], own["solved"]) == (3, 1, "AC", False)
    assert own["fault"].startswith("Move 2, from A to C, is illegal. Disk 2 is larger")
    own = run("hanoi", "--solver", "next_door.py", "--json")
    assert (own["rule"], own["length"], own["optimal"]) == ("adjacent", 3**3 - 1, True)


def test_a_run_past_a_limit_is_kept(files, run):
    files(mine=PRINTING)
    own = run("hanoi", "--solver", "mine.py", "--disks", 40, "--time-limit", 120, "--json")
    assert own["step"] == own["length"] > 30_000 and "1 MB" in own["fault"]


@pytest.mark.parametrize("words", [["hanoi", "--solver"], ["open"]])
def test_a_list_of_moves_plays(files, run, words):
    files(**{"moves.txt": "1 2\n1 3\n2 3\n"})
    assert run(*words, "moves.txt", "--disks", 2, "--json")["solved"]
    assert "disk 3 on A" in run(*words, "moves.txt", "--disks", 3, "--json")["fault"]
    assert run("open", "moves.txt", "--json")["scene"] == "graph"  # as a list of edges
    assert run("check", "hanoi", "moves.txt", "--disks", 2, "--json")["passed"] == 1


@pytest.mark.parametrize("source", [GRID_BFS, GRAPH_A_STAR, CS188])
def test_a_search_races_ours_by_way_of_the_bomb(files, run, source):
    files(Mine=source)
    result = run("grid", "board.txt", "--algorithm", "Mine.py,astar", "--bomb", "3,0", "--json")
    own, ours = result["runs"]
    assert own["cost"] == ours["cost"] == 7 and own["optimal"] and not own["guaranteed"]
    assert [3, 0] in own["path"] and (own["label"], own["fault"]) == ("Mine.py", None)


@pytest.mark.parametrize(
    ("source", "call"),
    [(GRID_BFS, "queue.popleft()"), (GRAPH_A_STAR, "graph.neighbors(cell)"), (CS188, None)],
)
def test_the_expansions_are_those_that_the_search_itself_logs(files, run, tmp_path, source, call):
    log = f"open({str(tmp_path / 'log')!r}, 'a')"
    if source is GRID_BFS:
        logged = changed(
            source, call, f"{call}; len(maze[0]) == 9 and print(cell[1], cell[0], file={log})"
        )
    elif call:
        logged = changed(source, call, f"graph.width == 9 and print(*cell, file={log}) or {call}")
    else:
        note = f"problem.width == 9 and print(state[0], 6 - state[1], file={log})"
        logged = changed(source, "closed.add(state)", f"closed.add(state); {note}")
    files(mine=logged)
    table = run(
        "grid",
        "--size",
        "9x7",
        "--maze",
        "random-walls",
        "--seed",
        2,
        "--algorithm",
        "mine.py",
        "--list",
    )
    rows = [row.split(",") for row in table.splitlines()[1:]]
    assert [" ".join(row[1:3]) for row in rows] == (tmp_path / "log").read_text().splitlines()
    assert len(rows) > 3 and {"".join(row[3:]) for row in rows} == {""}


def test_a_search_with_diagonals_sets_the_moves_unless_a_flag_does(files, run):
    files(mine=changed(GRID_BFS, DIRECTIONS, EIGHT))
    assert run("grid", "board.txt", "--algorithm", "mine.py", "--json")["moves"] == "8-squeeze"
    (own,) = run("grid", "board.txt", "--algorithm", "mine.py", "--moves", 4, "--json")["runs"]
    assert not own["found"] and "diagonally" in own["fault"] and "gave_up" not in own


@pytest.mark.parametrize("words", [["hanoi", "--solver"], ["grid", "--algorithm"]])
def test_saved_code_runs_only_when_it_is_trusted(files, run, tmp_path, words):
    mark = tmp_path / "ran"
    files(mine=f"open({str(mark)!r}, 'w')\n{PRINTING}{GRID_BFS}")
    run(*words, "mine.py", "--save", "saved.json")
    (tmp_path / "mine.py").unlink()
    for flags in ["--json"], ["--list"], ["--export", "a.png"]:
        assert "--trust" in run("open", "saved.json", *flags, status=2)
    assert "--trust" in run("open", "saved.json", "--list", status=2) and not mark.exists()
    assert run("open", "saved.json", "--trust", "--json")["scene"] == words[0] and mark.exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("hanoi --solver old.py", "Python 2"),
        ("hanoi --solver mine.py:absent", "no function called absent"),
        ("hanoi --solver mine.py --json", "can’t tell how to call"),
        ("hanoi --solver mine.py --pegs 4", "three pegs"),
        ("hanoi --solver board.txt", "No line of it is a move"),
        ("grid --algorithm old.py", "Python 2"),
        ("grid --algorithm gone.py", "gone.py"),
        ("grid --algorithm mine.py --json", "can’t tell how to call"),
        ("grid --algorithm mine.py --trips 3", "Stepwell’s searches only"),
        ("check hanoi mine.py --moves 8", "--moves is for a search"),
        ("check maze mine.py", "hanoi, function, search"),
    ],
)
def test_bad_input_gets_a_reason(files, run, words, message):
    files(old="print 'a'", mine="def f(grid, start, goal): return 1")
    assert message in run(*words.split(), status=2)


@pytest.mark.skipif(sys.platform == "win32", reason="looks for a process by its id")
def test_a_bad_file_costs_only_its_own_row(files, run, tmp_path):
    def doing(line):
        return changed(GRAPH_A_STAR, "    return None", f"    {line}")

    pid = tmp_path / "pid"
    leaves = f"import subprocess, sys\np = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)'])\nopen({str(pid)!r}, 'w').write(str(p.pid))\n"
    files(
        a_right=GRID_BFS,
        b_sleeps=doing("import time; time.sleep(99)"),
        c_holds_the_interpreter=doing("10 ** 10 ** 10"),
        d_exits=doing("import os; os._exit(3)"),
        e_leaves_a_process=leaves + GRID_BFS,
        f_old="print 'a'",
        g_other="x = 1",
    )
    result = run("check", "search", ".", "gone.py", "--time-limit", 2, "--json", status=1)
    assert [(row["verdict"], row["fault"]) for row in result["files"]] == [
        ("passed", None), ("failed", "over-limit"), ("failed", "over-limit"), ("failed", "raised"),
        ("passed", None), ("unreadable", None), ("unrecognised", None), ("unreadable", None),
    ]  # fmt: skip
    assert (result["total"], result["passed"]) == (8, 2)
    assert result["files"][1]["counterexample"] == {"board": "S#E", "expected": None, "got": None}
    with pytest.raises(ProcessLookupError):
        for _try in range(100):
            os.kill(int(pid.read_text()), 0)
            time.sleep(0.1)


def test_the_csv_keeps_a_name_as_text_and_is_the_same_each_time(files, run):
    files(**{"=SUM(1,2).py": SWAPPED, "@b.py": PRINTING})
    table = run("check", "hanoi", "=SUM(1,2).py", "@b.py", "--list", status=1)
    wrong, right = csv.DictReader(io.StringIO(table))
    assert (wrong["file"], right["file"], right["verdict"]) == ("'=SUM(1,2).py", "'@b.py", "passed")
    assert json.loads(wrong["counterexample"]) == {"disks": 2, "move": 2}
    assert table == run("check", "hanoi", "=SUM(1,2).py", "@b.py", "--list", status=1)
