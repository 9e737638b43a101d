"""Runs a search on many boards, and finds a small one that it gets wrong."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from math import prod
from time import monotonic
from typing import Any

from game.student.recorder.program import Program, Result
from game.student.recorder.protocol import LINES_FOR_A_CASE, Fault, Limit, Promise
from game.student.recorder.searches.answers import RETURNED, AnswerForm, has_several_paths
from game.student.recorder.searches.calling import SearchCall
from game.student.recorder.searches.cases import (
    FLOOR,
    MOST_CELLS_IN_FULL,
    USUAL_COUNT,
    WALL,
    Case,
    cases,
    is_trap,
    shrunk,
    simpler_boards,
)
from game.student.recorder.searches.convention import NO_MARKS, Convention
from game.student.recorder.searches.judge import has_few_walks, path_cost
from game.student.recorder.searches.probing import SHUT
from game.student.recorder.searches.refining import OBLONG
from game.student.recorder.searches.roles import DRAWN_BOARDS, Role
from game.student.recorder.searches.verdicts import Judged, answer_of, judged
from game.student.recorder.syntax import has_a_frontier, nodes_of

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

    def unchecked(self) -> dict[str, bool]:
        """Says what a pass must add. A wall on an end is no fault: many exercises have none."""
        found = self.convention
        if not (case := found.assumptions.fit(Case.parse("S.. ... ..E"))):
            return {}
        call = SearchCall(self._program, found, case).run(LINES_FOR_A_CASE)
        several = partial(has_several_paths, call.remains, found.reading, found.moves)
        starts_in_a_wall = found.assumptions.corners and not found.assumptions.no_walls
        starts_in_a_wall = starts_in_a_wall and (
            self._accepts_a_wall(case, *case.start) or self._accepts_a_board_of_one_wall()
        )
        return {
            "several": bool(self._program.described(several)),
            "mixes_sides": self._mixes_its_sides(),
            "one_for_none": self._gives_one_for_no_path(),
            "start_for_none": found.entry.gives_up_with_one_cell,
            "once": self._works_only_once(call),
            "same_ends": self._fails_with_same_ends(),
            "shut_start": starts_in_a_wall,
            "shut_goal": self._accepts_a_wall(case, *case.goal),
        }

    def _gives_one_for_no_path(self) -> bool:
        """A count of cells that is 1 is read as no path, though the code may never test for one."""
        found = self.convention
        if found.reading.mark != 1 or not (case := found.assumptions.fit(SHUT[0])):
            return False
        call = SearchCall(self._program, found, case).run(LINES_FOR_A_CASE)
        return answer_of(call, found._replace(reading=found.reading._replace(mark=0))).length == 1

    def _call_with_same_ends(self, cell: int) -> SearchCall | None:
        """Calls it with one cell as both ends, which no board of the check has."""
        found = self.convention
        side, at = (1, 0) if found.assumptions.corners else (3, 1)
        case = found.assumptions.fit(Case(side, side, bytes([FLOOR]) * side**2, (at, at), (at, at)))
        if not case or case.start != case.goal or found.marks != NO_MARKS:
            return None
        case = case._replace(cells=case.cells.replace(bytes([FLOOR]), bytes([cell])))
        return SearchCall(self._program, found, case).run(LINES_FOR_A_CASE)

    def _fails_with_same_ends(self) -> bool:
        """An empty path or a 0 would be a fair answer."""
        if not (call := self._call_with_same_ends(FLOOR)):
            return False
        result, reading = call.result, self.convention.reading
        is_returned = reading.place == RETURNED and not reading.keys
        says_none = is_returned and result.has_returned and _is_a_no(result.value)
        answer = answer_of(call, self.convention)
        has_moved = reading.form is AnswerForm.CELLS and len({*(answer.path or ())}) > 1
        return bool(says_none or has_moved or result.limit or answer.is_accident)

    def _accepts_a_board_of_one_wall(self) -> bool:
        is_a_length = self.convention.reading[:2] == (AnswerForm.LENGTH, RETURNED)
        call = self._call_with_same_ends(WALL) if is_a_length else None
        return bool(call and type(call.result.value) is int and call.result.value == 1)

    def _mixes_its_sides(self) -> bool:
        """Square boards hide a row in the place of a column."""
        found, program = self.convention, self._program
        calls = nodes_of(ast.Call, program.nodes_reached(found.entry))
        has_width = any(re.fullmatch(r"len\([\w.]+\[0]\)", ast.unparse(each)) for each in calls)
        is_one_side = found.node_class or found.layout.has(Role.SIDE)
        if is_one_side or not (found.assumptions.square and has_width):
            return False
        freer = BoardsCheck(program, found.assuming(square=False), self._promise)
        return any(trial and trial.fault for trial in map(freer.attempt, OBLONG))

    def _works_only_once(self, first: SearchCall) -> bool:
        """It may keep its visited cells in a global, its object or a default argument."""
        found = self.convention
        if found.node_class or found.set_names or not found.layout.arguments:
            return False  # its board outlasts the call too, and a caller would make a new one
        second = SearchCall(self._program, found, first.case).run(LINES_FOR_A_CASE, times=2)
        faults = [judged(each, found, self._promise).fault for each in (first, second)]
        return not faults[0] and bool(faults[1])

    def _accepts_a_wall(self, case: Case, x: int, y: int) -> bool:
        found, cells = self.convention, bytearray(case.cells)
        is_drawn = found.layout.has(*DRAWN_BOARDS) and found.marks == NO_MARKS
        if not is_drawn or found.node_class or found.assumptions.no_walls:
            return False
        cells[y * case.width + x] = WALL
        call = SearchCall(self._program, found, case._replace(cells=bytes(cells)))
        call.run(LINES_FOR_A_CASE)
        call.case, call.remains = case, call.remains._replace(case=case)
        return not judged(call, found, self._promise).fault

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
            case, answer, cheapest, fault, _is_longer = self.failure[1]
            report |= {"fault": fault, "board": case.text, "expected": cheapest}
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


def _is_a_no(value: object) -> bool:
    return value is None or value is False or (type(value) is int and value == -1)
