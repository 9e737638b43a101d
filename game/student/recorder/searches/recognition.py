"""Finds a search's convention: the candidate that does best on the probes."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from operator import itemgetter
from time import monotonic

from game.student.recorder.entries import Entry
from game.student.recorder.recognition import Tries
from game.student.recorder.searches import refining
from game.student.recorder.searches.broken import clearly_wrong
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
    probes_for,
)
from game.student.recorder.searches.readings import PRINTED, AnswerForm
from game.student.recorder.searches.roles import GRAPHS, TABLES, Role, roles_by_name
from game.student.recorder.searches.verdicts import Judged, answer_of
from game.student.recorder.syntax import call_graph, nodes_of

_MOST_CALLS, _MOST_LINES = 2000, 6_000_000  # for one function
_CALLS_FOR_A_BETTER_SCORE, _CALLS_FOR_A_WHOLE_PATH = 400, 100
_CALLS_FOR_A_HELPER = 100  # which has no such loop or recursion as nearly every search has
_MISUSES = AttributeError, TypeError, NameError


class Recogniser:
    """Recognises one function."""

    def __init__(self, attempts: Tries[Convention], entry: Entry, moves: str) -> None:
        """A graph or a problem gets these `moves`, unless the user has chosen others."""
        self._attempts, self._entry, self._choices = attempts, entry, attempts.program.choices
        self._moves = self._choices.get("moves", moves)
        self.candidates = Candidates(attempts.program, entry)
        self._prober, self._untried = Prober(attempts), iter(self.candidates)
        self._scored: list[Scored] = []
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

    def in_mode(self, convention: Convention) -> Convention | None:
        """Returns it with that mode's own moves, if its answers can be read in the same way."""
        with suppress(TooCostlyError):
            if self._prober.scored(convention, keeps_reading=True):
                is_free = not (convention.takes_graph or "moves" in self._choices)
                return refining.with_moves(self._prober, convention) if is_free else convention
        return None

    def rivals(self, convention: Convention, failure: Judged) -> Iterator[Convention]:
        """Yields other conventions that the code may have been written for."""
        if convention.takes_graph:
            return
        yield from self._on_fewer_boards(convention, failure)
        if convention.assumptions.forward and failure.answer.offence is Offence.IMPOSSIBLE:
            yield convention.assuming(forward=False)
        is_by_a_move = failure.answer.offence in DIAGONAL_OFFENCES
        is_by_a_move |= failure.answer.offence is Offence.NOT_JOINED
        is_by_a_move |= convention.reading.form is AnswerForm.MARKS and not failure.answer.is_found
        if is_by_a_move and convention.moves != FOUR and "moves" not in self._choices:
            looser = list(SIDES_NEEDED)[list(SIDES_NEEDED).index(convention.moves) + 1 :]
            yield from (convention._replace(moves=each) for each in looser)
        if self._scored and not convention.is_weighted:
            with suppress(TooCostlyError):
                self._search(_CALLS_FOR_A_BETTER_SCORE, stops_early=False)
            best, mode = max(score for score, _each in self._scored), convention.variants
            for other in (each for score, each in self._scored if score == best):
                has_its_ends = other.assumptions.corners == convention.assumptions.corners
                is_alike = other.reading == convention.reading and other.variants == mode
                if has_its_ends and is_alike:
                    yield other._replace(assumptions=convention.assumptions, moves=convention.moves)

    def _on_fewer_boards(self, convention: Convention, failure: Judged) -> Iterator[Convention]:
        symbols = self.candidates.symbols
        for maze in symbols.mazes[:1]:
            if len(maze) == len(maze[0]) and len(maze) in symbols.table_sides(False):
                yield convention.assuming(size=(len(maze), len(maze)))
        sides = symbols.table_sides(type(failure.answer.result.error) is IndexError)
        smaller = [each for each in sides if each < max(failure.case.width, failure.case.height)]
        yield from (convention.assuming(most_side=each) for each in smaller[-1:])
        for assumed in convention.assumptions.tighter(self._most_assumed):
            yield convention._replace(assumptions=assumed)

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
            # A helper's list of open cells is a path too, on a few boards.
            is_doubtful = not (repeats or entry.names_an_algorithm or score.is_perfect)
            is_doubtful = is_doubtful or refining.misses_its_goal(self._prober, best)
            if is_doubtful or refining.solves_another_problem(self._prober, best):
                return None
            is_its_own_maze = best.layout.set_names and self.candidates.symbols.makes_mazes
            self._most_assumed = best.assumptions._replace(one_way=bool(is_its_own_maze))
            found = refining.relaxed(self._prober, best, score)
            found = refining.with_costs(self._prober, found, self.candidates.symbols.among_costs)
        if not found and (found := clearly_wrong(self._prober, self.candidates)):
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
        deadline = min(deadline, self._attempts.deadline) if stops_early else deadline
        for candidate in self._untried:
            if found := prober.scored(candidate):
                self._scored.append(found)
                if stops_early:
                    last_call = min(last_call, prober.calls + _calls_to_improve(*found))
            errors = (call.result.error for call in prober.last)
            errors = (None if program.is_typo(each) else each for each in errors)
            self.candidates.note(candidate, all(isinstance(each, _MISUSES) for each in errors))
            is_spent = prober.calls >= last_call or program.lines_spent > last_line
            if is_spent or monotonic() > deadline:
                return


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
