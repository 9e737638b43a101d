import json

import pytest
from PIL import Image

from game.cli.main import main


def test_every_name_gives_its_scenes_json_with_its_par(report):
    names = report("puzzle")["puzzles"]
    assert {"towers-3", "crossings-4", "routes-1"} < set(names)
    for name in [*names, "daily-2027-01-31"]:
        result = report("puzzle", name)
        assert (result["name"], result["par"]) == (
            name,
            result.get("length") or result["optimal_cost"],
        )
        assert result.get("optimal", True)


def test_a_tower_is_the_hanoi_scene_of_that_many_disks(report):
    same = report("hanoi", "--disks", 3, "--step", 2)
    assert report("puzzle", "TOWERS-3", "--step", 2) == same | {"name": "towers-3", "par": 7}


def test_daily_is_named_by_its_date(report):
    today = report("puzzle", "daily")
    assert report("puzzle", today["name"]) == today


@pytest.mark.parametrize(
    "words",
    ["towers-99", "daily-2027-02-30", "--save a.json", "--export a.gif", "towers-3 --disks 4"],
)
def test_what_is_no_puzzle_is_refused(words, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["puzzle", *words.split(), "--json"]) == 2
    assert capsys.readouterr().out == ""


def test_saving_and_exporting(report, tmp_path):
    saved, picture = tmp_path / "a.json", tmp_path / "a.png"
    assert main(["puzzle", "routes-1", "--save", str(saved)]) == 0
    assert json.loads(saved.read_text())["route"] == "1,2"
    assert report("open", saved)["optimal_cost"] == 10
    for name in [], ["routes-1"], ["cyclic-2"]:
        assert main(["puzzle", *name, "--export", str(picture), "--window", "800x600"]) == 0
        with Image.open(picture) as image:
            assert image.size == (800, 600)
