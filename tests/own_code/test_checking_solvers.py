"""No right solver is accused, and each planted mistake is caught with a few disks."""

import re
from itertools import permutations

import pytest

from game.student.code import OwnCode
from game.subjects.hanoi.model.check import SolverCheck, check_move_list
from tests.own_code.learners import (
    ADJACENT,
    ITERATIVE,
    LISTS,
    NUMBERS,
    PRINT,
    PRINTING,
    YIELDING,
    changed,
)

STACKS = """\
class Stack:
    def __init__(self): self.items = []
    def push(self, item): self.items.append(item)
    def pop(self): return self.items.pop()
def move_disk(n, source, spare, target):
    for _ in range(1): print(source, "to", target)
    target.push(source.pop())
def hanoi(n, source, spare, target):
    if n:
        hanoi(n - 1, source, target, spare)
        move_disk(n, source, spare, target)
        hanoi(n - 1, spare, source, target)
"""
PEGS = "source", "spare", "target"


def check(source, **choices):
    running = SolverCheck(OwnCode(source, "a.py", seconds=60).choosing(**choices))
    while not running.is_over:
        running.trial.read(1)
    return running.report


RIGHT = {
    "printing": PRINTING,
    "target second, with names that say nothing": "def f(n, x, y, z):\n if n:\n  f(n-1, x, z, y)\n  print(x, y)\n  f(n-1, z, y, x)",
    "disks last": changed(PRINTING, "(n, source, spare, target)", "(source, spare, target, n)", "(n - 1, source, target, spare)", "(source, target, spare, n - 1)", "(n - 1, spare, source, target)", "(spare, source, target, n - 1)"),
    "in Chinese": changed(PRINTING, PRINT, "print(f'把第{n}个盘子从{source}移到{target}')"),
    "the target first": changed(PRINTING, PRINT, "print('to', target, 'from', source)"),
    "naming the spare": changed(PRINTING, PRINT, "print(source, '->', target, 'via', spare)"),
    "tracing its calls": changed(PRINTING, "    if n == 0", "    print(n, source, spare, target)\n    if n == 0"),
    "with headings": changed(PRINTING, "    if n == 0", "    print('Moving', n, 'disks from', source, 'to', target)\n    if n == 0"),
    "all on one line": changed(PRINTING, PRINT, "print(source, '->', target, end='; ')"),
    "waiting for Enter": changed(PRINTING, PRINT, PRINT + "; input()"),
    "in pieces": changed(PRINTING, PRINT, "print(source, end=' -> '); print(target)"),
    "with a pause": "import time\n" + changed(PRINTING, PRINT, PRINT + "; time.sleep(1)"),
    "behind a heading": PRINTING + "def run(n):\n print('From A to C:')\n hanoi(n, 'A', 'B', 'C')\nrun(int(input()))",
    "numbers": NUMBERS,
    "numbers from zero": changed(NUMBERS, "6 -", "3 -", "print(a, b)", "print(a + 1, b + 1)"),
    "lists": LISTS,
    "lists, top first": changed(PRINTING, PRINT, "target.insert(0, source.pop(0))"),
    "lists with names": changed(PRINTING, PRINT, "target[0].append(source[0].pop()); print(source[1], target[1])"),
    "its own towers": "towers = {'A': [3, 2, 1], 'B': [], 'C': []}\n" + changed(PRINTING, PRINT, "towers[target].append(towers[source].pop())"),
    "towers that another function fills": "towers, sprites = {'A': [], 'B': [], 'C': []}, []\ndef fill(n):\n towers['A'] += range(n - 1, -1, -1)\n sprites.extend('x' * n)\n" + changed(PRINTING, PRINT, "towers[target].append(towers[source].pop()); sprites[towers[target][-1]]; " + PRINT),
    "three lists of its own": "one, two, three = [2, 1], [], []\n" + changed(PRINTING, PRINT, "pegs = {'P': one, 'Q': two, 'R': three}; pegs[target].append(pegs[source].pop())") + "hanoi(2, 'P', 'R', 'Q')",
    "with a table of its own": changed(PRINTING, "(n", "(table, n", "return\n", "return table[0][0]\n") + "hanoi([[0] for _ in range(3)], 3, 'A', 'B', 'C')",
    "measuring its window": "import turtle\n" + changed(PRINTING, PRINT, PRINT + "; turtle.goto(turtle.screensize()[0] / 3 * n, 0)"),
    "yielding": YIELDING,
    "returning": "def h(n, a='A', b='B', c='C'):\n return h(n-1, a, c, b) + [(n, a, c)] + h(n-1, b, a, c) if n else []",
    "adding to a global": "moves = []\n" + changed(PRINTING, PRINT, "moves.append([source, target])"),
    "a method": "class Solution:\n def hanoi(self, n, a, b, c):\n  if n:\n   self.hanoi(n-1, a, c, b); print(a, c); self.hanoi(n-1, b, a, c)",
    "a nested helper": "def solve(n):\n def go(k, a, b, c):\n  if k: go(k-1, a, c, b); print(a, 'to', c); go(k-1, b, a, c)\n go(n, 'left', 'middle', 'right')",
    "its own stacks, and a helper": STACKS,
    "stacks that it fills": changed(STACKS, "def hanoi", "def start(n, a, b, c):\n    for disk in range(n, 0, -1): a.push(disk)\n    go(n, a, b, c)\ndef go", "hanoi(", "go("),
    "pegs in another argument": changed(PRINTING, "target)", "target, pegs)", "spare)", "spare, pegs)", PRINT[:-1] + ", pegs)", "pegs[target].append(pegs[source].pop())"),
    "a counter in a list": changed(PRINTING, "target)", "target, moves)", "spare)", "spare, moves)", PRINT[:-1] + ", moves)", PRINT + "; moves[0] += 1") + "hanoi(3, 'A', 'B', 'C', [0])",
    "a class that takes the disks": "class Game:\n def __init__(self, disks):\n  self.pegs = [list(range(disks, 0, -1)), [], []]\n def move(self, n, a, b, c):\n  if n:\n   self.move(n-1, a, c, b); self.pegs[c].append(self.pegs[a].pop()); self.move(n-1, b, a, c)",
    "disks counted from zero": changed(PRINTING, '"Move disk", n', '"Move disk", n - 1'),
    "the largest disk is 1": changed(ITERATIVE, "print(", "print('disk', n + 1 - (m & -m).bit_length(), "),
    "showing only the pegs": "def hanoi(n):\n pegs = [list(range(n, 0, -1)), [], []]\n def go(k, a, b, c):\n  if k: go(k-1, a, c, b); pegs[c].append(pegs[a].pop()); print(*pegs); go(k-1, b, a, c)\n print(*pegs); go(n, 0, 1, 2)",
    "with headings in another language": changed(PRINTING, "    hanoi(n - 1, source", "    print(n, 'placas de', source, 'hacia', target)\n    hanoi(n - 1, source"),
    "with a turtle": "import turtle\n" + changed(PRINTING, "(n", "(t, n", "return\n", "return t.up()\n") + "hanoi(turtle.Turtle(), 3, 'A', 'B', 'C')",
    "counting its steps, with numbers for pegs": "step = 0\ndef hanoi(n, a, b):\n global step\n if n:\n  hanoi(n-1, a, 6-a-b); step += 1; print(f'Step {step}: disk {a} -> {b}'); hanoi(n-1, 6-a-b, b)",
    "one disk at a time": changed(PRINTING, '"Move disk", n', '"Move 1 disk"'),
    "with a list of its disks": changed(PRINTING, "(n - 1", "(sizes[:n][:-1], n - 1", "(n,", "(sizes, n,", '", n,', '", sizes[-1],') + "hanoi([1, 2, 3, 4], 4, 'A', 'B', 'C')",
    "with a list of its disks, and no number": "def hanoi(disks, a, b, c):\n if disks: hanoi(disks[1:], a, c, b); print('disk', disks[0], a, c); hanoi(disks[1:], b, a, c)\nhanoi([3, 2, 1], 'A', 'B', 'C')",
    "with a list of its widths": changed(PRINTING, "(n", "(widths, n", PRINT, PRINT + "; widths[n]") + "hanoi([0, 1, 2, 3, 4, 5, 6, 7, 8], 3, 'A', 'B', 'C')",
    "iterative": ITERATIVE,
    "adjacent": ADJACENT,
}  # fmt: skip


