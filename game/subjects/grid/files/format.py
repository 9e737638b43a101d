"""The forms that a grid is kept in: kinds of file, an example or a stage, and a puzzle's line."""

import re
import tomllib
from functools import cache, partial
from typing import Any, NamedTuple

from game.core.document import Document, FileKind, Format
from game.core.errors import InputError
from game.core.files.puzzle_line import LEAD, puzzle_text
from game.core.files.source import Source, decode
from game.core.files.versioned_json import Fields
from game.core.i18n import N_
from game.core.resources import ASSETS
from game.subjects.grid.files import saved
from game.subjects.grid.files.boards.options import ReadOptions
from game.subjects.grid.files.boards.reader import read_board, try_reading
from game.subjects.grid.files.boards.writer import BOARD_FORMATS, board_text, lost_in_text
from game.subjects.grid.model.rules import Moves, Rules
from game.subjects.grid.model.setup import GridSetup

_LINE = re.compile(rf"route\s+({'|'.join(Moves)})\s+/([#.0-9SE!,/]+)/", re.IGNORECASE)
_NO_ENDS = str.maketrans("SE", "..")
_KINDS = {
    ".txt": (N_("Text"), N_("The board alone, to edit or to share")),
    ".csv": (N_("Table"), N_("The board alone, for a spreadsheet")),
    ".map": (N_("Moving AI map"), N_("Only the walls")),
    ".png": (N_("Picture"), N_("The walls, the start and the goal, with a pixel for each cell")),
}


class Example(NamedTuple):
    title: str
    about: str
    setup: GridSetup


@cache
def examples() -> list[Example]:
    return [
        Example(values["title"], values["about"], saved.read(Fields(as_saved(Fields(values)))))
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
    return saved.write(setup) | dict(fields.values)


def route_line(setup: GridSetup) -> str:
    if loss := lost_in_text(setup.board):
        raise InputError(loss)
    rows = board_text(setup.board).replace("\n", "/")
    return f"{LEAD} route {setup.rules.moves} /{rows}"


def read_route_line(source: Source) -> Document[GridSetup] | None:
    route = _LINE.match(text := puzzle_text(source) or "")
    # A line that is cut short may end at any slash, but then lacks a marker or has more after.
    if not (route and {"S", "E"} <= set(route[2].upper())):
        return None
    if text[route.end() :][:1] in list("#0123456789"):
        return None
    board = read_board(source._replace(data=route[2].replace("/", "\n").encode())).board
    setup = GridSetup(board, rules=Rules(Moves(route[1].lower())))
    return Document("grid", setup.as_route_puzzle())


def _may_replace(suffix: str, old: Source, new: bytes, is_edited: bool) -> bool:
    reading = try_reading(old, ReadOptions())
    write, _loss = BOARD_FORMATS[suffix]
    again = write(reading.board)
    if suffix == ".png":
        is_whole = again == old.data
    else:
        lines = _lines(again)
        is_whole = _lines(old.data) in (lines, [line.translate(_NO_ENDS) for line in lines])
    if not is_whole or is_edited:
        return is_whole
    return try_reading(old._replace(data=new), ReadOptions()).board.cells == reading.board.cells


def _lines(data: bytes) -> list[str]:
    return decode(data).rstrip().splitlines()


def _kind(suffix: str) -> FileKind[GridSetup]:
    write, loss = BOARD_FORMATS[suffix]
    return FileKind(
        *_KINDS[suffix],
        lambda setup: write(setup.board),
        partial(_may_replace, suffix),
        lambda setup: loss(setup.board),
    )


def _work(values: dict[str, Any]) -> list[object]:
    searches = [each["source"] for each in values["algorithms"] if isinstance(each, dict)]
    return [*map(values.get, ("rows", "route", "history")), *searches]


GRID_FORMAT = Format(
    saved.read,
    saved.write,
    "board example rows start goal bomb algorithms moves heuristic heuristic_weight order ties "
    "sight",
    as_saved,
    example_fields,
    lambda setup: len(setup.board.cells),
    _work,
    N_("The board, the searches and the step"),
    {suffix: _kind(suffix) for suffix in _KINDS},
)
