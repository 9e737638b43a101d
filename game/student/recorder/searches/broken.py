"""Recognises a search that gives no right answers, by other signs, so that it is judged too."""

import ast
import re
from itertools import islice, pairwise, product
from types import NoneType

from game.student.recorder.protocol import Promise
from game.student.recorder.searches.answers import SAYS_NO
from game.student.recorder.searches.calling import SearchCall
from game.student.recorder.searches.candidates import Candidates
from game.student.recorder.searches.cases import FLOOR, WALL, Case
from game.student.recorder.searches.convention import BoardForm, Convention
from game.student.recorder.searches.judge import SQUEEZE, neighbours
from game.student.recorder.searches.probing import (
    ANY_MOVES,
    Prober,
    boards,
    probes_for,
)
from game.student.recorder.searches.readings import RETURNED, Reading, as_pair, readings_of
from game.student.recorder.searches.roles import GOALS, STARTS, Role, likeliest_role, roles_by_name
from game.student.recorder.searches.verdicts import answer_of, judged
from game.student.recorder.syntax import literal, nodes_of, values_returned

_UNORDERED = re.compile(r"'[<>]=?' not supported between instances of ('\w+') and \1")
_OPEN = boards("SE", "S.E", "S. .E", "S.. ... ..E")
_WATCHED = Role.GRID, Role.IS_OPEN, Role.IS_WALL  # so it is known which cells the search reads
_FIELD = Case(9, 9, bytes([FLOOR]) * 81, (2, 3), (6, 5))  # its ends are far from every edge
_PATH_NAME = re.compile(r"path|route|maze|^lee", re.I)
_CELL = re.compile(r"(grid|maze|board|mat|arr|map|lab)\w*\[")
_PLAIN = NoneType, bool, int, float, list
_MOST_TRIED, _MOST_ASKED = 8, 60


def clearly_wrong(prober: Prober, candidates: Candidates) -> Convention | None:
    """With the usual names, some faults are the code's own, however it is called."""
    watched = (each for each in candidates if each.layout.has(*_WATCHED))
    on_grids = (each for each in watched if each.kind is BoardForm.LISTS)
    first = list(islice(on_grids, _MOST_TRIED))
    if first and prober.program.choices.keys() & {"walls", "cells"}:
        return first[0]
    if first and first[0].entry.names_an_algorithm and _always_has_a_typo(prober, first[0]):
        return first[0]
    for convention in filter(_has_usual_names, first):
        results = [call.result for call in prober.run(convention, probes_for(convention))]
        errors = [each.error for each in results]
        texts = (str(each) for each in errors if type(each) is TypeError)
        # A variable that is never set may only lack something that our board does not have.
        unknown = (each for each in errors if type(each) is NameError)
        if any(map(_UNORDERED.match, texts)) or any(map(prober.program.is_typo, unknown)):
            return convention
        is_a_template = convention.entry.is_unwritten and convention.entry.names_an_algorithm
        if is_a_template and convention.layout.is_plain and not any(e.value for e in results):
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
    return _never_finds(prober, candidates)


def _always_has_a_typo(prober: Prober, convention: Convention) -> bool:
    calls = prober.run(convention, probes_for(convention))
    return all(prober.program.is_typo(each.result.error) for each in calls)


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


def _never_finds(prober: Prober, candidates: Candidates) -> Convention | None:
    """It sets out from the start as a search does, and has no path for any board, however called.

    So no way to read its answer was missed. Most often it returns too soon, or loses its parents.
    """

    def has_nothing(convention: Convention, probes: list[Case]) -> bool:
        return all(_gives_nothing(call, keys) for call in prober.run(convention, probes))

    tried = list(islice(candidates, _MOST_ASKED))
    sure = (each for each in tried if _needs_no_guess(each) and _sets_out(prober, each))
    if not (found := next(sure, None)):
        return None
    tuples = (each for each in values_returned(found.entry.node) if isinstance(each, ast.Tuple))
    keys = (0,) * any("path" in ast.unparse(first) for each in tuples for first in each.elts[:1])
    if not all(has_nothing(each, [_FIELD, probes_for(each)[0]]) for each in tried):
        return None
    if not has_nothing(found := found._replace(reading=Reading(keys=keys)), probes_for(found)):
        return None
    # It may still see a goal that is next to the start, and that answer must be read rightly.
    for call in prober.run(found.assuming(least_side=0, square=False), _OPEN[:1]):
        readings = (each for each in readings_of(call.remains, False) if each.place == RETURNED)
        read = (found._replace(reading=each) for each in readings)
        if not _gives_nothing(call, keys):
            return next((e for e in read if not judged(call, e, Promise.SHORTEST).fault), None)
    return found


def _needs_no_guess(convention: Convention) -> bool:
    """Its names show that it is for a path, and what each of its parameters is."""
    entry, layout, assumed = convention.entry, convention.layout, convention.assumptions
    has_ends = layout.has(*GOALS) if layout.has(*STARTS) else assumed.corners and not assumed.walled
    given = (each for each in layout.roles if each[1] not in (Role.DEFAULT, Role.OWN))
    is_named = all(role in roles_by_name(slot.name) for slot, role in given)
    has_answer = not all(_is_nothing(e and literal(e)) for e in values_returned(entry.node))
    is_for_a_path = entry.names_an_algorithm or _PATH_NAME.search(entry.node.name)
    is_guessed = convention.node_class or layout.set_names or assumed.size or any(convention.marks)
    own = (literal(slot.own) for slot, role in layout.roles if role in (Role.START, Role.GOAL))
    is_guessed = is_guessed or (list in map(type, own) and convention.kind != BoardForm.LIST_CELLS)
    return bool(has_ends and is_named and has_answer and is_for_a_path and not is_guessed)


def _sets_out(prober: Prober, convention: Convention) -> bool:
    """It does more if the cells around the start are open, and looks for no other symbol."""
    program, symbols = prober.program, (convention.wall, convention.floor)
    tests = nodes_of(ast.Compare, program.nodes_reached(convention.entry))
    of_cells = (each for each in tests if _CELL.search(ast.unparse(each.left)))
    sought = (program.own_calls.constant(each.comparators[0]) for each in of_cells)
    if any(each not in symbols for each in sought):
        return False
    field, lines = convention.assumptions.fit(_FIELD) or _FIELD, []
    ringed = bytearray(field.cells)
    for (x, y), _cost in neighbours(field, SQUEEZE, *field.start):
        ringed[y * field.width + x] = WALL
    for case in field._replace(cells=bytes(ringed)), field:
        before = program.lines_spent
        result = prober.probe(SearchCall(program, convention, case)).result
        lines.append(program.lines_spent - before)
    # Such errors may show that it is for boards of another size, or for other values.
    return lines[0] < lines[1] and not (result.is_misuse or isinstance(result.error, IndexError))


def _gives_nothing(call: SearchCall, keys: tuple[int, ...]) -> bool:
    """A path that is only one of its ends is nothing too."""
    result, ends = call.result, (call.case.start, call.case.goal)
    if not result.has_returned:
        return not result.limit
    value = result.value[0] if keys and type(result.value) is tuple else result.value
    cells = [*map(as_pair, value)] if type(value) is list else []
    is_an_end = len(cells) == 1 and cells[0] in (*ends, *(each[::-1] for each in ends))
    return is_an_end or _is_nothing(value)


def _is_nothing(value: object) -> bool:
    if type(value) is str:
        return bool(SAYS_NO.search(value))
    return type(value) in _PLAIN and repr(value) in ("None", "False", "-1", "[]", "inf")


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
