"""The rail's tools, the racers' own settings, and the comparison on trips."""

from itertools import pairwise

import pytest

from game.core.document import document_json, parse_document
from game.subjects.grid.view.drawing import tiles
from game.ui.theme import THEMES
from tests.scenes.sandbox import Sandbox
from tests.scenes.watching import written

FACTOR = "Multiplies the heuristic. Above 1 it can be faster, but miss the shortest path"


def box(xs, ys):
    return {(x, y) for x in xs for y in ys}


def test_a_line_follows_the_pointer_solves_again_as_it_goes_and_undoes_as_one():
    grid = Sandbox("--step", "end").click("Tools").click("Line")
    grid.press(grid.at(20, 9)).move(grid.at(20, 13)).frame()
    assert (grid.walls, len(grid.path)) == (box([20], range(9, 14)), 27)
    grid.move(grid.at(23, 9)).release().frame()
    assert (grid.walls, len(grid.path)) == (box(range(20, 24), [9]), 21)
    assert grid.keys("Ctrl+Z").walls == set()


def test_a_rectangle_of_walls_is_a_room_which_fill_does_not_leak_out_of():
    grid = Sandbox().click("Tools").click("Rectangle").stroke((5, 5), (1, 2))
    assert grid.walls == box(range(1, 6), range(2, 6)) - box(range(2, 5), range(3, 5))
    assert grid.keys("4 G").stroke((3, 3)).board.cells.count(9) == 6
    assert grid.keys("3 E").stroke((0, 0), (3, 9)).board.cells.count(9) == 2
    assert grid.keys("Ctrl+Z Ctrl+Z").board.cells.count(9) == 0


def test_fill_works_on_a_large_board_and_leaves_the_markers_open():
    grid = Sandbox("--size", "700x500").keys("4").stroke((9, 9)).frame()
    assert (grid.board.cells.count(1), grid.board.terrain.sum()) == (0, 2)


def test_the_brush_has_a_size_and_stops_at_the_edge():
    grid = Sandbox().keys("] ]").stroke((0, 0), (2, 0))
    assert grid.walls == box(range(4), range(2))


def test_pan_moves_the_view_and_paints_nothing():
    grid = Sandbox().keys("I I 5").wait(1)
    x, y = grid.at(20, 8)
    assert grid.drag((x, y), (x + 60, y)).at(20, 8) == (x + 60, y) and not grid.walls


@pytest.mark.parametrize(
    ("typed", "size"), [("300", (300, 23)), ("5000", (41, 23)), ("x", (41, 23))]
)
def test_the_size_can_be_typed(typed, size):
    grid = Sandbox().open_size().click("Type the width").type(typed).keys("Enter")
    assert (grid.board.width, grid.board.height) == size
    assert bool(grid.message) == (size == (41, 23))


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_low_and_high_weights_are_easy_to_tell_apart(theme):
    colours = [tiles.palette(theme)[tiles.TERRAIN_SHADES[cost]] for cost in (1, 2, 4, 9, 99)]
    for one, other in pairwise(colours):
        assert sum(abs(a - b) for a, b in zip(one, other, strict=True)) > 40


@pytest.mark.parametrize("window", ["800x600", "1280x800"])
def test_neither_options_nor_the_rail_covers_the_board(window):
    grid = Sandbox("--window", window).keys("Ctrl+I").click("Options")
    board = grid.controller.stage.panes[0].area
    assert not any(grid.control(name).rect.overlaps(board) for name in (FACTOR, "Tools", "Moves"))


def test_three_settings_of_a_star_race_with_labels_and_are_saved():
    grid = Sandbox("--maze", "random-walls", "--seed", 5).click("Options").click("Race a copy")
    track = grid.control(FACTOR).track
    grid.click((track.right, track.centre_y)).click("Race a copy")
    grid.choose("Heuristic", "Euclidean").choose("Ties", "Oldest first").keys("Esc End").wait(1)
    titles = "A*", "A* · 10×h", "A* · Euclidean · 10×h · Oldest first"
    assert {"10×h", "Euclidean · 10×h · Oldest first"} <= set(written(grid))
    assert len({trace.step_count for trace in grid.controller.timeline.traces}) == 3
    assert parse_document(document_json(grid.scene.saved())) == grid.scene.saved()
    assert len(grid.keys("V").scene.setup.racers) == 1
    assert tuple(racer.title for racer in grid.keys("V").scene.setup.racers) == titles


def test_comparing_charts_each_racer():
    grid = Sandbox("--size", "9x7", "--algorithm", "astar,dfs").click("Compare on 100 trips")
    words = written(grid.wait(1))
    assert "100 random trips on this board" in words and "0%" in words
    assert sum(word.endswith(" ms") for word in words) == 2


def test_a_race_that_is_taken_up_again_keeps_a_racer_with_its_own_settings():
    grid = Sandbox("--algorithm", "astar,bfs,dijkstra,astar:weight=2").keys("V")
    grid.click("Choose the search").click("Depth-first").keys("V")
    assert [each.search.name for each in grid.scene.setup.racers] == [
        "dfs",
        "astar",
        "bfs",
        "astar",
    ]


def test_it_says_when_the_moves_go_back():
    grid = Sandbox().choose_search("Jump point search")
    assert "earlier moves again: 4" in grid.click("Choose the search").click("Dijkstra").message
