"""Small boards in the forms of real public files, each with its right reading."""

import json
import shlex
from pathlib import Path

import pytest
from PIL import Image

from game.cli.main import main

BOARDS = Path(__file__).parents[1] / "files" / "boards"

CLEAR = {  # the size, the start, the goal and the cost
    "zero-and-space.txt": ((5, 4), [0, 0], [4, 0], 8),
    "spaced-with-blank-floor.txt": ((5, 5), [1, 1], [3, 3], 4),
    "size-line-counts-rooms.txt": ((7, 5), [1, 1], [5, 1], 6),
    "letter-o-floor.txt": ((5, 4), [1, 1], [3, 1], 4),
    "o-start-star-goal.txt": ((5, 4), [1, 1], [3, 1], 4),
    "micromouse.txt": ((13, 5), [2, 1], [10, 1], 12),
    "braces.txt": ((3, 3), [0, 0], [2, 2], 4),
    "pyamaze.csv": ((5, 5), [1, 1], [3, 3], 4),
    "tiled.tmx": ((3, 3), [0, 0], [2, 2], 4),
    "text.pgm": ((3, 3), [0, 0], [2, 2], 4),
    "binary.pgm": ((3, 3), [0, 0], [2, 2], 4),
    "dark-grid-lines.png": ((5, 5), [1, 1], [3, 3], 4),
    "pale-grid-lines.png": ((5, 5), [1, 1], [3, 3], 4),
    "coloured-ends.png": ((5, 5), [1, 1], [3, 1], 6),
    "title-then-empty-row.csv": ((5, 5), [0, 0], [4, 0], 10),
    "group-offset.tmx": ((5, 3), [1, 0], [4, 0], 7),
    "robot.pgm": ((7, 4), [0, 0], [6, 2], 8),
    "windows-1252-title.txt": ((3, 3), [0, 0], [0, 2], 6),
}
DOUBTFUL = {  # the documented reading, and then the other one
    "lone-2-goal.csv": (([0, 0], [4, 4], 8), ([1, 1], [3, 1], 6)),
    "zero-floor-5-wall.txt": (([1, 0], [1, 1], 5), ([0, 0], [2, 2], 4)),
    "lone-x-goal.txt": (([0, 0], [4, 2], 6), ([0, 0], [3, 0], 7)),
    "gaps-in-outer-wall.txt": (([1, 1], [3, 3], 4), ([0, 2], [4, 2], 6)),
    "grey-walls.png": (([0, 0], [4, 4], 8), ([0, 0], [4, 4], 16)),
    "empty-rows-below.csv": (([0, 0], [4, 0], 10), ([0, 0], [4, 0], None)),
    "dashes-are-passages.txt": (([1, 1], [1, 3], None), ([1, 1], [1, 3], 10)),
    "exit-in-the-wall.txt": (([1, 0], [4, 1], 4), ([1, 0], [1, 4], 12)),
}
NOT_BOARDS = "edge-list.txt", "coordinates.txt", "three-header-lines.txt"


def trip(result):
    return result["start"], result["goal"], result["optimal_cost"]


def test_every_file_has_a_test():
    names = {*CLEAR, *DOUBTFUL, *NOT_BOARDS, "two-digit-walls.csv"}
    assert {file.name for file in BOARDS.iterdir()} == names


@pytest.mark.parametrize("name", CLEAR)
def test_clear_evidence_decides_with_no_warning(report, name):
    result = report("grid", BOARDS / name)
    assert ((result["width"], result["height"]), *trip(result)) == CLEAR[name]
    assert result["warnings"] == []


@pytest.mark.parametrize("name", DOUBTFUL)
def test_a_doubt_keeps_the_documented_reading_and_gives_the_flags_for_the_other(report, name):
    result = report("grid", BOARDS / name)
    (warning,) = result["warnings"]
    other = report("grid", BOARDS / name, *shlex.split(warning[warning.index(" --") :]))
    assert (trip(result), trip(other), other["warnings"]) == (*DOUBTFUL[name], [])


@pytest.mark.parametrize("name", NOT_BOARDS)
def test_a_list_of_numbers_is_not_solved_in_silence(capsys, name):
    main(["grid", str(BOARDS / name), "--json"])
    printed = capsys.readouterr()
    warnings = json.loads(printed.out)["warnings"]
    assert warnings and all(warning in printed.err for warning in warnings)


