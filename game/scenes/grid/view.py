"""Draws a board with a search or a maze on it, at a moment."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple
from weakref import ref

import numpy as np
from numpy.typing import NDArray

from game.algorithms.grid.board import FLOOR, Cell, Marker
from game.algorithms.grid.mazes.maze_grid import TRAIL
from game.algorithms.grid.replay import SearchState
from game.algorithms.grid.searches.table import Weights
from game.playback.grid.maze import MazeTimeline
from game.playback.grid.search import SearchTimeline
from game.playback.timeline import Moment
from game.scenes.grid import details, paths, tiles
from game.scenes.grid.markers import MarkerAnimation, draw_marker
from game.scenes.grid.overview import MazeAt, overview
from game.scenes.grid.tiles import Shades, Tiling
from game.ui.canvas import Canvas
from game.ui.geometry import Point, Rect, clamp, lerp
from game.ui.motion import ease_in_out, ease_out, span
from game.ui.theme import Color, mix

_SMALLEST_DETAILED = 7  # pixels to a cell
_MOST_POPPING = 200
_FEWEST_STEPS_TINTED = 24


class GrowingCell(NamedTuple):
    """A cell on its way from one terrain to its new shade."""

    cell: Cell
    progress: float
    was: int


class Timing(NamedTuple):
    moment: Moment
    pop_steps: float = 1  # how many steps a cell takes to pop in
    hiding_answer: bool = False  # the cells' numbers

    def age(self, step: int) -> float:
        """The steps since this one began."""
        return Moment(step - 1).steps_to(self.moment)

    def recent(self, last_step: int) -> Iterator[tuple[int, float]]:
        """The steps that are still popping in, and how far each has got."""
        steps, now = min(self.pop_steps, _MOST_POPPING), self.age(0)
        for step in range(max(1, self.moment.begun - math.ceil(steps) + 1), last_step + 1):
            if (progress := (now - step) / steps) < 1:
                yield step, progress


def draw_search(
    canvas: Canvas,
    tiling: Tiling,
    timeline: SearchTimeline,
    state: SearchState,
    timing: Timing,
    markers: Mapping[Marker, Point],
    painted: Sequence[GrowingCell] = (),
) -> None:
    """`markers` is where to draw them, and `painted` the user's newest cells."""
    run = state.run
    palette = tiles.palette(canvas.theme, dim_weights=run.search.weights is Weights.IGNORED)
    if far := overview(canvas, tiling, run.graph.board):
        shades = _visited(far.bare.copy(), far.terrain, far.earliest, state)
        shades[far.pixels_of(*_frontier(tiling, state))] = tiles.FRONTIER
        far.paint(canvas, tiling, shades, palette)
    else:
        _draw_cells(canvas, tiling, state, timing, painted, palette)
    if run.search.jumps:
        paths.draw_jumps(canvas, tiling, state)

    reach = _draw_lines(canvas, tiling, timeline, state, timing)
    if not timing.hiding_answer:
        details.draw_entries(canvas, tiling, state)
    looks = _marker_looks(state, timing, reach)
    for marker, place in markers.items():
        draw_marker(canvas, tiling, marker, place, run.search, looks.get(marker, MarkerAnimation()))


def draw_maze(canvas: Canvas, tiling: Tiling, timeline: MazeTimeline, timing: Timing) -> None:
    begun, palette = timing.moment.begun, tiles.palette(canvas.theme)
    if far := overview(canvas, tiling, MazeAt(ref(timeline), begun)):
        far.paint(canvas, tiling, far.bare, palette)
        return
    terrain = tiling.in_view(timeline.state(begun))
    shades = tiles.bare(terrain)
    if tiling.pixels < _SMALLEST_DETAILED:
        tiling.paint(canvas, shades, palette)
        return
    changes = ((timeline.step(step - 1), progress) for step, progress in timing.recent(begun))
    # A cell that changed twice lately pops for its latest change.
    pops = {cell: GrowingCell(cell, progress, was) for (cell, was, _now), progress in changes}
    _draw_tiles(canvas, tiling, shades, list(pops.values()), palette)
    details.draw_weights(canvas, tiling, terrain * (terrain != TRAIL), shades, palette)


def _draw_cells(
    canvas: Canvas,
    tiling: Tiling,
    state: SearchState,
    timing: Timing,
    painted: Sequence[GrowingCell],
    palette: list[Color],
) -> None:
    graph, expanded = state.run.graph, state.run.expanded
    terrain, frontier = tiling.in_view(graph.board.terrain), _frontier(tiling, state)
    shades = _visited(tiles.bare(terrain), terrain, tiling.in_view, state)
    if tiling.pixels < _SMALLEST_DETAILED:
        shades[frontier] = tiles.FRONTIER
        tiling.paint(canvas, shades, palette)
        return
    recent = ((graph.cell(expanded[step - 1]), t) for step, t in timing.recent(state.step))
    popping = (GrowingCell(cell, t, max(FLOOR, graph.board[cell])) for cell, t in recent)
    _draw_tiles(canvas, tiling, shades, [*painted, *popping], palette)
    _draw_frontier(canvas, tiling, frontier)
    details.draw_weights(canvas, tiling, terrain, shades, palette)


