"""Input methods and keyboard layouts."""

import pygame
import pytest

from game.workbench.shell.help import HelpSheet
from tests.driver import Driver


def compose(app, text, start=None, length=0):
    start = len(text) if start is None else start
    return app.post(pygame.TEXTEDITING, text=text, start=start, length=length).frame()


def press(app, key, mod, unicode):
    attributes = {"key": key, "scancode": 999, "mod": mod, "unicode": unicode}
    return app.post(pygame.KEYDOWN, **attributes).post(pygame.KEYUP, **attributes).frame()


@pytest.fixture
def saving(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Driver("hanoi").keys("Ctrl+S").type("ab").keys("Left").wait(0.5)


def field_picture(app):
    return pygame.image.tobytes(app.screen.surface.subsurface(app.shell.controls.field.rect), "RGB")


def test_the_input_method_is_on_only_in_a_field_and_follows_its_caret(saving):
    field, caret = saving.shell.controls.field, saving.screen.caret
    assert field.rect.holds(caret.centre)
    assert compose(saving, "mi gong").screen.caret.x > caret.x + 30
    assert compose(saving, "mi gong", start=0).screen.caret == caret
    assert compose(saving, "").keys("Esc").screen.caret is None


def test_a_composition_is_drawn_at_the_caret_and_is_text_only_once_it_is_committed(saving):
    plain = field_picture(saving)
    assert field_picture(compose(saving, "mi gong", start=0)) != plain
    assert field_picture(compose(saving, "")) == plain
    assert compose(saving, "mi gong").type("迷宫").shell.controls.field.text == "a迷宫b"


def test_a_composition_that_comes_in_pieces_is_shown_whole(saving):
    whole = field_picture(compose(saving, "zhong hua ren min"))
    compose(compose(saving, "zhong hua ", 0, 10), "ren min", 10, 7)
    assert field_picture(saving) == whole


@pytest.mark.parametrize("key", ["Enter", "Esc", "Backspace", "Tab"])
def test_in_mid_composition_a_key_belongs_to_the_input_method(saving, key, tmp_path):
    compose(saving, "mi").keys(key).type("mi")
    assert (saving.shell.controls.field.text, list(tmp_path.iterdir())) == ("amib", [])
    saving.keys("Enter")
    assert (tmp_path / "amib.json").exists()


def test_altgr_with_its_false_ctrl_types_a_letter_and_selects_nothing(saving):
    press(saving, pygame.K_a, pygame.KMOD_LCTRL | pygame.KMOD_RALT, "ą").type("ą")
    assert saving.shell.controls.field.text == "aąb"


def test_keys_keep_their_meaning_when_they_come_with_no_text():
    app = press(Driver("hanoi"), pygame.K_KP1, pygame.KMOD_NUM, "")
    assert press(app, pygame.K_KP3, pygame.KMOD_NUM, "").player.position == 1
    press(app, pygame.K_SLASH, pygame.KMOD_LSHIFT, "/")
    assert isinstance(app.shell.controls.popup, HelpSheet)
