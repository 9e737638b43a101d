"""The entry point for reading a board. The format is detected from the content."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from game.algorithms.grid.board import Board, Cell, Marker
from game.algorithms.grid.rules import Moves
from game.errors import InputError
from game.files.boards.draft import BoardDraft
from game.files.boards.lists import list_sheet
from game.files.boards.moving_ai import is_map, read_map
from game.files.boards.symbols import interpret
from game.files.boards.text import text_sheet
from game.files.scenarios import is_scenario
from game.files.source import Source, check_length, errors_prefixed_with, plain_utf8
from game.i18n import N_, _

# Each group has Pillow's name for its format.
_PICTURE = re.compile(
    rb"(?P<PNG>\x89PNG)|(?P<GIF>GIF8[79]a)|(?P<JPEG>\xff\xd8\xff)|(?P<BMP>BM.{13}\0\0\0)", re.DOTALL
)
_CHOSEN = {Marker.START: N_("start chosen at {x},{y}"), Marker.GOAL: N_("goal chosen at {x},{y}")}
_GIVEN = {Marker.START: N_("start at {x},{y}"), Marker.GOAL: N_("goal at {x},{y}")}
_JSON_OBJECT = re.compile(rb"""\s{0,999}\{\s{0,999}["']""")
_OPENING_FENCE = re.compile(rb"(\s{0,999})```\w{0,99}")
_CLOSING_FENCE = re.compile(rb"```\s*\Z")


class BoardReading(NamedTuple):
    board: Board
    about: str  # how the file was understood
    chosen: tuple[Marker, ...]  # the markers that the file did not place
    moves: Moves | None  # the moves that the format assumes

    @property
    def note(self) -> str:
        return self.note_with({})

    def note_with(self, given: Mapping[Marker, Cell]) -> str:
        """Says how the file was understood, and where the markers that it lacked are."""
        parts = [self.about]
        for marker in self.chosen:
            text = (_GIVEN if marker in given else _CHOSEN)[marker]
            x, y = given.get(marker, self.board.markers[marker])
            parts.append(_(text).format(x=x, y=y))
        return ", ".join(parts)


def read_board(source: Source, walls: str | None = None) -> BoardReading:
    """Reads a board in any format. The note, and any error, begins with the source's name."""
    with errors_prefixed_with(source.name):
        check_length(len(source.data))
        draft, moves = _draft(source, walls)
        board, about = draft.finished()
    chosen = tuple(marker for marker in _CHOSEN if marker not in draft.markers)
    return BoardReading(board, f"{source.name}: {about}", chosen, moves)


def _draft(source: Source, walls: str | None) -> tuple[BoardDraft, Moves | None]:
    if picture := _PICTURE.match(source.data):
        if walls is not None:
            raise InputError(_("--walls is for text, and this is a picture. Leave it out."))
        from game.files.boards.pictures import read_picture  # Pillow is slow to load

        return read_picture(source.data, str(picture.lastgroup)), None

    page = _unfenced(plain_utf8(source.data))
    if is_map(page):
        return read_map(page, walls), Moves.EIGHT
    if _JSON_OBJECT.match(page):
        raise InputError(
            _("It is a JSON object. Give just the list of rows, or use open for a saved file.")
        )
    if is_scenario(source) and b".map" in page[:1024]:
        raise InputError(_("It is a scenario file. Give its map, and this file after --scenario."))
    listed = None if "[" in (walls or "") else list_sheet(page)
    return interpret(listed or text_sheet(page, walls), walls), None


def _unfenced(page: bytes) -> bytes:
    """Removes a Markdown code fence from around the text. The lines keep their numbers."""
    opening = _OPENING_FENCE.match(page)
    closing = opening and _CLOSING_FENCE.search(page, max(opening.end(), len(page) - 999))
    if not (opening and closing):
        return page
    return opening[1] + memoryview(page)[opening.end() : closing.start()]
