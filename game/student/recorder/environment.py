"""Makes the child look like `python FILE`, started in the file's folder, with real streams."""

import builtins
import codecs
import io
import os
import signal
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from game.student.recorder.describing import Describer
from game.student.recorder.protocol import MOST_OUTPUT, Channel, Limit, Outcome

_PRINT = print


def prepare(request: dict[str, Any]) -> None:
    forget_modules(["game"])  # the user may have a game.py of their own
    (empty := Path(request["scratch"], "empty")).mkdir()
    os.chdir(empty)
    with suppress(OSError, TypeError):  # a pasted or a moved file stays in the empty folder
        os.chdir(request["folder"])
    sys.argv, sys.dont_write_bytecode = [request["name"]], True
    for name in "exit", "quit":  # the packaged app has neither
        setattr(builtins, name, sys.exit)
    # Only the main thread may set a handler, and the user's code needs a larger stack than it has.
    vars(signal).update(signal=lambda number, handler: signal.SIG_DFL)


def modules_in(folder: Path) -> dict[str, Path]:
    """Returns the file of each module that a script in this folder could import from it."""
    with suppress(OSError):
        files = {each.stem: each for each in folder.glob("*.py")}
        return files | {each.parent.name: each for each in folder.glob("*/__init__.py")}
    return {}


def forget_modules(names: Iterable[str]) -> None:
    """Makes the next import look for them again. No file can replace one that is part of Python."""
    wanted = set(names) - {"__main__", "encodings", "os", *sys.builtin_module_names}
    for name in [each for each in sys.modules if each.partition(".")[0] in wanted]:
        if getattr(getattr(sys.modules[name], "__spec__", None), "origin", None) != "frozen":
            del sys.modules[name]


def new_module(request: dict[str, Any]) -> dict[str, Any]:
    """Returns the globals of an empty module for the user's code."""
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = str(Path(request["folder"] or ".", request["name"]))
    vars(module).update(__builtins__=builtins)
    return vars(module)


def error_line(error: BaseException, file: str) -> int | None:
    """Returns the line of the user's file that was running when an error was raised."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == file]
    # A hook may be what passes the limit, at a line that makes no call of its own.
    if isinstance(error, RecursionError) and len(lines) > 1 and lines[-1] not in lines[:-1]:
        del lines[-1]
    return lines[-1] if lines else None


def error_details(error: BaseException, describer: Describer) -> dict[str, Any]:
    missing = error.name if isinstance(error, ImportError) else None
    is_tk = missing in ("tkinter", "_tkinter", "turtle") or type(error).__name__ == "TclError"
    is_import = isinstance(error, ImportError)
    return {"error": describer.error(error), "needs_display": is_tk, "is_import": is_import}


class Streams:
    """They are files, so that `open(0)`, `os.write` and a process that the code starts all work."""

    def __init__(
        self, channel: Channel, request: dict[str, Any], printed: Callable[[str], object]
    ) -> None:
        typed, written = (Path(request["scratch"], name) for name in ("input", "output"))
        typed.write_bytes(request.get("input", "").encode(errors="replace"))
        self._input, self._output = io.FileIO(typed), io.FileIO(written, "a")
        self._nowhere, self._unread = io.FileIO(os.devnull, "w"), io.FileIO(written)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._printed = printed
        channel.keep_calling(lambda: self._stop_a_flood(channel))

    def open(self) -> None:
        """Opens them as they are when Python starts, whatever the code has done to them."""
        self._input.seek(0)
        if self._unread.tell():
            self._output.truncate(self._unread.seek(0))
        for descriptor, file in enumerate((self._input, self._output, self._nowhere)):
            os.dup2(file.fileno(), descriptor)
        streams = {
            "stdin": io.TextIOWrapper(io.BufferedReader(io.FileIO(0, closefd=False)), "utf-8"),
            "stdout": io.TextIOWrapper(_Output(self._take), "utf-8", None, "\n", False, True),
            "stderr": io.TextIOWrapper(io.FileIO(2, "w", False), "utf-8", "backslashreplace"),
        }
        vars(sys).update(streams, **{f"__{name}__": each for name, each in streams.items()})

    def print(self, *values: object, **options: Any) -> None:
        """Does what `print` does, without the file. Some code prints at each of its steps."""
        sep, end = options.get("sep", " "), options.get("end", "\n")
        is_plain = type(sep) is type(end) is str and options.keys() <= {"sep", "end", "flush"}
        if is_plain and sys.stdout is sys.__stdout__:
            self._printed(sep.join(map(str, values)) + end)
        else:
            _PRINT(*values, **options)

    def flush(self) -> None:
        with suppress(Exception):  # the code may have closed it, or put anything in its place
            sys.stdout.flush()
        self._take(b"")

    def _take(self, data: bytes) -> None:
        """Whatever was written straight to the file came first."""
        if text := self._decoder.decode(self._unread.readall() + data):
            self._printed(text)

    def _stop_a_flood(self, channel: Channel) -> None:
        if os.fstat(self._output.fileno()).st_size > MOST_OUTPUT:
            channel.finish(outcome=Outcome.LIMIT, limit=Limit.OUTPUT)


class _Output(io.FileIO):
    def __init__(self, take: Callable[[bytes], None]) -> None:
        super().__init__(1, "w", closefd=False)
        self._take = take

    def write(self, data: Any) -> int:
        self._take(data := bytes(memoryview(data)))
        return len(data)
