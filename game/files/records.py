"""Personal bests, kept in the data folder."""

import json
import math
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from game.errors import InputError
from game.files.atomic import replacing
from game.i18n import _

_FORMAT, _VERSION = "stepwell-records", 1


class Best(NamedTuple):
    """Fewer moves are better, and then less time."""

    moves: int
    seconds: float


class Records:
    """When the file can't be used, `tell` is told once, and bests last until the window closes."""

    def __init__(self, folder: Path | None, tell: Callable[[str], None]) -> None:
        self._path = folder / "records.json" if folder else None
        self._tell = tell
        self._bests: dict[str, Best] = {}
        self._read = False

    def best(self, puzzle: str) -> Best | None:
        if not self._read:
            self._sync(writing=False)
        return self._bests.get(puzzle)

    def submit(self, puzzle: str, result: Best) -> bool:
        """True if it is a new best."""
        self._sync(writing=False)  # another copy of the program may have set one since
        if improved := self._keep_better(puzzle, result):
            self._sync(writing=True)
        return improved

    def _keep_better(self, puzzle: str, result: Best) -> bool:
        if improved := puzzle not in self._bests or result < self._bests[puzzle]:
            self._bests[puzzle] = result
        return improved

    def _sync(self, writing: bool) -> None:
        self._read = True
        try:
            if self._path:
                (self._save if writing else self._load)(self._path)
        except (OSError, InputError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            self._tell(
                _("Your bests can’t be kept in {file}: {reason}").format(
                    file=self._path, reason=reason
                )
            )
            self._path = None

    def _load(self, path: Path) -> None:
        if not path.exists():
            return
        try:
            stored = _parse(path.read_bytes())
        except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
            aside = path.rename(path.with_name(f"records-damaged-{secrets.token_hex(3)}.json"))
            self._tell(
                _("The file of your bests was damaged. It is set aside as {file}.").format(
                    file=aside
                )
            )
            return
        for puzzle, best in stored.items():
            self._keep_better(puzzle, best)

    def _save(self, path: Path) -> None:
        bests = {puzzle: best._asdict() for puzzle, best in self._bests.items()}
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(
                json.dumps(
                    {"format": _FORMAT, "version": _VERSION, "hanoi": bests}, indent=1
                ).encode()
            )


def _parse(data: bytes) -> dict[str, Best]:
    stored = json.loads(data)
    if stored["format"] != _FORMAT:
        raise ValueError(stored["format"])
    if stored["version"] > _VERSION:
        raise InputError(
            _("it is version {version}, from a newer Stepwell.").format(version=stored["version"])
        )
    bests = {
        puzzle: Best(int(best["moves"]), float(best["seconds"]))
        for puzzle, best in stored["hanoi"].items()
    }
    if not all(best.moves >= 0 and 0 <= best.seconds < math.inf for best in bests.values()):
        raise ValueError(bests)
    return bests
