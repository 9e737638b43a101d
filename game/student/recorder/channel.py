"""The recorder's way to Stepwell. Each platform has its own."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NoReturn


class Channel(ABC):
    def __init__(self) -> None:
        self.events: list[Any] = []
        self.output: list[str] = []

    @abstractmethod
    def flush(self) -> None:
        """Sends the events and the output so far."""

    @abstractmethod
    def finish(self, **ending: object) -> NoReturn:
        """Ends the recorder at once, so that no `except` in the user's code can carry on."""

    @abstractmethod
    def keep_calling(self, watcher: Callable[[], object]) -> None:
        """Calls it about 20 times a second from now on, even while the user's code waits."""
