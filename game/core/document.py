"""A scene's content, in the form in which it is opened, saved and passed between modules."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from game.core.errors import InputError
from game.core.files.atomic import replacing
from game.core.files.paths import check_kind
from game.core.files.source import Source, check_is_no_input, is_input, opening, read_source
from game.core.files.versioned_json import Fields, read_versioned_json, versioned_json
from game.core.timeline import END

Content = TypeVar("Content")

_FORMAT, _VERSION = "stepwell", 1
_JSON_OBJECT = re.compile(r'\s*\{\s*(?:"[^"]*(?:"\s*(?::|\Z)|\Z)|\})')
_LONGEST_HEAD = 1 << 16  # bytes


class Document(NamedTuple, Generic[Content]):
    scene: str
    content: Content  # the scene's setup
    step: int = 0


class FileKind(NamedTuple, Generic[Content]):
    """A kind of file that holds only a part of a scene, such as its board."""

    label: str  # marked with N_
    about: str  # marked with N_
    write: Callable[[Content], bytes]
    # Says whether the new bytes may replace a file that was opened, and perhaps edited since.
    may_replace: Callable[[Source, bytes, bool], bool]
    loss: Callable[[Content], str | None] = lambda _content: None  # what it leaves out


@dataclass(frozen=True)
class Format(Generic[Content]):
    """How a scene is stored, in a saved file and on a lesson's page."""

    read: Callable[[Fields], Content]
    write: Callable[[Content], dict[str, object]]
    stage_keys: str  # that a lesson's stage may have, with spaces between
    expand_stage: Callable[[Fields], dict[str, Any]] = lambda stage: dict(stage.values)
    examples: Callable[[], Mapping[str, dict[str, Any]]] = dict  # stages that a lesson may name
    size: Callable[[Content], int] = lambda _content: 0  # in cells, towards a lesson's limit
    # The values of a saved file that are more than an option, which a flag may change.
    work: Callable[[dict[str, Any]], list[object]] = lambda saved: list(saved.values())
    about: str = ""  # what the saved file holds, if there are other kinds; marked with N_
    kinds: Mapping[str, FileKind[Content]] = field(default_factory=dict)  # by suffix


FORMATS: dict[str, Format[Any]] = {}  # by scene, as the subjects are registered


def is_saved_file(data: bytes) -> bool:
    """Says whether it is a JSON object with our own keys, or one with no list in it."""
    if not _JSON_OBJECT.match(opening(data)):
        return False
    # A tool that sorts the keys puts ours after the rows. Zero bytes are those of UTF-16.
    ends = (data[:_LONGEST_HEAD] + data[-_LONGEST_HEAD:]).replace(b"\0", b"")
    ours = rf'"(?:format"\s*:\s*"{_FORMAT}|scene"\s*:\s*"(?:{"|".join(FORMATS)})")'
    return re.search(ours, ends.decode("latin-1")) is not None or b"[" not in data


def parse_document(data: bytes) -> Document[Any]:
    return document_in(saved_fields(data))


def saved_fields(data: bytes) -> Fields:
    return read_versioned_json(data, _FORMAT, _VERSION)


def document_in(fields: Fields) -> Document[Any]:
    stored = fields.choice("scene", FORMATS)
    step = END if fields.values.get("step") == "end" else min(END, fields.count("step", 0))
    return Document(fields.get("scene", str), stored.read(fields), step)


def document_json(document: Document[Any], **extras: object) -> bytes:
    step = "end" if document.step >= END else document.step
    values = FORMATS[document.scene].write(document.content)
    return versioned_json(
        _FORMAT, _VERSION, {"scene": document.scene, "step": step, **extras, **values}
    )


def suffixes(scene: str) -> tuple[str, ...]:
    return ".json", *FORMATS[scene].kinds


def save(document: Document[Any], file: Path) -> str | None:
    """Returns a message about what the kind of file leaves out, if anything."""
    kind = _kind_of(document, file)
    data = kind.write(document.content) if kind else document_json(document)
    with replacing(file) as draft:
        draft.write(data)
    return kind.loss(document.content) if kind else None


def check_save(document: Document[Any], file: Path, is_edited: bool = False) -> None:
    """Lets an input be replaced only if it holds just what Stepwell would write for it.

    Its board, code and moves must stay too, unless the user has edited them in the window.
    """
    if not is_input(file):
        return
    with suppress(InputError):
        old = read_source(str(file.absolute()))
        if kind := _kind_of(document, file):
            if kind.may_replace(old, kind.write(document.content), is_edited):
                return
        elif _may_replace(old.data, document, is_edited):
            return
    check_is_no_input(file)


def _kind_of(document: Document[Any], file: Path) -> FileKind[Any] | None:
    check_kind(file, suffixes(document.scene))
    return FORMATS[document.scene].kinds.get(file.suffix.lower())


def _may_replace(data: bytes, new: Document[Any], is_edited: bool) -> bool:
    def work_in(document: Document[Any]) -> list[object]:
        stored = FORMATS[document.scene]
        return [document.scene, *stored.work(stored.write(document.content))]

    again = json.loads(document_json(old := parse_document(data)))
    if any(value and key not in again for key, value in saved_fields(data).values.items()):
        return False
    after = work_in(new)
    return is_edited or all(part in after for part in work_in(old) if part)
