"""Whatever replaces the user's work, it is kept, and comes back from File, Earlier work."""

import json

import pygame
import pytest

from game.core.document import parse_document
from game.core.files import earlier_work
from game.core.files.earlier_work import earlier_files
from game.student.files import starter
from game.ui.theme import DARK
from tests.driver import Driver
from tests.files.test_saved import STORED
from tests.scenes.game import Game
from tests.scenes.sandbox import Sandbox

SMALL = "--window", "800x600"
WALLS = {(x, 3) for x in range(3, 9)}


@pytest.fixture
def sandbox(tmp_path):
    return lambda *argv: Sandbox(*argv, *SMALL, data_folder=tmp_path / "data")


@pytest.fixture
def boards(tmp_path):
    for name, text in ("one", "S#E"), ("two", "S.\n.E"):
        (tmp_path / f"{name}.txt").write_text(text)
    return tmp_path / "one.txt", tmp_path / "two.txt"


def tiles(app):
    app.click("Open, save and export").click("Earlier work…").wait(0.5, fps=4)
    return [each for each in app.shell.controls.widgets if hasattr(each, "thumbnail")]


def kept(app):
    files = earlier_files(app.shell.data_folder, app.scene.name)
    return [parse_document(file.path.read_bytes()).content for file in files]


def paste(app, text):
    app.screen.clipboard = text
    return app.keys("Ctrl+V")


@pytest.mark.parametrize(
    "replace",
    [
        lambda app, one, two: app.drop(one).drop(two).keys("Ctrl+Z"),
        lambda app, one, two: app.drop(one).keys("Ctrl+Z Ctrl+Y"),
        lambda app, one, two: app.drop(one).keys("V").wait(2, fps=2).keys("V"),
        lambda app, one, two: paste(app, "42"),
        lambda app, one, two: app.keys("M End M End"),
        lambda app, one, two: app.keys("Shift+C"),
        lambda app, one, two: app.click("Lessons").click("How searches differ"),
    ],
    ids=["two files", "undo and redo", "V twice", "a paste", "mazes", "clearing", "a lesson"],
)
@pytest.mark.parametrize("relaunched", [False, True])
def test_a_replaced_drawing_comes_back_in_a_later_launch(sandbox, boards, replace, relaunched):
    app = sandbox().stroke((3, 3), (8, 3))
    if relaunched:
        app.shell.close()
        app = sandbox()
    replace(app, *boards).shell.close()
    app = sandbox().keys("Shift+C")
    assert app.click(tiles(app)[-1].rect.centre).walls == WALLS


def test_a_game_that_flags_replace_is_kept(tmp_path):
    Game("--disks", 5, data_folder=tmp_path).keys("a c a b").shell.close()
    Game("--disks", 3, data_folder=tmp_path).keys("Space").wait(1, fps=2).keys(
        "P a c"
    ).shell.close()
    game = Game(data_folder=tmp_path)
    assert game.click(tiles(game)[-1].rect.centre).position == "AAABC"


@pytest.mark.parametrize("keys", ["+", "R", "Home W Enter"])
def test_a_game_that_a_new_one_replaces_is_kept_and_untouched_puzzles_are_not(tmp_path, keys):
    game = Game(data_folder=tmp_path).keys(f"+ + - - a c {keys} + + + -")
    assert [each.setup.played for each in kept(game)] == [((1, 0, 2),)]


def test_two_copies_keep_each_others_drawings(sandbox):
    one, other = sandbox(), sandbox()
    one.stroke((3, 3), (8, 3)).shell.close()
    other.stroke((1, 1)).shell.close()
    app = sandbox()
    assert app.walls == {(1, 1)}
    assert app.click(tiles(app)[0].rect.centre).walls == WALLS


def test_looking_at_many_files_and_mazes_pushes_nothing_out(sandbox, boards):
    app = sandbox().stroke((3, 3), (8, 3))
    for _ in range(3):
        app.keys("M End")
    for board in boards * 3:
        app.drop(board)
    assert [setup.origin is None for setup in kept(app)] == [False, True]


def test_the_last_twenty_are_kept_each_once_and_all_can_be_chosen(tmp_path):
    app = Driver("fibonacci", *SMALL, data_folder=tmp_path)
    for n in *range(10, 35), 20, 50:
        paste(app, json.dumps({"format": "stepwell", "version": 1, "scene": "fibonacci", "n": n}))
    wanted = [20, *range(34, 20, -1), *range(19, 14, -1)]
    assert [setup.n for setup in kept(app)] == wanted
    shown = tiles(app)
    assert [tile.thumbnail.caption for tile in shown] == [f"fib({n}) · Recursive" for n in wanted]
    assert all(tile.rect.kept_in(app.shell.controls.popup.rect) == tile.rect for tile in shown)
    assert app.click(shown[-1].rect.centre).scene.setup.n == 15


