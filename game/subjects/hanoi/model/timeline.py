"""A Hanoi game: its setup, and its timeline of moves by hand and runs of the solver."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import NamedTuple

from game.core.timeline import HasTime, StepReader, Timeline, advance
from game.subjects.hanoi.model.calls import (
    LineEvent,
    LineVisit,
    SolverCall,
    SolverMove,
    Stack,
    run,
    trace,
)
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import Move, Position
from game.subjects.hanoi.model.solver import Solver


class SolverRun(NamedTuple):
    """The first moves of the solver's plan, from the position that the game had reached."""

    moves: int
    reaches: Position


Segment = Move | SolverRun


@dataclass(frozen=True)
class HanoiSetup:
    puzzle: Puzzle = field(default_factory=Puzzle.parse)
    played: tuple[Segment, ...] = ()
    watching: bool = False  # the solver continues from the last move to the goal


class AttemptId:
    """An identity that all the versions of one attempt share."""


@dataclass(frozen=True)
class Attempt:
    """The record of one try at a puzzle. Undo reverts moves, but never the time or the help."""

    scrambled: bool = False
    begun: bool = False  # the timer starts as the first disk is lifted
    seconds: float = 0.0
    hinted: bool = False  # by a hint, or by single moves of the bird
    helped: bool = False  # by the solver's whole solution, or the review of an earlier win
    won: bool = False
    set_best: bool = False
    id: AttemptId = field(default_factory=AttemptId, compare=False, repr=False)


class Game(NamedTuple):
    setup: HanoiSetup
    attempt: Attempt


class Turn(NamedTuple):
    before: Position
    move: Move
    stack: Stack = ()  # the solver's open calls; none for a move by hand
    by_own_solver: bool = False

    @property
    def by_bird(self) -> bool:
        return bool(self.stack) or self.by_own_solver


class StepLines(NamedTuple):
    """The lines of code in one step."""

    # Only a run's first step has lines before its move. Later steps start at their move.
    before: list[LineVisit]
    after: list[LineVisit]  # the returns and calls between this move and the next


class _PlacedSegment(NamedTuple):
    segment: Segment
    first: int  # the moves before it
    start: Position
    end: Position
    plan: SolverCall | None = None
    moves: StepReader[SolverMove] | None = None

    @property
    def last(self) -> int:
        return self.first + (self.segment.moves if isinstance(self.segment, SolverRun) else 1)


