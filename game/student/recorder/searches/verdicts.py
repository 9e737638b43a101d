"""Judges one call of a search."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from game.student.recorder.limits import Result
from game.student.recorder.program import Program
from game.student.recorder.protocol import Fault, Promise
from game.student.recorder.searches.answers import read_answer
from game.student.recorder.searches.calling import SearchCall
from game.student.recorder.searches.cases import Case, Point
from game.student.recorder.searches.convention import Convention
from game.student.recorder.searches.judge import (
    FOUR,
    ROOT_TWO,
    Illegal,
    Offence,
    cheapest_cost,
    first_illegal,
    path_cost,
)
from game.student.recorder.searches.readings import PRINTED, AnswerForm

# Costs that a search on a grid may give to a diagonal move. A cost of 2 would excuse a common
# fault, the Manhattan heuristic with diagonal moves.
_DIAGONALS = ROOT_TWO, 1, 1.4, 1.5
_LINES_TO_READ = 10_000_000  # of the user's own properties, on the largest board
_ROUNDING = 0.002  # of a length, in which a diagonal may be 1.414


class Answer(NamedTuple):
    """What one call gave. With nothing found and no trouble, it said that there is no path."""

    result: Result
    is_found: bool = False
    path: list[Point] | None = None
    length: float | None = None  # if it gives that and no path
    illegal: Illegal | None = None
    is_accident: bool = False  # an exception that was not raised on purpose
    is_unclear: bool = False  # it printed cells from end to end that are no path

    @property
    def offence(self) -> Offence | None:
        return self.illegal.offence if self.illegal else None

    @property
    def is_legal(self) -> bool:
        return self.is_found and not self.illegal

    def details(self, program: Program) -> dict[str, Any]:
        details = program.ending(self.result) | {"accident": self.is_accident}
        if self.illegal:
            offence, at = self.illegal
            value = program.described(lambda: program.describer.brief(self.result.value))
            cells = (self.path or [])[max(0, at - 1) : at + 1]
            details |= {"offence": offence, "cells": cells, "value": value or "?"}
        return details


class Judged(NamedTuple):
    case: Case
    answer: Answer
    cheapest: float | None
    fault: Fault | None
    is_longer: bool = False  # than the cheapest, whatever it promised
    diagonal: float = ROOT_TWO  # the first cost of a diagonal move with which it is the cheapest


def answer_of(call: SearchCall, convention: Convention, moves: Sequence[str] = ()) -> Answer:
    """While the search's own moves are not known, `moves` are those that it might have."""
    program, result = call.program, call.result
    reading, moves = convention.reading, moves or [convention.moves]
    if result.error and not program.is_deliberate(result.error, convention.entry):
        return Answer(result, is_accident=True)
    has_left = isinstance(result.error, SystemExit) and reading.place == PRINTED
    if not (result.has_returned or has_left):
        return Answer(result)
    claim = program.described(lambda: read_answer(call.remains, reading, moves), _LINES_TO_READ)
    if claim is None:
        return Answer(result, illegal=Illegal(Offence.NOT_A_PATH, 0))
    is_found, path, length = claim
    if path == [call.case.start] and convention.entry.gives_up_with_one_cell:
        return Answer(result)
    illegal = first_illegal(call.case, moves[-1], path) if path else None
    if is_found and not path and reading.form is AnswerForm.MARKS:
        illegal = Illegal(Offence.NOT_JOINED, 0)
    # Printed cells that are no path may be part of a message, such as "no path from … to …".
    is_no_walk = illegal and illegal.offence is not Offence.WALL
    if is_no_walk and reading.place == PRINTED and reading.form is AnswerForm.CELLS:
        return Answer(result, is_unclear=len(path or ()) > 2)
    return Answer(result, is_found, path, length, illegal)


def judged(call: SearchCall, convention: Convention, promise: str) -> Judged:
    answer, case, result = answer_of(call, convention), call.case, call.result
    cheapest = cheapest_for(convention, case)
    has_left = isinstance(result.error, SystemExit) and cheapest and not answer.is_found
    if result.limit or answer.is_accident or has_left:
        return Judged(case, answer, cheapest, Fault.OVER_LIMIT if result.limit else Fault.RAISED)
    if answer.offence is Offence.NOT_A_PATH and cheapest is None:  # so it claims none
        return Judged(case, Answer(result), cheapest, None)
    if answer.illegal:
        return Judged(case, answer, cheapest, Fault.ILLEGAL)
    if not answer.is_found:
        return Judged(case, answer, cheapest, Fault.MISSED_PATH if cheapest else None)
    excesses = list(_excesses(convention, case, answer, cheapest)) if cheapest else [-1.0]
    if max(excesses) < 0:
        impossible = answer._replace(illegal=Illegal(Offence.IMPOSSIBLE, 0))
        return Judged(case, impossible, cheapest, Fault.ILLEGAL)
    is_longer = 0 not in excesses
    fault = Fault.NOT_SHORTEST if is_longer and promise != Promise.ANY else None
    diagonal = ROOT_TWO if is_longer else _DIAGONALS[excesses.index(0)]
    return Judged(case, answer, cheapest, fault, is_longer, diagonal)


def cheapest_for(convention: Convention, case: Case, diagonal: float = ROOT_TWO) -> float | None:
    return cheapest_cost(case, convention.moves, diagonal, convention.assumptions.forward)


def _excesses(convention: Convention, case: Case, answer: Answer, least: float) -> Iterator[float]:
    """Yields how much too long it is, for each cost that the search may give to a diagonal move."""
    has_own_diagonals = convention.moves != FOUR and not convention.is_weighted
    for diagonal in _DIAGONALS if has_own_diagonals else [ROOT_TWO]:
        least = least if diagonal == ROOT_TWO else cheapest_for(convention, case, diagonal) or 0
        cost = path_cost(case, answer.path, diagonal) if answer.path else answer.length
        if cost is None or math.isclose(cost, least, rel_tol=1e-9 if answer.path else _ROUNDING):
            yield 0
            return
        yield cost - least
