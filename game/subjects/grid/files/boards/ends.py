"""Places the start, the goal and the bomb, and doubts the ends that the file did not mark."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import product

import numpy as np
from numpy.typing import NDArray

from game.core.errors import InputError
from game.core.i18n import N_, _
from game.subjects.grid.files.boards.evidence import SheetEvidence
from game.subjects.grid.files.boards.legend import quoted_list
from game.subjects.grid.files.boards.options import Doubt, ReadOptions, Topic
from game.subjects.grid.files.boards.proposals import ENDS, may_be_walls
from game.subjects.grid.files.boards.regions import (
    BoolMask,
    bounds_of,
    first_and_last,
    largest_region,
)
from game.subjects.grid.files.boards.sheet import Medium
from game.subjects.grid.model.board import WALL, Cell, Marker, Regions

_SECOND_MARKER = {
    Marker.START: N_("a second start, {symbol!r}. Keep one, or choose a cell with --start."),
    Marker.BOMB: N_("a second bomb, {symbol!r}. Keep one, or choose a cell with --bomb."),
}
_SEVERAL = {
    Marker.START: N_("There is more than one start. The first one is used."),
    Marker.BOMB: N_("There is more than one bomb. The first one is used."),
}
_SMALLEST_SKETCH = 64  # pixels


class Ends:
    def __init__(self, evidence: SheetEvidence, options: ReadOptions) -> None:
        self._evidence, self._sheet = evidence, evidence.sheet
        self.markers: dict[Marker, Cell] = {}
        self.notes: list[str] = []
        self.doubts: list[Doubt] = []
        self.refusal: InputError | None = None
        self.have_room = True
        given = {marker: cell for marker, cell in options.markers.items() if self._is_open(cell)}
        for marker in Marker:
            self._find(marker, marker in options.markers, marker in given)
        self.chosen = [end for end in ENDS if end not in self.markers]  # the file lacks them
        self._choose_missing()
        self.markers |= given
        if Marker.GOAL not in given:
            self._choose_nearest_goal()
        self._unsure = [marker for marker in self.chosen if marker not in options.markers]
        if self._unsure and options.needs_ends and self.have_room:
            self.doubts += [*self._doubts_about_chosen()][:1]

    def _find(self, marker: Marker, is_given: bool, is_placed: bool) -> None:
        sheet, symbols = self._sheet, self._evidence.symbols_for(marker)
        if len(symbols) == 1 and symbols[0] in sheet.spots:
            self.markers[marker] = sheet.spots[symbols[0]]
        elif cells := sheet.find(symbols, most=2):
            self.markers[marker] = cells[0]
            if len(cells) > 1 and marker in _SECOND_MARKER and not is_given:
                cause = _(_SECOND_MARKER[marker]).format(symbol=sheet.symbol_at(cells[1]))
                self.refusal = self.refusal or sheet.refusal(cells[1], cause)
                other = ReadOptions(markers={marker: cells[1]})
                self.doubts.append(Doubt(_(_SEVERAL[marker]), other))
        elif (cell := sheet.markers.get(marker)) and self._is_open(cell):
            self.markers[marker] = cell
        elif marker in sheet.markers and not is_placed:
            text = _("The level’s own start or goal is on a wall, so another cell is used.")
            doubt = Doubt(text, topic=Topic.ENDS)
            self.doubts += [doubt] * (doubt not in self.doubts)

    def _is_open(self, cell: Cell) -> bool:
        is_inside = 0 <= cell.x < self._sheet.width and 0 <= cell.y < self._sheet.height
        return is_inside and bool(self._evidence.is_open[cell.y, cell.x])

    def _choose_missing(self) -> None:
        """Takes the first free cell in reading order for a start, and the last for a goal."""
        for marker in self.chosen:
            free = first_and_last(_without(self._evidence.is_open, *self.markers.values()))
            self.markers[marker] = free[ENDS.index(marker)] if free else Cell(0, 0)
            self.have_room &= free is not None
        if not self.have_room:
            text = _("There is no room for a start and a goal. Leave at least two cells free.")
            self.refusal = InputError(text)

    def _choose_nearest_goal(self) -> None:
        sheet, symbols = self._sheet, self._evidence.symbols_for(Marker.GOAL)
        count = sum(1 if symbol in sheet.spots else sheet.counts[symbol] for symbol in symbols)
        if count < 2:
            return
        goals = _without(sheet.mask(symbols), start := self.markers[Marker.START])
        nearest = _nearest_target(self._evidence.terrain, start, goals)
        self.markers[Marker.GOAL] = goal = nearest or self.markers[Marker.GOAL]
        note = _("the nearest of {count:,} goals is at {x},{y}")
        self.notes.append(note.format(count=count, x=goal.x, y=goal.y))
        if blocks := [each for each in symbols if each in ("B", "b") and sheet.counts[each] > 1]:
            other = ReadOptions(legend=dict.fromkeys(blocks, WALL))
            self.doubts.append(Doubt(may_be_walls(blocks), other))
        elif others := [symbol for symbol in symbols if symbol != sheet.symbol_at(goal)]:
            text = _("{symbols} are all read as goals, and the nearest one is used.")
            other = ReadOptions(markers={Marker.GOAL: sheet.find(others, most=1)[0]})
            self.doubts.append(Doubt(text.format(symbols=quoted_list(symbols)), other))

    def _doubts_about_chosen(self) -> Iterator[Doubt]:
        """Yields the doubt with the best evidence first."""
        sheet, markers = self._sheet, self.markers
        if sheet.spare_numbers:
            readings = self._numbers_as_ends()
            others = [each for each in readings if markers | each != markers]
            if others or not readings:
                text = _("The numbers beside the board may give the start and the goal.")
                yield Doubt(text, ReadOptions(markers=others[0]) if others else None, Topic.ENDS)
            return
        # The edge of a map is only where it stops.
        is_map = sheet.is_certain and sheet.form is not Medium.LEVEL
        if not is_map and (other := self._gaps_as_ends()):
            text = _("The outer wall has openings, which may be the start and the goal.")
            yield Doubt(text, ReadOptions(markers=other))
        if not self._evidence.regions.connect(markers[Marker.START], markers[Marker.GOAL]):
            text = _(
                "The file doesn’t mark both the start and the goal, "
                "and there is no path between the chosen cells."
            )
            other = self._connected_ends()
            yield Doubt(text, ReadOptions(markers=other) if other else None, Topic.ENDS)
        if _is_drawing_in_a_margin(self._evidence):
            text = _(
                "The chosen start and goal are in the margin, so the path goes around the drawing."
            )
            yield Doubt(text, topic=Topic.ENDS)

    def _numbers_as_ends(self) -> list[dict[Marker, Cell]]:
        """Returns ways to read the spare numbers as open cells: x or y first, and from 0 or 1."""
        numbers = self._sheet.spare_numbers
        pairs = list(zip(numbers[::2], numbers[1::2], strict=False))
        readings = [
            {
                marker: Cell(*(number - first for number in pair[::order]))
                for marker, pair in zip(ENDS if pairs[1:] else self._unsure, pairs, strict=False)
                if marker in self._unsure
            }
            for first, order in product((0, 1), (1, -1))
        ]
        return [each for each in readings if each and all(map(self._is_open, each.values()))][:2]

    def _gaps_as_ends(self) -> dict[Marker, Cell]:
        """Returns the middles of free openings, for the chosen ends that are not in an opening."""
        gaps, markers = self._evidence.gaps, self.markers
        inside = [end for end in self._unsure if not any(markers[end] in gap for gap in gaps)]
        free = [gap for gap in gaps if not any(cell in gap for cell in markers.values())]
        middles = sorted((gap[len(gap) // 2] for gap in free), reverse=inside == [Marker.GOAL])
        return dict(zip(inside, middles[:1] + middles[1:][-1:], strict=False))

    def _connected_ends(self) -> dict[Marker, Cell]:
        """Returns ends in the region of the marked one, or else in the largest region."""
        regions = self._evidence.regions
        sure = [self.markers[end] for end in ENDS if end not in self._unsure]
        region = largest_region(regions)
        for cell in sure:
            region = _without(regions.labels == regions.labels[cell.y, cell.x], cell)
        cells = first_and_last(region & self._evidence.is_open)
        if cells is None or (not sure and cells[0] == cells[1]):
            return {}
        return {marker: cells[ENDS.index(marker)] for marker in self._unsure}


def _without(mask: BoolMask, *cells: Cell) -> BoolMask:
    mask = mask.copy()
    for x, y in cells:
        mask[y, x] = False
    return mask


def _is_drawing_in_a_margin(evidence: SheetEvidence) -> bool:
    """Says whether a picture, read by the pixel, has one large drawing with blank all round it."""
    sheet = evidence.sheet
    is_by_pixel = sheet.cell_pixels == 1 and min(sheet.codes.shape) > _SMALLEST_SKETCH
    if not (is_by_pixel and evidence.wall_share and not evidence.border_wall_share):
        return False
    if len(sheet.counts) > 2:  # its lines are smoothed, so it was not made cell by cell
        return True
    drawing = largest_region(Regions(~evidence.is_open, diagonally=True))
    height, width = drawing[bounds_of(drawing)].shape
    return bool(3 * width > sheet.width and 3 * height > sheet.height)


def _nearest_target(terrain: NDArray[np.uint8], start: Cell, targets: BoolMask) -> Cell | None:
    """Returns the target that costs the least to reach by straight moves, by Dijkstra's search."""
    stride = terrain.shape[1] + 2
    # A cell costs the same from every side, so the first way to reach it is the cheapest.
    costs, is_target = bytearray(np.pad(terrain, 1).tobytes()), np.pad(targets, 1).tobytes()
    queue = [(0, (start.y + 1) * stride + start.x + 1)]
    while queue:
        cost, node = heappop(queue)
        if is_target[node]:
            return Cell(node % stride - 1, node // stride - 1)
        for neighbour in node - stride, node + 1, node + stride, node - 1:
            if costs[neighbour]:
                heappush(queue, (cost + costs[neighbour], neighbour))
                costs[neighbour] = 0
    return None
