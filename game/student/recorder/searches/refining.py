"""Finds what a search that is recognised assumes, whether it uses costs, and how it moves."""

import re
from itertools import pairwise

from game.student.recorder.protocol import Promise
from game.student.recorder.searches.answers import AnswerForm
from game.student.recorder.searches.assumptions import Assumptions
from game.student.recorder.searches.calling import SearchCall
from game.student.recorder.searches.cases import FLOOR
from game.student.recorder.searches.convention import Convention
from game.student.recorder.searches.judge import FOUR, SIDES_NEEDED, Offence
from game.student.recorder.searches.probing import SHUT, Prober, Score, boards, probes_for
from game.student.recorder.searches.roles import DRAWN_BOARDS, TABLES, Role
from game.student.recorder.searches.stand_ins import Problem
from game.student.recorder.searches.symbols import NO_MARKS
from game.student.recorder.searches.verdicts import Judged, judged

_BREADTH_FIRST = re.compile(r"bfs|breadth", re.I)
_NAMED_FOR_COSTS = re.compile(r"ucs|uniform|dijk|djik|cheapest|cost", re.I)
_A_STAR = re.compile(r"a_?star", re.I)

_OBLONG = boards("S... ##.E", "S# .# .. #E")
_PASSAGES = boards("S.E..", "S . E . .", "..E.S")
_DIAGONAL = boards(
    *("S## #.# ##E", "##S #.# E##", "E## #.# ##S"),
    *("S.# #.. ##E", "S## ..# #.E", "S.. ... ..E", "..S ... E.."),
)
# On the last two, a weight must be crossed, and a cost is not the difference of two heights.
_WEIGHTED = boards("S9. .9. ..E", "S.. 99. ..E", "S9# 999 #9E", "S5. 39. 33E")


def relaxed(prober: Prober, convention: Convention, score: Score) -> Convention:
    """Drops each assumption without which the probes go as well."""

    def does_as_well(other: Convention) -> bool:
        found = prober.scored(other, keeps_reading=True)
        oblong = _OBLONG if other.assumptions.corners and not other.assumptions.square else []
        is_shapeless = all(each.is_legal for _case, each in prober.answers(other, oblong))
        return bool(found and found[0] >= score and is_shapeless)

    needs_a_square = convention.layout.has(Role.SIDE)
    for name in "size", "walled", *["square"] * (not needs_a_square), "least_side":
        if name in convention.assumptions.named and not (
            name == "walled" and convention.assumptions.gaps
        ):
            fewer = convention.assumptions._replace(**{name: Assumptions._field_defaults[name]})
            layouts = dict.fromkeys([convention.layout, convention.layout.with_sizes_swapped])
            freer = (convention._replace(assumptions=fewer, layout=each) for each in layouts)
            convention = next(filter(does_as_well, freer), convention)
    return convention


def solves_another_problem(prober: Prober, convention: Convention) -> bool:
    """A search for a ball that rolls, say, can't stop in the middle of a passage."""
    if convention.assumptions.corners:
        return False
    answers = prober.answers(convention, _PASSAGES)
    return all(each.result.has_returned and not each.is_found for _case, each in answers)


def graph_needs_weights(prober: Prober, convention: Convention) -> bool:
    name, layout = convention.entry.name, convention.layout
    if layout.has(Role.NEIGHBOURS, Role.ADJACENCY):
        return False
    if _NAMED_FOR_COSTS.search(name) or (layout.has(Role.PROBLEM) and _A_STAR.search(name)):
        return True
    if layout.has(*TABLES):
        return bool(_A_STAR.search(name)) or _finds_the_cheapest(prober, convention)
    call = SearchCall(prober.program, convention, _WEIGHTED[0])
    if isinstance(call.graph, Problem):
        call.graph.notice_sums()
    prober.result_of(call)
    is_blind = _BREADTH_FIRST.search(name) and not _finds_the_cheapest(prober, convention)
    return call.graph.was_asked_for_costs and not is_blind


def with_costs(prober: Prober, convention: Convention) -> Convention | None:
    """A grid's numbers may be costs. Returns None if neither its walls nor its costs are known."""
    answers = prober.answers(convention, SHUT)
    has_no_walls = all(each.offence is Offence.WALL for _case, each in answers)
    has_digits = convention.layout.has(*DRAWN_BOARDS) and type(convention.floor) is int
    are_free = convention.floor == FLOOR and convention.wall not in range(1, 10)
    if has_digits and not convention.node_class and convention.marks == NO_MARKS:
        assumed = convention.assumptions._replace(no_walls=has_no_walls)
        weighted = convention._replace(floor=FLOOR, assumptions=assumed, is_weighted=True)
        is_by_costs = (has_no_walls or are_free) and _finds_the_cheapest(prober, weighted)
        if is_by_costs and with_moves(prober, weighted).moves == FOUR:
            return weighted
    return None if has_no_walls else convention


def with_moves(prober: Prober, convention: Convention) -> Convention:
    """Finds the strictest moves that fit its answers."""
    form, runs = (
        convention.reading.form,
        [*prober.run(convention, _DIAGONAL + probes_for(convention))],
    )
    promise = Promise.SHORTEST if form is AnswerForm.LENGTH else Promise.ANY

    def trials(option: Convention) -> list[Judged]:
        return [judged(prober.program, option, *each, promise) for each in runs]

    def mistakes(option: Convention) -> int:
        """A path shows its own moves. Of any other answer, only its faults show them."""
        if form >= AnswerForm.MARKS:
            return sum(bool(each.fault) for each in trials(option))
        return sum(
            each.answer.offence in (Offence.DIAGONAL, Offence.CORNER) for each in trials(option)
        )

    best = min((convention._replace(moves=each) for each in SIDES_NEEDED), key=mistakes)
    one_way = best._replace(assumptions=best.assumptions._replace(forward=True))
    answers = [each.answer for each in trials(one_way)]
    steps = (step for each in answers if each.is_legal for step in pairwise(each.path or ()))
    goes_back = any(to[0] < at[0] or to[1] < at[1] for at, to in steps)
    goes_back |= any(each.offence is Offence.IMPOSSIBLE for each in answers)
    faults = [sum(bool(each.fault) for each in trials(option)) for option in (one_way, best)]
    return (
        one_way
        if faults[0] < faults[1] and not goes_back and sum(each.is_legal for each in answers) > 2
        else best
    )


def _finds_the_cheapest(prober: Prober, convention: Convention) -> bool:
    runs = prober.run(convention, _WEIGHTED)
    return not any(
        judged(prober.program, convention, *each, Promise.SHORTEST).fault for each in runs
    )
