"""Detects whether a file is a saved scene, Python or a board, and reads it."""

import re
from dataclasses import replace
from typing import Any

from game.core.document import Document
from game.core.errors import InputError
from game.core.files.source import Source, errors_prefixed_with, opening
from game.core.i18n import _
from game.puzzles.catalogue import new_game
from game.puzzles.sharing import is_puzzle_line, read_puzzle_line
from game.student.files import is_python, likeliest_call, read_python
from game.subjects.grid.files.boards.options import ReadOptions
from game.subjects.grid.files.boards.reader import try_reading
from game.subjects.grid.files.boards.reading import BoardReading
from game.subjects.hanoi.solver_files import is_move_list, read_solver
from game.workbench.filing.saved import parse_document

_JSON_OBJECT = re.compile(r'\s*\{\s*(?:"[^"]*(?:"\s*(?::|\Z)|\Z)|\})')
_OUR_KEYS = re.compile(
    r'"(?:format"\s*:\s*"stepwell|scene"\s*:\s*"(?:hanoi|solver|fibonacci|trace|grid)")'
)
_LONGEST_HEAD = 1 << 16  # bytes


def read_document_or_board(
    source: Source, options: ReadOptions | None = None
) -> Document[Any] | BoardReading:
    """Reads a file. A board may come with a `refusal`, which the caller must deal with."""
    options = options or ReadOptions()
    if is_python(source):
        setup = read_python(source)
        return Document("trace", replace(setup, call=likeliest_call(setup.source)))
    if is_move_list(source):
        return Document("solver", read_solver(source))
    if is_puzzle_line(source):
        return new_game(read_puzzle_line(source))
    if not _is_saved_file(source.data):
        return try_reading(source, options)
    with errors_prefixed_with(source.name):
        if options.names_symbols or options.cell_pixels or options.layer is not None:
            text = _("This is a saved file. Leave out --walls, --legend, --cell and --layer.")
            raise InputError(text)
        return parse_document(source.data)


def _is_saved_file(data: bytes) -> bool:
    """Says whether it is a JSON object with our own keys, or one with no list in it."""
    if not _JSON_OBJECT.match(opening(data)):
        return False
    # A tool that sorts the keys puts ours after the rows. Zero bytes are those of UTF-16.
    ends = (data[:_LONGEST_HEAD] + data[-_LONGEST_HEAD:]).replace(b"\0", b"")
    return _OUR_KEYS.search(ends.decode("latin-1")) is not None or b"[" not in data
