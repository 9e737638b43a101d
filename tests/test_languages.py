"""The catalogues, and text in other scripts."""

import ast
import re
from string import Formatter

import polib
import pygame
import pytest
from fontTools.ttLib import TTFont

from game.core import i18n
from game.core.resources import ASSETS
from game.platform.desktop import text as typefaces
from game.platform.desktop.text import render_text
from game.ui import fonts
from game.ui.canvas import Canvas
from game.ui.fonts import BODY, Face, Style
from game.ui.motion import Motion
from game.ui.paragraph import Paragraph
from game.ui.theme import DARK, WHITE
from game.workbench.lessons.progress import bundled
from tests.driver import Driver
from tools.update_translations import GAME, messages

MESSAGES = messages()
translated = pytest.mark.parametrize("code", list(i18n.LANGUAGES)[1:])


def catalogue(code):
    entries = polib.pofile(str(ASSETS / "translations" / f"{code}.po")).translated_entries()
    return {entry.msgid: [*entry.msgstr_plural.values()] or [entry.msgstr] for entry in entries}


def shape(text, with_numbers, form=str):
    placeholders = {field[1:] for field in Formatter().parse(text) if field[1] is not None}
    code = sorted(re.findall(r"`[^`]+`|^    .*", text, re.MULTILINE))
    numbers = re.findall(r"[0-9]+(?:[,.][0-9]+)*", text) if with_numbers else []
    flags = set(re.findall(r"--[a-z-]+", text))
    return placeholders, text.count("**"), flags, code, sorted(map(form, numbers))


@translated
def test_every_message_is_translated_with_its_placeholders_and_a_lesson_with_its_numbers(code):
    translations = catalogue(code)
    i18n.set_language(code)
    assert translations.keys() == MESSAGES.keys()
    for english, plural, source in MESSAGES.values():
        for text in translations[english]:
            in_lesson = source == "lessons"
            assert shape(text, in_lesson) == shape(plural or english, in_lesson, i18n.local), text


@pytest.mark.parametrize("code", i18n.LANGUAGES)
@pytest.mark.parametrize("face", [Face.REGULAR, Face.STRONG, Face.MONO])
def test_a_languages_own_fonts_have_every_glyph_that_it_needs(code, face):
    texts = [f"{english}{plural}" for english, plural, _source in MESSAGES.values()]
    if code != "en":
        texts = [text for forms in catalogue(code).values() for text in forms]
    latin, chinese, _other_chinese, signs = fonts.bundled(face, code)
    files = [latin, signs] + [chinese] * code.startswith("zh")
    glyphs = {chr(point) for file in files for point in TTFont(file).getBestCmap()}
    assert set("".join(texts) + i18n.LANGUAGES[code]) - glyphs <= {"\n"}


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh-Hans"),
        ({"LANG": "zh_HK.UTF-8"}, "zh-Hant"),
        ({"LANG": "zh-Hans-TW"}, "zh-Hans"),
        ({"LANG": "en_GB", "LC_ALL": "vi_VN"}, "vi"),
        ({"LANG": "en_GB", "LANGUAGE": "fr:vi:en"}, "vi"),
        ({"LANG": "C"}, "en"),
    ],
)
def test_the_systems_language(variables, code, monkeypatch):
    for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        monkeypatch.setenv(name, variables.get(name, ""))
    assert i18n.system_language() == code


def test_the_menu_switches_a_lesson_at_once_and_the_choice_is_remembered(tmp_path):
    def in_a_lesson(*argv, **options):
        app = Driver("fibonacci", "--window", "800x600", *argv, **options)
        app.shell.tutor.begin(bundled()[0])
        return app.post(pygame.WINDOWEXPOSED).wait(0.5, fps=4)

    app = (
        in_a_lesson(data_folder=tmp_path)
        .click("Settings, language and help")
        .click("繁體中文")
        .keys("Esc")
    )
    switched = app.post(pygame.WINDOWLEAVE).wait(1, fps=4).pixels()
    assert switched == in_a_lesson("--lang", "ZH-HANT").pixels() != in_a_lesson().pixels()
    assert Driver(data_folder=tmp_path).shell.preferences.language == "zh-Hant"


def test_chinese_breaks_between_characters_but_not_before_a_stop_or_inside_a_word():
    canvas, text = Canvas((1, 1), 1, DARK, Motion()), "函数调用（fib），返回。" * 4
    for width in range(60, 200, 7):
        words = Paragraph(canvas, text, BODY, width)
        lines = ["".join(run.text for run in line.runs) for line in words._lines]
        assert ("".join(lines), words.width <= width) == (text, True)
        assert not any(line[0] in "，。）ib" or line[-1] == "（" for line in lines)


def rendered(words, style, language):
    return render_text(fonts.text_run(words, style, 1, WHITE, language)[0])


@pytest.mark.parametrize("face", [Face.REGULAR, Face.STRONG, Face.MONO])
@pytest.mark.parametrize("beside", ["Ổ", "Ấ", "树"])
def test_stacked_accents_and_other_fonts_leave_the_baseline_where_it_was(face, beside):
    def box_of_the_first_letter(text):
        return rendered(text, Style(face, 28), "vi").subsurface(0, 0, 12, 40).get_bounding_rect()

    assert box_of_the_first_letter(f"L {beside}") == box_of_the_first_letter("L")


def test_a_script_that_we_do_not_bundle_comes_from_the_system():
    if not any(typefaces._has(file, "ж") for file in typefaces._system_fonts()):
        pytest.skip("this system has no Cyrillic font")
    (_latin, ours), (_cyrillic, theirs) = typefaces.runs("aж", Face.REGULAR, "en")
    assert ours.parent == typefaces.FONTS != theirs.parent
    assert ord("ж") in TTFont(theirs, fontNumber=0).getBestCmap()


@pytest.mark.parametrize("name", ["a\0b", "\udcff", "\u0301", "😀", "\u200b", "\U0010ffff"])
def test_any_text_can_be_drawn(name):
    assert rendered(name, BODY, "en").get_width() >= 1


def test_no_message_is_inside_an_f_string_where_babel_would_miss_it():
    for file in GAME.rglob("*.py"):
        for text in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            calls = ast.walk(text) if isinstance(text, ast.JoinedStr) else ()
            for call in (each for each in calls if isinstance(each, ast.Call)):
                is_message = getattr(call.func, "id", "") in ("_", "ngettext")
                assert not (is_message and isinstance(call.args[0], ast.Constant)), file
