"""A user's Python, and what the user has said about how to call it."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from game.core.errors import InputError
from game.core.i18n import _
from game.student.outline import SourceError, parsed
from game.student.recorder.entries import Entry, entries, entry_named, with_script
from game.student.recorder.protocol import USUAL_SECONDS

LONGEST_SOURCE = 200_000  # characters
LONGEST_CALL = 20_000
SETTINGS = "arguments", "cells", "walls", "moves", "pegs", "rule", "promise"


@dataclass(frozen=True)
class OwnCode:
    source: str
    name: str  # of its file, as it is shown
    file: Path | None = None
    function: str = ""  # with none, the likeliest one that works
    choices: tuple[tuple[str, str], ...] = ()  # by setting; any other setting is found by trying
    call: str = ""  # to trace; with none, the file runs as a script
    input: str = ""
    seconds: float = USUAL_SECONDS

    @property
    def identity(self) -> tuple[str, str, Path | None]:
        """Returns all that decides which code a run executes. A function is only a name."""
        return self.source, self.call, self.file

    def choosing(self, **choices: str | None) -> "OwnCode":
        """Returns a copy with these choices. One that is None is left as it was."""
        given = {name: str(value) for name, value in choices.items() if value is not None}
        return replace(self, choices=tuple(sorted((dict(self.choices) | given).items())))

    def functions(self, among: Callable[[ast.Module], list[Entry]] = entries) -> list[str]:
        try:
            return [each.name for each in among(with_script(parsed(self.source)))]
        except SourceError:
            return []

    def looks_like(self, test: Callable[[ast.Module], bool]) -> bool:
        try:
            return test(parsed(self.source))
        except SourceError:
            return False

    def check(self) -> None:
        """Raises InputError if it is not Python, or doesn't have the function that it names."""
        if not entry_named(with_script(parsed(self.source)), self.function) and self.function:
            text = _("There is no function called {name}. The functions are: {names}.")
            names = ", ".join(self.functions()[:12]) or "–"
            raise InputError(text.format(name=self.function, names=names))
