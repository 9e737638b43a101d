"""The `trace` command, and `open` with code in the file."""

import pytest
from PIL import Image

from game.cli.main import main
from tests.files.test_saved import STORED
from tests.functions.test_recording import FIB


@pytest.fixture
def fib(tmp_path):
    (file := tmp_path / "fib.py").write_text(FIB)
    return str(file)


def test_json(report, fib):
    assert report("trace", fib, "--step", 3, "fib(5)") == {
        "scene": "trace", "call": "fib(5)", "outcome": "returned", "value": "5", "error": None,
        "calls": 15, "repeated": 9, "cache_hits": 0, "max_depth": 5, "output": "",
        "step": 3, "stack": ["fib(5)", "fib(4)", "fib(3)"],
    }  # fmt: skip


def test_an_example_with_its_own_call_as_a_list(capsys):
    assert main(["trace", "--example", "factorial", "factorial(2)", "--list"]) == 0
    assert capsys.readouterr().out.splitlines() == ["factorial(2)", "  factorial(1)"]


def test_an_exception_is_a_result(report, fib):
    result = report("trace", fib, "fib('a')")
    assert (result["outcome"], result["value"], result["error"][:9]) == (
        "raised",
        None,
        "TypeError",
    )


@pytest.mark.parametrize(
    ("source", "call", "causes"),
    [
        ("def f(n):\n    print 'hello'\n", "f(1)", ["Line 2", "Python 2"]),
        ("def f(n):\n    pass\nreturn 1\n", "f(1)", ["Line 3"]),
        (FIB, "fob(1)", ["'fob'", "are: fib."]),
        (FIB, "fib(1", ["not a Python expression"]),
    ],
)
@pytest.mark.parametrize("output", ["--json", "--export"])
def test_code_that_cannot_start_exits_2(source, call, causes, output, tmp_path, capsys):
    (file := tmp_path / "a.py").write_text(source)
    flags = [output, *[str(tmp_path / "a.png")] * (output == "--export")]
    assert main(["trace", str(file), call, *flags]) == 2
    said = capsys.readouterr().err
    assert all(cause in said for cause in causes)


@pytest.mark.parametrize("output", ["--json", "--list", "--export=a.png"])
@pytest.mark.parametrize("kind", [".py", ".json"])
def test_open_runs_nothing_without_trust(kind, output, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.py").write_text(f"{FIB}open({str(tmp_path / 'ran')!r}, 'w')\nfib(2)\n")
    assert main(["trace", "a.py", "--save", "a.json"]) == 0
    assert main(["open", f"a{kind}", output]) == 2 and "--trust" in capsys.readouterr().err
    assert not (tmp_path / "ran").exists()
    assert main(["open", f"a{kind}", output, "--trust"]) == 0 and (tmp_path / "ran").exists()


def test_the_stored_file_opens_though_its_python_file_has_gone(report):
    result = report("open", STORED / "trace-1.json", "--trust")
    assert (result["value"], result["cache_hits"]) == ("8", 3)
    assert result["stack"] == ["two(3)", "two(2)"]


def test_a_gif_of_the_run(tmp_path):
    gif = tmp_path / "a.gif"
    flags = [
        "--example",
        "factorial",
        "factorial(2)",
        "--speed",
        "fast",
        "--window",
        "400x320",
        "--export",
    ]
    assert main(["trace", *flags, str(gif)]) == 0
    with Image.open(gif) as picture:
        assert picture.n_frames > 5
