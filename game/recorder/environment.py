"""Makes the child look like a plain Python that is running the user's file."""

import __future__

import ast
import builtins
import io
import sys
from collections.abc import Callable
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any


class Output(io.TextIOBase):
    """Stands in for standard output or standard error."""

    encoding = "utf-8"

    def __init__(self, take: Callable[[str], object]) -> None:
        self._take = take

    def write(self, text: str) -> int:
        self._take(text)
        return len(text)


def prepare(request: dict[str, Any], printed: Callable[[str], object]) -> None:
    for loaded in [name for name in sys.modules if name.partition(".")[0] == "game"]:
        del sys.modules[loaded]  # the user may have a game.py of their own
    sys.path[:0] = [request["folder"]] if request["folder"] else []
    sys.argv, sys.dont_write_bytecode = [request["name"]], True
    sys.stdout, sys.stderr = Output(printed), Output(len)
    for name in "exit", "quit":  # the packaged app has neither
        setattr(builtins, name, sys.exit)


def module_name(request: dict[str, Any]) -> str:
    """Returns the name that importing the file would give it, unless that name is taken."""
    stem = Path(request["name"]).stem
    return stem if stem not in sys.modules else "__main__"


def new_module(request: dict[str, Any], name: str) -> dict[str, Any]:
    """Returns the globals of an empty module for the user's code."""
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(Path(request["folder"] or ".", request["name"]))
    return vars(module)


def compiled(statements: list[ast.stmt], name: str) -> CodeType:
    """Compiles so that no annotation is evaluated. Many name a type that was never imported."""
    lazy = __future__.annotations.compiler_flag
    code: CodeType = compile(ast.Module(statements, []), name, "exec", lazy)
    return code
