"""Each lesson, played to its end through real events, and each number that it states."""

import math
import re
import sys
from contextlib import suppress
from itertools import combinations, pairwise

import pytest

from game.core.errors import InputError
from game.core.files.source import Source
from game.subjects.calls.model.function import function_examples
from game.subjects.graph.view.drawing.picture import Part
from game.subjects.grid.files.format import example_fields
from game.workbench.lessons.lesson import is_same_answer, read_lesson
from game.workbench.lessons.progress import bundled
from tests import oracles
from tests.driver import Driver
from tests.files.test_saved import STORED
from tests.graph import oracle
from tests.scenes.game import SOLUTION
from tests.scenes.sandbox import Sandbox
from tests.scenes.test_grid_tools import FACTOR
from tests.scenes.test_text import check_layout, texts_of


class Student(Sandbox):
    def __init__(self, *argv, **options):
        Driver.__init__(self, *argv, "--window", "1280x600", **options)

    @property
    def progress(self):
        return self.shell.tutor.progress

    def begin(self, title):
        return self.click("Lessons").click(title)

    def finish_run(self):
        """It starts by itself, and End spares the test the wait."""
        return self.keys("Space").frame(0.1).keys("End")

    def answer(self, value):
        """Gives each wrong answer that the page explains, and then the right one."""
        page = self.progress.page
        assert page.otherwise or set(page.feedback) == set(page.choices) - set(page.answers)
        for given in *page.feedback, str(value):
            self.scroll(self.scene.lesson_panel.rect.centre, -9).frame().frame()
            if page.choices:
                self.click(given)
            else:
                self.click("Type your answer").keys("Ctrl+A").type(given).keys("Enter")
            assert self.progress.feedback == page.feedback.get(given, "")
        return self

    def edit(self, old, new):
        """Saves the page's code as a file, and changes that as an editor would."""
        self.click("Give the code its input, or save it").click("Save as a Python file…")
        file = self.folder / self.scene.setup.code.name
        self.keys("Ctrl+A").type(str(file)).keys("Enter").wait(1).keys("End").wait(1)
        assert not self.progress.is_done
        file.write_text(file.read_text().replace(old, new))
        return self.wait(1.5)

    def predict(self, answer):
        predict = self.keys("Q").scene.predict
        for _ in range(3):
            answer(self.until(lambda: predict.asking and not predict.remark))
        return self


def name_the_value(app):
    question = app.scene.sentence()
    n = int(re.search(r"fib\((\d+)\)", question)[1])
    answer = f"fib({n - 1})" if "Which call" in question else fib(n)
    (choice,) = (c for c in app.shell.shortcuts[0].commands if c.title.endswith(f" {answer}"))
    app.click(choice.title)


def click_the_next_cell(app):
    (cell, *_), _queue = list(oracles.textbook_search(app.board, "astar"))[app.player.position]
    app.click(app.at(*cell))


def fib(n):
    a, b = 0, 1
    for _ in range(n):
        a, b = b, a + b
    return a


def calls(n):
    return 2 * fib(n) - 1  # OEIS A001595


def called(n, memoized=False):
    stacks = [[], *(stack for stack, _cache in oracles.traced_fibonacci(n, 1, memoized)[1])]
    return [now[-1] for before, now in pairwise(stacks) if now > before]


def moves(disks):
    return oracles.hanoi_distances((0,) * disks)[(2,) * disks]


def raise_the_factor(student):
    student.shell.controls.focused = student.click("Options").control(FACTOR)
    student.keys("Right " * 24 + "Esc")


def cheapest(student):
    return oracles.cheapest_cost(student.board, student.scene.setup.rules.moves)


def racers(student):
    """The cost and the expansions of each search on the stage, which other tests check."""
    return [(each.cost, each.step_count) for each in student.controller.timeline.traces]


