"""The walker and the crowd in the window."""

import numpy as np
import pytest

from game.core.document import document_json, parse_document
from game.core.errors import InputError
from game.subjects.grid.view.drawing import tiles
from game.ui.theme import DARK
from tests.files.test_saved import STORED
from tests.scenes.sandbox import Sandbox


def walker(*flags):
    return Sandbox("--algorithm", "dstar-lite", *flags)


def crowd(tick):
    return Sandbox("--algorithm", "flow-field", "--step", 41 * 23 + tick)


def test_a_wall_drawn_on_the_way_is_a_surprise_that_rewinding_and_saving_keep(tmp_path, report):
    grid = walker("--step", 6).stroke((16, 9), (16, 13)).wait(0.5)
    assert grid.player.position == 6 and grid.sentence.startswith("At (15, 11) it sees a change")
    assert grid.path[:6] == [(x, 11) for x in range(10, 16)] and len(grid.path) == 27
    assert grid.colour(16, 10) == DARK.wall
    assert grid.keys("Left").wait(1).colour(16, 10) != DARK.wall
    (file := tmp_path / "walk.json").write_bytes(document_json(grid.scene.saved()))
    assert parse_document(file.read_bytes()) == grid.scene.saved()
    assert [*map(tuple, report("open", file)["runs"][0]["path"])] == grid.path
    assert len(grid.keys("R").walls) == 5 and grid.scene.setup.history is None


def test_the_stored_walk_opens_and_a_history_that_is_not_the_boards_is_refused(report):
    (run,) = report("open", file := STORED / "walk-1.json")["runs"]
    assert (run["cost"], run["replans"], run["label"]) == (8, 1, "dstar-lite:order=DRUL")
    with pytest.raises(InputError, match="don’t lead"):
        parse_document(file.read_bytes().replace(b"4,1=0", b"4,1=5"))


def test_a_wall_out_of_sight_is_in_fog_and_changes_nothing_yet():
    grid = walker("--step", 2).stroke((25, 2), (25, 20)).wait(0.5)
    assert grid.colour(25, 3) == tiles.palette(DARK)[tiles.FOGGY_WALL]
    assert "follows its plan" in grid.sentence


def test_a_walker_that_is_shut_in_goes_on_when_a_wall_is_erased():
    grid = walker("--step", 6).keys("3").stroke((14, 10), (16, 12)).wait(0.5)
    assert "knows of no path" in grid.sentence
    grid.keys("1").stroke((16, 11)).until(lambda: grid.player.at_end)
    assert len(grid.path) == 21


def test_the_walker_says_why_it_has_no_predict():
    assert "steps are moves" in walker().keys("Q").message


def test_the_crowd_carries_on_from_where_it_is_and_turns_to_a_goal_that_is_dragged():
    grid = crowd(50)
    before = grid.controller.timeline.state(grid.player.position)
    grid.stroke((30, 11), (2, 2)).stroke((20, 5), (20, 15))
    timeline, now = grid.controller.timeline, grid.player.position
    assert timeline.tick_at(now) == 50 and np.array_equal(timeline.state(now).nodes, before.nodes)
    for later, near, far in (0, (30, 11), (2, 2)), (100, (2, 2), (30, 11)):
        places = timeline.state(now + later).places(43)
        crowded, empty = ((np.hypot(*(places - cell).T) < 4).sum() for cell in (near, far))
        assert crowded > 3 * empty
    assert grid.keys("Left").wait(1).controller.mode.board.goal == (30, 11)


def test_a_fast_search_does_not_skip_the_crowd():
    grid = Sandbox("--algorithm", "flow-field", "--size", "200x200", "--speed", "fast", "--run")
    grid.until(lambda: grid.controller.timeline.tick_at(grid.player.position))
    assert grid.controller.timeline.tick_at(grid.player.position) < 10


@pytest.mark.parametrize("make", [lambda: crowd(3), walker], ids=["crowd", "walker"])
def test_each_frame_is_a_function_of_the_step(make):
    grid = make()
    first = grid.keys("Right Right").wait(1).pixels()
    grid.keys("Space").wait(0.4).shell.draw()
    assert grid.pixels() == grid.draw_uncached().pixels() != first


@pytest.mark.parametrize("marker", [(10, 11), (20, 5)], ids=["start", "bomb"])
def test_no_marker_can_be_put_where_the_goal_will_be(marker):
    grid = walker("--bomb", "20,5", "--step", 6).stroke((30, 11), (25, 3))
    grid.keys("Left Left Left").wait(1).stroke(marker, (25, 3)).keys("End")
    assert len(set(grid.board.markers.values())) == 3 and grid.board.goal == (25, 3)


def test_a_line_that_is_held_while_earlier_drawing_plays_back_does_not_erase_it():
    grid = walker("--step", 15).stroke((5, 2), (5, 8)).keys("Left " * 4).wait(1).keys("2 Space")
    grid.press(grid.at(20, 2)).wait(1.5).move(grid.at(21, 2)).release().frame()
    assert len(grid.walls) == 9


def test_dragging_the_goal_across_the_walker_leaves_its_past_alone():
    grid = walker("--step", 6)
    grid.press(grid.at(30, 11)).frame()
    for x in 20, 15, 12, 5:
        grid.move(grid.at(x, 11)).frame()
    assert [x for x, _y in grid.release().frame().path[:7]] == [10, 11, 12, 13, 14, 15, 14]
    assert grid.player.position == 6


def test_a_race_does_not_tint_the_walls_that_the_walker_expanded_unseen():
    grid = Sandbox("--algorithm", "dstar-lite,astar").stroke((20, 3), (20, 19)).keys("End").wait(1)
    assert {grid.colour(20, y) for y in range(3, 20)} == {DARK.wall}


def test_a_crowd_with_no_way_says_so():
    grid = crowd(20).keys("3").stroke((29, 10), (31, 12)).keys("Right " * 6).wait(2)
    assert "have no path" in grid.sentence and "before the crowd" in grid.keys("Q").message
