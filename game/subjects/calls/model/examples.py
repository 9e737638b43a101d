"""The functions that come with Stepwell."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.core.resources import ASSETS
from game.student.code import OwnCode
from game.student.outline import is_literal_call, outline
from game.subjects.calls.model.function import FunctionSetup


class FunctionExample(NamedTuple):
    title: str
    about: str
    file: Path

    @property
    def source(self) -> str:
        return _text_of(self.file)

    @property
    def setup(self) -> FunctionSetup:
        return FunctionSetup(
            OwnCode(self.source, self.file.name, call=outline(self.source).calls[0])
        )


@cache
def function_examples() -> dict[str, FunctionExample]:
    listed = tomllib.loads((ASSETS / "functions.toml").read_text(encoding="utf-8"))
    return {
        name: FunctionExample(**words, file=ASSETS / "functions" / f"{name.replace('-', '_')}.py")
        for name, words in listed.items()
    }


def example_in(code: OwnCode) -> FunctionExample | None:
    examples = function_examples().values() if code.file is None else ()
    return next((example for example in examples if example.source == code.source), None)


def is_harmless(code: OwnCode) -> bool:
    """Says whether it is our own code with plain values, which may run without asking."""
    return bool(example_in(code)) and (not code.call or is_literal_call(code.call, code.source))


@cache
def _text_of(file: Path) -> str:
    return file.read_text(encoding="utf-8")
