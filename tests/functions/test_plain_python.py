"""A script prints and raises under Stepwell what it does under `python FILE` in its folder."""

import json
import os
import random
import re
import subprocess
import sys

import pytest

from game.cli.main import main

TYPED = "3\n4 5\nété\n"
BESIDE = {
    "input.txt": "7\n8\n",
    "queue.py": "WHOSE = 'mine'\n",
    "helper.py": "def twice(n):\n    return 2 * n\n",
}
# In each, N is a small number and F is a recursive function.
FUNCTIONS = [
    "def F(n):\n    return 1 if n < 2 else n * F(n - 1)",
    "F = lambda n: n if n < 2 else F(n - 1) + F(n - 2)",
    "import functools\n@functools.cache\ndef F(n):\n    return n and F(n - 1) + 2",
    "from functools import lru_cache\nF = lru_cache(None)(lambda n: n and F(n - 1) + n)",
    "calls = 0\ndef F(n):\n    global calls\n    calls += 1\n    return F(n - 1) if n else calls",
    "def make(k):\n    def go(n):\n        return go(n - 1) + k if n else 0\n    return go\nF = make(N)",
    "def F(n: int, *, by: 'list[int]' = ()) -> int:\n    '''Counts.'''\n    print(n, end=' ')\n    return n and F(n - 1)",
    "class A:\n    @classmethod\n    def of(cls, n):\n        return n and cls.of(n - 1) - 1\nF = A.of",
]  # fmt: skip
STEPS = [
    "print(F(N))",
    "print(F(N), 'é∑', sep='|', end='')",
    "sys.stdout.reconfigure(line_buffering=True); print(sys.stdout.encoding, sys.stdout.fileno())",
    "sys.stdout.buffer.write(b'%d\\xc3\\xa9\\n' % F(N))",
    "import os; os.write(1, b'straight\\n')",
    "print(F(N), file=sys.stderr); sys.stderr.buffer.flush()",
    "with open(1, 'w', closefd=False) as out:\n    print(F(N), file=out)",
    "print(repr(sys.stdin.readline()))",
    "print(repr(input('? ')))",
    "print(open(0, closefd=False).read().split())",
    "print(sys.stdin.buffer.read())",
    "print(F(int(open('input.txt').readline())))",
    "from pathlib import Path; print(Path(__file__).name, Path(__file__).resolve().parent == Path.cwd())",
    "import helper, queue; print(helper.twice(N), queue.WHOSE)",
    "print(__name__, sys.argv, __doc__)",
    "import threading; threading.stack_size(1 << 26)\nt = threading.Thread(target=lambda: print(F(N))); t.start(); t.join()",
    "import atexit; atexit.register(print, 'bye', N)",
    "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)",
    "def typed(a: int, b: list[str]) -> None: ...\nprint(typed.__annotations__)",
    "import dataclasses\n@dataclasses.dataclass\nclass P:\n    x: int = N\nprint(P(), dataclasses.fields(P)[0].type)",
    "sys.set_int_max_str_digits(700); F(N); print(sys.get_int_max_str_digits())",
    "def up(n):\n    if n:\n        yield from up(n - 1)\n        yield n\nprint(up(N).__name__, *up(N))",
    "def deep(n):\n    return deep(n + 1)\ntry:\n    deep(0)\nexcept RecursionError:\n    print(sys.getrecursionlimit())",
    "for i in range(N):\n    try:\n        if i % 2:\n            continue\n    finally:\n        print(i)\nelse:\n    print('all')",
    "print({'a', 'b', 'cd', str(N)})",
    "import subprocess; subprocess.run([sys.executable, '-c', 'print(N)'], stdin=subprocess.DEVNULL)",
]  # fmt: skip
ENDINGS = [
    "",
    "sys.exit()",
    "sys.exit('bad input')",
    "exit(N)",
    "1 / 0",
    "F('a')",
    "print(missing)",
    "raise KeyError(F(N))",
    "def late(n: Missing): ...\nlate.__annotations__",
    "F(N); print(len(str(10**5000)))",
    "import threading; threading.Thread(target=lambda: print(F(N))).start()",
    "import threading; threading.Thread(target=lambda: [][F(N)]).start()",
    "sys.stdout = open(1, 'w'); print(F(N))",
]
SCRIPTS = 78


