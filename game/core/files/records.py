"""Personal bests, kept in the data folder."""

from functools import partial
from typing import NamedTuple

from game.core.files.data_folder import DataFolder
from game.core.files.versioned_json import read_versioned_json, versioned_json

_FORMAT, _VERSION = "stepwell-records", 1


class Best(NamedTuple):
    """A personal best. Fewer moves, or a lower cost, is better, and then less time."""

    score: int
    seconds: float = 0.0


class RecordFile(NamedTuple):
    name: str
    section: str
    score: str  # the name of that field


HANOI_RECORDS = RecordFile("records.json", "hanoi", "moves")
ROUTE_RECORDS = RecordFile("routes.json", "routes", "cost")
# Games with help are kept apart, so that no version can take one for a best without help.
HINTED_RECORDS = RecordFile("hinted.json", "hanoi", "moves")
HELPED_RECORDS = RecordFile("helped.json", "hanoi", "moves")
DAILY_RECORDS = RecordFile("daily.json", "days", "moves")


class Records:
    """The personal bests. If the file can't be used, they last until the window closes."""

    def __init__(self, folder: DataFolder, file: RecordFile = HANOI_RECORDS) -> None:
        self._folder = folder
        self._file = file
        self._bests = self._with_stored({}, waits=True)

    def __len__(self) -> int:
        return len(self._bests)

    def best(self, puzzle: str) -> Best | None:
        return self._bests.get(puzzle)

    def refresh(self) -> None:
        """Adds the bests that another copy of the program has set since."""
        self._bests = self._with_stored(self._bests, waits=False)

    def submit(self, puzzle: str, result: Best) -> bool:
        """Records a result if it is a new best, and says whether it was."""
        self.refresh()
        if improved := puzzle not in self._bests or result < self._bests[puzzle]:
            self._bests[puzzle] = result
            store = partial(self._store, dict(self._bests))
            self._folder.persist(self, partial(self._folder.locked, store))
        return improved

    def _store(self, bests: dict[str, Best]) -> bool:
        name, section, score = self._file
        values = {
            puzzle: {score: best.score, "seconds": best.seconds}
            for puzzle, best in self._with_stored(bests, waits=True).items()
        }
        return self._folder.write(name, versioned_json(_FORMAT, _VERSION, {section: values}))

    def _with_stored(self, bests: dict[str, Best], waits: bool) -> dict[str, Best]:
        stored = self._folder.read(self._file.name, self._parse, waits) or {}
        return bests | {name: min(best, bests.get(name, best)) for name, best in stored.items()}

    def _parse(self, data: bytes) -> dict[str, Best]:
        stored = read_versioned_json(data, _FORMAT, _VERSION).part(self._file.section)
        bests = {puzzle: stored.part(puzzle) for puzzle in stored.values}
        return {
            puzzle: Best(best.count(self._file.score), best.amount("seconds"))
            for puzzle, best in bests.items()
        }
