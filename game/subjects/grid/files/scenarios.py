"""Moving AI scenario files: starts and goals on a map, each pair with its shortest length."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.core.errors import InputError
from game.core.files.source import Source, check_length, errors_prefixed_with, opening, plain_utf8
from game.core.i18n import _
from game.subjects.grid.files.boards.text.spans import SCENARIO_VERSION, Span, lines_of
from game.subjects.grid.model.board import Board, Cell
from game.subjects.grid.model.setup import Published

_KNOWN_VERSIONS = ("1", "1.0")
_FIELD = re.compile(r"\S+")
_WHOLE = re.compile(r"-?[0-9]{1,9}")
_LENGTH = re.compile(r"[0-9]{1,15}(\.[0-9]*)?([eE][-+]?[0-9]{1,2})?")
_NUMBERS = (*[_WHOLE] * 6, _LENGTH)  # the fields that follow the bucket and the map's name


class ScenarioRow(NamedTuple):
    number: int  # from 0
    line: int
    width: int
    height: int
    start: Cell
    goal: Cell
    length: float
    map_name: str

    @property
    def published(self) -> Published:
        """Length 0 between different cells means that there is no path."""
        has_path = self.length > 0 or self.start == self.goal
        return Published(self.number, self.length if has_path else None)


def is_scenario(source: Source) -> bool:
    return SCENARIO_VERSION.match(opening(source.data)) is not None


def read_scenario(source: Source) -> list[ScenarioRow]:
    """Reads a scenario's rows. Any error begins with the source's name."""
    with errors_prefixed_with(source.name):
        check_length(len(source.data))
        page = plain_utf8(source.data)
        lines = lines_of(page)
        _check_version(next(lines, None))
        rows: list[ScenarioRow] = []
        line_number, counted = 1, 0
        for line in lines:
            line_number += page.count(b"\n", counted, line.start)
            counted = line.start
            rows.append(_row(len(rows), line_number, line))
        if not rows:
            raise InputError(_("There are no rows in it. Add some below the first line."))
        return rows


def check_fits(rows: list[ScenarioRow], board: Board, name: str) -> None:
    """Raises InputError if a row is for a board of another size. `name` is the scenario file's."""
    for row in rows:
        if (row.width, row.height) != (board.width, board.height):
            message = _(
                "{name}: Line {line} is for a {width}×{height} map, but the board is "
                "{board_width}×{board_height}. Give the map that it was made for, {map}."
            )
            sizes = {"board_width": board.width, "board_height": board.height}
            raise InputError(message.format(name=name, map=row.map_name, **row._asdict(), **sizes))


def _check_version(line: Span | None) -> None:
    version = SCENARIO_VERSION.match(line.text) if line else None
    if version is None:
        raise InputError(_("It isn’t a scenario file. Give one whose first line is: version 1"))
    if version[1] not in _KNOWN_VERSIONS:
        text = _("It is a version {version} scenario file. Give one of version 1.")
        raise InputError(text.format(version=version[1][:20]))


def _row(number: int, line_number: int, line: Span) -> ScenarioRow:
    text = line.text
    fields = list(_FIELD.finditer(text))
    # The numbers are counted from the end, since the map's name may have spaces in it.
    names, numbers = fields[1 : -len(_NUMBERS)], fields[-len(_NUMBERS) :]
    if not names:
        cause = _(
            "the row is too short. Give the bucket, the map, its width and height, "
            "the x and y of the start and of the goal, and the length."
        )
        raise line.refusal(len(text), cause)
    for field, pattern in zip(numbers, _NUMBERS, strict=True):
        if not pattern.fullmatch(field[0]):
            cause = _(
                "{text!r} doesn’t belong here. End the row with six whole numbers and a length."
            )
            raise line.refusal(field.start(), cause.format(text=field[0][:20]))
    width, height, start_x, start_y, goal_x, goal_y = (int(field[0]) for field in numbers[:-1])
    start, goal, length = Cell(start_x, start_y), Cell(goal_x, goal_y), float(numbers[-1][0])
    map_name = text[names[0].start() : names[-1].end()]
    return ScenarioRow(number, line_number, width, height, start, goal, length, map_name)


def map_beside(scenario: Source) -> Path | None:
    """Returns the file with the scenario's name but no .scen, if there is one."""
    if scenario.path is None or scenario.path.suffix.lower() != ".scen":
        return None
    with suppress(OSError):
        if (file := scenario.path.with_suffix("")).exists():
            return file
    return None
