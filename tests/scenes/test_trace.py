"""The call tree of any function, in the window."""

import json
from itertools import combinations

import pygame
import pytest

from game.platform.desktop.system import Desktop
from game.subjects.calls.model.function import function_examples
from tests.driver import Driver
from tests.functions.test_recording import FIB
from tests.scenes.watching import written

CHAIN = "def down(n):\n    return 1 + down(n - 1)\n"
WIDE = "def square(x):\n    return x * x\ndef total(n):\n    return sum(map(square, range(n)))\n"


@pytest.fixture
def started(monkeypatch):
    """The source of each child process that is started."""
    sources, start = [], Desktop.start_recorder
    monkeypatch.setattr(
        Desktop,
        "start_recorder",
        lambda self, asked, *limits: sources.append(asked) or start(self, asked, *limits),
    )
    return sources


@pytest.fixture
def own(tmp_path):
    def open_it(source, *words, **options):
        (file := tmp_path / "mine.py").write_text(source, encoding="utf-8")
        return Driver("trace", file, *words, **options).wait(0.5)

    return open_it


def card(app, name):
    return next(
        each.body for each in app.scene.cards(app.shell.preferences.theme) if each.name == name
    )


def rows(app, name):
    body = card(app, name)
    return [tuple(row) for row in body.fetch(range(min(body.count, 9)))]


def saved_file(folder, **fields):
    values = {"format": "stepwell", "version": 1, "scene": "trace", "source": FIB, "call": "fib(3)"}
    folder.mkdir(exist_ok=True)
    (file := folder / "trace.json").write_text(json.dumps(values | fields))
    return file


def by_drop(folder):
    (file := folder / "a.py").write_text(FIB)
    return Driver().drop(file)


def by_paste(folder):
    (app := Driver()).screen.clipboard = FIB
    return app.keys("Ctrl+V")


def by_open(folder):
    (file := folder / "a.py").write_text(FIB)
    return Driver("open", file, "--run")


def by_saved_file(folder):
    return Driver().drop(saved_file(folder))


def by_autosave(folder):
    saved_file(folder / "autosave")
    return Driver("trace", data_folder=folder)


def by_lesson(folder):
    stage = f'{{ scene = "trace", source = {json.dumps(FIB)}, call = "fib(3)" }}'
    text = f'format = "stepwell-lesson"\nversion = 1\ntitle = "A"\n[[page]]\nstage = {stage}\n'
    (file := folder / "a.toml").write_text(text)
    return Driver().drop(file)


def by_an_examples_call(folder):
    source = function_examples()["factorial"].source
    return Driver().drop(saved_file(folder, source=source, call="factorial(len('fib'))"))


@pytest.mark.parametrize(
    "arrive",
    [by_drop, by_paste, by_open, by_saved_file, by_autosave, by_lesson, by_an_examples_call],
)
def test_code_that_arrives_is_shown_with_its_call_and_waits_for_run(arrive, tmp_path, started):
    app = arrive(tmp_path).wait(1)
    for key in "Space", "End", "Enter", "M", "V", "Q", "R", "Ctrl+Z", "Ctrl+Z":
        app.keys(key).wait(0.2)
    app.click("The call to run. Leave it empty to run the whole file").keys("Enter").wait(0.5)
    words = written(app)
    assert not started and f">>> {app.scene.setup.code.call}" in "".join(words) and "def" in words
    assert app.click("Run this code").wait(1).player.position > 0 and started


def test_a_line_end_that_only_python_sees_cannot_hide_code(tmp_path):
    app = Driver().drop(saved_file(tmp_path, source="# a comment\rimport os\n" + FIB)).wait(1)
    assert "import" in written(app)


def test_an_example_needs_no_asking_and_the_tab_remembers_which_function_it_shows():
    app = Driver("fibonacci").click("Choose the function").click("Merge sort").wait(0.5)
    assert (
        app.keys("End").sentence == "sort([5, 2, 8, 1, 9, 3]) = [1, 2, 3, 5, 8, 9], after 11 calls."
    )
    assert app.keys("Ctrl+1 Ctrl+2").scene.name == "trace"
    assert app.click("Choose the function").click("Fibonacci").scene.setup.n == 7


def test_the_cards_follow_the_lines(own):
    app = own(function_examples()["merge-sort"].source, "sort([5, 2, 8])", "--step", 4)
    assert rows(app, "stack") == [("sort([2, 8])", ""), ("sort([5, 2, 8])", "left = [5]")]
    assert (card(app, "code").live_line, rows(app, "variables")[-1]) == (8, ("half", "1"))
    assert card(app.keys("Shift+Left"), "code").live_line == 7
    assert rows(app, "variables") == [("items", "[2, 8]")]
    assert app.keys("Ctrl+Up").sentence == "sort([2, 8]) returns [2, 8] to sort([5, 2, 8])."
    assert app.keys("Home Right").wait(1).keys("Ctrl+Right").player.position == 3


def test_what_is_printed_rewinds(own):
    app = own("def f(n):\n    print('at', n)\n    return n and f(n - 1)\n", "f(2)", "--step", 2)
    assert card(app, "printed").source == "at 2\nat 1\n"
    assert card(app.keys("Shift+Left"), "printed").source == "at 2\n"


def test_a_save_runs_it_again_and_keeps_the_step_and_the_view(own, tmp_path):
    app = own(FIB, "fib(7)", "--step", 9).keys("I I").wait(1)
    view = app.controller.tree_stage.camera.each[0].camera_view
    (tmp_path / "mine.py").write_text("def fib(n) return")
    assert "This can’t run yet" in written(app.wait(1))
    (tmp_path / "mine.py").write_text(FIB.replace("return n", "return 1"))
    assert app.wait(1).player.position == 9
    assert app.controller.tree_stage.camera.each[0].camera_view.slot == view.slot
    assert app.keys("End").sentence.startswith("fib(7) = 21")


