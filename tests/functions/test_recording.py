"""Records code in the real child process, and compares it with what a plain tracer sees."""

import os
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from io import StringIO

import pytest

from game.student.code import OwnCode, parsed
from game.subjects.calls.model.function import FunctionSetup, FunctionTimeline, function_examples

FIB = "def fib(n):\n    if n < 2:\n        return n\n    return fib(n - 1) + fib(n - 2)\n"
CONTROL = """\
def walk(n, seen=0):
    '''Has every kind of line.'''
    while n > 2:
        n -= 1
    for i in range(n):
        if i == 1:
            continue
        elif seen > 3:
            break
        try:
            seen += walk(n - 1) // i
        except ZeroDivisionError:
            seen += 1
    return seen
"""


def recorded(source, call="", memoize=False, comparing=False, **more):
    setup = FunctionSetup(OwnCode(source, "mine.py", call=call, **more), memoize, comparing)
    (timeline := FunctionTimeline(setup, True)).compute()
    return timeline


def run_of(source, call="", **more):
    return recorded(source, call, **more).runs[0]


def labels(source, call="", **more):
    tree = run_of(source, call, **more).tree
    return ["." * each.depth + tree.label(each) for each in tree.calls()]


def traced(source, call):
    """Returns, for each step, the stack, any value returned, and the lines that run after it."""
    steps, stack, latest, names = [], [], {}, {"__name__": "mine"}
    exec(compile(source, "mine.py", "exec"), names)

    def is_another_turn(frame):
        """From Python 3.12, a tracer also reports the turns of a comprehension."""
        before, latest[frame] = latest.get(frame), frame.f_lineno
        return before == frame.f_lineno and " for " in source.splitlines()[before - 1].strip()

    def note(frame, event, value):
        code = frame.f_code
        if code.co_filename != "mine.py" or code.co_name.startswith("<"):
            return None
        if event == "call":
            stack.append(code.co_name)
            steps.append(([*stack], None, []))
        elif event == "return":
            stack.pop()
            steps.append(([*stack], repr(value), []))
        elif event == "line" and not is_another_turn(frame):
            variables = {
                name: re.sub(" object at \\w+", "", repr(each))
                for name, each in frame.f_locals.items()
            }
            steps[-1][2].append((frame.f_lineno, variables, len(printed.getvalue())))
        return note

    tracer = sys.gettrace()
    with redirect_stdout(StringIO()) as printed:
        sys.settrace(note)
        try:
            eval(call, names)
        finally:
            sys.settrace(tracer)
    return steps


CASES = {name: (each.source, each.setup.code.call) for name, each in function_examples().items()}
CASES |= {"fib": (FIB, "fib(6)"), "control": (CONTROL, "walk(4)")}


@pytest.mark.parametrize(("source", "call"), CASES.values(), ids=CASES)
def test_stacks_values_lines_variables_and_output_agree_with_a_plain_tracer(source, call):
    tree, expected = run_of(source, call).tree, traced(source, call)
    assert tree.steps == len(expected)
    for step, (stack, value, lines) in enumerate(expected, 1):
        assert [tree.function(each).name for each in tree.open_after(step)] == stack
        assert value in (None, tree.value(tree.step_call(step))) or len(value) > 50
        assert tree.counts(step).calls == sum(each[1] is None for each in expected[:step])
        stops = [tree.stop(step, line) for line in range(1, tree.stop_count(step))]
        found = [(stop.line, dict(stop.variables), stop.printed) for stop in stops]
        for (_, shown, _), (_, whole, _) in zip(found, lines, strict=True):
            for name in (name for name, text in whole.items() if len(text) > 60):  # it is cut short
                shown[name], whole[name] = shown[name][:40], whole[name][:40]
        assert found == lines


def test_arguments_are_written_as_they_were_at_the_call():
    source = "def fill(items, n):\n    items.append(n)\n    if n:\n        fill(items, n - 1)\n"
    assert labels(source, "fill([], 2)") == ["fill([], 2)", ".fill([2], 1)", "..fill([2, 1], 0)"]