@pytest.mark.parametrize("source", RIGHT.values(), ids=RIGHT)
def test_a_right_solver_passes(source):
    report = check(source)
    assert (report.verdict, report.cases) == ("passed", 8), report.message


def first_wrong(source, reads_disks):
    """Plays a printing solver on plain lists. Returns its disks, and its illegal move if any."""
    for disks in range(1, 9):
        pegs, moves = {"A": list(range(disks, 0, -1)), "B": [], "C": []}, []
        names = {"print": lambda *words, moves=moves: moves.append(words[1::2])}
        exec(source, names)
        names["hanoi"](disks, *"ABC")
        for number, (disk, a, b) in enumerate(moves, 1):
            if a == b or not pegs[a] or (pegs[b] and pegs[b][-1] < pegs[a][-1]):
                return {"disks": disks, "move": number}
            pegs[b].append(pegs[a].pop())
            if reads_disks and pegs[b][-1] != disk:
                return {"disks": disks, "move": number}
        if len(pegs["C"]) < disks:
            return {"disks": disks, "move": None}
    return None


@pytest.mark.parametrize("call", ["source, target, spare", "spare, source, target"])
@pytest.mark.parametrize("order", list(map(", ".join, permutations(PEGS))))
def test_swapped_arguments_are_caught_where_plain_lists_catch_them(call, order):
    def swap(source):
        return changed(source, f"n - 1, {call}", f"n - 1, {order}")

    expected = first_wrong(swap(PRINTING), reads_disks=False)
    assert (expected is None) == (call == order)
    assert check(swap(PRINTING)).counterexample == first_wrong(swap(PRINTING), reads_disks=True)
    assert check(swap(YIELDING)).counterexample == expected
    found = check(swap(LISTS)).counterexample
    assert (found and found["disks"]) == (expected and expected["disks"])


