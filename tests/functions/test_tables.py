"""Tables are found in unchanged code, and watching them changes nothing that the code does."""

import cProfile
import io
import json
import random
from contextlib import redirect_stdout

import numpy as np
import pytest

from game.cli.main import main
from game.student.code import OwnCode
from game.subjects.calls.model.function import FunctionSetup, FunctionTimeline, function_examples
from game.ui.theme import DARK
from tests.conftest import ROOT
from tests.driver import Driver
from tests.scenes.watching import written

STARTS = [
    "dp = [[0] * 4 for _ in range(4)]",
    "dp = [[1] * 4] * 4",
    "dp = [list(range(n, 5)) for n in range(4)]",
    "dp = np.arange(16).reshape(4, 4)",
    "dp = {i: defaultdict(int) for i in range(-2, 4)}",
    "dp = [Loud([1, 2, 3, 4]) for _ in range(4)]",
    "dp = [{0: 1, 1: 2}, [1, 2, 3, 4], [1, 2, 3, 4], [5, 6, 7, 8]]",
]
STATEMENTS = [
    "dp[I][I] = dp[I][I] + dp[I][I] + 1",
    "dp[say(I)][say(I)] += say(dp[I][I])",
    "dp[I][I], dp[I][I] = dp[I][I] + 1, dp[I][I]",
    "dp[I][1:3] = dp[I][0:2]",
    "dp[I] = dp[I]",
    "dp[I, I] = dp[I, I] * 2",
    "row = dp[I]; row[I] = row[I] + dp[I][I]; print(type(row), row is dp[0])",
    "dp[I].append(dp[I][-1] + 1)",
    "print(dp[I].get(I, 7), dp[::-1][I][I])",
    "add = dp[I].append; print(type(add))",
    "del dp[I][I]",
    "cur[I] = prev[I] + cur[I]; prev, cur = cur, prev",
    "cur[I] = prev[I] + 1; prev = cur[:]",
    "for k in range(I, 4): k -= 1; print(dp[k][k - 1])",
    "print(f'{dp[I][I]=}', [dp[k][I] for k in range(2)])",
]
HEAD = """\
import numpy as np
from collections import defaultdict
class Loud(list):
    def __getitem__(self, key):
        print("get", key)
        return super().__getitem__(key)
def say(value):
    print(value)
    return value
def f():
    prev, cur = [1, 2, 3, 4], [0] * 4
"""


def recorded(source, call="f()"):
    timeline = FunctionTimeline(FunctionSetup(OwnCode(source, "t.py", call=call)), may_run=True)
    timeline.compute()
    return timeline


def contents(table, writes):
    columns = range(len(table.columns))
    return [[table.text((row, at), writes) for at in columns] for row in range(len(table.rows))]


def texts(rows):
    return [[*map(str, row)] for row in rows]


@pytest.mark.parametrize("seed", range(len(STARTS) * 2))
def test_a_watched_program_prints_returns_and_raises_what_a_plain_one_does(seed):
    chance, lines = random.Random(seed), [STARTS[seed % len(STARTS)]]
    for statement in chance.sample(STATEMENTS * 4, 50):
        while "I" in statement:
            statement = statement.replace("I", str(chance.randint(-3, 4)), 1)
        lines += "try:", f"    {statement}", "except Exception as error:", "    print(repr(error))"
    lines.append("return dp, prev, cur" if seed % 3 else "dp[0][0] = dp[9][0] + 1")
    source = HEAD + "".join(f"    {line}\n" for line in lines)
    exec(source, names := {"__name__": "__main__"})
    value = error = None
    with redirect_stdout(printed := io.StringIO()):
        try:
            value = repr(names["f"]())
        except LookupError as raised:
            error = f"{type(raised).__name__}: {raised}"
    timeline = recorded(source)
    (run,) = timeline.runs
    assert run.recording.output == printed.getvalue()
    assert (run.ending.value, run.ending.error) == (value, error)
    assert timeline.tables
    assert all(contents(table, table.writes) for table in timeline.tables)


@pytest.mark.parametrize(
    "start",
    ["[[1] * 3 for _ in range(3)]", "[[1] * 3] * 3", "__import__('numpy').ones((3, 3), int)"],
)
def test_each_step_shows_what_plain_python_holds_then(start):
    source = f"""\
def f(look=id):
    dp = {start}
    look(dp)
    for i in (1, -1):
        for j in (1, -1):
            dp[i][j] = dp[i - 1][j] + dp[i][j - 1]
            look(dp)
"""
    exec(source, names := {})
    expected = []
    names["f"](lambda dp: expected.append(texts(dp)))
    table = recorded(source).table
    assert [contents(table, writes) for writes in range(table.writes + 1)] == expected
    assert (table.place(3), table.sources(3)) == ((2, 2), [(1, 2), (2, 1)])


