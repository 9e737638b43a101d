"""The entry point for reading a board. The format is detected from the content."""

import re
from functools import reduce

from game.core.errors import InputError
from game.core.files.source import (
    UNDECODED,
    Source,
    check_length,
    errors_prefixed_with,
    opening,
    plain_utf8,
)
from game.core.i18n import _
from game.subjects.grid.files.boards.options import ReadOptions
from game.subjects.grid.files.boards.pictures import robot
from game.subjects.grid.files.boards.reading import BoardReading, interpret
from game.subjects.grid.files.boards.sheet import Form, Sheet

_NETPBM_GAP = rb"(?:\s|#[^\n\r]*+)++"
# Each group has Pillow's name for its format.
_PICTURE = re.compile(
    rb"(?P<PNG>\x89PNG)|(?P<GIF>GIF8[79]a)|(?P<JPEG>\xff\xd8\xff)|(?P<BMP>BM.{13}\0\0\0)"
    rb"|(?P<PPM>P[1-6](?=\s)" + _NETPBM_GAP + rb"[0-9]+" + _NETPBM_GAP + rb"[0-9]+\s)",
    re.DOTALL,
)
_LONGEST_HEADER = 1 << 16
_OPENING_FENCE = re.compile(rb"(\s{0,999})```\w{0,99}")
_CLOSING_FENCE = re.compile(rb"```\s*\Z")
_XML = re.compile(r"\s*<(?:\?xml|!--|!DOCTYPE|map[\s>])")
_JSON_OBJECT = re.compile(r"""\s*\{\s*(?:"[^"\n]*"|'[^'\n]*')\s*:""")


def read_board(source: Source, options: ReadOptions | None = None) -> BoardReading:
    """Reads a board in any format. The note, and any error, begins with the source's name."""
    reading = try_reading(source, options or ReadOptions())
    if reading.refusal:
        raise InputError(reading.refusal)
    return reading


def try_reading(source: Source, options: ReadOptions) -> BoardReading:
    """Reads a board, and returns even a reading whose `refusal` only the user can answer."""
    with errors_prefixed_with(source.name):
        check_length(len(source.data))
        sheet = _sheet(_unfenced(source), options)
        _check_decoded(sheet)
        _check_options(sheet, options)
        return interpret(source, sheet, options)


def _unfenced(source: Source) -> Source:
    """Removes a Markdown code fence from around the text. The lines keep their numbers."""
    page = plain_utf8(source.data) if opening(source.data).lstrip().startswith("```") else b""
    first = _OPENING_FENCE.match(page)
    last = first and _CLOSING_FENCE.search(page, max(first.end(), len(page) - 999))
    if not (first and last):
        return source
    return source._replace(data=first[1] + memoryview(page)[first.end() : last.start()])


def _sheet(source: Source, options: ReadOptions) -> Sheet:
    """Each format is imported only when it is needed, to keep the launch short."""
    if _PICTURE.match(source.data, 0, _LONGEST_HEADER):
        occupancy, doubts = robot.occupancy_beside(source)
        return reduce(Sheet.doubting, doubts, _picture(source.data, options, occupancy))
    if _XML.match(start := opening(source.data)):
        from game.subjects.grid.files.boards.levels import tiled, tmx

        return tiled.tiled_sheet(tmx.parse_map(source.data), source, options.layer)
    if _JSON_OBJECT.match(start):
        from game.subjects.grid.files.boards.levels.json_object import json_sheet

        return json_sheet(source, options.layer)
    if robot.describes_a_map(source.data):
        occupancy = robot.read_occupancy(source.data)
        return _picture(robot.picture_named(source, occupancy), options, occupancy)
    from game.subjects.grid.files.boards.text.page import text_sheet

    return text_sheet(source, options)


def _picture(data: bytes, options: ReadOptions, occupancy: robot.Occupancy | None) -> Sheet:
    from game.subjects.grid.files.boards.pictures.picture import picture_sheet

    header = _PICTURE.match(data, 0, _LONGEST_HEADER)
    file_format = str(header.lastgroup) if header else "PNG"  # which is then refused as damaged
    return picture_sheet(data, file_format, options.cell_pixels, occupancy)


def _check_decoded(sheet: Sheet) -> None:
    """Different characters are all decoded alike, so no legend could tell them apart."""
    for cell in sheet.find([each for each in sheet.symbols if UNDECODED in each], most=1):
        raise sheet.refusal(cell, _("this character can’t be read. Save the file as UTF-8."))


def _check_options(sheet: Sheet, options: ReadOptions) -> None:
    if sheet.form is Form.PICTURE and options.walls is not None:
        raise InputError(_("--walls is for text, and this is a picture. Use --legend."))
    if sheet.form is not Form.PICTURE and options.cell_pixels is not None:
        raise InputError(_("--cell is for a picture, and this isn’t one. Leave it out."))
    if sheet.form is not Form.LEVEL and options.layer is not None:
        raise InputError(_("--layer is for a Tiled or LDtk level. Leave it out."))
