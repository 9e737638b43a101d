"""`stepwell check function`: planted mistakes are caught, and right functions are not accused."""

import ast
import contextlib
import io
import json
import random
import sys

import pytest

from game.cli.links import read_link
from game.cli.main import main
from game.core.errors import InputError
from game.subjects.calls.model.function import function_examples

WAYS = "def ways(n):\n    return 1 if n < 2 else ways(n - 1) + ways(n - 2)\n"
WRONG_WAYS = WAYS.replace("return 1", "return n")


@pytest.fixture
def check(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(sources, solution=None, *flags):
        (tmp_path / "class").mkdir(exist_ok=True)
        for old in (tmp_path / "class").iterdir():
            old.unlink()
        for number, source in enumerate([sources] if isinstance(sources, str) else sources):
            (tmp_path / "class" / f"{number:03}.py").write_text(source)
        if solution:
            (tmp_path / "solution.py").write_text(solution)
            flags = "--against", "solution.py", *flags
        run.status = main(["check", "function", "class", *flags, "--time-limit", "60", "--json"])
        return json.loads(capsys.readouterr().out)["files"]

    return run


def test_the_smallest_wrong_call_is_reported(check):
    right, wrong = check([WAYS, WRONG_WAYS], WAYS, "--call", "ways(4)")
    assert (right["verdict"], wrong["fault"], check.status) == ("passed", "wrong-value", 1)
    assert wrong["counterexample"] == {"call": "ways(0)", "expected": "1", "got": "0"}


def test_an_endless_recursion_is_placed_at_its_call(check):
    source = "def ways(n):\n if n == 0.5:\n  return 1\n return ways(n - 1)"
    (row,) = check(source, WAYS, "--call", "ways(4)")
    assert "Line 4 raised RecursionError" in row["message"]


def test_a_solution_in_the_folder_is_no_student_and_needs_a_call(tmp_path, capsys):
    for name, source in {"ann": WAYS, "bob": WRONG_WAYS, "key": WAYS}.items():
        (tmp_path / f"{name}.py").write_text(source)
    words = ["check", "function", str(tmp_path), "--against", str(tmp_path / "key.py")]
    assert main(words) == 2 and "Give --call" in capsys.readouterr().err
    assert main([*words, "--call", "ways(4)"]) == 1 and "1 of 2 passed" in capsys.readouterr().err


# Each is a solution, a call, and right functions that are written in other ways.
RIGHT = {
    "memos, loops and helpers": (WAYS.replace("ways", "f"), "f(6)", [
        "def f(n, memo={}):\n if n not in memo: memo[n] = 1 if n < 2 else f(n-1) + f(n-2)\n return memo[n]",
        "def f(n):\n return 0 if n < 0 else 1 if n == 0 else f(n-1) + f(n-2)",
        "def f(steps, a=1, b=1):\n print(steps)\n return a if steps == 0 else f(steps-1, b, a+b)",
        "def f(n):\n def f(k, a, b):\n  return f(k-1, b, a+b) if k else a\n return f(n, 1, 1)",
        "from functools import cache\n@cache\ndef f(n):\n return 1 if n < 2 else f(n-1) + f(n-2)\nprint(f(int(input())))",
        "class Solution:\n def f(self, n):\n  return 1 if n < 2 else self.f(n-1) + self.f(n-2)",
        "f = lambda n: 1 if n < 2 else f(n-1) + f(n-2)",
    ]),
    "a zero that the solution never meets": ("def f(n):\n return n if n < 3 else f(n-1) + f(n-2)", "f(5)", [WAYS.replace("ways", "f")]),
    "a slower way": ("def f(n):\n a = b = 1\n for _ in range(n): a, b = b, a + b\n return a", "f(25)", [WAYS.replace("ways", "f")]),
    "changed arguments": ("def f(xs):\n return xs.pop() + f(xs) if xs else 0", "f([3, 1, 2])", [
        "def f(xs):\n return sum(xs)",
        "def f(xs):\n return xs.pop(0) + f(xs) if xs else 0",
    ]),
    "an empty list": ("def f(xs):\n return max(xs, default=None)", "f([3, 1, 2])", [
        "def f(xs):\n return xs[0] if len(xs) == 1 else max(xs[0], f(xs[1:]))",
    ]),
    "floats": ("def f(x, n):\n return x ** n", "f(1.1, 9)", ["def f(x, n):\n return x * f(x, n-1) if n else 1"]),
    "generators": ("def f(n):\n return list(range(n))", "f(4)", ["def f(n):\n if n:\n  yield from f(n-1)\n  yield n-1"]),
    "a sorted list and its bounds": (
        "def f(xs, x, low, high):\n return xs.index(x) if x in xs else -1", "f([1, 3, 5, 8], 5, 0, 3)",
        ["def f(xs, x, i, j):\n if i > j: return -1\n m = (i+j) // 2\n"
         " return m if xs[m] == x else f(xs, x, m+1, j) if xs[m] < x else f(xs, x, i, m-1)"],
    ),
    "no coin of 0": (
        "def f(n, coins):\n t = [1] + [0] * n\n for c in coins:\n  for i in range(c, n+1): t[i] += t[i-c]\n return t[n]", "f(6, [1, 2, 5])",
        ["def f(n, cs):\n return 1 if n == 0 else 0 if n < 0 or not cs else f(n - cs[0], cs) + f(n, cs[1:])"],
    ),
    "k of n": ("from math import comb\ndef f(n, k):\n return comb(n, k)", "f(5, 2)", [
        "def f(n, k):\n return 1 if k in (0, n) else f(n-1, k-1) + f(n-1, k)",
    ]),
    "a tie": ("def f(xs):\n return xs.index(max(xs))", "f([3, 9, 2])", ["def f(xs):\n return max((x, i) for i, x in enumerate(xs))[1]"]),
    "a point": ("def f(p):\n return sum(p)", "f((3, 1))", ["def f(p):\n x, y = p\n return x + y"]),
    "nested lists": ("def f(x):\n return sum(map(f, x)) if isinstance(x, list) else x", "f([1, [2, [3, 4]], 5])", [
        "def f(xs):\n return sum(f(x) if isinstance(x, list) else x for x in xs)",
    ]),
    "another way to say that there is no answer": ("def f(xs, x):\n return xs.index(x) if x in xs else -1", "f([4, 2, 7], 2)", [
        "def f(xs, x):\n return xs.index(x) if x in xs else None",
    ]),
    "a triangle": ("def f(t):\n return sum(row[-1] for row in t)", "f([[2], [4, 3], [6, 5, 7]])", [
        "def f(t):\n return sum(row[i] for i, row in enumerate(t))",
    ]),
    "a sorted matrix": ("def f(m):\n return max(map(max, m))", "f([[1, 4, 7], [2, 5, 8]])", ["def f(m):\n return m[-1][-1]"]),
    "intervals": ("def f(m):\n return sum(abs(b - a) for a, b in m)", "f([[5, 6], [1, 3], [2, 9]])", ["def f(m):\n return sum(b - a for a, b in m)"]),
    "in place": ("def f(xs):\n xs.sort()", "f([3, 1, 2])", ["def f(xs):\n xs[:] = sorted(xs)\n return xs"]),
    "objects": (
        "class N:\n def __init__(s, rest=None): s.rest = rest\ndef f(n):\n return 1 + f(n.rest) if n else 0", "f(N(N()))",
        ["class N:\n def __init__(s, tail=None): s.tail = tail\ndef f(n):\n return 1 + f(n.tail) if isinstance(n, N) else 0"],
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_function_is_not_accused(check, name):
    solution, call, sources = RIGHT[name]
    rows = check(sources, solution, "--call", call)
    assert [row["message"] for row in rows if row["verdict"] != "passed"] == []


@pytest.mark.parametrize(
    ("source", "flags", "verdict", "fault"),
    [
        ("def ways(n):\n return ways(n - 1)", [], "failed", "raised"),
        ("def ways(n):\n while True: print('x' * 999)", [], "failed", "over-limit"),
        ("import os\ndef ways(n):\n os._exit(1)", [], "failed", "raised"),
        ("def ways(n):\n return [1, 1, 2, 3, 5, 8, 13][n]", [], "passed", None),
        ("def ways(n):\n return [1, 1, 2, 3, 5, 8, 13][n]", ["--recursive"], "failed", "not-recursive"),
        (f"{WAYS.replace('ways', 'go')}def ways(n):\n return go(n)", ["--recursive"], "passed", None),
        ("def ways(n):\n return [1, 1, 2, 3, 5][n]", [], "failed", "raised"),
        ("def ways(n, memo):\n return 1", [], "unrecognised", None),
        ("def other(n):\n return 1", [], "unrecognised", None),
        ("import absent\ndef ways(n):\n return absent.f(n)", [], "unreadable", None),
    ],
)  # fmt: skip
def test_a_verdict(check, source, flags, verdict, fault):
    (row,) = check(source, WAYS, "--call", "ways(4)", *flags)
    assert (row["verdict"], row["fault"]) == (verdict, fault)


@pytest.mark.parametrize(
    "start", ["from parts import add\ndef ways(n):", "def ways(n):\n from parts import add"]
)
def test_each_program_imports_the_files_beside_itself(start, tmp_path, capsys):
    source = f"{start}\n return 1 if n < 2 else add(ways(n - 1), ways(n - 2))"
    for folder, sign in ("teacher", "+"), ("right", "+"), ("wrong", "*"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "parts.py").write_text(f"def add(a, b):\n return a {sign} b")
        (tmp_path / folder / "ways.py").write_text(source)
    solution, *files = (str(tmp_path / each / "ways.py") for each in ("teacher", "right", "wrong"))
    main(["check", "function", *files, "--against", solution, "--call", "ways(4)", "--json"])
    right, wrong = json.loads(capsys.readouterr().out)["files"]
    assert right["verdict"] == "passed"
    assert wrong["counterexample"] == {"call": "ways(2)", "expected": "2", "got": "1"}


METHOD = (
    "class Solution:\n def ways(self, n):\n  return 1 if n < 2 else self.ways(n-1) + self.ways(n-2)"
)


@pytest.mark.parametrize(
    ("source", "solution", "calls", "verdict", "said"),
    [
        (WAYS, METHOD, ["ways(4)"], "passed", "agrees"),
        (METHOD, WAYS, ["Solution().ways(4)"], "passed", "agrees"),
        (WAYS, WAYS, ["ways(4)", "ways('x')"], "passed", "fails on ways('x')"),
        (WAYS, WAYS, ["ways(4, 5)"], "unrecognised", "but 2 were given"),
        (WAYS, "import absent\ndef ways(n):\n return absent.f(n)", ["ways(4)"], "unrecognised", "No module named 'absent'"),
        ("def ways(n, memo):\n return 1", WAYS, ["ways(4)"], "unrecognised", "ways(n, memo)"),
    ],
)  # fmt: skip
def test_a_call_is_used_or_the_reason_is_given(check, source, solution, calls, verdict, said):
    (row,) = check(source, solution, *(f"--call={each}" for each in calls))
    assert row["verdict"] == verdict and said in row["message"]


def test_a_misspelt_call_is_refused(tmp_path, capsys):
    (file := tmp_path / "a.py").write_text(WAYS)
    words = ["check", "function", str(file), "--against", str(file), "--call", "ways(4)"]
    assert main([*words, "--call", "way(3)"]) == 2
    assert "no function called way." in capsys.readouterr().err


@pytest.mark.parametrize(
    ("solution", "wrong", "call"),
    [
        ("abs(x)", "-x", "f(-3)"),
        ("x[0][0] * x[-1][-1]", "x[-1][-1]", "f([[1, 2], [3, 4]])"),
        ("max(map(max, x))", "max(x[-1])", "f([[1, 3, 1], [1, 5, 1]])"),
        ("-1 if x > 2 else x", "None if x > 2 else x", "f(3)"),
    ],
)
def test_a_mistake_near_the_example_is_found(check, solution, wrong, call):
    sources = [f"def f(x):\n return {each}" for each in (solution, wrong)]
    rows = check(sources, sources[0], "--call", call)
    assert [row["verdict"] for row in rows] == ["passed", "failed"]


def test_arguments_in_another_order_are_no_mistake(check):
    source = "def f(xs, n):\n return sum(xs) * n"
    solution = source.replace("xs, n", "n, xs")
    right, wrong = check([source, source.replace("* n", "+ n")], solution, "--call", "f(2, [3, 1])")
    assert right["verdict"] == "unrecognised" and "f([3, 1], 2)" in right["message"]
    assert wrong["verdict"] == "failed"


def test_a_fault_on_zero_alone_says_so(check):
    rows = check([WAYS.replace("1 if n < 2", "n if n < 3"), WRONG_WAYS], WAYS, "--call", "ways(4)")
    assert [row["counterexample"]["call"] for row in rows] == ["ways(0)", "ways(0)"]
    assert ["only on calls with a zero" in row["message"] for row in rows] == [True, False]


def test_a_doubtful_call_that_nothing_leads_to_is_not_the_counterexample(check):
    (row,) = check("def f(xs):\n return 7", "def f(xs):\n return sum(xs)", "--call", "f([3, 1])")
    assert row["counterexample"]["call"] in [f"f([{each}])" for each in range(1, 6)]


SUBSETS = (
    "def f(xs):\n DOC\n return [r + s for s in f(xs[1:]) for r in ([], xs[:1])] if xs else [[]]"
)


@pytest.mark.parametrize(
    ("name", "doc", "answer", "verdict"),
    [
        ("subsets", "", "found[::-1]", "passed"),
        ("subsets", "", "[each[::-1] for each in found]", "passed"),
        ("subsets", "", "found[:1] + found[:-1]", "failed"),
        ("subsets", "Returns them in order.", "found[::-1]", "failed"),
        ("permutations", "", "found[::-1]", "passed"),
        ("permutations", "", "[each[::-1] for each in found]", "failed"),
        ("moves", "", "found[::-1]", "failed"),
        ("moves", "Any order will do.", "found[::-1]", "passed"),
    ],
)
def test_a_list_of_all_possibilities_may_have_its_own_order(check, name, doc, answer, verdict):
    source = f"{SUBSETS.replace('DOC', 'pass')}\ndef {name}(xs):\n found = f(xs)\n return {answer}"
    solution = SUBSETS.replace("f(", f"{name}(").replace("DOC", repr(doc))
    (row,) = check(source, solution, "--call", f"{name}([3, 1, 2])")
    assert (row["verdict"], "another order" in row["message"]) == (verdict, verdict == "passed")


def test_one_permutation_keeps_its_order(check):
    solution = "def next_permutation(xs):\n return xs[::-1]"
    (row,) = check(solution.replace("::-1", ":"), solution, "--call", "next_permutation([1, 2])")
    assert row["verdict"] == "failed"


OWN_EXAMPLES = '''
def half(n):
    """
    >>> x = 0.6
    >>> half(x) + half(0.6) * 2
    0.9
    >>> half("a")
    Traceback (most recent call last):
    TypeError: in other words
    >>> half(1)  # doctest: +SKIP
    7
    """
    return n / 2

def double(n):
    return n + 2

def untested():
    pass

if __name__ == "__main__":
    n = int(input())
    assert double(n) == 7
    assert double(10) == 20
    assert double(2) == 4
    assert 6 == double(3)
'''


def test_each_function_with_examples_has_a_row(check):
    half, double, none = check([OWN_EXAMPLES, WAYS])
    assert (half["function"], half["verdict"], half["cases"]) == ("half", "passed", 2)
    assert double["counterexample"] == {"call": "double(3)", "expected": "6", "got": "5"}
    assert none["verdict"] == "unrecognised"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("function a.py --call f(1)", "Add --against"),
        ("search a.py --recursive", "is for a function"),
        ("function a.py --against a.py --call f(", "not a Python expression"),
    ],
)
def test_flags_that_do_not_fit_are_refused(words, said, capsys):
    assert main(["check", *words.split()]) == 2 and said in capsys.readouterr().err


def test_a_link_cannot_check():
    with pytest.raises(InputError, match="can’t use check"):
        read_link("check+function+a.py")


SWAPS = {
    ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.FloorDiv: ast.Mod, ast.Or: ast.And,
    ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.Eq: ast.NotEq,
}  # fmt: skip
# What plain Python judges a planted mistake on. They were written without regard to the checker.
LISTS = [[random.Random(n * 9 + i).randrange(9) for i in range(n % 8)] for n in range(40)]
WORDS = [("abcde"[:n],) for n in range(6)]
INPUTS = {
    "factorial": [(n,) for n in range(9)],
    "binary-search": [(sorted({*each}), n) for each in LISTS for n in range(9)],
    "merge-sort": [(each,) for each in LISTS],
    "quicksort": [(each,) for each in LISTS],
    "subsets": WORDS,
    "permutations": WORDS,
    "partitions": [(n, m) for n in range(8) for m in range(8)],
    "coin-change": [(n, coins) for n in range(9) for coins in ([1, 3, 4], [2, 5], [3], [])],
    "n-queens": [(n,) for n in range(7)],
    "hanoi": [(n, *"ABC") for n in range(1, 6)],
}


def mutant(source, chance):
    tree = ast.parse(source)
    function = next(each for each in tree.body if isinstance(each, ast.FunctionDef))
    names = [each.arg for each in function.args.args]
    match node := chance.choice(list(ast.walk(function))):
        case ast.Constant(bool(value)):
            node.value = not value
        case ast.Constant(int(value)):
            node.value = value + chance.choice([-1, 1])
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in SWAPS:
            node.op = SWAPS[type(op)]()
        case ast.Compare(ops=[op]) if type(op) in SWAPS:
            node.ops = [SWAPS[type(op)]()]
        case ast.Name(name, ast.Load()) if name in names:
            node.id = chance.choice(names)
    return ast.unparse(tree)


def plain_results(source, name, inputs):
    def count(*_event):
        if next(lines, None) is None:
            raise TimeoutError
        return count

    names, before = {"__name__": "plain"}, sys.gettrace()
    exec(source, names)
    for arguments in inputs:
        lines, printed = iter(range(200_000)), io.StringIO()
        try:
            sys.settrace(count)
            with contextlib.redirect_stdout(printed):
                result = names[name](*arguments), printed.getvalue()
        except Exception as error:
            result = type(error)
        finally:
            sys.settrace(before)
        yield result


def test_nine_in_ten_planted_mistakes_are_caught_with_a_small_call(check):
    rows = []
    for name, inputs in INPUTS.items():
        example, chance = function_examples()[name], random.Random(name)
        function = example.setup.code.call.partition("(")[0]
        right = list(plain_results(example.source, function, inputs))
        mutants = [*dict.fromkeys(mutant(example.source, chance) for _try in range(60))][:9]
        wrong = [
            each
            for each in mutants
            if any(
                a != b for a, b in zip(plain_results(each, function, inputs), right, strict=True)
            )
        ]
        same, *found = check([example.source, *wrong], example.source)
        assert same["verdict"] == "passed"
        rows += found
    calls = [row["counterexample"]["call"] for row in rows if row["verdict"] == "failed"]
    assert len(rows) >= 45 and len(calls) >= 0.9 * len(rows)
    assert max(map(len, calls)) <= 30
