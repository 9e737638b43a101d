"""Legends that a file may be meant to have, other than the usual one."""

import unicodedata
from collections.abc import Collection, Iterator, Sequence

from game.core.i18n import _
from game.subjects.grid.files.boards.evidence import DOUBT, PLENTIFUL, Evidence, border_of
from game.subjects.grid.files.boards.legend import Legend, Meaning, cost_of, quoted_list
from game.subjects.grid.files.boards.options import ReadOptions
from game.subjects.grid.files.boards.sheet import Form, Proposal, Sheet
from game.subjects.grid.files.boards.symbols import END_WORDS, FLOOR_WORDS, START_WORDS, WALL_WORDS
from game.subjects.grid.files.boards.usual import whole_number
from game.subjects.grid.model.board import FLOOR, WALL, Marker

ENDS = Marker.START, Marker.GOAL
SUREST_WALLS = "#", "█", "X", "x", "%", "-1"

# Signs that people use for each end, when it is not a letter that says so.
_END_SIGNS = {Marker.START: "oO0@^<>vVIiMmRrCcHh12", Marker.GOAL: "*$XxTtDdZz39"}
_WORDS: dict[str, Meaning] = {
    **dict.fromkeys([*WALL_WORDS, *"■⬛▇▓▒◼"], WALL),
    **dict.fromkeys([*FLOOR_WORDS, *"⬜□·"], FLOOR),
    **dict.fromkeys(START_WORDS, Marker.START),
    **dict.fromkeys(END_WORDS, Marker.GOAL),
}
_FEWEST_WEIGHTS = 4
_MOST_OPENED = 4  # symbols that are tried alone
_POST_SPACINGS = 2, 3, 4


def self_evident(sheet: Sheet, symbols: Collection[str]) -> dict[str, Meaning]:
    """Returns the meanings of those symbols that say what they are, such as the word "wall"."""
    meanings: dict[str, Meaning] = {}
    for symbol in symbols:
        if symbol.lower() in _WORDS:
            meanings[symbol] = _WORDS[symbol.lower()]
        elif len(symbol) == 1 and unicodedata.name(symbol, "").startswith("BOX DRAWINGS"):
            meanings[symbol] = WALL
    return meanings


def post_symbol(sheet: Sheet) -> str | None:
    """Returns the symbol at every corner of the rooms, in a maze that is drawn with - and |."""
    if sheet.form is not Form.DRAWING or not {"-", "|"} <= sheet.counts.keys():
        return None
    corner = sheet.codes[0, 0]
    for spacing in _POST_SPACINGS:
        posts = sheet.codes[::2, ::spacing]
        if min(posts.shape) > 1 and (posts == corner).all():
            symbol = sheet.symbols[corner]
            return symbol if symbol != " " and sheet.counts[symbol] == posts.size else None
    return None


def as_ends(sheet: Sheet, lone: Sequence[str], missing: Sequence[Marker]) -> dict[str, Meaning]:
    """Shares symbols that occur once among the ends that are missing. With too many, it can't."""
    if not 0 < len(lone) <= len(missing):
        return {}
    if len(missing) == 1:
        return {lone[0]: missing[0]}

    def lateness(symbol: str) -> tuple[int, tuple[int, ...]]:
        sign = (symbol in _END_SIGNS[Marker.GOAL]) - (symbol in _END_SIGNS[Marker.START])
        return sign, sheet.find([symbol], most=1)[0][::-1]

    if len(lone) == 1:
        is_start = lateness(lone[0])[0] < 0 and whole_number(lone[0]) is None
        return {lone[0]: Marker.START if is_start else Marker.GOAL}
    if all(whole_number(symbol) is not None for symbol in lone):
        return dict(zip(sorted(lone, key=int), ENDS, strict=True))
    return dict(zip(sorted(lone, key=lateness), ENDS, strict=True))


def is_end_sign(symbol: str, end: Meaning) -> bool:
    return isinstance(end, Marker) and symbol in _END_SIGNS.get(end, "")


def missing_ends(legend: Legend) -> list[Marker]:
    return [end for end in ENDS if end not in legend.values()]


def lone_terrain(sheet: Sheet, legend: Legend) -> list[str]:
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


def lone_wall(usual: Evidence, options: ReadOptions) -> Proposal | None:
    """Proposes that a sign such as X is an end, if it occurs once among walls of another symbol."""
    sheet, walls = usual.sheet, usual.symbols_for(WALL)
    for symbol in walls[1:] if sheet.legend is None else ():
        end = Marker.START if symbol == "@" else Marker.GOAL
        if symbol in "Xx*@" and sheet.counts[symbol] == 1 and end not in options.markers:
            text = _("A symbol that appears only once may be the start or the goal: {symbols}.")
            changes: Legend = dict.fromkeys(usual.symbols_for(end), FLOOR) | {symbol: end}
            return Proposal(changes, text.format(symbols=quoted_list([symbol])))
    return None


