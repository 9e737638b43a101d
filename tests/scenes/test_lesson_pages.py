"""A reader can see all of a lesson's page, and all of its stage, on any screen."""

import pygame
import pytest

from game.core import i18n
from game.core.i18n import _
from game.platform.web.mirror import _described
from game.ui.widgets.text_field import TextField
from game.workbench.lessons.page_layout import ChoiceButton
from game.workbench.lessons.progress import bundled
from tests.scenes.test_lessons import OWN
from tests.scenes.test_small_screens import PHONE, Phone, faults
from tests.scenes.test_text import texts_of

WIDE_PHONE = 844, 390
MORE, LESS, BACK = "Show more", "Show more of the stage", "Back to the page"


def reader(lesson, page=1, size=PHONE):
    app = Phone(size=size)
    app.shell.tutor.begin(bundled()[lesson - 1])
    return app.post(pygame.WINDOWEXPOSED).keys("Ctrl+PageDown " * (page - 1)).wait(0.5)


def has(app, name):
    try:
        return bool(app.control(_(name)))
    except LookupError:
        return False


def in_view(app, area):
    """The whole texts in an area, run together, since the lines may break anywhere."""
    whole = (
        text
        for text, _style, box, clip in texts_of(app)
        if box.kept_in(clip) == box and area.holds(box.centre)
    )
    return plain("".join(whole))


def plain(text):
    return "".join(each for each in text if each not in " \n*`")


def unseen(app):
    """What the reader needs for the task, and can't see now."""
    progress, widgets = app.shell.tutor.progress, app.shell.controls.widgets
    page, card = progress.page, app.scene.lesson_panel
    offered = {each.command.title for each in widgets if isinstance(each, ChoiceButton)}
    missing = set(map(progress.say, page.choices)) - offered
    if page.answers and not page.choices:
        fields = (each for each in widgets if isinstance(each, TextField))
        missing |= set() if any(each.scrolled_by is card for each in fields) else {"field"}
    task = progress.say(page.task)
    return missing | (set() if plain(task) in in_view(app, card.rect) else {task})


@pytest.mark.parametrize("size", [PHONE, (390, 844), WIDE_PHONE, (1280, 800)], ids=str)
@pytest.mark.parametrize("language", ["en", "vi"])
def test_every_page_shows_its_task_and_how_to_answer_or_offers_more(size, language):
    app = Phone(size=size)
    app.shell.motion.reduced = True
    i18n.set_language(language)
    for lesson in bundled():
        app.shell.tutor.begin(lesson)
        for page in lesson.pages:
            missing = unseen(app.post(pygame.WINDOWEXPOSED).frame().frame())
            for _tap in range(2):
                if has(app, MORE):
                    assert size != (1280, 800), page.title
                    missing &= unseen(app.click(_(MORE)).frame())
                    assert not faults(app), page.title
            assert not missing and not has(app, MORE), page.title
            app.keys("Ctrl+PageDown")


@pytest.mark.parametrize("size", [PHONE, WIDE_PHONE, (1280, 800)], ids=str)
def test_show_more_passes_no_choice_of_a_very_long_page(size, tmp_path):
    choices = [f"{number} {'word ' * 22}end" for number in range(6)]
    long_page = f'text = "{"word " * 300}"\nchoices = {choices}\nanswer = "{choices[0]}"'
    (tmp_path / "long.toml").write_text(OWN.replace('text = "Wall"', long_page))
    app, missing = Phone("open", tmp_path / "long.toml", size=size), set(choices)
    for _tap in range(20):
        if has(app, MORE):
            missing &= unseen(app.tap(MORE))
    assert not missing and not has(app, MORE)


@pytest.mark.parametrize("size", [PHONE, (390, 844), WIDE_PHONE], ids=str)
def test_the_page_gives_way_to_the_whole_stage_and_comes_back(size):
    app = reader(5, size=size)
    stage = app.scene.stage

    def calls_in_view():
        return sum(stage.view.holds(node.box.centre) for node in stage.panes[0])

    assert calls_in_view() < 5
    app.tap(LESS).wait(0.5)
    assert calls_in_view() == 5
    assert not has(app, "Skip") and not faults(app)
    assert has(app.tap(BACK), "Skip")


def test_the_whole_page_gives_way_to_a_run_and_keeps_its_question_beside_the_stage():
    app = reader(8, 3).tap(MORE)
    assert app.scene.stage not in app.shell.controls.widgets and not unseen(app)
    assert app.tap(LESS).scene.stage in app.shell.controls.widgets and not unseen(app)
    app = reader(8, 3).tap(MORE).keys("Space").wait(0.3)
    assert app.scene.stage in app.shell.controls.widgets


def test_a_hidden_page_shows_that_its_task_is_done():
    app = reader(8).tap(LESS)
    before = app.control(BACK).kind
    assert app.keys("End").wait(0.5).control(BACK).kind.name == "PRIMARY" != before.name
    assert plain(app.shell.tutor.progress.page.done) in in_view(
        app.tap(BACK), app.scene.lesson_panel.rect
    )


def test_a_choice_has_a_name_for_a_screen_reader_and_no_tooltip():
    choice = reader(5, 2, (1280, 800)).control("`n + total(n)`")
    assert choice.tip() is None and _described(choice)["label"] == "`n + total(n)`"


@pytest.mark.parametrize(("page", "name"), [(1, "by_recursion"), (3, "by_memo"), (4, "by_table")])
def test_the_code_card_opens_on_the_function_that_is_called(page, name):
    app = reader(8, page, (1280, 720))
    assert f"def{name}(" in in_view(app, app.scene.lesson_panel.rect._replace(height=720))
