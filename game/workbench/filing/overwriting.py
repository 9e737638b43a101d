"""Refuses to write over a file that was read, unless nothing in it would be lost."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.core.document import Document
from game.core.errors import InputError
from game.core.files import inputs
from game.core.files.source import Source, decode, read_source
from game.core.i18n import _
from game.subjects.grid.files.boards.options import ReadOptions
from game.subjects.grid.files.boards.reader import try_reading
from game.subjects.grid.files.boards.writer import BOARD_FORMATS
from game.workbench.filing.saved import contents, document_json, parse_document, saved_fields

# The keys of a saved file that are more than an option, which a flag may change.
_WORK = ("scene", "rows", "route", "history", "source")
_NO_ENDS = str.maketrans("SE", "..")


def check_is_no_input(file: Path) -> None:
    if inputs.includes(file):
        raise _refusal(file)


def check_save(document: Document[Any], file: Path, is_edited: bool = False) -> None:
    """Lets an input be replaced only if it holds just what Stepwell would write for it.

    Its board, code and moves must stay too, unless the user has edited them in the window.
    """
    if not inputs.includes(file):
        return
    with suppress(InputError):
        old, new = read_source(str(file.absolute())), contents(document, file)
        suffix = file.suffix.lower()
        if suffix in BOARD_FORMATS:
            is_safe = _board_survives(old, None if is_edited else new, suffix)
        elif suffix == ".json":
            is_safe = _scene_survives(old.data, None if is_edited else new)
        else:
            is_safe = old.data.splitlines() == new.splitlines()
        if is_safe:
            return
    raise _refusal(file)


def _board_survives(old: Source, new: bytes | None, suffix: str) -> bool:
    reading = try_reading(old, ReadOptions())
    again = BOARD_FORMATS[suffix].write(reading.board)
    if suffix == ".png":
        is_whole = again == old.data
    else:
        lines = _lines(again)
        is_whole = _lines(old.data) in (lines, [line.translate(_NO_ENDS) for line in lines])
    if not is_whole or new is None:
        return is_whole
    return try_reading(old._replace(data=new), ReadOptions()).board.cells == reading.board.cells


def _scene_survives(old: bytes, new: bytes | None) -> bool:
    again = json.loads(document_json(parse_document(old)))
    if any(value and key not in again for key, value in saved_fields(old).values.items()):
        return False
    if new is None:
        return True
    before, after = _work_in(again), _work_in(json.loads(new))
    return all(part in after for part in before if part)


def _work_in(values: dict[str, Any]) -> list[object]:
    searches = [each["source"] for each in values.get("algorithms", ()) if isinstance(each, dict)]
    moves = values["moves"] if values["scene"] == "hanoi" else None
    return [*map(values.get, _WORK), *searches, moves]


def _lines(data: bytes) -> list[str]:
    return decode(data).rstrip().splitlines()


def _refusal(file: Path) -> InputError:
    text = _(
        "{file} was opened, and writing over it would lose what is in it. Choose another name."
    )
    return InputError(text.format(file=file))
