"""Work is kept when an edit, undo, a lesson or an error would otherwise throw it away."""

import errno
import os
import shutil
from itertools import count

import pytest

from game.core.document import parse_document
from game.core.files import earlier_work
from game.workbench.shell.rescue import rescue
from game.workbench.undo import Reason
from tests.driver import Driver
from tests.files.test_saved import STORED
from tests.scenes.careless_user import CarelessUser
from tests.scenes.game import Game
from tests.scenes.sandbox import Sandbox
from tests.scenes.test_earlier_work import SMALL, WALLS, kept, paste, tiles
from tests.scenes.test_lesson_code import edit_code


def slow():
    """A stopwatch by which every frame is already late."""
    return {"stopwatch": count().__next__}


def walls_kept(app):
    return [setup.board.drawn_cells for setup in kept(app)]


def test_two_copies_in_turn_push_nothing_out(tmp_path):
    Sandbox(*SMALL, data_folder=tmp_path).stroke((3, 3), (8, 3)).keys("Shift+C").shell.close()
    copies = [Sandbox(*SMALL, data_folder=tmp_path) for _ in range(2)]
    for x in range(4):
        for y, app in enumerate(copies):
            app.stroke((x, y)).wait(2, fps=4)
    assert sorted(walls_kept(copies[0])) == [3, 4, len(WALLS)]


def test_a_cropped_drawing_is_kept_once(tmp_path):
    app = Sandbox("--size", "101x61", *SMALL, data_folder=tmp_path).stroke((80, 50), (100, 50))
    for width in range(100, 85, -1):
        app.scene.load(app.scene.setup.with_board(app.board.resized(width, 61)), Reason.ADJUST)
    assert walls_kept(app.frame()) == [21]


@pytest.mark.parametrize("keys", ["Home a b", "Home Right W Enter"])
def test_the_rest_of_a_rewound_game_is_kept(tmp_path, keys):
    game = Game("--disks", 5, data_folder=tmp_path).keys("a c a b c b a c b a")
    assert [len(each.setup.played) for each in kept(game.keys(keys))] == [5]


def test_undoing_a_paste_keeps_the_pasted_board(tmp_path):
    app = paste(Sandbox(*SMALL, data_folder=tmp_path).stroke((3, 3), (8, 3)), "S##E")
    assert walls_kept(app.keys("Ctrl+Z")) == [2, len(WALLS)]


def test_work_is_kept_even_if_its_own_folder_cannot_be_made(tmp_path):
    (tmp_path / "earlier").touch()
    paste(Sandbox(*SMALL, data_folder=tmp_path).stroke((3, 3), (8, 3)), "42").shell.close()
    app = Sandbox(*SMALL, data_folder=tmp_path)
    assert app.click(tiles(app)[0].rect.centre).walls == WALLS


@pytest.mark.parametrize(("rows", "expected"), [(1, [12]), (3, [36])])
def test_a_drawing_in_a_lesson_is_kept(tmp_path, rows, expected):
    app = Sandbox(data_folder=tmp_path).click("Lessons").click("A tour of the sandbox")
    before = app.board.drawn_cells
    for y in range(rows):
        app.stroke((0, y), (11, y))
    assert [cells - before for cells in walls_kept(app.keys("Ctrl+PageDown"))] == expected


def test_an_error_in_one_scene_sets_no_other_scenes_work_aside(tmp_path):
    Sandbox(*SMALL, data_folder=tmp_path).stroke((3, 3), (8, 3)).shell.close()
    app = Driver(*SMALL, data_folder=tmp_path).keys("Ctrl+3").keys("Ctrl+1")
    assert "damaged" not in rescue(app.shell, RuntimeError())
    assert Sandbox(*SMALL, data_folder=tmp_path).walls == WALLS


def waiting_to_save(file):
    app = Sandbox("--size", "201x201", *SMALL, **slow()).keys("M").keys("Ctrl+S")
    app.keys("Ctrl+A").type(str(file)).keys("Enter")
    assert not app.controller.timeline.complete
    return app


def test_closing_the_window_finishes_a_save_that_waits_for_its_maze(tmp_path):
    waiting_to_save(file := tmp_path / "maze.json").shell.close()
    assert parse_document(file.read_bytes()).content.origin


def test_cancelling_that_wait_says_that_nothing_was_saved(tmp_path):
    app = waiting_to_save(file := tmp_path / "maze.json").keys("Esc")
    assert "not saved" in app.message
    app.shell.close()
    assert not file.exists()


def test_the_keyboard_cannot_paint_on_an_unfinished_maze_or_during_a_question():
    app = Sandbox("--size", "201x201", *SMALL, **slow()).keys("M").keys("K").keys("Shift+Right")
    assert "still being built" in app.message and not app.controller.timeline.complete
    app = Sandbox(*SMALL).keys("Q")
    app.until(lambda: app.scene.predict.asking)
    assert app.keys("K").keys("Shift+Right Shift+Right").walls == set()


