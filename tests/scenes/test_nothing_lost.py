"""Work is kept when an edit, undo, a lesson or an error would otherwise throw it away."""

from itertools import count

import pytest

from game.files.saved.scenes import parse_document
from game.scenes.shell.rescue import rescue
from game.scenes.workbench.reason import Reason
from tests.driver import Driver
from tests.scenes.game import Game
from tests.scenes.sandbox import Sandbox
from tests.scenes.test_earlier_work import SMALL, WALLS, kept, paste, tiles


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
    assert not app.scene.timeline.complete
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
    assert "still being built" in app.message and not app.scene.timeline.complete
    app = Sandbox(*SMALL).keys("Q")
    app.until(lambda: app.scene.predict.asking)
    assert app.keys("K").keys("Shift+Right Shift+Right").walls == set()


def test_a_long_table_is_copied_between_frames():
    app = Sandbox("--size", "80x60", "--algorithm", "dijkstra", *SMALL, **slow())
    app.until(lambda: app.scene.timeline.complete).keys("Ctrl+Shift+C")
    assert app.screen.clipboard is None
    app.shell.compute(has_time=lambda: True)
    assert app.screen.clipboard.count("\n") == app.scene.timeline.length + 1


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
