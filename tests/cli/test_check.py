"""`stepwell check` on whole files and folders."""

import json
from pathlib import Path

import pytest

from game.cli.main import main
from tests.own_code.graph_learners import DIJKSTRA
from tests.own_code.learners import CS188, GRID_BFS, PRINTING, changed
from tests.own_code.test_checking_conventions import NODES, WAYS

CASES = Path(__file__).parents[1] / "own_code" / "cases"


@pytest.fixture
def check(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words, files=None):
        for name, text in (files or {}).items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        run.status = main(["check", *map(str, words), "--time-limit", "60", "--json"])
        run.report = json.loads(capsys.readouterr().out)
        return run.report["files"]

    return run


def verdicts(rows):
    return {Path(row["file"]).name: row["verdict"] for row in rows}


@pytest.mark.parametrize(
    ("words", "verdict", "fault", "said"),
    [
        ("search counts_in_a_global.py", "passed", None, ""),
        ("search needs_a_missing_package.py", "unreadable", None, "course_helpers"),
        ("search square_boards_only.py", "passed", None, "on square boards only"),
        ("search backtracks_under_a_plain_name.py", "passed", None, "not always the shortest"),
        ("search backtracks_under_a_plain_name.py --promise shortest", "failed", "not-shortest", ""),
        ("search ucs_that_is_bfs.py:uniformCostSearch", "failed", "not-shortest", ""),
        ("search hangs_on_larger_boards.py", "failed", "over-limit", ""),
        ("search forgets_visited_cells.py", "failed", "over-limit", "3×1"),
        ("search moves_only_right_and_down.py", "passed", None, "moving only right and down"),
        ("search moves_only_right_and_down.py --moves 4", "failed", "missed-path", ""),
        ("hanoi prints_the_wrong_disk.py", "failed", "illegal", "Move 2, from A to C, is illegal. It names disk 1"),
        ("hanoi tower_ends_on_b.txt", "passed", None, "to peg B"),
        ("hanoi tower_ends_on_b.txt --disks 3", "passed", None, "to peg B"),
    ],
)  # fmt: skip
def test_a_case(check, words, verdict, fault, said):
    kind, name, *flags = words.split()
    (row,) = check(kind, CASES / name, *flags)
    assert (row["verdict"], row["fault"]) == (verdict, fault) and said in row["message"]
    assert check.status == (verdict != "passed")


def test_each_search_of_a_file_has_a_row(check):
    rows = check("search", CASES / "right_one_and_wrong_one.py")
    assert [(row["function"], row["verdict"]) for row in rows] == [
        ("bfs", "passed"),
        ("dfs", "failed"),
    ]
    assert (check.status, check.report["total"], check.report["passed"]) == (1, 2, 1)


def test_a_course_file_has_four_rows_and_a_folder_can_name_one(check):
    stub = "def depthFirstSearch(problem):\n    util.raiseNotDefined()\n"
    a_star = changed(CS188, "uniformCostSearch(problem)", "aStarSearch(problem, heuristic=None)", "), cost + step)", "), cost + step + heuristic(to, problem=problem))")  # fmt: skip
    breadth = changed(CS188, "uniformCost", "breadthFirst", "Priority", "", "0), 0)", "0))", ", cost + step)\n", ")\n", "if state not in closed", "if state not in closed or fringe.list[1:] is None")  # fmt: skip
    turns = (
        "from game import Directions as D\nassert D.LEFT[D.NORTH] == D.RIGHT[D.SOUTH] == D.WEST\n"
    )
    files = {"ann/search.py": turns + stub + breadth + CS188 + a_star}
    assert {row["function"]: row["verdict"] for row in check("search", "ann", files=files)} == {
        "aStarSearch": "passed",
        "uniformCostSearch": "passed",
        "breadthFirstSearch": "passed",
        "depthFirstSearch": "unrecognised",
    }
    assert [row["function"] for row in check("search", "ann:aStarSearch")] == ["aStarSearch"]


def test_a_course_problem_gives_north_south_east_west(report, tmp_path):
    source = changed(CS188, "fringe, closed =", "assert problem.width != 7 or [each[1] for each in problem.getSuccessors((1, 1))] == ['North', 'South', 'East', 'West']\n    fringe, closed =")  # fmt: skip
    (file := tmp_path / "a.py").write_text(source)
    assert report("grid", "--size", "7x3", "--algorithm", file)["runs"][0]["found"]


def test_a_classmates_file_changes_no_verdict(check):
    exact = "import fractions\nONE = fractions.Fraction(1)\n" + changed(GRID_BFS, "!= 1", "!= ONE")
    files = {"ann.py": CS188, "bo.py": exact, "util.py": GRID_BFS, "numbers.py": GRID_BFS}
    rows = check("search", ".", files=files)
    assert {*verdicts(rows).values()} == {"passed"} and "util.py" in rows[0]["message"]


