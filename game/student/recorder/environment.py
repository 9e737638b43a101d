"""Makes the child look like `python FILE`, started in the file's folder."""

import builtins
import os
import signal
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from game.student.recorder.describing import Describer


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


def error_details(error: BaseException, describer: Describer) -> dict[str, Any]:
    missing = error.name if isinstance(error, ImportError) else None
    is_tk = missing in ("tkinter", "_tkinter", "turtle") or type(error).__name__ == "TclError"
    return {"error": describer.error(error), "needs_display": is_tk}
