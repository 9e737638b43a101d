"""Legends that a file may be meant to have, other than the usual one."""

import unicodedata
from collections.abc import Collection, Iterator, Sequence

from game.core.i18n import _
from game.subjects.grid.files.boards.evidence import DOUBT, PLENTIFUL, SheetEvidence
from game.subjects.grid.files.boards.legend import (
    CELL_WORDS,
    Meaning,
    Meanings,
    cost_of,
    quoted_list,
)
from game.subjects.grid.files.boards.options import ReadOptions
from game.subjects.grid.files.boards.sheet import Medium, Proposal, Sheet
from game.subjects.grid.files.boards.usual import whole_number
from game.subjects.grid.model.board import FLOOR, WALL, Marker

ENDS = Marker.START, Marker.GOAL
SUREST_WALLS = "#", "█", "X", "x", "%", "-1"

# Signs that people use for each end, when it is not a letter that says so.
END_SIGNS = {Marker.START: "oO0@^<>vVIiMmRrCcHh12", Marker.GOAL: "*$XxTtDdZz39"}
_FEWEST_WEIGHTS = 4
_MOST_OPENED = 4  # symbols that are tried alone
_POST_SPACINGS = 2, 3, 4


def self_evident(symbols: Collection[str]) -> dict[str, Meaning]:
    """Returns the meanings of those symbols that say what they are, such as the word "wall"."""
    meanings: dict[str, Meaning] = {}
    for symbol in symbols:
        if symbol.lower() in CELL_WORDS:
            meanings[symbol] = CELL_WORDS[symbol.lower()]
        elif len(symbol) == 1 and unicodedata.name(symbol, "").startswith("BOX DRAWINGS"):
            meanings[symbol] = WALL
    return meanings


def post_symbol(sheet: Sheet) -> str | None:
    """Returns the symbol at every corner of the rooms, in a maze that is drawn with - and |."""
    if sheet.form is not Medium.DRAWING or not {"-", "|"} <= sheet.counts.keys():
        return None
    corner = sheet.codes[0, 0]
    for spacing in _POST_SPACINGS:
        posts = sheet.codes[::2, ::spacing]
        if min(posts.shape) > 1 and (posts == corner).all():
            symbol = sheet.symbols[corner]
            return symbol if symbol != " " and sheet.counts[symbol] == posts.size else None
    return None


def as_ends(sheet: Sheet, lone: Sequence[str], missing: Sequence[Marker]) -> dict[str, Marker]:
    """Shares symbols that occur once among the ends that are missing. With too many, it can't."""
    if not 0 < len(lone) <= len(missing):
        return {}
    if len(missing) == 1:
        return {lone[0]: missing[0]}

    def lateness(symbol: str) -> tuple[int, tuple[int, ...]]:
        sign = (symbol in END_SIGNS[Marker.GOAL]) - (symbol in END_SIGNS[Marker.START])
        return sign, sheet.find([symbol], most=1)[0][::-1]

    if len(lone) == 1:
        is_start = lateness(lone[0])[0] < 0 and whole_number(lone[0]) is None
        return {lone[0]: Marker.START if is_start else Marker.GOAL}
    are_numbers = all(whole_number(symbol) is not None for symbol in lone)
    return dict(zip(sorted(lone, key=int if are_numbers else lateness), ENDS, strict=True))


def missing_ends(legend: Meanings) -> list[Marker]:
    return [end for end in ENDS if end not in legend.values()]


def lone_terrain(sheet: Sheet, legend: Meanings) -> list[str]:
    """Returns the symbols that occur once and are read as terrain, but may be meant as ends."""
    walls = [symbol for symbol in sheet.counts if legend.get(symbol, WALL) == WALL]
    return [
        symbol
        for symbol, count in sheet.counts.items()
        if count == 1
        and not isinstance(legend.get(symbol, Marker.START), Marker)
        and (legend[symbol] != FLOOR or symbol.isdecimal())
        and symbol not in "+-|█"
        and walls[:1] != [symbol]  # the only wall of a small board
    ]


def lone_wall(usual: SheetEvidence, options: ReadOptions) -> Proposal | None:
    """Proposes that a sign such as X is an end, if it occurs once among walls of another symbol."""
    sheet, walls = usual.sheet, usual.symbols_for(WALL)
    for symbol in walls[1:] if sheet.legend is None else ():
        end = Marker.START if symbol == "@" else Marker.GOAL
        if symbol in "Xx*@" and sheet.counts[symbol] == 1 and end not in options.markers:
            changes: Meanings = dict.fromkeys(usual.symbols_for(end), FLOOR) | {symbol: end}
            return Proposal(changes, _may_be_ends([symbol]))
    return None


