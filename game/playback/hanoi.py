"""A Hanoi game as a timeline: moves by hand and runs of the solver, one after another."""

from bisect import bisect_right
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.algorithms.hanoi.rules import Move, Position
from game.algorithms.hanoi.setup import HanoiSetup, Segment, SolverRun
from game.algorithms.hanoi.solver import SolverMove, Stack, distance, solve
from game.playback.timeline import Cursor, Timeline


class Turn(NamedTuple):
    before: Position
    move: Move
    stack: Stack = ()  # the solver's open calls; none for a move by hand


class HanoiTimeline(Timeline[Position, Turn]):
    def __init__(self, setup: HanoiSetup) -> None:
        self.setup = setup
        self._segments: list[Segment] = []
        self._sources: list[Turn | Cursor[SolverMove]] = []
        self._first_moves: list[int] = []
        self._length = 0
        self._end = setup.start
        for segment in setup.played:
            self._append(segment)
        if setup.watching and self._end != setup.goal:
            self._append(SolverRun(distance(self._end, setup.goal_peg)))

    @property
    def length(self) -> int:
        return self._length

    def state(self, position: int) -> Position:
        return self._end if position == self._length else self.step(position).before

    def step(self, position: int) -> Turn:
        index = bisect_right(self._first_moves, position) - 1
        source = self._sources[index]
        if isinstance(source, Turn):
            return source
        solved = source[position - self._first_moves[index]]
        return Turn(solved.before, solved.move, solved.stack)

    def cut(self, position: int) -> HanoiSetup:
        """The game as far as this position, for the player to carry on."""
        begun = bisect_right(self._first_moves, position - 1)
        played = self._segments[:begun]
        if played and isinstance(played[-1], SolverRun):
            played[-1] = SolverRun(position - self._first_moves[begun - 1])
        return replace(self.setup, played=tuple(played), watching=False)

    def _append(self, segment: Segment) -> None:
        self._segments.append(segment)
        self._first_moves.append(self._length)
        if isinstance(segment, SolverRun):
            self._sources.append(Cursor(partial(solve, self._end, self.setup.goal_peg)))
            self._length += segment.moves
        else:
            self._sources.append(Turn(self._end, segment))
            self._length += 1
        last = self.step(self._length - 1)
        self._end = last.before.after(last.move)
