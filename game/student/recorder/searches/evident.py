"""Recognises a search by other signs than its answers, so that a broken one is judged too."""

import re
from collections.abc import Mapping
from itertools import islice, pairwise, product

from game.student.recorder.searches.answers import PRINTED, Reading
from game.student.recorder.searches.calling import SearchCall
from game.student.recorder.searches.candidates import Candidates
from game.student.recorder.searches.convention import Convention
from game.student.recorder.searches.probing import Prober, Run, TooCostlyError, boards, probes_for
from game.student.recorder.searches.refining import graph_needs_weights
from game.student.recorder.searches.roles import TABLES, Role, roles_by_name

_UNORDERED = re.compile(r"'[<>]=?' not supported between instances of ('\w+') and \1")
_OPEN = boards("SE", "S.E", "S. .E", "S.. ... ..E")
_MOST_TRIED = 8


def on_a_graph(prober: Prober, convention: Convention, is_chosen: bool) -> Convention | None:
    """Using the graph makes the convention clear, unless it expects another kind of graph."""
    is_documented = convention.entry[:2] == ("search", ["graph", "start", "goal"])
    try:
        found = prober.scored(convention)
        runs = prober.last if found else [*prober.run(convention, probes_for(convention))]
    except TooCostlyError as error:
        if is_documented or error.args[0].graph.was_used:
            return convention
        raise
    was_used = is_documented or any(call.graph.was_used for call, _result in runs)
    # A table of the wrong shape, or the wrong function, can make right code go wrong in any way.
    is_a_guess = any(
        role in TABLES
        or slot.is_attribute
        or (role is Role.NEIGHBOURS and role not in roles_by_name(slot.name))
        for slot, role in convention.layout.roles
    )
    is_clear = found or (not is_a_guess and _means_a_path(prober, convention, runs))
    if not (is_chosen or (was_used and is_clear)):
        return None
    convention = found[1] if found else convention
    return convention._replace(is_weighted=graph_needs_weights(prober, convention))


def clearly_wrong(
    prober: Prober, candidates: Candidates, choices: Mapping[str, str]
) -> Convention | None:
    """With the usual names, some faults are the code's own, however it is called."""
    on_grids = (each for each in candidates if each.layout.has(Role.GRID) and not each.node_class)
    first = list(islice(on_grids, _MOST_TRIED))
    if first and choices.keys() & {"walls", "cells"}:
        return first[0]
    for convention in filter(_has_usual_names, first):
        results = [result for _call, result in prober.run(convention, probes_for(convention))]
        errors = [each.error for each in results]
        is_unordered = any(
            type(each) is TypeError and _UNORDERED.match(str(each)) for each in errors
        )
        if is_unordered or any(map(prober.program.is_typo, errors)):
            return convention
        walled = convention._replace(assumptions=convention.assumptions._replace(walled=True))
        if (found := prober.scored(walled)) and found[0].is_perfect:  # it runs off the board
            return convention._replace(reading=found[1].reading)
        is_endless = sum(each.is_endless for each in results) > len(results) / 2
        for omits, backward in product((False, True), repeat=2):
            read = convention._replace(reading=Reading(is_backward=backward, omits_ends=omits))
            if (is_endless and _is_meant_so(prober, read)) or _ignores_walls(
                prober, read, candidates
            ):
                return read
    return None


def _means_a_path(prober: Prober, convention: Convention, runs: list[Run]) -> bool:
    """Says whether it could use the graph, and gives nothing that may be another kind of answer."""
    results = [result for _call, result in runs]
    is_misused = all(isinstance(each.error, AttributeError | TypeError) for each in results)
    others = (each[1].value for each in runs if not prober.answer(convention, *each).path)
    only_prints = all(each.has_returned and each.value is None for each in results) and any(
        call.remains.places[PRINTED] for call, _result in runs
    )
    return not (
        is_misused or only_prints or any(each is not None and each != [] for each in others)
    )


def _has_usual_names(convention: Convention) -> bool:
    arguments = convention.layout.arguments
    is_named = all(roles_by_name(slot.name)[:1] == (role,) for slot, role in arguments)
    is_plain = convention.layout.is_plain or not (
        convention.layout.classes or convention.layout.set_names
    )
    return bool(arguments) and is_named and is_plain and not convention.assumptions.corners


def _is_meant_so(prober: Prober, convention: Convention) -> bool:
    """Says whether a search that mostly never ends was called rightly."""
    answers = [answer for _case, answer in prober.answers(convention, _OPEN)]
    is_usual = convention.entry.names_an_algorithm and convention.layout.is_plain
    never_ends = all(each.result.is_endless for each in answers)
    return (is_usual and never_ends) or any(each.is_legal for each in answers)


def _ignores_walls(prober: Prober, convention: Convention, candidates: Candidates) -> bool:
    """It walks from end to end, and it reads no cell, or its file shows what a wall is."""
    read: list[object] = []
    for probe in filter(None, map(convention.assumptions.fit, probes_for(convention))):
        call = SearchCall(prober.program, convention, probe, lambda x, y: read.append((x, y)))
        path = prober.answer(convention, call, prober.result_of(call)).path or []
        steps = (max(abs(a - c), abs(b - d)) for (a, b), (c, d) in pairwise(path))
        if path[:1] + path[-1:] != [probe.start, probe.goal] or max(steps) > 1:
            return False
    shows_walls = candidates.symbols.mazes or convention.marks[1] is not None
    return not read or (isinstance(convention.floor, str) and bool(shows_walls))