def test_an_example_that_is_saved_as_a_file_is_then_watched(tmp_path):
    app, file = Driver("trace", "--example", "factorial").wait(0.5), tmp_path / "mine.py"
    app.click("Give the code its input, or save it").click("Save as a Python file…").type(
        str(file)
    ).keys("Enter").wait(1)
    file.write_text(file.read_text().replace("n * smaller", "n + smaller + 0"))
    assert app.wait(1).keys("End").sentence.startswith("factorial(5) = 15")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (CHAIN, "The last is down(-995)"),
        (CHAIN.replace("n - 1", "n"), "down(3) leads to down(3) again"),
    ],
)
def test_no_base_case_is_said_in_plain_words(own, source, words):
    app = own(source, "down(3)", "--step", "end")
    assert app.sentence.startswith("No base case is reached") and words in app.sentence
    assert rows(app, "chain")[0] == ("down(3)", "1") and rows(app, "chain")[-1][1] == "999"


def test_a_deep_chain_stays_readable(own):
    app = own(CHAIN, "down(999)", "--step", 900)
    assert len(app.controller.tree_stage.panes[0]) < 20
    (node,) = (each for each in app.controller.tree_stage.panes[0] if each.call.depth == 899)
    assert app.controller.stage.view.holds(node.box.centre) and node.box.height >= 38


@pytest.mark.parametrize(("source", "call"), [(WIDE, "total(20000)"), (FIB, "fib(16)")])
def test_at_any_zoom_few_nodes_are_drawn_none_overlap_and_they_stand_for_every_call(
    own, source, call
):
    app = own(source, call, "--step", "end")
    tree, nodes = app.controller.trees[0], app.controller.tree_stage.panes[0]
    leaves = [each for each in nodes if not any(other.parent is each for other in nodes)]
    within = sum((each.call.returned_at - each.call.called_at + 1) // 2 for each in leaves)
    assert within + len(nodes) - len(leaves) == tree.steps // 2
    for _zoom in range(18):
        nodes = app.keys("I").wait(0.5, fps=4).controller.tree_stage.panes[0]
        near = [each.box for each in nodes if each.box.overlaps(app.controller.stage.view)]
        assert (
            len(nodes) < 300 and near and not any(a.overlaps(b) for a, b in combinations(near, 2))
        )
    assert app.pixels() == app.draw_uncached().pixels()


def test_an_exception_shows_its_line_and_unwinds(own):
    app = own("def f(n):\n    if n:\n        f(n - 1)\n    [][n]\n", "f(1)", "--step", 3)
    assert app.sentence == "Line 4 of f(0) raises IndexError: list index out of range."
    assert (card(app, "code").live_line, card(app, "code").is_error) == (4, True)
    assert app.keys("End").sentence == "Line 4 raised IndexError: list index out of range."


def test_an_exception_that_the_script_catches_is_not_called_a_result(own):
    app = own("def f():\n    1 / 0\ntry:\n    f()\nexcept Exception:\n    pass\n", "--step", "end")
    assert app.sentence == "f() raised ZeroDivisionError: division by zero."


def test_an_error_after_the_call_is_said_after_its_result(own):
    sentence = own(f"{FIB}fib(4)\n1 / 0\n").keys("End").sentence
    assert sentence.startswith("fib(4) = 3") and "Line 6 raised ZeroDivisionError" in sentence


def test_a_users_text_stays_text(own):
    app = own(
        "def f(s):\n    print(s + '\\0')\n    return s\n", "f('**{call}汉字')", "--step", "end"
    )
    assert app.sentence == "f('* *{call}汉字') = '* *{call}汉字', after 1 call."


def test_predict_asks_for_calls_and_for_values_and_hides_the_calls_to_come(own):
    app, asked = own(FIB, "fib(4)", "--speed", 3).keys("Q"), []
    while not app.until(lambda: app.scene.predict.asking or app.player.at_end).player.at_end:
        tree, step = app.controller.trees[0], app.player.position + 1
        call = tree.step_call(step)
        answer = tree.label(call) if call.called_at == step else tree.value(call)
        if not asked:
            assert "fib(3)" not in written(app.post(pygame.WINDOWEXPOSED).frame())
        asked.append(app.sentence.rsplit(". ", 1)[1])
        (choice,) = (c for c in app.shell.shortcuts[0].commands if c.title.endswith(f" {answer}"))
        app.keys(choice.keys[0])
    assert set(asked) == {"Which call comes next?", "What is its value?"}
    assert app.scene.predict.right == len(asked)


def test_hanois_tree_is_in_step_with_the_disks():
    app = Driver("hanoi", "--disks", 3, "--step", 4).keys("V").wait(0.5)
    stage = app.controller._tree_stage
    states = {"open": [], "done": []}
    for node in stage.panes[0]:
        if node.call.called_at <= 8:
            states["open" if node.call.returned_at > 8 else "done"].append(node.call.plan.title)
    assert states == {
        "open": ["hanoi(3, A, B, C)"],
        "done": ["hanoi(2, A, C, B)", "hanoi(1, A, B, C)", "hanoi(1, C, A, B)"],
    }
    assert app.click(stage.panes[0][-1].box.centre).player.position == 6


def test_a_tree_that_nearly_fits_is_whole_at_every_step():
    app = Driver("trace", "--example", "coin-change", "--step", 30).wait(1)
    camera = app.controller.tree_stage.camera.each[0]
    boxes = [node.box for node in camera.layout.nodes(camera.camera_view)]
    assert len(boxes) == 24 and all(camera.layout.view.holds(each[:2]) for each in boxes)
    assert max(each.right for each in boxes) <= camera.layout.view.right
