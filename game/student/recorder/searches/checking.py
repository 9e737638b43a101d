"""Runs a search on many boards, and finds a small one that it gets wrong."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import prod
from time import monotonic
from typing import Any

from game.student.recorder.limits import Result
from game.student.recorder.program import Program
from game.student.recorder.protocol import LINES_FOR_A_CASE, Fault, Limit, Promise
from game.student.recorder.searches.calling import SearchCall
from game.student.recorder.searches.cases import (
    MOST_CELLS_IN_FULL,
    USUAL_COUNT,
    Case,
    cases,
    is_trap,
    shrunk,
    simpler_boards,
)
from game.student.recorder.searches.convention import Convention
from game.student.recorder.searches.judge import ROOT_TWO, has_few_walks, path_cost
from game.student.recorder.searches.verdicts import Judged, cheapest_for, judged
from game.student.recorder.syntax import has_a_frontier

_MOST_SHRUNK = 6  # failures, of which the smallest is shown
_MOST_OVER_LIMIT = 3
_LINES_FOR_SHRINKING = 20 * LINES_FOR_A_CASE
# After so many that are too slow, boards with many walks are left out. A search with a frontier
# does not try every walk, so most such boards can still show its faults.
_MOST_TOO_SLOW, _MOST_WITH_A_FRONTIER = 2, 20
# A right search that tries every walk can pass the limit of lines on any board that has more.
_MOST_WALKS = 200
_LARGEST_THAT_MUST_END = 9  # cells
_PATIENCE = 10  # times the usual lines, before a larger board is failed


class BoardsCheck:
    def __init__(self, program: Program, convention: Convention, promise: str) -> None:
        self._program, self.convention, self._promise = program, convention, promise
        # For the boards with a path and for those with none, how many had each fault, or "".
        self._open: Counter[str] = Counter()
        self._shut: Counter[str] = Counter()
        self._failures: list[tuple[Case, Judged]] = []  # each with its board before it was fitted
        self._current: SearchCall | None = None
        self._too_slow = self._late = 0
        self._left_out: list[tuple[int, int]] = []  # the size of each
        self._has_longer_paths = self._has_repeats = False
        self._diagonal = ROOT_TWO  # what one costs in the lengths that it gives

    @property
    def failure(self) -> tuple[Case, Judged] | None:
        return self._failures[0] if self._failures else None

    def run(self, progress: Callable[[float], object], is_excused: Callable[[], bool]) -> bool:
        """Returns False at once if its first failure is excused. A slow one gets fewer boards."""
        began, seconds = monotonic(), self._program.seconds
        has_frontier = has_a_frontier(self.convention.entry.node)
        most = _MOST_WITH_A_FRONTIER if has_frontier else _MOST_TOO_SLOW
        for number, case, fitted in self._cases():
            if number % 50 == 0:
                progress(0.9 * (number / USUAL_COUNT) ** 3)
            # Boards are left out evenly, since some faults show only on the larger ones.
            is_late = monotonic() - began > seconds * (1 + 2 * number / USUAL_COUNT) / 3
            if is_late and (self.failure or not is_trap(number)):
                self._late += 1
                continue
            is_hopeless = self._too_slow >= most and not self._must_end(fitted)
            if is_hopeless or (trial := self.attempt(case)) is None:
                self._left_out.append((fitted.width, fitted.height))
                self._too_slow += not is_hopeless
                continue
            self._count(case, trial)
            if trial.fault and self.failure == (case, trial) and is_excused():
                return False
            over_limit = self._open[Fault.OVER_LIMIT] + self._shut[Fault.OVER_LIMIT]
            if over_limit >= _MOST_OVER_LIMIT or trial.answer.result.is_costly:
                break
        self._shrink(monotonic() + seconds / 2)
        return True

    def attempt(self, case: Case, is_patient: bool = True) -> Judged | None:
        """Returns None if the board does not fit, or if the search may be only too slow for it."""
        if (fitted := self.convention.assumptions.fit(case)) is None:
            return None
        trial = self._judged(fitted, LINES_FOR_A_CASE)
        limit = trial.answer.result.limit
        if limit is Limit.TIME and not self._must_end(fitted):
            return None
        if limit not in (Limit.LINES, Limit.OUTPUT) or len(fitted.cells) <= _LARGEST_THAT_MUST_END:
            return trial
        may_only_print_much = limit is Limit.OUTPUT and len(case.cells) > _LARGEST_THAT_MUST_END
        if may_only_print_much or not self._must_end(fitted):
            return None
        if self._failures or not is_patient:  # only the first failure must be sure
            return trial
        again = self._judged(fitted, LINES_FOR_A_CASE * _PATIENCE)
        return trial if again.fault is Fault.OVER_LIMIT else again

    def is_failed_like(self, other: "BoardsCheck") -> bool:
        """Says whether both show the same fault, and differ only in how large the boards are."""

        def error(trial: Judged) -> object:
            return self._program.ending(trial.answer.result).get("error")

        is_alike = self.convention.assuming(least_side=0) == other.convention.assuming(least_side=0)
        if not (self.failure and other.failure and is_alike):
            return False
        own = self.failure[1]
        if own.fault is Fault.RAISED:
            return error(own) == error(other.failure[1])
        return own.fault in other._open + other._shut

    def note_stuck(self) -> None:
        if call := self._current:
            call.result = Result(limit=Limit.TIME)
            self._count(call.case, judged(call, self.convention, self._promise))

    def report(self) -> dict[str, Any]:
        report: dict[str, Any] = {
            "open": self._open,
            "shut": self._shut,
            "left_out": len(self._left_out),
            "least_left_out": min(self._left_out, key=prod, default=None),
            "late": self._late,
            "repeats": self._has_repeats,
            "longer": self._has_longer_paths,
        }
        if self.failure:
            case, answer, _cheapest, fault, *_rest = self.failure[1]
            cheapest = cheapest_for(self.convention, case, self._diagonal)
            report |= {"fault": fault, "board": case.text, "expected": cheapest}
            report |= {"diagonal": None if self._diagonal == ROOT_TWO else self._diagonal}
            path = [] if answer.illegal else answer.path
            got = path_cost(case, path) if path else answer.length
            report |= {"got": got, **answer.details(self._program)}
        return report

    def _cases(self) -> Iterator[tuple[int, Case, Case]]:
        seen, fit = set[Case](), self.convention.assumptions.fit
        for number, case in enumerate(cases(self.convention.is_weighted)):
            # Added walls must not hide a fault that shows only at the right or the bottom.
            case = self.convention.assumptions.at_far_corner(case) if number % 2 else case
            if (fitted := fit(case)) and (fitted is case or fitted not in seen):
                seen.add(fitted)
                yield number, case, fitted

    def _judged(self, case: Case, lines: int) -> Judged:
        self._current = SearchCall(self._program, self.convention, case)
        return judged(self._current.run(lines), self.convention, self._promise)

    def _must_end(self, case: Case) -> bool:
        return has_few_walks(case, self.convention.moves, _MOST_WALKS)

    def _count(self, case: Case, trial: Judged) -> None:
        (self._shut if trial.cheapest is None else self._open)[trial.fault or ""] += 1
        self._has_longer_paths |= trial.is_longer and self._promise == Promise.ANY
        if trial.answer.length and trial.diagonal != ROOT_TWO:
            self._diagonal = trial.diagonal
        path = trial.answer.path or ()
        self._has_repeats |= trial.is_longer and len({*path}) < len(path)
        is_alike = self.failure is None or trial.fault is self.failure[1].fault
        if trial.fault and is_alike and len(self._failures) < _MOST_SHRUNK:
            self._failures.append((case, trial))

    def _shrink(self, deadline: float) -> None:
        def has_budget() -> bool:
            return self._program.lines_spent < last_line and monotonic() < deadline

        def smaller(case: Case, trial: Judged) -> tuple[Case, Judged]:
            def still_fails(simpler: Case) -> bool:
                nonlocal case, trial
                if (found := self.attempt(simpler)) is None or found.fault is not trial.fault:
                    return False
                case, trial = simpler, found
                return True

            tries = shrunk(case, still_fails, simpler_boards)
            while has_budget() and next(tries, None):
                pass
            return case, trial

        last_line = self._program.lines_spent + _LINES_FOR_SHRINKING
        if not self.failure or any(each.answer.result.is_costly for _case, each in self._failures):
            return
        if len(self.failure[0].cells) > MOST_CELLS_IN_FULL:
            smallest = (smaller(*each) for each in self._failures)
            self._failures = sorted(smallest, key=lambda each: each[1].case.size)
