"""Finds out which kind of text a page is, and reads it."""

from game.core.errors import InputError
from game.core.files.source import Source, plain_utf8
from game.core.i18n import _
from game.subjects.grid.files.boards.options import ReadOptions
from game.subjects.grid.files.boards.sheet import Sheet
from game.subjects.grid.files.boards.text.framing import framed_sheet
from game.subjects.grid.files.boards.text.layout import SEPARATORS
from game.subjects.grid.files.boards.text.lists import list_sheet
from game.subjects.grid.files.boards.text.moving_ai import is_map, map_sheet
from game.subjects.grid.files.boards.text.pyamaze import is_pyamaze, pyamaze_sheet
from game.subjects.grid.files.scenarios import is_scenario


def text_sheet(source: Source, options: ReadOptions) -> Sheet:
    page = plain_utf8(source.data)
    if is_map(page):
        return map_sheet(page)
    if is_pyamaze(page):
        return pyamaze_sheet(page)
    if is_scenario(source) and b".map" in page[:1024]:
        raise InputError(_("It is a scenario file. Give its map, and this file after --scenario."))
    # Punctuation that the user gives a meaning is a cell, and not part of a table or a list.
    cells = "".join(each for each in options.legend if each in [*SEPARATORS, "[", "{"])
    walls = options.walls if not cells else (options.walls or "") + cells
    listed = None if {"[", "{"} & set(walls or "") else list_sheet(page)
    return listed or framed_sheet(page, walls)
