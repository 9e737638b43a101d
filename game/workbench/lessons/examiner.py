"""Tries the reader's function on the other calls that a lesson's page gives, and its solution."""

import ast
import warnings
from dataclasses import replace

from game.core.i18n import _
from game.core.timeline import HasTime
from game.recursion.run import FunctionRun, RunEnding
from game.student.check import Verdict
from game.student.code import OwnCode
from game.student.function_check import FunctionCheck, Task, about_case
from game.student.recorder.protocol import Outcome
from game.workbench.lessons.lesson import Page
from game.workbench.sentence import quoted


class Examiner:
    """Runs the calls one at a time, until one is wrong. Nothing runs before `compute`."""

    def __init__(self, code: OwnCode, page: Page) -> None:
        self._code, self._solution, self._must_recurse = code, page.solution, page.must_recurse
        self._check: FunctionCheck | None = None
        self._left = list(page.returns.items())
        self._run: FunctionRun | None = None
        self._wrong: RunEnding | None = None

    @property
    def has_passed(self) -> bool:
        if self._solution is None:
            return not self._left
        return bool((check := self._finished_check) and check.report.verdict is Verdict.PASSED)

    @property
    def is_busy(self) -> bool:
        is_comparing = self._solution is not None and not self._finished_check
        return (bool(self._left) or is_comparing) and self._wrong is None

    @property
    def _finished_check(self) -> FunctionCheck | None:
        return self._check if self._check and self._check.is_over else None

    @property
    def fault(self) -> str:
        """Returns a sentence about the first wrong call, if there is one."""
        if (check := self._finished_check) and not self.has_passed:
            return about_case(check.first_fault) if check.first_fault else check.report.message
        if not (ending := self._wrong):
            return ""
        if ending.outcome is Outcome.RETURNED and ending.value is not None:
            text = _("`{call}` must return `{wanted}`, but it returns `{got}`.")
        elif ending.error and not ending.has_crashed:
            text = _("`{call}` must return `{wanted}`, but it raises `{got}`.")
        else:
            text = _("`{call}` must return `{wanted}`, but it was stopped before it returned.")
        (call, wanted), got = self._left[0], quoted(ending.error or ending.value or "", 80)
        return text.format(call=call, wanted=wanted, got=got.replace("`", "'"))

    def is_for(self, code: OwnCode) -> bool:
        """Says whether it has this code. The reader may try any call on the stage meanwhile."""
        return (code.source, code.file) == (self._code.source, self._code.file)

    def compute(self, has_time: HasTime) -> None:
        while self.is_busy:
            if self._left:
                self._try_a_call()
            else:
                self._compare()
            if not has_time():
                return

    def stop(self) -> None:
        if self._run:
            self._run.stop()
        if self._check:
            self._check.trial.stop()
        self._run = None

    def _try_a_call(self) -> None:
        call, wanted = self._left[0]
        self._run = self._run or FunctionRun(replace(self._code, call=call))
        self._run.read()
        if ending := self._run.ending:
            self.stop()
            if ending.outcome is Outcome.RETURNED and _is_same(ending.value or "", wanted):
                del self._left[0]
            else:
                self._wrong = ending

    def _compare(self) -> None:
        assert self._solution
        if self._check is None:
            calls = [self._solution.call] if self._solution.call else []
            task = Task(self._solution, calls, adds_examples=True, must_recurse=self._must_recurse)
            self._check = FunctionCheck(self._code, task)
        self._check.trial.read()


def _is_same(got: str, wanted: str) -> bool:
    """Compares plain values as Python does, so that quotes, spaces and a set's order are free."""
    if got == wanted or len(got) > 10 * len(wanted):  # a huge value would be slow to read
        return got == wanted
    try:
        with warnings.catch_warnings(action="ignore"):
            return bool(ast.literal_eval(got) == ast.literal_eval(wanted))
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return False
