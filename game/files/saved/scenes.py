"""Reads and writes the saved file of any scene."""

from pathlib import Path
from typing import Any

from game.errors import InputError
from game.files.atomic import replacing
from game.files.boards.writer import BOARD_FORMATS
from game.files.saved.formats import FORMATS
from game.files.versioned_json import Fields, read_versioned_json, versioned_json
from game.i18n import _
from game.playback.document import Document
from game.playback.timeline import END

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


def check_name(scene: str, file: Path) -> None:
    if file.suffix.lower() not in suffixes(scene):
        text = _("Can’t save as {file}. Give a name that ends in {endings}.")
        raise InputError(text.format(file=file, endings=" / ".join(suffixes(scene))))


def save(document: Document[Any], file: Path) -> str | None:
    """Saves a document.

    A .py file holds only the source, and any other kind but .json only a board. Returns a message
    about what that kind leaves out of the board, if anything.
    """
    check_name(document.scene, file)
    board_format = BOARD_FORMATS.get(file.suffix.lower())
    data = board_format.write(document.content.board) if board_format else document_json(document)
    if file.suffix.lower() == ".py":
        data = document.content.source.encode()
    with replacing(file) as draft:
        draft.write(data)
    return board_format.loss(document.content.board) if board_format else None