def openings(usual: Evidence) -> Iterator[Legend]:
    """Yields legends that open the walls which other people use as floor, such as 1, - and |."""
    sheet, walls = usual.sheet, usual.symbols_for(WALL)
    if sheet.legend is not None:
        return
    if walls == ["1"] and "0" in sheet.counts:
        yield {"1": FLOOR, "0": WALL}
        return
    sure = [each for each in SUREST_WALLS if each in walls][:1]
    sure += self_evident(sheet, walls)
    if usual.is_walled:
        sure += sheet.counts_in(border_of(sheet.codes))
    if unsure := [each for each in walls if each not in sure]:
        yield from ({each: FLOOR} for each in unsure[:_MOST_OPENED] if len(unsure) > 1)
        yield dict.fromkeys(unsure, FLOOR)


def rivals(sheet: Sheet, legend: Legend) -> Iterator[Proposal]:
    """Yields other readings of a file that the usual legend reads in full."""
    yield from sheet.proposals
    terrain = [symbol for symbol in sheet.counts if not isinstance(legend[symbol], Marker)]
    if _is_weighted(sheet, legend):
        return
    ends: Legend = {}
    if sheet.form is not Form.PICTURE:
        ends = as_ends(sheet, lone_terrain(sheet, legend), missing_ends(legend))
    has_weights = any(cost_of(legend[each]) > FLOOR for each in terrain if each not in ends)
    if ends and not (has_weights and any(whole_number(each) is not None for each in ends)):
        text = _("A symbol that appears only once may be the start or the goal: {symbols}.")
        yield Proposal(ends, text.format(symbols=quoted_list(ends)))
    terrain = [symbol for symbol in terrain if symbol not in ends]
    for walls in _other_walls(sheet, legend, terrain):
        changes = {symbol: WALL if symbol in walls else FLOOR for symbol in terrain}
        are_other_walls = any((legend[each] == WALL) != (each in walls) for each in terrain)
        if 0 < len(walls) < len(terrain) and are_other_walls:
            text = _("It is also possible that {symbols} means a wall.").format(
                symbols=quoted_list(walls)
            )
            frees_zeros = (legend.get("0"), changes.get("0")) == (WALL, FLOOR)
            yield Proposal(
                {**changes, **ends}, text, _points_for_zeros(sheet) if frees_zeros else 0
            )


def _is_weighted(sheet: Sheet, legend: Legend) -> bool:
    """Says whether many different numbers are spread over the board, as only weights are."""
    weights = [symbol for symbol in sheet.counts if cost_of(legend[symbol]) > FLOOR]
    spread = sum(map(sheet.share, weights[1:]))  # the commonest may be a wall
    return len(weights) >= _FEWEST_WEIGHTS and spread >= 0.1


def _points_for_zeros(sheet: Sheet) -> int:
    """Returns the evidence that 0 is floor, in a board whose other numbers make it a wall."""
    is_commonest = next(iter(sheet.counts)) == "0"
    is_nearly_bits = sheet.share("0") + sheet.share("1") > 0.9 and sheet.share("1") >= PLENTIFUL
    border = border_of(sheet.codes)
    is_outer_wall = sheet.counts_in(border).get("0", 0) > 0.75 * len(border)
    if not is_commonest:
        return 0
    return 2 * DOUBT if is_nearly_bits and not is_outer_wall else DOUBT


def _other_walls(sheet: Sheet, legend: Legend, terrain: list[str]) -> Iterator[list[str]]:
    usual = [symbol for symbol in terrain if legend[symbol] == WALL]
    if sheet.form is Form.PICTURE:
        yield [symbol for symbol in terrain if symbol not in usual]
        return
    if min(sheet.codes.shape) > 2:
        border = border_of(sheet.codes)
        counts = sheet.counts_in(border)
        ring = [each for each in terrain if counts.get(each, 0) >= PLENTIFUL * len(border)]
        # Nobody draws walls as spaces, nor as dots beside a symbol that is known as a wall.
        if " " not in ring and not (usual and "." in ring):
            yield [each for each in terrain if each in ring or each in usual]
    if " " in terrain or "." in terrain:
        blank = " " if " " in terrain else "."
        if not usual:
            yield [symbol for symbol in terrain if symbol != blank]
    if all(whole_number(symbol) is not None for symbol in usual):
        numbers = [symbol for symbol in terrain if whole_number(symbol) is not None]
        if len(usual) == 1 and len(numbers) > 1:
            others = [symbol for symbol in numbers if symbol not in usual]
            yield others[:1]
            yield others
