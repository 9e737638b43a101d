"""The dialog that shows how a board was read."""

import shlex

import pytest

from game.subjects.grid.model.board import Cell
from game.subjects.grid.view.board_preview.dialog import BoardPreview
from game.subjects.grid.view.drawing import tiles
from tests.cli.test_boards_people_bring import BOARDS
from tests.driver import Driver
from tests.files.test_levels import OPEN, WALLS, layer, tmx

UNKNOWN = "S.#./.~#./.~.E"


def preview(app):
    popup = app.frame().shell.controls.popup
    return popup if isinstance(popup, BoardPreview) else None


def choose(app, symbol, meaning):
    return app.frame().click(f"What {symbol} means").frame().click(meaning).frame()


def colour_at(app, cell):
    dialog = preview(app.wait(0.5))
    board, area = dialog.corrections.reading.board, dialog._board_area
    side = tiles.fitted(board, area, 1).scale
    x = area.centre_x + (cell[0] + 0.25 - board.width / 2) * side
    y = area.centre_y + (cell[1] + 0.25 - board.height / 2) * side
    return tuple(app.screen.surface.get_at((round(x), round(y))))[:3]


def test_a_clean_file_opens_directly_and_can_be_read_differently(board_file):
    app = Driver("grid")
    assert (
        "Open or paste"
        in app.click("Open, save and export").control("Read it differently…").tip().aside
    )
    app.keys("Esc").drop(board_file("S#./..E"))
    assert preview(app) is None and app.scene.setup.board.cells == bytes([1, 0, 1, 1, 1, 1])
    app.click("Open, save and export").click("Read it differently…")
    app.frame().click("Swap walls and floor").keys("Enter")
    assert app.scene.setup.board.cells == bytes([1, 1, 0, 0, 0, 1])


def test_an_unknown_symbol_is_asked_about_and_each_change_shows_at_once(board_file, report):
    app, file = Driver("grid"), board_file(UNKNOWN)
    before, theme = app.scene.setup, app.shell.preferences.theme
    assert colour_at(app.drop(file), (1, 1)) == theme.floor and app.scene.setup == before
    assert preview(app).corrections.unknown == ["~"]
    assert colour_at(choose(app, "~", "Wall"), (1, 1)) == theme.wall
    choose(app, "~", "Weight").click("The cost of entering these cells").type("12")
    app.frame().click("Copy these flags for the command line").click("Open")
    assert app.scene.setup.board[Cell(1, 1)] == 12 and app.screen.clipboard == "--legend '~=12'"
    assert report("grid", file, *shlex.split(app.screen.clipboard))["optimal_cost"] == 16


@pytest.mark.parametrize(
    ("name", "ends"),
    [("lone-2-goal.csv", ((1, 1), (3, 1))), ("gaps-in-outer-wall.txt", ((0, 2), (4, 2)))],
)
def test_the_other_reading_is_one_click(name, ends):
    app = Driver().drop(BOARDS / name).frame().click("Use the other reading")
    assert preview(app).corrections.reading.doubts == []
    board = app.click("Open").scene.setup.board
    assert (board.start, board.goal) == ends


@pytest.mark.parametrize(
    ("name", "cost"),
    [("empty-rows-below.csv", None), ("dashes-are-passages.txt", 10), ("exit-in-the-wall.txt", 12)],
)
def test_the_other_reading_is_what_its_flags_give(report, name, cost):
    app = Driver().drop(BOARDS / name).frame().click("Use the other reading")
    corrections = preview(app).corrections
    assert corrections.reading.doubts == []
    assert report("grid", BOARDS / name, *shlex.split(corrections.flags))["optimal_cost"] == cost
    board = app.click("Open").scene.setup.board
    assert board == Driver("grid", BOARDS / name, *shlex.split(corrections.flags)).scene.setup.board


def test_a_robots_yaml_file_opens_its_picture(tmp_path):
    (tmp_path / "a.pgm").write_text("P2 3 1 255 254 200 100 ")
    (file := tmp_path / "b.yaml").write_text("image: a.pgm\nfree_thresh: 0.3\n")
    assert Driver("grid").drop(file).frame().scene.setup.board.cells == bytes([1, 1, 0])


def test_cancelling_changes_nothing_and_esc_closes_the_menu_first(board_file):
    app = Driver("hanoi").drop(board_file(UNKNOWN)).frame().click("What ~ means")
    assert preview(app.frame().keys("Esc"))
    assert not preview(app.keys("Esc")) and app.scene.name == "hanoi"


def test_the_keyboard_alone_chooses_a_meaning(board_file):
    app = Driver("grid").drop(board_file(UNKNOWN)).frame()
    while app.shell.controls.focused is not app.control("What ~ means"):
        app.keys("Tab")
    app.keys("Enter").keys("Down").keys("Enter")
    assert preview(app).corrections.flags == "--legend '~=wall'"


def test_a_picture_has_its_cell_size_and_a_level_its_layer(tmp_path):
    app = Driver("grid").drop(BOARDS / "grey-walls.png").frame()
    app.click("The side of one cell, in pixels").type("2")
    corrections = preview(app).corrections
    assert (corrections.reading.board.width, "--cell 2" in corrections.flags) == (2, True)
    app.frame().click("Go back to the first reading")
    assert preview(app).corrections.reading.board.width == 5

    (file := tmp_path / "a.tmx").write_text(tmx(layer(WALLS, "Rocks"), layer(OPEN, "Trees")))
    app.drop(file).frame().click("The layer that has the walls").frame().click("Trees").frame()
    assert app.click("Open").scene.setup.board.cells == bytes([1, 0, 1, 1, 1, 1])


def test_a_board_with_no_room_cannot_be_opened_until_it_has_some(board_file):
    app = Driver("grid").drop(board_file("###/###")).frame()
    assert "no room" in app.control("Open").tip().aside and preview(app.keys("Enter"))
    assert app.click("Swap walls and floor").keys("Enter").scene.setup.board.cells == b"\1" * 6


def test_a_long_list_scrolls_under_any_of_its_rows(board_file):
    numbers = [str(number) for number in range(100, 130)]
    app = Driver("grid").drop(board_file(f"{','.join(numbers)}/{','.join(numbers[::-1])}")).frame()
    with pytest.raises(LookupError):
        app.control("What 129 means")
    app.scroll(app.control("What 100 means").rect.centre, -30).frame()
    assert app.control("What 129 means")


def test_prose_is_refused_and_names_no_flag():
    app = Driver("grid")
    app.screen.clipboard = "Just some words\nand a few more, of quite another length"
    assert not preview(app.keys("Ctrl+V"))
    assert "doesn’t look like a board" in app.message and "--" not in app.message


def test_the_path_is_copied_as_text(board_file):
    app = Driver("grid", board_file("S#E/..."))
    assert app.keys("Ctrl+Shift+P").screen.clipboard == "0,0\n0,1\n1,1\n2,1\n2,0\n"
    assert (
        Driver("grid", board_file("S#E")).keys("Ctrl+Shift+P").message
        == "The search finds no path."
    )


@pytest.mark.parametrize("flags", [(), ("--present",)])
def test_a_doubtful_board_on_the_command_line_is_asked_about(board_file, flags):
    assert preview(Driver("open", board_file("0 1 0 1/1 0 1 0/0 1 0 1"), *flags))
