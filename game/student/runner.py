"""Runs one job on a user's code in a recorder, and has the words for how it ended."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from game.core.i18n import N_, _
from game.core.platform import RecorderLink, platform
from game.student.code import OwnCode
from game.student.recorder.protocol import LINES_FOR_A_CASE, MOST_CALLS, JobKind, Limit, Outcome

NO_DISPLAY = N_("Your code has no display here, so turtle and tkinter can’t open a window.")
_SECONDS_OF_GRACE = 2  # for the recorder to report a time limit by itself

Ending = dict[str, Any]


class Runner(ABC):
    """A trace has a time limit in all. Any other job may go on for as long as it sends news."""

    _link: RecorderLink | None = None

    def _start(self, code: OwnCode, job: JobKind, **request: object) -> None:
        request |= {
            "job": job,
            "source": code.source,
            "name": code.name,
            "folder": code.file and str(code.file.parent),
            "function": code.function,
            "choices": dict(code.choices),
            "call": code.call,
            "input": code.input,
            "seconds": code.seconds,
        }
        of_silence = job is not JobKind.TRACE
        seconds = code.seconds + _SECONDS_OF_GRACE * of_silence
        self._link = platform().start_recorder(request, seconds, of_silence)

    def read(self, seconds: float = 0.001) -> None:
        """Takes one reply, after waiting this long for it if it must."""
        if self._link is None or (line := self._link.reply(seconds)) is None:
            return
        try:
            if "end" not in (reply := json.loads(line)):
                self._take(reply["events"], reply["output"])
                return
            self._end(reply["end"])
        except (ValueError, LookupError, TypeError, OverflowError):  # the code broke the recorder
            self.stop()
            self._end({"outcome": Outcome.RAISED, "crashed": True})
        self._link = None

    def stop(self) -> None:
        if self._link:
            self._link.stop()

    @abstractmethod
    def _take(self, events: Sequence[Sequence[Any]], output: str) -> None: ...

    @abstractmethod
    def _end(self, ending: Ending) -> None: ...


def about_limit(limit: Limit, seconds: float, most: int = LINES_FOR_A_CASE, line: int = 0) -> str:
    texts = {
        Limit.TIME: _("The run was stopped at the time limit of {seconds:g} s."),
        Limit.CALLS: _("The run was stopped at the limit of {calls:,} calls."),
        Limit.OUTPUT: _("The run was stopped at the limit of 1 MB of printed text."),
        Limit.MEMORY: _("The run was stopped at the limit of 1 GB of memory."),
        Limit.LINES: _("The run was stopped at the limit of {most:,} lines of code."),
        Limit.STEPS: _("The run was stopped at the limit of {most:,} steps."),
        Limit.STACK: _(
            "The calls went deeper than a browser allows. The desktop program allows more."
        ),
        Limit.WAITING: _("Line {line} waits for an item from a queue that is empty."),
    }
    return texts[limit].format(seconds=seconds, calls=MOST_CALLS, most=most, line=line)


def trouble(ending: Ending, seconds: float) -> str | None:
    """Returns a sentence about the exception, the limit or the crash that ended a call, if any."""
    if ending.get("ours"):
        return _("Stepwell itself failed, with {error}.").format(error=ending["error"])
    if ending.get("crashed"):
        text = _("The Python process stopped unexpectedly.")
        return f"{text} {ending.get('error', '')}".rstrip()
    if limit := ending.get("limit"):
        most = ending.get("most", LINES_FOR_A_CASE)
        return about_limit(limit, seconds, most, ending.get("line", 0))
    if not (error := ending.get("error")):
        return None
    text = _("Line {line} raised {error}.") if ending.get("line") else _("The call raised {error}.")
    sentence = text.format(line=ending.get("line"), error=error.rstrip("."))
    if ending.get("needs_display"):
        return f"{sentence} {_(NO_DISPLAY)}"
    question = _("Is there a base case, and do the calls get nearer to it?")
    return f"{sentence} {question}" if error.startswith("RecursionError") else sentence
