"""A board is drawn at every size of cell, in a window of any size."""

import pytest

from tests.driver import Driver
from tests.scenes.watching import drawn


def weighted(width):
    return "S" + "." * (width - 3) + "7E/" + "." * width


def test_a_weight_is_written_when_a_small_window_scales_everything_down(board_file):
    app = Driver("grid", board_file(weighted(12)), "--window", "345x600")
    assert "7" in drawn(app).words


@pytest.mark.parametrize("search", ["astar", "flow-field", "dstar-lite", "bfs,dfs"])
@pytest.mark.parametrize("width", [4, 25, 400])
def test_the_kept_picture_is_right_as_the_window_changes_size(board_file, search, width):
    app = Driver("grid", board_file(weighted(width)), "--algorithm", search)
    for size in (345, 600), (20, 20), (800, 600), (900, 120), (320, 320):
        app.screen.resize(size)
        app.frame().keys("Right").wait(1, fps=2)
        assert app.pixels() == app.draw_uncached().pixels()
