"""Scores a convention, by what the search does with it on a few tiny boards."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from game.student.recorder.entries import Entry
from game.student.recorder.recognition import Tries
from game.student.recorder.searches.answers import cells_marked
from game.student.recorder.searches.calling import SearchCall
from game.student.recorder.searches.cases import FLOOR, Case
from game.student.recorder.searches.convention import Convention
from game.student.recorder.searches.judge import FOUR, ROOT_TWO, SQUEEZE, cheapest_cost
from game.student.recorder.searches.marks import is_one_path
from game.student.recorder.searches.readings import (
    BARE,
    GOAL_NODE,
    IN_WORDS,
    PRINTED,
    RECORD_NAME,
    RETURNED,
    AnswerForm,
    Reading,
    readings_of,
)
from game.student.recorder.searches.roles import LOCAL, TYPED, Role
from game.student.recorder.searches.verdicts import Answer, answer_of
from game.student.recorder.syntax import called_names, last_name, nodes_of, values_returned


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
SHUT = boards("S.# .## ##E", "S..# ..## .##. ##.E", ".#E ##. S#.")
PROBES = len(_ANY_ENDS)
_FORWARD = 4
_FIRST_LOOK = 3  # probes, after which a convention with no points is left
_MOST_MARKED = 15  # cells
_MOST_PARTS = 6  # of a tuple that is returned
_LINES_FOR_A_PROBE, _LINES_FOR_A_CELL = 60_000, 200
_LEGAL, _PLAUSIBLE = 2, 1  # points for a probe
ANY_MOVES = FOUR, SQUEEZE
_PATH_NAME = re.compile(r"path|route|solution", re.I)
_ENDS_AS_A_PATH = re.compile(r"(path|route|solution|moves|result|answer|ans)s?$", re.I)
_MAY_BE_A_LENGTH = re.compile(r"^$|len|dist|cost|step|move|level|depth|\b[dg]\b|ans|res", re.I)
_ASKS_A_LENGTH = re.compile(r"short|dist|length|steps|^min", re.I)
_VISITS_NAME = re.compile(r"visit|\bvis\b|explor|order|closed|seen|steps|history", re.I)


class Score(NamedTuple):
    """A better one compares as greater."""

    points: int
    sees_no_path: int
    detail: int  # more for a form of answer that tells more

    @property
    def is_perfect(self) -> bool:
        return (self.points, self.sees_no_path) == (_LEGAL * PROBES, len(SHUT))


Scored = tuple[Score, Convention]


class Prober:
    def __init__(self, attempts: Tries[Convention]) -> None:
        self.program, self._attempts = attempts.program, attempts
        self.calls = 0
        self.last: list[SearchCall] = []  # of the latest convention that was scored

    def probe(self, call: SearchCall) -> SearchCall:
        self.calls += 1
        return call.run(_LINES_FOR_A_PROBE + _LINES_FOR_A_CELL * len(call.case.cells))

    def run(self, convention: Convention, probes: Sequence[Case]) -> Iterator[SearchCall]:
        for case in filter(None, map(convention.assumptions.fit, probes)):
            call = self.probe(SearchCall(self.program, convention, case))
            self._attempts.note(convention.entry, call.result)
            if call.result.is_costly:
                raise TooCostlyError(call)
            yield call

    def answers(self, convention: Convention, probes: Sequence[Case]) -> list[Answer]:
        return [answer_of(call, convention, ANY_MOVES) for call in self.run(convention, probes)]

    def scored(self, convention: Convention, keeps_reading: bool = False) -> Scored | None:
        """Finds the best reading too. Returns None unless the answers are clear enough."""
        points = self._points_by_reading(convention, keeps_reading)
        read = (convention._replace(reading=reading) for reading in points)
        clear = [each for each in read if points[each.reading] >= _least_points(each)]
        clear = [each for each in clear if not _may_be_right_by_chance(each, self.last)]
        shut: list[SearchCall] = []
        # A path on a graph needs no more proof. A fault on these boards is found as any other is.
        if any(each.reading.form is not AnswerForm.CELLS or not each.takes_graph for each in clear):
            with suppress(TooCostlyError):
                shut = list(self.run(convention, SHUT))
        found = (_score(each, points[each.reading], shut) for each in clear)
        return max(filter(None, found), key=_preference, default=None)

    def _points_by_reading(self, convention: Convention, keeps_reading: bool) -> Counter[Reading]:
        points, self.last = Counter[Reading](), []
        is_returned = _names_a_path(convention.entry, Reading())
        for call in self.run(convention, probes_for(convention)):
            self.last.append(call)
            whole = set[Reading]()
            for reading in _readings(call, convention, keeps_reading):
                is_elsewhere = is_returned and reading.place != RETURNED
                if is_elsewhere or (reading.omits_ends and convention.assumptions.gaps):
                    continue
                answer = answer_of(call, convention._replace(reading=reading), ANY_MOVES)
                if answer.is_legal and not reading.omits_ends:
                    whole.add(reading._replace(omits_ends=True))
                # One that sometimes has both ends is not leaving them out on purpose.
                points[reading] += -_LEGAL if reading in whole else _points(call, reading, answer)
            if len(self.last) == _FIRST_LOOK and max(points.values(), default=0) <= 0:
                # A usual search may only lack a move that these need.
                has_run = all(each.result.has_returned for each in self.last)
                if not (convention.layout.is_plain and has_run):
                    break
        return points


def _readings(call: SearchCall, convention: Convention, keeps_reading: bool) -> list[Reading]:
    if call.result.limit or isinstance(call.result.error, Exception):
        return []
    if keeps_reading:
        return [convention.reading]
    may_swap = not convention.layout.has(Role.START, Role.PROBLEM)
    found = call.program.described(lambda: list(readings_of(call.remains, may_swap))) or []
    # With no walls, any walk is legal, so only a cost shows that the numbers were understood.
    has_walls = not convention.assumptions.no_walls
    # Parents lead to every cell, even if it has missed its goal and so returns nothing.
    if call.result.value is None and convention.entry.returns_a_value:
        found = [each for each in found if each.form is not AnswerForm.PARENTS]
    # If it is asked for a length, a 1 is no way to say yes.
    if type(call.result.value) is int and _ASKS_A_LENGTH.search(convention.entry.node.name):
        found = [each for each in found if each[:2] != (AnswerForm.VERDICT, RETURNED)]
    # Such words say too little of a search that also makes a path.
    if found and (convention.entry.returns_a_value or _keeps_a_path(call.program.tree)):
        found = [each for each in found if each.mark != IN_WORDS]
    return [each for each in found if has_walls or each.form is AnswerForm.LENGTH]


@cache
def _keeps_a_path(tree: ast.Module) -> bool:
    names = map(last_name, nodes_of(ast.expr, ast.walk(tree)))
    return any(RECORD_NAME.search(each) or "sol" in each for each in names)


def _may_be_right_by_chance(convention: Convention, calls: Sequence[SearchCall]) -> bool:
    """A few right lengths, or a few times yes, must include the easiest probes, or usual names."""
    if convention.reading.form < AnswerForm.LENGTH or convention.layout.is_plain:
        return False
    return not all(answer_of(call, convention).is_legal for call in calls[:_FORWARD])


def _score(convention: Convention, points: int, shut: Sequence[SearchCall]) -> Scored | None:
    reading = convention.reading
    has_path = convention.assumptions.no_walls
    answers = [answer_of(call, convention, ANY_MOVES) for call in shut]
    if reading.form is AnswerForm.VERDICT and any(each.illegal for each in answers):
        return None
    sees = sum(each.is_found == has_path for each in answers)
    if reading.form >= AnswerForm.LENGTH and sees < len(SHUT):
        return None
    # What it returns is its answer, even if something that it stores is better.
    is_elsewhere = reading.form is AnswerForm.CELLS and reading.place != RETURNED
    is_local = reading.place.startswith(LOCAL)
    detail = -2 * AnswerForm.MARKS - 1 if is_local else -2 * reading.form - is_elsewhere
    return Score(points, sees, detail), convention


class TooCostlyError(Exception):
    """A probe used up the time or the memory, so no more can be tried."""


def probes_for(convention: Convention) -> list[Case]:
    return _CORNERS if convention.assumptions.corners else _ANY_ENDS


def _points(call: SearchCall, reading: Reading, answer: Answer) -> int:
    case, path = call.case, answer.path or []
    if answer.length is not None:
        ways = (FOUR, 1), ("8", 1), (SQUEEZE, 1), ("8", ROOT_TWO), (SQUEEZE, ROOT_TWO)
        is_weighted = max(case.cells) > FLOOR  # and then a diagonal could cost almost anything
        costs = [cheapest_cost(case, *way) or 0 for way in ways[: 1 if is_weighted else None]]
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
    entry, reading = convention.entry, convention.reading
    name = _name_of_answer(entry, reading)
    is_a_search = entry.names_a_search or entry.node.name in called_names(entry.node)
    is_vague = reading.form >= AnswerForm.LENGTH and not is_a_search
    # A table may have the order of its visits, and so may a list that it keeps.
    if reading.form is AnswerForm.LENGTH and reading.place != PRINTED:
        is_vague |= len(reading.keys) > 1 or not _MAY_BE_A_LENGTH.search(name.strip())
    elif reading.form is AnswerForm.CELLS and reading.place not in (RETURNED, PRINTED, GOAL_NODE):
        is_vague |= not _ENDS_AS_A_PATH.search(name)
    # Bare numbers may be the cells that it visits, and a yes may be about another goal.
    is_vague |= reading.mark == BARE
    if not convention.layout.slots_of(TYPED):
        is_vague |= reading[:2] == (AnswerForm.VERDICT, PRINTED)
        # A whole file may have a size in it that is also that of a few probes.
        is_vague |= entry.is_whole_file and not convention.assumptions.size
    # If one part of what it returns is named as the path, another part is hardly the path.
    if not _names_a_path(entry, reading):
        if reading[:2] == (AnswerForm.CELLS, RETURNED) and reading.keys:
            is_vague |= any(_names_a_path(entry, Reading(keys=(at,))) for at in range(_MOST_PARTS))
        is_vague |= bool(_VISITS_NAME.search(name))
    if is_vague:
        return _LEGAL * PROBES
    is_usual = convention.layout.is_plain and reading[:2] == (AnswerForm.CELLS, RETURNED)
    return _LEGAL * (2 if is_usual else _FORWARD)


def _preference(found: Scored) -> tuple[object, ...]:
    score, reading = found[0], found[1].reading
    is_named = _names_a_path(found[1].entry, reading) and score.points > PROBES
    is_plain = not (reading.omits_ends or reading.is_swapped)
    return score.detail, is_named, score, is_plain, not reading.is_backward


def _names_a_path(entry: Entry, reading: Reading) -> bool:
    return bool(_PATH_NAME.search(_name_of_answer(entry, reading)))


def _name_of_answer(entry: Entry, reading: Reading) -> str:
    """Returns what the code calls the value that is read."""
    if reading.place != RETURNED:
        return reading.place
    values: list[Any] = values_returned(entry.node)
    if reading.keys and isinstance(at := reading.keys[0], int):
        values = [each.elts[at] for each in values if at < len(getattr(each, "elts", ())) > 0]
    return " ".join(map(last_name, values))
