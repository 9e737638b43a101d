"""What the colours and signs on the board mean."""

from game.algorithms.grid.board import Marker
from game.algorithms.grid.searches.table import Weights
from game.algorithms.grid.setup import GridSetup
from game.i18n import _
from game.scenes.grid import tiles
from game.scenes.grid.markers import marker_color, marker_icon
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
    if board.has_weights and not all(ignoring):
        key.append(Swatch(_("Weight"), tiles.palette(theme)[tiles.WEIGHT]))
    if board.has_weights and any(ignoring):
        key.append(
            Swatch(_("Weight, ignored"), tiles.palette(theme, dim_weights=True)[tiles.WEIGHT])
        )
    return key


def swatches(theme: Theme, setup: GridSetup) -> list[Swatch]:
    board, searches, key = setup.board, setup.searches, board_swatches(theme, setup)
    visits = [_("To the bomb"), _("To the goal")] if board.bomb else [_("Visited, early to late")]
    for leg, label in enumerate(visits):
        early, *_between, late = tiles.ramp(theme, leg)
        key.append(Swatch(label, late, fading_from=early))
    key.append(Swatch(_("Frontier"), theme.frontier, hollow=True))
    if any(search.jumps for search in searches):
        key.append(Swatch(_("Jump"), theme.frontier, icon="minus"))
    if not all(
        racer.search.guarantee(board, setup.rules_of(racer)).holds for racer in setup.racers
    ):
        key.append(Swatch(_("Shortest"), theme.text, icon="ellipsis"))
    return [*key, Swatch(_("Path"), theme.path)]