def test_a_long_table_is_copied_between_frames():
    app = Sandbox("--size", "80x60", "--algorithm", "dijkstra", *SMALL, **slow())
    app.until(lambda: app.controller.timeline.complete).keys("Ctrl+Shift+C")
    assert app.screen.clipboard is None
    app.shell.compute(has_time=lambda: True)
    assert app.screen.clipboard.count("\n") == app.controller.timeline.length + 1


def test_the_arrows_choose_among_earlier_work(tmp_path):
    app = Sandbox(*SMALL, data_folder=tmp_path).stroke((3, 3), (8, 3))
    tiles(paste(paste(app, "S#E"), "S.E"))
    assert app.keys("Right").keys("Right").keys("Down").keys("Enter").walls == WALLS


def test_a_drawing_that_replaces_a_lessons_own_walls_is_kept(tmp_path):
    app = Sandbox(data_folder=tmp_path).click("Lessons").click("A tour of the sandbox")
    app.keys("Ctrl+PageDown " * 8)
    assert app.board.drawn_cells > 12
    app.keys("C").stroke((0, 0), (12, 0)).stroke((0, 1), (12, 1))
    assert walls_kept(app.click("Leave the lesson")) == [26]


def test_a_file_that_undo_brings_back_unchanged_is_not_autosaved(tmp_path):
    for name in "one", "two":
        (tmp_path / f"{name}.txt").write_text(f"S{'#' * len(name)}E" + "." * (name == "two"))
    app = Sandbox(*SMALL, data_folder=tmp_path / "data").stroke((3, 3), (8, 3))
    app.drop(tmp_path / "one.txt").drop(tmp_path / "two.txt").keys("Ctrl+Z").shell.close()
    assert Sandbox(*SMALL, data_folder=tmp_path / "data").walls == WALLS


@pytest.mark.parametrize("seed", range(12))
def test_a_careless_user_loses_no_drawing(tmp_path, seed):
    CarelessUser(seed, tmp_path).play()


def drawn(folder):
    return Sandbox("--size", "15x9", *SMALL, data_folder=folder).stroke((4, 1), (9, 1))


def has_drawing(folder):
    """Says whether a later launch has the drawing, on the stage or in Earlier work."""
    app = Sandbox(*SMALL, data_folder=folder)
    row = b"\1" * 4 + b"\0" * 6 + b"\1" * 5
    boards = [app.board, *(setup.board for setup in kept(app))]
    return any(board.cells == b"\1" * 15 + row + b"\1" * 105 for board in boards)


def in_a_lesson(folder):
    return Sandbox(*SMALL, data_folder=folder).click("Lessons").click("A tour of the sandbox")


@pytest.mark.parametrize(
    "end",
    [
        lambda app: app.shell.close(),
        lambda app: rescue(app.shell, RuntimeError()),
        lambda app: app.wait(2, fps=4),
    ],
    ids=["closed", "an error", "killed"],
)
def test_a_drawing_on_a_lessons_page_outlasts_the_window(tmp_path, end):
    app = in_a_lesson(tmp_path).stroke((0, 0), (11, 0)).wait(2, fps=4).stroke((0, 1), (11, 1))
    end(app)
    assert [setup.board for setup in kept(Sandbox(data_folder=tmp_path))] == [app.board]


def test_mazes_do_not_push_a_drawing_out(tmp_path):
    app = drawn(tmp_path)
    for _ in range(22):
        app.keys("M").keys("End").keys("C")
    assert len(kept(app)) == 20 and has_drawing(tmp_path)


def small_lesson_drawing(app, number):
    app.click("Lessons").click("A tour of the sandbox")
    app.stroke((number, 0)).click("Leave the lesson")


@pytest.mark.parametrize(
    "look",
    [
        lambda app, number: app.open_examples().keys("Up " * (1 + number) + "Enter"),
        lambda app, number: app.keys("M").stroke(app.board.start, (1, 3)).keys("Ctrl+Z"),
        lambda app, number: app.keys("M").keys("X"),
        lambda app, number: app.keys("Shift+C").stroke(app.board.start, (number, 0)).keys("M"),
        small_lesson_drawing,
    ],
    ids=["examples", "mazes", "mazes with a bomb", "empty boards", "a lesson's tasks"],
)
def test_nor_does_anything_else_that_is_less_than_a_drawing(tmp_path, monkeypatch, look):
    monkeypatch.setattr(earlier_work, "MOST_FILES", 2)
    app = drawn(tmp_path).keys("M")
    for number in range(4):
        look(app, number)
    assert has_drawing(tmp_path)


