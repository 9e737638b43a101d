"""Finds a search's convention: the candidate that does best on the probes."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from time import monotonic

from game.student.recorder.entries import Entry
from game.student.recorder.program import Program
from game.student.recorder.recognition import Tries
from game.student.recorder.searches import refining
from game.student.recorder.searches.answers import AnswerForm
from game.student.recorder.searches.assumptions import Assumptions
from game.student.recorder.searches.candidates import Candidates
from game.student.recorder.searches.convention import Convention
from game.student.recorder.searches.evident import clearly_wrong, on_a_graph
from game.student.recorder.searches.judge import FOUR, SIDES_NEEDED, Offence
from game.student.recorder.searches.probing import Prober, Score, TooCostlyError
from game.student.recorder.searches.roles import GRAPHS, Role
from game.student.recorder.searches.verdicts import Judged

_MOST_CALLS, _MOST_LINES = 2000, 6_000_000  # for one function
_CALLS_FOR_A_BETTER_SCORE, _CALLS_FOR_A_WHOLE_PATH = 400, 100
_MOST_MISUSES = 24  # in a row, after which other symbols are not tried with that layout and kind


class Recogniser:
    """Recognises one function."""

    def __init__(
        self,
        program: Program,
        attempts: Tries[Convention],
        entry: Entry,
        choices: dict[str, str],
        moves: str,
    ) -> None:
        """`choices` are the user's corrections. A graph or a problem gets these `moves`."""
        self._program, self._attempts, self._entry = program, attempts, entry
        self._choices, self._moves = choices, choices.get("moves", moves)
        self.candidates = Candidates(program, entry, choices)
        self._prober, self._untried = Prober(program, attempts), iter(self.candidates)
        self._scored: list[tuple[Score, Convention]] = []
        self._misuses: Counter[object] = Counter()
        self._most_assumed = Assumptions()

    def recognise(self) -> Convention | None:
        try:
            for layout in (each for each in self.candidates.layouts if each.has(*GRAPHS)):
                plain = Convention(self._entry, layout, moves=self._moves)
                if found := on_a_graph(self._prober, plain, "arguments" in self._choices):
                    return found
            return self._on_a_grid()
        except TooCostlyError:
            return max(self._scored, key=_score)[1] if self._scored else self._attempts.give_up()

    def rivals(self, convention: Convention, failure: Judged) -> Iterator[Convention]:
        """Yields other conventions that the code may have been written for."""
        if convention.takes_graph:
            return
        for assumed in convention.assumptions.tighter(self._most_assumed):
            yield convention._replace(assumptions=assumed)
        if convention.assumptions.forward and failure.answer.offence is Offence.IMPOSSIBLE:
            yield convention._replace(assumptions=convention.assumptions._replace(forward=False))
        is_by_a_move = failure.answer.offence in (Offence.DIAGONAL, Offence.CORNER)
        is_by_a_move |= convention.reading.form is AnswerForm.MARKS  # which do not show their moves
        if is_by_a_move and convention.moves != FOUR and "moves" not in self._choices:
            looser = list(SIDES_NEEDED)[list(SIDES_NEEDED).index(convention.moves) + 1 :]
            yield from (convention._replace(moves=each) for each in looser)
        if self._scored and not convention.is_weighted:
            with suppress(TooCostlyError):
                self._search(_CALLS_FOR_A_BETTER_SCORE, stops_early=False)
            best = max(map(_score, self._scored))
            for other in (each for score, each in self._scored if score == best):
                has_its_ends = other.assumptions.corners == convention.assumptions.corners
                if has_its_ends and other.reading == convention.reading:
                    yield other._replace(assumptions=convention.assumptions, moves=convention.moves)

    def _on_a_grid(self) -> Convention | None:
        self._search(_MOST_CALLS, stops_early=True)
        found = None
        if self._scored:
            score, best = max(self._scored, key=_score)
            if refining.solves_another_problem(self._prober, best):
                return None
            is_its_own_maze = best.layout.set_names and self.candidates.symbols.makes_mazes
            self._most_assumed = best.assumptions._replace(one_way=bool(is_its_own_maze))
            found = refining.with_costs(self._prober, refining.relaxed(self._prober, best, score))
        if not found and (found := clearly_wrong(self._prober, self.candidates, self._choices)):
            self._most_assumed = found.assumptions
            found = found._replace(assumptions=Assumptions(square=found.layout.has(Role.SIDE)))
        if found and (chosen := self._choices.get("moves")) in SIDES_NEEDED:
            return found._replace(moves=chosen)
        return found and refining.with_moves(self._prober, found)

    def _search(self, calls: int, stops_early: bool) -> None:
        """Scores the next candidates. Its budget is of calls and lines, to be the same anywhere."""
        program, prober = self._program, self._prober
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
        errors = (result.error for _call, result in self._prober.last)
        is_misused = all(
            isinstance(each, AttributeError | TypeError | NameError) for each in errors
        )
        self._misuses[candidate.shape] += 1 if is_misused else -_MOST_CALLS
        if self._misuses[candidate.shape] >= _MOST_MISUSES:
            self.candidates.give_up_on(candidate)


def _score(found: tuple[Score, Convention]) -> Score:
    return found[0]


def _calls_to_improve(score: Score, convention: Convention) -> int:
    if not score.is_perfect:
        return _CALLS_FOR_A_BETTER_SCORE
    return 0 if convention.reading.form is AnswerForm.CELLS else _CALLS_FOR_A_WHOLE_PATH
