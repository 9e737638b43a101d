"""Scores a convention, by what the search does with it on a few tiny boards."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from game.student.recorder.program import Program, Result
from game.student.recorder.recognition import Tries
from game.student.recorder.searches.answers import (
    BARE,
    PRINTED,
    RETURNED,
    AnswerForm,
    Reading,
    cells_marked,
    readings_of,
)
from game.student.recorder.searches.calling import SearchCall
from game.student.recorder.searches.cases import Case
from game.student.recorder.searches.convention import Convention
from game.student.recorder.searches.judge import FOUR, ROOT_TWO, SQUEEZE, cheapest_cost
from game.student.recorder.searches.marks import is_one_path
from game.student.recorder.searches.roles import LOCAL, TYPED, Role
from game.student.recorder.searches.verdicts import Answer, answer_of

Run = tuple[SearchCall, Result]


def boards(*texts: str) -> list[Case]:
    return [Case.parse(text) for text in texts]


# A wall is in the straight way on each. They have dead ends, and need every direction and shape.
# The first four need no move left or up.
_ANY_ENDS = boards(
    "S.. .## ..E",
    "#S.. #.#. ..#E",
    "S..# .#.. .##E",
    "##. .S. .#. ##E",
    "E.. ##. S..",
    "S#E ...",
    ".S .# .E",
    "E#S. .##. .... ....",
    "...# S#.E .#.. ....",
    "##.## #E..# ###.. .S..#",
)
_CORNERS = boards(
    "S.. .## ..E",
    "S..# .#.# ##.. ..#E",
    "S... .##. ..#. #.#E",
    "S.#. #... ..#. .##E",
    "S#... .#.#. ...#. ####. ....E",
    "S.... ###.# ....# .#### ....E",
    "S#.. .#.# ...# .#.E",
    "S...# .##.. ..### #.... ..#.E",
    "S.#.. #.#.# ..... .###. ...#E",
    "S... #.## .... .##E",
)
SHUT = boards("S.# .## ##E", "S..# ..## .##. ##.E")
PROBES = len(_ANY_ENDS)
_FORWARD = 4
_FIRST_LOOK = 3  # probes, after which a convention with no points is left
_MOST_MARKED = 15  # cells
_MOST_PARTS = 6  # of a tuple that is returned
_LINES_FOR_A_PROBE, _LINES_FOR_A_CELL = 60_000, 200
_LEGAL, _PLAUSIBLE = 2, 1  # points for a probe
_ANY_MOVES = FOUR, SQUEEZE
_PATH_NAME = re.compile(r"path|route|solution", re.I)
_VISITS_NAME = re.compile(r"visit|\bvis\b|explor|order|closed|seen|steps|history", re.I)


class Score(NamedTuple):
    """A better one compares as greater."""

    points: int
    sees_no_path: int
    detail: int  # more for a form of answer that tells more

    @property
    def is_perfect(self) -> bool:
        return (self.points, self.sees_no_path) == (_LEGAL * PROBES, len(SHUT))


class Prober:
    def __init__(self, program: Program, attempts: Tries[Convention]) -> None:
        self.program, self._attempts = program, attempts
        self.calls = 0
        self.last: list[Run] = []  # of the latest convention that was scored

    def result_of(self, call: SearchCall) -> Result:
        self.calls += 1
        return call.run(_LINES_FOR_A_PROBE + _LINES_FOR_A_CELL * len(call.case.cells))

    def run(self, convention: Convention, probes: Sequence[Case]) -> Iterator[Run]:
        for case in filter(None, map(convention.assumptions.fit, probes)):
            result = self.result_of(call := SearchCall(self.program, convention, case))
            self._attempts.note(convention.entry, result)
            if result.is_costly:
                raise TooCostlyError(call)
            yield call, result

    def answer(self, convention: Convention, call: SearchCall, result: Result) -> Answer:
        return answer_of(self.program, convention, call, result, _ANY_MOVES)

    def answers(self, convention: Convention, probes: Sequence[Case]) -> list[tuple[Case, Answer]]:
        runs = self.run(convention, probes)
        return [(call.case, self.answer(convention, call, result)) for call, result in runs]

    def scored(
        self, convention: Convention, keeps_reading: bool = False
    ) -> tuple[Score, Convention] | None:
        """Finds the best reading too. Returns None unless the answers are clear enough."""
        points = self._points_by_reading(convention, keeps_reading)
        read = (convention._replace(reading=reading) for reading in points)
        clear = [each for each in read if points[each.reading] >= _least_points(each)]
        shut: list[Run] = []
        # A path on a graph needs no more proof. A fault on these boards is found as any other is.
        if any(each.reading.form is not AnswerForm.CELLS or not each.takes_graph for each in clear):
            with suppress(TooCostlyError):
                shut = list(self.run(convention, SHUT))
        found = (self._score(each, points[each.reading], shut) for each in clear)
        return max(filter(None, found), key=_preference, default=None)

    def _points_by_reading(self, convention: Convention, keeps_reading: bool) -> Counter[Reading]:
        points, self.last = Counter[Reading](), []
        is_returned = bool(
            _PATH_NAME.search(_name_of_answer(convention._replace(reading=Reading())))
        )
        may_swap = not convention.layout.has(Role.START, Role.PROBLEM)
        for call, result in self.run(convention, probes_for(convention)):
            self.last.append((call, result))
            if not (result.limit or isinstance(result.error, Exception)):
                whole = set[Reading]()
                every = partial(list[Reading], readings_of(call.remains, may_swap))
                own = [convention.reading]
                for reading in own if keeps_reading else self.program.described(every) or ():
                    if (is_returned and reading.place != RETURNED) or (
                        reading.omits_ends and convention.assumptions.gaps
                    ):
                        continue
                    answer = self.answer(convention._replace(reading=reading), call, result)
                    whole |= (
                        {reading._replace(omits_ends=True)}
                        if answer.is_legal and not reading.omits_ends
                        else set()
                    )
                    # One that sometimes has both ends is not leaving them out on purpose.
                    points[reading] += (
                        -_LEGAL if reading in whole else _points(call, reading, answer)
                    )
            if len(self.last) == _FIRST_LOOK and max(points.values(), default=0) <= 0:
                # A usual search may only lack a move that these need.
                has_run = all(each.has_returned for _call, each in self.last)
                if not (convention.layout.is_plain and has_run):
                    break
        return points

    def _score(
        self, convention: Convention, points: int, shut: Sequence[Run]
    ) -> tuple[Score, Convention] | None:
        reading, answers = convention.reading, (self.answer(convention, *each) for each in shut)
        sees = sum(not each.is_found for each in answers)
        if reading.form >= AnswerForm.LENGTH and sees < len(SHUT):
            return None
        # What it returns is its answer, even if something that it stores is better.
        is_elsewhere = reading.form is AnswerForm.CELLS and reading.place != RETURNED
        detail = (
            -2 * AnswerForm.MARKS - 1
            if reading.place.startswith(LOCAL)
            else -2 * reading.form - is_elsewhere
        )
        return Score(points, sees, detail), convention


class TooCostlyError(Exception):
    """A probe used up the time or the memory, so no more can be tried."""


def probes_for(convention: Convention) -> list[Case]:
    return _CORNERS if convention.assumptions.corners else _ANY_ENDS


def _points(call: SearchCall, reading: Reading, answer: Answer) -> int:
    case, path = call.case, answer.path or []
    if answer.length is not None:
        ways = (FOUR, 1), ("8", 1), (SQUEEZE, 1), ("8", ROOT_TWO), (SQUEEZE, ROOT_TWO)
        costs = [cheapest_cost(case, *way) or 0 for way in ways]
        if any(abs(answer.length - each) < 0.1 for each in costs):
            return _LEGAL
        # One that is too short may be for another problem, in which a wall can be broken.
        return -_LEGAL * (PROBES if answer.length < costs[0] else 1)
    if answer.is_legal and reading.form is AnswerForm.MARKS:
        cells = cells_marked(call.remains, reading)
        moves = SQUEEZE if len(cells) + 2 == len(path) else FOUR
        is_exact = len(cells) <= _MOST_MARKED and is_one_path(case, cells, moves)
        return _LEGAL if is_exact else -_LEGAL * PROBES
    if answer.is_legal or len(path) < 3:
        return _LEGAL * answer.is_legal
    is_its_answer = reading[:2] == (AnswerForm.CELLS, RETURNED) and not reading.omits_ends
    has_ends = (path[0], path[-1]) == (case.start, case.goal)
    return _PLAUSIBLE * (is_its_answer and has_ends and all(case.cost_at(*at) for at in path))


def _least_points(convention: Convention) -> int:
    """Returns the points which show that this is how the search was meant to be read."""
    reading, name = convention.reading, _name_of_answer(convention)
    is_vague = reading.form >= AnswerForm.LENGTH and not convention.entry.names_a_search
    # Bare numbers may be the cells that it visits, and a yes may be about another goal.
    is_vague |= reading.mark == BARE
    if not convention.layout.slots_of(TYPED):
        is_vague |= reading[:2] == (AnswerForm.VERDICT, PRINTED)
        # A whole file may have a size in it that is also that of a few probes.
        is_vague |= convention.entry.is_whole_file and not convention.assumptions.size
    # If one part of what it returns is named as the path, another part is hardly the path.
    parts = (convention._replace(reading=Reading(keys=(at,))) for at in range(_MOST_PARTS))
    if reading[:2] == (AnswerForm.CELLS, RETURNED) and not _PATH_NAME.search(name):
        is_vague |= bool(reading.keys) and any(
            _PATH_NAME.search(_name_of_answer(each)) for each in parts
        )
    if is_vague or (_VISITS_NAME.search(name) and not _PATH_NAME.search(name)):
        return _LEGAL * PROBES
    is_usual = convention.layout.is_plain and reading[:2] == (AnswerForm.CELLS, RETURNED)
    return _LEGAL * (2 if is_usual else _FORWARD)


def _preference(found: tuple[Score, Convention]) -> tuple[object, ...]:
    score, reading = found[0], found[1].reading
    is_named = bool(_PATH_NAME.search(_name_of_answer(found[1]))) and score.points > PROBES
    is_plain = not (reading.omits_ends or reading.is_swapped)
    return score.detail, is_named, score, is_plain, not reading.is_backward


def _name_of_answer(convention: Convention) -> str:
    """Returns what the code calls the value that is read."""
    _form, place, keys, *_rest = convention.reading
    if place != RETURNED:
        return place
    nodes = ast.walk(convention.entry.node)
    values: list[Any] = [node.value for node in nodes if isinstance(node, ast.Return)]
    if keys and isinstance(at := keys[0], int):
        values = [each.elts[at] for each in values if at < len(getattr(each, "elts", ())) > 0]
    return " ".join(getattr(each, "id", None) or getattr(each, "attr", "") for each in values)