def test_rolling_rows_are_one_table():
    table = recorded("""\
def f():
    prev = [1, 1, 1]
    for _ in range(2):
        cur = [1, 0, 0]
        for j in (1, 2):
            cur[j] = cur[j - 1] + prev[j]
        prev = cur
""").table
    assert contents(table, 4) == texts([[1, 2, 3], [1, 3, 6]])
    assert [*map(table.cell_name, table.sources(3))] == ["cur[1]", "prev[2]"]


def test_a_new_rolling_row_starts_unwritten():
    source = "def f():\n p = [1] * 3\n for _ in 'ab':\n  c = [1, 0, 0]\n"
    table = recorded(source + "  for j in (1, 2): c[j] = c[j - 1] + p[j]\n  p = c").table
    written = table.shades(3, np.arange(2), np.arange(3)) > 0
    assert (table.name, written.tolist()) == ("c", [[True] * 3, [False, True, False]])


FILLED = """\
def f(a="ABCBDAB", b="BDCABA"):
    t = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i in range(1, len(a) + 1):
        for j in range(1, len(b) + 1):
            is_same = a[i - 1] == b[j - 1]
            t[i][j] = t[i - 1][j - 1] + 1 if is_same else max(t[i - 1][j], t[i][j - 1])
    seen = []
"""
ENDS = {
    "loop": """
    while i and j:
        seen.append((i, j))
        if a[i - 1] == b[j - 1]: i, j = i - 1, j - 1
        elif t[i - 1][j] > t[i][j - 1]: i -= 1
        else: j -= 1
    seen.append((i, j))
    """,
    "two walks": """
    for i, j in (4, 4), (6, 6):
        while t[i][j]:
            seen += [(i, j)] * ((0, 0) not in seen)
            i, j = i - 1, j - 1
        seen += [(i, j), (0, 0)] * ((0, 0) not in seen)
    seen.pop()
    """,
    "scan": """
    while i:
        j = 0
        while j < 3:
            if t[i][j] > 1: print(i)
            j += 1
        i -= 1
    """,
    "recursion": """
    def back(i, j):
        "It walks."
        seen.append((i, j))
        if i and j: back(i - 1, j) if t[i - 1][j] == t[i][j] else back(i, j - 1)
    back(i, j)
    assert back.__doc__
    """,
    "a recursion that forks": """
    def both(i, j):
        if i and j and t[i][j] > 2:
            both(i - 1, j)
            both(i, j - 1)
    both(i, j)
    """,
    "no way back": """
    for j in range(3): print(t[i][j])
    """,
}


@pytest.mark.parametrize("end", ENDS)
def test_the_way_back_is_where_the_code_goes_and_not_what_it_compares(end):
    exec(source := FILLED + ENDS[end] + "return seen", names := {})
    timeline = recorded(source)
    assert timeline.runs[0].ending.value == repr(seen := names["f"]())
    assert timeline.tables[0].way_back == seen


def test_a_cell_that_is_added_to_names_its_old_value():
    table = recorded("def f():\n t = [4, 5]\n t[1] += t[0]\n t[0] = t[1] + 1").table
    assert (table.sources(0), table.old_value(0), table.old_value(1)) == ([(0, 0)], "5", "")


def test_the_table_on_show_is_the_one_with_the_answers():
    source = "def f():\n came, cost = [0] * 4, [0] * 4\n for i in range(4): came[i] = i\n"
    source += " for i in (2, 3):\n  cost[i] = cost[i - 1] + cost[i - 2]\n"
    source += "  came[i] = came[i - 1] + 1"
    assert recorded(source).table.name == "cost"


def test_a_memo_that_the_caller_fills_has_no_arrow_into_a_base_case():
    source = "m = {}\ndef f(n=9):\n if n < 9: return n\n for k in 1, 2: m[k] = f(k)\n"
    (memo,) = recorded(source + " m[n] = m[1] + m[2] + f(0)\n return m[n]").tables
    assert [memo.sources(write) for write in range(3)] == [[], [], [(0, 0), (0, 1)]]


def test_a_list_that_grows_and_a_cell_that_grows():
    grown = recorded("def f():\n t = [0, 1]\n for _ in range(3):\n  t.append(t[-1] + t[-2])").table
    assert contents(grown, 1) == [["0", "1", "1", "", ""]]
    source = "def f():\n t = [[1], []]\n for x in t[0]:\n  t[1].append(x + 1)"
    assert contents(recorded(source).table, 1) == [["[1]", "[2]"]]


