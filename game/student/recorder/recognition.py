"""What the searches and the solvers share in finding out how a function is called."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NoReturn, TypeVar

from game.student.recorder.channel import Channel
from game.student.recorder.entries import Entry, entry_named
from game.student.recorder.program import Program, Result
from game.student.recorder.protocol import Limit, News, Puzzlement

Found = TypeVar("Found")

_MOST_FUNCTIONS_TRIED = 12


class Tries(Generic[Found]):
    """Tries a file's functions in turn, and says what was not understood if none works."""

    def __init__(self, channel: Channel, program: Program, wanted: str) -> None:
        """`wanted` is the function that the user named, if any."""
        self._channel, self._program = channel, program
        self._named = entry_named(program.tree, wanted)
        self._tried: list[Entry] = []
        self._left: list[Entry] = []
        self._puzzlements: dict[str, Puzzlement] = {}
        self._costly: dict[str, Any] = {}
        program.if_stuck = self._stuck
        program.load_first()

    @property
    def is_named(self) -> bool:
        return self._named is not None

    def note(self, entry: Entry, result: Result) -> None:
        """An error may come from a wrong guess, so only a call that returns shows anything."""
        if self._puzzlements.get(entry.name) is not Puzzlement.ANSWER:
            has_run = result.has_returned
            self._puzzlements[entry.name] = Puzzlement.ANSWER if has_run else Puzzlement.VALUES
        if result.is_costly:
            self._costly = self._program.ending(result)

    def first_found(
        self,
        likely: Sequence[Entry],
        recognise: Callable[[Entry], Found | None],
        last: Entry | None = None,
    ) -> Found:
        """Tries the function that the user named, or each likely one. If none works, it ends."""
        self._left = [self._named] if self._named else list(likely[:_MOST_FUNCTIONS_TRIED])
        self._left += [last] if last and (self._named or last).name == last.name else []
        while self._left:
            self._tried.append(entry := self._left.pop(0))
            if (found := recognise(entry)) is not None:
                return found
        return self.give_up()

    def others(self, belongs: Callable[[Entry, Entry], bool]) -> list[Entry]:
        """Returns the other likely functions, without those that are part of the one found.

        `belongs` says whether a function that calls another is one solution with it.
        """
        tree, kept = self._program.tree, self._tried[-1:]

        def is_part(caller: Entry, callee: Entry) -> bool:
            calls = caller.node.name != callee.node.name and callee.node.name in caller.reached(
                tree
            )
            return calls and belongs(caller, callee)

        for entry in (each for each in [*self._tried[:-1], *self._left] if not each.is_whole_file):
            if entry.name != kept[0].name and not any(
                is_part(entry, each) or is_part(each, entry) for each in kept
            ):
                kept.append(entry)
        return kept[1:]

    def announce(self, entry: Entry, **calling: object) -> None:
        """Sends how the function is called, and what of its file was left out or replaced."""
        program, modules = self._program, self._program.modules
        surroundings = {
            "needed": program.failed_imports(entry)[:1],
            "missing": program.failed_imports()[:1],
            "drawing": sorted(modules.drawing),
            "passed_over": modules.passed_over,
            "replacing": [each.name for each in modules.replacing.values()],
        }
        self._channel.events.append(
            (News.CALLING, {"function": entry.name, **calling, **surroundings})
        )
        self._channel.flush()

    def give_up(self, entry: Entry | None = None) -> NoReturn:
        """If an import has failed, Python can't run the file either, and that is said instead."""
        program, tried = self._program, [each for each in self._tried if not each.is_whole_file]
        entry = entry or next((each for each in tried if self._named or each.is_likely), None)
        puzzlement = self._puzzlements.get(entry.name, Puzzlement.PARAMETERS) if entry else None
        self._channel.finish(
            puzzlement=puzzlement or Puzzlement.FUNCTION,
            function=entry and entry.name,
            parameters=entry and entry.required,
            needed=program.failed_imports()[:1] if tried else [],
            replacing=[each.name for each in program.modules.replacing.values()],
            **self._costly,
        )

    def _stuck(self) -> NoReturn:
        self._costly = {"limit": Limit.TIME, "line": self._program.line}
        self.give_up()


def call_text(entry: Entry, arguments: Sequence[str]) -> str:
    return f"{entry.name}({', '.join(arguments)})"