WRONG = {
    "no base case": (changed(PRINTING, "n == 0", "n == 99", "    hanoi(n - 1, source, target, spare)\n", ""), "illegal", 1),
    "no base case, and no move": (changed(PRINTING, "n == 0", "n == 99"), "raised", 1),
    "stops too soon": (changed(PRINTING, "n == 0", "n <= 1"), "unfinished", 1),
    "one call": (changed(PRINTING, "    hanoi(n - 1, spare, source, target)\n", ""), "unfinished", 2),
    "a wasted pair": (changed(PRINTING, PRINT, f"{PRINT}\n    if n == 2: print(target, source); print(source, target)"), "not-shortest", 2),
    "raises": (changed(PRINTING, PRINT, PRINT + "; 1 / (n - 4)"), "raised", 4),
    "never ends": (changed(PRINTING, PRINT, PRINT + "\n    while n == 5: pass"), "over-limit", 5),
    "takes the bottom disk": (changed(LISTS, "source.pop()", "source.pop(0)"), "illegal", 3),
    "a wrong sum": (changed(NUMBERS, "move(6 - a - b, b,", "move(a, b,"), "illegal", 2),
    "its own stacks, swapped": (changed(STACKS, "n - 1, spare, source", "n - 1, source, spare"), "raised", 2),
    "adds a number to text": (changed(PRINTING, '", n,', '" + n,') + "hanoi(3, 'A', 'B', 'C')", "raised", 1),
    "is called with numbers, and needs text": (changed(PRINTING, '"to", target', '"to " + target') + "hanoi(int(input()), 1, 2, 3)", "raised", 1),
    "moves too soon, and says it twice": ("def hanoi(n, a, b):\n if n:\n  print(a, '->', b); print('a is', a, 'b is', b); hanoi(n-1, a, 6-a-b); hanoi(n-1, 6-a-b, b)", "illegal", 2),
    "ignores parity": (changed(ITERATIVE, ' if n % 2 else "ACB"', ""), "unfinished", 2),
}  # fmt: skip


@pytest.mark.parametrize(("source", "fault", "disks"), WRONG.values(), ids=WRONG)
def test_a_planted_mistake_is_caught_with_few_disks(source, fault, disks):
    report = check(source)
    assert (report.fault, (report.counterexample or {}).get("disks")) == (fault, disks)


def test_a_pass_says_if_the_tower_goes_somewhere_unexpected():
    assert (
        "to peg B"
        in check(
            changed(ITERATIVE, '"ABC" if n % 2 else "ACB"', '"ACB" if n % 2 else "ABC"')
        ).message
    )
    assert (
        "only if it is called as"
        in check(
            changed(
                PRINTING,
                "(n, source, spare, target)",
                "(n, source, spare, target)",
                "target",
                "aux",
                "spare",
                "destination",
            )
        ).message
    )
    assert check(PRINTING).message == "Passed with 1 to 8 disks."


