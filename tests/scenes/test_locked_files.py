"""Files that another program has open, as Windows reports them."""

import errno
import json
import subprocess
import sys
import threading
from itertools import count
from pathlib import Path

import pytest
from filelock import FileLock

from game.cli.main import main
from game.core.files import locks
from game.core.files.data_folder import LOCK
from game.ui.theme import LIGHT
from tests.driver import Driver


class Lock:
    """Refuses to let one file be read or replaced, until it is released."""

    def __init__(self, monkeypatch):
        self.name, self.refusals, self.refused = None, 0, threading.Event()
        replace, open_ = Path.replace, Path.open
        monkeypatch.setattr(locks, "_LOCKS_FILES", True)
        monkeypatch.setattr(locks, "PATIENCE", 60)
        monkeypatch.setattr(Path, "replace", lambda path, to: replace(path, self._free(to)))
        monkeypatch.setattr(Path, "open", lambda path, *a, **k: open_(self._free(path), *a, **k))

    def hold(self, name, refusals=10**9):
        self.name, self.refusals = name, refusals

    def release(self):
        self.refusals = 0

    def _free(self, path):
        if path.name == self.name and self.refusals > 0:
            self.refusals -= 1
            self.refused.set()
            raise PermissionError(errno.EACCES, "Access is denied")
        return path


@pytest.fixture
def lock(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    yield (lock := Lock(monkeypatch))
    lock.release()


def hurried(*argv, **options):
    """Its frames run out of time, and don't wait for other threads."""
    app = Driver(*argv, "--window", "800x600", stopwatch=count(step=0.004).__next__, **options)
    app.waits_for_files = False
    return app


def frames_go_on_until_it_is_released(app, lock):
    app.until(lambda: lock.refused.wait(0.02))
    assert app.wait(1).message is None
    assert lock.refusals > 0
    lock.release()
    app.waits_for_files = True
    return app.wait(0.3)


@pytest.mark.parametrize(("key", "name"), [("Ctrl+S", "a.json"), ("Ctrl+E", "a.png")])
def test_saving_waits_for_a_lock_between_frames(lock, key, name):
    lock.hold(name)
    app = frames_go_on_until_it_is_released(
        hurried("hanoi").keys(key).type(name).keys("Enter"), lock
    )
    assert app.message.startswith("Saved as")
    assert [file.name for file in Path().iterdir()] == [name]


def test_opening_waits_for_a_lock_between_frames(lock):
    Path("board.txt").write_text("S#E")
    lock.hold("board.txt")
    app = frames_go_on_until_it_is_released(hurried().drop("board.txt"), lock)
    assert app.scene.setup.board.width == 3


@pytest.mark.parametrize(
    ("name", "keys", "key"),
    [
        ("settings.json", "T", "theme"),
        ("records.json", "a c", "hanoi"),
        ("hanoi.json", "a b", "moves"),
    ],
)
def test_the_data_folder_waits_for_a_lock_between_frames(lock, tmp_path, name, keys, key):
    app = hurried("hanoi", "--disks", 1, data_folder=tmp_path)
    lock.hold(name)
    app.keys(keys).wait(2).shell.messages.dismiss()
    assert frames_go_on_until_it_is_released(app, lock).message is None
    assert json.loads(next(tmp_path.rglob(name)).read_text())[key]


def test_settings_and_work_that_are_locked_at_first_still_come_back(lock, tmp_path):
    Driver("fibonacci", data_folder=tmp_path).keys("T +").shell.close()
    lock.hold("settings.json", refusals=3)
    app = Driver(data_folder=tmp_path)
    lock.hold("fibonacci.json")
    assert (app.shell.preferences.theme, app.keys("Ctrl+2").scene.setup.n) == (LIGHT, 8)
    assert app.message is None


def test_a_lock_that_lasts_is_named_as_the_cause_and_the_file_is_whole(lock, monkeypatch, capsys):
    Path("a.json").write_text("old")
    monkeypatch.setattr(locks, "PATIENCE", 0)
    lock.hold("a.json")
    assert (main(["hanoi", "--save", "a.json"]), main(["open", "a.json", "--json"])) == (2, 2)
    said = capsys.readouterr().err
    assert (said.count("another program"), "folder" in said) == (2, False)
    lock.release()
    assert [file.read_text() for file in Path().iterdir()] == ["old"]


SHARED_FILES = {"settings.json", "records.json", "hanoi.json"}


def shared_files(folder):
    return {file.name for file in folder.rglob("*.json")} & SHARED_FILES


@pytest.mark.parametrize("end", [lambda app: app.wait(2), lambda app: app.shell.close()])
def test_nothing_shared_is_written_without_the_folders_lock(tmp_path, monkeypatch, end):
    monkeypatch.setattr(locks, "PATIENCE", 0)
    with FileLock(tmp_path / LOCK):
        app = Driver("hanoi", "--disks", 1, data_folder=tmp_path).keys("T a c").wait(4, fps=4)
        assert shared_files(tmp_path) == set() and "another program" in app.message
    end(app)
    assert shared_files(tmp_path) == SHARED_FILES


def test_the_lock_of_a_copy_that_was_killed_holds_nothing_up(tmp_path):
    (tmp_path / ".records.json.lock").mkdir()
    code = (
        "import filelock, os, sys; (lock := filelock.FileLock(sys.argv[1])).acquire(); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", code, tmp_path / LOCK], check=True)
    Driver("hanoi", "--disks", 1, data_folder=tmp_path).keys("T a c").shell.close()
    assert shared_files(tmp_path) == SHARED_FILES