@pytest.mark.parametrize("name", ["quicksort", "merge-sort", "n-queens", "permutations"])
def test_sorting_and_backtracking_make_no_table(name):
    code = function_examples()[name].setup.code
    assert not recorded(code.source, code.call).tables


def test_past_the_limit_the_writes_so_far_are_kept_and_the_code_runs_on():
    source = """\
def f():
    t, u = [1] * 3, [0] * 3_000_000
    t[1] = t[0] + 1
    u[1] = u[0] + 5
    return u[1]
"""
    timeline = recorded(source)
    assert (timeline.runs[0].ending.value, timeline.table.name) == ("5", "t")
    assert "2,000,000" in timeline.table_limit


def test_the_limit_on_tables_is_named(capsys, tmp_path):
    source = "def g(n):\n t = [n, 0]\n t[1] = t[0] + 1\ndef f(n):\n for k in range(n): g(k)"
    assert recorded(source, "f(200)").table_limit is None
    (tmp_path / "t.py").write_text(source)
    main(["trace", str(tmp_path / "t.py"), "f(201)", "--json"])
    printed, noted = capsys.readouterr()
    assert [each["limit"] for each in json.loads(printed)["tables"]] == ["tables"] * 200
    assert "first 200 tables" in noted


def test_steps_are_calls_on_the_command_line_unless_a_table_is_named(capsys):
    def report(*flags):
        main(["trace", "--example", "edit-distance", "--json", *flags])
        return json.loads(capsys.readouterr().out)

    assert report()["tables"] == [{"name": "dp", "shape": [7, 8], "writes": 6 * 7}]
    assert (report()["step"], report("--table", "dp")["step"]) == (2, 6 * 7 + 1)
    assert report("--table", "dp", "--step", "3")["stack"] == ["distance('kitten', 'sitting')"]
    assert main(["trace", "--example", "edit-distance", "--json", "--table", "no"]) == 2


def opened(*argv):
    app = Driver(*argv)
    app.until(lambda: app.controller.timeline.complete)
    app.wait(1)
    return app


def test_the_window_opens_on_the_table_and_rewinds():
    app = opened("trace", "--example", "common-subsequence")
    table = app.controller.timeline.table
    assert "".join(table.label(True, row) for row in range(6)) == "STONE"
    assert "".join(table.label(False, column) for column in range(5)) == "TOWN"
    app.keys("End")
    assert "after 20 writes" in app.sentence
    app.player.jump(10)
    app.wait(1)
    assert app.sentence.replace("**", "") == "dp[3][2] becomes 2, from dp[2][1]."
    assert app.pixels() == app.draw_uncached().pixels()


def test_an_example_switches_between_its_ways_and_shows_the_work_of_each():
    app = opened("trace", "--example", "common-subsequence", "by_table('SPOT', 'TOP')")
    exec(function_examples()["common-subsequence"].source, names := {"__name__": "example"})
    for name in "by_recursion", "by_memo":
        (profile := cProfile.Profile()).runcall(names[name], "SPOT", "TOP")
        calls = sum(each.callcount for each in profile.getstats() if not isinstance(each.code, str))
        assert f"{calls} calls" in written(app)
    assert "12 writes" in written(app)
    app.click("Choose the method").click("Memo").wait(1)
    assert app.controller.setup.code.call == "by_memo('SPOT', 'TOP')" and app.controller.trees


def test_predict_asks_for_a_write_and_marks_the_answer():
    app = opened("trace", "--example", "edit-distance", "--table", "dp", "--step", 1)
    app.keys("Q")
    app.until(lambda: app.scene.predict.asking)
    question = app.controller.extras.quiz.choices[0]()
    right = [each for at, each in enumerate(question.choices) if question.judge(at).right]
    assert "dp[1][2]" in app.sentence and right == ["2"]  # "k" to "si"
    variables = next(each for each in app.controller.cards(DARK) if each.name == "variables").body
    assert ("j", "2") in [row[:2] for row in variables.fetch(range(variables.count))]


@pytest.mark.parametrize("window", ["1280x800", "360x640"])
def test_a_long_row_is_broken_into_lines_so_that_each_value_can_be_read(tmp_path, window):
    (file := tmp_path / "t.py").write_text("t = [1]\nfor _ in range(19): t.append(2 * t[-1])")
    app = opened("trace", file, "--step", "end", "--window", window)
    assert {str(2**power) for power in range(20)} <= set(written(app))


