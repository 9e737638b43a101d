"""Reads and writes the saved file of any scene."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from game.algorithms.grid.setup import GridSetup
from game.errors import InputError
from game.files.atomic import replacing
from game.files.boards.writer import board_text, lost_in_text
from game.files.documents import Fields, document, read_document
from game.files.saved import fibonacci, grid, hanoi
from game.i18n import _
from game.playback.timeline import END
from game.playback.work import Work

FORMAT, VERSION = "stepwell", 1


class _Codec(NamedTuple):
    read: Callable[[Fields], Any]
    write: Callable[[Any], dict[str, object]]


_CODECS = {
    "hanoi": _Codec(hanoi.read, hanoi.write),
    "fibonacci": _Codec(fibonacci.read, fibonacci.write),
    "grid": _Codec(grid.read, grid.write),
}
SCENES = tuple(_CODECS)


def parse_work(data: bytes) -> Work[Any]:
    return work_in(read_document(data, FORMAT, VERSION))


def work_in(fields: Fields) -> Work[Any]:
    codec = fields.choice("scene", _CODECS)
    step = END if fields.values.get("step") == "end" else min(END, fields.count("step", 0))
    return Work(fields.get("scene", str), codec.read(fields), step)


def work_json(work: Work[Any]) -> bytes:
    step = "end" if work.step >= END else work.step
    values = {"scene": work.scene, "step": step, **_CODECS[work.scene].write(work.content)}
    return document(FORMAT, VERSION, values)


def suffixes(scene: str) -> tuple[str, ...]:
    return (".json", ".txt") if scene == "grid" else (".json",)


def check_name(scene: str, file: Path) -> None:
    if file.suffix.lower() not in suffixes(scene):
        text = _("Can’t save as {file}. Give a name that ends in {endings}.")
        raise InputError(text.format(file=file, endings=" / ".join(suffixes(scene))))


def save(work: Work[Any], file: Path) -> str | None:
    """A .txt file is the board alone. Returns what of the board that leaves out, if anything."""
    check_name(work.scene, file)
    as_text = isinstance(work.content, GridSetup) and file.suffix.lower() == ".txt"
    with replacing(file) as draft:
        draft.write(board_text(work.content.board).encode() if as_text else work_json(work))
    return lost_in_text(work.content.board) if as_text else None