def compare_jumps(student):
    (cost, cells), (usual_cost, usual_cells) = racers(student)
    assert cost == pytest.approx(usual_cost) == cheapest(student) and cells < usual_cells
    student.answer("It expands fewer cells, and its path costs the same")


def count_the_calls(student):
    names, made = {}, []
    exec(student.scene.setup.code.source, names)
    total = names["total"]
    names["total"] = lambda n: made.append(n) or total(n)
    assert str(names["total"](10)) in student.progress.page.feedback
    student.answer(len(made))


def choose_the_base_case(student):
    """Runs each choice under plain Python. Exactly one may do what the task asks."""
    page, setup, values = student.progress.page, student.scene.setup, {}
    for choice in page.choices:
        exec(setup.code.source.replace("if n == 0:", choice.strip("`")), names := {})
        with suppress(RecursionError):
            values[choice] = eval(setup.code.call, names)
    wanted = eval(re.search(r"return (.*)\?", page.task)[1])
    (right,) = (choice for choice, value in values.items() if value == wanted)
    for choice, said in page.feedback.items():
        assert (f"returns {values.get(choice)}" in said) == (choice in values)
    student.answer(right)


def choose_the_heuristic(student):
    """Exactly one choice never overestimates on this board, and it is consistent too."""
    page, goal, graph = student.progress.page, student.board.goal, oracles.graph_of(student.board)
    left = oracles.networkx.single_source_dijkstra_path_length(graph, goal)
    formulas = lambda x, y: 2 * (x + y), lambda x, y: x * y, math.hypot
    tables = {
        choice: {cell: formula(abs(cell.x - goal.x), abs(cell.y - goal.y)) for cell in left}
        for choice, formula in zip(page.choices, formulas, strict=True)
    }
    (right,) = (choice for choice, h in tables.items() if all(h[c] <= left[c] for c in left))
    assert all(tables[right][one] - tables[right][other] <= 1 for one, other in graph.edges)
    assert "consistent" in page.done
    student.answer(right)


def paint_the_path(student):
    trace = student.controller.timeline.traces[0]
    student.keys("G").stroke(trace.graph.cell(trace.path[2]))


def searched(example, name):
    """Its path's cost, and the cells that it expands."""
    board = oracles.board_of(example_fields()[example]["board"])
    expansions = list(oracles.textbook_search(board, name))
    return round(expansions[-1][0][1]), len(expansions)


def on_paper(student):
    """The graph on the stage, and the oracle's run on it."""
    setup = student.scene.setup
    names, (racer,) = setup.graph.names, setup.racers
    edges = [(names[a], names[b], *rest) for a, b, *rest in setup.graph.edges]
    h = dict(zip(names, setup.graph.h or [0] * len(names), strict=True))
    problem = oracle.Problem(names, edges, h, "S", ["G"])
    return problem, oracle.search(problem, racer.name, racer.rules_from(setup.rules), 99)


def choose_part(student, name):
    """A node, or an edge by the names of its ends."""
    graph = student.scene.setup.graph
    edges = [graph.names[edge.source] + graph.names[edge.target] for edge in graph.edges]
    part = Part(edges.index(name), True) if name in edges else Part(graph.names.index(name))
    return student.click(student.controller.stage.pane(0).drawing.box(part).centre)


def set_number(student, name, value):
    field = "The edge’s cost" if len(name) > 1 else "An estimate of the cost from here to a goal"
    choose_part(student, name).wait(0.3).click(field)
    return student.keys("Ctrl+A").type(str(value)).keys("Enter").wait(0.3)


def set_rule(student, rule, value):
    return student.click("Options").wait(0.3).click(rule).click(value).click("Options").wait(0.3)


def give_order(student, order):
    student.click("The order in which you expect the nodes")
    return student.keys("Ctrl+A").type(order).keys("Enter").frame()


def click_the_next_node(student):
    choose_part(student, on_paper(student)[1].taken[student.player.position].end)


