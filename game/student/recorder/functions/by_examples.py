"""Judges a function by its file's own doctests and asserts, run in order as Python runs them."""

import ast
import copy
import doctest
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from game.student.recorder.describing import clipped
from game.student.recorder.functions.answers import LONGEST_ANSWER, broken, differ, written
from game.student.recorder.functions.examples import Example, calls_to, sessions
from game.student.recorder.functions.running import MOST_LINES, Candidate
from game.student.recorder.instrument import instrument
from game.student.recorder.loading import (
    LINES_FOR_A_STATEMENT,
    Loader,
    names_bound,
    names_changed,
    names_read,
)
from game.student.recorder.program import Program
from game.student.recorder.protocol import Answer, Case, Fault
from game.student.recorder.syntax import NO_VALUE, literal

# A file may turn these on where it runs its doctests.
_LENIENT = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def judge_examples(candidate: Candidate) -> Iterator[Case]:
    program, name = candidate.program, candidate.entry.name
    for session in sessions(program.tree):
        last = max((at for at, each in enumerate(session) if each.function == name), default=-1)
        if last >= 0:
            candidate.load()
        undone: set[str] = set()  # the names that a statement which failed was to prepare
        for example in session[: last + 1]:
            statement = example.statement
            is_definition = isinstance(statement, ast.FunctionDef | ast.ClassDef)
            has_failed = bool(undone & names_read(statement)) and not is_definition
            if example.function != name:
                ran = program.run(partial(_execute, candidate, example), LINES_FOR_A_STATEMENT)
                has_failed = has_failed or not ran.has_returned
            elif not has_failed and (case := _judge(candidate, example)):
                yield case
                if case.fault is Fault.OVER_LIMIT:
                    return
                has_failed = case.fault is Fault.RAISED
            if has_failed:
                undone |= names_bound(statement) | names_changed(statement)


def _execute(candidate: Candidate, example: Example) -> None:
    program, module = candidate.program, ast.Module([copy.deepcopy(example.statement)], [])
    loader = Loader(ast.Module([*program.tree.body, *module.body], []), program.name)
    instrument(module)
    if example.doctest:
        exec(compile(ast.Interactive(module.body), "<doctest>", "single"), program.names)
    else:
        exec(loader.compiled(module.body[0]), program.names)


def _judge(candidate: Candidate, example: Example) -> Case | None:
    match example.statement:
        case ast.Assert(ast.Compare(left, [ast.Eq()], [right])):
            if not calls_to(candidate.entry, left) and calls_to(candidate.entry, right):
                left, right = right, left
            if not (example.doctest and example.doctest.want):
                return _judge_equality(candidate, left, right)
    program, want = candidate.program, example.doctest.want if example.doctest else ""
    shown = example.statement.test if isinstance(example.statement, ast.Assert) else None
    call = clipped(ast.unparse(shown or example.statement).partition("\n")[0], LONGEST_ANSWER)
    values: list[object] = []

    def display(value: object) -> None:
        values.append(value)
        sys.__displayhook__(value)

    sys.displayhook = display
    result, printed = candidate.run(call, partial(_execute, candidate, example), MOST_LINES)
    sys.displayhook = sys.__displayhook__
    raises = example.doctest and example.doctest.exc_msg
    expected = _one_line(raises or want) or ("True" if shown else "None")
    # The wording of an error changes from one Python to the next, so only its kind counts.
    if raises and result.error and type(result.error).__name__ == _kind(raises):
        return Case(call, expected, expected)
    if shown and isinstance(result.error, AssertionError):
        return Case(call, expected, "False", Fault.WRONG_VALUE)
    if not result.has_returned:
        return None if candidate.is_excused(result) else broken(program, call, expected, result)
    if not example.doctest or _is_as_shown(program, want, printed, values):
        return Case(call, expected, expected)
    is_printed = printed and all(each is None for each in values)
    answer = Answer.RAISES if raises else Answer.PRINTED if is_printed else Answer.VALUE
    return Case(call, expected, _one_line(printed) or "None", Fault.WRONG_VALUE, answer)


def _is_as_shown(program: Program, want: str, printed: str, values: list[object]) -> bool:
    """A set's order, the quotes and a float's last digits are free."""
    if doctest.OutputChecker().check_output(want, printed, _LENIENT):
        return True
    with suppress(SyntaxError, ValueError):
        wanted = literal(ast.parse(want.strip(), mode="eval").body)
        if wanted is not NO_VALUE and len(values) == 1:
            return not differ(program, values[0], wanted)
    return False


def _judge_equality(candidate: Candidate, left: ast.expr, right: ast.expr) -> Case | None:
    program, call = candidate.program, ast.unparse(left)
    result, _printed = candidate.run(call, partial(program.value_of, left), MOST_LINES)
    wanted = program.run(partial(program.value_of, right), MOST_LINES)
    expected = written(program, wanted.value) if wanted.has_returned else ast.unparse(right)
    if failed := next((each for each in (result, wanted) if not each.has_returned), None):
        return None if candidate.is_excused(failed) else broken(program, call, expected, failed)
    is_equal = program.described(lambda: bool(result.value == wanted.value), MOST_LINES)
    is_wrong = not is_equal and differ(program, result.value, wanted.value)
    fault = Fault.WRONG_VALUE if is_wrong else None
    return Case(call, expected, written(program, result.value), fault)


def _kind(error: str) -> str:
    return error.partition(":")[0].strip().rpartition(".")[2]


def _one_line(text: str) -> str:
    return clipped(" ".join(text.split()), LONGEST_ANSWER)
