"""What the command line asks for, whatever form the answer takes."""

from abc import ABC, abstractmethod
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from game.playback.document import Document


class Request(ABC):
    """One subject's flags, checked and laid over its saved file or its defaults."""

    scene: str

    def __init__(self, flags: Namespace, saved: Document[Any] | None) -> None:
        self.notes: list[str] = []  # what was read or chosen on the user's behalf
        self._step: int | None = saved.step if saved and flags.step is None else flags.step

    def step(self, usual: int) -> int:
        """Each kind of answer has its own, for when neither a flag nor a file says."""
        return usual if self._step is None else self._step

    @abstractmethod
    def document(self, step: int) -> Document[Any]:
        """The scene, to show or to save."""

    @abstractmethod
    def report(self, step: int) -> dict[str, object]:
        """The JSON object."""

    def listing(self) -> Iterator[str]:
        """The lines of --list."""
        return iter(())

    def agrees_with_publication(self) -> bool:
        return True


def overrides(**fields: object) -> dict[str, Any]:
    """Those that were given."""
    return {name: value for name, value in fields.items() if value is not None}