def work_out_the_order(student):
    problem, run = on_paper(student)
    order, (left,) = [path.end for path in run.taken], run.queues[-1]
    assert set(order) - set(run.found.nodes) == {"B"}
    assert (left.end, left.cost + problem.h["A"]) == ("A", 9) and "A" not in order
    assert not give_order(student, " ".join(run.found.nodes)).progress.is_done
    give_order(student, " ".join(order))


def break_the_search(student, name, harmless, enough):
    problem, run = on_paper(student)
    left = oracle.to_goal(problem)
    assert run.found.cost == left["S"] and all(problem.h[node] <= left[node] for node in left)
    assert not set_number(student, name, harmless).progress.is_done
    problem, run = on_paper(set_number(student, name, enough))
    assert run.found.cost > oracle.to_goal(problem)["S"]


def find_the_steep_edge(student):
    problem, page = on_paper(student)[0], student.progress.page
    h, left = problem.h, oracle.to_goal(problem)
    assert all(h[node] <= left[node] for node in h)
    falls = {
        f"{here} to {there}": (h[here] - h[there], cost)
        for here, around in oracle.neighbours(problem).items()
        for there, cost in around.items()
    }
    assert all(numbers(said) == set(falls[choice]) for choice, said in page.feedback.items())
    (steep,) = (choice for choice, (fall, cost) in falls.items() if fall > cost)
    student.answer(steep)


def predict_the_cost(student):
    problem, run = on_paper(student)
    assert [(path.end, path.cost) for path in run.taken[1:3]] == [("B", 4), ("A", 1)]
    assert list(map(int, student.progress.page.feedback)) == [oracle.to_goal(problem)["S"]]
    student.answer(round(run.found.cost))


def let_nodes_reopen(student):
    run = on_paper(set_rule(student, "When a node is queued again", "Nodes reopen if cheaper"))[1]
    assert ([path.end for path in run.taken].count("B"), run.found.cost) == (2, 7)


def plainly(function, *words):
    """The arguments of each call of the example under plain Python, and the first's variables."""
    exec(function_examples()["common-subsequence"].source, names := {"__name__": "example"})
    made, returned = [], []

    def watch(frame, event, _value):
        code = frame.f_code
        if event == "call" and code.co_name in (function, "lcs"):
            made.append(tuple(frame.f_locals[name] for name in code.co_varnames[:2]))
        elif event == "return":
            returned.append(dict(frame.f_locals))

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        names[function](*words)
    finally:
        sys.setprofile(before)
    return made, returned[-1]


def longest_common(a, b):
    one, other = ({*(c for n in range(len(w) + 1) for c in combinations(w, n))} for w in (a, b))
    return "".join(max(one & other, key=len))


def words_of(student):
    return re.findall("[A-Z]+", student.scene.setup.code.call)


def name_the_cell(app):
    i, j = map(int, re.findall(r"\[(\d+)\]", app.sentence))
    a, b = words_of(app)
    value = len(longest_common(a[:i], b[:j]))
    (choice,) = (c for c in app.shell.shortcuts[0].commands if c.title.endswith(f" {value}"))
    app.click(choice.title)


def count_the_saved_calls(student):
    made = plainly("by_recursion", *words_of(student))[0]
    assert plainly("by_recursion", "CAT", "ARTS")[0].count(made[0]) == 2
    student.answer(len(made) - 1)


def count_the_empty_cells(student):
    a, b = words_of(student)
    memo = plainly("by_memo", a, b)[1]["memo"]
    assert list(student.progress.page.feedback) == [str(len(memo))]
    student.wait(0.5).finish_run().answer(len(a) * len(b) - len(memo))


def count_the_writes(student):
    dp = plainly("by_table", *words_of(student))[1]["dp"]
    assert list(student.progress.page.feedback) == [str(sum(map(len, dp)))]
    writes = sum(len(row[1:]) for row in dp[1:])
    assert student.wait(0.5).controller.timeline.table.writes == writes
    student.answer(writes)


