"""The browser as a platform. `page` is the object that `page/main.js` makes."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from game.core.platform import PictureFile
from game.platform.web import pictures
from game.platform.web.storage import Storage
from game.ui.fonts import bundled, printable

_Result = TypeVar("_Result")


class _FinishedJob(Generic[_Result]):
    """There are no threads, so a job runs as it is submitted."""

    def __init__(self, job: Callable[[], _Result]) -> None:
        self._error: Exception | None = None
        try:
            self._value = job()
        except Exception as error:
            self._error = error

    def is_done(self, within: float = 0) -> bool:
        return True

    def result(self) -> _Result:
        if self._error:
            raise self._error
        return self._value


class _RecorderWorker:
    def __init__(self, run: Any) -> None:
        self._run = run

    def reply(self, within: float) -> bytes | None:
        """It can't wait, since a reply arrives only between frames."""
        line = self._run.reply()
        return line.encode(errors="replace") if line else None

    def stop(self) -> None:
        self._run.stop()


class Browser:
    def __init__(self, page: Any) -> None:
        self._page = page
        self.storage = Storage(page.storage)

    def worker(self) -> "Browser":
        return self

    def submit(self, job: Callable[[], _Result]) -> _FinishedJob[_Result]:
        self.storage.may_have_changed = True
        return _FinishedJob(job)

    def start_recorder(
        self, request: dict[str, Any], seconds: float, of_silence: bool
    ) -> _RecorderWorker:
        if request["name"] in [each.name for each in pictures.OPENED.glob("*")]:  # though edited
            request = request | {"folder": str(pictures.OPENED)}
        return _RecorderWorker(self._page.recorder.start(json.dumps(request), seconds, of_silence))

    def open_picture(self, data: bytes, file_format: str) -> nullcontext[PictureFile]:
        return nullcontext(pictures.open_picture(data, file_format))

    def indexed_png(self, pixels: Any, palette: Sequence[int], software: str) -> bytes:
        return pictures.indexed_png(pixels, palette, software)

    def data_folder(self) -> Path:
        return self.storage.folder

    @contextmanager
    def lock(self, file: Path, seconds: float) -> Iterator[None]:
        """A frame can't wait for a lock, but a user acts in only one tab at a time."""
        self.storage.pull()
        yield
        self.storage.push()

    def places(self) -> dict[str, Path]:
        return {}

    def locales(self) -> list[str]:
        return list(self._page.languages())

    def text_width(self, text: str, font: str, em: int, language: str) -> int:
        width: int = self._page.textWidth(printable(text), css_font(font, em, language))
        return width

    def can_draw(self, letter: str) -> bool:
        return True  # the browser looks among the system's fonts


@cache
def css_font(font: str, em: int, language: str) -> str:
    families = ", ".join(f'"{file.stem}"' for file in bundled(font, language))
    return f"{em}px {families}, sans-serif"
