"""A sheet as a board, with all that there is to say about how it was read."""

from collections.abc import Mapping
from dataclasses import dataclass

from game.core.errors import InputError
from game.core.files.source import Source
from game.core.i18n import N_, _
from game.subjects.grid.files.boards.ends import Ends, place_ends
from game.subjects.grid.files.boards.legend import OTHER, Legend, quoted_list
from game.subjects.grid.files.boards.options import Doubt, ReadOptions, Topic
from game.subjects.grid.files.boards.proposals import ENDS
from game.subjects.grid.files.boards.sheet import Sheet
from game.subjects.grid.files.boards.symbols import number_in
from game.subjects.grid.files.boards.weighing import Choice, choose_legend, doubts_about_no_path
from game.subjects.grid.model.board import WEIGHTS, Board, Cell, Marker
from game.subjects.grid.model.rules import Moves

_CHOSEN = {Marker.START: N_("start chosen at {x},{y}"), Marker.GOAL: N_("goal chosen at {x},{y}")}
_GIVEN = {Marker.START: N_("start at {x},{y}"), Marker.GOAL: N_("goal at {x},{y}")}
_MOST_SUGGESTED = 8  # symbols


@dataclass(frozen=True, eq=False)
class BoardReading:
    source: Source
    options: ReadOptions
    sheet: Sheet
    legend: Legend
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


def interpret(source: Source, sheet: Sheet, options: ReadOptions) -> BoardReading:
    """Returns a reading even if it must be refused, so that the window can show it."""
    choice = choose_legend(sheet, options)
    ends = place_ends(choice.evidence, options)
    start, goal, bomb = (
        ends.markers[Marker.START],
        ends.markers[Marker.GOAL],
        ends.markers.get(Marker.BOMB),
    )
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
    unused = [
        name
        for name in options.legend
        if name != OTHER and sheet.symbol_named(name) not in sheet.counts
    ]
    return [_("no cell has {symbols}").format(symbols=quoted_list(unused))] if unused else []


def _unknown_symbol(choice: Choice) -> InputError:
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
