"""Keeps code that is called thousands of times from waiting, and from changing the user's files."""

import builtins
import io
import os
import queue
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.student.recorder.modules import Drawing

_OUR_DESCRIPTORS = 10
_LONGEST_SKIPPED_SLEEP = 3  # seconds; such a pause is only for an animation


class Quiet:
    def __init__(self, scratch: Path, waits_for_ever: Callable[[], object]) -> None:
        self.is_loading = False
        self.read_instead: dict[str, str] = {}  # the files to read in place of those it names
        self.read_always: str | None = None  # in place of any file that it reads as text
        self._scratch, self._copies = scratch, dict[Path, Path]()
        self._real_open = open
        self._has_hushed_pygame = False
        real_sleep, real_get = time.sleep, queue.Queue.get

        def sleep(seconds: float) -> None:
            if seconds > _LONGEST_SKIPPED_SLEEP and not self.is_loading:
                real_sleep(seconds)

        def get(waiting: Any, block: bool = True, timeout: float | None = None) -> Any:
            if block and timeout is None and waiting.empty():
                waits_for_ever()
            return real_get(waiting, block, timeout)

        vars(builtins).update(input=self._input, open=self._open)
        vars(io).update(open=self._open)
        vars(time).update(sleep=sleep)
        vars(os).update(system=lambda command: 0)  # it is used to clear the screen
        queue.Queue.get = get  # type: ignore[assignment, method-assign]

    def hush_pygame(self) -> None:
        """A program's `main` would have started pygame, and its pauses are for an animation."""
        if (pygame := sys.modules.get("pygame")) and not self._has_hushed_pygame:
            self._has_hushed_pygame = True
            with suppress(Exception):
                pygame.init()
                pygame.display.set_mode((1, 1))
                vars(pygame.time).update(delay=Drawing(), wait=Drawing(), Clock=Drawing)
                vars(pygame.display).update(update=Drawing(), flip=Drawing())

    def _input(self, prompt: object = "") -> str:
        """Within a call, input is only a wait for Enter, unless it was given a board to read."""
        if self.is_loading:
            raise EOFError
        return sys.stdin.readline().removesuffix("\n")

    def _open(self, file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        file = self.read_instead.get(file, file) if type(file) is str else file
        if self.read_always and mode in ("r", "rt") and not isinstance(file, int):
            file = self.read_always
        name = os.fspath(file) if isinstance(file, str | os.PathLike) else None
        if isinstance(name, str) and not name.startswith(str(self._scratch)):
            path = Path(name).absolute()
            if set(mode) & set("wax+") and path not in self._copies:
                self._copies[path] = self._place_to_write(Path(name))
            file = self._copies.get(path, file)
        elif isinstance(file, int) and file < _OUR_DESCRIPTORS and len(args) < 5:
            kwargs["closefd"] = False  # later calls need it too
        return self._real_open(file, mode, *args, **kwargs)

    def _place_to_write(self, file: Path) -> Path:
        """Code that saves its maze must not put one of Stepwell's boards in place of its own."""
        if file.is_absolute() and not file.is_file():
            return file
        copy = self._scratch / f"{len(self._copies)}{file.suffix}"
        with suppress(OSError), self._real_open(file, "rb") as original:
            copy.write_bytes(original.read())
        return copy
