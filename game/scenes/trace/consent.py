"""Which code the user has asked to run since the window opened. Nothing of it is ever saved."""

from pathlib import Path

from game.algorithms.functions.setup import FunctionSetup
from game.files.functions import is_harmless


class Consent:
    def __init__(self) -> None:
        self._code: set[tuple[str, str, Path | None]] = set()

    def give(self, setup: FunctionSetup) -> None:
        self._code.add(setup.code)

    def has_run(self, file: Path) -> bool:
        return any(each == file for _source, _call, each in self._code)

    def covers(self, setup: FunctionSetup) -> bool:
        return setup.code in self._code or is_harmless(setup)
