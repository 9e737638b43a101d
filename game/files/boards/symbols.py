"""What a sheet's symbols mean. For digits and dots, that depends on what else is there."""

from dataclasses import dataclass, field

from game.algorithms.grid.board import FLOOR, WALL, WEIGHTS, Cell, Marker
from game.errors import InputError
from game.files.boards.cells import NEGATIVE, NO_SYMBOL, NO_WEIGHT, VALUES
from game.files.boards.draft import BoardDraft
from game.files.boards.sheet import PADDING, Sheet
from game.i18n import N_, _

_WALLS = "#%Xx@*█+-|"
_FLOORS = ". _"
_MARKERS = {
    **dict.fromkeys("SsAaPp", Marker.START),
    **dict.fromkeys("EeGgFfBb", Marker.GOAL),
    "!": Marker.BOMB,
}
_CAPSULES_AND_GHOSTS = "oOGg1234"  # Berkeley's layouts may number their ghosts
KNOWN = frozenset([*_WALLS, *_FLOORS, *_MARKERS, *"0123456789"])

_SECOND_MARKER = {
    Marker.START: N_("a second start, {symbol!r}. Keep one, or name the walls with --walls."),
    Marker.GOAL: N_("a second goal, {symbol!r}. Keep one, or name the walls with --walls."),
    Marker.BOMB: N_("a second bomb, {symbol!r}. Keep one, or name the walls with --walls."),
}
_UNKNOWN = N_(
    "unknown symbol {symbol!r}. Use # for a wall, . for floor, 2 to 9 for weights, S for the "
    "start, E for the goal and ! for a bomb, or name the walls with --walls."
)
_UNREADABLE = {
    NO_WEIGHT: N_("{symbol!r} can’t be a weight. Use a whole number up to {most}."),
    NO_SYMBOL: N_("unknown symbol {symbol!r}. Put one symbol or one number in each cell."),
}


@dataclass
class _Legend:
    """The meaning of each symbol. A symbol keeps the first meaning that it is given."""

    census: dict[str, int]
    meanings: dict[str, int | Marker] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def undefined(self) -> list[str]:
        return [symbol for symbol in self.census if symbol not in self.meanings]

    def define(self, symbols: str, meaning: int | Marker) -> None:
        for symbol in self.census.keys() & symbols:
            self.meanings.setdefault(symbol, meaning)

    def symbols_for(self, marker: Marker) -> list[str]:
        return [symbol for symbol, meaning in self.meanings.items() if meaning is marker]


def interpret(sheet: Sheet, walls: str | None) -> BoardDraft:
    legend = _legend(sheet.census(), walls)
    for cell in sheet.find(legend.undefined, most=1):
        cause = _UNREADABLE.get(chr(sheet.codes[cell.y, cell.x]), _UNKNOWN)
        raise _refusal(sheet, cell, cause)
    markers = {}
    for marker in Marker:
        match sheet.find(legend.symbols_for(marker), most=2):
            case [cell]:
                markers[marker] = cell
            case [_first, second]:
                raise _refusal(sheet, second, _SECOND_MARKER[marker])
    costs = {
        symbol: FLOOR if isinstance(meaning, Marker) else meaning
        for symbol, meaning in legend.meanings.items()
    }
    return BoardDraft(sheet.translated(costs), markers, sheet.kind, sheet.notes + legend.notes)


def _legend(census: dict[str, int], walls: str | None) -> _Legend:
    legend = _Legend(census)
    if PADDING in census:
        legend.define(PADDING, FLOOR)
        legend.notes.append(_("short rows filled with floor"))
    legend.define(_WALLS if walls is None else walls, WALL)
    if walls is not None:
        legend.notes.append(_("walls are {symbols!r}").format(symbols=walls))
    if legend.meanings.get("%") == WALL and {"P", "p"}.intersection(legend.undefined):
        _define_pac_man(legend)
    for symbol, marker in _MARKERS.items():
        legend.define(symbol, marker)
    _define_numbers(legend, walls_are_named=walls is not None)
    others = "".join(symbol for symbol in legend.undefined if symbol not in _UNREADABLE)
    legend.define(_FLOORS if walls is None else others, FLOOR)
    return legend


def _define_pac_man(legend: _Legend) -> None:
    legend.notes.append(_("Pac-Man layout"))
    legend.define(_CAPSULES_AND_GHOSTS, FLOOR)
    has_goal = any(_MARKERS.get(symbol) is Marker.GOAL for symbol in legend.undefined)
    if legend.census.get(".") == 1 and not has_goal:
        legend.define(".", Marker.GOAL)


def _define_numbers(legend: _Legend, walls_are_named: bool) -> None:
    census = legend.census
    numerals = census.keys() & VALUES.keys()
    has_floor = not census.keys().isdisjoint("0" + _FLOORS)
    has_letters = legend.symbols_for(Marker.START) or legend.symbols_for(Marker.GOAL)
    is_lone_pair = all(census.get(each) == 1 and each in legend.undefined for each in "23")
    if has_floor and is_lone_pair and not has_letters and {"2", "3"} < numerals <= set("0123"):
        legend.define("2", Marker.START)
        legend.define("3", Marker.GOAL)
        legend.notes.append(_("2 is the start and 3 the goal"))
        numerals -= {"2", "3"}

    if walls_are_named:
        legend.define("0", FLOOR)
    elif has_floor and numerals <= {"0", "1"}:
        legend.define("0", FLOOR)
        legend.define("1", WALL)
        if numerals and legend.meanings.get("1") != FLOOR:
            legend.notes.append(_("1 is wall"))
    elif numerals & {"0", NEGATIVE}:
        legend.notes.append(_("numbers are weights, and 0 or less is wall"))
    elif numerals.intersection(legend.undefined):
        legend.notes.append(_("numbers are weights"))
    for numeral in numerals:
        legend.define(numeral, max(WALL, VALUES[numeral]))


def _refusal(sheet: Sheet, cell: Cell, cause: str) -> InputError:
    return sheet.refusal(cell, _(cause).format(symbol=sheet.written(cell)[:30], most=WEIGHTS[-1]))
