"""The example boards, and the short form in which examples and lessons describe a grid."""

import tomllib
from functools import cache
from typing import Any, NamedTuple

from game.core.files.source import Source
from game.core.files.versioned_json import Fields
from game.core.resources import ASSETS
from game.subjects.grid.files import saved as grid
from game.subjects.grid.files.boards.reader import read_board
from game.subjects.grid.model.setup import GridSetup


class Example(NamedTuple):
    title: str
    about: str
    setup: GridSetup


@cache
def examples() -> list[Example]:
    return [
        Example(values["title"], values["about"], grid.read(Fields(as_saved(Fields(values)))))
        for values in example_fields().values()
    ]


@cache
def example_fields() -> dict[str, dict[str, Any]]:
    return tomllib.loads((ASSETS / "examples.toml").read_text(encoding="utf-8"))


def as_saved(fields: Fields) -> dict[str, Any]:
    """Returns the fields in the form of a saved grid.

    The rows and the markers come from a `board` drawn in text, or else from an empty board.
    """
    drawn = fields.get("board", str, "").encode()
    setup = GridSetup(read_board(Source("board", drawn)).board) if drawn else GridSetup()
    return grid.write(setup) | dict(fields.values)
