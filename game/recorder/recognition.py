"""What the searches and the solvers share in finding out how a function is called."""

from collections.abc import Callable, Sequence
from typing import Any, NoReturn, TypeVar

from game.recorder.channel import Channel
from game.recorder.entries import Entry, entry_named
from game.recorder.program import Program, Result
from game.recorder.protocol import Limit

Found = TypeVar("Found")

_MOST_FUNCTIONS_TRIED = 12
_MOST_CALLS_LISTED = 4


class Attempts:
    """Keeps the calls that were tried, to tell the user if none of them works."""

    def __init__(self, channel: Channel, program: Program) -> None:
        self._channel, self._program = channel, program
        self._calls: list[str] = []
        self._first: dict[str, Any] = {}
        program.if_stuck = self._stuck

    def note(self, call: str, result: Result | None = None) -> None:
        """Call it before a try, and again with the result."""
        if call not in self._calls and len(self._calls) < _MOST_CALLS_LISTED:
            self._calls.append(call)
        if result and (not self._first or result.is_costly):
            program = self._program
            value = program.described(lambda: program.describer.brief(result.value))
            self._first = {"call": call, **(program.ending(result) or {"value": value})}

    def first_found(
        self, wanted: str, likely: Sequence[Entry], recognise: Callable[[Entry], Found | None]
    ) -> Found:
        """Tries the function that the user named, or each likely one. If none works, it ends."""
        named = entry_named(self._program.tree, wanted)
        for entry in [named] if named else likely[:_MOST_FUNCTIONS_TRIED]:
            if (found := recognise(entry)) is not None:
                return found
        return self.give_up()

    def give_up(self) -> NoReturn:
        self._channel.finish(
            unrecognised=True,
            tried=self._calls,
            failed_import=self._program.failed_import,
            **self._first,
        )

    def _stuck(self) -> NoReturn:
        self._first = {"limit": Limit.TIME, "line": self._program.line}
        self.give_up()


def call_text(entry: Entry, arguments: Sequence[str]) -> str:
    return f"{entry.name}({', '.join(arguments)})"