@pytest.mark.parametrize(
    ("body", "label"),
    [
        ("raise ValueError", "f(<Odd>)"),
        ("while True: pass", "f(<Odd>)"),
        ("return 'x' * 10**7", f"f({'x' * 59}…)"),
        ("return '\\0\\n\\ud800'", "f(   )"),
    ],
)
def test_a_repr_that_raises_never_ends_or_is_huge_does_no_harm(body, label):
    source = f"class Odd:\n    def __repr__(self):\n        {body}\ndef f(x):\n    return 1\n"
    assert labels(source, "f(Odd())") == [label]


def test_a_huge_or_circular_value_is_short_in_the_tree_and_whole_at_the_end():
    run = run_of("def f(a, n):\n    return n\nloop = []\nloop.append(loop)\n", "f(loop, 10**5000)")
    assert len(run.tree.label(run.tree.root)) < 100 and run.ending.value == "1" + "0" * 5000


def test_a_generator_is_one_call_even_if_others_run_while_it_waits():
    source = """\
def up(n):
    if n:
        yield from up(n - 1)
        yield n
def show(x):
    return x
def main():
    next(up(1))
    return [show(a) + b for a, b in zip(up(2), up(1))]
"""
    run = run_of(source, "main()")
    depths = sorted(labels(source, "main()"))
    assert depths == sorted(
        ["main()", ".show(1)", ".up(2)", "..up(1)", "...up(0)", *[".up(1)", "..up(0)"] * 2]
    )
    assert run.ending.value == "[2]"


@pytest.mark.parametrize("way", ["@lru_cache(None)\n", "@lru_cache\n", "@cache\n"])
def test_the_hits_of_a_cache_are_calls(way):
    run = run_of(f"from functools import *\n{way}{FIB}", "fib(10), fib.cache_info()[:2]")
    assert run.tree.counts(run.steps)[:3] == (19, 8, 8) and run.ending.value == "(55, (8, 11))"


def test_an_exception_is_no_return_and_is_marked_where_it_began():
    run = run_of("def f(n):\n    return f(n - 1) if n else 1 / n\n", "f(2)")
    marks = [(run.tree.has_raised(each), run.tree.is_origin(each)) for each in run.tree.calls()]
    assert marks == [(True, False), (True, False), (True, True)]
    assert run.ending[:4] == ("raised", None, "ZeroDivisionError: division by zero", 2)


def test_recording_goes_on_after_a_recursion_error_that_is_caught():
    source = "def f(n):\n    try:\n        return f(n + 1)\n    except:\n        return g(n)\n"
    run = run_of(source + "def g(n):\n    return n\n", "f(1)")
    assert (run.ending.value, run.tree.max_depth, run.steps) == ("998", 999, 2000)


def test_a_raised_recursion_limit_is_obeyed():
    source = "import sys\nsys.setrecursionlimit(10**6)\ndef f(n):\n    return n and 1 + f(n - 1)\n"
    assert run_of(source, "f(30_000)").ending.value == "30000"


def test_methods_nested_helpers_and_mutual_recursion():
    source = """\
class Solution:
    def parity(self, n: List[int]) -> Optional[bool]:
        def even(k):
            return k == 0 or odd(k - 1)
        def odd(k):
            return k != 0 and even(k - 1)
        return even(n)
"""
    assert labels(source, "Solution().parity(1)") == ["parity(1)", ".even(1)", "..odd(0)"]


def test_a_script_shows_its_largest_call():
    run = run_of(FIB + "print(fib(2), fib(5), fib(3))\ninput('Press Enter')\n")
    assert (run.tree.label(run.tree.root), run.tree.counts(99)[:2]) == ("fib(5)", (15, 9))
    assert (run.ending.value, run.recording.output) == ("5", "1 5 2\nPress Enter")
    assert run_of(FIB + "print(fib(int(input())))", input="6\n").ending.value == "8"


def test_a_call_loads_what_it_needs_and_passes_over_the_rest():
    source = """\
import not_installed
memo = {}
def count(n):
    if n not in memo:
        memo[n] = 1 + (n and count(n - 1))
    return memo[n]
def build(n):
    return list(range(n))
n = int(input())
while True: pass
result = count(50)
print(count(60))
if __name__ == "__main__":
    items = build(2)
"""
    assert labels(source, "count(len(items))") == ["count(2)", ".count(1)", "..count(0)"]


