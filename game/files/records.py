"""Personal bests, kept in the data folder."""

from functools import partial
from typing import NamedTuple

from game.files.folders import DataFolder
from game.files.versioned_json import read_versioned_json, versioned_json

_FILE, _FORMAT, _VERSION = "records.json", "stepwell-records", 1


class Best(NamedTuple):
    """A personal best. Fewer moves are better, and then less time."""

    moves: int
    seconds: float


class Records:
    """The personal bests. If the file can't be used, they last until the window closes."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._bests = folder.read(_FILE, _parse, waits=True) or {}

    def best(self, puzzle: str) -> Best | None:
        return self._bests.get(puzzle)

    def submit(self, puzzle: str, result: Best) -> bool:
        """Records a result if it is a new best, and says whether it was."""
        self._bests = self._with_stored(self._bests, waits=False)
        if improved := puzzle not in self._bests or result < self._bests[puzzle]:
            self._bests[puzzle] = result
            self._folder.submit(partial(self._store, dict(self._bests)))
        return improved

    def _store(self, bests: dict[str, Best]) -> None:
        merged = self._with_stored(bests, waits=True)
        values = {puzzle: best._asdict() for puzzle, best in merged.items()}
        self._folder.write(_FILE, versioned_json(_FORMAT, _VERSION, {"hanoi": values}))

    def _with_stored(self, bests: dict[str, Best], waits: bool) -> dict[str, Best]:
        """Adds the bests that another copy of the program has set since."""
        stored = self._folder.read(_FILE, _parse, waits) or {}
        return bests | {name: min(best, bests.get(name, best)) for name, best in stored.items()}


def _parse(data: bytes) -> dict[str, Best]:
    stored = read_versioned_json(data, _FORMAT, _VERSION).part("hanoi")
    bests = {puzzle: stored.part(puzzle) for puzzle in stored.values}
    return {
        puzzle: Best(best.count("moves"), best.amount("seconds")) for puzzle, best in bests.items()
    }
