"""Check in the call tree, and a lesson's solution."""

import pytest

from game.core.errors import InputError
from game.core.files.source import Source
from game.ui.theme import DARK
from game.workbench.lessons.lesson import read_lesson
from tests.conftest import ROOT
from tests.driver import Driver
from tests.scenes.test_lesson_code import RIGHT, TITLE, on_page
from tests.scenes.test_lessons import Student
from tests.scenes.watching import written

WRONG = "def ways(n):\n    if n < 2:\n        return n\n    return ways(n - 1) + ways(n - 2)\n"
SOLUTION = WRONG.replace("return n\n", "return 1\n")


def traced(folder, source, call, *flags):
    (folder / "stairs.py").write_text(source)
    return Driver("trace", folder / "stairs.py", call, *flags).wait(0.5)


def open_solution(app, file, source):
    file.write_text(source)
    return app.keys("Ctrl+K").wait(0.5).click("Open a solution…").type(str(file)).keys("Enter")


def marks(app):
    (tree,) = app.controller.trees
    return {tree.label(call): wanted for call, wanted in tree.corrections.items()}


def test_the_wrong_calls_are_marked_until_the_file_is_mended(tmp_path):
    app = open_solution(traced(tmp_path, WRONG, "ways(4)"), tmp_path / "solution.py", SOLUTION)
    app.wait(0.5).click("Run this code").wait(1)
    assert marks(app) == {"ways(4)": "5", "ways(3)": "3", "ways(2)": "2", "ways(0)": "1"}
    assert app.sentence == "ways(0) gives 0, not 1. The mistake starts in this call."
    assert "The mistake starts here" in written(app)
    code = next(card for card in app.controller.cards(DARK) if card.name == "code")
    assert WRONG.splitlines()[code.body.live_line - 1].strip() == "return n"
    (tree,) = app.click("Go to the mistake").controller.trees
    assert tree.label(tree.step_call(app.player.position)) == "ways(0)"
    (tmp_path / "stairs.py").write_text(SOLUTION)
    assert not marks(app.wait(2)) and "Passed" in written(app)


def test_a_call_that_a_wrong_memo_answers_is_marked(tmp_path):
    solution = "def f(r, c):\n return f(r - 1, c) + f(r, c - 1) if r and c else 1\n"
    wrong = "m = {}\ndef f(r, c):\n if not (r and c): return 1\n if r + c not in m:\n"
    wrong += "  m[r + c] = f(r - 1, c) + f(r, c - 1)\n return m[r + c]\n"
    app = open_solution(traced(tmp_path, wrong, "f(2, 3)"), tmp_path / "solution.py", solution)
    app.wait(0.5).click("Run this code").wait(1)
    assert app.sentence == "f(2, 2) gives 4, not 6. The mistake starts in this call."


def test_a_missing_return_shows_its_none(tmp_path):
    app = traced(tmp_path, "def f(n):\n if not n: return 0\n f(n - 1)\n", "f(1)", "--step", 4)
    assert "f(1) = None" in app.sentence


def test_a_wrong_table_stays_on_the_stage(tmp_path):
    source = "def ways(n):\n t = [1] * (n + 1)\n for i in range(2, n):\n"
    app = traced(tmp_path, source + "  t[i] = t[i - 1] + t[i - 2]\n return t[n]", "ways(5)")
    open_solution(app, tmp_path / "solution.py", SOLUTION).wait(0.5).click("Run this code").wait(1)
    assert app.controller.timeline.table and "ways(5) returns 1" in app.sentence


def test_a_solution_that_was_cancelled_never_runs(tmp_path):
    source = f"open({str(tmp_path / 'ran')!r}, 'w').close()\n{SOLUTION}"
    app = open_solution(traced(tmp_path, WRONG, "ways(4)"), tmp_path / "solution.py", source)
    assert "Run this code?" in written(app.wait(0.5))
    assert not marks(app.click("Cancel").wait(0.5).keys("Ctrl+K").wait(0.5))
    assert not (tmp_path / "ran").exists()


def test_a_failed_example_goes_on_the_stage_and_unjudged_calls_are_not_cleared(tmp_path):
    app = traced(tmp_path, WRONG + "assert ways(3) == 3\n", "ways(1)").click("Check").wait(1)
    assert marks(app) == {"ways(3)": "3"} and "or in a call that it makes" in app.sentence


def test_the_bundled_lesson_finds_what_its_listed_calls_miss(tmp_path):
    body = f"if len(text) == 8:\n        return text + '!'\n    {RIGHT}"
    body = body.replace("== 8", "== 4 and ' ' in text and text[0] != ' '")
    student = on_page(Student().begin(TITLE), 6, tmp_path).edit("return text", body)
    assert "!" in student.progress.feedback and not student.progress.is_done


def lesson(solution):
    stage = f"[page.stage]\nscene = 'trace'\ncall = 'ways(3)'\nsource = '''{SOLUTION}'''"
    head = "format = 'stepwell-lesson'\nversion = 2\ntitle = 'Mine'\n[[page]]"
    return f"{head}\nsolution = '''{solution}'''\n{stage}"


def test_a_teachers_solution_waits_for_a_run_of_its_own(tmp_path):
    mark, file = tmp_path / "ran", tmp_path / "mine.toml"
    file.write_text(lesson(f"open({mark.as_posix()!r}, 'w').close()\n{SOLUTION}"))
    student = Student("open", file).wait(0.5).click("Run this code").wait(1)
    assert not mark.exists() and not student.progress.is_done
    assert student.click("Run this code").wait(1).progress.is_done and mark.exists()


def test_a_solution_that_is_not_python_is_refused():
    with pytest.raises(InputError, match="Page 1: solution: Line 1"):
        read_lesson(Source("mine.toml", lesson("def (").encode()))


def test_calls_that_pass_a_memo_along_are_marked_too(tmp_path):
    source = WRONG.replace("(n):", "(n, memo={}):").replace("1) +", "1, memo) +")
    app = open_solution(traced(tmp_path, source, "ways(3)"), tmp_path / "solution.py", SOLUTION)
    assert marks(app.wait(0.5).click("Run this code").wait(1))["ways(2, {})"] == "2"


def test_a_function_that_fills_a_table_shows_its_result_too(tmp_path):
    source = "def ways(n):\n t = [1] * (n + 1)\n for i in range(2, n + 1):\n"
    source += "  t[i] = t[i - 1] + t[i - 2]\n return t[n]\nassert ways(6) == 14\n"
    app = traced(tmp_path, source, "ways(4)").click("Check").wait(1)
    assert app.controller.timeline.table and app.controller.setup.code.call == "ways(6)"
    assert "Wrong answer" in written(app)


def test_a_stored_lesson_keeps_its_solution():
    file = ROOT / "tests" / "files" / "stored" / "lesson-solution-2.toml"
    (page,) = read_lesson(Source(file.name, file.read_bytes())).pages
    assert page.must_recurse and "total(n - 1)" in page.solution.source
