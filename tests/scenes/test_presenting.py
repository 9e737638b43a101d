"""Present, pictures of the stage alone, and the order of expansions as an answer key."""

from unittest.mock import patch

import pytest

from game.cli.main import main
from game.core import i18n
from game.core.resources import ASSETS
from game.ui.widgets.buttons import Button
from tests import oracles
from tests.driver import Driver
from tests.scenes.test_calm import cards_on_show, panels
from tests.scenes.test_text import SCREENS, check_layout, texts_of

SMALL_BOARD = "grid", "--size", "7x5", "--window", "1920x1080"
STAGES = "play", "watch", "tree", "search", "race", "walker", "any function", "own solver", "route"


def test_a_clicker_starts_it_steps_it_and_ends_it():
    app = Driver(*SMALL_BOARD).keys("Ctrl+I F5").wait(0.5)
    titles = {each.command.title for each in app.shell.controls.widgets if isinstance(each, Button)}
    assert titles - {"Code", "Queue"} == {"Go to a step by its number"}
    assert app.keys("PageDown PageDown PageDown PageUp").wait(2).player.position == 2
    assert app.keys("Esc").wait(0.5).control("Options") and app.scene.name == "grid"
    assert not Driver().keys("F5").screen.is_presenting


def test_a_resting_pointer_puts_no_note_on_the_board():
    app = Driver("grid", "--size", "7x5").keys("F5 PageDown").wait(5)
    alone = app.keys("PageDown").wait(2).pixels()
    assert app.move(app.controller.stage.view.centre).wait(2).pixels() != alone
    assert app.keys("PageUp").wait(2).keys("PageDown").wait(2).pixels() == alone


def test_it_shows_the_card_that_the_lecturer_chose():
    app = Driver("fibonacci", "--step", 3, "--window", "1920x1080").wait(0.5)
    hidden = panels(app)[-1].cards[-1]
    app.click(hidden.title).keys("F5").wait(0.5)
    assert hidden.name in cards_on_show(app)


@pytest.mark.parametrize("name", STAGES)
@pytest.mark.parametrize("size", ["1024x768", "1920x1080"])
def test_nothing_is_clipped(name, size):
    argv, keys = SCREENS[name]
    app = Driver(*argv, "--present", "--window", size).keys(keys).wait(9, fps=1)
    check_layout(app)


@pytest.mark.parametrize("words", [[], ["--present"]])
def test_a_cells_numbers_grow_with_the_cell(words):
    app, sizes = Driver(*SMALL_BOARD, "--step", 3, *words).wait(0.5), []
    with patch(
        "game.subjects.grid.view.drawing.cell_numbers._draw_chip",
        lambda *args: sizes.append(args[4]),
    ):
        app.keys("T").wait(1).draw_uncached()  # another theme needs new pictures of them
    assert min(sizes) >= app.controller.stage.tilings[0].side / 6.5


@pytest.mark.parametrize(
    "words", ["grid", "fibonacci", "hanoi --step 0", "puzzle routes-1 --step 0"]
)
def test_a_picture_of_the_stage_has_no_button_on_it(words, tmp_path):
    app = Driver(*words.split()).wait(0.5)
    list(app.shell.frame_renderer().export(tmp_path / "a.png", app.scene, stage_only=True))
    buttons = (each for each in app.shell.controls.widgets if isinstance(each, Button))
    assert not any(each.rect.overlaps(app.controller.stage.rect) for each in buttons)


def test_the_order_on_the_cells_is_the_textbook_order(tmp_path):
    app = Driver(*SMALL_BOARD, "--algorithm", "bfs", "--step", "end", "--numbered").wait(0.5)
    tiling = app.controller.stage.tilings[0]
    written = {
        tuple(tiling.cell_at(box.centre)): text
        for text, _style, box, _clip in texts_of(app)
        if tiling.cell_at(box.centre) in app.scene.setup.board
    }
    expansions = oracles.textbook_search(app.scene.setup.board, "bfs")
    assert written == {tuple(each[0][0]): str(step) for step, each in enumerate(expansions, 1)}
    assert main(["grid", "--numbered", "--present", "--export", str(tmp_path / "a.png")]) == 0


def test_vietnamese_has_a_point_between_thousands_and_a_comma_before_decimals():
    shown = " ".join(
        each[0]
        for each in texts_of(
            Driver("hanoi", "--disks", 12, "--step", 1500, "--lang", "vi").wait(0.5)
        )
    )
    assert "4.095" in shown and "1.500" in shown and "4,095" not in shown
    app = Driver("grid", "--moves", 8, "--goal", "11,12", "--step", "end", "--lang", "vi")
    assert "1,41" in app.wait(0.5).sentence
    assert i18n.local("1,234.5") == "1.234,5"


def test_a_clicker_turns_a_lessons_pages_and_steps_through_a_page_that_runs():
    app = Driver("open", ASSETS / "lessons" / "1-recursion.toml").keys("F5").wait(0.5)
    seen = []
    for key in ["PageDown"] * 8 + ["PageUp"]:
        app.keys(key).wait(1)
        seen.append(app.shell.tutor.progress.number)
    assert seen == [1] * 7 + [2, 1]  # fib(3) makes three calls, and each returns
