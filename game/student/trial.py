"""One job on a user's solver or search: how it is called, or why it can't be."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from game.core.errors import InputError
from game.core.i18n import _
from game.student.code import OwnCode
from game.student.recorder.protocol import JobKind, Limit, News, Puzzlement
from game.student.runner import Ending, Runner, trouble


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
    takes_graph: bool = False  # so it can be checked, though it can't run on a board


class Trial(Runner):
    def __init__(
        self, code: OwnCode, job: JobKind, take: Callable[[Sequence[Any]], None], **request: object
    ) -> None:
        """Starts at once. `take` is given each event of the job itself."""
        self.calling: Calling | None = None
        self.refusal = refusal_of(code)
        self.ending: Ending | None = {} if self.refusal else None
        self._code, self._job, self._take_event = code, job, take
        if not self.refusal:
            self._start(code, job, **request)

    def _take(self, events: Sequence[Sequence[Any]], output: str) -> None:
        for event in events:
            if event[0] == News.CALLING:
                self.calling = _calling(**event[1])
            elif event[0] != News.ALIVE:
                self._take_event(event)

    def _end(self, ending: Ending) -> None:
        self.ending = ending
        if ending.get("limit") == Limit.STACK:  # which is no fault of the code's
            self.refusal = Refusal(trouble(ending, self._code.seconds) or "", is_unreadable=True)
        elif not self.calling or ending.keys() & {"ours", "puzzlement"}:
            self.refusal = _unrecognised(ending, self._code, self._job is JobKind.RUN_SOLVER)


def refusal_of(code: OwnCode) -> Refusal | None:
    try:
        code.check()
    except InputError as error:
        is_syntax = hasattr(error, "line")
        return Refusal(str(error), getattr(error, "line", None), is_unreadable=is_syntax)
    return None


def _calling(function: str, call: str, settings: dict[str, Any], **traits: Any) -> Calling:
    named = {name: Setting(*each) for name, each in settings.items()}
    return Calling(function, call, named, traits)


def missing_import(found: dict[str, Any], seconds: float) -> Refusal | None:
    """Returns a refusal if the function may use a name from an import that failed."""
    for failure in found.get("needed") or ():
        parts = [_("The code needs an import that fails here."), trouble(failure, seconds) or ""]
        if "name" in failure:
            text = _("Line {line} uses {name}, which the code does not import.")
            parts = [text.format(line=failure["line"], name=failure["name"])]
        parts += files_in_the_way(found)
        return Refusal(" ".join(parts), failure["line"], is_unreadable=True)
    return None


def files_in_the_way(found: dict[str, Any]) -> list[str]:
    text = _("It imports {file} from its own folder, and not a library of that name.")
    return [text.format(file=file) for file in found.get("replacing", ())]


def _unrecognised(ending: Ending, code: OwnCode, is_solver: bool) -> Refusal:
    """An error from one of the tries may come from a wrong guess, so none is quoted."""
    if refusal := missing_import(ending, code.seconds):
        return refusal
    if ending.get("puzzlement") == Puzzlement.GRAPH:
        text = _("{name} takes a graph, so it can’t run on a board. Check tries it on graphs.")
        return Refusal(text.format(name=ending["function"]), takes_graph=True)
    name, parameters = ending.get("function"), ending.get("parameters") or ()
    texts = {
        Puzzlement.FUNCTION: _("It found no function to call."),
        Puzzlement.PARAMETERS: _("It doesn’t know what to give to {call}."),
        Puzzlement.VALUES: _("It doesn’t know what kind of values {call} takes."),
        Puzzlement.ANSWER: _("It called {call}, but found no path in what that gave."),
    }
    if is_solver:
        texts[Puzzlement.ANSWER] = _("It called {call}, but found no moves in what that gave.")
    cause = texts.get(ending.get("puzzlement", ""), "")
    cause = trouble(ending, code.seconds) or cause.format(call=f"{name}({', '.join(parameters)})")
    parts = [_("Stepwell can’t tell how to call this code."), cause, *files_in_the_way(ending)]
    parts.append(_("Add this function to the file, and fill in the dots:"))
    call = f"{name or 'my_function'}(...)".replace(".", "(...).", name.count(".") if name else 0)
    if is_solver:
        lines = ["def solver(disks):", _('Print each move, such as "A C".'), call]
    else:
        remark = _("In grid, 1 is a wall and 0 is open. Return a list of (row, column), or None.")
        lines = ["def search(grid, start, goal):", remark, f"return {call}"]
    adapter = "{}\n    # {}\n    {}".format(*lines)
    return Refusal(" ".join(parts), ending.get("line"), adapter=adapter)
