"""The Python in a lesson: whose runs without asking, and how the reader's own is judged."""

from dataclasses import replace

import pytest

from game.core.errors import InputError
from game.core.files.source import Source
from game.core.resources import ASSETS
from game.workbench.lessons.lesson import read_lesson
from game.workbench.lessons.progress import bundled
from tests.scenes.test_lessons import Student
from tests.scenes.watching import written

TITLE = "Write a recursive function"
RIGHT = "return text and reverse(text[1:]) + text[0]"
TEACHERS = """
format = "stepwell-lesson"
version = 2
title = "Mine"
[[page]]
stage = { scene = "trace", call = "f(1)", source = "def f(n):\\n    return {'n': n, 'm': 0}" }
returns."f(2)" = '{"m":0,"n":2}'
"""


def edit_code(app, **changes):
    app.controller.edit(code=replace(app.controller.setup.code, **changes))


def on_page(student, number, folder=None):
    student.folder = folder
    return student.keys("Ctrl+PageDown " * (number - 1)).wait(0.5)


def test_the_bundled_code_runs_without_asking():
    student = Student().begin(TITLE)
    while student.progress:
        assert student.wait(0.2).controller.trees[0]
        student.keys("Ctrl+PageDown")


@pytest.mark.parametrize("added", ["", "\n    import os"])
def test_a_file_that_copies_a_bundled_lesson_asks(added, tmp_path):
    text = (ASSETS / "lessons" / "5-your-function.toml").read_text("utf-8")
    file = tmp_path / "5-your-function.toml"
    file.write_text(text.replace("def total(n):", "def total(n):" + added), "utf-8")
    student = on_page(Student("open", file), 3)
    assert not student.controller.trees and "Run this code?" in written(student)


def test_the_values_that_the_bundled_pages_expect_are_pythons_own():
    functions = {"length": len, "reverse": lambda text: text[::-1]}
    pages = [page for lesson in bundled() for page in lesson.pages]
    judged = [page for page in pages if any(each.fact == "value" for each in page.until)]
    assert judged and all(len(page.returns) >= 4 for page in judged)
    for page in judged:
        assert all(repr(eval(call, functions)) == value for call, value in page.returns.items())


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return text and (reverse('') or 'cba')", "`'ba'`, but it returns `'cba'`."),
        (
            "return text if len(text) == 1 else reverse(text[1:]) + text[0]",
            "`reverse('')` must return `''`, but it raises `RecursionError",
        ),
        (
            f"print('x' * 2_000_000 * ('w' in text))\n    {RIGHT}",
            "`'sdrow owt'`, but it was stopped",
        ),
    ],
    ids=["one answer", "no empty text", "a limit"],
)
def test_code_that_is_right_only_for_the_pages_call_is_told_where_it_fails(body, said, tmp_path):
    student = on_page(Student().begin(TITLE), 6, tmp_path).edit("return text", body)
    assert "'cba'" in student.sentence
    assert said in student.progress.feedback and not student.progress.is_done
    edit_code(student, call="reverse('xy')")  # to look into the fault
    assert said in student.wait(0.5).progress.feedback
    edit_code(student, call="reverse('abc')")
    (tmp_path / "reverse.py").write_text(f"def reverse(text):\n    {RIGHT}")
    student.wait(1.5).keys("End").wait(0.5)
    assert student.progress.is_done and not student.progress.feedback


NO_RECURSION = "Its answers are right, but it does not use recursion."


@pytest.mark.parametrize(
    ("page", "old", "new", "said"),
    [
        (6, "return text", "return text[::-1]", NO_RECURSION),
        (6, "return text", "return flip(text)\ndef flip(t):\n    return t[::-1]", NO_RECURSION),
        (5, "1 + length(text[1:])", "return len(text)", NO_RECURSION),
        (6, "return text", "print(text[::-1])", "but it returns `None`"),
        (6, "return text", "return reverse(text[1:]) + text[0]", "it raises `RecursionError"),
        (6, "return text", "return text and text[0] + reverse(text[1:])", "it returns `'ab'`"),
        (6, "def reverse", "def backwards", "it raises `NameError"),
    ],
    ids=["a slice", "a helper", "len", "print", "no base case", "wrong order", "another name"],
)
def test_code_that_does_not_do_the_task_is_told_why(page, old, new, said, tmp_path):
    student = on_page(Student().begin(TITLE), page, tmp_path)
    assert not student.wait(0.5).progress.feedback
    assert said in student.edit(old, new).wait(0.5).progress.feedback
    assert not student.progress.is_done


def test_right_code_is_told_what_is_left_to_do():
    student = on_page(Student().begin(TITLE), 6)
    edit_code(student, source=f"def reverse(text):\n    {RIGHT}", call="reverse('xy')")
    assert "Now type the call `reverse('abc')`" in student.wait(1).progress.feedback
    edit_code(student, call="reverse('abc')")
    assert "Now play the run to the end" in student.wait(1).progress.feedback
    assert student.keys("End").wait(0.5).progress.is_done and not student.progress.feedback


def test_a_teachers_calls_are_shown_before_they_run(tmp_path):
    mark, file = tmp_path / "ran", tmp_path / "mine.toml"
    source = f"def mark():\\n    open({mark.as_posix()!r}, 'w').close()\\ndef f"
    file.write_text(TEACHERS.replace("def f", source) + 'returns."mark()" = "None"')
    student = Student("open", file).wait(0.5)
    assert "mark()" not in written(student)
    assert {"f(2)", "mark()"} <= set(written(student.click("Run this code").wait(0.5)))
    assert not student.keys("Enter").wait(0.5).progress.is_done and not mark.exists()
    student.click("Lessons").click("Start this page again").wait(0.5).click("Run these calls")
    assert student.wait(0.5).progress.is_done and mark.exists()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("returns.", "recursive = true\nreturns.", "has a “solution”"),
        ('"f(2)"', '"f(2"', "not a Python expression"),
        ('"f(2)"', '"f(2,\\n3)"', "each on one line"),
        ("""'{"m":0,"n":2}'""", "2", "in quotes"),
        ('"trace", call = "f(1)", source =', '"fibonacci", n = 3 } #', "scene is “trace”"),
    ],
)
def test_bad_calls_are_refused(old, new, message):
    with pytest.raises(InputError, match=f"Page 1: .*{message}"):
        read_lesson(Source("mine.toml", TEACHERS.replace(old, new).encode()))
