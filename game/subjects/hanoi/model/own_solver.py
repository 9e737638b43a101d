"""The moves of a user's solver as a timeline. It ends before the first illegal move."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from game.core.i18n import _
from game.core.timeline import HasTime, Timeline, advance
from game.student.recorder.protocol import NO_FRAME, JobKind, News
from game.student.runner import Ending, trouble
from game.student.trial import Calling, Refusal, Trial, refusal_of
from game.subjects.hanoi.model.calls import first_move
from game.subjects.hanoi.model.judging import Claim, Judge, SolverSetup, listed_moves
from game.subjects.hanoi.model.rules import Move, Position, Rule
from game.subjects.hanoi.model.solver import Solver
from game.subjects.hanoi.model.timeline import Turn

_solver_of = lru_cache(maxsize=2)(Solver)


class OwnFrame(NamedTuple):
    caller: int
    call: str
    line: int


class SolverTimeline(Timeline[Position, Turn]):
    """Nothing runs until `compute` is called, and no Python at all unless `may_run` is True."""

    def __init__(self, setup: SolverSetup, may_run: bool) -> None:
        self.setup = setup
        self.puzzle = setup.puzzle  # a solver may turn out to be for another rule
        self.judge = Judge(setup.puzzle)
        self.may_run = may_run or setup.is_move_list
        self._unreadable = None if setup.is_move_list else refusal_of(setup.code)
        self.complete = not self.may_run or self._unreadable is not None
        self._trial: Trial | None = None
        self._frames: list[OwnFrame] = []
        self._ending: Ending = {}
        self._work = self._listing() if setup.is_move_list else self._running()

    @property
    def length(self) -> int:
        return self.judge.legal

    @property
    def calling(self) -> Calling | None:
        return self._trial.calling if self._trial else None

    @property
    def refusal(self) -> Refusal | None:
        return self._trial.refusal if self._trial else self._unreadable

    @property
    def failure(self) -> str | None:
        return trouble(self._ending, self.setup.code.seconds)

    @property
    def fault(self) -> str | None:
        """Returns what keeps the moves from being a solution, with the line that is to blame."""
        if "count" in self._ending and not self.failure:
            text = _("It gives no moves to show, only their number: {count:,}.")
            return text.format(count=self._ending["count"])
        return self.judge.why_illegal or self.failure or self.judge.why_unfinished

    @property
    def solver(self) -> Solver:
        """Returns our own solver, to compare with."""
        return _solver_of(self.puzzle)

    def best_move(self, position: int) -> Move | None:
        state = self.state(position)
        return first_move(self.solver.plan(state), state) if self.solver.ready else None

    def stack(self, move: int) -> list[OwnFrame]:
        """Returns the calls that were open when a move was made, the innermost first."""
        frames: list[OwnFrame] = []
        has_frame = move < len(self.judge.claims) and not self.setup.is_move_list
        number = self.judge.claims[move].origin if has_frame else NO_FRAME
        while number != NO_FRAME:
            frames.append(self._frames[number])
            number = frames[-1].caller
        return frames

    def line(self, move: int) -> int | None:
        """Returns the line that made a move or, after the last move, the line of any error."""
        if move >= len(self.judge.claims):
            return self._ending.get("line") if self.failure else None
        if self.setup.is_move_list:
            return self.judge.claims[move].origin
        return next((frame.line for frame in self.stack(move)), None)

    def compute(self, has_time: HasTime = lambda: True) -> None:
        self.complete = self.complete or advance(self._work, has_time)

    def close(self) -> None:
        if self._trial:
            self._trial.stop()

    def state(self, position: int) -> Position:
        return self.judge.position(position)

    def step(self, position: int) -> Turn:
        return Turn(self.state(position), self.judge.move(position), by_own_solver=True)

    def _listing(self) -> Iterator[object]:
        for claim in listed_moves(self.setup.code.source, self.puzzle.pegs):
            self.judge.add(claim)
            yield claim
        yield from self.solver.preparation

    def _running(self) -> Iterator[None]:
        self._trial = Trial(
            self.setup.code, JobKind.RUN_SOLVER, self._take, disks=[self.puzzle.disks]
        )
        while self._trial.ending is None:
            self._trial.read()
            yield
        self._ending = self._ending or self._trial.ending

    def _take(self, event: Sequence[Any]) -> None:
        if event[0] == News.RUN and self.calling:
            self.puzzle = replace(self.puzzle, rule=Rule(self.calling.value("rule") or "classic"))
            self.judge = Judge(self.puzzle)
        elif event[0] == News.FRAME:
            self._frames.append(OwnFrame(*event[1:]))
        elif event[0] == News.MOVE:
            self.judge.add(Claim(*event[1:]))
        elif event[0] == News.RUN_END:
            self._ending = event[1]