def script(seed):
    """Every step and every ending comes up, whatever the dice give."""
    dice = random.Random(seed)
    steps = [*dice.sample(STEPS, 3), STEPS[seed % len(STEPS)]]
    dice.shuffle(steps)
    parts = [
        "'''Mine.'''\nimport sys",
        dice.choice(FUNCTIONS),
        *steps,
        ENDINGS[seed % len(ENDINGS)],
    ]
    return re.sub(r"\bN\b", lambda _name: str(dice.randint(1, 6)), "\n".join(parts)) + "\npass\n"


def plain_python(file):
    """Returns what it prints, and the last line of its complaint if it has one."""
    with (file.parent / "typed").open("w+b") as typed:
        typed.write(TYPED.encode())
        typed.seek(0)
        done = subprocess.run(
            [sys.executable, "-u", "-B", "-X", "utf8", file.name],
            cwd=file.parent,
            stdin=typed,
            capture_output=True,
            env=os.environ | {"PYTHONHASHSEED": "0"},
        )
    said = done.stderr.decode().splitlines() or [""]
    if any(line.startswith("Traceback") for line in said):
        error = said[-1].partition(". Did you mean")[0]
    elif done.returncode:
        error = f"SystemExit: {said[-1] if said[-1] == 'bad input' else done.returncode}"
    else:
        error = None
    return done.stdout.decode().replace("\r\n", "\n"), error


@pytest.fixture
def trace(tmp_path, capsys):
    def run(source, *words, name="mine.py", status=0):
        (file := tmp_path / name).write_bytes(
            source if isinstance(source, bytes) else source.encode()
        )
        assert main(["trace", str(file), *words, "--json"]) == status
        out, run.notes = capsys.readouterr()
        return json.loads(out) if out else None

    return run


@pytest.mark.parametrize("seed", range(SCRIPTS))
def test_a_seeded_script_prints_and_raises_the_same(seed, trace, tmp_path):
    for name, text in BESIDE.items():
        (tmp_path / name).write_text(text)
    result = trace(script(seed), "--input", TYPED)
    output, error = plain_python(tmp_path / "mine.py")
    assert (result["output"], result["error"]) == (output, error), script(seed)
    assert result["outcome"] == ("raised" if error else "returned")


FACTORIAL = "def f(n):\n    return n * f(n - 1) if n else 1\n"


def test_an_error_after_the_call_is_not_the_calls(trace):
    result = trace(f"{FACTORIAL}f(4)\n1 / 0\n")
    assert (result["call"], result["value"], result["call_returned"]) == ("f(4)", "24", True)
    assert (result["outcome"], result["line"]) == ("raised", 4)
    assert "call_returned" not in trace(f"{FACTORIAL}f('4')\n")


@pytest.mark.parametrize(
    "start", ["Thread(target=main).start()", "def run():\n t = Thread(target=main); t.start(); t.join()\nrun()"]
)  # fmt: skip
def test_a_thread_that_is_started_for_its_stack_is_recorded(trace, start):
    source = f"""\
import sys, threading
from threading import Thread
sys.setrecursionlimit(10**6)
threading.stack_size(2**30)
def down(n):
    return n and 1 + down(n - 1)
def main():
    print(down(30_000))
{start}
"""
    result = trace(source)
    assert (result["output"], result["calls"]) == ("30000\n", 30_002 + ("run" in start))


def test_a_generator_is_run_to_its_end_and_that_is_said(trace):
    result = trace(
        "def walk(n):\n    if n:\n        yield from walk(n - 1)\n        yield n\n", "walk(3)"
    )
    assert (result["value"], result["calls"], result["generator"]) == ("[1, 2, 3]", 4, True)
    assert "ran it to its end" in trace.notes


