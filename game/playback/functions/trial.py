"""One job on a user's solver or search, in a child process, and the words for how it ended."""

import json
from collections.abc import Callable, Sequence
from queue import Empty
from typing import Any, NamedTuple

from game.algorithms.functions.own_code import OwnCode
from game.errors import InputError
from game.i18n import _
from game.playback.functions.process import Child
from game.recorder.protocol import LINES_FOR_A_CASE, Job, Limit, News

_SECONDS_OF_GRACE = 2  # for the child to report a time limit by itself

Ending = dict[str, Any]


class Setting(NamedTuple):
    value: str
    options: list[str]


class Calling(NamedTuple):
    """How the function is called."""

    function: str
    call: str
    settings: dict[str, Setting]
    traits: dict[str, Any]  # what else was noticed, which the user can't change

    def value(self, setting: str) -> str | None:
        return self.settings[setting].value if setting in self.settings else None


class Refusal(NamedTuple):
    """Why the code could not be used."""

    text: str
    line: int | None = None
    is_unreadable: bool = False  # and otherwise its convention is unknown


class Trial:
    def __init__(
        self, code: OwnCode, job: Job, take: Callable[[Sequence[Any]], None], **request: object
    ) -> None:
        """Starts at once. `take` is given each event of the job itself."""
        self.calling: Calling | None = None
        self.ending: Ending | None = None
        self.refusal = refusal_of(code)
        self._code, self._take = code, take
        self._child: Child | None = None
        if self.refusal:
            self.ending = {}
            return
        request |= {
            "job": job,
            "source": code.source,
            "name": code.name,
            "folder": code.file and str(code.file.parent),
            "function": code.function,
            "choices": dict(code.choices),
            "seconds": code.seconds,
        }
        self._child = Child(request, code.seconds + _SECONDS_OF_GRACE, of_silence=True)

    def read(self, seconds: float = 0.001) -> None:
        """Takes one reply, after waiting this long for it if it must."""
        if self.ending is not None or self._child is None:
            return
        try:
            reply = json.loads(self._child.replies.get(timeout=seconds))
            for event in reply.get("events", ()):
                if event[0] == News.CALLING:
                    self.calling = _calling(**event[1])
                elif event[0] != News.ALIVE:
                    self._take(event)
            self.ending = reply.get("end")
        except Empty:
            return
        except (ValueError, LookupError, TypeError, OverflowError):  # the code broke the child
            self.ending = {"crashed": True}
            self.stop()
        if self.ending is not None and self.calling is None:
            self.refusal = _unrecognised(self.ending, self._code)

    def stop(self) -> None:
        if self._child:
            self._child.stop()


def refusal_of(code: OwnCode) -> Refusal | None:
    try:
        code.check()
    except InputError as error:
        is_syntax = hasattr(error, "line")
        return Refusal(str(error), getattr(error, "line", None), is_unreadable=is_syntax)
    return None


def trouble(ending: Ending, seconds: float) -> str | None:
    """Returns a sentence about the exception, the limit or the crash that ended a call, if any."""
    if ending.get("crashed"):
        text = _("The Python process stopped unexpectedly.")
        return f"{text} {ending.get('error', '')}".rstrip()
    if limit := ending.get("limit"):
        texts = {
            Limit.TIME: _("The run was stopped at the time limit of {seconds:g} s."),
            Limit.OUTPUT: _("The run was stopped at the limit of 1 MB of printed text."),
            Limit.MEMORY: _("The run was stopped at the limit of 1 GB of memory."),
            Limit.LINES: _("The run was stopped at the limit of {most:,} lines of code."),
            Limit.STEPS: _("The run was stopped at the limit of {most:,} steps."),
            Limit.WAITING: _("Line {line} waits for an item from a queue that is empty."),
        }
        most = ending.get("most", LINES_FOR_A_CASE)
        return texts[limit].format(seconds=seconds, most=most, line=ending.get("line"))
    if not (error := ending.get("error")):
        return None
    text = _("Line {line} raised {error}.") if ending.get("line") else _("The call raised {error}.")
    sentence = text.format(line=ending.get("line"), error=error.rstrip("."))
    question = _("Is there a base case, and do the calls get nearer to it?")
    return f"{sentence} {question}" if error.startswith("RecursionError") else sentence


def _calling(function: str, call: str, settings: dict[str, Any], **traits: Any) -> Calling:
    return Calling(
        function, call, {name: Setting(*each) for name, each in settings.items()}, traits
    )


def _unrecognised(ending: Ending, code: OwnCode) -> Refusal:
    parts = [_("Stepwell can’t tell how to call this code.")]
    if problem := trouble(ending.get("failed_import", {}), code.seconds):
        parts.append(problem)
    if problem := trouble(ending, code.seconds):
        parts.append(problem)
    elif "value" in ending:
        parts.append(_("The first try returned {value}.").format(value=ending["value"]))
    if len(frames := ending.get("traceback", ())) > 1:
        places = (_("line {line} in {name}").format(line=line, name=name) for line, name in frames)
        parts.append(_("Traceback: {places}.").format(places=" → ".join(places)))
    if tried := ending.get("tried"):
        parts.append(_("It tried: {calls}.").format(calls="; ".join(tried)))
    elif ending.get("unrecognised") and not ending.get("limit"):
        parts.append(_("No function has the parameters that are needed."))
    return Refusal(" ".join(parts), ending.get("line"))