class HanoiTimeline(Timeline[Position, Turn]):
    def __init__(self, setup: HanoiSetup, earlier: "HanoiTimeline | None" = None) -> None:
        """Reuses what it can from an `earlier` timeline, so that a move never replays the game."""
        self.setup = setup
        self.puzzle = setup.puzzle
        self.script = lru_cache(maxsize=4)(self._script)
        earlier = earlier if earlier and earlier.puzzle == setup.puzzle else None
        self.solver: Solver = earlier.solver if earlier else Solver(setup.puzzle)
        known, before = (earlier._segments, earlier.setup.played) if earlier else ([], ())
        same = len(before) * (setup.played[: len(before)] == before)  # as it is after a move
        self._segments: list[_PlacedSegment] = known[:same]
        for placed, segment in zip(known[same:], setup.played[same:], strict=False):
            if placed.segment != segment:
                break
            self._segments.append(placed)
        # If the solver guesses, this holds its plan after each segment that is planned so far.
        self._plans: list[SolverCall] = earlier._plans[: len(self._segments)] if earlier else []
        for segment in setup.played[len(self._segments) :]:
            self.append(segment)
        self.solver_start = self.length  # from here on, the solver's moves run to the goal
        self.complete = not setup.watching
        self._append_solution_if_ready()

    @property
    def length(self) -> int:
        return self._segments[-1].last if self._segments else 0

    def compute(self, has_time: HasTime = lambda: True) -> None:
        advance(self._planning(), has_time)
        self._append_solution_if_ready()

    @property
    def is_planned(self) -> bool:
        """Says whether the solver has its plan from every position of the game."""
        return self.solver.ready and not (
            self.solver.guesses and self._count_unplanned(self.length)
        )

    def can_plan(self, position: int) -> bool:
        """Says whether `plan` can answer within a frame."""
        waiting = self.solver.guesses and self._count_unplanned(position) > 1
        return not waiting and self.solver.can_plan(self.state(position))

    def state(self, position: int) -> Position:
        if position < self.length:
            return self.step(position).before
        return self._segments[-1].end if self._segments else self.puzzle.start

    def step(self, position: int) -> Turn:
        placed = self._segment_at(position)
        if placed.moves:
            return Turn(*placed.moves[position - placed.first])
        assert isinstance(placed.segment, Move)
        return Turn(placed.start, placed.segment)

    def lines(self, position: int) -> int:
        before, after = self.script(position)
        return len(before) + len(after) + 1

    def plan(self, position: int) -> SolverCall:
        """Returns the solver's plan from this position."""
        known = None
        if position and self.solver.guesses:
            while self._count_unplanned(position):
                self._plan_next_segment()
            index = self._segment_index(position - 1)
            placed = self._segments[index]
            known = (
                placed.plan.after(position - placed.first) if placed.plan else self._plans[index]
            )
        return self.solver.plan(self.state(position), known)

    def moves_left(self, position: int) -> int | None:
        """Returns how many moves the solver needs from here, or None if that is not known yet."""
        if position < self.length and (placed := self._segment_at(position)).plan:
            return placed.plan.length - (position - placed.first)
        return self.plan(position).length if self.can_plan(position) else None

    def run_bounds(self, position: int) -> range:
        """Returns the steps of the solver's run, or the one move by hand, that has this step."""
        placed = self._segment_at(position)
        return range(placed.first, placed.last)

    def by_hand(self) -> list[int]:
        """Returns the positions from which the player moved."""
        return [placed.first for placed in self._segments if placed.plan is None]

    def cut(self, position: int) -> HanoiSetup:
        """Returns the game up to this position, so that the player can continue from it."""
        kept = self._segments[: self._segment_index(position - 1) + 1]
        played = [placed.segment for placed in kept]
        if kept and kept[-1].plan:
            played[-1] = SolverRun(position - kept[-1].first, self.state(position))
        return replace(self.setup, played=tuple(played), watching=False)

    def _segment_index(self, position: int) -> int:
        return bisect_right(self._segments, position, key=lambda each: each.first) - 1

    def _segment_at(self, position: int) -> _PlacedSegment:
        return self._segments[self._segment_index(position)]

    def _count_unplanned(self, position: int) -> int:
        """Counts the segments up to a position that have no plan after them yet."""
        return max(0, self._segment_index(position - 1) + 1 - len(self._plans))

    def _planning(self) -> Iterator[None]:
        yield from self.solver.preparation
        while not self.is_planned:
            self._plan_next_segment()
            yield

    def _plan_next_segment(self) -> None:
        segment, first, start, _end, plan, _moves = self._segments[len(self._plans)]
        if isinstance(segment, Move):
            self._plans.append(self.solver.plan_after(self.plan(first), start, segment))
        else:
            assert plan
            self._plans.append(plan.after(segment.moves))

    def _append_solution_if_ready(self) -> None:
        """Appends the solver's run to the goal, if it is wanted and its plan is ready."""
        if not self.complete and self.can_plan(self.length):
            self.complete = True
            if moves := self.plan(self.length).length:
                self.append(SolverRun(moves, self.puzzle.goal))

    def append(self, segment: Segment) -> None:
        """Adds to the moves, but not to `setup`."""
        first, start = self.length, self.state(self.length)
        if isinstance(segment, Move):
            self._segments.append(_PlacedSegment(segment, first, start, start.after(segment)))
            return
        plan = self.plan(first)
        moves = StepReader(partial(run, plan, start))
        self._segments.append(_PlacedSegment(segment, first, start, segment.reaches, plan, moves))

    def _script(self, position: int) -> StepLines:
        placed, script, moved = self._segment_at(position), StepLines([], []), False
        for step in (
            trace(placed.plan, placed.start, position - placed.first) if placed.plan else ()
        ):
            if isinstance(step, LineVisit):
                (script.after if moved else script.before).append(step)
            elif moved:
                break
            else:
                moved = True
                if script.before:  # the first line is already shown before the step starts
                    script.before[:] = [*script.before[1:], LineVisit(LineEvent.MOVING, step.stack)]
        return script
