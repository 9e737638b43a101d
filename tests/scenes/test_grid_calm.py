"""The sandbox shows its board first, and the rest when it is wanted."""

from dataclasses import replace
from unittest.mock import patch

import pytest

from game.core.i18n import LANGUAGES
from game.subjects.grid.model.rules import Moves, Rules
from game.subjects.grid.model.searches.table import SEARCHES
from game.ui.canvas import Canvas
from game.ui.theme import DARK
from game.ui.widgets.menus import MenuItem
from game.workbench.undo import Reason
from tests.scenes.sandbox import Sandbox
from tests.scenes.watching import drawn, written


def share_of_window(grid):
    tilings = grid.controller.stage.tilings
    return sum(each.side**2 for each in tilings) * len(grid.board.cells) / (1280 * 800)


def test_the_board_has_half_of_the_window_and_two_racers_a_third():
    grid = Sandbox()
    assert share_of_window(grid) >= 0.5
    assert share_of_window(grid.click("Race")) >= 1 / 3 and len(grid.scene.setup.racers) == 2


@pytest.mark.parametrize(
    "way",
    [
        "Tools",
        "Choose the search",
        "Choose the search/Games",
        *(f"Mazes, examples and the board’s size{more}" for more in ("", "/Mazes", "/Examples")),
    ],
)
def test_a_menu_is_short_and_fits_a_small_window(way):
    grid = Sandbox("--window", "800x600")
    for name in way.split("/"):
        grid.click(name)
    items = [each for each in grid.shell.controls.widgets if isinstance(each, MenuItem)]
    assert 0 < sum(each.command.title != "Go back" for each in items) <= 12
    assert all(each.rect.height >= 28 and each.rect.bottom <= 600 for each in items)


def test_the_menu_says_what_each_search_is_and_esc_goes_back_one_level():
    assert all(search.about for search in SEARCHES.values())
    grid = Sandbox().click("Choose the search").click("Games").wait(0.5)
    assert SEARCHES["jps"].about in written(grid)
    assert SEARCHES["bfs"].about in written(grid.keys("Esc").wait(0.5))


def test_the_count_and_the_badge_show_whenever_the_cards_do_not():
    grid = Sandbox("--algorithm", "dijkstra", "--step", 77)
    assert grid.scene.status(DARK).figure == "77" and "Shortest path guaranteed" in written(grid)
    assert grid.keys("Ctrl+I").scene.status(DARK) is None
    assert "Shortest path guaranteed" in written(grid.click("Options").wait(0.5))


def test_a_race_shows_its_figures_under_its_boards_or_else_over_them(board_file):
    grid = Sandbox("--algorithm", "astar,dijkstra", "--step", "end")
    assert {"21", "20", "path cost"} <= set(written(grid))
    grid = Sandbox(board_file("S99......E/.........."), "--algorithm", "bfs,dijkstra")
    assert any(text.endswith("expanded, cost 25") for text in written(grid.keys("End").wait(0.5)))


def test_the_rulers_wait_for_the_pointer():
    grid = Sandbox("--size", "9x7").wait(0.5)
    above = grid.controller.stage.tilings[0].tile((3, -1))
    assert drawn(grid).within(above) == []
    assert drawn(grid.move(grid.at(7, 5)).wait(0.5)).within(above) == ["3"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("window", ["800x600", "1280x800"])
def test_no_legend_moves_the_board_or_goes_under_it(language, window):
    flags = "--size 5x5 --maze random-weights --seed 1 --bomb 0,0 --step 2"
    grid = Sandbox(*flags.split(), "--window", window, "--lang", language).keys("Shift+K")
    stage, setup = grid.controller.stage, grid.scene.setup
    transform = stage.tilings[0].transform
    for search in SEARCHES.values():
        grid.scene.load(setup.with_searches((search,)), Reason.ADJUST)
        assert grid.frame() and stage.tilings[0].transform == transform
        assert min(y for _swatch, (_x, y) in stage.legend.placed) > stage.view.bottom, search.name


def test_reset_brings_back_the_usual_options_and_undoes():
    grid = Sandbox("--moves", 8, "--ties", "oldest", "--numbered").click("Options")
    before = grid.scene.setup.rules
    assert grid.click("Reset").scene.setup.rules == Rules()
    assert grid.click("Reset").message == "These are the usual settings."
    assert grid.keys("Ctrl+Z").scene.setup.rules == before
    needs_eight = Sandbox("--algorithm", "jps", "--ties", "oldest").click("Options").click("Reset")
    assert needs_eight.scene.setup.rules == Rules(Moves.EIGHT)


@pytest.mark.parametrize("tool", "123")
def test_weights_go_around_walls(tool):
    grid = Sandbox().stroke((2, 2)).stroke((4, 2)).keys(f"{tool} G").stroke((2, 2), (6, 2))
    assert (grid.walls, grid.board.cells.count(9)) == ({(2, 2), (4, 2)}, 3)


@pytest.mark.parametrize("leave", ["M", "C", "Shift+C"])
def test_an_examples_rules_end_with_its_board(leave):
    grid = Sandbox("--ties", "oldest")
    own = grid.scene.setup.rules
    for title in "Flow field: a crowd", "D* Lite: walking in fog":
        assert grid.open_examples().click(title).scene.setup.rules.moves is Moves.EIGHT
    grid.click("Options").click("2 →")
    assert grid.keys(leave).scene.setup.rules == replace(own, order="RUDL")


def test_and_moves_that_its_search_needs_end_with_that_search():
    grid = Sandbox().open_examples().click("Theta*: straight across").keys("C")
    assert grid.choose_search("A*").scene.setup.rules.moves is Moves.FOUR


@pytest.mark.parametrize("stage_only", [False, True])
def test_a_picture_names_its_search_and_its_tie_rule(stage_only, tmp_path):
    grid, draw, texts = Sandbox("--algorithm", "dijkstra", "--ties", "oldest"), Canvas.text, []

    def record(canvas, text, at, *more):
        texts.extend([text] * grid.controller.stage.rect.holds(at))
        return draw(canvas, text, at, *more)

    with patch.object(Canvas, "text", record):
        list(grid.shell.frame_renderer().export(tmp_path / "a.png", grid.scene, stage_only))
    assert "Dijkstra" in texts and any("Oldest first" in text for text in texts)
    assert not any("Oldest first" in text for text in written(grid.frame()))


def test_a_walkers_sight_stays_on_the_board():
    grid = Sandbox("--size", "19x15", "--algorithm", "dstar-lite", "--start", "0,7", "--step", 1)
    x, y = map(round, grid.wait(0.5).at(-2, 7))
    assert {grid.screen.surface.get_at((x, y + dy))[:3] for dy in range(-200, 200)} == {DARK.panel}