@pytest.mark.parametrize(
    "form", ["fib = {}", "fib: object = {}", "one, fib, two = 1, {}, lambda: 2"]
)
def test_a_lambda_with_a_name_is_a_function(trace, form):
    source = form.format("lambda n: n if n < 2 else fib(n - 1) + fib(n - 2)")
    result = trace(source, "fib(5)", "--step", "2")
    assert (result["calls"], result["repeated"], result["stack"]) == (15, 9, ["fib(5)", "fib(4)"])


@pytest.mark.parametrize(("second", "repeated"), [(3, 0), (2, 3)])
def test_two_closures_repeat_each_other_only_if_they_captured_the_same(trace, second, repeated):
    source = """\
def make(k):
    def power(n):
        return k * power(n - 1) if n else 1
    return power
def both(a, b):
    return a(2) + b(2)
"""
    assert trace(source, f"both(make(2), make({second}))")["repeated"] == repeated


def test_a_global_that_is_only_added_to_is_loaded_once(trace):
    source = "count = 0\ndef f(n):\n    global count\n    count += 1\n    return f(n - 1) if n else count\n"
    assert trace(f"{source}count += f(9)\n", "f(2)")["value"] == "3"


def test_a_call_reads_the_annotations_that_have_a_meaning(trace):
    source = "def f(n: int, m: List[int] = ()):\n    return f.__annotations__\n"
    assert trace(source, "f(1)")["value"] == "{'n': <class 'int'>, 'm': 'List[int]'}"


def test_a_coding_line_is_obeyed_and_kept(trace, tmp_path):
    source = "# coding: latin-1\nprint('Ã©')\n".encode("latin-1")  # which is also UTF-8, for é
    assert trace(source, "--save", str(tmp_path / "copy.py"))["output"] == "Ã©\n"
    assert (tmp_path / "copy.py").read_bytes() == source
    assert trace(b"print('\xe9')\n", status=2) is None and "UTF-8" in trace.notes


@pytest.mark.parametrize("call", [[], ["f(2)"]])
def test_turtle_is_said_to_have_no_display(trace, call):
    if sys.platform != "linux":
        pytest.skip("A window can open here.")
    result = trace("import turtle\nt = turtle.Turtle()\ndef f(n):\n    t.forward(n)\nf(1)\n", *call)
    assert result["line"] in (1, 2) and "NameError" not in result["error"]
    assert "no display" in trace.notes


def test_a_name_that_a_failed_line_would_have_given_is_blamed_on_that_line(trace):
    result = trace("import absent\nsize = absent.SIZE\ndef f():\n    return size\n", "f()")
    assert (result["line"], result["error"]) == (1, "ModuleNotFoundError: No module named 'absent'")


def test_a_notebook_runs_its_code_cells(trace):
    def cell(kind, text):
        return {"cell_type": kind, "source": text.splitlines(keepends=True)}

    cells = [
        cell("markdown", "# Not code"),
        cell("code", f"%matplotlib inline\n!ls\n{FACTORIAL}"),
        cell("code", "%%bash\necho no"),
        cell("code", "print(f(4)\n% 5)"),
    ]
    result = trace(json.dumps({"cells": cells, "nbformat": 4}), name="a.ipynb")
    assert (result["call"], result["output"]) == ("f(4)", "4\n")
    assert trace("{}", name="a.ipynb", status=2) is None and "notebook" in trace.notes


def test_a_file_that_is_left_open_is_written(trace, tmp_path):
    trace("out = open('out.txt', 'w')\nout.write('all of it')\n")
    assert (tmp_path / "out.txt").read_text() == "all of it"


def test_a_flood_that_passes_by_print_is_stopped(trace):
    assert trace("import os\nwhile True: os.write(1, bytes(9999))")["limit"] == "output"


def test_a_lambda_that_is_assigned_with_more_keeps_its_meaning(trace):
    source = "f: int = lambda: 1\nf, g = lambda: 2, f\nf, h = lambda: 3, lambda old=f: old()"
    result = trace(source, "[f(), g(), h(), __annotations__['f'] is int]")
    assert result["value"] == "[3, 1, 2, True]"
