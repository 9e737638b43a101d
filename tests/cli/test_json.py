import pytest

from game.cli.main import main


def test_hanoi(report):
    assert report("hanoi", "--disks", 3, "--step", 3) == {
        "scene": "hanoi", "disks": 3, "pegs": 3, "rule": "classic", "from": "AAA", "to": "CCC",
        "length": 7, "optimal": True, "step": 3, "position": "ABB",
    }  # fmt: skip


@pytest.mark.parametrize("step", [[], ["--step", "END"], ["--step", "9" * 90]])
def test_past_the_end_is_the_end(report, step):
    result = report("HANOI", "--disks", 10, *step)
    assert (result["step"], result["position"]) == (1023, "C" * 10)


def test_hanoi_lists_its_moves(capsys):
    assert main(["hanoi", "--disks", "2", "--list"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Move disk 1 from A to B",
        "Move disk 2 from A to C",
        "Move disk 1 from B to C",
    ]


def test_fibonacci(report):
    assert report("fibonacci", 10) == {
        "scene": "fibonacci", "n": 10, "method": "recursive", "base": 1, "value": 55,
        "calls": 109, "cache_hits": 0, "max_depth": 9, "step": 218, "stack": [],
    }  # fmt: skip
    assert report("fibonacci", "--step", 32)["stack"] == [7, 5]
    assert report("fibonacci", 0, "--base", 0)["value"] == 0


def test_grid(report, board_file):
    assert report("grid", board_file("S9E/..."), "--algorithm", "BFS") == {
        "scene": "grid", "width": 3, "height": 2, "moves": "4", "start": [0, 0], "goal": [2, 0],
        "bomb": None, "optimal_cost": 4, "warnings": [],
        "runs": [{"algorithm": "bfs", "found": True, "cost": 10, "path": [[0, 0], [1, 0], [2, 0]],
                  "label": "BFS", "expanded": 4, "optimal": False, "guaranteed": False}],
    }  # fmt: skip


def test_no_path_is_a_success(report, board_file):
    result = report("grid", board_file("S#E"))
    (run,) = result["runs"]
    assert (result["optimal_cost"], run["cost"], run["path"]) == (None, None, [])
    assert (run["found"], run["optimal"]) == (False, False)


def test_several_algorithms_run_in_the_order_given(report):
    runs = report("grid", "--size", "9x5", "--algorithm", "dfs,bfs,astar")["runs"]
    assert [(run["algorithm"], run["guaranteed"]) for run in runs] == [
        ("dfs", False),
        ("bfs", True),
        ("astar", True),
    ]


def test_markers_override_the_file(report, board_file):
    result = report(
        "grid", board_file("S.E/..."), "--start", "2,0", "--goal", "0,0", "--bomb", "1,1"
    )
    assert (result["start"], result["goal"], result["bomb"]) == ([2, 0], [0, 0], [1, 1])
    assert result["optimal_cost"] == 4


def test_a_picked_seed_is_reported_and_gives_the_same_maze_again(report):
    first = report("grid", "--maze", "division")
    assert report("grid", "--maze", "division", "--seed", first["seed"]) == first


def test_the_rules_reach_the_search(report, board_file):
    result = report("grid", board_file("S#/.E"), "--moves", "8-CUT", "--heuristic", "Manhattan")
    assert (result["moves"], result["optimal_cost"]) == ("8-cut", pytest.approx(2**0.5, abs=1e-12))
    assert (result["runs"][0]["optimal"], result["runs"][0]["guaranteed"]) == (True, False)
    assert not report("grid", "--heuristic-weight", 2)["runs"][0]["guaranteed"]
    assert report("grid", "--algorithm", "astar,jps")["moves"] == "8"


def test_the_grid_lists_its_expansions(capsys, board_file):
    def listed(*flags):
        assert main(["grid", board_file("S./.E"), "--list", *flags]) == 0
        return capsys.readouterr().out.split()

    heading, first = "step,x,y,g,h,f,parent_x,parent_y", "1,0,0,0,2,2,,"
    assert listed() == [heading, first, "2,0,1,1,1,2,0,0", "3,1,1,2,0,2,0,1"]
    assert listed("--order", "drul") == [heading, first, "2,1,0,1,1,2,0,0", "3,1,1,2,0,2,1,0"]
    assert listed("--ties", "oldest")[2:] == [
        "2,1,0,1,1,2,0,0",
        "3,0,1,1,1,2,0,0",
        "4,1,1,2,0,2,1,0",
    ]
    assert listed("--moves", "8")[-1] == "2,1,1,1.414214,0,1.414214,0,0"


def test_hanoi_between_positions_and_at_any_size(report):
    result = report("hanoi", "--from", "acc", "--to", "caa")
    assert (result["disks"], result["length"], result["optimal"], result["position"]) == (
        3,
        5,
        True,
        "CAA",
    )
    result = report("hanoi", "--disks", 64, "--step", 2**63)
    assert (result["length"], result["position"]) == (2**64 - 1, "C" + "B" * 63)
    result = report("hanoi", "--disks", 10, "--pegs", 5)
    assert (result["to"], result["length"], result["optimal"]) == ("E" * 10, 31, False)
    assert report("hanoi", "--disks", 5, "--rule", "CYCLIC", "--to", "B")["length"] == 119


def test_fibonacci_by_each_method_and_at_any_size(report):
    assert report("fibonacci", 10, "--method", "memoized") == {
        "scene": "fibonacci", "n": 10, "method": "memoized", "base": 1, "value": 55,
        "calls": 17, "cache_hits": 7, "max_depth": 9, "step": 34, "stack": [],
    }  # fmt: skip
    loop = report("fibonacci", 90, "--method", "LOOP", "--step", 1)
    assert (loop["value"], loop["calls"], loop["max_depth"], loop["stack"]) == (
        2880067194370816120,
        1,
        1,
        [90],
    )
    plain = report("fibonacci", 90, "--step", 3)
    assert (plain["calls"], plain["stack"]) == (2 * 2880067194370816120 - 1, [90, 89, 88])
