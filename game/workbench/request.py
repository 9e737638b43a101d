"""What the command line asks for, independent of the form of the output."""

from abc import ABC, abstractmethod
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from game.core.document import Document
from game.core.errors import InputError
from game.core.i18n import _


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

    def matches_published_length(self) -> bool:
        return True


def overrides(**fields: object) -> dict[str, Any]:
    """Returns the fields that are not None."""
    return {name: value for name, value in fields.items() if value is not None}
