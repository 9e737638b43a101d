"""Draws a board with a search or a maze on it, at a moment."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.algorithms.grid.board import FLOOR, WALL, Cell, Marker
from game.algorithms.grid.graph import Graph
from game.playback.grid import MazeTimeline, SearchState, SearchTimeline
from game.playback.timeline import Moment
from game.scenes.grid import tiles
from game.scenes.grid.tiles import Shades, Tiling
from game.ui.canvas import Align, Canvas
from game.ui.fonts import Face, Style
from game.ui.geometry import Point, Rect, leading_part, lerp
from game.ui.motion import ease_in_out, ease_out, span
from game.ui.theme import Color, Theme, mix

MARKER_ICONS = {Marker.START: "navigation", Marker.BOMB: "bomb", Marker.GOAL: "flag"}

# In pixels to a cell.
_SMALLEST_DETAILED = 7
_SMALLEST_NUMBERED = 16

_MOST_POPPING = 200
_FEWEST_STEPS_TINTED = 24


class Pop(NamedTuple):
    """A cell on its way to its new shade."""

    cell: Cell
    progress: float
    under: int = tiles.FLOOR


def marker_color(theme: Theme, marker: Marker) -> Color:
    return {Marker.START: theme.good, Marker.BOMB: theme.keyword, Marker.GOAL: theme.error}[marker]


def draw_search(
    canvas: Canvas,
    tiling: Tiling,
    timeline: SearchTimeline,
    moment: Moment,
    pop_steps: float = 1,
    painted: Iterable[Pop] = (),
) -> None:
    """A cell takes `pop_steps` steps to pop in. `painted` are the user's newest cells."""
    state, board = timeline.state(moment.begun), timeline.run.board
    terrain = tiling.in_view(board.terrain)
    shades = _visited(tiling, terrain, state)
    xs, ys = _places(timeline.run.graph, state.waiting if state.step else state.waiting[:0])
    in_view = _within(tiling, xs, ys)
    xs, ys = xs[in_view], ys[in_view]
    if tiling.pixels < _SMALLEST_DETAILED:
        shades[ys - tiling.rows.start, xs - tiling.columns.start] = tiles.FRONTIER

    finale = timeline.complete and moment.begun == timeline.length
    pops = [*painted]
    for position, progress in _recent(moment, pop_steps):
        cell = timeline.run.graph.cell(timeline.run.expanded[position])
        pops.append(Pop(cell, progress, tiles.WEIGHT if board[cell] > FLOOR else tiles.FLOOR))
    _draw_tiles(canvas, tiling, shades, pops)
    if tiling.pixels >= _SMALLEST_DETAILED:
        _draw_frontier(canvas, tiling, zip(xs.tolist(), ys.tolist(), strict=True))
    if tiling.pixels >= _SMALLEST_NUMBERED:
        _draw_weights(canvas, tiling, terrain)

    if not finale:
        _draw_path(canvas, tiling, _turns(tiling, timeline.run.graph, state.route), 0.17)
    elif timeline.run.path:
        _trace_path(
            canvas, tiling, _turns(tiling, timeline.run.graph, state.route), moment.phase or 1
        )


def draw_maze(
    canvas: Canvas, tiling: Tiling, timeline: MazeTimeline, moment: Moment, pop_steps: float
) -> None:
    terrain = tiling.in_view(timeline.state(moment.begun))
    pops = [Pop(timeline.step(step), progress) for step, progress in _recent(moment, pop_steps)]
    _draw_tiles(canvas, tiling, _bare(terrain), pops)


def draw_markers(canvas: Canvas, tiling: Tiling, markers: Mapping[Marker, Point]) -> None:
    radius = max(7, tiling.side * (0.62 if tiling.side < 32 else 0.46))
    for marker, place in markers.items():
        centre = tiling.centre(*place)
        canvas.circle(centre, radius, marker_color(canvas.theme, marker))
        canvas.icon(MARKER_ICONS[marker], centre, radius * 1.15, canvas.theme.on_accent)


def _bare(terrain: NDArray[np.uint8]) -> Shades:
    shades = np.full(256, tiles.WEIGHT, np.uint8)
    shades[[WALL, FLOOR]] = tiles.WALL, tiles.FLOOR
    return shades.take(terrain)


def _visited(tiling: Tiling, terrain: NDArray[np.uint8], state: SearchState) -> Shades:
    shades = _bare(terrain)
    for index, leg in enumerate(state.legs):
        stamps = tiling.in_view(state.run.graph.by_cell(leg.closed))
        first, last = leg.closed[leg.start], min(state.step, leg.closed[leg.goal])
        closed = stamps <= state.step
        steps = max(last - first, _FEWEST_STEPS_TINTED)
        tint = tiles.TINTS - 1 - (last - stamps[closed]) * (tiles.TINTS - 1) // steps
        shades[closed] = tiles.visited(index, terrain[closed] > FLOOR, tint)
    return shades


