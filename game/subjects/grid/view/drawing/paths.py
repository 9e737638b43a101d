"""Draws the lines on a board: routes, the traced path, and jumps."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.search.space import Nodes
from game.subjects.grid.model.board import Board, Cell
from game.subjects.grid.model.graph import BoardGraph
from game.subjects.grid.model.trace import SearchState, SightLine
from game.subjects.grid.view.drawing.tiles import Tiling
from game.ui.canvas import Canvas, turned
from game.ui.display_list import Dash, Mask
from game.ui.geometry import Point, along, clamp
from game.ui.motion import span
from game.ui.theme import Color, mix

Line = NDArray[np.float64]  # a row for each point

_MOST_JUMPS = 250
_LONGEST_STROKED, _MOST_STROKED_IN_VIEW = 6000, 1200  # cells of a route
_LONGEST_LISTED = 200  # cells of a route, up to which Python is faster than NumPy
_SMALLEST_STROKED = 6  # pixels to a cell; below it, lines are thin and may have many turns


def draw_route(canvas: Canvas, tiling: Tiling, graph: BoardGraph, route: Nodes) -> None:
    _draw_nodes(canvas, tiling, graph, route, canvas.theme.path, _width(canvas, tiling, 0.17))


def draw_own_route(
    canvas: Canvas, tiling: Tiling, graph: BoardGraph, legs: Sequence[Nodes]
) -> None:
    """Draws the player's route, wider than a path, so that it shows where the two overlap."""
    theme = canvas.theme
    for leg in legs:
        _draw_nodes(canvas, tiling, graph, leg, theme.accent, _width(canvas, tiling, 0.56, 3))
    for leg in legs[1:]:
        _draw_nodes(canvas, tiling, graph, leg, theme.panel, _width(canvas, tiling, 0.12, 1))


def draw_route_head(canvas: Canvas, tiling: Tiling, cell: Point) -> None:
    radius = max(4, min(tiling.side * 0.34, 17))
    canvas.circle(tiling.centre(*cell), radius, canvas.theme.accent)
    canvas.circle(tiling.centre(*cell), radius * 0.45, canvas.theme.on_accent)


def draw_plan(canvas: Canvas, tiling: Tiling, graph: BoardGraph, plan: Nodes) -> None:
    """Draws a walker's plan from the goal back, so that its dots stay still as it gets shorter."""
    dash, width = max(2, min(tiling.side * 0.2, 8)), _width(canvas, tiling, 0.14)
    if len(plan):
        color = canvas.theme.frontier
        _draw_nodes(canvas, tiling, graph, plan[::-1], color, width, (dash, dash * 1.6 + 1))


def draw_walk(canvas: Canvas, tiling: Tiling, graph: BoardGraph, walked: Nodes, at: Point) -> None:
    color, width = canvas.theme.path, _width(canvas, tiling, 0.22)
    _draw_nodes(canvas, tiling, graph, walked, color, width)
    canvas.stroke([tiling.centre(*graph.cell(walked[-1])), tiling.centre(*at)], color, width)


def draw_sight_lines(canvas: Canvas, tiling: Tiling, lines: Sequence[SightLine]) -> None:
    theme, width = canvas.theme, _width(canvas, tiling, 0.07, 1.5)
    for start, end, is_clear in lines:
        line = np.array([tiling.centre(*start), tiling.centre(*end)])
        _draw_line(canvas, tiling, line, theme.frontier if is_clear else theme.error, width)


def draw_shortest(canvas: Canvas, tiling: Tiling, graph: BoardGraph, route: Nodes) -> None:
    dash, width = max(2, min(tiling.side * 0.2, 8)), _width(canvas, tiling, 0.08, 1.5)
    _draw_nodes(canvas, tiling, graph, route, canvas.theme.text, width, (dash, dash * 1.6 + 1))


def draw_illegal_step(canvas: Canvas, tiling: Tiling, board: Board, cells: Sequence[Cell]) -> None:
    """Marks the last cell, with a line from the one before. One off the board shows at its edge."""
    points = [
        tiling.centre(clamp(x, -0.35, board.width - 0.65), clamp(y, -0.35, board.height - 0.65))
        for x, y in cells
    ]
    theme, radius = canvas.theme, clamp(tiling.side * 0.15, 7, 17)
    _draw_line(canvas, tiling, np.array(points), theme.error, _width(canvas, tiling, 0.3))
    at = points[-1]
    canvas.circle(at, radius + 2, theme.panel)
    canvas.circle(at, radius, theme.error)
    canvas.icon("x", at, radius * 1.4, theme.on_accent)


