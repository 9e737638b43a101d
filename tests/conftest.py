import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.cli.main import main
from game.core import i18n
from game.core.platform import use_platform
from game.platform.desktop.system import Desktop
from game.student import live_code

use_platform(Desktop())

ROOT = Path(__file__).parent.parent


@pytest.fixture(autouse=True)
def in_english():
    yield
    i18n.set_language(i18n.ENGLISH)


@pytest.fixture(autouse=True)
def patient_with_watched_files(monkeypatch):
    """A test's frames take no real time, so on a busy machine they would outrun that thread."""
    monkeypatch.setattr(live_code, "_LONGEST_WAIT", 30)


@pytest.fixture
def report(capsys):
    """The JSON that a command line prints."""

    def report(*argv):
        assert main([*map(str, argv), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return report


@pytest.fixture
def board_file(tmp_path):
    def write(rows):
        path = tmp_path / "board.txt"
        path.write_text(rows.replace("/", "\n"))
        return str(path)

    return write


@pytest.fixture
def spawn(tmp_path):
    """Starts the program as a process, in another folder, with no display unless given one."""
    started = []

    def spawn(*argv, python_flags=(), **environment):
        hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "PYGAME_HIDE_SUPPORT_PROMPT")
        inherited = {name: value for name, value in os.environ.items() if name not in hidden}
        process = subprocess.Popen(
            [sys.executable, *python_flags, ROOT / "main.py", *argv],
            cwd=tmp_path,
            env=inherited
            | {"PYTHONUTF8": "1", "LANGUAGE": "en"}
            | {"XDG_RUNTIME_DIR": str(tmp_path), "STEPWELL_HOME": str(tmp_path)}
            | environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        started.append(process)
        return process

    yield spawn
    for process in started:
        process.kill()
        process.wait()
