"""Opening, saving and exporting in the window."""

from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest
from PIL import Image

from game.core.document import parse_document
from game.ui.theme import DARK
from game.workbench.filing.chooser import FileChooser
from tests.cli.test_files import MAP, ROWS, scenario
from tests.cli.test_overwriting import everything, write_inputs
from tests.driver import Driver
from tests.files.test_saved import STORED
from tests.oracles import board_of
from tests.scenes.sandbox import Sandbox


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def listed(app):
    return [line.text for line in app.shell.controls.popup.browser.list.lines]


def click_line(app, text):
    return app.click(app.shell.controls.popup.browser.list.row(listed(app).index(text)).centre)


def test_a_dropped_board_keeps_the_search_and_can_be_undone(tmp_path):
    (tmp_path / "迷宫 {0}.csv").write_text("0,1\n0,0")
    grid = Sandbox("--algorithm", "dfs").stroke((1, 1), (3, 1)).keys("Ctrl+1")
    grid.drop(tmp_path / "迷宫 {0}.csv")
    assert (grid.board, grid.scene.setup.searches[0].name) == (board_of("S#/.E"), "dfs")
    assert "迷宫 {0}.csv: 2×2 table, 1 is wall" in grid.message
    assert len(grid.keys("Ctrl+Z").walls) == 3


@pytest.mark.parametrize("content", ["Not a board", '{"format": "stepwell", "version": 7}', None])
def test_a_bad_file_is_named_and_leaves_the_scene_as_it_was(tmp_path, content):
    if content:
        (tmp_path / "bad.txt").write_text(content)
    app = Driver("hanoi", "--run").wait(0.2)
    scene = app.scene
    assert "bad.txt: " in app.drop(tmp_path / "bad.txt").message
    assert (app.scene, app.player.playing) == (scene, True)


@pytest.mark.parametrize("name", ["hanoi", "fibonacci", "grid"])
def test_a_saved_file_opens_in_its_scene_and_saves_back_the_same(name, tmp_path):
    file = STORED / f"{name}-1.json"
    app = Driver().drop(file).keys("Ctrl+S").type(str(tmp_path / "again")).keys("Enter")
    again, document = (
        parse_document((tmp_path / "again.json").read_bytes()),
        parse_document(file.read_bytes()),
    )
    if name == "hanoi":  # its clock has run on
        attempt = replace(again.content.attempt, seconds=document.content.attempt.seconds)
        again = again._replace(content=again.content._replace(attempt=attempt))
    assert (app.scene.name, again) == (name, document)


def test_a_board_is_copied_and_pasted_as_text(board_file):
    grid = Sandbox(board_file("S9/#E")).keys("Ctrl+C")
    assert grid.screen.clipboard == "S9\n#E\n"
    grid.screen.clipboard = "[[0, 0, 1]]"
    assert grid.click("Open, save and export").click(
        "Paste a link, a board or code"
    ).board == board_of("SE#")
    grid.screen.clipboard = None
    assert "no text to paste" in grid.keys("Ctrl+V").message


def test_the_chooser_works_by_mouse_and_then_lists_the_file_as_recent(tmp_path):
    (tmp_path / "course").mkdir()
    for name in "course/a.txt", "B.txt", ".hidden":
        (tmp_path / name).write_text("S.E")
    app = Driver(data_folder=tmp_path / ".data").keys("Ctrl+O")
    assert listed(app) == ["course", "B.txt"]
    for line in "course", "course", "a.txt":
        click_line(app, line)
    assert app.click("Open").scene.setup.board == board_of("S.E")
    later = Driver(data_folder=tmp_path / ".data").keys("Ctrl+O")
    assert listed(later) == ["a.txt"]
    assert later.keys("Down Enter").scene.setup.board == board_of("S.E")


def test_typing_narrows_the_list_and_a_refusal_keeps_the_chooser_open(tmp_path):
    (tmp_path / "good maze.txt").write_text("S.E")
    (tmp_path / "bad maze.txt").write_text("S.?=~")
    app = Driver().keys("Ctrl+O").type("BAD")
    assert listed(app) == ["bad maze.txt"]
    assert "column 3" in app.keys("Enter").shell.controls.popup._problem
    assert isinstance(app.keys("T").click((5, 5)).shell.controls.popup, FileChooser)
    assert app.keys("Ctrl+A").type("good").keys("Enter").scene.name == "grid"
    assert app.shell.preferences.theme is DARK


def test_saving_over_a_file_asks_first(tmp_path):
    (tmp_path / "grid.txt").write_text("precious")
    grid = Sandbox("--size", "2x2").keys("Ctrl+S").click("Text").keys("Enter")
    grid.keys("Enter").keys("Enter").keys("Esc")  # both go back
    assert (tmp_path / "grid.txt").read_text() == "precious"
    grid.keys("Enter").click("Replace")
    assert (tmp_path / "grid.txt").read_text() == "..\nSE\n"


