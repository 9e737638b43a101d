"""What the colours and signs on the board mean."""

from game.algorithms.grid.board import Marker
from game.algorithms.grid.searches.table import Weights
from game.algorithms.grid.setup import GridSetup
from game.i18n import _
from game.scenes.grid.view import tiles
from game.scenes.grid.view.details import ROOM_FOR_ALL, ROOM_FOR_COUNT, ROOM_FOR_F, ROOM_FOR_ORDER
from game.scenes.grid.view.markers import marker_color, marker_icon
from game.scenes.workbench.legend import Swatch
from game.ui.theme import Theme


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
        label = _("Weight, ignored") if is_ignored else _("Weight: the number is its cost")
        label = _("Weight") if searches[0].is_field else label  # an arrow has the number's place
        key.append(Swatch(label, heavy, fading_from=light))
    return key


def number_swatches(theme: Theme, setup: GridSetup, cell_side: float) -> list[Swatch]:
    """Says what the numbers are that a search writes in cells of this size."""
    has_rounds = any(search.has_rounds for search in setup.searches)
    if cell_side >= ROOM_FOR_F:
        label = _("Top number: f, its priority")
        if cell_side >= ROOM_FOR_ALL:
            label = _("g: cost so far")
            if any(racer.search.heuristic(setup.rules_of(racer)) for racer in setup.racers):
                label = _("g: cost so far, h: heuristic, f: priority")
        counts = [Swatch(_("×: times expanded"), theme.text, icon="repeat")] * has_rounds
        return [Swatch(label, theme.text, icon="hash"), *counts]
    if has_rounds and cell_side >= ROOM_FOR_COUNT:
        return [Swatch(_("Number: times expanded"), theme.text, icon="hash")]
    return []


def order_swatch(theme: Theme, cell_side: float) -> Swatch:
    has_room = cell_side >= ROOM_FOR_ORDER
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
    if any(search.is_any_angle for search in searches):
        key.append(Swatch(_("In sight"), theme.frontier, icon="minus"))
        key.append(Swatch(_("Blocked"), theme.error, icon="minus"))
    if not all(
        racer.search.guarantee(board, setup.rules_of(racer)).holds for racer in setup.racers
    ):
        is_any_angle = any(search.is_any_angle for search in searches)
        key.append(
            Swatch(_("Grid path") if is_any_angle else _("Shortest"), theme.text, icon="ellipsis")
        )
    return [*key, Swatch(_("Path"), theme.path)]
