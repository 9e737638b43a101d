"""Reads a JSON object: a Tiled map, an LDtk project, or any object with a list of rows in it."""

import re
from collections.abc import Iterator
from typing import Any

from game.core.errors import InputError
from game.core.files.source import Source
from game.core.i18n import N_, _
from game.subjects.grid.files.boards.legend import symbol_of
from game.subjects.grid.files.boards.levels.ldtk import ldtk_sheet
from game.subjects.grid.files.boards.levels.parsing import parse_json
from game.subjects.grid.files.boards.levels.tiled import tiled_sheet
from game.subjects.grid.files.boards.options import Doubt
from game.subjects.grid.files.boards.sheet import Medium, Sheet, encode_rows
from game.subjects.grid.files.boards.text.layout import with_doubts_about_shape
from game.subjects.grid.model.board import check_size

_DEEPEST = 3
_START = re.compile("start|entr|source|begin|origin", re.IGNORECASE)
_GOAL = re.compile("goal|end|exit|finish|target|dest", re.IGNORECASE)
_SCALARS = {int, float, bool, str}


def json_sheet(source: Source, layer: str | None) -> Sheet:
    values = parse_json(source.data)
    if "layers" in values and {"tilewidth", "orientation", "tilesets"} & values.keys():
        return tiled_sheet(values, source, layer)
    if "layerInstances" in values or (
        "levels" in values and {"defs", "jsonVersion", "__header__"} & values.keys()
    ):
        return ldtk_sheet(values, source, layer)
    fields = list(_fields(values, _DEEPEST))
    grids = [(name, value) for name, value in fields if _is_rows(value)]
    if not grids:
        raise InputError(_("It is a JSON object with no list of rows in it."))
    name, rows = max(grids, key=lambda grid: sum(map(len, grid[1])))
    check_size(width := max(map(len, rows)), len(rows))
    is_drawing = isinstance(rows[0], str)
    cells = (row if is_drawing else map(symbol_of, map(str, row)) for row in rows)
    codes, symbols = encode_rows(cells, width, len(rows))
    text = _("It has several lists of rows, and only “{name}” is read.")
    boards = [each for _name, each in grids if min(len(each), len(each[0])) > 2]
    sheet = Sheet(
        codes,
        symbols,
        Medium.DRAWING if is_drawing else Medium.TABLE,
        N_("{width}×{height} list"),
        [_("from “{name}”").format(name=name[:30])],
        [Doubt(text.format(name=name[:30]))] * (len(boards) > 1),
        spare_numbers=_pair_named(fields, _START) + _pair_named(fields, _GOAL),
    )
    return with_doubts_about_shape(sheet)


def _fields(value: object, depth: int) -> Iterator[tuple[str, Any]]:
    """Yields the name and the value of each field, in nested objects too."""
    if isinstance(value, list) and depth:
        for item in value:
            if not isinstance(item, dict):
                break
            yield from _fields(item, depth - 1)
    elif isinstance(value, dict) and depth:
        for name, inner in value.items():
            yield name, inner
            yield from _fields(inner, depth - 1)


def _is_rows(value: object) -> bool:
    if not (isinstance(value, list) and len(value) > 1):
        return False
    if all(isinstance(row, str) for row in value):
        return len(value[0]) > 1 and len(set(map(len, value))) == 1
    return all(
        isinstance(row, list) and row and _SCALARS.issuperset(map(type, row)) for row in value
    )


def _pair_named(fields: list[tuple[str, Any]], pattern: re.Pattern[str]) -> list[int]:
    for name, value in fields:
        numbers = list(value.values()) if isinstance(value, dict) else value
        is_pair = isinstance(numbers, list) and list(map(type, numbers[:3])) == [int, int]
        if is_pair and pattern.search(name):
            return list(numbers)
    return []
