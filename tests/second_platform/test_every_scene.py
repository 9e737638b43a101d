"""Every scene plays on a platform that is not the desktop."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.second_platform.plays import PLAYS


@pytest.mark.parametrize("name", PLAYS)
def test_it_plays_with_no_pygame_no_pillow_and_no_threads(name, tmp_path):
    command = [sys.executable, "-m", "tests.second_platform.plays", name, tmp_path]
    root = Path(__file__).parents[2]
    played = subprocess.run(command, cwd=root, capture_output=True, text=True, timeout=120)
    assert played.returncode == 0, played.stderr
