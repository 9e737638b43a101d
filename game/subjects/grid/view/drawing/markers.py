"""Draws the start, the bomb and the goal."""

from typing import NamedTuple

from game.subjects.grid.model.board import Marker
from game.subjects.grid.model.searches.table import Search, Weights
from game.subjects.grid.view.drawing.tiles import Tiling
from game.ui.canvas import Canvas
from game.ui.geometry import Point, Rect
from game.ui.motion import ease_out
from game.ui.theme import Color, Theme


class MarkerAnimation(NamedTuple):
    pulse: float = 1.0  # from 0 to 1, as the search reaches it
    ringed: float = 0.0  # how fully it has taken the path's colour


def marker_color(theme: Theme, marker: Marker) -> Color:
    return {Marker.START: theme.good, Marker.BOMB: theme.keyword, Marker.GOAL: theme.error}[marker]


def marker_icon(marker: Marker, search: Search) -> str:
    """Returns a marker's icon. The start shows footprints if the search ignores weights."""
    start = "footprints" if search.weights is Weights.IGNORED else "navigation"
    return {Marker.START: start, Marker.BOMB: "bomb", Marker.GOAL: "flag"}[marker]


def draw_marker(
    canvas: Canvas,
    tiling: Tiling,
    marker: Marker,
    place: Point,
    search: Search,
    look: MarkerAnimation,
    least_radius: float = 7,
) -> None:
    centre, color = tiling.centre(*place), marker_color(canvas.theme, marker)
    radius = max(least_radius, min(tiling.side * 0.62, 14), tiling.side * 0.26)
    if 0 < look.pulse < 1:
        reach = radius * (1 + 1.6 * ease_out(look.pulse))
        with canvas.faded(1 - look.pulse):
            canvas.outline(Rect.around(centre, 2 * reach, 2 * reach), color, reach, radius * 0.22)
        radius *= 1 + 0.9 * look.pulse * (1 - look.pulse)
    # An even number of pixels more, so that the ring is as thick on every side.
    radius = round(2 * radius * canvas.scale) / 2 / canvas.scale
    if look.ringed:
        with canvas.faded(look.ringed):
            ring = round(max(2, radius * 0.22) * canvas.scale) / canvas.scale
            canvas.circle(centre, radius + ring, canvas.theme.path)
    canvas.circle(centre, radius, color)
    canvas.icon(marker_icon(marker, search), centre, radius * 1.15, canvas.theme.on_accent)
