"""Reads a user's solver or search. Reading one never runs it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from game.algorithms.functions.own_code import OwnCode
from game.algorithms.functions.setup import FunctionSetup
from game.algorithms.functions.source import parsed
from game.errors import InputError
from game.files.functions import read_python
from game.files.source import Source, read_source
from game.recorder.modules import imports
from game.resources import ASSETS

_NAMED_FUNCTION = re.compile(r"(.{2,}|\.):([^\W\d][\w.]*|<module>)", re.S)
_PYTHON_NAME = re.compile(r".+\.(pyw?|ipynb)(:[\w.]*|:<module>)?", re.I | re.S)


def names_python(text: str) -> bool:
    return _PYTHON_NAME.fullmatch(text.strip()) is not None


def split_function(text: str) -> tuple[str, str]:
    """Splits FILE:FUNCTION or FOLDER:FUNCTION. The colon of a Windows drive is left alone."""
    match = _NAMED_FUNCTION.fullmatch(text)
    return (match[1], match[2]) if match else (text, "")


def code_of(setup: FunctionSetup, function: str = "") -> OwnCode:
    return OwnCode(setup.source, setup.name, setup.file, function)


def read_code(source: Source, function: str = "") -> OwnCode:
    return code_of(read_python(source), function)


def imported_by(files: Sequence[Path]) -> dict[Path, Path]:
    """Returns, for each of these files that another of them imports, one that does."""
    found: dict[Path, Path] = {}
    for file in (each for each in files if each.is_file()):
        with suppress(InputError):
            for name in imports(parsed(read_python(read_source(str(file))).source)):
                place = file.parent.joinpath(*name.split("."))
                found |= dict.fromkeys([Path(f"{place}.py"), place / "__init__.py"], file)
    return {module: file for module, file in found.items() if module != file}


def starter(name: str) -> bytes:
    """Returns a short file to begin from: "solver" or "search"."""
    return (ASSETS / "starters" / f"{name}.py").read_bytes()
