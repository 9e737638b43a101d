"""Personal bests, kept in the data folder."""

from typing import NamedTuple

from game.files.documents import document, read_document
from game.files.folders import DataFolder

_FILE, _FORMAT, _VERSION = "records.json", "stepwell-records", 1


class Best(NamedTuple):
    """Fewer moves are better, and then less time."""

    moves: int
    seconds: float


class Records:
    """When the file can't be used, bests last until the window closes."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._bests: dict[str, Best] = {}
        self._read = False

    def best(self, puzzle: str) -> Best | None:
        if not self._read:
            self._load()
        return self._bests.get(puzzle)

    def submit(self, puzzle: str, result: Best) -> bool:
        """True if it is a new best."""
        self._load()  # another copy of the program may have set one since
        if improved := self._keep_better(puzzle, result):
            bests = {puzzle: best._asdict() for puzzle, best in self._bests.items()}
            self._folder.write(_FILE, document(_FORMAT, _VERSION, {"hanoi": bests}))
        return improved

    def _keep_better(self, puzzle: str, result: Best) -> bool:
        if improved := puzzle not in self._bests or result < self._bests[puzzle]:
            self._bests[puzzle] = result
        return improved

    def _load(self) -> None:
        self._read = True
        for puzzle, best in (self._folder.read(_FILE, _parse) or {}).items():
            self._keep_better(puzzle, best)


def _parse(data: bytes) -> dict[str, Best]:
    stored = read_document(data, _FORMAT, _VERSION).part("hanoi")
    bests = {puzzle: stored.part(puzzle) for puzzle in stored.values}
    return {
        puzzle: Best(best.count("moves"), best.amount("seconds")) for puzzle, best in bests.items()
    }
