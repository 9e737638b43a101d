"""Reads a picture as a sheet of colours, in which dark is wall and light or clear is floor."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from game.core.i18n import N_, _
from game.subjects.grid.files.boards.evidence import DOUBT
from game.subjects.grid.files.boards.legend import Meaning, colour_of, is_colour
from game.subjects.grid.files.boards.options import Doubt, ReadOptions, Topic
from game.subjects.grid.files.boards.pictures import lattice
from game.subjects.grid.files.boards.pictures.decoding import (
    HALF_BRIGHT,
    PALE,
    Hue,
    Picture,
    Raster,
    brightness,
    classes_of,
    decode_picture,
    hue_of,
)
from game.subjects.grid.files.boards.pictures.robot import Occupancy
from game.subjects.grid.files.boards.regions import (
    BoolMask,
    bounds_of,
    count_codes,
    largest_region,
    walled_part,
)
from game.subjects.grid.files.boards.sheet import Medium, Proposal, Sheet
from game.subjects.grid.files.boards.writer import SOFTWARE
from game.subjects.grid.model.board import (
    FLOOR,
    LONGEST_SIDE,
    MOST_CELLS,
    WALL,
    Cell,
    Marker,
    Regions,
    check_size,
)

_UNKNOWN_GREYS, _FREE_GREY = range(203, 208), 254  # as ROS saves an occupancy map
_UNKNOWN = "#cdcdcd"
_NOISY_THRESHOLD = 0.1  # halfway between those two greys
_LEAST_SHARE = 0.02  # of the pixels, for a colour to be more than a detail
_LEAST_CONTRAST = 40
_LARGEST_PIXEL_ART = 64  # pixels a side
# Of two spots, the one whose hue comes first is the start.
_START_FIRST = Hue.GREEN, Hue.CYAN, Hue.BLUE, Hue.YELLOW, Hue.MAGENTA, Hue.RED
_CS50_GOAL = "#00ab1c"  # the maze program of that course, which many copy, starts at red
_LARGEST_SPOT = 0.12  # of the picture's longer side
_MOST_SPOT_SHARE = 0.03


def picture_sheet(
    data: bytes, file_format: str, cell_pixels: int | None, robot: Occupancy | None
) -> Sheet:
    picture = decode_picture(data, file_format, robot.is_free if robot else None)
    if robot is None and _is_robot_map(picture, is_netpbm=file_format == "PPM"):
        robot = Occupancy(_NOISY_THRESHOLD) if file_format == "JPEG" else Occupancy()
        picture = picture if picture.is_exact else decode_picture(data, file_format, robot.is_free)
    is_wall, notes = _walls(picture, robot)
    is_by_pixel, pixels = robot is not None or picture.software == SOFTWARE, picture.pixels
    side = cell_pixels or (1 if is_by_pixel else None)
    lined = None if side else lattice.lattice_of_lines(pixels, is_wall[pixels])
    if robot:
        pixels = _explored_part(pixels, is_wall, notes)
    elif not (is_by_pixel or lined):
        pixels = pixels[walled_part(is_wall[pixels])]
        notes += [_("margin cropped")] * (pixels.shape != picture.pixels.shape)

    rows, columns = lined or _rows_and_columns(picture._replace(pixels=pixels), is_wall, side)
    check_size(columns, rows)
    side = side or round(pixels.shape[1] / columns)
    if (rows, columns) != pixels.shape:
        notes.append(_("one cell for each {side}×{side} pixels").format(side=side))
        pixels = lattice.sampled(pixels, rows, columns, picture.is_coloured)

    names = [f"#{bytes(colour).hex()}" for colour in picture.colours]
    # A class with no pixel has no colour of its own, so it must not share another's name.
    counts = count_codes(pixels, len(picture.colours))
    symbols = [name if counts[i] else f"\0{i}" for i, name in enumerate(names)]
    sheet = Sheet(
        pixels.astype(np.uint16),
        symbols,
        Medium.PICTURE,
        N_("{width}×{height} picture"),
        notes,
        legend={each: WALL if wall else FLOOR for each, wall in zip(symbols, is_wall, strict=True)},
        is_certain=is_by_pixel,
        symbol_named=str if picture.is_exact else _by_class(symbols, robot),
        cell_pixels=side,
    )
    sheet = with_coloured_ends(sheet, picture.is_exact)
    if robot:
        return replace(sheet, doubts=[*_robot_doubts(sheet, robot), *sheet.doubts])
    return replace(sheet, proposals=[*sheet.proposals, *_paler_walls(sheet, picture.is_exact)])


def _is_robot_map(picture: Picture, is_netpbm: bool) -> bool:
    """Says whether it has the greys of an occupancy map, and is not drawn in blocks of them."""
    least = 1 if picture.is_exact else 0.1 * picture.pixels.size  # not just a smoothed edge
    greys = {
        colour[0]
        for colour, count in zip(picture.colours, picture.counts, strict=True)
        if len(set(colour)) == 1 and count >= least
    }
    has_free, has_unknown = _FREE_GREY in greys, not greys.isdisjoint(_UNKNOWN_GREYS)
    if is_netpbm and has_unknown:
        return True
    return has_free and (is_netpbm or has_unknown) and lattice.block_side(picture.pixels) <= 2


def _robot_doubts(sheet: Sheet, robot: Occupancy) -> Iterator[Doubt]:
    # The free_thresh that ROS 2 writes, 0.25, takes its own unknown grey for free.
    if _UNKNOWN in sheet.counts and robot.is_free(colour_of(_UNKNOWN)[0]) and not robot.negate:
        text = _(
            "With the free_thresh of its YAML file, the grey {colour} is floor. "
            "In most robots’ maps it means unknown, which is a wall."
        )
        other = ReadOptions(legend={_UNKNOWN: WALL})
        yield Doubt(text.format(colour=_UNKNOWN), other, symbols=[_UNKNOWN])
    if robot.mode != "trinary" and len(sheet.counts) > 2:
        text = _("Its mode is {mode}. Each cell that is not completely free is read as a wall.")
        yield Doubt(text.format(mode=robot.mode), topic=Topic.LEGEND)


def _walls(picture: Picture, robot: Occupancy | None) -> tuple[BoolMask, list[str]]:
    """Returns which of the colours are walls, and a note that says so."""
    if robot:
        notes = [_("thresholds from its YAML file")] if robot.image else []
        is_free = np.array([robot.is_free(sum(colour) / 3) for colour in picture.colours])
        return ~is_free, [*notes, _("occupied and unknown are wall")]
    levels = np.array([brightness(colour) for colour in picture.colours])
    counts = picture.counts
    main = levels[counts >= _LEAST_SHARE * counts.sum()]
    present = levels[counts > 0]
    is_one_sided = main.max() < HALF_BRIGHT or present.min() >= HALF_BRIGHT
    if is_one_sided and main.max() - main.min() >= _LEAST_CONTRAST and picture.software != SOFTWARE:
        return levels < (main.min() + main.max()) / 2, [_("the darker colour is wall")]
    return levels < HALF_BRIGHT, [_("dark is wall")]


def _explored_part(pixels: Raster, is_wall: BoolMask, notes: list[str]) -> Raster:
    """Crops a robot's map only if it is too large, so that its cells keep their coordinates."""
    if pixels.size <= MOST_CELLS and max(pixels.shape) <= LONGEST_SIDE:
        return pixels
    rows, columns = bounds_of(~is_wall[pixels])
    notes.append(_("cropped from {x},{y}").format(x=columns.start, y=rows.start))
    return pixels[rows, columns]


