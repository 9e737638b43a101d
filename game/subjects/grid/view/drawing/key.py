"""What the colours and signs on the board mean."""

from game.core.i18n import _
from game.subjects.grid.model.board import Marker
from game.subjects.grid.model.searches.table import Weights
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.view.drawing import tiles
from game.subjects.grid.view.drawing.details import (
    ROOM_FOR_COUNT,
    ROOM_FOR_F,
    ROOM_FOR_WEIGHT,
    has_room_for_all,
    marker_color,
    marker_icon,
    order_size,
)
from game.subjects.grid.view.drawing.tiles import Tiling
from game.ui.theme import Theme
from game.workbench.legend import Swatch


def board_swatches(theme: Theme, setup: GridSetup) -> list[Swatch]:
    board, searches = setup.board, setup.searches
    ignoring = [search.weights is Weights.IGNORED for search in searches]
    names = {Marker.START: _("Start"), Marker.BOMB: _("Bomb"), Marker.GOAL: _("Goal")}
    if board.has_weights and ignoring[0]:
        names[Marker.START] = _("Start, ignoring weights")
    key = [
        Swatch(names[marker], marker_color(theme, marker), icon=marker_icon(marker, searches[0]))
        for marker in board.markers
    ]
    key.append(Swatch(_("Wall"), theme.wall))
    for is_ignored in sorted(set(ignoring)) if board.has_weights else ():
        light, heavy = tiles.weight_colors(theme, 2, board.weight_range[1], is_ignored)
        label = _("Weight, ignored") if is_ignored else _("Weight")
        key.append(Swatch(label, heavy, fading_from=light))
    return key


def with_weight_numbers(key: list[Swatch], setup: GridSetup, tiling: Tiling) -> list[Swatch]:
    """Says what a weight's number is, if cells of this size show it."""
    has_arrows = any(search.is_field for search in setup.searches)  # which take its place
    if tiling.side < (ROOM_FOR_F if has_arrows else ROOM_FOR_WEIGHT):
        return key
    longer = {_("Weight"): _("Weight: the number is its cost")}
    return [each._replace(label=longer.get(each.label, each.label)) for each in key]


def number_swatches(theme: Theme, setup: GridSetup, tiling: Tiling) -> list[Swatch]:
    """Says what the numbers are that a search writes in cells of this size."""
    has_rounds = any(search.has_rounds for search in setup.searches)
    if tiling.side < ROOM_FOR_F:
        has_counts = has_rounds and tiling.side >= ROOM_FOR_COUNT
        return [Swatch(_("Number: times expanded"), theme.text, icon="hash")] * has_counts
    if not has_room_for_all(tiling.tile_side):
        label = _("Top number: f, its priority")
    elif any(racer.search.heuristic(setup.rules_of(racer)) for racer in setup.racers):
        label = _("g: cost so far, h: heuristic, f: priority")
    elif all(search.is_field for search in setup.searches):
        label = _("g: cost to the goal")
    else:
        label = _("g: cost so far")
    counts = [Swatch(_("×: times expanded"), theme.text, icon="repeat")] * has_rounds
    return [Swatch(label, theme.text, icon="hash"), *counts]


def order_swatch(theme: Theme, tiling: Tiling, steps: int) -> Swatch:
    has_room = order_size(tiling, steps)
    label = _("Number: the step that expanded it") if has_room else _("Zoom in to see the order")
    return Swatch(label, theme.text, icon="hash")


def visited_swatch(theme: Theme, label: str, leg: int = 0) -> Swatch:
    early, *_between, late = tiles.ramp(theme, leg)
    return Swatch(label, late, fading_from=early)


def swatches(theme: Theme, setup: GridSetup) -> list[Swatch]:
    board, searches, key = setup.board, setup.searches, board_swatches(theme, setup)
    visits = [_("To the bomb"), _("To the goal")] if board.bomb else [_("Expanded, first to last")]
    key += (visited_swatch(theme, label, leg) for leg, label in enumerate(visits))
    key.append(Swatch(_("Frontier"), theme.frontier, hollow=True))
    if any(search.jumps for search in searches):
        key.append(Swatch(_("Jump"), theme.frontier, icon="minus"))
    if is_any_angle := any(search.is_any_angle for search in searches):
        key.append(Swatch(_("In sight"), theme.frontier, icon="minus"))
        key.append(Swatch(_("Blocked"), theme.error, icon="minus"))
    if not all(each.search.guarantee(board, setup.rules_of(each)).holds for each in setup.racers):
        label = _("Grid path") if is_any_angle else _("Shortest")
        key.append(Swatch(label, theme.text, icon="ellipsis"))
    return [*key, Swatch(_("Path"), theme.path)]
