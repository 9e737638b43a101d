"""Tries the reader's function on the other calls that a lesson's page gives."""

import ast
import warnings
from collections.abc import Mapping
from dataclasses import replace

from game.core.i18n import _
from game.core.timeline import HasTime
from game.recursion.run import FunctionRun, RunEnding
from game.student.code import OwnCode
from game.student.recorder.protocol import Outcome
from game.workbench.sentence import quoted


class Examiner:
    """Runs the calls one at a time, until one is wrong. Nothing runs before `compute`."""

    def __init__(self, code: OwnCode, returns: Mapping[str, str]) -> None:
        self._code = code
        self._left = list(returns.items())
        self._run: FunctionRun | None = None
        self._wrong: RunEnding | None = None

    @property
    def has_passed(self) -> bool:
        return not self._left

    @property
    def is_busy(self) -> bool:
        return bool(self._left) and self._wrong is None

    @property
    def fault(self) -> str:
        """Returns a sentence about the first wrong call, if there is one."""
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
            call, wanted = self._left[0]
            self._run = self._run or FunctionRun(replace(self._code, call=call))
            self._run.read()
            if ending := self._run.ending:
                self.stop()
                if ending.outcome is Outcome.RETURNED and _is_same(ending.value or "", wanted):
                    del self._left[0]
                else:
                    self._wrong = ending
            if not has_time():
                return

    def stop(self) -> None:
        if self._run:
            self._run.stop()
        self._run = None


def _is_same(got: str, wanted: str) -> bool:
    """Compares plain values as Python does, so that quotes, spaces and a set's order are free."""
    if got == wanted or len(got) > 10 * len(wanted):  # a huge value would be slow to read
        return got == wanted
    try:
        with warnings.catch_warnings(action="ignore"):
            return bool(ast.literal_eval(got) == ast.literal_eval(wanted))
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return False