def _visited(
    shades: Shades,
    terrain: NDArray[np.uint8],
    as_shown: Callable[[NDArray[np.intc]], NDArray[np.intc]],
    state: SearchState,
) -> Shades:
    """Tints the bare shades. `as_shown` makes a whole board's values line up with them."""
    firsts = [leg.forward.closed[leg.forward.root] for leg in state.legs]
    for index, leg in enumerate(state.legs):
        first, last = firsts[index], (*firsts, state.step + 1)[index + 1] - 1
        for front in leg.fronts:
            ages = last - as_shown(state.run.graph.by_cell(front.stamps))
            closed = ages >= 0
            ages *= tiles.TINTS - 1
            ages //= max(last - first, _FEWEST_STEPS_TINTED)
            visited = tiles.visited(index, terrain > FLOOR, tiles.TINTS - 1 - ages.astype(np.uint8))
            np.maximum(shades, visited * closed, out=shades)
    return shades


def _frontier(tiling: Tiling, state: SearchState) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Rows and columns among the cells in view."""
    waiting = [frontier.nodes for frontier in state.waiting.values() if state.step]
    xs, ys = state.run.graph.places(np.concatenate([np.empty(0, np.intc), *waiting]))
    xs, ys = xs - tiling.columns.start, ys - tiling.rows.start
    in_view = (xs >= 0) & (xs < len(tiling.columns)) & (ys >= 0) & (ys < len(tiling.rows))
    return ys[in_view], xs[in_view]


def _draw_tiles(
    canvas: Canvas,
    tiling: Tiling,
    shades: Shades,
    pops: Sequence[GrowingCell],
    palette: list[Color],
) -> None:
    under, growing = shades.copy() if pops else shades, []
    for (x, y), progress, was in pops:
        if x in tiling.columns and y in tiling.rows:
            index = y - tiling.rows.start, x - tiling.columns.start
            growing.append((tiling.centre(x, y), round(progress * 12) / 12, shades[index]))
            under[index] = tiles.BARE[was]
    tiling.paint(canvas, under, palette)
    for centre, progress, shade in growing:
        flash = 0.6 * (1 - progress) if shade >= tiles.VISITED else 0
        side = tiling.tile_side * lerp(0.3, 1, ease_out(progress))
        color = mix(palette[shade], canvas.theme.frontier, flash)
        canvas.rect(Rect.around(centre, side, side), color, side * lerp(0.5, 0.1, progress))


def _draw_frontier(
    canvas: Canvas, tiling: Tiling, frontier: tuple[NDArray[np.intp], NDArray[np.intp]]
) -> None:
    detail = min(tiling.side, 24)  # it stays slim on large cells, to leave room for their numbers
    side = round(tiling.tile_side * canvas.scale) - 2 * round(detail * canvas.scale * 0.05)
    ring = canvas.rounded((side, side), detail * 0.22, canvas.theme.frontier, max(1, detail / 14))
    rows, columns = frontier
    for centre in tiling.centres(columns + tiling.columns.start, rows + tiling.rows.start).tolist():
        canvas.blit_centred(ring, centre)


def _draw_lines(
    canvas: Canvas, tiling: Tiling, timeline: SearchTimeline, state: SearchState, timing: Timing
) -> float:
    """The best way so far, or the final path. Returns how much of that has been traced."""
    run = state.run
    if not state.over:
        for route in state.routes:
            cells = run.graph.filled_in(route) if run.search.jumps else route
            paths.draw_route(canvas, tiling, run.graph, cells)
    if not (state.over and run.found):
        return 0
    # The last search to finish traces its path in its last step, and others while the race goes on.
    steps = clamp(timeline.length / 6, 1, max(1, timeline.length - state.step + 1))
    reach = ease_in_out(clamp(timing.age(state.step) / steps))
    if timeline.complete and reach > 0.8 and run.excess(timeline.cheapest):
        with canvas.faded(span(reach, 0.8, 1)):
            paths.draw_shortest(canvas, tiling, run.graph, timeline.cheapest.path)
    paths.trace(canvas, tiling, run.graph, [leg.path for leg in run.legs], reach)
    return reach


def _marker_looks(
    state: SearchState, timing: Timing, reach: float
) -> dict[Marker, MarkerAnimation]:
    """Each pulses as a leg begins or ends there, and is ringed as the path arrives."""
    run, legs = state.run, state.legs
    if not state.step:
        return {}
    reached = [1, *(leg.forward.closed[leg.forward.root] - 1 for leg in legs[1:])]
    along = [0.0] * len(reached)
    if state.over and run.found:
        reached.append(state.step)
        cells = sum(len(leg.path) - 1 for leg in legs) + 1
        along = [0.0, *(len(leg.path) / cells for leg in legs[:-1]), 1.0]
    pulse_steps = max(0.5, 3 * timing.pop_steps - 2.5)
    return {
        marker: MarkerAnimation(
            clamp(timing.age(step) / pulse_steps), span(reach, share * 0.96, share * 0.96 + 0.04)
        )
        for marker, step, share in zip(run.graph.board.markers, reached, along, strict=False)
    }