def test_nor_do_files_whose_options_were_changed_in_other_launches(tmp_path, monkeypatch):
    monkeypatch.setattr(earlier_work, "MOST_FILES", 2)
    drawn(tmp_path).shell.close()
    for length in range(1, 5):
        (file := tmp_path / "board.txt").write_text(f"S{'#' * length}E")
        Sandbox(file, *SMALL, data_folder=tmp_path).keys("V").shell.close()
    assert has_drawing(tmp_path)


def test_nor_does_one_other_drawing_in_many_forms(tmp_path, monkeypatch):
    monkeypatch.setattr(earlier_work, "MOST_FILES", 2)
    app = drawn(tmp_path).keys("C").stroke((1, 7))
    for x in range(4):
        app.stroke(app.board.start, (x, 0)).keys("M").keys("Ctrl+Z")
    assert has_drawing(tmp_path)


def test_the_birds_games_do_not_push_out_the_users_own(tmp_path, monkeypatch):
    monkeypatch.setattr(earlier_work, "MOST_FILES", 2)
    game = Game(data_folder=tmp_path).keys("a c")
    for _ in range(3):
        game.keys("+").keys("W").keys("Right Right").wait(1, fps=4).keys("P")
    assert [each.setup.played == ((1, 0, 2),) for each in kept(game.keys("+"))] == [False, True]


def test_stored_files_keep_their_worth(tmp_path, monkeypatch):
    monkeypatch.setattr(earlier_work, "MOST_FILES", 2)
    shutil.copytree(STORED / "data-1", tmp_path, dirs_exist_ok=True)
    app = Sandbox(*SMALL, data_folder=tmp_path)
    assert (app.board.width, app.board.drawn_cells, walls_kept(app)) == (5, 3, [6])
    assert walls_kept(paste(paste(app, "S#E"), "S.E")) == [1, 6]


def full_disk(descriptor):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_a_keep_that_fails_is_tried_again_before_the_autosave_is_replaced(tmp_path, monkeypatch):
    app = drawn(tmp_path).wait(2, fps=4)
    with monkeypatch.context() as failing:
        failing.setattr(os, "fsync", full_disk)
        app.keys("Shift+C")
    app.shell.close()
    assert has_drawing(tmp_path) and not Sandbox(data_folder=tmp_path).walls


def test_work_is_kept_when_its_autosave_belongs_to_a_newer_stepwell(tmp_path):
    (tmp_path / "autosave").mkdir()
    (tmp_path / "autosave/grid.json").write_text('{"format": "stepwell", "version": 2}')
    drawn(tmp_path).shell.close()
    assert has_drawing(tmp_path)


def test_a_second_copy_does_not_delete_what_the_first_has_kept(tmp_path):
    other = Sandbox(*SMALL, data_folder=tmp_path)
    first = paste(drawn(tmp_path), "S.E").keys("Ctrl+Z").wait(2, fps=4)
    other.stroke((1, 1)).wait(2, fps=4)
    first.keys("Ctrl+Y").keys("V").wait(2, fps=4)
    other.stroke((2, 2)).wait(2, fps=4)
    assert has_drawing(tmp_path)


def test_a_board_that_is_cleared_during_a_stroke_by_keyboard_is_kept(tmp_path):
    app = Sandbox(*SMALL, data_folder=tmp_path).keys("K").keys("Up Shift+Up Shift+Up")
    assert walls_kept(app.keys("C")) == [3]


@pytest.mark.parametrize("tool", ["1", "2"], ids=["brush", "line"])
def test_a_wall_across_a_marker_closes_when_the_marker_leaves(tool):
    app = Sandbox("--size", "9x7").keys(tool).stroke((2, 0), (2, 6)).keys("End")
    assert app.board.start == (2, 3) and app.path
    assert app.stroke((2, 3), (0, 3)).controller.mode.has_no_path
    assert app.walls == {(2, y) for y in range(7)}


def test_python_files_do_not_push_out_pasted_code(tmp_path, monkeypatch):
    monkeypatch.setattr(earlier_work, "MOST_FILES", 2)
    app = paste(Driver(data_folder=tmp_path), pasted := "def mine(n):\n    return n\n")
    for number in range(4):
        (file := tmp_path / f"{number}.py").write_text(f"def f(n):\n    return {number}\n")
        edit_code(app.drop(file), call="f(9)")
    assert [setup.code.source == pasted for setup in kept(app.frame())] == [False, True]


def test_new_work_is_kept_after_the_clock_is_put_back(tmp_path, monkeypatch):
    monkeypatch.setattr(earlier_work, "MOST_FILES", 1)
    (tmp_path / "earlier").mkdir()
    future = tmp_path / "earlier/grid-29990101-000000-000000-000000000000.json"
    shutil.copy(STORED / "grid-1.json", future)
    drawn(tmp_path).keys("C").shell.close()
    assert has_drawing(tmp_path)