def openings(usual: SheetEvidence) -> Iterator[Meanings]:
    """Yields legends that open the walls which other people use as floor, such as 1, - and |."""
    sheet, walls = usual.sheet, usual.symbols_for(WALL)
    if sheet.legend is not None:
        return
    if walls == ["1"] and "0" in sheet.counts:
        yield {"1": FLOOR, "0": WALL}
        return
    sure = [each for each in SUREST_WALLS if each in walls][:1]
    sure += self_evident(walls)
    if usual.is_walled:
        sure += sheet.border_counts
    if unsure := [each for each in walls if each not in sure]:
        yield from ({each: FLOOR} for each in unsure[:_MOST_OPENED] if len(unsure) > 1)
        yield dict.fromkeys(unsure, FLOOR)


def rivals(sheet: Sheet, legend: Meanings) -> Iterator[Proposal]:
    """Yields other readings of a file that the usual legend reads in full."""
    yield from sheet.proposals
    terrain = [symbol for symbol in sheet.counts if not isinstance(legend[symbol], Marker)]
    if _is_weighted(sheet, legend):
        return
    ends: Meanings = {}
    if sheet.form is not Medium.PICTURE:
        ends = as_ends(sheet, lone_terrain(sheet, legend), missing_ends(legend))
    has_weights = any(cost_of(legend[each]) > FLOOR for each in terrain if each not in ends)
    if ends and not (has_weights and any(whole_number(each) is not None for each in ends)):
        yield Proposal(ends, _may_be_ends(ends))
    terrain = [symbol for symbol in terrain if symbol not in ends]
    for walls in _other_walls(sheet, legend, terrain):
        changes = {symbol: WALL if symbol in walls else FLOOR for symbol in terrain}
        are_other_walls = any((legend[each] == WALL) != (each in walls) for each in terrain)
        if 0 < len(walls) < len(terrain) and are_other_walls:
            frees_zeros = (legend.get("0"), changes.get("0")) == (WALL, FLOOR)
            points = _points_for_zeros(sheet) if frees_zeros else 0
            yield Proposal({**changes, **ends}, may_be_walls(walls), points)


def may_be_walls(symbols: Collection[str]) -> str:
    text = _("It is also possible that {symbols} means a wall.")
    return text.format(symbols=quoted_list(symbols))


def _may_be_ends(symbols: Collection[str]) -> str:
    text = _("A symbol that appears only once may be the start or the goal: {symbols}.")
    return text.format(symbols=quoted_list(symbols))


def _is_weighted(sheet: Sheet, legend: Meanings) -> bool:
    """Says whether many different numbers are spread over the board, as only weights are."""
    weights = [symbol for symbol in sheet.counts if cost_of(legend[symbol]) > FLOOR]
    spread = sum(map(sheet.share, weights[1:]))  # the commonest may be a wall
    return len(weights) >= _FEWEST_WEIGHTS and spread >= 0.1


def _points_for_zeros(sheet: Sheet) -> int:
    """Returns the evidence that 0 is floor, in a board whose other numbers make it a wall."""
    if next(iter(sheet.counts)) != "0":  # the commonest
        return 0
    is_nearly_bits = sheet.share("0") + sheet.share("1") > 0.9 and sheet.share("1") >= PLENTIFUL
    return 2 * DOUBT if is_nearly_bits and sheet.border_share("0") <= 0.75 else DOUBT


def _other_walls(sheet: Sheet, legend: Meanings, terrain: list[str]) -> Iterator[list[str]]:
    usual = [symbol for symbol in terrain if legend[symbol] == WALL]
    if sheet.form is Medium.PICTURE:
        yield [symbol for symbol in terrain if symbol not in usual]
        return
    if min(sheet.codes.shape) > 2:
        ring = [each for each in terrain if sheet.border_share(each) >= PLENTIFUL]
        # Nobody draws walls as spaces, nor as dots beside a symbol that is known as a wall.
        if " " not in ring and not (usual and "." in ring):
            yield [each for each in terrain if each in ring or each in usual]
    if not usual and (blank := " " if " " in terrain else ".") in terrain:
        yield [symbol for symbol in terrain if symbol != blank]
    numbers = [symbol for symbol in terrain if whole_number(symbol) is not None]
    if len(usual) == 1 and usual[0] in numbers and len(numbers) > 1:
        numbers.remove(usual[0])
        yield from (numbers[:1], numbers)