def test_the_oldest_go_when_the_files_are_too_large(sandbox, monkeypatch):
    monkeypatch.setattr(earlier_work, "MOST_MEGABYTES", 0.001)
    app = sandbox()
    for width in range(2, 9):
        paste(app, "S" + "." * width + "E")
    sizes = [file.path.stat().st_size for file in earlier_files(app.shell.data_folder, "grid")]
    assert (sum(sizes) <= 1000 < sum(sizes) + max(sizes), kept(app)[0].board.width) == (True, 9)


def test_a_tile_shows_its_board_and_its_time(sandbox):
    app = paste(paste(sandbox(), "S.##\n..##\n...E"), "42")
    (tile,) = tiles(app)
    picture = app.screen.surface.subsurface(tile.rect.inset(4).cut_bottom(36)[1])
    walls = pygame.mask.from_threshold(picture, DARK.wall, (1, 1, 1, 255))
    floor = pygame.mask.from_threshold(picture, DARK.floor, (1, 1, 1, 255))
    assert walls.count() / floor.count() == pytest.approx(0.5, abs=0.1)
    assert walls.centroid()[0] > floor.centroid()[0] and walls.centroid()[1] < floor.centroid()[1]
    (file,) = earlier_files(app.shell.data_folder, "grid")
    assert tile.command.title.endswith(f"{file.kept_at.astimezone():%H:%M}")


def test_a_stored_folder_of_earlier_work_opens_and_a_damaged_file_says_so(tmp_path):
    (folder := tmp_path / "earlier").mkdir()
    for file in (STORED / "earlier").iterdir():
        (folder / file.name).write_bytes(file.read_bytes())
    (folder / "fibonacci-20200101-000000-000000-000000000000.json").write_text("{")
    app = Driver("fibonacci", data_folder=tmp_path)
    good, damaged = tiles(app)
    assert (good.thumbnail.caption, damaged.thumbnail.caption) == (
        "fib(12) · Memoized",
        "Can’t be read",
    )
    assert "JSON is broken" in app.click(damaged.rect.centre).message
    assert app.click(tiles(app)[0].rect.centre).scene.setup.n == 12


def test_save_offers_the_name_of_what_is_on_the_stage(sandbox, boards):
    def offered():
        name = app.keys("Ctrl+S").shell.controls.field.text
        app.keys("Esc")
        return name

    (scenario := boards[1].with_suffix(".txt.scen")).write_text("version 1\n0 m 2 2 0 0 1 1 1.41")
    app = sandbox().drop(boards[0]).drop(scenario).click("Cancel")
    assert offered() == "one.json"
    assert (paste(app, "42") and offered(), app.keys("Ctrl+Z") and offered()) == (
        "grid.json",
        "one.json",
    )
    app.drop(scenario).click("Open the row")
    assert offered() == "two.json"


@pytest.mark.parametrize(
    "visit",
    [
        lambda game: (
            game.click("Lessons").click("Tower of Hanoi").click("Leave the lesson").keys("H")
        ),
        lambda game: game.keys("R H Ctrl+Z"),
        lambda game: (
            game.keys("Esc").click("Watch").keys("Esc").click("Play").keys("H Ctrl+Z Ctrl+Z")
        ),
    ],
    ids=["a lesson", "a restart", "the demonstration"],
)
def test_a_hint_is_not_forgotten_by_any_way_back_to_the_game(visit):
    game = visit(Game("--disks", 2).keys("a b a c")).keys("Ctrl+Z a c b c")
    assert (game.position, game.controller.attempt.set_best) == ("CC", False)


@pytest.mark.parametrize("right", [False, True])
def test_a_second_click_after_an_answer_paints_nothing(right):
    grid = Sandbox(*SMALL).keys("Q")
    state = grid.until(lambda: grid.scene.predict.asking).controller.timeline.state(
        grid.player.position
    )
    cell = state[0].queue(9)[0 if right else -1].name
    assert grid.click(grid.at(*cell)).scene.predict.right == right
    assert grid.click(grid.at(*cell)).wait(1, fps=2).click(grid.at(0, 0)).walls == set()
    assert grid.keys("Q").click(grid.at(0, 0)).walls == {(0, 0)}


def test_a_second_move_after_an_answer_does_not_take_the_game_from_the_bird():
    game = Game("--speed", 3, *SMALL).keys("Q")
    game.until(lambda: game.scene.predict.asking).keys("a b").wait(1, fps=2).keys("a b")
    assert (game.controller.timeline.setup.watching, game.position) == (True, "AAC")


def test_a_pasted_search_is_kept_when_another_search_takes_its_place(tmp_path):
    app = Driver("grid", data_folder=tmp_path)
    app.screen.clipboard = starter("search").decode() + "# only here"
    app.keys("Ctrl+V").wait(0.3).click("Choose the search").click("Dijkstra").wait(2)
    assert not app.scene.setup.own_code
    assert any("# only here" in each.read_text() for each in tmp_path.glob("earlier/*"))