def test_a_scenario_opens_one_row_beside_its_published_length_or_checks_them_all(tmp_path):
    scenario(tmp_path, [*ROWS, (0, 0, 0, 1, 3)])
    (tmp_path / "a.map").write_text(MAP)
    file = (tmp_path / "a.scen").rename(tmp_path / "a.map.scen")
    grid = Sandbox().drop(file).click("Check all with A*")
    assert "matched 5 of 6" in grid.shell.controls.popup.rows[0]._lines()[0]
    card = grid.click("Open a row").keys("1 Enter End").scene.cards(DARK)[0].body
    assert card.figures[1:] == [("4", "path cost"), ("4", "published, row 1")]
    assert card.badges[-1].text == "Matches the published length"
    assert grid.stroke((0, 2)).scene.setup.published is None


def test_a_picture_is_of_this_moment_with_nothing_over_it(tmp_path):
    app = Driver("fibonacci", "--step", 9).wait(0.5)
    seen = app.pixels()
    app.keys("Ctrl+E").keys("Enter")
    assert Image.open(tmp_path / "fibonacci.png").tobytes() == seen


@pytest.mark.parametrize("cancelled", [False, True])
def test_a_gif_shows_progress_can_be_cancelled_and_leaves_the_run_where_it_was(tmp_path, cancelled):
    argv = "fibonacci", 3, "--step", 2, "--speed", 12, "--window", "400x320"
    app = Driver(*argv, stopwatch=count().__next__).keys("Ctrl+E").click("The run").click("Export")
    bar = app.shell.controls.popup.rows[0]
    while bar.share < 0.5:
        app.frame()
    if cancelled:
        app.keys("Esc")
    while app.shell.controls.popup:
        app.frame()
    assert [file.name for file in tmp_path.iterdir()] == ([] if cancelled else ["fibonacci.gif"])
    assert (app.player.moment, app.player.speed, app.player.playing) == ((2, 0), 12, False)


def test_typing_a_path_goes_into_its_folders(tmp_path):
    (tmp_path / "course").mkdir()
    for name in "course/a.txt", "course/b.txt":
        (tmp_path / name).write_text("S.E")
    app = Driver().keys("Ctrl+O")
    for letter in "course/b":
        app.type(letter)
    assert listed(app) == ["b.txt"]
    assert app.keys("Down Enter").message.startswith("b.txt")


def save_as(app, name, key="Ctrl+S"):
    return app.keys(key).keys("Ctrl+A").type(name).keys("Enter")


@pytest.mark.parametrize(
    ("opened", "key", "name"),
    [
        ("level.json", "Ctrl+S", "level.json"),
        ("level.json", "Ctrl+S", "level"),
        ("level.json", "Ctrl+S", "tiles.json"),
        ("maze.png", "Ctrl+E", "maze.png"),
        ("maze.png", "Ctrl+S", "maze.png"),
        ("titled.txt", "Ctrl+S", "titled.txt"),
    ],
)
def test_a_file_that_was_opened_is_not_destroyed(opened, key, name):
    write_inputs()
    before, app = everything(), Driver().drop(opened)
    if app.shell.controls.popup:
        app.click("Open")
    offered = app.keys(key).shell.controls.field.text
    chooser = save_as(app.keys("Esc"), name, key).shell.controls.popup
    assert "would lose what is in it" in chooser._problem
    assert everything() == before and not Path(offered).exists()


def test_an_edited_board_replaces_its_own_file_when_nothing_else_is_in_that():
    Path("mine.txt").write_text("S.#\n..E")
    save_as(Sandbox().drop("mine.txt").stroke((2, 0)), "mine.txt").click("Replace")
    assert Path("mine.txt").read_text() == "S..\n..E\n"


def test_an_example_does_not_replace_the_python_file_that_was_opened():
    write_inputs()
    app = Driver("trace", "--example", "permutations").drop("fib.py").keys("Ctrl+Z")
    assert "would lose" in save_as(app, "fib.py").shell.controls.popup._problem


@pytest.mark.parametrize(("key", "name"), [("Ctrl+S", "level.tmx"), ("Ctrl+E", "level.jpg")])
def test_a_kind_that_cannot_be_written_is_refused(key, name):
    chooser = save_as(Sandbox(), name, key).shell.controls.popup
    assert f"can’t write this as a {name[-4:]} file" in chooser._problem
    assert not everything()


@pytest.mark.parametrize("name", ["maze-1.2", "week 3. trees"])
def test_a_dot_in_a_name_is_not_always_a_kind(name):
    save_as(Sandbox(), name)
    assert list(everything()) == [Path(f"{name}.json")]


def read_differently(app):
    app.click("Open, save and export").click("Read it differently…")
    return app.click("Swap walls and floor").frame().click("Open")


def test_another_reading_says_that_it_replaces_edits_and_offers_undo():
    Path("board.txt").write_text("S.##\n..##\n...E")
    app = read_differently(Sandbox().drop("board.txt"))
    assert app.shell.controls.popup is None
    edited = app.stroke((2, 0)).board
    assert read_differently(app).board != edited
    assert "doesn’t have your changes" in app.shell.controls.popup.rows[0]._lines()[0]
    assert (app.click("Undo").board, app.shell.controls.popup) == (edited, None)
    assert read_differently(app).click("Keep the new reading").board != edited
