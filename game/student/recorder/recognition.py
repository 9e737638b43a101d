"""What the searches and the solvers share in finding out how a function is called."""

from collections.abc import Callable, Sequence
from time import monotonic
from typing import Any, Generic, NoReturn, TypeVar

from game.student.recorder.entries import SCRIPT, Entry, entry_named
from game.student.recorder.limits import Result
from game.student.recorder.loading import undefined_names
from game.student.recorder.program import Program
from game.student.recorder.protocol import Limit, News, Puzzlement

Found = TypeVar("Found")

_MOST_FUNCTIONS_TRIED = 12
_TIME_LIMITS_IN_ALL = 4  # for all of those


class Tries(Generic[Found]):
    """Tries a file's functions in turn, and says what was not understood if none works."""

    def __init__(self, program: Program, is_loaded: bool = False) -> None:
        self.program = program
        self.last_resort: Callable[[Program], object] = id  # may end the job, before it gives up
        self.named = entry_named(program.tree, program.function)
        self.deadline = monotonic() + _TIME_LIMITS_IN_ALL * program.seconds
        self._tried: list[Entry] = []
        self._left: list[Entry] = []
        self._puzzlements: dict[str, Puzzlement] = {}
        self._costly: dict[str, Any] = {}
        program.if_stuck = self._stuck
        if not is_loaded:
            program.load_first()

    @property
    def passed_over(self) -> list[Entry]:
        return self._tried[:-1]

    def note(self, entry: Entry, result: Result) -> None:
        """An error may come from a wrong guess, so only a call that returns shows anything."""
        if self._puzzlements.get(entry.name) is not Puzzlement.ANSWER:
            has_run = result.has_returned
            self._puzzlements[entry.name] = Puzzlement.ANSWER if has_run else Puzzlement.VALUES
        if result.is_costly:
            self._costly = self.program.ending(result)

    def first_found(
        self,
        likely: Sequence[Entry],
        recognise: Callable[[Entry], Found | None],
        last: Entry | None = None,
    ) -> Found:
        """Tries the function that the user named, or each likely one. If none works, it ends."""
        found = self.find(likely, recognise, last)
        return self.give_up() if found is None else found

    def find(
        self,
        likely: Sequence[Entry],
        recognise: Callable[[Entry], Found | None],
        last: Entry | None = None,
    ) -> Found | None:
        self._left = [self.named] if self.named else list(likely[:_MOST_FUNCTIONS_TRIED])
        self._left += [last] if last and (self.named or last).name == last.name else []
        while self._left:
            self._tried.append(entry := self._left.pop(0))
            if (found := recognise(entry)) is not None:
                return found
        return None

    def others(self, belongs: Callable[[Entry, Entry], bool]) -> list[Entry]:
        """Returns the other likely functions, without those that are part of the one found.

        `belongs` says whether a function that calls another is one solution with it.
        """
        tree, kept = self.program.tree, self._tried[-1:]

        def is_part(caller: Entry, callee: Entry) -> bool:
            called = caller.reached(tree) - {caller.node.name}
            return callee.node.name in called and belongs(caller, callee)

        for entry in (each for each in [*self._tried[:-1], *self._left] if not each.is_whole_file):
            is_kept = (is_part(entry, each) or is_part(each, entry) for each in kept)
            if entry.name != kept[0].name and not any(is_kept):
                kept.append(entry)
        return kept[1:]

    def announce(self, entry: Entry, arguments: Sequence[str], **calling: object) -> None:
        """Sends how the function is called, and what of its file was left out or replaced."""
        program, modules = self.program, self.program.modules
        calling |= {
            "function": entry.name,
            "call": f"{entry.name}({', '.join(arguments)})",
            "needed": program.failed_imports(entry) or program.lacking_import(entry),
            "missing": program.failed_imports(),
            "undefined": sorted(undefined_names(program.tree)),
            "drawing": sorted(modules.drawing),
            "passed_over": modules.passed_over,
            "replacing": [each.name for each in modules.replacing.values()],
        }
        program.channel.events.append((News.CALLING, calling))
        program.channel.flush()

    def give_up(self, entry: Entry | None = None) -> NoReturn:
        """If an import has failed, Python can't run the file either, and that is said instead."""
        self.last_resort(self.program)
        program, tried = self.program, [each for each in self._tried if not each.is_whole_file]
        entry = entry or next((each for each in tried if self.named or each.is_likely), None)
        entry = None if entry and entry.name == SCRIPT else entry  # no adapter could call it
        puzzlement = self._puzzlements.get(entry.name, Puzzlement.PARAMETERS) if entry else None
        needed = tried and (program.failed_imports() or program.lacking_import(entry or tried[0]))
        program.channel.finish(
            puzzlement=puzzlement or Puzzlement.FUNCTION,
            function=entry and entry.name,
            parameters=entry and entry.required,
            needed=needed or (entry and program.failed_imports_within(entry)),
            replacing=[each.name for each in program.modules.replacing.values()],
            **self._costly,
        )

    def _stuck(self) -> NoReturn:
        self._costly = {"limit": Limit.TIME, "line": self.program.line}
        self.last_resort = id
        self.give_up()
