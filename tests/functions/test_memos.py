"""A memo that is written by hand counts, and labels show what changes."""

from functools import cache

import pytest

from game.core.document import document_json, parse_document
from tests.driver import Driver

MEMOS = {
    "argument": """
def fib(n, memo=None):
    if memo is None:
        memo = {}
    if n in memo:
        return memo[n]
    memo[n] = n if n < 2 else fib(n - 1, memo) + fib(n - 2, memo=memo)
    return memo[n]
""",
    "default, on one line": """
def fib(n, seen={}):
    if n not in seen: seen[n] = n if n < 2 else fib(n - 1) + fib(n - 2)
    return seen[n]
""",
    "global list": """
table = [-1] * 20
def fib(n):
    if table[n] != -1:
        return table[n]
    result = n if n < 2 else fib(n - 1) + fib(n - 2)
    table[n] = result
    return result
""",
    "attribute and get": """
class Solver:
    def __init__(self):
        self.known = {}
    def fib(self, n):
        found = self.known.get(n)
        if found is None:
            found = self.known[n] = n if n < 2 else self.fib(n - 1) + self.fib(n - 2)
        return found
fib = Solver().fib
""",
    "try": """
known = {}
def fib(n):
    try:
        return known[n]
    except KeyError:
        known[n] = n if n < 2 else fib(n - 1) + fib(n - 2)
        return known[n]
""",
}
LCS = """
def same(a, b):
    return a == b

def lcs(a, b, i, j, memo):
    if i == 0 or j == 0:
        return 0
    if (i, j) not in memo:
        if same(a[i - 1], b[j - 1]):
            memo[i, j] = 1 + lcs(a, b, i - 1, j - 1, memo)
        else:
            memo[i, j] = max(lcs(a, b, i - 1, j, memo), lcs(a, b, i, j - 1, memo))
    return memo[i, j]
"""
LCS_CALL = "lcs('STONE', 'NOTES', 5, 5, {})"


@pytest.fixture
def code(tmp_path):
    def write(source):
        (file := tmp_path / "code.py").write_text(source)
        return file

    return write


def recorded(*words):
    app = Driver("trace", *words)
    return app.until(lambda: app.player.timeline.complete)


@pytest.mark.parametrize("source", MEMOS.values(), ids=MEMOS)
def test_a_memo_counts_as_the_standard_cache_does(source, code, report):
    fib = cache(lambda n: n if n < 2 else fib(n - 1) + fib(n - 2))
    value, (hits, misses, *_sizes) = fib(12), fib.cache_info()
    found = report("trace", code(source), "fib(12)")
    counts = [found[key] for key in ("value", "calls", "cache_hits", "repeated")]
    assert counts == [str(value), hits + misses, hits, hits]


def test_a_base_case_that_is_never_stored_is_repeated_and_no_hit(code, report):
    source = MEMOS["argument"].replace(
        "    if n in", "    if n < 2:\n        return n\n    if n in"
    )
    found = report("trace", code(source), "fib(6)")
    assert (found["cache_hits"], found["repeated"]) == (3, 4)  # 2, 3 and 4; and 1 again


def test_a_board_that_is_marked_and_cleared_is_no_memo(code, report):
    source = """
def walks(at, used):
    if used[at]:
        return 0
    used[at] = True
    count = 1 + sum(walks(to, used) for to in range(3))
    used[at] = False
    return count
"""
    assert report("trace", code(source), "walks(0, [False] * 3)")["cache_hits"] == 0


def test_labels_leave_out_what_never_changes_and_the_list_keeps_it(code, report):
    tree = recorded(code(LCS), LCS_CALL).controller.trees[0]
    assert tree.constants == "a = 'STONE',  b = 'NOTES'"
    assert [tree.labels(call)[0] for call in tree.children(tree.root)] == [
        "same('E', 'S')",
        "lcs(i=4, j=5)",
        "lcs(i=5, j=4)",
    ]
    assert report("trace", code(LCS), LCS_CALL, "--step", 1)["stack"] == [LCS_CALL]


def test_a_list_that_is_passed_on_but_changes_stays_in_the_label(code):
    source = "def fill(items, n):\n    if n:\n        items.append(n)\n        fill(items, n - 1)\n"
    tree = recorded(code(source), "fill([], 2)").controller.trees[0]
    labels = [tree.labels(call)[0] for call in tree.calls()]
    assert (labels, tree.constants) == (["fill([], 2)", "fill([2], 1)", "fill([2, 1], 0)"], "")


def test_a_helper_is_hidden_and_that_is_saved(code):
    app = recorded(code(LCS), LCS_CALL).click("Choose the function").click("same")
    tree = app.until(lambda: app.player.timeline.complete).controller.trees[0]
    assert {tree.function(call).name for call in tree.calls()} == {"lcs"}
    assert parse_document(document_json(app.scene.saved())).content.hidden == ("same",)


@pytest.mark.parametrize(
    ("body", "label"),
    [
        ("def __init__(self): self.left, self.val, self.size = None, 4, 9", "size(Node 4)"),
        ("def __init__(self): self.x, self.y, self.next = 1, 'b', []", "size(Node 1 'b')"),
        ("__slots__ = 'n', 'unset'\n    def __init__(self): self.n = 7", "size(Node 7)"),
        ("pass", "size(<Node>)"),
    ],
)
def test_an_object_with_no_repr_shows_its_plain_fields(body, label, code, report):
    source = f"class Node:\n    {body}\ndef size(node):\n    return 1\nroot = Node()\n"
    assert report("trace", code(source), "size(root)", "--step", 1)["stack"] == [label]
