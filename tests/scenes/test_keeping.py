"""Autosave and settings."""

import json
import shutil
from dataclasses import replace

import pytest

from game.ui.theme import DARK, LIGHT
from tests.driver import Driver
from tests.files.test_saved import STORED

EDITS = {"hanoi": "a c a b", "fibonacci": "+ + End", "grid": "X M End"}


@pytest.fixture
def launch(tmp_path):
    return lambda *argv: Driver(*argv, "--window", "1000x750", data_folder=tmp_path)


def left_alone(app):
    """For two seconds, and then killed."""
    return app.wait(2, fps=4)


@pytest.mark.parametrize("name", EDITS)
def test_changed_work_comes_back_after_a_kill(launch, name):
    before = left_alone(launch(name).keys(EDITS[name])).scene.saved()
    after = launch(name).scene.saved()
    if name == "hanoi":
        assert 0 < after.content.attempt.seconds <= before.content.attempt.seconds
        attempt = replace(after.content.attempt, seconds=before.content.attempt.seconds)
        after = after._replace(content=after.content._replace(attempt=attempt))
    assert after == before != Driver(name).scene.saved()


def test_the_last_edit_is_saved_on_exit_and_comes_back_by_way_of_the_home_screen(launch):
    launch("fibonacci").keys("+").shell.close()
    assert launch().keys("Ctrl+2").scene.setup.n == 8


def test_what_the_user_did_not_change_is_not_saved(launch, tmp_path):
    app = launch("grid", "--maze", "prim", "--run").keys("Ctrl+2 End Esc").click("Watch")
    left_alone(app).shell.close()
    assert list(tmp_path.iterdir()) == []


def test_options_open_over_the_work_without_losing_it(launch):
    launch("fibonacci").keys("+").shell.close()
    app = launch("fibonacci", 20)
    assert left_alone(app).scene.setup.n == 20
    assert launch("fibonacci").scene.setup.n == 8
    assert app.keys("Ctrl+Z").scene.setup.n == 8


def test_a_damaged_autosave_is_set_aside_and_a_newer_one_is_left(launch, tmp_path):
    folder = tmp_path / "autosave"
    folder.mkdir()
    (folder / "grid.json").write_text('{"format": "stepw')
    (folder / "fibonacci.json").write_text(newer := '{"format": "stepwell", "version": 2}')
    for name, notice in ("grid", "is renamed"), ("fibonacci", "version 2"):
        app = launch(name)
        assert notice in app.message
        app.keys(EDITS[name]).shell.close()
    (aside,) = folder.glob("grid-damaged-*.json")
    assert aside.read_text() == '{"format": "stepw'
    assert (folder / "fibonacci.json").read_text() == newer
    assert launch("grid").scene.setup.board.bomb


def test_a_folder_that_cannot_be_written_costs_one_notice_and_is_tried_again(tmp_path):
    (tmp_path / "data").touch()
    app = Driver("fibonacci", "--window", "800x600", data_folder=tmp_path / "data").keys("T +")
    assert "can’t be kept" in app.message
    app.shell.messages.dismiss()
    assert left_alone(app.keys("T +")).frame().message is None
    (tmp_path / "data").unlink()
    left_alone(app)
    assert json.loads((tmp_path / "data/autosave/fibonacci.json").read_text())["n"] == 9


def test_version_1_settings_open_and_flags_do_not_change_them(launch, tmp_path):
    shutil.copy(STORED / "settings-1.json", tmp_path / "settings.json")
    flagged = launch("--theme", "dark", "--scale", 1)
    assert (flagged.shell.preferences.theme, flagged.screen.zoom) == (DARK, 1)
    flagged.shell.close()
    app = launch()
    assert (app.shell.preferences.theme, app.screen.zoom) == (LIGHT, 1.25)


def test_two_copies_keep_each_others_settings(launch):
    one, other = launch(), launch()
    one.keys("T")
    other.keys("Ctrl+-")
    app = launch()
    assert (app.shell.preferences.theme, app.screen.zoom) == (LIGHT, 0.9)


def test_the_interface_grows_only_as_far_as_the_window_can_hold_it(launch):
    app = launch().keys("Ctrl++ Ctrl++ Ctrl++")
    assert (app.screen.zoom, app.message) == (1.25, "The window has no room for more.")
    assert app.click("Call tree").keys("Ctrl+0").screen.zoom == 1


@pytest.mark.parametrize("name", ["hanoi", "grid"])
def test_a_copy_that_only_steps_or_idles_leaves_another_copys_edits_alone(launch, name):
    launch(name).keys("a c" if name == "hanoi" else "X").shell.close()
    busy, idle = launch(name), launch(name)
    busy.keys("a b" if name == "hanoi" else "V").shell.close()
    left_alone(idle.keys("Right")).shell.close()
    edits = busy.scene.work.edits_in
    assert edits(launch(name).scene.setup) == edits(busy.scene.setup) != edits(idle.scene.setup)


@pytest.mark.parametrize(
    "visit",
    [
        lambda app: app.drop(STORED / "hanoi-1.json").keys("1 Esc"),
        lambda app: app.keys("Esc").click("Watch").wait(1, fps=4),
        lambda app: app.keys("Esc").click("Watch").keys("Esc").click("Play"),
    ],
    ids=["a file", "the demonstration", "and back"],
)
def test_looking_at_something_else_keeps_even_the_latest_edit(launch, visit):
    visit(launch("hanoi").keys("a c")).shell.close()
    assert launch("hanoi").controller.timeline.setup.played == ((1, 0, 2),)
