"""What the command line asks for, whatever form the answer takes."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # the scenes import pygame, which JSON must do without
    from game.scenes.manager import SceneManager
    from game.scenes.shell.workbench import Workbench


class Request(ABC):
    """One subject's flags, checked and turned into its Setup."""

    notes: Sequence[str] = ()  # what was read or chosen on the user's behalf

    @abstractmethod
    def report(self, step: int) -> dict[str, object]:
        """The JSON object."""

    @abstractmethod
    def open_in(self, scenes: "SceneManager", under_way: bool) -> "Workbench[Any]":
        """Sets up the subject's scene. `under_way` says that more than the start will show."""

    def listing(self) -> Iterator[str]:
        """The lines of --list."""
        return iter(())
