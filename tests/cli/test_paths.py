"""The home folder in a typed name, and hidden files."""

import os
import stat
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

from game.cli.main import main
from game.core.files.paths import expanded
from game.workbench.filing.folders import listing


@pytest.fixture
def home(tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path)
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(home))
    return home


def test_every_flag_that_names_a_file_takes_the_home_folder(home):
    saved, picture = (str(Path("~", name)) for name in ("x.json", "x.png"))
    assert main(["hanoi", "--save", saved]) == main(["open", saved, "--export", picture]) == 0
    assert sorted(file.name for file in home.iterdir()) == ["x.json", "x.png"]


def test_a_name_that_only_begins_with_a_tilde_stays_as_it_is(home):
    assert expanded("~$maze.csv") == Path("~$maze.csv")
    Path("~").mkdir()
    assert expanded("~/x.json") == Path("~/x.json")


def test_the_chooser_leaves_out_what_any_system_marks_as_hidden(monkeypatch):
    class Found(SimpleNamespace):
        def __fspath__(self):
            return self.name

        def stat(self, follow_symlinks):
            return self

    found = [
        Found(name="NTUSER.DAT", st_file_attributes=stat.FILE_ATTRIBUTE_HIDDEN),
        Found(name="Library", st_flags=stat.UF_HIDDEN),
        Found(name=".profile"),
        Found(name="maze.txt", st_file_attributes=stat.FILE_ATTRIBUTE_ARCHIVE, st_flags=0),
    ]
    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", lambda _folder: nullcontext(found))
        entries = listing(Path(), ())
    assert [entry.path.name for entry in entries] == ["maze.txt"]