def _places(graph: Graph, nodes: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    rows, columns = np.divmod(nodes, graph.stride)
    return columns - 1, rows - 1


def _within(tiling: Tiling, xs: NDArray[np.intp], ys: NDArray[np.intp]) -> NDArray[np.bool_]:
    columns, rows = tiling.columns, tiling.rows
    return (xs >= columns.start) & (xs < columns.stop) & (ys >= rows.start) & (ys < rows.stop)


def _recent(moment: Moment, pop_steps: float) -> list[tuple[int, float]]:
    """The positions of the steps that are still popping in, and how far each has got."""
    pop_steps = min(pop_steps, _MOST_POPPING)
    positions = range(max(0, moment.begun - math.ceil(pop_steps)), moment.begun)
    ages = ((position, Moment(position).steps_to(moment) / pop_steps) for position in positions)
    return [(position, age) for position, age in ages if age < 1]


def _draw_tiles(canvas: Canvas, tiling: Tiling, shades: Shades, pops: Sequence[Pop]) -> None:
    theme, growing = canvas.theme, []
    for (x, y), progress, under in pops if tiling.pixels >= _SMALLEST_DETAILED else ():
        if x in tiling.columns and y in tiling.rows:
            index = y - tiling.rows.start, x - tiling.columns.start
            growing.append((tiling.centre(x, y), round(progress * 12) / 12, shades[index]))
            shades[index] = under
    tiling.paint(canvas, shades)
    for centre, progress, shade in growing:
        color = tiles.palette(theme)[shade]
        if shade > tiles.FRONTIER:
            color = mix(color, theme.frontier, 0.6 * (1 - progress))
        side = tiling.tile_side * lerp(0.3, 1, ease_out(progress))
        canvas.rect(Rect.around(centre, side, side), color, side * lerp(0.5, 0.1, progress))


def _draw_frontier(canvas: Canvas, tiling: Tiling, cells: Iterable[tuple[int, int]]) -> None:
    side = round(tiling.tile_side * canvas.scale) - 2 * round(tiling.pixels * 0.07)
    ring = canvas.rounded(
        (side, side), tiling.side * 0.22, canvas.theme.frontier, max(1, tiling.side / 14)
    )
    for x, y in cells:
        canvas.blit_centred(ring, tiling.centre(x, y))


def _draw_weights(canvas: Canvas, tiling: Tiling, terrain: NDArray[np.uint8]) -> None:
    style, ink = (
        Style(Face.MONO, tiling.side / 2),
        mix(canvas.theme.text, canvas.theme.weight, 0.15),
    )
    for row, column in np.argwhere(terrain > FLOOR).tolist():
        centre = tiling.centre(tiling.columns[column], tiling.rows[row])
        canvas.text(str(terrain[row, column]), centre, style, ink, Align.CENTRE)


def _turns(tiling: Tiling, graph: Graph, route: Sequence[int]) -> list[Point]:
    """The points at which a route starts, turns and ends."""
    # Where cells are smaller than the line is wide, most of them add nothing to it.
    nodes = np.array([*route[: -1 : math.ceil(2 / tiling.pixels)], *route[-1:]], np.intp)
    if len(nodes) > 2:
        nodes = nodes[np.r_[True, np.diff(nodes, 2) != 0, True]]
    xs, ys = _places(graph, nodes)
    return list(map(tiling.centre, xs.tolist(), ys.tolist()))


def _draw_path(canvas: Canvas, tiling: Tiling, points: Sequence[Point], thickness: float) -> None:
    """In short lengths, which mostly repeat from frame to frame, and so are cached."""
    width = max(2, round(tiling.pixels * thickness)) / canvas.scale
    turns = 1 + len(points) // 60
    for first in range(0, len(points) - 1, turns):
        canvas.stroke(points[first : first + turns + 1], canvas.theme.path, width)


def _trace_path(canvas: Canvas, tiling: Tiling, points: Sequence[Point], progress: float) -> None:
    traced = leading_part(points, ease_in_out(progress)) if progress < 1 else points
    _draw_path(canvas, tiling, traced, 0.3)
    if progress < 1 and len(traced) > 1:
        (x0, y0), head = traced[-2:]
        size = max(12, tiling.side * 1.05)

        def draw(sprite: Canvas) -> None:
            sprite.circle(sprite.bounds.centre, size / 2, canvas.theme.path)
            sprite.icon("chevron-right", sprite.bounds.centre, size * 0.8, canvas.theme.on_accent)

        with canvas.faded(span(progress, 0, 0.05)):
            heading = math.degrees(math.atan2(y0 - head[1], head[0] - x0))
            canvas.blit_centred(canvas.composite("path head", size, size, draw), head, heading)
