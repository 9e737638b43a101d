"""Places the start, the goal and the bomb, and doubts the ends that the file did not mark."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from game.core.errors import InputError
from game.core.i18n import N_, _
from game.subjects.grid.files.boards.evidence import Evidence
from game.subjects.grid.files.boards.legend import quoted_list
from game.subjects.grid.files.boards.options import Doubt, ReadOptions, Topic
from game.subjects.grid.files.boards.proposals import ENDS
from game.subjects.grid.files.boards.regions import (
    bounds_of,
    first_and_last,
    largest_region,
    nearest_target,
)
from game.subjects.grid.files.boards.sheet import Form, Mask
from game.subjects.grid.model.board import WALL, Cell, Marker
from game.subjects.grid.model.regions import Regions

_SECOND_MARKER = {
    Marker.START: N_("a second start, {symbol!r}. Keep one, or choose a cell with --start."),
    Marker.BOMB: N_("a second bomb, {symbol!r}. Keep one, or choose a cell with --bomb."),
}
_SEVERAL = {
    Marker.START: N_("There is more than one start. The first one is used."),
    Marker.BOMB: N_("There is more than one bomb. The first one is used."),
}
_SMALLEST_SKETCH = 64  # pixels


@dataclass
class Ends:
    markers: dict[Marker, Cell] = field(default_factory=dict)
    chosen: list[Marker] = field(default_factory=list)  # those that the file did not place
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    refusal: InputError | None = None
    have_room: bool = True


def place_ends(evidence: Evidence, options: ReadOptions) -> Ends:
    sheet, ends = evidence.sheet, Ends()
    given = {m: cell for m, cell in options.markers.items() if _is_open(evidence.is_open, cell)}
    for marker in Marker:
        symbols = evidence.symbols_for(marker)
        if len(symbols) == 1 and symbols[0] in sheet.spots:
            ends.markers[marker] = sheet.spots[symbols[0]]
        elif cells := sheet.find(symbols, most=2):
            ends.markers[marker] = cells[0]
            if len(cells) > 1 and marker in _SECOND_MARKER and marker not in options.markers:
                cause = _(_SECOND_MARKER[marker]).format(symbol=sheet.symbol_at(cells[1]))
                ends.refusal = ends.refusal or sheet.refusal(cells[1], cause)
                ends.doubts.append(
                    Doubt(_(_SEVERAL[marker]), ReadOptions(markers={marker: cells[1]}))
                )
        elif (cell := sheet.markers.get(marker)) and _is_open(evidence.is_open, cell):
            ends.markers[marker] = cell
        elif marker in sheet.markers and marker not in given:
            text = _("The level’s own start or goal is on a wall, so another cell is used.")
            doubt = Doubt(text, topic=Topic.ENDS)
            ends.doubts += [doubt] * (doubt not in ends.doubts)
    _choose_missing(ends, evidence.is_open)
    ends.markers |= given
    if Marker.GOAL not in given:
        _choose_nearest_goal(ends, evidence)
    unsure = [marker for marker in ends.chosen if marker not in options.markers]
    if unsure and options.needs_ends and ends.have_room:
        ends.doubts += [*_doubts(evidence, ends.markers, unsure)][:1]
    return ends


def _is_open(is_open: Mask, cell: Cell) -> bool:
    height, width = is_open.shape
    return 0 <= cell.x < width and 0 <= cell.y < height and bool(is_open[cell.y, cell.x])


def _choose_missing(ends: Ends, is_open: Mask) -> None:
    """Takes the first free cell in reading order for a missing start, and the last for a goal."""
    for index, marker in enumerate(ENDS):
        if marker not in ends.markers:
            free = first_and_last(_without(is_open, ends.markers))
            ends.markers[marker] = free[index] if free else Cell(0, 0)
            ends.chosen.append(marker)
            ends.have_room &= free is not None
    if not ends.have_room:
        text = _("There is no room for a start and a goal. Leave at least two cells free.")
        ends.refusal = InputError(text)


def _without(mask: Mask, markers: Mapping[Marker, Cell]) -> Mask:
    mask = mask.copy()
    for x, y in markers.values():
        mask[y, x] = False
    return mask


def _choose_nearest_goal(ends: Ends, evidence: Evidence) -> None:
    sheet, symbols = evidence.sheet, evidence.symbols_for(Marker.GOAL)
    count = sum(1 if symbol in sheet.spots else sheet.counts[symbol] for symbol in symbols)
    if count < 2:
        return
    goals = _without(sheet.mask(symbols), {Marker.START: ends.markers[Marker.START]})
    nearest = nearest_target(evidence.terrain, ends.markers[Marker.START], goals)
    ends.markers[Marker.GOAL] = goal = nearest or ends.markers[Marker.GOAL]
    note = _("the nearest of {count:,} goals is at {x},{y}")
    ends.notes.append(note.format(count=count, x=goal.x, y=goal.y))
    if blocks := [each for each in symbols if each in ("B", "b") and sheet.counts[each] > 1]:
        text = _("It is also possible that {symbols} means a wall.").format(
            symbols=quoted_list(blocks)
        )
        ends.doubts.append(Doubt(text, ReadOptions(legend=dict.fromkeys(blocks, WALL))))
    elif others := [symbol for symbol in symbols if symbol != sheet.symbol_at(goal)]:
        text = _("{symbols} are all read as goals, and the nearest one is used.")
        other = ReadOptions(markers={Marker.GOAL: sheet.find(others, most=1)[0]})
        ends.doubts.append(Doubt(text.format(symbols=quoted_list(symbols)), other))


def _doubts(
    evidence: Evidence, markers: Mapping[Marker, Cell], unsure: list[Marker]
) -> Iterator[Doubt]:
    """Yields doubts about the ends that were chosen, the one with the best evidence first."""
    sheet = evidence.sheet
    if sheet.spare_numbers:
        readings = _numbers_as_ends(evidence, unsure)
        others = [each for each in readings if {**markers, **each} != markers]
        if others or not readings:
            text = _("The numbers beside the board may give the start and the goal.")
            yield Doubt(text, ReadOptions(markers=others[0]) if others else None, Topic.ENDS)
        return
    is_map = sheet.is_certain and sheet.form is not Form.LEVEL  # its edge is only where it stops
    if not is_map and (other := _gaps_as_ends(evidence, markers, unsure)):
        text = _("The outer wall has openings, which may be the start and the goal.")
        yield Doubt(text, ReadOptions(markers=other))
    if not evidence.regions.connect(markers[Marker.START], markers[Marker.GOAL]):
        text = _(
            "The file doesn’t mark both the start and the goal, "
            "and there is no path between the chosen cells."
        )
        other = _connected_ends(evidence, markers, unsure)
        yield Doubt(text, ReadOptions(markers=other) if other else None, Topic.ENDS)
    if _is_drawing_in_a_margin(evidence):
        text = _(
            "The chosen start and goal are in the margin, so the path goes around the drawing."
        )
        yield Doubt(text, topic=Topic.ENDS)


def _is_drawing_in_a_margin(evidence: Evidence) -> bool:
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


def _numbers_as_ends(evidence: Evidence, unsure: list[Marker]) -> list[dict[Marker, Cell]]:
    """Returns each way to read the spare numbers as open cells: x or y first, and from 0 or 1."""
    numbers = evidence.sheet.spare_numbers
    pairs = list(zip(numbers[::2], numbers[1::2], strict=False))
    markers = ENDS if len(pairs) > 1 else unsure
    readings = [
        {
            marker: Cell(*(number - first for number in pair[::order]))
            for marker, pair in zip(markers, pairs, strict=False)
            if marker in unsure
        }
        for first in (0, 1)
        for order in (1, -1)
    ]
    fitting = [
        cells
        for cells in readings
        if cells and all(_is_open(evidence.is_open, cell) for cell in cells.values())
    ]
    return fitting[:2]


def _gaps_as_ends(
    evidence: Evidence, markers: Mapping[Marker, Cell], unsure: list[Marker]
) -> dict[Marker, Cell]:
    """Returns the middles of free openings, for the chosen ends that are not in an opening."""
    gaps = evidence.gaps
    inside = [marker for marker in unsure if not any(markers[marker] in gap for gap in gaps)]
    free = [gap for gap in gaps if not any(cell in gap for cell in markers.values())]
    middles = sorted(gap[len(gap) // 2] for gap in free)
    if inside == [Marker.GOAL]:
        middles.reverse()
    return dict(zip(inside, middles[:1] + middles[1:][-1:], strict=False))


def _connected_ends(
    evidence: Evidence, markers: Mapping[Marker, Cell], unsure: list[Marker]
) -> dict[Marker, Cell]:
    """Returns ends in the region of the marked one, or else in the largest region."""
    regions = evidence.regions
    sure = {marker: markers[marker] for marker in ENDS if marker not in unsure}
    region = largest_region(regions)
    for x, y in sure.values():
        region = _without(regions.labels == regions.labels[y, x], sure)
    cells = first_and_last(region & evidence.is_open)
    if cells is None or (not sure and cells[0] == cells[1]):
        return {}
    return {marker: cells[ENDS.index(marker)] for marker in unsure}
