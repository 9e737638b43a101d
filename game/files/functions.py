"""Python files: the examples, and a user's own. Reading one never runs it."""

import io
import re
import textwrap
import tokenize
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.algorithms.functions.setup import LONGEST_SOURCE, FunctionSetup
from game.algorithms.functions.source import is_literal_call, outline
from game.errors import InputError
from game.files.source import Source, decode, errors_prefixed_with
from game.i18n import _
from game.resources import ASSETS

SUFFIXES = ".py", ".pyw"
PASTED_NAME = "pasted.py"
_DEFINITION = re.compile(rb"^[ \t]*def[ \t]+[^\s(]+[ \t]*\(", re.MULTILINE)


class FunctionExample(NamedTuple):
    title: str
    about: str
    file: Path

    @property
    def source(self) -> str:
        return _text_of(self.file)

    @property
    def setup(self) -> FunctionSetup:
        return FunctionSetup(self.source, self.file.name, outline(self.source).calls[0])


@cache
def function_examples() -> dict[str, FunctionExample]:
    listed = tomllib.loads((ASSETS / "functions.toml").read_text(encoding="utf-8"))
    return {
        name: FunctionExample(**words, file=ASSETS / "functions" / f"{name.replace('-', '_')}.py")
        for name, words in listed.items()
    }


def example_in(setup: FunctionSetup) -> FunctionExample | None:
    examples = function_examples().values() if setup.file is None else ()
    return next((example for example in examples if example.source == setup.source), None)


def is_harmless(setup: FunctionSetup) -> bool:
    """Says whether it is our own code with plain values, which may run without asking."""
    return bool(example_in(setup)) and (not setup.call or is_literal_call(setup.call, setup.source))


def is_python(source: Source) -> bool:
    return source.name.lower().endswith(SUFFIXES) or bool(_DEFINITION.search(source.data[:65536]))


def read_python(source: Source) -> FunctionSetup:
    """Returns a setup that runs the file as a script. A syntax error is not found here."""
    with errors_prefixed_with(source.name):
        text = checked_source(_decoded(source.data[: 4 * LONGEST_SOURCE + 8]))
    if source.path is None:
        return FunctionSetup(textwrap.dedent(text.replace("\xa0", " ")), PASTED_NAME)
    return FunctionSetup(text, source.path.name, file=source.path.absolute())


def likeliest_call(source: str) -> str:
    """Returns the call to offer first, or no call if the file makes its own."""
    with suppress(InputError):
        if not (found := outline(source)).runs_as_script and found.calls:
            return found.calls[0]
    return ""


def checked_source(text: str) -> str:
    """Gives every line that Python would see a plain line end, so that none can hide."""
    if len(text) > LONGEST_SOURCE:
        raise InputError(_("It is longer than {most:,} characters.").format(most=LONGEST_SOURCE))
    return text.replace("\r\n", "\n").replace("\r", "\n").encode(errors="replace").decode()


def _decoded(data: bytes) -> str:
    with suppress(InputError):
        return decode(data)
    with suppress(SyntaxError, UnicodeError, LookupError):  # it may name its own encoding
        return data.decode(tokenize.detect_encoding(io.BytesIO(data).readline)[0])
    return data.decode(errors="replace")  # most often only a comment is in another encoding


@cache
def _text_of(file: Path) -> str:
    return file.read_text(encoding="utf-8")
