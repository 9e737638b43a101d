"""Finds a search's convention: the candidate that does best on the probes.

A broken search is recognised by other signs than its answers, so that it is judged too.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise, product
from operator import itemgetter
from time import monotonic

from game.student.recorder.entries import Entry
from game.student.recorder.recognition import Tries
from game.student.recorder.searches import refining
from game.student.recorder.searches.answers import PRINTED, AnswerForm, Reading
from game.student.recorder.searches.calling import SearchCall
from game.student.recorder.searches.candidates import Candidates
from game.student.recorder.searches.convention import Assumptions, Convention
from game.student.recorder.searches.judge import DIAGONAL_OFFENCES, FOUR, SIDES_NEEDED, Offence
from game.student.recorder.searches.probing import (
    ANY_MOVES,
    Prober,
    Score,
    Scored,
    TooCostlyError,
    boards,
    probes_for,
)
from game.student.recorder.searches.roles import GRAPHS, TABLES, Role, likeliest_role, roles_by_name
from game.student.recorder.searches.verdicts import Judged, answer_of
from game.student.recorder.syntax import call_graph, nodes_of

_MOST_CALLS, _MOST_LINES = 2000, 6_000_000  # for one function
_CALLS_FOR_A_BETTER_SCORE, _CALLS_FOR_A_WHOLE_PATH = 400, 100
_CALLS_FOR_A_HELPER = 100  # which has no such loop or recursion as nearly every search has
_MOST_MISUSES = 24  # in a row, after which other symbols are not tried with that layout and kind
_UNORDERED = re.compile(r"'[<>]=?' not supported between instances of ('\w+') and \1")
_OPEN = boards("SE", "S.E", "S. .E", "S.. ... ..E")
_MOST_TRIED = 8


class Recogniser:
    """Recognises one function."""

    def __init__(self, attempts: Tries[Convention], entry: Entry, moves: str) -> None:
        """A graph or a problem gets these `moves`, unless the user has chosen others."""
        self._attempts, self._entry, self._choices = attempts, entry, attempts.program.choices
        self._moves = self._choices.get("moves", moves)
        self.candidates = Candidates(attempts.program, entry)
        self._prober, self._untried = Prober(attempts), iter(self.candidates)
        self._scored: list[Scored] = []
        self._misuses: Counter[object] = Counter()
        self._most_assumed = Assumptions()

    def recognise(self) -> Convention | None:
        try:
            for layout in (each for each in self.candidates.layouts if each.has(*GRAPHS)):
                plain = Convention(self._entry, layout, moves=self._moves)
                if found := _on_a_graph(self._prober, plain):
                    return found
            return self._on_a_grid()
        except TooCostlyError:
            return (
                max(self._scored, key=itemgetter(0))[1]
                if self._scored
                else self._attempts.give_up()
            )

    def rivals(self, convention: Convention, failure: Judged) -> Iterator[Convention]:
        """Yields other conventions that the code may have been written for."""
        if convention.takes_graph:
            return
        for assumed in convention.assumptions.tighter(self._most_assumed):
            yield convention._replace(assumptions=assumed)
        if convention.assumptions.forward and failure.answer.offence is Offence.IMPOSSIBLE:
            yield convention.assuming(forward=False)
        is_by_a_move = failure.answer.offence in DIAGONAL_OFFENCES
        is_by_a_move |= convention.reading.form is AnswerForm.MARKS  # which do not show their moves
        if is_by_a_move and convention.moves != FOUR and "moves" not in self._choices:
            looser = list(SIDES_NEEDED)[list(SIDES_NEEDED).index(convention.moves) + 1 :]
            yield from (convention._replace(moves=each) for each in looser)
        if self._scored and not convention.is_weighted:
            with suppress(TooCostlyError):
                self._search(_CALLS_FOR_A_BETTER_SCORE, stops_early=False)
            best = max(score for score, _each in self._scored)
            for other in (each for score, each in self._scored if score == best):
                has_its_ends = other.assumptions.corners == convention.assumptions.corners
                if has_its_ends and other.reading == convention.reading:
                    yield other._replace(assumptions=convention.assumptions, moves=convention.moves)

    def _on_a_grid(self) -> Convention | None:
        program, entry = self._prober.program, self._entry
        recursive = entry.reached(program.tree) & call_graph(program.tree).recursive
        repeats = recursive or nodes_of(ast.While, program.nodes_reached(entry))
        self._search(_MOST_CALLS if repeats or entry.names_a_search else _CALLS_FOR_A_HELPER, True)
        found = None
        if not self._scored:
            costs = filter(None, map(self._prober.scored, self.candidates.of_costs()))
            self._scored += islice(costs, 1)
        if self._scored:
            score, best = max(self._scored, key=itemgetter(0))
            if refining.solves_another_problem(self._prober, best):
                return None
            is_its_own_maze = best.layout.set_names and self.candidates.symbols.makes_mazes
            self._most_assumed = best.assumptions._replace(one_way=bool(is_its_own_maze))
            found = refining.relaxed(self._prober, best, score)
            found = refining.with_costs(self._prober, found, self.candidates.symbols.among_costs)
        if not found and (found := _clearly_wrong(self._prober, self.candidates)):
            self._most_assumed = found.assumptions
            found = found._replace(assumptions=Assumptions(square=found.layout.has(Role.SIDE)))
        if found and (chosen := self._choices.get("moves")) in SIDES_NEEDED:
            return found._replace(moves=chosen)
        return found and refining.with_moves(self._prober, found)

    def _search(self, calls: int, stops_early: bool) -> None:
        """Scores the next candidates. Its budget is of calls and lines, to be the same anywhere."""
        program, prober = self._prober.program, self._prober
        last_call, last_line = prober.calls + calls, program.lines_spent + _MOST_LINES
        deadline = monotonic() + program.seconds
        for candidate in self._untried:
            if found := prober.scored(candidate):
                self._scored.append(found)
                if stops_early:
                    last_call = min(last_call, prober.calls + _calls_to_improve(*found))
            self._note_misuse(candidate)
            is_spent = prober.calls >= last_call or program.lines_spent > last_line
            if is_spent or monotonic() > deadline:
                return

    def _note_misuse(self, candidate: Convention) -> None:
        results = (call.result for call in self._prober.last)
        is_misused = all(each.is_misuse or isinstance(each.error, NameError) for each in results)
        self._misuses[candidate.shape] += 1 if is_misused else -_MOST_CALLS
        if self._misuses[candidate.shape] >= _MOST_MISUSES:
            self.candidates.give_up_on(candidate)


def _calls_to_improve(score: Score, convention: Convention) -> int:
    if not score.is_perfect:
        return _CALLS_FOR_A_BETTER_SCORE
    return 0 if convention.reading.form is AnswerForm.CELLS else _CALLS_FOR_A_WHOLE_PATH


def _on_a_graph(prober: Prober, convention: Convention) -> Convention | None:
    """Using the graph makes the convention clear, unless it expects another kind of graph."""
    is_documented = convention.entry.is_adapter("graph")
    try:
        found = prober.scored(convention)
        calls = prober.last if found else [*prober.run(convention, probes_for(convention))]
    except TooCostlyError as error:
        if is_documented or error.args[0].graph.was_used:
            return convention
        raise
    was_used = is_documented or any(call.graph.was_used for call in calls)
    # A table of the wrong shape, or the wrong function, can make right code go wrong in any way.
    is_a_guess = any(
        role in TABLES
        or slot.is_attribute
        or (role is Role.NEIGHBOURS and role not in roles_by_name(slot.name))
        for slot, role in convention.layout.roles
    )
    is_clear = found or (not is_a_guess and _means_a_path(convention, calls))
    if not ("arguments" in prober.program.choices or (was_used and is_clear)):
        return None
    convention = found[1] if found else convention
    return convention._replace(is_weighted=refining.graph_needs_weights(prober, convention))


def _clearly_wrong(prober: Prober, candidates: Candidates) -> Convention | None:
    """With the usual names, some faults are the code's own, however it is called."""
    on_grids = (each for each in candidates if each.layout.has(Role.GRID) and not each.node_class)
    first = list(islice(on_grids, _MOST_TRIED))
    if first and prober.program.choices.keys() & {"walls", "cells"}:
        return first[0]
    for convention in filter(_has_usual_names, first):
        results = [call.result for call in prober.run(convention, probes_for(convention))]
        errors = [each.error for each in results]
        texts = (str(each) for each in errors if type(each) is TypeError)
        # A variable that is never set may only lack something that our board does not have.
        unknown = (each for each in errors if type(each) is NameError)
        if any(map(_UNORDERED.match, texts)) or any(map(prober.program.is_typo, unknown)):
            return convention
        walled = convention.assuming(walled=True)
        if (found := prober.scored(walled)) and found[0].is_perfect:  # it runs off the board
            return convention._replace(reading=found[1].reading)
        is_endless = sum(each.is_endless for each in results) > len(results) / 2
        for omits, backward in product((False, True), repeat=2):
            read = convention._replace(reading=Reading(is_backward=backward, omits_ends=omits))
            is_meant = is_endless and _is_meant_so(prober, read)
            if is_meant or _ignores_walls(prober, read, candidates):
                return read
    return None


