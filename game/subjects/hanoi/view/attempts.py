"""What is known of an attempt: the time and help, which undo can't take back, and its review."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

from game.core.timeline import HasTime, advance
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.setup import Attempt, AttemptId, Game
from game.subjects.hanoi.model.timeline import HanoiTimeline


class Attempts:
    def __init__(self) -> None:
        self.current = Attempt()
        # The latest version of each attempt that the undo history still holds.
        self._latest: WeakKeyDictionary[AttemptId, Attempt] = WeakKeyDictionary()
        self._helped_puzzles: set[Puzzle] = set()

    def update(self, **changes: Any) -> None:
        self.current = replace(self.current, **changes)

    def switch(self, old_puzzle: Puzzle, game: Game, in_lesson: bool) -> None:
        """Switches to a game's attempt. It counts as helped if its puzzle has had help since."""
        old, (setup, attempt) = self.current, game
        self._latest[old.id] = replace(old, id=AttemptId())  # or the value would keep its key
        if not in_lesson:
            if old.helped:
                self._helped_puzzles.add(old_puzzle)
            else:
                self._helped_puzzles.discard(old_puzzle)
        self.current = replace(self._latest.get(attempt.id, attempt), id=attempt.id)
        had_help = setup.played and setup.puzzle in self._helped_puzzles and not in_lesson
        if setup.watching or had_help:
            self.update(helped=True)


class Review:
    """Finds the player's wasted moves in a finished game, a few in each frame."""

    def __init__(self, timeline: HanoiTimeline) -> None:
        self.wasted: dict[int, int] = {}  # the position moved from, and the moves that it cost
        won = timeline.state(timeline.length) == timeline.puzzle.goal
        self.complete = timeline.setup.watching or not won
        self._steps = self._judge(timeline)

    def compute(self, has_time: HasTime) -> None:
        self.complete = self.complete or advance(self._steps, has_time, batch=1)

    def _judge(self, timeline: HanoiTimeline) -> Iterator[None]:
        yield from timeline.solver.preparation
        for position in timeline.by_hand():
            cost = 1 + timeline.plan(position + 1).length - timeline.plan(position).length
            if cost > 0:
                self.wasted[position] = cost
            yield
