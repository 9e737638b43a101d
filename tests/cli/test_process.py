"""What only a real process shows."""

import json
import sys

import pytest
from PIL import Image

from game.cli.main import main
from game.ui.theme import DARK, LIGHT


def test_json_reads_standard_input_and_never_imports_pygame(spawn):
    out, err = spawn("grid", "-", "--json", python_flags=["-X", "importtime"]).communicate(
        "S.E", 60
    )
    assert json.loads(out)["optimal_cost"] == 2
    assert "game.cli" in err
    assert "pygame" not in err


def test_export_needs_no_display_and_prints_only_the_json(spawn, tmp_path):
    process = spawn("fibonacci", "--export", "tree.png", "--json")
    out, err = process.communicate(timeout=60)
    assert (process.returncode, json.loads(out)["value"], err) == (0, 13, "")
    assert Image.open(tmp_path / "tree.png").size == (1280, 800)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_a_window_with_no_display_points_to_the_alternatives(spawn):
    process = spawn("hanoi")
    _out, err = process.communicate(timeout=60)
    assert process.returncode == 2
    assert "--json or --export" in err


def test_a_closed_pipe_ends_it_quietly(spawn):
    process = spawn("hanoi", "--disks", "64", "--list")
    assert process.stdout.readline() == "Move disk 1 from A to B\n"
    process.stdout.close()
    assert (process.stderr.read(), process.wait(60)) == ("", 0)


def test_a_picture_follows_the_window_theme_and_step_flags(tmp_path):
    def picture(*argv):
        assert main([*argv, "--export", str(tmp_path / "out.png")]) == 0
        return Image.open(tmp_path / "out.png").copy()

    light = picture("--theme", "light", "grid", "--window", "900x640")
    assert (light.size, light.getpixel((2, 2))) == ((900, 640), LIGHT.panel)
    assert picture().getpixel((2, 2)) == DARK.panel
    assert picture("hanoi") == picture("hanoi", "--step", "7") != picture("hanoi", "--step", "6")