def _rows_and_columns(picture: Picture, is_wall: BoolMask, side: int | None) -> tuple[int, int]:
    height, width = picture.pixels.shape
    if side is None:
        walls = is_wall[picture.pixels]
        side = lattice.block_side(walls)
        if picture.is_exact and side > 1:
            finer = lattice.block_side(picture.pixels)
            side = finer if finer > 1 or max(height, width) <= _LARGEST_PIXEL_ART else side
        if 0 < picture.counts[picture.is_coloured].sum() < _LEAST_SHARE * picture.counts.sum():
            walls &= ~picture.is_coloured[picture.pixels]  # a dot's edges are not its cell's
        # Equal blocks may be no more than the thickness of the grid lines.
        found = lattice.lattice_of_lines(picture.pixels, walls)
        found = found or lattice.lattice_of_walls(walls, is_smoothed=not picture.is_exact)
        if found and width / found[1] > 3.5 * side:
            return found
    return max(1, round(height / side)), max(1, round(width / side))


def _by_class(symbols: list[str], robot: Occupancy | None) -> Callable[[str], str]:
    is_free = robot.is_free if robot else None

    def symbol_named(name: str) -> str:
        if not is_colour(name):
            return name
        return symbols[int(classes_of(np.array([colour_of(name)], np.uint8), is_free)[0])]

    return symbol_named


def _paler_walls(sheet: Sheet, is_exact: bool) -> list[Proposal]:
    """Proposes that the colours between the walls and the palest floor are walls too."""
    assert sheet.legend
    floors = {
        symbol: brightness(colour_of(symbol))
        for symbol in sheet.counts
        if sheet.legend[symbol] == FLOOR and sheet.share(symbol) >= _LEAST_SHARE
    }
    palest = max(floors.values(), default=0)
    paler: dict[str, Meaning] = {
        symbol: WALL for symbol, level in floors.items() if level <= palest - _LEAST_CONTRAST / 2
    }
    if not paler:
        return []
    # Round a smoothed wall there is a fringe of grey, which is no sign of another kind of wall.
    dark = sum(sheet.share(symbol) for symbol in sheet.counts if sheet.legend[symbol] == WALL)
    is_fringe = not is_exact and sheet.cell_pixels == 1 and sum(map(sheet.share, paler)) < dark
    is_distinct = any(floors[symbol] < PALE for symbol in paler) and not is_fringe
    text = _("The paler colours may be walls too.")
    return [Proposal(paler, text, points=2 * DOUBT * is_distinct)]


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


def _longer_side(mask: BoolMask) -> int:
    return int(max(mask[bounds_of(mask)].shape))


def _middle(mask: BoolMask) -> Cell:
    ys, xs = np.nonzero(mask)
    nearest = np.argmin((xs - xs.mean()) ** 2 + (ys - ys.mean()) ** 2)
    return Cell(int(xs[nearest]), int(ys[nearest]))
