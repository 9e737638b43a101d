"""Tries a search that has passed on what no board of the check has, for its report to name.

None of these is a failure, since many exercises rule such cases out.
"""

import ast
import re
from functools import partial

from game.student.recorder.program import Program
from game.student.recorder.protocol import LINES_FOR_A_CASE
from game.student.recorder.searches.answers import SAYS_NO, has_several_paths
from game.student.recorder.searches.calling import SearchCall
from game.student.recorder.searches.cases import FLOOR, WALL, Case
from game.student.recorder.searches.checking import BoardsCheck
from game.student.recorder.searches.convention import NO_MARKS, Convention
from game.student.recorder.searches.probing import SHUT
from game.student.recorder.searches.readings import PRINTED, RETURNED, AnswerForm
from game.student.recorder.searches.refining import OBLONG
from game.student.recorder.searches.roles import DRAWN_BOARDS, Role
from game.student.recorder.searches.verdicts import answer_of, judged
from game.student.recorder.syntax import nodes_of


class Caveats:
    def __init__(self, program: Program, convention: Convention, promise: str) -> None:
        self._program, self._convention, self._promise = program, convention, promise

    def find(self) -> dict[str, object]:
        found = self._convention
        if not (case := found.assumptions.fit(Case.parse("S.. ... ..E"))):
            return {}
        call, reading = self._call(case), found.reading
        several = partial(has_several_paths, call.remains, reading, found.moves)
        has_several = bool(self._program.described(several))
        has_printed = bool(call.remains.places[PRINTED].strip())
        starts_in_a_wall = found.assumptions.corners and not found.assumptions.no_walls
        starts_in_a_wall = starts_in_a_wall and (
            self._accepts_a_wall(case, *case.start) or self._accepts_a_board_of_one_wall()
        )
        return {
            "several": has_several,
            "unread_text": has_printed and reading.place != PRINTED,
            "unread_parts": reading.place == RETURNED and bool(reading.keys) and not has_several,
            "mixes_sides": self._mixes_its_sides(),
            "for_no_path": self._answer_for_no_path(),
            "once": self._works_only_once(call),
            "same_ends": self._fails_with_same_ends(),
            "shut_start": starts_in_a_wall,
            "shut_goal": self._accepts_a_wall(case, *case.goal),
        }

    def _call(self, case: Case, times: int = 1) -> SearchCall:
        return SearchCall(self._program, self._convention, case).run(LINES_FOR_A_CASE, times)

    def _answer_for_no_path(self) -> str | None:
        """Returns what was read as no path but looks like one: 1 cell, `[start]` or `[""]`."""
        found, program = self._convention, self._program
        if not (case := found.assumptions.fit(SHUT[0])):
            return None
        call, in_moves = self._call(case), found._replace(reading=found.reading._replace(mark=0))
        if found.reading.mark == 1 and answer_of(call, in_moves).length == 1:
            return "1"
        value = call.result.value
        is_read = found.reading[:2] == (AnswerForm.CELLS, RETURNED)
        is_one_item = type(value) is list and len(value) == 1 and not _is_a_no(value[0])
        if not (found.entry.gives_up_with_one_cell or (is_read and is_one_item)):
            return None
        text: str | None = program.described(lambda: program.describer.brief(value))
        return text if text and not SAYS_NO.search(text) else None

    def _call_with_same_ends(self, cell: int) -> SearchCall | None:
        found = self._convention
        side, at = (1, 0) if found.assumptions.corners else (3, 1)
        case = found.assumptions.fit(Case(side, side, bytes([FLOOR]) * side**2, (at, at), (at, at)))
        if not case or case.start != case.goal or found.marks != NO_MARKS:
            return None
        return self._call(case._replace(cells=case.cells.replace(bytes([FLOOR]), bytes([cell]))))

    def _fails_with_same_ends(self) -> bool:
        """An empty path or a 0 would be a fair answer."""
        if not (call := self._call_with_same_ends(FLOOR)):
            return False
        result, reading = call.result, self._convention.reading
        is_returned = reading.place == RETURNED and not reading.keys
        says_none = is_returned and result.has_returned and _is_a_no(result.value)
        answer = answer_of(call, self._convention)
        has_moved = reading.form is AnswerForm.CELLS and len({*(answer.path or ())}) > 1
        return bool(says_none or has_moved or result.limit or answer.is_accident)

    def _accepts_a_board_of_one_wall(self) -> bool:
        is_a_length = self._convention.reading[:2] == (AnswerForm.LENGTH, RETURNED)
        call = self._call_with_same_ends(WALL) if is_a_length else None
        return bool(call and type(call.result.value) is int and call.result.value == 1)

    def _mixes_its_sides(self) -> bool:
        """Square boards hide a row in the place of a column."""
        found, program = self._convention, self._program
        calls = nodes_of(ast.Call, program.nodes_reached(found.entry))
        has_width = any(re.fullmatch(r"len\([\w.]+\[0]\)", ast.unparse(each)) for each in calls)
        is_one_side = found.node_class or found.layout.has(Role.SIDE)
        if is_one_side or not (found.assumptions.square and has_width):
            return False
        freer = BoardsCheck(program, found.assuming(square=False), self._promise)
        return any(trial and trial.fault for trial in map(freer.attempt, OBLONG))

    def _works_only_once(self, first: SearchCall) -> bool:
        """It may keep its visited cells in a global, its object or a default argument."""
        found = self._convention
        if found.node_class or found.set_names or not found.layout.arguments:
            return False  # its board outlasts the call too, and a caller would make a new one
        calls = first, self._call(first.case, times=2)
        faults = [judged(each, found, self._promise).fault for each in calls]
        return not faults[0] and bool(faults[1])

    def _accepts_a_wall(self, case: Case, x: int, y: int) -> bool:
        found, cells = self._convention, bytearray(case.cells)
        is_drawn = found.layout.has(*DRAWN_BOARDS) and found.marks == NO_MARKS
        if not is_drawn or found.node_class or found.assumptions.no_walls:
            return False
        cells[y * case.width + x] = WALL
        call = self._call(case._replace(cells=bytes(cells)))
        call.case, call.remains = case, call.remains._replace(case=case)
        return not judged(call, found, self._promise).fault


def _is_a_no(value: object) -> bool:
    return value is None or value is False or (type(value) is int and value == -1)
