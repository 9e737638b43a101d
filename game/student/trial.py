"""One job on a user's solver or search, in a child process, and the words for how it ended."""

import json
from collections.abc import Callable, Sequence
from queue import Empty
from typing import Any, NamedTuple

from game.core.errors import InputError
from game.core.i18n import _
from game.platform.desktop.recorder_process import NO_DISPLAY, Child
from game.student.code import OwnCode
from game.student.recorder.protocol import LINES_FOR_A_CASE, Job, Limit, News, Puzzlement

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
    adapter: str = ""  # a few lines of Python that would make the code usable


class Trial:
    def __init__(
        self, code: OwnCode, job: Job, take: Callable[[Sequence[Any]], None], **request: object
    ) -> None:
        """Starts at once. `take` is given each event of the job itself."""
        self.calling: Calling | None = None
        self.ending: Ending | None = None
        self.refusal = refusal_of(code)
        self._code, self._job, self._take = code, job, take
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
        if self.ending is not None and (
            not self.calling or self.ending.keys() & {"ours", "puzzlement"}
        ):
            self.refusal = _unrecognised(self.ending, self._code, self._job is Job.RUN_SOLVER)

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
    if ending.get("ours"):
        return _("Stepwell itself failed, with {error}.").format(error=ending["error"])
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
    if ending.get("needs_display"):
        return f"{sentence} {_(NO_DISPLAY)}"
    question = _("Is there a base case, and do the calls get nearer to it?")
    return f"{sentence} {question}" if error.startswith("RecursionError") else sentence


def _calling(function: str, call: str, settings: dict[str, Any], **traits: Any) -> Calling:
    return Calling(
        function, call, {name: Setting(*each) for name, each in settings.items()}, traits
    )


def missing_import(found: dict[str, Any], seconds: float) -> Refusal | None:
    """Returns a refusal if the function may use a name from an import that failed."""
    for failure in found.get("needed") or ():
        text = _("The code needs an import that fails here.")
        parts = [text, trouble(failure, seconds) or "", *files_in_the_way(found)]
        return Refusal(" ".join(parts), failure["line"], is_unreadable=True)
    return None


def files_in_the_way(found: dict[str, Any]) -> list[str]:
    text = _("It imports {file} from its folder, in place of the usual module of that name.")
    return [text.format(file=file) for file in found.get("replacing", ())]


def _unrecognised(ending: Ending, code: OwnCode, is_solver: bool) -> Refusal:
    """An error from one of the tries may come from a wrong guess, so none is quoted."""
    if refusal := missing_import(ending, code.seconds):
        return refusal
    name, parameters = ending.get("function"), ending.get("parameters") or ()
    texts = {
        Puzzlement.FUNCTION: _("It found no function to call."),
        Puzzlement.PARAMETERS: _("It doesn’t know what to give to {call}."),
        Puzzlement.VALUES: _("It doesn’t know what kind of values {call} takes."),
        Puzzlement.ANSWER: _("It called {call}, but found no path in what that gave."),
    }
    if is_solver:
        texts[Puzzlement.ANSWER] = _("It called {call}, but found no moves in what that gave.")
    cause = texts.get(ending.get("puzzlement", ""), "").format(
        call=f"{name}({', '.join(parameters)})"
    )
    parts = [
        _("Stepwell can’t tell how to call this code."),
        trouble(ending, code.seconds) or cause,
    ]
    parts += [*files_in_the_way(ending), _("Add this function to the file, and fill in the dots:")]
    call = f"{name or 'my_function'}(...)".replace(".", "(...).", name.count(".") if name else 0)
    if is_solver:
        lines = ["def solver(disks):", _('Print each move, such as "A C".'), call]
    else:
        remark = _("In grid, 1 is a wall and 0 is open. Return a list of (row, column), or None.")
        lines = ["def search(grid, start, goal):", remark, f"return {call}"]
    adapter = "{}\n    # {}\n    {}".format(*lines)
    return Refusal(" ".join(parts), ending.get("line"), adapter=adapter)
