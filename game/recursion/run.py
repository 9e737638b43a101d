"""One run of a user's code: its recording so far, and how it ended."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from game.core.i18n import _
from game.recursion.recorded_tree import RecordedTree
from game.recursion.recording import NONE, Recording
from game.student.code import OwnCode, outline
from game.student.recorder.protocol import JobKind, Limit, Obstacle, Outcome
from game.student.runner import NO_DISPLAY, Ending, Runner


class RunEnding(NamedTuple):
    outcome: Outcome
    value: str | None = None
    error: str | None = None
    line: int | None = None  # of the user's file, at which the error was raised
    limit: Limit | None = None
    obstacle: Obstacle | None = None
    is_unknown: bool = False  # the call names something that the file doesn't define
    has_crashed: bool = False  # the process ended without saying why
    needs_display: bool = False  # the error is that of a window that could not open
    is_generator: bool = False  # the call gave one, and the value is all that it yielded

    @property
    def advice(self) -> str:
        """Returns a sentence that explains an error or a value which may be a surprise."""
        error = self.error or ""
        if self.is_generator:
            return _("The call gave a generator, so Stepwell ran it to its end.")
        if self.needs_display:
            return _(NO_DISPLAY)
        if error.startswith("EOFError"):
            return _("The code asks for input. Type it under Code, or type a call.")
        if error.startswith("NameError") and ("'raw_input'" in error or "'xrange'" in error):
            return _("This looks like Python 2. Stepwell runs Python 3.")
        return ""


class FunctionRun(Runner):
    def __init__(self, code: OwnCode, memoize: bool = False, hidden: Sequence[str] = ()) -> None:
        """Starts running the code at once. The calls of `hidden` functions are left out."""
        self.recording = Recording(outline(code.source).functions)
        self.ending: RunEnding | None = None
        self.tree: RecordedTree | None = None
        self._start(code, JobKind.TRACE, memoize=memoize, hidden=list(hidden))

    @property
    def steps(self) -> int:
        """Counts the steps whose lines have all arrived."""
        if self.tree is None:
            return 0
        is_whole = self.ending or self.tree.steps == self.tree.root.returned_at
        return self.tree.steps - (not is_whole)

    def _take(self, events: Sequence[Sequence[Any]], output: str) -> None:
        self.recording.add(events, output)
        if (root := self.recording.root) != (self.tree.root.number if self.tree else NONE):
            self.tree = RecordedTree(self.recording) if root != NONE else None

    def _end(self, ending: Ending) -> None:
        limit, obstacle = ending.get("limit"), ending.get("obstacle")
        self.ending = RunEnding(
            Outcome(ending["outcome"]),
            ending.get("value"),
            ending.get("error"),
            ending.get("line"),
            Limit(limit) if limit else None,
            Obstacle(obstacle) if obstacle else None,
            bool(ending.get("unknown")),
            bool(ending.get("crashed")),
            bool(ending.get("needs_display")),
            bool(ending.get("generator")),
        )
