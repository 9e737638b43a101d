"""A subject's record, and the list of those that are registered."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from game.core.document import FORMATS, Document, Format, is_saved_file, parse_document
from game.core.errors import InputError
from game.core.files.puzzle_line import puzzle_text
from game.core.files.source import Source, errors_prefixed_with, opening
from game.core.i18n import _
from game.workbench.request import CheckKind, Claim, Subcommand

if TYPE_CHECKING:
    from game.workbench.tab import SceneType, Tab


LESSON_FORMAT = "stepwell-lesson"


@dataclass(frozen=True)
class Subject:
    formats: Mapping[str, Format[Any]]  # by the name of each of its scenes
    commands: Sequence[Subcommand]
    tab: Callable[[], "Tab"]  # imports its part of the window, which --json never needs
    read: Callable[[Source], Document[Any] | None] = lambda _source: None  # its own kinds of file
    checks: Mapping[str, CheckKind] = field(default_factory=dict)


SUBJECTS: list[Subject] = []  # in the order of their tabs


def register(subject: Subject) -> None:
    SUBJECTS.append(subject)
    FORMATS.update(subject.formats)


def scene_types() -> dict[str, "SceneType[Any]"]:
    return {scene.name: scene for subject in SUBJECTS for scene in subject.tab().scenes}


def subcommands() -> dict[str, Subcommand]:
    return {command.name: command for subject in SUBJECTS for command in subject.commands}


def check_kinds() -> dict[str, CheckKind]:
    return {name: kind for subject in SUBJECTS for name, kind in subject.checks.items()}


def subcommand_of(scene: str) -> Subcommand:
    return next(each for each in subcommands().values() if scene in (each.name, *each.other_scenes))


def claimant(source: Source, offered: Collection[Subcommand], expected: str) -> Subcommand | None:
    """Returns the command that takes a file before any other reader is asked."""
    for command in offered:
        claim, is_expected = command.claim(source), command.name == expected
        if claim is Claim.LIKELY and is_expected:
            return command
        if claim is Claim.LIKELY or (claim is Claim.POSSIBLE and is_expected):
            return None if any(each.is_sure_of(source) for each in offered) else command
    return None


def read_document(source: Source) -> Document[Any] | None:
    """Reads a saved file, or a file that a subject knows as a whole scene."""
    for subject in SUBJECTS:
        if document := subject.read(source):
            return document
    with errors_prefixed_with(source.name):
        if puzzle_text(source) is not None:
            raise InputError(_("The puzzle’s line is not complete. Copy all of it again."))
        return parse_document(source.data) if is_saved_file(source.data) else None


def is_lesson(source: Source) -> bool:
    """Says whether the source is a lesson, from its name or from a line near its top."""
    format_line = re.search(
        rf"""^\s*format\s*=\s*["']{LESSON_FORMAT}""", opening(source.data), re.MULTILINE
    )
    return format_line is not None or source.name.lower().endswith(".toml")