def test_pegs_with_names_of_their_own_are_not_said_to_be_against_their_names():
    message = check(RIGHT["three lists of its own"]).message
    assert message == "Passed with 1 to 8 disks. Stepwell set one, two, three for each tower."


def test_a_drawing_with_few_colours_limits_the_disks():
    source = changed(PRINTING, PRINT, PRINT + "; 'abcdef'[n - 1]")
    assert check(source).counterexample["disks"] == 7
    drawn = check("import turtle\n" + source)
    assert drawn.message.startswith("Passed with 1 to 6 disks. With 7 disks: Line ")


def test_a_longer_solution_passes_if_any_is_promised():
    assert check(WRONG["a wasted pair"][0], promise="any").verdict == "passed"
    assert check(ADJACENT, rule="classic").fault == "not-shortest"


@pytest.mark.parametrize(
    ("text", "fault", "move"),
    [
        ("A B\nA C\nB C", None, None),
        ("3\n1 2\n1 3\n2 3\n", None, None),
        ("AB\r\nAC\r\nBC", None, None),
        (
            "Moves:\nMove disk 1 from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C",
            None,
            None,
        ),
        ("A C\nA C", "illegal", 2),
        ("Disk 1: A B\nDisk 1: A C\nDisk 1: B C", "illegal", 2),
        ("A B\nA C", "unfinished", None),
        ("A C\nC B\nA C\nB C", "not-shortest", None),
    ],
)
def test_a_list_of_moves(text, fault, move):
    report = check_move_list(text, 2, None)
    assert (report.fault, report.counterexample) == (fault, fault and {"disks": 2, "move": move})
    assert report.verdict == ("failed" if fault else "passed")


def test_a_solver_that_counts_its_pegs_from_zero_is_not_told_to_change_its_call():
    source = """\
def hanoi(n, start, spare, end):
    if n:
        hanoi(n - 1, start, end, spare)
        print((start - 1, end - 1))
        hanoi(n - 1, spare, start, end)
"""
    assert check(source).message == "Passed with 1 to 8 disks."


@pytest.mark.parametrize(
    "words",
    ["the {}th disk", "disk number {}", "Scheibe {}", "第{}个盘子", "盘子{}从", "{}번 원반"],
)
def test_a_wrong_disk_is_caught_in_other_wordings(words):
    right = changed(PRINTING, '"Move disk", n', f"{words!r}.format(n)")
    assert check(right).verdict == "passed"
    wrong = changed(right, "format(n)", "format(1)")
    assert check(wrong).counterexample == {"disks": 2, "move": 2}


@pytest.mark.parametrize(
    "keeps", ["pegs[target].append(pegs[source].pop())", "moves.append((source, target))"]
)
def test_a_solver_that_keeps_its_moves_is_judged_by_what_it_prints_too(keeps):
    source = "pegs = {'A': [2, 1], 'B': [], 'C': []}\nmoves = []\n" + PRINTING
    right = changed(source, PRINT, f"{keeps}; {PRINT}")
    was_set = " Stepwell set pegs for each tower." * ("pegs[target]" in right)
    assert check(right).message == f"Passed with 1 to 8 disks.{was_set}"
    assert check(changed(right, '", n,', '", 1,')).counterexample == {"disks": 2, "move": 2}
    assert check(changed(right, '"to", target', '"to", spare')).fault == "unfinished"
    first = "    hanoi(n - 1, source"
    tracing = changed(source, PRINT, keeps, first, f"    print(source, 'for', target)\n{first}")
    assert "Lines such as “… for …” were not read as moves." in check(tracing).message


@pytest.mark.parametrize(
    ("pegs", "is_named"),
    [("'A', 'B', 'B'", True), ("1, 3", True), ("1, 2, 3", False), ("*'ABC'", False)],
)
def test_a_pass_says_if_the_files_own_call_lacks_a_peg(pegs, is_named):
    report = check(f"{PRINTING}hanoi(3, {pegs})")
    assert (report.verdict, "only two pegs" in report.message) == ("passed", is_named)


