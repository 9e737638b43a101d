"""Chooses a sheet's legend.

The usual legend stands wherever it can be right, and evidence for another one is only a doubt.
Evidence decides for symbols that have no usual meaning, or whose usual meaning can't be meant.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from game.core.i18n import _
from game.subjects.grid.files.boards import proposals
from game.subjects.grid.files.boards.evidence import CLEAR, DOUBT, PLENTIFUL, SheetEvidence
from game.subjects.grid.files.boards.legend import Meaning, Meanings, legend_text, quoted_list
from game.subjects.grid.files.boards.options import Doubt, ReadOptions, Topic
from game.subjects.grid.files.boards.sheet import Medium, Proposal, Sheet
from game.subjects.grid.files.boards.usual import usual_legend, whole_number
from game.subjects.grid.model.board import FLOOR, WALL, Cell, Marker

_FEWEST_CELLS = 9  # in which there is any evidence
_SMALLEST_LEVEL = 60  # cells
_MOST_GUESSED = 3  # symbols, since every way of reading them is tried
_MOST_MARKERS, _MOST_MARKER_SHARE = 4, 0.08  # a letter that is commoner than both is terrain
_MOST_SYMBOLS_DOUBTED = 200
_LETTERS_FOR_WALL = "W", "w"


class ChosenLegend(NamedTuple):
    evidence: SheetEvidence  # which has the legend
    notes: list[str]
    doubts: list[Doubt]
    unknown: list[str]  # symbols whose meaning in the legend is no more than a first offer
    guessed: Sequence[str] = ()  # symbols whose meaning the evidence chose


def choose_legend(sheet: Sheet, options: ReadOptions) -> ChosenLegend:
    usual = usual_legend(sheet, options)
    evidence = SheetEvidence(sheet, usual.meanings, options.squeezes)
    if sheet.is_certain:
        complete = evidence.changed(dict.fromkeys(usual.undefined, FLOOR))
        return ChosenLegend(complete, usual.notes, [], usual.undefined)
    settled = usual.meanings | _corrections(evidence, options)
    unsettled = [each for each in _unsettled(sheet, settled, options) if each not in options.legend]
    if not unsettled and settled == usual.meanings:
        doubts = [] if options.names_symbols else _doubts_about(evidence, options)
        return ChosenLegend(evidence, usual.notes, doubts, [])

    known = {symbol: meaning for symbol, meaning in settled.items() if symbol not in unsettled}
    choice = _guess(SheetEvidence(sheet, known, options.squeezes), unsettled, options)
    legend = choice.evidence.legend
    changed = {
        each: legend[each] for each in sheet.counts if legend[each] != usual.meanings.get(each)
    }
    note = _("read as {legend}").format(legend=legend_text(changed))
    if not (choice.doubts or choice.unknown or options.names_symbols):
        choice = choice._replace(doubts=_doubts_about(choice.evidence, options))
    guessed = [each for each in changed if not proposals.self_evident([each])]
    return choice._replace(notes=[*usual.notes, note] if changed else usual.notes, guessed=guessed)


def doubts_about_no_path(
    choice: ChosenLegend, options: ReadOptions, start: Cell, goal: Cell
) -> list[Doubt]:
    """Doubts a board with no path, if a symbol was guessed or another legend would give one."""
    sheet, legend = choice.evidence.sheet, choice.evidence.legend
    others = [] if options.names_symbols else [*proposals.openings(choice.evidence)]
    others += [{each: FLOOR} for each in choice.guessed if legend[each] == WALL]
    if not (others or choice.guessed) or choice.evidence.regions.connect(start, goal):
        return []
    for changes in others:
        if (rival := choice.evidence.changed(changes)).regions.connect(start, goal):
            opened = [each for each in changes if changes[each] == FLOOR]
            text = _("There is no path. With {symbols} as floor, there is one.")
            other = ReadOptions(legend=shortest_legend(sheet, rival.legend))
            return [Doubt(text.format(symbols=quoted_list(opened)), other, symbols=opened)]
    text = _("There is no path, and Stepwell has guessed the meaning of {symbols}.")
    text = text.format(symbols=quoted_list(choice.guessed))
    return [Doubt(text, None, Topic.LEGEND, choice.guessed)] if choice.guessed else []


def shortest_legend(sheet: Sheet, legend: Meanings, walls: str | None = None) -> dict[str, Meaning]:
    """Returns the entries that a user must give to get this legend."""
    entries: dict[str, Meaning] = {}
    while True:
        options = ReadOptions(walls, entries)
        usual = usual_legend(sheet, options).meanings
        usual |= _corrections(SheetEvidence(sheet, usual), options)
        unsettled = set(_unsettled(sheet, usual, options))
        needed = {
            symbol: legend[symbol]
            for symbol in sheet.counts
            if symbol not in entries and (symbol in unsettled or usual[symbol] != legend[symbol])
        }
        if not needed:
            return {symbol: entries[symbol] for symbol in sheet.counts if symbol in entries}
        entries |= needed


def _corrections(usual: SheetEvidence, options: ReadOptions) -> dict[str, Meaning]:
    """Returns the meanings that the drawing itself makes plain."""
    sheet = usual.sheet
    if options.walls is not None:
        return {}
    unknown = [symbol for symbol in sheet.counts if symbol not in usual.legend]
    changes = proposals.self_evident(unknown)
    if post := proposals.post_symbol(sheet):
        changes[post] = WALL
    is_drawn_in_zeros = min(sheet.share("0"), sheet.share(" ")) >= PLENTIFUL
    is_drawn_in_zeros &= sheet.form is Medium.DRAWING
    if is_drawn_in_zeros and usual.has_two_floors and not unknown:
        changes["0"] = WALL
    return {symbol: meaning for symbol, meaning in changes.items() if symbol not in options.legend}


def _unsettled(sheet: Sheet, legend: Meanings, options: ReadOptions) -> list[str]:
    """Returns the symbols that have no meaning, or one that can't be meant."""
    counts = sheet.counts
    unsettled = [symbol for symbol in counts if symbol not in legend]
    if sheet.legend is not None or options.walls is not None:
        return unsettled
    unsettled += [
        symbol
        for symbol, count in counts.items()
        if isinstance(legend.get(symbol), Marker)
        and count > max(_MOST_MARKERS, _MOST_MARKER_SHARE * sheet.codes.size)
    ]
    walls = [symbol for symbol in counts if legend.get(symbol) == WALL]
    has_floor = any(legend.get(each) not in (None, WALL, *Marker) for each in counts)
    may_be_floor = any(counts[symbol] > 1 for symbol in unsettled)
    if not (has_floor or may_be_floor or options.legend) and sheet.codes.size >= _FEWEST_CELLS:
        plentiful = [symbol for symbol in walls if sheet.share(symbol) >= PLENTIFUL]
        if len(plentiful) > 1 and not {"-", "|"} <= set(walls):
            surest = [symbol for symbol in proposals.SUREST_WALLS if symbol in plentiful][:1]
            unsettled += [symbol for symbol in plentiful if symbol not in surest]
    return unsettled


