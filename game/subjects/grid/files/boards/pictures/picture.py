"""Reads a picture as a sheet of colours, in which dark is wall and light or clear is floor."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from game.core.i18n import N_, _
from game.subjects.grid.files.boards.evidence import DOUBT
from game.subjects.grid.files.boards.legend import Meaning
from game.subjects.grid.files.boards.options import Doubt, ReadOptions, Topic
from game.subjects.grid.files.boards.pictures import lattice
from game.subjects.grid.files.boards.pictures.colours import (
    HALF_BRIGHT,
    PALE,
    Pixels,
    brightness,
    classes_of,
    hue_of,
    name_of,
)
from game.subjects.grid.files.boards.pictures.decoding import Picture, decode
from game.subjects.grid.files.boards.pictures.robot import Occupancy
from game.subjects.grid.files.boards.pictures.spots import with_coloured_ends
from game.subjects.grid.files.boards.regions import bounds_of, walled_part
from game.subjects.grid.files.boards.sheet import Form, Mask, Proposal, Sheet, count_codes
from game.subjects.grid.files.boards.symbols import colour_of, is_colour
from game.subjects.grid.files.boards.writer import SOFTWARE
from game.subjects.grid.model.board import FLOOR, LONGEST_SIDE, MOST_CELLS, WALL, check_size

_UNKNOWN_GREYS, _FREE_GREY = range(203, 208), 254  # as ROS saves an occupancy map
_UNKNOWN = "#cdcdcd"
_NOISY_THRESHOLD = 0.1  # halfway between those two greys
_LEAST_SHARE = 0.02  # of the pixels, for a colour to be more than a detail
_LEAST_CONTRAST = 40
_LARGEST_PIXEL_ART = 64  # pixels a side


def picture_sheet(
    data: bytes, file_format: str, cell_pixels: int | None, robot: Occupancy | None
) -> Sheet:
    picture = decode(data, file_format, robot.is_free if robot else None)
    if robot is None and _is_robot_map(picture, is_netpbm=file_format == "PPM"):
        robot = Occupancy(_NOISY_THRESHOLD) if file_format == "JPEG" else Occupancy()
        picture = picture if picture.is_exact else decode(data, file_format, robot.is_free)
    is_robot_map = robot is not None
    is_wall, notes = _walls(picture, robot)
    is_ours = picture.software == SOFTWARE
    pixels = picture.pixels
    is_plain = cell_pixels or is_robot_map or is_ours
    lined = None if is_plain else lattice.lattice_of_lines(pixels, is_wall[pixels])
    if is_robot_map:
        pixels = _explored_part(pixels, is_wall, notes)
    elif (
        not (is_ours or lined)
        and (inner := pixels[walled_part(is_wall[pixels])]).shape != pixels.shape
    ):
        pixels, notes = inner, [*notes, _("margin cropped")]

    side = cell_pixels or (1 if is_robot_map or is_ours else None)
    rows, columns = lined or _rows_and_columns(picture._replace(pixels=pixels), is_wall, side)
    check_size(columns, rows)
    side = side or round(pixels.shape[1] / columns)
    if (rows, columns) != pixels.shape:
        notes.append(_("one cell for each {side}×{side} pixels").format(side=side))
        is_coloured = np.array([hue_of(colour) is not None for colour in picture.colours])
        pixels = lattice.sampled(pixels, rows, columns, is_coloured)

    # A class with no pixel has no colour of its own, so it must not share another's name.
    counts = count_codes(pixels, len(picture.colours))
    symbols = [name_of(c) if counts[i] else f"\0{i}" for i, c in enumerate(picture.colours)]
    sheet = Sheet(
        pixels.astype(np.uint16),
        symbols,
        Form.PICTURE,
        N_("{width}×{height} picture"),
        notes,
        legend={each: WALL if wall else FLOOR for each, wall in zip(symbols, is_wall, strict=True)},
        is_certain=is_robot_map or is_ours,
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


def _walls(picture: Picture, robot: Occupancy | None) -> tuple[Mask, list[str]]:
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


def _explored_part(pixels: Pixels, is_wall: Mask, notes: list[str]) -> Pixels:
    """Crops a robot's map only if it is too large, so that its cells keep their coordinates."""
    if pixels.size <= MOST_CELLS and max(pixels.shape) <= LONGEST_SIDE:
        return pixels
    rows, columns = bounds_of(~is_wall[pixels])
    notes.append(_("cropped from {x},{y}").format(x=columns.start, y=rows.start))
    return pixels[rows, columns]


def _rows_and_columns(picture: Picture, is_wall: Mask, side: int | None) -> tuple[int, int]:
    height, width = picture.pixels.shape
    if side is None:
        walls = is_wall[picture.pixels]
        side = lattice.block_side(walls)
        if picture.is_exact and side > 1:
            finer = lattice.block_side(picture.pixels)
            side = finer if finer > 1 or max(height, width) <= _LARGEST_PIXEL_ART else side
        is_coloured = np.array([hue_of(colour) is not None for colour in picture.colours])
        if 0 < picture.counts[is_coloured].sum() < _LEAST_SHARE * picture.counts.sum():
            walls &= ~is_coloured[picture.pixels]  # the edges of a dot are not those of its cell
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
