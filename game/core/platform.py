"""What Stepwell needs of the system that it runs on. `game/platform/` has a folder for each."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_Result = TypeVar("_Result")
_Given = TypeVar("_Given", covariant=True)


class Job(Protocol[_Given]):
    def is_done(self, within: float = 0) -> bool:
        """Says whether it has ended, after waiting so many seconds for that if it must."""

    def result(self) -> _Given:
        """Waits for its end. Returns what it returned, or raises what it raised."""


class Worker(Protocol):
    """Runs jobs in order. Where there are no threads, each may run as it is submitted."""

    def submit(self, job: Callable[[], _Result]) -> Job[_Result]: ...


class RecorderLink(Protocol):
    """The way to a recorder, which runs a user's code apart from the window."""

    def reply(self, within: float) -> bytes | None:
        """Returns the next line of JSON. The last has the key "end", whatever has happened."""

    def stop(self) -> None: ...


class PictureFile(Protocol):
    """A picture of which only the header has been read, so that its size can be refused."""

    size: tuple[int, int]
    is_slow: bool  # to decode

    def strips(
        self, ground: int, most: int
    ) -> Iterator[tuple["NDArray[np.uint8]", list[tuple[int, int, int]]]]:
        """Yields a few rows at a time, as RGB on a grey ground, with their colours if so few."""

    def tags(self) -> tuple[int, str]:
        """Returns, after the strips, their Exif orientation and the program that saved them."""


class Platform(Protocol):
    def worker(self) -> Worker: ...

    def start_recorder(
        self, request: dict[str, Any], seconds: float, of_silence: bool
    ) -> RecorderLink:
        """With `of_silence`, the time limit begins again at each reply."""

    def open_picture(self, data: bytes, file_format: str) -> AbstractContextManager[PictureFile]:
        """Raises MemoryError for a huge picture, and any other error for a damaged one."""

    def indexed_png(
        self, pixels: "NDArray[np.uint8]", palette: Sequence[int], software: str
    ) -> bytes: ...

    def data_folder(self) -> Path:
        """Returns where work and settings are stored. The folder may not exist yet."""

    def lock(self, file: Path, seconds: float) -> AbstractContextManager[object]:
        """Keeps other copies of the program out. Raises OSError if it has waited this long."""

    def places(self) -> dict[str, Path]:
        """Returns the user's folders "desktop", "documents" and "downloads", and any drives."""

    def locales(self) -> list[str]:
        """Returns the user's locales, the most preferred first."""

    def text_width(self, text: str, font: str, em: int, language: str) -> int:
        """Returns the pixels that a `TextRun` takes. All else about drawing is a `Screen`'s."""

    def can_draw(self, letter: str) -> bool:
        """Says whether any font has the letter."""


_current: Platform | None = None


def use_platform(platform: Platform) -> None:
    """An entry point calls this first. A process has one platform."""
    global _current
    _current = platform


def platform() -> Platform:
    assert _current, "No platform is in use"
    return _current