def test_a_pass_says_if_its_own_count_is_not_that_of_its_moves():
    returning = changed(PRINTING, "return", "return 0", "    hanoi(", "    k = hanoi(")
    assert check(returning + "    return 2 * k + 1").message == "Passed with 1 to 8 disks."
    assert check(returning + "    return k + 1").message.endswith("7 moves, but hanoi(…) is 3.")
    counting = "steps = 0\n" + changed(PRINTING, PRINT, f"{PRINT}; global steps; steps += 1")
    assert check(counting).message == "Passed with 1 to 8 disks."
    assert check(changed(counting, "+= 1", "+= n")).message.endswith("but steps is 11.")


def test_a_solver_that_refuses_a_tall_tower_passes_for_fewer_disks():
    source = changed(PRINTING, "    if n == 0", "    if n > 6: raise ValueError\n    if n == 0")
    assert check(source).message.startswith("Passed with 1 to 6 disks. With 7 disks: Line 2 ")
    assert check(PRINTING + "    if n > 6: raise ValueError").fault == "raised"


def test_a_function_that_only_counts_is_said_to_give_no_moves():
    source = "def needed(k):\n    return k and 1 + 2 * needed(k - 1)"
    assert "It called needed(k), but found no moves" in check(source).message


def test_a_solver_whose_disks_count_from_zero_is_not_accused():
    source = """\
def hanoi(stacks, height, turn=0):
    if stacks[2] != list(range(height))[::-1]:
        a, b = ([(0, 2), (0, 1), (1, 2)] if height % 2 else [(0, 1), (0, 2), (1, 2)])[turn % 3]
        if not stacks[a] or (stacks[b] and stacks[b][-1] < stacks[a][-1]):
            a, b = b, a
        if stacks[a]:
            stacks[b].append(stacks[a].pop())
            print(stacks)
        hanoi(stacks, height, turn + 1)
stacks = [list(range(3))[::-1], [], []]
hanoi(stacks, 3)
"""
    exec(source, {})
    assert check(source).verdict == "unrecognised"


@pytest.mark.parametrize(
    "body",
    [
        "return n and hanoi(n - 1, a, c, b) + 1 + hanoi(n - 1, b, a, c)",
        "global moves\n    if n:\n        hanoi(n - 1, a, c, b); moves += 1; hanoi(n - 1, b, a, c)",
    ],
)
def test_a_solver_that_only_counts_is_judged_by_its_count(body):
    source = f"moves = 0\ndef hanoi(n, a, b, c):\n    {body}"
    report = check(source)
    assert report.verdict == "passed" and "no move was checked" in report.message
    assert [each[0] for each in report.properties] == [
        "Ends with no error",
        "Uses the fewest moves",
    ]
    too_many = check(source.replace("hanoi(n - 1, b, a, c)", "hanoi(n - 1, b, a, c) * 2" if "return" in body else "hanoi(n - 1, b, a, c); hanoi(n - 1, b, a, c)"))  # fmt: skip
    assert too_many.message == "With 2 disks: It takes 4 moves, and the fewest possible is 3."
    too_few = check(source.replace("n - 1, b", "min(n - 1, 2), b"))
    assert too_few.message == "With 4 disks: It takes 11 moves, and the fewest possible is 15."


def test_a_method_may_fill_a_list_that_its_caller_makes():
    source = """\
class Game:
    def plan(self, n, a, b, c):
        if n:
            self.plan(n - 1, a, c, b); self.steps.append((a, c)); self.plan(n - 1, b, a, c)
"""
    assert check(source).verdict == "passed"
    assert check(source.replace("b, a, c)", "a, b, c)")).fault == "illegal"


def test_a_pass_names_the_pegs_that_were_filled_and_the_text_that_was_not_read():
    source = """\
pegs = {'A': [3, 2, 1], 'B': [], 'C': []}
def hanoi(n, a, b, c):
    if n:
        hanoi(n - 1, a, c, b)
        pegs[c].append(pegs[a].pop())
        print(*map(len, pegs.values()), sep=' | ', end=' disks\\n')
        hanoi(n - 1, b, a, c)
"""
    remarks = "Stepwell set pegs for each tower. What it prints was not checked."
    assert check(source).message == f"Passed with 1 to 8 disks. {remarks}"


