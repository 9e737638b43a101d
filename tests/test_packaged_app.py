"""The parts of the packaged app that can be tried without building it."""

import tomllib

import pytest
from packaging.requirements import Requirement
from PIL import Image

from game.cli import display
from game.cli.packaged import packaged_main
from game.ui.theme import DARK
from tests.conftest import ROOT
from tests.driver import ScriptedScreen
from tools.build_app.__main__ import requirements
from tools.build_app.icon import write_icon


def pygames(lines, platform, python):
    where = {"sys_platform": platform, "python_version": python}
    wanted = (each for each in map(Requirement, lines) if each.name.startswith("pygame"))
    return [each.name for each in wanted if not each.marker or each.marker.evaluate(where)]


@pytest.mark.parametrize(
    ("platform", "python", "name"),
    [
        ("win32", "3.11", "pygame"),
        ("linux", "3.13", "pygame"),
        ("linux", "3.14", "pygame-ce"),
        ("darwin", "3.11", "pygame-ce"),
    ],
)
def test_each_system_gets_one_pygame_and_the_app_always_gets_pygame_ce(platform, python, name):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert pygames(project["dependencies"], platform, python) == [name]
    assert pygames(requirements(), platform, python) == ["pygame-ce"]


@pytest.mark.parametrize(
    ("platform", "kind"), [("win32", "ICO"), ("darwin", "ICNS"), ("linux", "PNG")]
)
def test_the_icon_is_the_logo_in_each_systems_format(platform, kind, tmp_path):
    with Image.open(write_icon(tmp_path, platform)) as icon:
        assert icon.format == kind
        assert icon.convert("RGB").getpixel((icon.width // 2, icon.height // 2)) == DARK.first_leg


@pytest.mark.parametrize(("text", "said"), [("S#E", "3×1"), ("Not a board", "line 1")])
def test_a_file_dropped_on_it_opens_or_is_refused_in_the_window(text, said, tmp_path, monkeypatch):
    (file := tmp_path / "迷宫.txt").write_text(text)
    monkeypatch.setenv("STEPWELL_HOME", str(tmp_path))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setattr(display, "open_window", lambda *_: ScriptedScreen((800, 600)))
    shown = []

    def run(app):
        app.shell.background.deliver(has_time=lambda: True)
        shown.append(app.shell.messages.current)

    monkeypatch.setattr(display, "run", run)
    assert packaged_main([str(file)]) == 0
    assert "迷宫.txt" in shown[0] and said in shown[0].lower()


def test_other_arguments_are_the_command_lines(capsys):
    assert packaged_main(["hanoi", "--disks", "1", "--list"]) == 0
    assert capsys.readouterr().out == "Move disk 1 from A to C\n"