def plays_of_tables():
    slow, large = plainly("by_recursion", "CAT", "ARTS")[0], ("COMPUTER", "TABLES")
    return [
        (
            lambda s: s.wait(0.5).finish_run(),
            {len(longest_common("CAT", "ARTS")), len(slow), len(slow) - len(set(slow))},
        ),
        (count_the_saved_calls, {1, len(plainly("by_recursion", "CA", "AR")[0])}),
        (count_the_empty_cells, {len(plainly("by_memo", "CAT", "ARTS")[0]), len(slow)}),
        (lambda s: s.wait(0.5).predict(name_the_cell), {1, 3}),
        (lambda s: s.answer(longest_common(*words_of(s))), {0}),
        (
            count_the_writes,
            {len(plainly(name, *large)[0]) for name in ("by_recursion", "by_memo")}
            | {*map(len, large), math.prod(map(len, large))},
        ),
    ]


# For each page: what to do, and every number that it states, from the oracles.
PLAYS = {
    "Recursion": lambda: [
        (lambda s: s.answer(fib(7)), {*map(fib, range(1, 8)), 6, 7}),
        (lambda s: s.keys("Right " * 6).wait(1, fps=4), {3, 2, 1, fib(3)}),
        (lambda s: s.answer(sum(n <= 2 for n in called(4))), {1, 2}),
        (
            lambda s: s.answer(max(len(each[0]) for each in oracles.traced_fibonacci(5, 1)[1])),
            set(oracles.traced_fibonacci(5, 1)[1][3][0]),
        ),
        (lambda s: s.predict(name_the_value), {3}),
        (
            lambda s: s.answer(called(7).count(3)),
            {3, called(7).count(3), 7, len(called(7)), len(set(called(7)))},
        ),
        (lambda s: s.keys("+ " * 13), {20, calls(20), 40, calls(40)}),
        (
            lambda s: s.click("Choose the method").click("Memoized").finish_run(),
            {len(called(7, True)), len(called(7))},
        ),
        (
            lambda s: s.answer(len(called(10, True))),
            {10, calls(10), *(each for n in (7, 8, 9, 40) for each in (n, len(called(n, True))))},
        ),
    ],
    "Tower of Hanoi": lambda: [
        (lambda s: s.keys("a c a b"), {1, 2}),
        (lambda s: s.answer(1), {2, 1}),
        (lambda s: s.keys("a c"), {moves(1)}),
        (lambda s: s.keys("a b a c b c"), {1, 2, moves(2)}),
        (lambda s: s.answer("`hanoi(1, B, A, C)`"), {1, 2}),
        (lambda s: s.keys(SOLUTION), {moves(2), 1, moves(3)}),
        (Student.finish_run, {5, moves(4), 1, moves(5)}),
        (lambda s: s.answer(moves(6)), {*map(moves, range(1, 7)), 6}),
        (
            lambda s: s.keys("+ + + +"),
            {*(moves(n) + 1 for n in range(1, 6)), 1, 10, 2**10 - 1, 64}
            | {(2**64 - 1) // (31_557_600 * 10**11) * 10**11},
        ),
    ],
    "A tour of the sandbox": lambda: [
        (lambda s: s.click("Choose the search").click("Dijkstra").finish_run(), set()),
        (lambda s: s.stroke((20, 6), (20, 15)).finish_run(), {10}),
        (lambda s: s.choose_maze("Prim").keys("End").finish_run(), set()),
        (lambda s: s.click("Paint weights").stroke((5, 5), (9, 5)), {1, 5}),
        (lambda s: s.keys("G +").stroke((14, 6)), {2, 99, 10}),
        (lambda s: s.keys("X").finish_run(), set()),
        (lambda s: s.stroke((17, 5), (17, 8)), set()),
        (lambda s: s.click("Speed, and playing backwards").click("Fast").finish_run(), set()),
        (lambda s: s.keys("C"), set()),
    ],
    "How searches differ": lambda: [
        (lambda s: s.answer(round(cheapest(s))), set()),
        (
            lambda s: s.answer("Find a path, but a longer one"),
            {searched("ripples", name)[0] for name in ("bfs", "dfs")},
        ),
        (paint_the_path, {1}),
        (lambda s: s.answer(round(cheapest(s))), {2 + 4, 1 + 9 + 1 + 1}),
        (lambda s: s.stroke((5, 3)), set()),
        (lambda s: s.answer((1 + 1) + (3 + 2)), {2, 0, 3 + 2}),
        (lambda s: s.predict(click_the_next_cell), {3}),
        (choose_the_heuristic, {1}),
        (raise_the_factor, {1}),
    ],
    "Write a recursive function": lambda: [
        (lambda s: s.answer(sum([])), {0}),
        (lambda s: s.answer("`n + total(n - 1)`"), set()),
        (count_the_calls, {4, 10, 0}),
        (choose_the_base_case, set(range(5, 0, -2))),
        (lambda s: s.edit("    1 +", "    return 1 +"), {1, 2, 3, len("tree")}),
        (lambda s: s.edit("return text", "return text and reverse(text[1:]) + text[0]"), {0, 1}),
        (lambda s: s.answer("The call returns, and its caller tries its next column"), set()),
    ],
    "Searches for games": lambda: [
        (raise_the_factor, {30}),
        (
            lambda s: s.answer(f"About {cheapest(s):.2f}"),
            {8, *map(int, f"{2**0.5:.2f}".split("."))},
        ),
        (compare_jumps, set()),
        (paint_the_path, set()),
        (
            lambda s: s.answer(
                "It costs less" if racers(s)[0][0] < cheapest(s) else "It costs more"
            ),
            {8},
        ),
        (lambda s: s.answer(1), {200}),
        (lambda s: s.keys("Space").wait(4).stroke((10, 8)), set()),
        (lambda s: s.answer("One flow field"), {100}),
    ],
    "Searches on graphs": lambda: [
        (Student.finish_run, set()),
        (lambda s: s.predict(click_the_next_node), {3}),
        (work_out_the_order, {2 + 5 + 2}),
        (lambda s: break_the_search(s, "AG", 5, 6), set()),
        (lambda s: break_the_search(s, "B", 6, 8), set()),
        (find_the_steep_edge, {5 - 1, 1}),
        (predict_the_cost, {4, 1 + 1}),
        (let_nodes_reopen, {1 + 1 + 5}),
    ],
    "From recursion to a table": plays_of_tables,
}


def numbers(text):
    return {int(number.replace(",", "")) for number in re.findall(r"[0-9]+(?:,[0-9]{3})*", text)}


@pytest.mark.parametrize("lesson", bundled(), ids=lambda lesson: lesson.title)
def test_a_lesson_can_be_played_to_its_end_and_its_numbers_are_true(lesson, tmp_path):
    student = Student("fibonacci").begin(lesson.title)
    student.folder = tmp_path
    for page, (do, stated) in zip(lesson.pages, PLAYS[lesson.title](), strict=True):
        assert student.progress.page is page
        assert not student.frame().progress.is_done
        card = student.scene.lesson_panel.rect
        assert not card.overlaps(student.controller.stage.rect)
        do(student)
        assert student.frame().frame().progress.is_done, page.title
        assert numbers(f"{page.text} {page.task} {page.done}") == stated, page.title
        student.click("Finish" if page is lesson.pages[-1] else "Next")
    assert student.progress is None


def graph_page(number):
    student = Student().begin("Searches on graphs")
    return student.keys("Ctrl+PageDown " * (number - 1)).wait(0.5)


def test_a_graphs_task_is_not_done_by_changing_something_else():
    student = set_number(graph_page(3), "B", 9)
    assert "Undo your changes" in student.message
    assert give_order(student, "S C G").controller.mark.right and not student.progress.is_done

    student = set_number(graph_page(5), "SA", 1)
    assert "but the cheapest" in set_number(student, "B", 9).sentence
    assert not student.progress.is_done

    student = set_rule(set_number(graph_page(8), "SB", 9), "Ties", "Ties: newest first")
    assert "No path is cheaper" in student.sentence and not student.progress.is_done


@pytest.mark.parametrize(
    ("page", "do"), [(3, lambda s: give_order(s, "S B C")), (5, lambda s: set_number(s, "B", 8))]
)
def test_a_stray_node_does_not_spoil_a_graphs_task(page, do):
    student = graph_page(page)
    view, count = student.controller.stage.pane(0).view, len(student.scene.setup.graph.names)
    student.click((view.x + 30, view.y + 30)).wait(0.5)
    assert len(student.scene.setup.graph.names) == count + 1
    assert do(student).progress.is_done


def test_each_page_starts_with_the_wall_brush_and_tab_goes_first_to_the_lesson():
    student = Student("grid").keys("E").begin("A tour of the sandbox").keys("G Ctrl+PageDown")
    assert student.stroke((1, 1)).walls == {(1, 1)}
    assert student.click("Leave the lesson").controller.editor.paint.name == "ERASE"
    assert student.begin("Recursion").keys("Tab Tab Tab Enter").progress.is_done


def test_leaving_gives_back_the_work_and_its_undo_and_the_page_is_remembered(tmp_path):
    student = Student("grid", data_folder=tmp_path).stroke((1, 1), (3, 1)).keys("Up")
    own, speed = student.scene.saved(), student.player.speed
    student.begin("A tour of the sandbox").click("Skip").click("Skip").click("Back")
    student.stroke((9, 9)).wait(2, fps=4).shell.data_folder.wait()
    killed_and_restarted = Student("grid", data_folder=tmp_path)
    assert killed_and_restarted.scene.saved() == own
    assert killed_and_restarted.begin("A tour of the sandbox · page 2").progress.number == 1

    student.click("Leave the lesson")
    assert (student.scene.saved(), student.player.speed, student.scene.lesson_panel) == (
        own,
        speed,
        None,
    )
    assert not student.keys("Ctrl+Z").walls


def test_going_to_another_scene_leaves_the_lesson():
    student = Student("fibonacci", 12).begin("Recursion").keys("Ctrl+1")
    assert (student.progress, student.keys("Ctrl+2").scene.setup.n) == (None, 12)


def test_lessons_are_offered_once(tmp_path):
    offers = []
    for _ in range(2):
        app = Driver("hanoi", data_folder=tmp_path)
        app.shell.tutor.offer()
        offers.append(app.frame().message is not None)
    assert offers == [True, False]


OWN = """
format = "stepwell-lesson"
version = 1
title = "Weights {0} %s"
[[page]]
text = "Wall"
stage = { scene = "grid", board = "S9E" }
until = { step = { at_least = 2 } }
[[page]]
stage = { scene = "hanoi", from = "AB", pegs = 4 }
"""


def test_a_teachers_lesson_opens_like_any_file_and_is_shown_as_written(tmp_path):
    (tmp_path / "mine.txt").write_text(OWN)
    student = Student("--lang", "vi").drop(tmp_path / "mine.txt")
    assert (student.board.cells, student.progress.say("Wall")) == (bytes([1, 9, 1]), "Wall")
    assert student.keys("End").progress.is_done
    assert student.keys("Ctrl+PageDown").controller.timeline.puzzle.name == "4 classic AB DD"
    assert Student("open", tmp_path / "mine.txt").progress.lesson.title == "Weights {0} %s"


def test_a_version_1_lesson_opens_and_plays():
    student = Student("open", STORED / "lesson-1.toml").finish_run().frame()
    assert (student.progress.is_done, student.controller.timeline.traces[0].cost) == (True, 4)
    assert student.click("Next").click("10").progress.is_done


def test_a_long_page_scrolls_to_its_choices_by_the_keys(tmp_path):
    long_page = f'text = "{"word " * 300}"\nchoices = ["yes"]\nanswer = "yes"'
    (tmp_path / "long.toml").write_text(OWN.replace('text = "Wall"', long_page))
    student = Student("open", tmp_path / "long.toml")
    with pytest.raises(LookupError):
        student.control("yes")
    student.keys("Tab Shift+Tab Shift+Tab " + "Down " * 20).click("yes")
    assert student.progress.tried == ["yes"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = 3", "version 3"),
        ('text = "Wall"', 'hide = ["steps"]', "“hide” isn’t known here"),
        ('"Wall"', '"Wall', "line 6"),
        ("text =", "txet =", "Page 1: “txet” isn’t known here"),
        ("S9E", "S?E", "Page 1: board: Line 1, column 2"),
        ("step = {", "disks = {", "“disks” isn’t known here. Use: algorithms"),
        ("at_least = 2", 'at_least = "2"', "until.step.at_least"),
        ("pegs = 4", "disk = 4", "“disk” isn’t known here"),
        ("pegs = 4", "disks = 0x" + "f" * 5000, "“stage.disks” can’t be"),
        ('text = "Wall"', 'cards = ["stak"]', "“stak” isn’t known here"),
        ("step = { at_least = 2 }", 'speed = "quick"', "one of: slow, average, fast"),
        ("pegs = 4", "pegs = 9", "Page 2: There can’t be 9 pegs"),
        ('text = "Wall"', 'choices = ["a"]', "The answer must be one of the choices"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_lesson_is_refused_by_page_and_cause(old, new, message):
    with pytest.raises(InputError, match=f"mine.toml: .*{message}"):
        read_lesson(Source("mine.toml", OWN.replace(old, new).encode()))


def test_the_examples_menu_has_the_lessons_boards():
    grid = Sandbox().open_examples().click("Breadth-first against depth-first")
    assert grid.scene.setup == bundled()[3].pages[1].document.content


def drawn(app):
    return [text.strip() for text, *_rest in texts_of(app)]


def test_a_version_2_lesson_has_code_lists_typed_answers_and_hides_what_tells():
    student = Student("open", STORED / "lesson-2.toml", "--scale", 0.75).wait(0.5)
    assert {"9 ** 1", "•", "Go around", "cost = 2 ** 2", "done"} <= set(drawn(student))
    telling = {"4", "path cost"}
    assert not telling & set(drawn(student)) and not any(
        "shortest" in each for each in drawn(student)
    )
    student.click("Type your answer").type("3").keys("Enter")
    assert "Count again." in drawn(student.wait(0.5))
    assert student.type(" FOUR ").keys("Enter").wait(0.5).progress.is_done
    assert telling <= set(drawn(student))
    check_layout(student.click("Next").wait(0.5))
    assert student.control(student.progress.page.choices[0]).rect.height > 40


def test_a_number_in_words_is_not_marked_wrong_and_the_field_lets_a_page_be_turned():
    student = Student().begin("Write a recursive function")
    student.click("Type your answer").type("zero").keys("Enter")
    assert "with digits" in student.message and not student.progress.tried
    assert student.keys("Ctrl+PageDown").progress.number == 1


def test_a_lesson_that_was_skipped_to_its_end_gets_no_tick():
    student = Student().begin("Write a recursive function").keys("Ctrl+PageDown " * 7)
    assert student.progress is None
    assert {each.icon() for each in student.shell.tutor.commands()} == {"graduation-cap"}


def test_a_number_without_quotes_is_refused_with_the_remedy():
    text = (STORED / "lesson-2.toml").read_text("utf-8").replace('["4", "four"]', "4")
    with pytest.raises(InputError, match="in quotes"):
        read_lesson(Source("mine.toml", text.encode()))


def test_version_1_shows_backticks_and_dashes_as_they_are_written(tmp_path):
    (tmp_path / "old.toml").write_text(OWN.replace('"Wall"', '"- a `b`\\n- c"'))
    assert "- a `b` - c" in drawn(Student("open", tmp_path / "old.toml").wait(0.5))


@pytest.mark.parametrize(
    ("typed", "written", "is_same"),
    [("1.023", "1,023", True), ("1023", "1,023", True), ("1,5", "1.5", True),
     ("\uff11\uff13", "13", True),
     ("f(n - 1)", "F(n-1)", True), ("15", "1.5", False), ("(1,2)", "(1.2)", False),
     *((typed, "S, A, B", True)
       for typed in ("S A B", "s,a,b", "SAB", "S-A-B", "S -> A → B", "[S, A, B]", "S、A、B")),
     *((typed, "S, A, B", False) for typed in ("S B A", "S A", "S A B B", "SA B", "S + A + B")),
     ("S, A, B", "S A B", True), ("10 2 3", "10, 2, 3", True), ("1023", "10, 2, 3", False),
     ("12 3", "1 23", False), ("1 2", "12", False), ("1 023", "1023", True),
     ("1.5", "1, 5", False), ("1 -2", "1, -2", True), ("1 2", "1, -2", False),
     ("1, -2", "1, 2", False), ("(0, 0) (0, 1)", "(0,0), (0,1)", True), ("[1]", "1", False),
     ("n k", "n-k", False), ("n 1", "n-1", False), ("n 1", "n -1", False)],
)  # fmt: skip
def test_a_typed_answer_may_differ_in_form(typed, written, is_same):
    assert is_same_answer(typed, written) == is_same


@pytest.mark.parametrize(
    "lines",
    [
        "a" + ".a" * 40_000 + " = 1",
        '"a"' + " . 'a' . \"#\"" * 20_000 + " = 1",
        "[a" + ".a" * 40_000 + "]",
        "x = { a" + ".a" * 40_000 + " = 1 }",
        'x = """a\\""""" # \'\'\'\na' + ".a" * 40_000 + " = 1",
        "".join(f"a{n}.b.c.d.e.f.g = 1\n" for n in range(40_000)),
    ],
    ids=["key", "quoted key", "header", "inline", "after a string", "many keys"],
)
def test_toml_that_would_fill_the_memory_is_refused_before_it_is_parsed(lines, monkeypatch):
    monkeypatch.setattr("tomllib.loads", lambda text: pytest.fail("It was parsed"))
    with pytest.raises(
        InputError, match=r"mine.toml: (Line 1[12] has too many dots|It holds too much)"
    ):
        read_lesson(Source("mine.toml", (OWN + lines).encode()))


def test_a_lesson_of_too_many_pages_or_cells_is_refused(monkeypatch):
    def read(page, times):
        return read_lesson(Source("mine.toml", (OWN + page * times).encode()))

    with pytest.raises(InputError, match="Page 501: It holds too much"):
        read("[[page]]\n", 600)
    monkeypatch.setattr("game.workbench.lessons.lesson._MOST_CELLS", 10)
    board = '[[page]]\nstage = { scene = "grid", board = "S..E" }\n'
    assert read(board + "[[page]]\n" * 5, 1)
    with pytest.raises(InputError, match="Page 4: It holds too much"):
        read(board, 2)


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_dots_in_a_board_or_a_comment_are_not_taken_for_a_key(quote):
    text = OWN.replace('"S9E" }', f"{quote}S{'.' * 60}E{quote} }} # it's {'.' * 60}")
    lesson = read_lesson(Source("mine.toml", text.encode()))
    assert lesson.pages[0].document.content.board.width == 62