def test_its_own_module_is_used_in_place_of_pythons_and_is_named_if_it_fails(check):
    source = changed(GRID_BFS, "from collections import deque", "from queue import Line as deque")
    line = "class Line(list):\n    def popleft(self): return self.pop(0)\n"
    assert (
        check("search", "a.py", files={"a.py": source, "queue.py": line})[0]["verdict"] == "passed"
    )
    (row,) = check("search", "a.py", files={"queue.py": line.replace("(0)", "()")})
    assert row["verdict"] == "failed" and "queue.py" in row["message"]


def test_a_module_is_skipped_and_every_other_file_is_listed(check):
    keeps_state = "seen = {}\n"
    source = "from helper import seen as came\n" + changed(GRID_BFS, "queue, came = deque([start]), {start: None}", "queue, came[start] = deque([start]), None")  # fmt: skip
    rows = check("search", ".", files={"__late.py": source, "helper.py": keeps_state})
    assert verdicts(rows) == {"__late.py": "passed", "helper.py": "skipped"}
    assert (check.status, check.report["total"]) == (0, 1)


def test_a_circular_import_is_unreadable(check):
    source = "from b import inside\nWALL = 1\n" + changed(GRID_BFS, "maze[r][c] != 1", "inside(maze[r][c])")  # fmt: skip
    files = {"a.py": source, "b.py": "from a import WALL\ndef inside(cell): return cell != WALL\n"}
    (row,) = check("search", "a.py", files=files)
    assert row["verdict"] == "unreadable" and "circular import" in row["message"]


def test_an_import_that_the_search_does_not_need_is_named(check):
    (row,) = check("search", "a.py", files={"a.py": f"import absent\n{GRID_BFS}"})
    assert row["verdict"] == "passed" and "line 1" in row["message"]


def test_a_check_reads_the_files_beside_the_code_and_changes_none(check, tmp_path):
    saves = "open('maze.txt', 'w').write(str(maze)); open(__file__, 'w').close(); return None"
    source = "WALL = int(open('wall.txt').read())\n" + changed(GRID_BFS, "!= 1", "!= WALL", "return None", saves)  # fmt: skip
    files = {"a.py": source, "wall.txt": "1", "maze.txt": "mine"}
    assert check("search", "a.py", files=files)[0]["verdict"] == "passed"
    assert {each.name: each.read_text() for each in tmp_path.iterdir()} == files


def test_a_list_that_ends_on_b_plays_as_solved(report):
    result = report("open", CASES / "tower_ends_on_b.txt")
    assert (result["to"], result["solved"], result["optimal"]) == ("BBB", True, True)
    assert not report("open", CASES / "tower_ends_on_b.txt", "--to", "C")["solved"]


def test_each_solver_of_a_file_has_a_row(check):
    wrong = changed(PRINTING, "hanoi", "hanoi_two", "n == 0", "n <= 1")
    rows = check("hanoi", "a.py", files={"a.py": PRINTING + wrong})
    assert [row["verdict"] for row in rows] == ["passed", "failed"]


def test_a_search_with_no_function_can_be_named(tmp_path):
    (file := tmp_path / "a.py").write_text(WAYS["no function"][0])
    assert main(["check", "search", f"{file}:<module>"]) == 0


def test_walls_and_nodes_may_be_defined_in_a_file_beside_it(tmp_path, capsys):
    nodes, _, search = NODES.partition("def algorithm")
    files = {
        "legal.py": "def is_open(maze, r, c):\n    return maze[r][c] != '*'\n",
        "one.py": "from legal import is_open\n"
        + changed(GRID_BFS, "maze[r][c] != 1", "is_open(maze, r, c)"),
        "Spot.py": nodes,
        "two.py": f"import Spot\nfrom collections import deque\ndef algorithm{search}",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert main(["check", "search", str(tmp_path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["passed"] == 2


DOUBLE = "def double(n):\n    '''\n    >>> double(3)\n    6\n    '''\n    return 2 * n\n"


@pytest.mark.parametrize("when", ["True", "{}"])
@pytest.mark.parametrize(
    ("kind", "source", "line", "late"),
    [
        ("search", GRID_BFS, "    while queue:", "len(maze) > 7"),
        ("search", DIJKSTRA, "    while heap:", "n > 5"),
        ("hanoi", PRINTING, "    if n == 0:", "n > 4"),
        ("function", DOUBLE, "    return 2", "n > 2"),
    ],
    ids=["grid", "graph", "hanoi", "function"],
)
def test_an_import_that_fails_within_a_function_is_not_blamed_on_the_code(
    check, kind, source, line, late, when
):
    source = source.replace(line, f"    if {when.format(late)}: import course_helpers\n{line}")
    (row,) = check(kind, "a.py", files={"a.py": source})
    assert row["verdict"] == "unreadable" and "course_helpers" in row["message"]