def test_a_robot_goes_round_every_grey_that_is_unknown(report):
    assert report("grid", BOARDS / "robot.pgm", "--goal", "6,0")["optimal_cost"] == 10


def test_the_note_says_what_the_evidence_decided(capsys):
    main(["grid", str(BOARDS / "micromouse.txt"), "--json"])
    assert "read as o=wall, the nearest of 2 goals is at 10,1" in capsys.readouterr().err


@pytest.mark.parametrize("separator", [",", " ", ";"])
@pytest.mark.parametrize(
    ("walls", "cost"), [("29", 13), ("9,29", None), ("29,0", 13), ("92", 32), ("2,9", 32)]
)
def test_walls_are_whole_values_of_a_table(report, board_file, separator, walls, cost):
    table = (BOARDS / "two-digit-walls.csv").read_text().replace(",", separator)
    assert report("grid", board_file(table), "--walls", walls)["optimal_cost"] == cost


def test_start_settles_a_file_with_two(report, board_file):
    file = board_file("S.S/#.E")
    assert main(["grid", file, "--json"]) == 2
    assert trip(report("grid", file, "--start", "2,0")) == ([2, 0], [2, 1], 1)


def test_a_scenario_opens_with_the_map_beside_it(report, tmp_path):
    scenario = tmp_path / "a.map.scen"
    scenario.write_text("version 1\n0\ta.map\t3\t1\t0\t0\t2\t0\t2\n")
    assert main(["open", str(scenario), "--json"]) == 2
    (tmp_path / "a.map").write_text("type octile\nheight 1\nwidth 3\nmap\n...\n")
    assert report("open", scenario)["matched"] == 1
    assert report("open", scenario, "--row", 0)["optimal_cost"] == 2


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--legend", "W"], "needs a symbol and its meaning"),
        (["--legend", ""], "needs a symbol and its meaning"),
        (["--legend", "W=lava"], "'lava' isn’t a meaning"),
        (["--legend", "W=100"], "'100' isn’t a meaning"),
        (["--legend", "W=wall,W=floor"], "two meanings"),
        (["--cell", "0"], "a whole number, from 1"),
        (["--cell", "4"], "--cell is for a picture"),
        (["--layer", "a"], "--layer is for a Tiled or LDtk level"),
    ],
)
def test_a_bad_flag_is_refused(capsys, board_file, flags, message):
    assert main(["grid", board_file("S.E"), *flags, "--json"]) == 2
    assert message in capsys.readouterr().err


def test_a_legend_may_begin_with_a_minus_and_needs_a_file(report, board_file):
    assert report("grid", board_file("S-E"), "--legend", "-=4")["optimal_cost"] == 5
    assert main(["grid", "--legend", "W=wall", "--json"]) == 2


@pytest.mark.parametrize(
    ("suffix", "losses"),
    [(".csv", []), (".map", ["the start, the goal", "weights"]), (".png", ["weights", "bomb"])],
)
def test_saving_says_what_the_kind_of_file_cannot_hold(
    capsys, board_file, tmp_path, suffix, losses
):
    assert main(["grid", board_file("S9#/!.E"), "--save", str(tmp_path / f"b{suffix}")]) == 0
    said = capsys.readouterr().err.splitlines()[1:]
    assert len(said) == bool(losses) and all(loss in said[0] for loss in losses)


def test_what_other_programs_see_in_the_saved_files(board_file, tmp_path):
    for suffix in ".csv", ".map", ".png":
        main(["grid", board_file("S.#/#.E"), "--save", str(tmp_path / f"b{suffix}")])
    assert (tmp_path / "b.csv").read_text() == "S,.,#\n#,.,E\n"
    assert (tmp_path / "b.map").read_text() == "type octile\nheight 2\nwidth 3\nmap\n..@\n@..\n"
    with Image.open(tmp_path / "b.png") as picture:
        is_dark = [level < 128 for level in picture.convert("L").tobytes()]
    assert (picture.size, is_dark) == ((3, 2), [False, False, True, True, False, False])
