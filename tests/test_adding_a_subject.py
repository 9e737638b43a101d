"""A subject that is registered gets all that the others have, with no other change."""

import json

import pytest

from game.cli.main import main
from game.core.document import FORMATS
from game.workbench.subject import SUBJECTS, register
from tests import countdown
from tests.driver import Driver
from tests.scenes.watching import written

LESSON = """
format = "stepwell-lesson"
version = 2
title = "Down"

[[page]]
task = "Step until two are left."
stage = { scene = "countdown", top = 4 }
cards = ["start"]
until = { left = 2 }
"""


@pytest.fixture(autouse=True)
def registered():
    register(countdown.SUBJECT)
    yield
    SUBJECTS.remove(countdown.SUBJECT)
    del FORMATS["countdown"]


def test_it_has_a_home_card_a_tab_and_playback():
    app = Driver()
    assert "Count down to zero." in written(app)
    assert app.click("Count").sentence == "It is at 3."
    app.keys("Ctrl+1").click("Countdown").keys("Space").wait(2)
    assert app.sentence == "It is at 0." and {"0 to go", "at first"} <= set(written(app))


def test_its_edits_are_undone_and_autosaved(tmp_path):
    app = Driver("countdown", data_folder=tmp_path).click("Higher").click("Higher")
    assert [app.keys(key).scene.setup for key in ("Ctrl+Z", "Ctrl+Z", "Ctrl+Y")] == [4, 3, 4]
    app.shell.close()
    assert Driver(data_folder=tmp_path).keys("Ctrl+4").scene.setup == 4


def test_its_work_is_kept_when_a_file_replaces_it(tmp_path):
    file = tmp_path / "a.json"
    assert main(["countdown", "--top", "9", "--save", str(file)]) == 0
    app = Driver("countdown", data_folder=tmp_path).click("Higher").drop(file)
    assert app.scene.setup == 9
    assert "From 4" in written(app.click("Open, save and export").click("Earlier work…").wait(1))


def test_it_has_json_and_a_saved_file(report, tmp_path):
    assert report("countdown", "--top", 7, "--step", 2) == {"scene": "countdown", "left": 5}
    file = tmp_path / "a.json"
    assert main(["countdown", "--top", "9", "--step", "1", "--save", str(file)]) == 0
    assert json.loads(file.read_text())["top"] == 9
    assert report("open", file)["left"] == 8
    assert main(["open", str(file), "--top", "5", "--save", str(file)]) == 2  # it would be lost


def test_a_lesson_can_use_it(tmp_path):
    (file := tmp_path / "down.toml").write_text(LESSON)
    app = Driver("open", file)
    assert app.scene.setup == 4 and "at first" in written(app)
    assert not app.keys("Right").wait(1).shell.tutor.progress.is_done
    assert app.keys("Right").wait(1).shell.tutor.progress.is_done