def _means_a_path(convention: Convention, calls: list[SearchCall]) -> bool:
    """Says whether it could use the graph, and gives nothing that may be another kind of answer."""
    results = [call.result for call in calls]
    gives_nothing = all(each.has_returned and each.value is None for each in results)
    only_prints = gives_nothing and any(call.remains.places[PRINTED] for call in calls)
    if only_prints or all(each.is_misuse for each in results):
        return False
    answers = (answer_of(call, convention, ANY_MOVES) for call in calls)
    others = (each.result.value for each in answers if not each.path)
    return not any(each is not None and each != [] for each in others)


def _has_usual_names(convention: Convention) -> bool:
    layout = convention.layout
    is_named = all(likeliest_role(slot.name) is role for slot, role in layout.arguments)
    is_plain = layout.is_plain or not (layout.classes or layout.set_names)
    return bool(layout.arguments) and is_named and is_plain and not convention.assumptions.corners


def _is_meant_so(prober: Prober, convention: Convention) -> bool:
    """Says whether a search that mostly never ends was called rightly."""
    answers = prober.answers(convention, _OPEN)
    is_usual = convention.entry.names_an_algorithm and convention.layout.is_plain
    never_ends = all(each.result.is_endless for each in answers)
    return (is_usual and never_ends) or any(each.is_legal for each in answers)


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
