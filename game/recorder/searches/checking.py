"""Runs a search on many boards, judges each answer, and finds a small board that it gets wrong."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from time import monotonic
from typing import Any, NamedTuple

from game.recorder.program import Program, Result
from game.recorder.protocol import LINES_FOR_A_CASE, Fault, Limit, Promise
from game.recorder.searches.answers import NotAPathError, read_path
from game.recorder.searches.calling import Call, Convention
from game.recorder.searches.cases import (
    MOST_CELLS_IN_FULL,
    USUAL_COUNT,
    WALL,
    Case,
    Point,
    cases,
    shrunk,
)
from game.recorder.searches.judge import (
    FOUR,
    Illegal,
    Offence,
    cheapest_cost,
    first_illegal,
    path_cost,
)

_MOST_SHRUNK = 6  # failures, of which the smallest is shown
_MOST_OVER_LIMIT = 5
# A right search that tries every path can pass the limit of lines on any larger board.
_LARGEST_THAT_MUST_END = 9  # cells
# Costs that a search on a grid may give to a diagonal move. A cost of 2 would excuse a common
# fault, the Manhattan heuristic with diagonal moves.
_OTHER_DIAGONALS = 1, 1.4, 1.5


class Answer(NamedTuple):
    """What one call gave. With no path and no trouble, the search said that there is no path."""

    result: Result
    path: list[Point] | None = None
    illegal: Illegal | None = None
    is_accident: bool = False  # an exception that was not raised on purpose

    def details(self, program: Program) -> dict[str, Any]:
        details = program.ending(self.result) | {"accident": self.is_accident}
        if self.illegal:
            offence, at = self.illegal
            value = program.described(lambda: program.describer.brief(self.result.value))
            cells = (self.path or [])[max(0, at - 1) : at + 1]
            details |= {"offence": offence, "cells": cells, "value": value}
        return details


class Failure(NamedTuple):
    fault: Fault
    case: Case
    answer: Answer
    cheapest: float | None


def answer_of(program: Program, convention: Convention, case: Case, result: Result) -> Answer:
    if result.error and not program.is_deliberate(result.error, convention.entry):
        return Answer(result, is_accident=True)
    if not result.has_returned:
        return Answer(result)
    try:
        path = read_path(result.value, case, convention.is_xy, convention.reading)
    except NotAPathError:
        return Answer(result, illegal=Illegal(Offence.NOT_A_PATH, 0))
    illegal = first_illegal(case, convention.moves, path) if path else None
    # Printed cells that are no path may be part of a message, such as "no path from … to …".
    return Answer(result) if illegal and convention.prints else Answer(result, path, illegal)


class Check:
    def __init__(self, program: Program, convention: Convention, promise: str) -> None:
        self._program, self._convention, self._promise = program, convention, promise
        # For the boards with a path and for those with none, how many had each fault, or "".
        self._open: Counter[str] = Counter()
        self._shut: Counter[str] = Counter()
        self._failures: list[Failure] = []
        self._current: Case | None = None
        self._cheapest: float | None = None  # on that board

    def run(self, progress: Callable[[float], object]) -> None:
        """A slow search gets fewer boards, and is not failed for that."""
        deadline, most_open, slow_boards = monotonic() + self._program.seconds, math.inf, 0
        for number, case in enumerate(cases(self._convention.is_weighted)):
            if number % 50 == 0:
                progress(0.9 * (number / USUAL_COUNT) ** 3)
            if (open_cells := len(case.cells) - case.cells.count(WALL)) >= most_open:
                continue
            failure = self._try(case)
            if failure and _may_be_only_slow(failure):
                slow_boards += 1
                most_open = open_cells if slow_boards > 1 else most_open
                failure = self._shrunk(failure, deadline) if slow_boards == 1 else failure
                if _may_be_only_slow(failure):
                    continue
            self._count(case, failure)
            over_limit = self._open[Fault.OVER_LIMIT] + self._shut[Fault.OVER_LIMIT]
            if over_limit >= _MOST_OVER_LIMIT or (failure and failure.answer.result.is_costly):
                return
            if monotonic() > deadline:
                break
        deadline = monotonic() + self._program.seconds / 2
        if self._failures and len(self._failures[0].case.cells) > MOST_CELLS_IN_FULL:
            smaller = (self._shrunk(each, deadline) for each in self._failures)
            self._failures = sorted(smaller, key=lambda each: each.case.size)

    def note_stuck(self) -> None:
        if case := self._current:
            cheapest = cheapest_cost(case, self._convention.moves)
            answer = Answer(Result(limit=Limit.TIME))
            self._count(case, Failure(Fault.OVER_LIMIT, case, answer, cheapest))

    def report(self) -> dict[str, Any]:
        report: dict[str, Any] = {"open": self._open, "shut": self._shut}
        if self._failures:
            fault, case, answer, cheapest = self._failures[0]
            got = path_cost(case, answer.path) if answer.path and not answer.illegal else None
            report |= {"fault": fault, "board": case.text, "expected": cheapest, "got": got}
            report |= answer.details(self._program)
        return report

    def _count(self, case: Case, failure: Failure | None) -> None:
        is_shut = (failure.cheapest if failure else self._cheapest) is None
        (self._shut if is_shut else self._open)[failure.fault if failure else ""] += 1
        if failure:
            is_alike = not self._failures or failure.fault is self._failures[0].fault
            if is_alike and len(self._failures) < _MOST_SHRUNK:
                self._failures.append(failure)

    def _try(self, case: Case) -> Failure | None:
        self._current, program, convention = case, self._program, self._convention
        result = Call(program, convention, case).run(LINES_FOR_A_CASE)
        answer = answer_of(program, convention, case, result)
        self._cheapest = cheapest = cheapest_cost(case, convention.moves)
        fault = self._fault(case, answer, cheapest)
        return Failure(fault, case, answer, cheapest) if fault else None

    def _fault(self, case: Case, answer: Answer, cheapest: float | None) -> Fault | None:
        if answer.result.limit:
            return Fault.OVER_LIMIT
        has_left = isinstance(answer.result.error, SystemExit) and cheapest is not None
        if answer.is_accident or has_left:
            return Fault.RAISED
        if answer.illegal:
            return Fault.ILLEGAL
        if answer.path is None or cheapest is None:
            return None if cheapest is None else Fault.MISSED_PATH
        if self._promise == Promise.ANY or any(self._is_cheapest(case, answer.path, cheapest)):
            return None
        return Fault.NOT_SHORTEST

    def _is_cheapest(self, case: Case, path: list[Point], cheapest: float) -> Iterator[bool]:
        """Yields the answer for each cost that the search may give to a diagonal move."""
        convention = self._convention
        yield math.isclose(path_cost(case, path), cheapest)
        if convention.moves != FOUR and not convention.is_weighted:
            for diagonal in _OTHER_DIAGONALS:
                least = cheapest_cost(case, convention.moves, diagonal) or 0
                yield math.isclose(path_cost(case, path, diagonal), least)

    def _shrunk(self, failure: Failure, deadline: float) -> Failure:
        def still_fails(case: Case) -> bool:
            nonlocal failure
            if (found := self._try(case)) is None or found.fault is not failure.fault:
                return False
            failure = found
            return True

        for _simplest in shrunk(failure.case, still_fails):
            if monotonic() > deadline:
                break
        return failure


def _may_be_only_slow(failure: Failure) -> bool:
    is_large = len(failure.case.cells) > _LARGEST_THAT_MUST_END
    return is_large and failure.answer.result.limit in (Limit.LINES, Limit.OUTPUT)
