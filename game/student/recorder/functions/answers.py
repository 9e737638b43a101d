"""What a call gave, and whether two answers are the same."""

import ast
import cmath
import re
from collections.abc import Iterator, Set, Sized
from enum import IntEnum
from typing import Any

from game.student.recorder.limits import Result
from game.student.recorder.program import Program
from game.student.recorder.protocol import Case, Fault

LONGEST_ANSWER = 200  # characters
_TOLERANCE = 1e-9
_LINES_TO_COMPARE = 200_000
_SETS = r"subset|power_?set|combin|partitions"
_LISTINGS = _SETS + r"|perm|anagram|queens|subsequences|parenthes|solutions|(^|_)all_"


class Order(IntEnum):
    """How many levels of a list may be in any order."""

    FIXED = 0
    ANY = 1
    ANY_WITHIN_TOO = 2


def order_of(solution: ast.FunctionDef) -> Order:
    """A function that lists all subsets, or all of anything, may find them in its own order."""
    name, said = solution.name.lower(), (ast.get_docstring(solution) or "").lower()
    is_fixed = re.search(r"order|sorted|lexicograph", name + said) or not re.search(_LISTINGS, name)
    if is_fixed and "any order" not in said:
        return Order.FIXED
    return Order.ANY_WITHIN_TOO if re.search(_SETS, name) else Order.ANY


def in_one_order(answer: Any, order: Order) -> object:
    """A list of numbers is one permutation, and not a list of them, so it stays as it is."""
    if not (order and type(answer) is list and all(isinstance(it, Sized) for it in answer)):
        return answer
    if order is Order.ANY_WITHIN_TOO:
        answer = [
            type(each)(sorted(each, key=repr)) if type(each) in (list, tuple) else each
            for each in answer
        ]
    return sorted(answer, key=lambda it: repr(sorted(map(repr, it)) if isinstance(it, Set) else it))


def broken(program: Program, call: str, expected: str, result: Result) -> Case:
    fault = Fault.OVER_LIMIT if result.limit else Fault.RAISED
    return Case(call, expected, None, fault, ending=program.ending(result))


def written(program: Program, value: object) -> str:
    return program.described(lambda: program.describer.brief(value, LONGEST_ANSWER)) or "…"


def settled(value: object) -> object:
    """A generator's answer is all that it yields."""
    return list(value) if isinstance(value, Iterator) else value


def differ(program: Program, got: object, expected: object) -> bool:
    """Two values that can't be compared are not known to differ."""
    return program.described(lambda: _is_same(got, expected), _LINES_TO_COMPARE) is False


def _is_same(got: Any, expected: Any) -> bool:
    got, expected = (each.tolist() if hasattr(each, "tolist") else each for each in (got, expected))
    pair = got, expected
    if all(isinstance(each, int | float | complex) for each in pair):
        if got == expected or all(isinstance(each, int) for each in pair):
            return bool(got == expected)
        if any(isinstance(each, int) and each.bit_length() > 1000 for each in pair):
            return False
        is_close = cmath.isclose(got, expected, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE**1.5)
        return is_close or all(map(cmath.isnan, pair))
    if any(all(isinstance(each, kind) for each in pair) for kind in (list, tuple)):
        return len(got) == len(expected) and all(map(_is_same, got, expected))
    if all(isinstance(each, dict) for each in pair):
        return got.keys() == expected.keys() and all(_is_same(got[at], expected[at]) for at in got)
    if all(type(each).__module__ == "__main__" for each in pair):  # each file has its own class
        ours, theirs = vars(got), vars(expected)
        shared = (name for name in ours.keys() & theirs.keys() if not name.startswith("__"))
        return all(_is_same(ours[name], theirs[name]) for name in shared)
    return bool(got == expected)
