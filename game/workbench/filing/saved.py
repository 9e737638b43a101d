"""Reads and writes the saved file of any scene."""

from pathlib import Path
from typing import Any

from game.core.document import Document
from game.core.files.atomic import replacing
from game.core.files.paths import check_kind
from game.core.files.versioned_json import Fields, read_versioned_json, versioned_json
from game.core.timeline import END
from game.student.files import encoded
from game.subjects.grid.files.boards.writer import BOARD_FORMATS
from game.workbench.filing.formats import FORMATS

FORMAT, VERSION = "stepwell", 1

SCENES = tuple(FORMATS)


def parse_document(data: bytes) -> Document[Any]:
    return document_in(saved_fields(data))


def saved_fields(data: bytes) -> Fields:
    return read_versioned_json(data, FORMAT, VERSION)


def document_in(fields: Fields) -> Document[Any]:
    codec = fields.choice("scene", FORMATS)
    step = END if fields.values.get("step") == "end" else min(END, fields.count("step", 0))
    return Document(fields.get("scene", str), codec.read(fields), step)


def document_json(document: Document[Any], **extras: object) -> bytes:
    step = "end" if document.step >= END else document.step
    values = {
        "scene": document.scene,
        "step": step,
        **extras,
        **FORMATS[document.scene].write(document.content),
    }
    return versioned_json(FORMAT, VERSION, values)


def suffixes(scene: str) -> tuple[str, ...]:
    return FORMATS[scene].suffixes


def contents(document: Document[Any], file: Path) -> bytes:
    """A .py file holds only the source, and any other kind but .json only a board."""
    check_kind(file, suffixes(document.scene))
    if board_format := BOARD_FORMATS.get(suffix := file.suffix.lower()):
        return board_format.write(document.content.board)
    return encoded(document.content.source) if suffix == ".py" else document_json(document)


def save(document: Document[Any], file: Path) -> str | None:
    """Returns a message about what the kind of file leaves out of the board, if anything."""
    data, board_format = contents(document, file), BOARD_FORMATS.get(file.suffix.lower())
    with replacing(file) as draft:
        draft.write(data)
    return board_format.loss(document.content.board) if board_format else None
