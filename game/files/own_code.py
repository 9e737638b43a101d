"""Reads a user's solver or search. Reading one never runs it."""

import re

from game.algorithms.functions.own_code import OwnCode
from game.algorithms.functions.setup import FunctionSetup
from game.files.functions import read_python
from game.files.source import Source
from game.resources import ASSETS

_NAMED_FUNCTION = re.compile(r"(.+\.\w+):([^\W\d][\w.]*)", re.S)
_PYTHON_NAME = re.compile(r".+\.pyw?(:[\w.]*)?", re.I | re.S)


def names_python(text: str) -> bool:
    return _PYTHON_NAME.fullmatch(text.strip()) is not None


def split_function(text: str) -> tuple[str, str]:
    """Splits FILE:FUNCTION. The colon of a Windows drive is left alone."""
    match = _NAMED_FUNCTION.fullmatch(text)
    return (match[1], match[2]) if match else (text, "")


def code_of(setup: FunctionSetup, function: str = "") -> OwnCode:
    return OwnCode(setup.source, setup.name, setup.file, function)


def read_code(source: Source, function: str = "") -> OwnCode:
    return code_of(read_python(source), function)


def starter(name: str) -> bytes:
    """Returns a short file to begin from: "solver" or "search"."""
    return (ASSETS / "starters" / f"{name}.py").read_bytes()
