"""Finds the coloured spots that mark the start and the goal in a picture."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from game.core.i18n import _
from game.subjects.grid.files.boards.evidence import DOUBT
from game.subjects.grid.files.boards.legend import Meaning
from game.subjects.grid.files.boards.options import Doubt, ReadOptions, Topic
from game.subjects.grid.files.boards.pictures.colours import Hue, hue_of
from game.subjects.grid.files.boards.regions import bounds_of, largest_region
from game.subjects.grid.files.boards.sheet import Mask, Proposal, Sheet
from game.subjects.grid.files.boards.symbols import colour_of
from game.subjects.grid.model.board import FLOOR, Cell, Marker
from game.subjects.grid.model.regions import Regions

# Of two spots, the one whose hue comes first is the start.
_START_FIRST = Hue.GREEN, Hue.CYAN, Hue.BLUE, Hue.YELLOW, Hue.MAGENTA, Hue.RED
_CS50_GOAL = "#00ab1c"  # the maze program of that course, which many copy, starts at red
_LARGEST_SPOT = 0.12  # of the picture's longer side
_MOST_SPOT_SHARE = 0.03


def with_coloured_ends(sheet: Sheet, is_exact: bool) -> Sheet:
    """Takes two lone colours for the ends. Any other spots are only a doubt."""
    by_hue: dict[Hue, list[str]] = defaultdict(list)
    for symbol in sheet.counts:
        if (hue := hue_of(colour_of(symbol), is_exact)) is not None:
            by_hue[hue].append(symbol)
    found = {hue: _spots(sheet, by_hue[hue]) for hue in _START_FIRST if hue in by_hue}
    lone = {hue: spots[0] for hue, spots in found.items() if len(spots) == 1}
    if len(lone) > 2 and {Hue.GREEN, Hue.RED} <= lone.keys():
        lone = {hue: lone[hue] for hue in (Hue.GREEN, Hue.RED)}
    sheet = replace(sheet, spots={by_hue[hue][0]: cell for hue, cell in lone.items()})

    def meanings(hue: Hue, marker: Marker) -> dict[str, Meaning]:
        return dict.fromkeys(by_hue[hue], FLOOR) | {by_hue[hue][0]: marker}

    assert sheet.legend
    if len(lone) == 2:
        start, goal = reversed(lone) if _CS50_GOAL in sheet.counts else lone
        note = _("{start} is the start and {goal} the goal")
        return replace(
            sheet,
            legend={**sheet.legend, **meanings(start, Marker.START), **meanings(goal, Marker.GOAL)},
            notes=[*sheet.notes, note.format(start=by_hue[start][0], goal=by_hue[goal][0])],
        )
    text = _("The coloured spots may mark the start and the goal.")
    for hue in list(lone)[:1]:
        marker = Marker.GOAL if hue is Hue.RED else Marker.START
        return replace(sheet, proposals=[Proposal(meanings(hue, marker), text, points=2 * DOUBT)])
    for hue, spots in found.items():
        if len(spots) == 2:
            markers = {Marker.START: spots[0], Marker.GOAL: spots[1]}
            other = ReadOptions(legend=dict.fromkeys(by_hue[hue], FLOOR), markers=markers)
            return sheet.doubting(Doubt(text, other, Topic.ENDS))
    return sheet


def _spots(sheet: Sheet, symbols: list[str]) -> list[Cell]:
    """Returns the middle of each spot of these colours, if they make only one or two."""
    count = sum(sheet.counts[symbol] for symbol in symbols)
    if count > max(2, _MOST_SPOT_SHARE * sheet.codes.size):
        return []
    mask = sheet.mask(symbols)
    longest = max(1, _LARGEST_SPOT * max(mask.shape))
    if _longer_side(mask) <= longest:
        return [_middle(mask)]
    first = largest_region(Regions(mask, diagonally=True))
    parts = [first, mask & ~first]
    return sorted(map(_middle, parts)) if all(0 < _longer_side(p) <= longest for p in parts) else []


def _longer_side(mask: Mask) -> int:
    return int(max(mask[bounds_of(mask)].shape))


def _middle(mask: Mask) -> Cell:
    ys, xs = np.nonzero(mask)
    nearest = np.argmin((xs - xs.mean()) ** 2 + (ys - ys.mean()) ** 2)
    return Cell(int(xs[nearest]), int(ys[nearest]))