def draw_path(
    canvas: Canvas, tiling: Tiling, graph: BoardGraph, legs: Sequence[Nodes], reach: float
) -> None:
    """Draws the final path up to a fraction of its length, behind a head that turns with it.

    The leg after the bomb has a stripe, so that it can be seen where it overlaps the first leg.
    """
    theme, total = canvas.theme, sum(map(len, legs))
    width, stripe = _width(canvas, tiling, 0.3), _width(canvas, tiling, 0.11, 1)
    if total > _LONGEST_STROKED:
        count = max(2, math.ceil(reach * total))
        first, later = legs[0][:count], [leg[: max(0, count - len(legs[0]))] for leg in legs[1:]]
        for leg in first, *later:
            _draw_nodes(canvas, tiling, graph, leg, theme.path, width)
        for leg in later:
            _draw_nodes(canvas, tiling, graph, leg, theme.second_leg, stripe)
        traced = _turns(tiling, graph, np.concatenate([leg[-3:] for leg in (first, *later)]))
    else:
        lines = [_turns(tiling, graph, leg) for leg in legs]
        traced = _leading_part(np.concatenate(lines), reach)
        _draw_line(canvas, tiling, traced, theme.path, width)
        _draw_line(canvas, tiling, traced[len(lines[0]) :], theme.second_leg, stripe)
    if reach == 1 or len(traced) < 2:
        return
    size, head = min(max(12, tiling.side * 1.05), 40), traced[-1].tolist()
    # Looking back a little way makes it swing round a corner, where it would otherwise snap.
    last_stretch = traced[:-4:-1].tolist()
    stretch = sum(map(math.dist, last_stretch, last_stretch[1:]))
    x, y = along(last_stretch, min(1, tiling.side * 0.7 / max(stretch, 1e-9)))

    def draw(sprite: Canvas) -> None:
        sprite.circle(sprite.bounds.centre, size / 2, canvas.theme.path)
        sprite.icon("chevron-right", sprite.bounds.centre, size * 0.8, canvas.theme.on_accent)

    with canvas.faded(span(reach, 0, 0.01)):
        heading = math.degrees(math.atan2(y - head[1], head[0] - x))
        canvas.blit_centred(turned(canvas.composite("path head", size, size, draw), heading), head)


def draw_jumps(canvas: Canvas, tiling: Tiling, state: SearchState) -> None:
    """Draws the latest jumps, each from its parent to the jump point that it found."""
    width, color = _width(canvas, tiling, 0.07, 1), canvas.theme.frontier
    ends = state.latest_links(_MOST_JUMPS).ravel()
    jumps = tiling.centres(*state.trace.graph.xs_and_ys(ends)).reshape(-1, 2, 2)
    for start, end in jumps.tolist():
        jump = [(start[0], start[1]), (end[0], end[1])]
        if tiling.pixels < _SMALLEST_STROKED:
            canvas.thin_stroke(jump, mix(canvas.theme.floor, color, 0.6), width)
        else:
            with canvas.faded(0.6):
                canvas.stroke(jump, color, width)


def _turns(tiling: Tiling, graph: BoardGraph, route: Nodes) -> Line:
    """Returns the points at which a route starts, turns and ends."""
    # Where a long route's cells are smaller than the line is wide, most of them add nothing to it.
    every = math.ceil(2 / tiling.pixels) if len(route) > 2000 else 1
    nodes = np.concatenate([route[:-1:every], route[-1:]]).astype(np.intp)
    xs, ys = graph.xs_and_ys(nodes)
    if len(nodes) > 2:
        turns = np.r_[True, (np.diff(xs, 2) != 0) | (np.diff(ys, 2) != 0), True]
        xs, ys = xs[turns], ys[turns]
    return tiling.centres(xs, ys)


def _draw_nodes(
    canvas: Canvas,
    tiling: Tiling,
    graph: BoardGraph,
    route: Nodes,
    color: Color,
    width: float,
    dash: Dash | None = None,
) -> None:
    """Strokes a route, unless so much of it is in view that it must be painted by the pixel."""
    if len(route) <= _LONGEST_LISTED and tiling.shows_all:
        cells = [divmod(node, graph.stride) for node in route.tolist()]
        turns = [
            b
            for a, b, c in zip(cells, cells[1:], cells[2:], strict=False)
            if b[0] - a[0] != c[0] - b[0] or b[1] - a[1] != c[1] - b[1]
        ]
        if len(cells) > 1:
            line = [tiling.centre(x - 1, y - 1) for y, x in (cells[0], *turns, cells[-1])]
            _draw_part(canvas, tiling, line, len(line), color, width, dash)
        return
    parts = [route]
    if len(route) > _LONGEST_STROKED:
        is_large = tiling.pixels >= _SMALLEST_STROKED
        places = _places_in_view(tiling, graph, route) if is_large else None
        if places is None or len(places) > _MOST_STROKED_IN_VIEW:
            _paint_by_pixel(canvas, tiling, graph, route, color, 1 if dash else width)
            return
        parts = np.split(route[places], np.flatnonzero(np.diff(places) > 1) + 1)
    for part in parts:
        _draw_line(canvas, tiling, _turns(tiling, graph, part), color, width, dash)


