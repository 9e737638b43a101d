"""Runs one call of a user's code within limits.

The main limit counts lines, so that a busy machine gives the same result as a quiet one.
"""

import builtins
import sys
import time
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from types import FrameType
from typing import Any, NamedTuple

from game.student.recorder.describing import OutOfBudget
from game.student.recorder.environment import Streams, error_line
from game.student.recorder.instrument import LINE_HOOK
from game.student.recorder.protocol import MOST_OUTPUT, Channel, Limit, News

UNLIMITED = 1 << 62  # lines
_SECONDS_TO_OBEY = 0.5


class Result(NamedTuple):
    value: Any = None
    error: BaseException | None = None
    limit: Limit | None = None
    line: int = 0  # at which the limit stopped it

    @property
    def has_returned(self) -> bool:
        return self.error is None and self.limit is None

    @property
    def is_costly(self) -> bool:
        """Says whether it ended in a way that takes too long to try again."""
        return self.limit in (Limit.TIME, Limit.MEMORY)

    @property
    def is_misuse(self) -> bool:
        """Says whether it raised such an error as a value of the wrong type would cause."""
        return isinstance(self.error, AttributeError | TypeError)

    @property
    def is_endless(self) -> bool:
        return self.limit in (Limit.LINES, Limit.OUTPUT) or isinstance(self.error, RecursionError)


class Limiter:
    def __init__(self, channel: Channel, request: dict[str, Any]) -> None:
        self.channel = channel
        self.name: str = request["name"]
        self.seconds: float = request["seconds"]
        self.if_stuck: Callable[[], object] = lambda: None  # must end the process
        self.line = 0  # the latest to run
        self.lines_spent = 0  # in all runs
        self._lines_left = self._output_left = 0
        self._limit: Limit | None = None
        self._began: float | None = None
        self._streams: Streams
        self._import_errors: dict[int | None, ImportError] = {}  # by their lines

    def run(self, action: Callable[[], object], lines: int) -> Result:
        self._lines_left, self._output_left, self._limit = lines, MOST_OUTPUT, None
        self._began, hook = time.monotonic(), vars(builtins)[LINE_HOOK]
        try:
            try:
                value = action()
            finally:
                self._streams.flush()
            return Result(value, None, self._limit, self.line)
        except MemoryError as error:
            traceback.clear_frames(error.__traceback__)
            return Result(limit=Limit.MEMORY, line=self.line)
        except BaseException as error:
            if isinstance(error, ImportError):
                self._import_errors[error_line(error, self.name)] = error
            return Result(limit=self._limit, line=self.line) if self._limit else Result(error=error)
        finally:
            self._began, vars(builtins)[LINE_HOOK] = None, hook
            self.lines_spent += lines - max(0, self._lines_left)

    def stop(self, limit: Limit) -> None:
        """Ends the call. Every later line raises too, so that no `except` can carry on."""
        self._limit, self._lines_left = self._limit or limit, 0
        raise OutOfBudget

    def described(self, describe: Callable[[], Any], lines: int = 5000) -> Any:
        """Calls a function that may run the user's own methods. Returns None if that fails."""
        line, found = self.line, self.run(describe, lines).value
        self.line = line
        return found

    def count_line(self, number: int) -> None:
        self.line = number
        self._lines_left -= 1
        if self._lines_left < 0:
            self.stop(Limit.LINES)

    def catch_frames(self, functions: Mapping[int, str]) -> dict[str, FrameType]:
        """Keeps the first frame, and so the variables, of each function with such a first line."""

        def line(number: int) -> None:
            if number in waiting and (frame := sys._getframe(1)).f_code.co_name == waiting[number]:
                frames[waiting.pop(number)] = frame
                vars(builtins)[LINE_HOOK] = line if waiting else before
            before(number)

        frames, waiting = dict[str, FrameType](), dict(functions)
        before = vars(builtins)[LINE_HOOK]
        vars(builtins)[LINE_HOOK] = line if waiting else before
        return frames

    def lines_run(self, action: Callable[[], object]) -> set[int]:
        def note(number: int) -> None:
            lines.add(number)
            self.count_line(number)

        lines: set[int] = set()
        before, vars(builtins)[LINE_HOOK] = vars(builtins)[LINE_HOOK], note
        action()
        vars(builtins)[LINE_HOOK] = before
        return lines

    def _stop_waiting(self) -> None:
        """The latest line to begin may be in a function that has returned since."""
        frames = traceback.walk_stack(sys._getframe())
        own = (line for frame, line in frames if frame.f_code.co_filename == self.name)
        self.line = next(own, self.line)
        self.stop(Limit.WAITING)

    def _keep_time(self, tick: int) -> None:
        if tick % 10 == 0:
            self.channel.events.append((News.ALIVE,))
        if (began := self._began) is None or (late := time.monotonic() - began) < self.seconds:
            return
        with suppress(OutOfBudget):
            self.stop(Limit.TIME)
        if late > self.seconds + _SECONDS_TO_OBEY:
            self.if_stuck()

    def _count_output(self, text: str) -> None:
        self._output_left -= len(text)
        if self._output_left < 0:
            self.stop(Limit.OUTPUT)
