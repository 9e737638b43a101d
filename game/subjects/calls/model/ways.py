"""The ways in which an example solves one problem, and the work that each of them does."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from game.core.timeline import HasTime
from game.student.code import OwnCode
from game.subjects.calls.model.function import (
    FunctionSetup,
    FunctionTimeline,
    example_in,
    is_harmless,
)

_SECONDS = 4  # for each way


class Way(NamedTuple):
    title: str
    call: str


class Work(NamedTuple):
    amount: int
    is_writes: bool  # of a table, and not calls
    is_cut: bool  # by a limit


@lru_cache(maxsize=1)
def ways_to(code: OwnCode) -> list[Way]:
    """If the code calls one of an example's ways, returns them all, with the same arguments."""
    example, (name, bracket, arguments) = example_in(code), code.call.partition("(")
    if not (example and name in example.ways and is_harmless(code)):
        return []
    return [Way(title, each + bracket + arguments) for each, title in example.ways.items()]


class Tally:
    """Runs each way in turn, and keeps only its count."""

    def __init__(self) -> None:
        self.ways: list[Way] = []
        self.work: dict[str, Work] = {}  # by call
        self._runs: list[FunctionTimeline] = []  # still to make; the last way is the quickest

    @property
    def is_busy(self) -> bool:
        return bool(self._runs)

    def follow(self, code: OwnCode | None) -> None:
        if (ways := ways_to(code) if code else []) == self.ways:
            return
        for run in self._runs:
            run.close()
        setups = (
            FunctionSetup(replace(code, call=each.call, seconds=_SECONDS)) for each in ways if code
        )
        self.ways, self.work = ways, {}
        self._runs = [FunctionTimeline(each, may_run=True) for each in setups]

    def compute(self, has_time: HasTime) -> None:
        while self._runs:
            (run := self._runs[-1]).compute(has_time)
            if not run.complete:
                return
            calls = sum(tree.counts(tree.steps).calls for tree in run.trees)
            amount = run.table.writes if run.table else calls
            is_cut = bool(run.failure or run.table_limit)
            self.work[run.setup.code.call] = Work(amount, bool(run.table), is_cut)
            self._runs.pop()
