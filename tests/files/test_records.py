import shutil
from pathlib import Path

import pytest

from game.files.records import Best, Records

TOWER = "3 classic AAA CCC"


@pytest.fixture
def told():
    return []


def test_a_version_1_file_opens_and_only_a_better_game_replaces_its_best(tmp_path, told):
    shutil.copy(Path(__file__).parent / "stored" / "records-1.json", tmp_path / "records.json")
    records = Records(tmp_path, told.append)
    assert records.best(TOWER) == (9, 21.5)
    results = Best(10, 3), Best(9, 30), Best(9, 20), Best(7, 99)
    assert [records.submit(TOWER, result) for result in results] == [False, False, True, True]
    assert (Records(tmp_path, told.append).best(TOWER), told) == ((7, 99), [])


def test_two_copies_keep_each_others_bests(tmp_path, told):
    one, other = (Records(tmp_path / "new", told.append) for _ in range(2))
    assert other.best("a") is None
    one.submit("a", Best(1, 1))
    other.submit("b", Best(2, 2))
    assert [Records(tmp_path / "new", told.append).best(name) for name in "ab"] == [(1, 1), (2, 2)]


@pytest.mark.parametrize(
    "damage",
    [b"", b"\xff{", b"[]", b'{"format": "stepwell-records", "version": 1, "hanoi": {"a": 3}}'],
)
def test_a_damaged_file_is_set_aside(tmp_path, told, damage):
    (tmp_path / "records.json").write_bytes(damage)
    assert Records(tmp_path, told.append).submit(TOWER, Best(7, 5))
    (aside,) = tmp_path.glob("records-damaged-*")
    assert (aside.read_bytes(), len(told)) == (damage, 1)
    assert Records(tmp_path, told.append).best(TOWER) == (7, 5)


def test_a_newer_file_is_left_alone(tmp_path, told):
    newer = '{"format": "stepwell-records", "version": 2}'
    (tmp_path / "records.json").write_text(newer)
    Records(tmp_path, told.append).submit(TOWER, Best(7, 5))
    assert (tmp_path / "records.json").read_text() == newer
    assert "version 2" in told[0]


def test_a_folder_that_cannot_be_written_costs_one_notice(tmp_path, told):
    (tmp_path / "file").touch()
    records = Records(tmp_path / "file" / "folder", told.append)
    assert records.submit(TOWER, Best(9, 5)) and records.submit(TOWER, Best(7, 5))
    assert (records.best(TOWER), len(told)) == ((7, 5), 1)