def test_a_memo_fills_beside_its_tree():
    app = opened("trace", "--example", "common-subsequence", "by_memo('AB', 'BA')")
    app.keys("End")
    app.wait(1)
    scene = app.controller
    assert scene.stage is scene.tree_stage and scene.table_stage.rect.height > 100
    (memo,) = scene.timeline.tables
    assert [*map(memo.cell_name, memo.sources(memo.writes - 1))] == ["memo[1, 2]", "memo[2, 1]"]


@pytest.mark.parametrize(("flags", "length"), [([], 2), (["--table", "best"], 3 * 6 + 1)])
def test_a_saved_file_keeps_what_its_steps_mean(tmp_path, flags, length):
    main(["trace", "--example", "knapsack", *flags, "--save", str(file := tmp_path / "k.json")])
    assert ("table" in json.loads(file.read_text(encoding="utf-8"))) == bool(flags)
    assert opened("open", file).controller.timeline.length == length


def labels(table):
    sizes = (True, len(table.rows)), (False, len(table.columns))
    return ["".join(table.label(is_row, at) or "." for at in range(n)) for is_row, n in sizes]


@pytest.mark.parametrize(
    ("start", "write"),
    [
        ("for i in range(3): t[0][i] = 1", "t[i][j] = {}"),
        ("t[0][0] = len(b[0]); t[-1][0] = len(b[-1])", "t[i][j] = {}"),
        ("t[1:] = [0], [0], [0]", "t[i].append({})"),
    ],
)
def test_an_axis_is_labelled_only_by_its_own_index(start, write):
    table = recorded(f"""\
def f(a="xyz", b="pq"):
    t = [[0] * 3 for _ in range(4)]
    {start}
    for i in range(1, 4):
        for j in range(1, 3):
            {write.format("t[i - 1][j] + (a[i - 1] < b[j - 1])")}
""").table
    assert labels(table) == [".xyz", "..." if "append" in write else ".pq"]


@pytest.mark.parametrize(
    "write",
    [
        "offer = t[i - 1] + 1\n        if offer < t[i]:\n            t[i] = offer",
        "if t[i - 1] + 1 < t[i]: t[i] = t[i - 1] + 1",
    ],
)
def test_reads_for_a_cell_that_stays_as_it_is_are_no_sources_of_the_next(write):
    table = recorded(f"""\
def f():
    t = [5, 1, 9, 2, 9]
    for i in (4, 0): print(t[i])
    for i in range(1, 5):
        {write}
""").table
    assert [*map(table.sources, range(table.writes))] == [[(0, 1)], [(0, 3)]]


def test_a_read_before_the_turn_of_a_loop_is_a_source_if_it_leads_to_the_write():
    table = recorded("""\
def f():
    reached = [False, False, True, False, False]
    for i in range(3):
        if not reached[i]:
            continue
        for jump in (2,):
            reached[i + jump] = True
""").table
    assert (table.place(0), table.sources(0)) == ((0, 4), [(0, 2)])
    source = "def f():\n t = [7, 0]\n first = t[0]\n for i in (1,):\n  t[i] = first + i"
    assert recorded(source).table.sources(0) == [(0, 0)]
    source = "def f():\n t, last = [0, 0], 0\n for i in (0, 1):\n  t[i] = last + 1\n  last = t[i]"
    assert recorded(source).table.sources(1) == [(0, 0)]


@pytest.mark.parametrize(
    "source",
    [
        """\
seen = {0: (0, 1)}
def f(n):
    if n not in seen:
        a, b = f(n - 1)
        seen[n] = b, a + b
    return seen[n]
""",
        """\
def remembering(function):
    seen = {0: 1}
    def wrapper(n):
        if n not in seen:
            seen[n] = function(n)
        return seen[n]
    return wrapper
@remembering
def f(n):
    return n * f(n - 1)
""",
    ],
    ids=["unpacked", "decorator"],
)
def test_a_memo_is_found_though_it_does_not_store_a_recursive_call_itself(source):
    (memo,) = recorded(source, "f(3)").tables
    assert memo.is_memo and [*map(memo.cell_name, memo.sources(2))] == ["seen[2]"]


def test_a_stored_table_opens_at_its_write():
    app = opened("open", ROOT / "tests" / "files" / "stored" / "table-1.json", "--trust")
    assert app.sentence == "dp[4] becomes 5, from dp[3] and dp[2]."
    assert app.controller.setup.hidden == ("add",)