def _draw_line(
    canvas: Canvas, tiling: Tiling, line: Line, color: Color, width: float, dash: Dash | None = None
) -> None:
    for part in _parts_in_view(tiling, line):
        _draw_part(canvas, tiling, part, len(line), color, width, dash)


def _draw_part(
    canvas: Canvas,
    tiling: Tiling,
    part: list[Point],
    points: int,
    color: Color,
    width: float,
    dash: Dash | None,
) -> None:
    """Draws a part of a line that has so many points in all."""
    if tiling.pixels < _SMALLEST_STROKED and (not dash or points > 500):
        canvas.thin_stroke(part, color, 1 if dash else width)
        return
    # Short lengths mostly repeat from frame to frame, and so are cached.
    length = len(part) if dash else 1 if points <= 24 else 12
    for first in range(0, len(part) - 1, length):
        canvas.stroke(part[first : first + length + 1], color, width, dash)


def _parts_in_view(tiling: Tiling, line: Line) -> list[list[Point]]:
    left, top = tiling.centre(tiling.columns.start - 1, tiling.rows.start - 1)
    right, bottom = tiling.centre(tiling.columns.stop, tiling.rows.stop)
    low, high = np.minimum(line[:-1], line[1:]), np.maximum(line[:-1], line[1:])
    seen = ((high >= (left, top)) & (low <= (right, bottom))).all(axis=1)
    changes = np.flatnonzero(np.diff(seen, prepend=False, append=False)).reshape(-1, 2)
    return [line[first : last + 1].tolist() for first, last in changes.tolist()]


def _leading_part(line: Line, fraction: float) -> Line:
    if fraction >= 1 or len(line) < 2:
        return line
    travelled = np.r_[0, np.hypot(*np.diff(line, axis=0).T).cumsum()]
    reach = fraction * travelled[-1]
    end = [np.interp(reach, travelled, axis) for axis in line.T]
    return np.vstack([line[travelled <= reach], end])


def _width(canvas: Canvas, tiling: Tiling, thickness: float, least: float = 2) -> float:
    """Returns a line width as a share of a cell.

    It stops growing on large cells, so that it does not hide their numbers.
    """
    return max(least, round(min(tiling.side, 32) * thickness * canvas.scale) / canvas.scale)


def _places_in_view(tiling: Tiling, graph: BoardGraph, route: Nodes) -> NDArray[np.intp]:
    """Returns the places in a route whose cells are in view, or are next to one that is."""
    first, last = (
        graph.node(Cell(0, row)) for row in (tiling.rows.start - 1, tiling.rows.stop + 1)
    )
    places = np.flatnonzero((route >= max(0, first - 1)) & (route < last))
    columns = route[places] % np.uintc(graph.stride)  # one more than x
    return places[(columns >= tiling.columns.start) & (columns <= tiling.columns.stop + 1)]


def _paint_by_pixel(
    canvas: Canvas, tiling: Tiling, graph: BoardGraph, route: Nodes, color: Color, width: float
) -> None:
    """Draws a route of very many cells, at a cost that the size of the view limits."""
    route = route[:: max(1, int(1.5 / tiling.pixels))]  # the line is wider than that many cells
    places = _places_in_view(tiling, graph, route)
    if not len(places):
        return
    (clip_x, clip_y, across, down), thickness = canvas.clip, max(1, round(width * canvas.scale))
    transform, pixels = tiling.transform, np.float32(tiling.pixels)
    left, top = (
        np.float32(origin * canvas.scale - edge + (thickness + 1 - tiling.pixels) / 2)
        for origin, edge in ((transform.x, clip_x), (transform.y, clip_y))
    )

    def points(nodes: Nodes) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        rows = nodes // np.uintc(graph.stride)
        columns = nodes - rows * np.uintc(graph.stride)
        return columns.astype(np.float32) * pixels + left, rows.astype(np.float32) * pixels + top

    # It has a margin, where the points that are outside the view gather.
    marks = np.zeros((across + thickness + 1, down + thickness + 1), np.bool_)
    xs, ys = points(route[places])
    samples = math.ceil(tiling.pixels / thickness)
    to_xs, to_ys = (
        points(route[np.minimum(places + 1, len(route) - 1)]) if samples > 1 else (xs, ys)
    )
    for share in range(samples):
        x, y = (
            a + (b - a) * (share / samples) if share else a for a, b in ((xs, to_xs), (ys, to_ys))
        )
        columns, rows = x.clip(0, marks.shape[0] - 1), y.clip(0, marks.shape[1] - 1)
        marks.ravel()[columns.astype(np.intp) * marks.shape[1] + rows.astype(np.intp)] = True
    wide = np.logical_or.reduce([marks[1 + by :][:across] for by in range(thickness)])
    thick = np.logical_or.reduce([wide[:, 1 + by :][:, :down] for by in range(thickness)])
    canvas.blit(Mask(thick.T * np.uint8(255), color), clip_x, clip_y)
