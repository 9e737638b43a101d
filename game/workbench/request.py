"""What a subject adds to the command line, independent of the form of the output."""

from abc import ABC, abstractmethod
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from game.core.document import Document
from game.core.errors import InputError
from game.core.files.source import Source
from game.core.i18n import _
from game.core.timeline import Timeline
from game.student.check import Check, Report
from game.student.code import OwnCode
from game.workbench.values import Flag


class Request(ABC):
    """One scene's flags, checked and applied to its saved file or its defaults."""

    scene: str
    is_trusted = False  # the user has asked for any Python in it to run

    def __init__(self, flags: Namespace, saved: Document[Any] | None) -> None:
        self.notes: list[str] = []  # tell the user how input was read and what was chosen
        self.warnings: list[str] = []  # say what is in doubt about the input
        self.extras: dict[str, object] = {}  # further keys for the JSON
        self._step: int | None = saved.step if saved and flags.step is None else flags.step

    def forget_saved_step(self, flags: Namespace) -> None:
        self._step = flags.step

    def trust(self, flags: Namespace, is_named: object) -> None:
        """Code that the user names may run. A link's words are not the user's."""
        self.is_trusted = bool((is_named and not flags.from_link) or flags.trust)

    def check_may_run(self, flags: Namespace, name: str) -> None:
        """With no window to ask in, code that the user did not ask to run is refused."""
        if (flags.json or flags.list or flags.export) and not self.is_trusted:
            text = _("It holds Python code. Read the code, and add --trust to let it run.")
            raise InputError(f"{name}: {text}")

    def step(self, usual: int) -> int:
        """Returns the step that a flag or the saved file gives, or else `usual`."""
        return usual if self._step is None else self._step

    @abstractmethod
    def document(self, step: int) -> Document[Any]:
        """Returns the scene as a document, to show or to save."""

    @abstractmethod
    def report(self, step: int) -> dict[str, object]:
        """Returns the object that --json prints."""

    def listing(self) -> Iterator[str]:
        """Returns the lines that --list prints."""
        return iter(())

    def matches(self) -> bool:
        """Says whether the result is the one that was published, if one was."""
        return True

    def run_batch(self, flags: Namespace) -> bool | None:
        """Prints the results of many runs, if the flags ask for that, and says if all matched."""
        return None

    def check_run(self, timeline: Timeline[Any, Any]) -> None:
        """Raises InputError if a finished run shows that the request was wrong."""
        return

    def apply_to(self, controller: Any, may_ask: bool) -> None:
        """Gives the scene in the window whatever its document doesn't hold."""
        return


class Claim(Enum):
    """How sure a command is that a file is of its own kind."""

    NONE = auto()
    POSSIBLE = auto()  # so it takes the file if that is what the user expects
    LIKELY = auto()


class Subcommand(NamedTuple):
    name: str
    about: str  # marked with N_
    flags: Callable[[], list[Flag]]
    request: Callable[[Namespace, Any], Request]  # is also given any Document that was opened
    examples: Sequence[str] = ()
    other_scenes: Sequence[str] = ()  # that it opens, besides the one of its name
    has_list: bool = True  # it takes --list
    runs_code: bool = True  # it takes --time-limit
    # The help for a FILE of its own. `request` then gets the Source of one that is no Document.
    file_about: str = ""
    # Reads a file whose kind only the flags can tell.
    read: Callable[[Source, Namespace], Document[Any] | None] = lambda _source, _flags: None
    claim: Callable[[Source], Claim] = lambda _source: Claim.NONE
    is_sure_of: Callable[[Source], bool] = lambda _source: False  # which beats another's claim


class CheckKind(NamedTuple):
    """One kind of code that `stepwell check` judges."""

    start: Callable[[OwnCode, Namespace], Check]
    flags: Callable[[], list[Flag]]
    check_flags: Callable[[Namespace], None]  # raises InputError; it is called for any kind
    judge_text: Callable[[Source, Namespace], Report] | None = None  # a file that is not Python


def overrides(**fields: object) -> dict[str, Any]:
    """Returns the fields that are not None."""
    return {name: value for name, value in fields.items() if value is not None}
