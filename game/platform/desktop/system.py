"""The desktop as a platform. What is slow to load is imported only when it is needed."""

import locale
import os
import re
import string
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

import platformdirs

from game.core.platform import PictureFile
from game.platform.desktop.recorder_process import RecorderProcess

_Result = TypeVar("_Result")


class _ThreadJob(Generic[_Result]):
    def __init__(self, future: Future[_Result]) -> None:
        self._future = future

    def is_done(self, within: float = 0) -> bool:
        return self._future.done() or bool(within and wait([self._future], within).done)

    def result(self) -> _Result:
        return self._future.result()


class _ThreadWorker:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1)

    def submit(self, job: Callable[[], _Result]) -> _ThreadJob[_Result]:
        return _ThreadJob(self._thread.submit(job))


class Desktop:
    def worker(self) -> _ThreadWorker:
        return _ThreadWorker()

    def start_recorder(
        self, request: dict[str, Any], seconds: float, of_silence: bool
    ) -> RecorderProcess:
        return RecorderProcess(request, seconds, of_silence)

    def open_picture(self, data: bytes, file_format: str) -> AbstractContextManager[PictureFile]:
        from game.platform.desktop.pictures import open_picture

        return open_picture(data, file_format)

    def indexed_png(self, pixels: Any, palette: Sequence[int], software: str) -> bytes:
        from game.platform.desktop.pictures import indexed_png

        return indexed_png(pixels, palette, software)

    def data_folder(self) -> Path:
        chosen = os.environ.get("STEPWELL_HOME")
        return Path(chosen or platformdirs.user_data_path("stepwell", appauthor=False))

    def lock(self, file: Path, seconds: float) -> AbstractContextManager[object]:
        from filelock import FileLock

        return FileLock(file, timeout=seconds)

    def places(self) -> dict[str, Path]:
        """It doesn't look in Windows' drives, which for a network drive can be slow."""
        present = 0
        if sys.platform == "win32":
            from ctypes import windll

            present = windll.kernel32.GetLogicalDrives()
        letters = enumerate(string.ascii_uppercase)
        return {
            "desktop": platformdirs.user_desktop_path(),
            "documents": platformdirs.user_documents_path(),
            "downloads": platformdirs.user_downloads_path(),
            **{letter: Path(f"{letter}:\\") for bit, letter in letters if present >> bit & 1},
        }

    def text_width(self, text: str, font: str, em: int, language: str) -> int:
        from game.platform.desktop.text import text_width

        return text_width(text, font, em, language)

    def can_draw(self, letter: str) -> bool:
        from game.platform.desktop.text import can_draw

        return can_draw(letter)

    def locales(self) -> list[str]:
        """Windows and macOS set none of the environment variables."""
        for variable in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
            if value := os.environ.get(variable):
                return value.split(":")
        if sys.platform == "win32":
            from ctypes import windll

            return [locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")]
        if sys.platform == "darwin":
            with suppress(OSError, subprocess.SubprocessError):
                command = ["defaults", "read", "-g", "AppleLanguages"]
                return re.findall(r"[\w-]+", subprocess.check_output(command, text=True, timeout=2))
        return []