def _guess(known: SheetEvidence, unsettled: list[str], options: ReadOptions) -> ChosenLegend:
    """Gives the unsettled symbols the meanings that have the most evidence."""
    sheet = known.sheet
    # A word or a fraction is never guessed.
    guessable = [each for each in unsettled if len(each) == 1 or whole_number(each) is not None]
    is_ragged = sheet.padding > PLENTIFUL * sheet.codes.size
    guessable = [] if is_ragged or min(sheet.codes.shape) < 3 else guessable
    lone = [symbol for symbol in guessable if sheet.counts[symbol] == 1]
    missing = proposals.missing_ends(known.legend)
    # The other end may have a sign that we read as a wall.
    signs = [*set(proposals.lone_terrain(sheet, known.legend)) - options.legend.keys()]
    has_sign = len(signs) == 1 and 0 < len(lone) < len(missing)
    ends = proposals.as_ends(sheet, lone + signs if has_sign else lone, missing)
    doubts = []
    if not all(symbol in proposals.END_SIGNS[end] for symbol, end in ends.items()):
        doubts.append(_guessed(list(ends), dict.fromkeys(ends, FLOOR)))
    terrain = [symbol for symbol in guessable if symbol not in lone]
    terrain = terrain if len(terrain) <= _MOST_GUESSED else []
    unknown = [symbol for symbol in unsettled if symbol not in ends and symbol not in terrain]
    choice = _guess_terrain(known.changed(ends), terrain, unknown)
    if choice.unknown and _are_furniture(choice.evidence, choice.unknown):
        doubts.append(_guessed(choice.unknown, dict.fromkeys(choice.unknown, WALL)))
        choice = choice._replace(unknown=[])

    def in_full(doubt: Doubt) -> Doubt:
        """Names the other guesses too, since they could change with this one."""
        assert doubt.other
        legend = shortest_legend(sheet, {**choice.evidence.legend, **doubt.other.legend})
        return doubt._replace(other=ReadOptions(legend=legend or doubt.other.legend))

    return choice._replace(doubts=[in_full(doubt) for doubt in doubts + choice.doubts])


