import shutil
from pathlib import Path

import pytest

from game.core.files.data_folder import DataFolder
from game.core.files.records import Best, Records

TOWER = "3 classic AAA CCC"


class PromptFolder(DataFolder):
    def submit(self, job):
        super().submit(job).result()


def records_in(path):
    return Records(PromptFolder(path))


def test_a_version_1_file_opens_and_only_a_better_game_replaces_its_best(tmp_path):
    shutil.copy(Path(__file__).parent / "stored" / "records-1.json", tmp_path / "records.json")
    records = records_in(tmp_path)
    assert records.best(TOWER) == (9, 21.5)
    results = Best(10, 3), Best(9, 30), Best(9, 20), Best(7, 99)
    assert [records.submit(TOWER, result) for result in results] == [False, False, True, True]
    assert records_in(tmp_path).best(TOWER) == (7, 99)


def test_two_copies_keep_each_others_bests(tmp_path):
    one, other = (records_in(tmp_path / "new") for _ in range(2))
    assert other.best("a") is None
    one.submit("a", Best(1, 1))
    other.submit("b", Best(2, 2))
    assert [records_in(tmp_path / "new").best(name) for name in "ab"] == [(1, 1), (2, 2)]


@pytest.mark.parametrize(
    "damage",
    [b"", b"\xff{", b"[]", b'{"format": "stepwell-records", "version": 1, "hanoi": {"a": 3}}'],
)
def test_a_damaged_file_is_set_aside(tmp_path, damage):
    (tmp_path / "records.json").write_bytes(damage)
    assert Records(folder := PromptFolder(tmp_path)).submit(TOWER, Best(7, 5))
    (aside,) = tmp_path.glob("records-damaged-*")
    assert (aside.read_bytes(), folder.notices.qsize()) == (damage, 1)
    assert records_in(tmp_path).best(TOWER) == (7, 5)


def test_a_newer_file_is_left_alone(tmp_path):
    newer = '{"format": "stepwell-records", "version": 2}'
    (tmp_path / "records.json").write_text(newer)
    Records(folder := PromptFolder(tmp_path)).submit(TOWER, Best(7, 5))
    assert (tmp_path / "records.json").read_text() == newer
    assert "version 2" in folder.notices.get_nowait()


def test_a_folder_that_cannot_be_written_costs_one_notice(tmp_path):
    (tmp_path / "file").touch()
    records = Records(folder := PromptFolder(tmp_path / "file" / "folder"))
    assert records.submit(TOWER, Best(9, 5)) and records.submit(TOWER, Best(7, 5))
    assert (records.best(TOWER), folder.notices.qsize()) == ((7, 5), 1)
