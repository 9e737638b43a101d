"""Racers with their own settings, and comparing them on many trips."""

import pytest

from game.cli.main import main
from game.search import revisiting

MAZE = "grid", "--maze", "random-walls", "--seed", 3, "--size", "15x11"


def test_a_racers_settings_override_the_shared_flags(report):
    racers = "ucs,astar,astar:weight=2,ASTAR:heuristic=euclidean:ties=oldest:order=ldru"
    runs = report(*MAZE, "--heuristic-weight", 0.5, "--algorithm", racers)["runs"]
    labels = racers.replace("astar,", "astar:weight=0.5,") + ":weight=0.5"
    assert [run.pop("label") for run in runs] == labels.split(",")
    alone = (
        "--algorithm dijkstra",
        "--heuristic-weight 0.5",
        "--heuristic-weight 2",
        "--heuristic-weight 0.5 --heuristic euclidean --ties oldest --order LDRU",
    )
    expected = [report(*MAZE, *flags.split())["runs"][0] for flags in alone]
    assert runs == [{key: run[key] for key in runs[0]} for run in expected]
    assert len({run["expanded"] for run in runs}) == 4


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--algorithm astar:weight=11", "from 0 to 10"),
        ("--algorithm astar:weight=nan", "a number"),
        ("--algorithm astar:speed=2", "weight, heuristic, order, ties"),
        ("--algorithm astar:order=UU", "once each"),
        ("--algorithm theta-star --moves 4", "only with moves 8"),
        ("--sight 0", "from 1, or all"),
        ("--trips 0", "from 1"),
        ("--trips 5 --bomb 0,0", "Leave out --bomb"),
    ],
)
def test_bad_flags_exit_2_with_their_cause(flags, cause, capsys):
    assert main(["grid", *flags.split(), "--json"]) == 2
    assert cause in capsys.readouterr().err


def test_the_walker_reports_its_walk(report, board_file):
    flags = "grid", board_file(".....\nS.#.E\n..#.."), "--algorithm", "dstar-lite", "--sight"
    (blind,), (seeing,) = (report(*flags, sight)["runs"] for sight in (1, "all"))
    assert (blind["replans"], blind["guaranteed"], blind["path"][1]) == (1, False, [1, 1])
    assert (seeing["replans"], seeing["guaranteed"], seeing["cost"]) == (0, True, 6)


def test_giving_up_is_not_no_path(report, monkeypatch):
    monkeypatch.setattr(revisiting, "MOST_EXPANSIONS", 9)
    result = report("grid", "--algorithm", "iterative-deepening")
    (run,) = result["runs"]
    assert (run["found"], run["gave_up"], run["expanded"]) == (False, True, 9)
    assert result["optimal_cost"] == 20


def test_trips_join_connected_cells_and_measure_the_excess(report, board_file):
    # The only trips are between two cells of the ring. Breadth-first may cross the 9.
    file = board_file("S9E#.\n...##")
    result = report("grid", file, "--trips", 200, "--seed", 7, "--algorithm", "ucs,bfs")
    exact, blind = result["racers"]
    assert (result["trips"], result["seed"], exact["label"]) == (200, 7, "ucs")
    assert (exact["worst_excess"], blind["worst_excess"]) == (0, 4)  # 9 + 1, for 1 + 1
    assert 0 < blind["mean_excess"] < 4 and exact["mean_ms"] > 0
    again = report("grid", file, "--trips", 200, "--seed", 7, "--algorithm", "bfs")["racers"]
    assert again[0]["mean_expanded"] == blind["mean_expanded"]


def test_a_board_with_no_trip_is_refused(board_file, capsys):
    assert main(["grid", str(board_file("S#E")), "--trips", "3"]) == 2
    assert "No two cells" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("racers", "length", "status"),
    [("astar,dfs", 2, 0), ("astar,dfs", 3, 1), ("greedy,dfs", 3, 0)],
)
def test_only_a_guarantee_that_misses_a_row_fails(racers, length, status, tmp_path, capsys):
    (tmp_path / "a.map").write_text("type octile\nheight 2\nwidth 3\nmap\n...\n...\n")
    (scenario := tmp_path / "a.map.scen").write_text(f"version 1\n0 a.map 3 2 0 1 2 1 {length}\n")
    assert main(["open", str(scenario), "--algorithm", racers]) == status
    heading, *rows = capsys.readouterr().out.splitlines()
    assert [row.split()[0] for row in rows] == racers.split(",") and "mean_ms" in heading
