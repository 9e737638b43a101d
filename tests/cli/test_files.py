"""Files in and out, from the command line."""

import json
import shutil

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

from game.cli.main import main
from tests.files.reading import public_maps
from tests.files.test_saved import STORED

MAP = "type octile\nheight 3\nwidth 4\nmap\n..@.\n..@@\n....\n"
# By hand: a straight line, a corner that may not be cut, no way in, and no way to go.
ROWS = [(0, 0, 0, 2, 2), (1, 0, 3, 2, 4), (0, 0, 3, 0, 0), (1, 1, 1, 1, 0), (0, 0, 1, 1, 1.41421)]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("STEPWELL_HOME", str(tmp_path / "home"))
    (tmp_path / "a.map").write_text(MAP)
    yield
    assert not (tmp_path / "home").exists()  # only a window touches it


def scenario(tmp_path, rows, size="4 3"):
    lines = [f"0 elsewhere.map {size} {' '.join(map(str, row))}" for row in rows]
    (tmp_path / "a.scen").write_text("\n".join(["version 1", *lines]))
    return ["grid", "a.map", "--scenario", "a.scen"]


@pytest.mark.parametrize(
    "command",
    [
        "hanoi --disks 64 --step 9223372036854775808",
        "hanoi --from ABCD --pegs 5 --to B --step 2",
        "fibonacci 30 --method memoized --base 0 --step 20",
        "grid --maze wilson --seed 3 --size 9x7 --algorithm dfs,jps --ties oldest --bomb 3,5",
    ],
)
def test_a_saved_file_gives_the_json_that_its_flags_gave(command, report):
    assert report(*command.split(), "--save", "a.json") == report("open", "a.json")


def test_a_saved_game_reports_the_moves_made(report):
    opened = report("open", STORED / "hanoi-1.json")
    assert (opened["length"], opened["step"], opened["position"]) == (15, 4, "ABCC")
    assert report("open", "--step", "end", STORED / "hanoi-1.json")["position"] == "ABBA"


def test_save_starts_at_step_0_while_json_ends(report):
    assert report("hanoi", "--save", "a.json")["step"] == 7
    assert [report("open", "a.json", *more)["step"] for more in ([], ["--step", 99])] == [0, 7]


def test_flags_override_a_saved_file(report):
    tree = report("open", STORED / "fibonacci-1.json", "--method", "recursive", 10)
    assert (tree["base"], tree["calls"], tree["step"]) == (0, 177, 17)
    game = report("open", STORED / "hanoi-1.json", "--pegs", 4)
    assert (game["to"], game["length"]) == ("DDDD", 9)
    grid = report("grid", STORED / "grid-1.json", "--algorithm", "dfs", "--goal", "3,0")
    assert (grid["moves"], grid["goal"], len(grid["runs"])) == ("8-cut", [3, 0], 1)


def test_a_map_has_eight_moves_and_saves_as_text(report, tmp_path):
    assert report("open", "a.map", "--save", "a.txt")["moves"] == "8"
    assert (tmp_path / "a.txt").read_text() == "S.#.\n..##\n...E\n"
    assert report("grid", "a.txt", "--walls", "-#")["optimal_cost"] == 5


@pytest.mark.parametrize("search", ["astar", "jps"])
def test_every_row_of_a_scenario_is_checked(search, report, tmp_path):
    checked = report(*scenario(tmp_path, ROWS), "--algorithm", search)
    assert (checked["total"], checked["matched"]) == (5, 5)
    assert [row["cost"] for row in checked["rows"]] == pytest.approx([2, 4, None, 0, 2**0.5])
    assert checked["rows"][3] == {"row": 3, "expected": 0, "cost": 0, "expanded": 1, "match": True}


def test_a_row_that_does_not_match_exits_1(tmp_path, capsys):
    argv = scenario(tmp_path, [ROWS[0], (0, 0, 0, 2, 2.01), (2, 0, 0, 0, 2), (9, 9, 0, 0, 2)])
    assert main(argv) == 1
    whole, dearer, blocked, _outside = capsys.readouterr().out.splitlines()
    assert "1 of 4" in whole and "costs 2, and the published length is 2.01" in dearer
    assert "Row 2 starts or ends on a wall" in blocked
    assert [main([*argv, "--row", row, "--json"]) for row in "01234"] == [0, 1, 1, 1, 2]
    first = json.loads(capsys.readouterr().out.splitlines()[0])
    assert (first["goal"], first["expected"], first["match"]) == ([0, 2], 2, True)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("grid a.map --scenario a.scen", "Line 2 is for a 3×4 map"),
        ("grid --scenario a.scen", "needs its map"),
        ("grid a.map --row 1", "Add --scenario"),
        ("grid a.map --scenario a.scen --save b.json", "Add --row"),
        ("open a.map --disks 3", "doesn’t take --disks"),
        ("grid hanoi-1.json", "stepwell open hanoi-1.json"),
        ("open hanoi-1.json --save b.txt", "ends in .json"),
        ("open a.map --save .", "ends in .json / .txt"),
        ("--export a.gif", "needs a scene"),
        ("hanoi --stage", "Add --export"),
        ("hanoi --scale 9", "from 0.5 to 4"),
    ],
)
def test_bad_use_of_a_file_exits_2_with_its_cause(command, message, tmp_path, capsys):
    scenario(tmp_path, ROWS, size="3 4")
    shutil.copy(STORED / "hanoi-1.json", tmp_path)
    assert main(command.split()) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("search", ["astar", "jps"])
def test_a_sample_of_each_public_scenario_matches(search, report, tmp_path):
    scenarios = list(public_maps().glob("*.map.scen"))
    assert scenarios
    for file in scenarios:
        version, *rows = filter(str.strip, file.read_text().splitlines())
        (tmp_path / "a.scen").write_text("\n".join([version, *rows[:: len(rows) // 3]]))
        checked = report(
            "grid", file.with_suffix(""), "--scenario", "a.scen", "--algorithm", search
        )
        assert checked["matched"] == checked["total"] >= 3


def picture(name, command):
    assert main([*command.split(), "--window", "400x320", "--export", name]) == 0
    return Image.open(name)


def frames_of(gif):
    return [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]


def test_a_gif_goes_from_the_first_picture_to_the_last():
    command = "fibonacci 4 --speed 10"
    gif = picture("run.gif", command)
    frames = frames_of(gif)
    assert gif.info["loop"] == 0
    assert sum(duration for _frame, duration in frames[1:-1]) == pytest.approx(1150, abs=200)
    for (frame, _duration), step in (frames[0], 0), (frames[-1], "end"):
        difference = ImageChops.difference(frame, picture("a.png", f"{command} --step {step}"))
        assert max(ImageStat.Stat(difference).mean) < 0.5


def test_a_long_run_is_sampled_to_30_seconds_and_can_be_cropped_to_the_stage():
    gif = picture("run.gif", "hanoi --disks 30 --stage")
    assert 25_000 < sum(duration for _frame, duration in frames_of(gif)) <= 30_000
    assert gif.size == picture("a.png", "hanoi --disks 30 --stage").size < (300, 0)
