"""Recognises a search that gives no right answers, by other signs, so that it is judged too."""

import ast
import re
from itertools import islice, pairwise, product
from types import NoneType

from game.student.recorder.searches.answers import PRINTED, Reading
from game.student.recorder.searches.calling import SearchCall
from game.student.recorder.searches.candidates import Candidates
from game.student.recorder.searches.cases import Point
from game.student.recorder.searches.convention import BoardForm, Convention
from game.student.recorder.searches.probing import (
    ANY_MOVES,
    Prober,
    boards,
    probes_for,
)
from game.student.recorder.searches.roles import Role, likeliest_role
from game.student.recorder.searches.verdicts import answer_of
from game.student.recorder.syntax import last_name, nodes_of

_UNORDERED = re.compile(r"'[<>]=?' not supported between instances of ('\w+') and \1")
_OPEN = boards("SE", "S.E", "S. .E", "S.. ... ..E")
_WATCHED = Role.GRID, Role.IS_OPEN, Role.IS_WALL  # so it is known which cells the search reads
_MOST_TRIED = 8


def clearly_wrong(prober: Prober, candidates: Candidates) -> Convention | None:
    """With the usual names, some faults are the code's own, however it is called."""
    watched = (each for each in candidates if each.layout.has(*_WATCHED))
    on_grids = (each for each in watched if each.kind is BoardForm.LISTS)
    first = list(islice(on_grids, _MOST_TRIED))
    if first and prober.program.choices.keys() & {"walls", "cells"}:
        return first[0]
    for convention in first[:1] if first and first[0].entry.names_an_algorithm else ():
        calls = prober.run(convention, probes_for(convention))
        if all(prober.program.is_typo(each.result.error) for each in calls):
            return convention
    for convention in filter(_has_usual_names, first):
        results = [call.result for call in prober.run(convention, probes_for(convention))]
        errors = [each.error for each in results]
        texts = (str(each) for each in errors if type(each) is TypeError)
        # A variable that is never set may only lack something that our board does not have.
        unknown = (each for each in errors if type(each) is NameError)
        if any(map(_UNORDERED.match, texts)) or any(map(prober.program.is_typo, unknown)):
            return convention
        if _never_finds(prober, convention):
            return convention
        walled = convention.assuming(walled=True)
        if (found := prober.scored(walled)) and found[0].is_perfect:  # it runs off the board
            return convention._replace(reading=found[1].reading)
        is_endless = sum(each.is_endless for each in results) > len(results) / 2
        for omits, backward in product((False, True), repeat=2):
            read = convention._replace(reading=Reading(is_backward=backward, omits_ends=omits))
            is_meant = is_endless and _is_meant_so(prober, read, first[0])
            if is_meant or _ignores_walls(prober, read, candidates):
                return read
    return None


def _has_usual_names(convention: Convention) -> bool:
    layout = convention.layout
    is_named = all(likeliest_role(slot.name) is role for slot, role in layout.arguments)
    is_plain = layout.is_plain or not (layout.classes or layout.set_names)
    return bool(layout.arguments) and is_named and is_plain and not convention.assumptions.corners


def _is_meant_so(prober: Prober, convention: Convention, likeliest: Convention) -> bool:
    """Says whether a search that mostly never ends was called rightly."""
    answers = prober.answers(convention, _OPEN)
    is_usual = convention.entry.names_an_algorithm and convention.layout.is_plain
    is_usual &= (convention.wall, convention.floor) == (likeliest.wall, likeliest.floor)
    never_ends = all(each.result.is_endless for each in answers)
    return (is_usual and never_ends) or any(each.is_legal for each in answers)


def _never_finds(prober: Prober, convention: Convention) -> bool:
    """It is not written yet, or it walks to the goal and still returns an empty answer."""
    entry, read = convention.entry, set[Point]()
    is_for_a_path = entry.names_an_algorithm and (entry.is_unwritten or entry.returns_a_value)
    if not (is_for_a_path and convention.layout.is_plain):
        return False
    for probe in filter(None, map(convention.assumptions.fit, probes_for(convention))):
        read.clear()
        call = prober.probe(SearchCall(prober.program, convention, probe, lambda *at: read.add(at)))
        value, is_silent = call.result.value, not call.remains.places[PRINTED]
        is_empty = call.result.has_returned and type(value) in (NoneType, list) and not value
        if not (is_empty and is_silent and (entry.is_unwritten or probe.goal in read)):
            return False
    # The goal that it takes may be the symbol which it looks for.
    tests = nodes_of(ast.Compare, ast.walk(entry.node))
    sought = (each.comparators[0] for each in tests if isinstance(each.left, ast.Subscript))
    return Role.GOAL not in map(likeliest_role, map(last_name, sought))


def _ignores_walls(prober: Prober, convention: Convention, candidates: Candidates) -> bool:
    """It walks from end to end, and it reads no cell, or its file shows what a wall is."""
    read: list[object] = []
    for probe in filter(None, map(convention.assumptions.fit, probes_for(convention))):
        call = SearchCall(prober.program, convention, probe, lambda x, y: read.append((x, y)))
        path = answer_of(prober.probe(call), convention, ANY_MOVES).path or []
        steps = (max(abs(a - c), abs(b - d)) for (a, b), (c, d) in pairwise(path))
        if path[:1] + path[-1:] != [probe.start, probe.goal] or max(steps) > 1:
            return False
    shows_walls = candidates.symbols.mazes or convention.marks[1] is not None
    return not read or (isinstance(convention.floor, str) and bool(shows_walls))