def test_it_runs_in_its_own_folder_and_nothing_reaches_the_channel(tmp_path, monkeypatch):
    monkeypatch.setenv("DISPLAY", ":99")
    (tmp_path / "game.py").write_text("ANSWER = 42")
    source = """\
import os, sys, game
def f():
    os.write(1, b'{"end": {"outcome": "limit"}}\\n')
    print('{"end": 1}', file=sys.__stdout__, flush=True)
    return game.ANSWER, os.listdir(), os.environ.get("DISPLAY"), os.read(0, 9)
"""
    assert (
        run_of(source, "f()", file=tmp_path / "mine.py").ending.value
        == "(42, ['game.py'], None, b'')"
    )
    assert [each.name for each in tmp_path.iterdir()] == ["game.py"]


@pytest.mark.parametrize(
    ("body", "limit", "seconds"),
    [
        ("while True: pass", "time", 2),
        ("10**10**10", "time", 2),
        ("__import__('time').sleep(99)", "time", 2),
        ("while True: print('x' * 9999)", "output", 60),
        ("while True: f(0)", "calls", 60),
        pytest.param(
            "b'x' * 2**31",
            "memory",
            60,
            marks=pytest.mark.skipif(sys.platform != "linux", reason="It may not be enforced."),
        ),
    ],
)
def test_past_a_limit_the_run_so_far_is_kept_whatever_the_code_catches(body, limit, seconds):
    guarded = "def f(n):\n  while n:\n    try:\n      g(n)\n    except:\n      pass\n"
    timeline = recorded(f"{guarded}def g(n):\n  {body}\n", "f(1)", seconds=seconds)
    (run,) = timeline.runs
    assert (run.ending.limit, run.tree.label(run.tree.step_call(2))) == (limit, "g(1)")
    assert re.search("stopped at the (time )?limit of", timeline.failure)
    assert len(run.recording.labels) <= 200_000


def test_the_process_has_our_packages_and_no_launcher_stands_between_us():
    source = "import os, sys, numpy\ndef f():\n    print(os.getppid(), sys.prefix, end='')\n"
    assert run_of(source, "f()").recording.output == f"{os.getpid()} {sys.prefix}"


def test_a_process_that_dies_is_reported():
    timeline = recorded("import os\ndef f():\n    os._exit(3)\n", "f()")
    assert timeline.length == 1 and "stopped unexpectedly" in timeline.failure


def test_remembering_counts_as_functools_does():
    timeline = recorded(FIB, "fib(20)", comparing=True)
    assert [each[::2] for each in timeline.state(timeline.length)] == [(21891, 0), (39, 18)]


@pytest.mark.parametrize(
    ("source", "call", "reason"),
    [
        ("def f(a):\n    return a.pop() + f(a) if a else 0", "f([1, 2])", "changes its arguments"),
        ("def f(n):\n    if n:\n        f(n - 1); print(n); f(n - 1)", "f(3)", "without returning"),
        ("def f(n):\n    if n:\n        yield from f(n - 1)", "list(f(3))", "generator"),
        (
            "t = 0\ndef f(n):\n  global t\n  t += 1\n  return f(n - 1) + f(n - 1) if n else t",
            "f(3)",
            "would be different",
        ),
    ],
)
def test_a_cache_that_would_change_the_run_is_not_used_and_says_why(source, call, reason):
    timeline = recorded(source, call, memoize=True)
    assert reason in timeline.why_no_cache and timeline.runs == [timeline.plain]


def test_threads_can_parse_at_once_while_garbage_is_collected():
    def parse_many(depth, left=None):
        """The fault shows only between threads whose stacks differ in depth."""
        if left != 0:
            return parse_many(depth, (left or 5 * depth + 1) - 1)
        for number in range(20):
            Yielding()
            tree = parsed(f"x = {depth, number}\n" + "y = [[(1, 2)]]\n" * 200)
        return len(tree.body)

    class Yielding:
        def __init__(self):
            self.cycle = self

        def __del__(self):
            time.sleep(0.001)

    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(parse_many, (0, 1))) == [201, 201]
