"""Keeps the time and the help of each attempt, which undo must not take back."""

from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.setup import Attempt, AttemptId, Game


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
