"""What only Windows does. `python -m tools.wine` runs these, and other tests simulate them."""

import subprocess
import sys
from pathlib import Path
from threading import Timer

import pytest

from game.cli.main import main
from game.workbench.filing.folders import listing, places

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")


def test_a_file_that_is_open_for_a_moment_is_replaced_once_it_is_closed(tmp_path):
    with (file := tmp_path / "a.json").open("w") as held:
        Timer(0.3, held.close).start()
        assert main(["hanoi", "--save", str(file)]) == 0
    assert '"hanoi"' in file.read_text()


def test_a_name_that_windows_refuses_is_not_blamed_on_the_folder(tmp_path, capsys):
    assert main(["hanoi", "--save", str(tmp_path / "what?.json")]) == 2
    assert "another name" in capsys.readouterr().err


def test_the_chooser_has_the_drives_and_no_hidden_file(tmp_path):
    for name in "NTUSER.DAT", "maze.txt":
        (tmp_path / name).touch()
    subprocess.run(["attrib", "+h", tmp_path / "NTUSER.DAT"], check=True)
    assert [entry.path.name for entry in listing(tmp_path, ())] == ["maze.txt"]
    assert Path(tmp_path.anchor) in [place.folder for place in places()]
