"""One run of a user's code: its recording so far, and how it ended."""

import json
from queue import Empty
from typing import Any, NamedTuple

from game.core.i18n import _
from game.platform.desktop.recorder_process import NO_DISPLAY, Child
from game.recursion.recorded_tree import RecordedTree
from game.recursion.recording import NONE, Recording
from game.recursion.setup import FunctionSetup
from game.student.outline import outline
from game.student.recorder.protocol import Job, Limit, Obstacle, Outcome


class Ending(NamedTuple):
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
            return _("The code asks for input. Type it under More, or type a call.")
        if error.startswith("NameError") and ("'raw_input'" in error or "'xrange'" in error):
            return _("This looks like Python 2. Stepwell runs Python 3.")
        return ""


class Run:
    def __init__(self, setup: FunctionSetup, memoize: bool) -> None:
        """Starts running the code at once."""
        self.recording = Recording(outline(setup.source).functions)
        self.ending: Ending | None = None
        self.tree: RecordedTree | None = None
        request = {
            "job": Job.TRACE,
            "source": setup.source,
            "name": setup.name,
            "folder": setup.file and str(setup.file.parent),
            "call": setup.call,
            "input": setup.input,
            "memoize": memoize,
        }
        self._child = Child(request, setup.seconds)

    @property
    def steps(self) -> int:
        """Counts the steps whose lines have all arrived."""
        if self.tree is None:
            return 0
        is_whole = self.ending or self.tree.steps == self.tree.root.returned_at
        return self.tree.steps - (not is_whole)

    def read(self) -> None:
        """Takes one reply, after waiting a millisecond for it if it must."""
        try:
            reply = json.loads(self._child.replies.get(timeout=0.001))
            if "end" in reply:
                self.ending = _ending(reply["end"])
            else:
                self.recording.add(reply["events"], reply["output"])
        except Empty:
            return
        except (ValueError, LookupError, TypeError, OverflowError):  # the code broke the recorder
            self.ending = Ending(Outcome.RAISED, has_crashed=True)
            self.stop()
        if (root := self.recording.root) != (self.tree.root.number if self.tree else NONE):
            self.tree = RecordedTree(self.recording) if root != NONE else None

    def stop(self) -> None:
        self._child.stop()


def _ending(values: dict[str, Any]) -> Ending:
    limit, obstacle = values.get("limit"), values.get("obstacle")
    return Ending(
        Outcome(values["outcome"]),
        values.get("value"),
        values.get("error"),
        values.get("line"),
        Limit(limit) if limit else None,
        Obstacle(obstacle) if obstacle else None,
        bool(values.get("unknown")),
        bool(values.get("crashed")),
        bool(values.get("needs_display")),
        bool(values.get("generator")),
    )
