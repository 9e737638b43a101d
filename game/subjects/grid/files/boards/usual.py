"""The documented meanings of symbols. For digits and dots, they depend on what else is there."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from game.core.i18n import _
from game.subjects.grid.files.boards.legend import (
    MARGIN,
    OTHER,
    PADDING,
    Meaning,
    Meanings,
    cost_of,
    symbol_of,
)
from game.subjects.grid.files.boards.options import ReadOptions
from game.subjects.grid.files.boards.sheet import Medium, Sheet
from game.subjects.grid.model.board import FLOOR, WALL, WEIGHTS, Marker

WALLS = "#%Xx@*█+-|"
FLOORS = ". _"
MARKERS = {
    **dict.fromkeys("SsAaPp", Marker.START),
    **dict.fromkeys("EeGgFfBb", Marker.GOAL),
    "!": Marker.BOMB,
}
_CAPSULES_AND_GHOSTS = "oOGg1234"  # Berkeley's layouts may number their ghosts
KNOWN = frozenset([*WALLS, *FLOORS, *MARKERS, *"0123456789"])


@dataclass
class UsualLegend:
    """The meaning of each symbol, and notes on it. A symbol keeps the first meaning it is given."""

    counts: dict[str, int]
    meanings: dict[str, Meaning] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def undefined(self) -> list[str]:
        return [symbol for symbol in self.counts if symbol not in self.meanings]

    def define(self, symbols: Iterable[str], meaning: Meaning) -> None:
        for symbol in self.counts.keys() & symbols:
            self.meanings.setdefault(symbol, meaning)


def usual_legend(sheet: Sheet, options: ReadOptions) -> UsualLegend:
    """Returns what the user has named, and then what the format or the rules say of the rest."""
    legend = UsualLegend(sheet.counts)
    for name, meaning in options.legend.items():
        legend.define([sheet.symbol_named(name)], meaning)
    named = dict(legend.meanings)
    if sheet.padding:
        # The spaces at the end of a row are often missing.
        legend.meanings[PADDING] = WALL if named.get(" ") == WALL else FLOOR
        legend.notes += [_("short rows filled with floor")] * (named.get(" ") != WALL)
    legend.define([MARGIN], WALL if named.get(" ") == WALL else FLOOR)
    if options.walls is not None:
        legend.define(_named_walls(options.walls, sheet), WALL)
        legend.notes.append(_("walls are {symbols!r}").format(symbols=options.walls))
    if sheet.legend is None:
        _define_text(legend, options)
    elif options.walls is not None:
        legend.define(legend.undefined, FLOOR)
    else:
        for symbol, meaning in sheet.legend.items():
            legend.define([symbol], meaning)
    _overrule(legend, named, options.legend.get(OTHER))
    return legend


def _overrule(legend: UsualLegend, named: Meanings, other: Meaning | None) -> None:
    """Changes what the user's entries imply for the symbols that they do not name."""
    for symbol, meaning in legend.meanings.items():
        if symbol not in named and isinstance(meaning, Marker) and meaning in named.values():
            legend.meanings[symbol] = FLOOR  # the user has named another symbol for this marker
    if other is not None:
        for symbol, count in legend.counts.items():
            is_end = count == 1 and isinstance(legend.meanings.get(symbol), Marker)
            if symbol not in named and not is_end:
                legend.meanings[symbol] = other


def whole_number(symbol: str) -> int | None:
    digits = symbol.removeprefix("-")
    return int(symbol) if digits.isascii() and digits.isdecimal() else None


def _named_walls(walls: str, sheet: Sheet) -> Collection[str]:
    """Returns the symbols that --walls names. In a table, these are whole values."""
    if sheet.form is not Medium.DRAWING:
        if walls in sheet.counts:
            return [walls]
        if len(values := walls.split(",")) > 1:
            return [symbol_of(value) for value in values if value]
    return walls


def _define_text(legend: UsualLegend, options: ReadOptions) -> None:
    are_named = options.walls is not None
    if not are_named:
        legend.define(WALLS, WALL)
    if legend.meanings.get("%") == WALL and {"P", "p"}.intersection(legend.undefined):
        _define_pac_man(legend)
    for symbol, marker in MARKERS.items():
        legend.define(symbol, marker)
    # A number that the legend has made a wall, floor or a marker is not a weight.
    taken = [symbol for symbol, meaning in options.legend.items() if cost_of(meaning) <= FLOOR]
    _define_numbers(legend, are_named, taken)
    floors = [each for each in legend.undefined if len(each) == 1] if are_named else FLOORS
    legend.define(floors, FLOOR)


def _define_pac_man(legend: UsualLegend) -> None:
    legend.notes.append(_("Pac-Man layout"))
    legend.define(_CAPSULES_AND_GHOSTS, FLOOR)
    has_goal = any(MARKERS.get(symbol) is Marker.GOAL for symbol in legend.undefined)
    if legend.counts.get(".") == 1 and not has_goal:
        legend.define(".", Marker.GOAL)


def _define_numbers(legend: UsualLegend, walls_are_named: bool, taken: Collection[str]) -> None:
    counts = legend.counts
    values = {
        symbol: value
        for symbol in counts
        if (value := whole_number(symbol)) is not None and value < WEIGHTS.stop
    }
    numerals = values.keys() - taken
    has_floor = any(each in counts and each not in taken for each in ["0", *FLOORS, MARGIN])
    has_floor |= legend.meanings.get("0") == FLOOR
    has_letters = any(end in legend.meanings.values() for end in (Marker.START, Marker.GOAL))
    is_lone_pair = all(counts.get(each) == 1 and each in legend.undefined for each in "23")
    if has_floor and is_lone_pair and not has_letters and {"2", "3"} < values.keys() <= set("0123"):
        legend.define("2", Marker.START)
        legend.define("3", Marker.GOAL)
        legend.notes.append(_("2 is the start and 3 the goal"))
        numerals -= {"2", "3"}

    undefined = numerals.intersection(legend.undefined)
    if walls_are_named:
        legend.define("0", FLOOR)
    elif has_floor and numerals <= {"0", "1"}:
        legend.define("0", FLOOR)
        legend.define("1", WALL)
        if "1" in undefined:
            legend.notes.append(_("1 is wall"))
    elif any(values[numeral] <= 0 for numeral in undefined):
        legend.notes.append(_("numbers are weights, and 0 or less is wall"))
    elif undefined:
        legend.notes.append(_("numbers are weights"))
    for numeral in numerals:
        legend.define([numeral], max(WALL, values[numeral]))
