"""The entry point for reading a board. The format is detected from the content."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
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
from game.core.i18n import N_, _
from game.subjects.grid.files.boards.ends import Ends
from game.subjects.grid.files.boards.legend import OTHER, Meanings, number_in, quoted_list
from game.subjects.grid.files.boards.options import Doubt, ReadOptions, Topic
from game.subjects.grid.files.boards.pictures import robot
from game.subjects.grid.files.boards.proposals import ENDS
from game.subjects.grid.files.boards.sheet import Medium, Sheet
from game.subjects.grid.files.boards.weighing import (
    ChosenLegend,
    choose_legend,
    doubts_about_no_path,
)
from game.subjects.grid.model.board import WEIGHTS, Board, Cell, Marker
from game.subjects.grid.model.rules import Moves

_NETPBM_GAP = rb"(?:\s|#[^\n\r]*+)++"
# Each group has the name by which the platform knows its format.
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
_CHOSEN = {Marker.START: N_("start chosen at {x},{y}"), Marker.GOAL: N_("goal chosen at {x},{y}")}
_GIVEN = {Marker.START: N_("start at {x},{y}"), Marker.GOAL: N_("goal at {x},{y}")}
_MOST_SUGGESTED = 8  # symbols


@dataclass(frozen=True, eq=False)
class BoardReading:
    source: Source
    options: ReadOptions
    sheet: Sheet
    legend: Meanings
    board: Board
    about: str  # how the file was understood
    chosen: tuple[Marker, ...]  # the markers that the file did not place
    doubts: list[Doubt]
    unknown: list[str]  # symbols that the user must explain
    have_room: bool  # for a start and a goal
    refusal: str | None  # why it can't be used without asking the user

    @property
    def moves(self) -> Moves | None:
        """Returns the moves that the format assumes."""
        return self.sheet.moves

    @property
    def warnings(self) -> list[str]:
        return [doubt.warning for doubt in self.doubts]

    @property
    def note(self) -> str:
        return self.note_with(self.options.markers)

    def note_with(self, given: Mapping[Marker, Cell]) -> str:
        """Says how the file was understood, and where the markers that it lacked are."""
        parts = [self.about]
        for marker in self.chosen:
            text = (_GIVEN if marker in given else _CHOSEN)[marker]
            x, y = given.get(marker, self.board.markers[marker])
            parts.append(_(text).format(x=x, y=y))
        return ", ".join(parts)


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
        _check(sheet, options)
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
        from game.subjects.grid.files.boards.levels import parsing, tiled

        return tiled.tiled_sheet(parsing.parse_map(source.data), source, options.layer)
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


def _check(sheet: Sheet, options: ReadOptions) -> None:
    # Different characters are all decoded alike, so no legend could tell them apart.
    for cell in sheet.find([each for each in sheet.symbols if UNDECODED in each], most=1):
        raise sheet.refusal(cell, _("this character can’t be read. Save the file as UTF-8."))
    if sheet.form is Medium.PICTURE and options.walls is not None:
        raise InputError(_("--walls is for text, and this is a picture. Use --legend."))
    if sheet.form is not Medium.PICTURE and options.cell_pixels is not None:
        raise InputError(_("--cell is for a picture, and this isn’t one. Leave it out."))
    if sheet.form is not Medium.LEVEL and options.layer is not None:
        raise InputError(_("--layer is for a Tiled or LDtk level. Leave it out."))


def interpret(source: Source, sheet: Sheet, options: ReadOptions) -> BoardReading:
    """Returns a reading even if it must be refused, so that the window can show it."""
    choice = choose_legend(sheet, options)
    ends = Ends(choice.evidence, options)
    (start, goal), bomb = map(ends.markers.__getitem__, ENDS), ends.markers.get(Marker.BOMB)
    if any(doubt.topic is Topic.LEGEND for doubt in choice.doubts) and not ends.refusal:
        ends.doubts.clear()  # they depend on a legend that is itself in doubt
    doubts = [*_open_doubts(sheet, options, ends), *choice.doubts, *ends.doubts]
    if options.needs_ends and not (doubts or choice.unknown):
        doubts += doubts_about_no_path(choice, options, start, goal)
    size = _(sheet.kind).format(width=sheet.width, height=sheet.height)
    notes = [size, *sheet.notes, *choice.notes, *_unused_entries(sheet, options), *ends.notes]
    refusal = _unknown_symbol(choice) if choice.unknown else ends.refusal
    return BoardReading(
        source,
        options,
        sheet,
        choice.evidence.legend,
        Board(sheet.width, sheet.height, choice.evidence.terrain.tobytes(), start, goal, bomb),
        f"{source.name}: {', '.join(notes)}",
        tuple(ends.chosen),
        doubts,
        choice.unknown,
        ends.have_room,
        f"{source.name}: {refusal}" if refusal else None,
    )


def _open_doubts(sheet: Sheet, options: ReadOptions, ends: Ends) -> list[Doubt]:
    """Returns the format's own doubts, without those that the file or the user has settled."""
    is_settled = {
        Topic.SHAPE: options.names_symbols or not ends.chosen,
        Topic.LEGEND: options.names_symbols,
        Topic.ENDS: not options.needs_ends or options.markers.keys() >= set(ENDS),
    }
    return [
        doubt
        for doubt in sheet.doubts
        if not is_settled.get(doubt.topic)
        and options.legend.keys().isdisjoint(doubt.symbols)
        and not (doubt.other and options.markers.keys() >= doubt.other.markers.keys() > set())
    ]


def _unused_entries(sheet: Sheet, options: ReadOptions) -> list[str]:
    """Returns a note if the legend names symbols that the file lacks, as a typing error does."""
    named = (name for name in options.legend if name != OTHER)
    unused = [name for name in named if sheet.symbol_named(name) not in sheet.counts]
    return [_("no cell has {symbols}").format(symbols=quoted_list(unused))] if unused else []


def _unknown_symbol(choice: ChosenLegend) -> InputError:
    sheet, legend = choice.evidence.sheet, choice.evidence.legend
    (cell,) = sheet.find(choice.unknown, most=1)
    symbol = sheet.symbol_at(cell)
    if number_in(symbol) is None:
        cause = _("unknown symbol {symbol!r}. Say what it means, such as with {flags}")
    else:
        cause = _(
            "{symbol!r} can’t be a weight. Use a whole number up to {most}, "
            "or say what it means, such as with {flags}"
        )
    suggested = {each: legend[each] for each in [symbol, *choice.unknown][:_MOST_SUGGESTED]}
    flags = ReadOptions(legend=suggested).flags
    return sheet.refusal(cell, cause.format(symbol=symbol, most=WEIGHTS[-1], flags=flags))