OWN_TOWER = """\
def hanoi(n, a, b, c, torres):
    if n:
        hanoi(n - 1, a, c, b, torres)
        torres[c].append(torres[a].pop())
        print(a, c)
        hanoi(n - 1, b, a, c, torres)
torres = {'A': list(range(3, 0, -1)), 'B': [], 'C': []}
hanoi(3, 'A', 'B', 'C', torres)
"""


def test_the_files_own_tower_of_three_disks_is_not_used_for_four():
    assert check(OWN_TOWER).message.startswith("Passed with 1 to 8 disks.")
    hidden = changed(OWN_TOWER, "'B': [], 'C': []", "'B': list(), 'C': list()")
    assert check(hidden).verdict == "unrecognised"


def test_a_pass_names_another_solver_that_it_did_not_check():
    other = (
        "class Loop:\n    def solve(self):\n        while self.busy():\n            self.step()\n"
    )
    assert check(f"{PRINTING}\n{other}").summary.endswith("did not check Loop.solve.")


BETWEEN = """\
def hanoi(n, source, spare, target):
    if n % 2 == 0:
        spare, target = target, spare
    for step in range(2**n - 1):
        pair = [(source, target), (source, spare), (spare, target)][step % 3]
        print("Move a disk between %s and %s" % pair)
"""


def test_a_move_between_two_pegs_goes_the_legal_way():
    assert check(BETWEEN).verdict == "passed"
    assert check(changed(BETWEEN, "n % 2 == 0", "False")).fault == "unfinished"
    assert check(changed(BETWEEN, "between %s and", "from %s to")).fault == "illegal"


def test_a_solver_for_other_numbers_of_pegs_is_not_accused():
    source = """\
def hanoi(n, start, end):
    if n:
        hanoi(n - 1, start, 10 - start - end)
        print(start, end)
        hanoi(n - 1, 10 - start - end, end)
hanoi(3, 1, 5)
"""
    assert check(source).verdict == "unrecognised"
    assert check(changed(source, "10", "6", "1, 5", "1, 3")).verdict == "passed"


def test_a_pass_names_any_other_recursive_function():
    other = "def shift(pile, k, a, b, c):\n    pile.lift(k)\n    shift(pile, k - 1, a, c, b)\n"
    assert check(f"{PRINTING}\n{other}").summary.endswith("did not check shift.")


def test_a_pass_names_a_function_that_starts_the_solver():
    wrapper = "def solve(n):\n    hanoi(n - 1, 'A', 'B', 'C')\n"
    assert check(f"{PRINTING}\n{wrapper}").summary.endswith("did not check solve.")


def test_a_solver_for_the_cyclic_puzzle_is_not_held_to_the_fewest_moves():
    source = """\
def hanoi(n, here, after, before):
    if n:
        hanoi(n - 1, here, after, before)
        hanoi(n - 1, after, before, here)
        print("Move from", here, "to", after)
        hanoi(n - 1, before, here, after)
        hanoi(n - 1, here, after, before)
"""
    report = check(source)
    assert report.verdict == "passed" and "not always use the fewest" in report.message


def test_an_endless_solver_that_needs_lists_is_not_blamed_for_letters():
    source = "def hanoi(n, a, b, c):\n    if len(a) == n:\n        c.insert(0, n)\n    hanoi(n, a, b, c)\n"
    assert "'str' object" not in check(source).message


def test_a_move_may_have_no_spaces():
    source = changed(PRINTING, PRINT, "print(n, source + 'to' + target)")
    assert check(source).verdict == "passed"
    assert check(changed(source, "'to' + target", "'to' + spare")).verdict == "failed"


def test_the_number_of_disks_may_be_named_after_the_rods():
    source = re.sub(r"\bn\b", "n_rods", PRINTING) + "hanoi(3, 'A', 'B', 'C')"
    assert check(source).verdict == "passed"


@pytest.mark.parametrize(
    ("number", "is_named"),
    [("n", False), ("n - 1", False), ("next(step)", False), ("1", True), ("min(n, 2)", True)],
)
def test_a_bare_number_that_is_neither_the_disk_nor_the_step_is_named(number, is_named):
    source = changed(PRINTING, '"Move disk", n', f'"Move", {number}')
    report = check(f"import itertools\nstep = itertools.count(1)\n{source}")
    assert report.verdict == "passed"
    assert ("does not always say which disk" in report.message) is is_named
