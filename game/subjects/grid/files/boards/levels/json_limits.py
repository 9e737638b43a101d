"""Parses the JSON of a level, unless that would take too much memory."""

import json
from typing import Any

from game.core.errors import InputError
from game.core.files.source import decode
from game.core.i18n import _
from game.subjects.grid.files.boards.levels.layers import too_large

_MOST_BYTES = 24 << 20
_MOST_MEMORY = 200 << 20
# Roughly the bytes that Python takes for the value that each of these characters stands for.
_MEMORY = {b",": 40, b"[": 90, b"{": 200, b'"': 30}


def parse_json(data: bytes) -> Any:
    text_memory = len(data) * (1 if data.isascii() else 4)
    memory = text_memory + sum(data.count(mark) * size for mark, size in _MEMORY.items())
    if len(data) > _MOST_BYTES or memory > _MOST_MEMORY:
        raise too_large()
    try:
        return json.loads(decode(data))
    except json.JSONDecodeError as error:
        text = _("Line {line}, column {column}: the JSON is broken or not complete.")
        raise InputError(text.format(line=error.lineno, column=error.colno)) from error
    except (ValueError, RecursionError) as error:
        raise too_large() from error
