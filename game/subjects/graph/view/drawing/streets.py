"""The edges of a large graph that are in view, as a bitmap that is coloured by the search."""

import math

import numpy as np
from numpy.typing import NDArray

from game.subjects.graph.view.drawing import marks, raster
from game.subjects.graph.view.drawing.picture import EXPANDED, UNSEEN, WAITING, Picture
from game.subjects.graph.view.drawing.raster import LEVELS, Coordinates, Indices
from game.ui.canvas import Canvas
from game.ui.display_list import Bitmap
from game.ui.geometry import Rect
from game.ui.theme import Color, Theme, mix

_ROUTE = 3  # a shade that follows the states of a node
_MOST_PIXELS = 800_000  # a larger view stretches them
_MOST_STROKED, _MOST_RUNS, _LONGEST_STROKED = 2500, 12, 12_000  # of a route
_ROUTE_WIDTH = 3


class Streets:
    """It is made again at each move of the camera, so that a step has only to colour it."""

    def __init__(self, view: Rect, points: Coordinates, ends: Indices, nodes: Indices) -> None:
        """`points` is a row of x and a row of y, from the view's corner. `nodes` are in view."""
        self._view, self._points, self._nodes, self._ends = view, points, nodes, ends
        density = min(1, math.sqrt(_MOST_PIXELS / max(1, view.width * view.height)))
        width, height = self._size = (
            max(4, round(view.width * density)),
            max(4, round(view.height * density)),
        )
        self._density = np.array([[width / view.width], [height / view.height]], np.float32)
        lines = lines_between(points * self._density, *ends)
        self._pixels, self._edges, self._levels = raster.rasterised(lines, self._size)
        columns, rows = (points.take(nodes, axis=1) * self._density).astype(np.intp)
        self._dots = rows.clip(1, height - 2) * width + columns.clip(1, width - 2)
        # A node that no line shows, as its edges are shorter than a pixel or it has none.
        is_bare = np.ones(width * height, bool)
        is_bare[self._pixels] = False
        self._bare = np.flatnonzero(is_bare[self._dots])

    def draw(self, canvas: Canvas, picture: Picture) -> None:
        width, height = self._size
        shades = np.zeros(width * height, np.uint8)
        of_edges = np.minimum(*picture.states.take(self._ends)).astype(np.uint8) * LEVELS
        shades[self._pixels] = of_edges.take(self._edges) + self._levels
        states = picture.states.take(self._nodes)
        shades[self._dots[self._bare]] = _solid(0) + states[self._bare] * LEVELS
        waiting = self._dots[states == WAITING]
        for offset in (0, 1, width, width + 1):
            shades[waiting + offset] = _solid(WAITING)
        route = np.asarray(picture.route, np.intp)
        lines = lines_between(self._points, route[:-1], route[1:])
        if (runs := self._runs(lines)) is None:
            self._shade_route(shades, lines)
        x, y, *size = canvas.pixels(self._view)
        pixels, palette = shades.reshape(height, width), _palette(canvas.theme)
        canvas.blit(Bitmap((size[0], size[1]), pixels, palette, is_smooth=True), x, y)
        for run in runs or ():
            canvas.stroke((run.T + self._view[:2]).tolist(), canvas.theme.path, _ROUTE_WIDTH)

    def _runs(self, lines: Coordinates) -> list[Coordinates] | None:
        """Returns each stretch of a route that is in view, or None if they are slow to stroke."""
        kept, lines = raster.cut(lines, self._view[2:])
        if not len(kept):
            return []
        is_apart = np.abs(lines[:2, 1:] - lines[2:, :-1]).max(0) > 0.1
        breaks = np.flatnonzero(is_apart) + 1
        length = np.hypot(*(lines[2:] - lines[:2])).sum()
        if len(kept) > _MOST_STROKED or len(breaks) >= _MOST_RUNS or length > _LONGEST_STROKED:
            return None
        return [np.hstack([run[:2], run[2:, -1:]]) for run in np.split(lines, breaks, axis=1)]

    def _shade_route(self, shades: NDArray[np.uint8], lines: Coordinates) -> None:
        pixels, _lines, levels = raster.rasterised(
            lines * np.tile(self._density, (2, 1)), self._size
        )
        shades[pixels[levels >= LEVELS // 4]] = _solid(_ROUTE)


def lines_between(points: Coordinates, sources: Indices, targets: Indices) -> Coordinates:
    return np.concatenate([points.take(sources, axis=1), points.take(targets, axis=1)])


def state_colors(theme: Theme) -> dict[int, Color]:
    return {UNSEEN: marks.edge_color(theme), WAITING: theme.frontier, EXPANDED: theme.first_leg}


def _solid(shade: int) -> int:
    return shade * LEVELS + LEVELS - 1


def _palette(theme: Theme) -> list[Color]:
    colors = state_colors(theme) | {_ROUTE: theme.path}
    # A line that falls between two pixels would look fainter than one that fills one.
    amounts = [(level / (LEVELS - 1)) ** 0.7 for level in range(LEVELS)]
    return [mix(theme.panel, colors[shade], it) for shade in sorted(colors) for it in amounts]