def _guess_terrain(known: SheetEvidence, guessed: list[str], unknown: list[str]) -> ChosenLegend:
    """Tries each symbol as floor and as wall. One with no clear meaning joins the unknown ones."""
    has_floor = bool(known.symbols_for(FLOOR))
    candidates = [
        known.changed(dict.fromkeys(unknown, FLOOR) | dict(zip(guessed, meanings, strict=True)))
        for meanings in product((FLOOR, WALL), repeat=len(guessed))
    ]
    points = {each: _points_of_guess(each, guessed) if guessed else 0 for each in candidates}
    best, doubts, unknown = max(candidates, key=points.__getitem__), [], list(unknown)
    for symbol in guessed:
        others = [each for each in candidates if each.legend[symbol] != best.legend[symbol]]
        rival = max(others, key=points.__getitem__)
        # Beside a known floor, an open symbol may be a weight, which no evidence can tell.
        may_be_weight = has_floor and best.legend[symbol] == FLOOR
        if (lead := points[best] - points[rival]) < DOUBT or may_be_weight:
            unknown.append(symbol)
        elif lead < CLEAR:
            doubts.append(_guessed([symbol], {each: rival.legend[each] for each in guessed}))
    return ChosenLegend(best, [], doubts, unknown)


def _are_furniture(evidence: SheetEvidence, symbols: list[str]) -> bool:
    """Says whether the symbols are a few things that stand on the floor of a game's level."""
    sheet = evidence.sheet
    are_few = len(symbols) <= _MOST_GUESSED and sum(map(sheet.share, symbols)) < _MOST_MARKER_SHARE
    are_floor = all(len(each) == 1 and evidence.legend[each] == FLOOR for each in symbols)
    return are_few and are_floor and sheet.codes.size >= _SMALLEST_LEVEL and evidence.is_maze


def _points_of_guess(evidence: SheetEvidence, guessed: list[str]) -> int:
    sheet, legend = evidence.sheet, evidence.legend
    points = evidence.points(ends_are_marked=not proposals.missing_ends(legend))
    for is_wall in True, False:  # a board has both walls and open ground
        kind = [
            symbol
            for symbol, count in sheet.counts.items()
            if (legend[symbol] == WALL) == is_wall
            and not isinstance(legend[symbol], Marker)
            and (symbol not in guessed or (count > 2 and sheet.share(symbol) >= 0.1))
        ]
        points += (2 if is_wall else 3) * bool(kind)
    return points + 2 * any(legend.get(letter) == WALL for letter in _LETTERS_FOR_WALL)


def _guessed(symbols: list[str], other: Meanings) -> Doubt:
    text = _("Stepwell has guessed the meaning of {symbols}.").format(symbols=quoted_list(symbols))
    return Doubt(text, ReadOptions(legend=other), symbols=symbols)


def _doubts_about(usual: SheetEvidence, options: ReadOptions) -> list[Doubt]:
    """Returns a doubt for the rival legend with the most evidence, if that clearly has more."""
    sheet, are_marked = usual.sheet, not proposals.missing_ends(usual.legend)
    if len(sheet.counts) > _MOST_SYMBOLS_DOUBTED:
        return []
    best: tuple[int, Proposal] | None = None
    for proposal in proposals.rivals(sheet, usual.legend):
        if all(meaning in options.markers for meaning in proposal.changes.values()):
            continue  # it only marks ends that the user has placed
        rival = usual.changed(proposal.changes)
        extra = proposal.points + _points_for_ends(rival, proposal.changes)
        # The limits save finding the regions of most rivals.
        highest = rival.points_if(are_marked, connect=True, is_maze=rival.is_walled) + extra
        if highest < usual.points_if(are_marked, connect=False, is_maze=False) + DOUBT:
            continue
        needed = best[0] + 1 if best else usual.points(are_marked) + DOUBT
        if highest >= needed and (points := rival.points(are_marked) + extra) >= needed:
            best = points, proposal
    if not (other := best[1] if best else proposals.lone_wall(usual, options)):
        return []
    changes = shortest_legend(sheet, {**usual.legend, **other.changes})
    return [Doubt(other.reason, ReadOptions(legend=changes), Topic.LEGEND)]


def _points_for_ends(rival: SheetEvidence, changes: Meanings) -> int:
    """A symbol that occurs once counts as an end, but a number may be just a weight.

    So numbers count only inside an outer wall, or as a pair such as 3 and 4.
    """
    ends = [symbol for symbol, meaning in changes.items() if isinstance(meaning, Marker)]
    numbers = [number for number in map(whole_number, ends) if number is not None]
    is_pair = len(numbers) == 2 and abs(numbers[0] - numbers[1]) == 1 and rival.wall_share > 0
    return DOUBT if ends and (rival.is_walled or is_pair or len(numbers) < len(ends)) else 0
