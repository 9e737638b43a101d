"""What a scene may know of the puzzles. A puzzle's key is the name of its record."""

from typing import Any, Protocol

from game.core.document import Document
from game.core.files.records import Best
from game.ui.commands import Command


class Waiting(Protocol):
    """Keeps work that the user will come back to, across launches."""

    def get(self, key: str) -> Document[Any] | None: ...

    def put(self, key: str, document: Document[Any]) -> None: ...

    def drop(self, key: str) -> None: ...


class PuzzleLinks(Protocol):
    @property
    def waiting(self) -> Waiting: ...

    def show_screen(self) -> None: ...

    def title(self, key: str) -> str | None:
        """Returns the title of one of our puzzles, or None for any other."""

    def next_after(self, key: str) -> Command | None:
        """Returns a command that opens the puzzle to play next, if this is one of ours."""

    def best(self, key: str) -> Best | None: ...

    def submit(self, key: str, result: Best) -> bool:
        """Records a win, and says whether it is a new best."""

    def note_playing(self, key: str) -> None:
        """Makes this the game that Continue goes back to."""

    def copy(self, puzzle: Any) -> None:
        """Puts a puzzle on the clipboard, as a line of text."""
