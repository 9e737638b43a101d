"""What is saved in the middle of a step opens at the step that the counter showed."""

import pytest

from tests.driver import Driver
from tests.files.test_links import pasted

FILE = "Open, save and export"


@pytest.mark.parametrize(
    "argv",
    [
        ["trace"],
        ["trace", "--example", "knapsack", "--table", "best"],
        ["fibonacci"],
        ["graph"],
        ["grid"],
        ["hanoi", "--step", 1],
    ],
    ids=lambda argv: " ".join(map(str, argv)),
)
@pytest.mark.parametrize("phase", [0.1, 0.95])
def test_a_file_and_a_link_keep_the_step_on_screen(argv, phase, tmp_path):
    app = Driver(*argv, data_folder=tmp_path).wait(0.3)
    app.player.jump(2, phase)
    shown = app.frame().scene.count()
    assert app.scene.saved().step == shown
    app.click(FILE).click("Share a link").wait(0.3)
    assert pasted(Driver(), app.screen.clipboard).wait(0.3).scene.count() == shown


def test_the_autosave_after_a_pause_keeps_the_step_on_screen(tmp_path):
    app = Driver("fibonacci", data_folder=tmp_path).keys("+ Space").wait(1).keys("Space").wait(2)
    assert app.player.moment.phase
    assert Driver("fibonacci", data_folder=tmp_path).scene.count() == app.scene.count()
