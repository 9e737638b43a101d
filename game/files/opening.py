"""Detects a file's kind from its content, and reads it."""

import re
from typing import Any

from game.errors import InputError
from game.files.boards.reader import BoardReading, read_board
from game.files.saved.scenes import parse_document
from game.files.source import Source, errors_prefixed_with, opening
from game.i18n import _
from game.playback.document import Document

_JSON_OBJECT = re.compile(r'\s*\{\s*["}]')


def read_document_or_board(
    source: Source, walls: str | None = None
) -> Document[Any] | BoardReading:
    if not _JSON_OBJECT.match(opening(source.data)):
        return read_board(source, walls)
    with errors_prefixed_with(source.name):
        if walls is not None:
            raise InputError(_("--walls is for a text board, and this is a saved file."))
        return parse_document(source.data)
