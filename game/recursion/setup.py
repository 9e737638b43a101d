"""The setup of the scene that traces any function: its code, and how it is to be run."""

from dataclasses import dataclass
from pathlib import Path

from game.student.recorder.protocol import USUAL_SECONDS

LONGEST_SOURCE = 200_000  # characters
LONGEST_CALL = 20_000


@dataclass(frozen=True)
class FunctionSetup:
    source: str
    name: str  # of its file, as it is shown
    call: str = ""  # with none, the file runs as a script
    file: Path | None = None  # where it came from, if that was a user's file
    input: str = ""
    memoize: bool = False
    comparing: bool = False
    seconds: float = USUAL_SECONDS

    @property
    def code(self) -> tuple[str, str, Path | None]:
        """Returns all that decides which code a run executes."""
        return self.source, self.call, self.file
