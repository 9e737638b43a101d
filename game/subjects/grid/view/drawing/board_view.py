"""Draws a board with a search or a maze on it, at a moment."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple
from weakref import ref

import numpy as np
from numpy.typing import NDArray

from game.core.timeline import Moment
from game.search.space import Nodes
from game.subjects.grid.model.board import FLOOR, Board, Marker
from game.subjects.grid.model.mazes.maze_grid import TRAIL
from game.subjects.grid.model.searches.table import Search, Weights
from game.subjects.grid.model.trace import SearchState
from game.subjects.grid.timelines.maze import MazeTimeline
from game.subjects.grid.timelines.search import SearchTimeline
from game.subjects.grid.view.drawing import details, paths, shading, tiles
from game.subjects.grid.view.drawing.arrows import Arrows
from game.subjects.grid.view.drawing.board_picture import BoardPicture
from game.subjects.grid.view.drawing.cell_numbers import CellNumbers
from game.subjects.grid.view.drawing.details import MarkerAnimation, draw_marker, draw_order
from game.subjects.grid.view.drawing.overview import MazeAt, overview
from game.subjects.grid.view.drawing.shading import SearchShades
from game.subjects.grid.view.drawing.tiles import Shades, Tiling
from game.ui.canvas import Canvas, RenderCache, filled_rect
from game.ui.display_list import RoundedRect
from game.ui.geometry import Point, clamp, lerp
from game.ui.motion import ease_in_out, ease_out, span
from game.ui.theme import Color, mix

# Takes from a table of the whole board the values that are drawn.
Pick = Callable[[NDArray[Any]], NDArray[Any]]

_SMALLEST_DETAILED = 7  # pixels to a cell
_MOST_POPPING = 200


# A cell on its way to its new shade: its x and y, its progress, and the terrain that it was.
GrowingCell = tuple[int, int, float, int]


class Timing(NamedTuple):
    moment: Moment
    pop_steps: float = 1  # how many steps a cell takes to pop in
    hiding_answer: bool = False  # the cells' numbers
    shows_order: bool = False  # in their place, once the search is over
    large_weights: bool = False

    def age(self, step: int) -> float:
        """Returns the number of steps since the given step began."""
        return Moment(step - 1).steps_to(self.moment)

    def recent(self, last_step: int) -> Iterator[tuple[int, float]]:
        """Yields the steps whose cells are still growing in, each with its progress."""
        steps, now = min(self.pop_steps, _MOST_POPPING), self.age(0)
        for step in range(max(1, self.moment.begun - math.ceil(steps) + 1), last_step + 1):
            if (progress := (now - step) / steps) < 1:
                yield step, progress


class BoardView:
    """Draws one pane. It keeps the last frame's picture, so that a step costs what it changes."""

    _tiling: Tiling
    _markers: Mapping[Marker, Point]
    _painted: Sequence[GrowingCell]

    def __init__(self) -> None:
        self._picture = BoardPicture()
        self._shades = SearchShades()
        self._numbers = CellNumbers()
        self._weights, self._order, self._drawn_markers = (RenderCache() for _ in range(3))
        self._tiles: tuple[Shades, list[Color]] = np.empty((0, 0), np.uint8), []
        self.arrows = Arrows()

    def place(
        self, tiling: Tiling, markers: Mapping[Marker, Point], painted: Sequence[GrowingCell] = ()
    ) -> None:
        """Sets where the tiles and markers are, and which cells the user has just painted."""
        self._tiling, self._markers, self._painted = tiling, markers, painted

    def draw_search(
        self,
        canvas: Canvas,
        timeline: SearchTimeline,
        state: SearchState,
        timing: Timing,
        under_lines: Callable[[Canvas, Tiling], None] | None = None,
    ) -> Tiling:
        tiling, search = self._tiling, state.trace.search
        palette = tiles.palette(canvas.theme, dim_weights=search.weights is Weights.IGNORED)
        board = state.trace.graph.board
        if far := overview(canvas, tiling, board):
            shades = shading.tinted(far.bare.copy(), far.terrain, far.earliest, state)
            frontier = shading.in_view(tiling, state, _frontier(state))
            shades[far.pixels_of(*frontier)] = tiles.FRONTIER
            far.paint(canvas, tiling, shades, palette)
        else:
            self._draw_cells(canvas, state, timing, palette)
        if under_lines:
            under_lines(canvas, tiling)
        if search.jumps:
            paths.draw_jumps(canvas, tiling, state)
        reach = _draw_lines(canvas, tiling, timeline, state, timing)
        is_roomy = tiling.side >= details.ROOM_FOR_F
        has_arrows = search.is_field and state.step and (timing.hiding_answer or not is_roomy)
        if has_arrows:
            stride = state.trace.graph.stride
            self.arrows.draw(canvas, tiling, stride, state.offsets_to_parents, 0.7)
        if is_roomy or not has_arrows:  # a small cell has room for only one of the two
            self.draw_weights(canvas, board, timing.large_weights)
        shows_order = timing.shows_order and state.over
        if not (timing.hiding_answer or search.is_own or shows_order):
            self._numbers.draw(canvas, tiling, state)
        self.draw_markers(canvas, search, _marker_animations(state, timing, reach))
        if shows_order and not timing.hiding_answer:
            key = ref(state.trace), tiling.key, tiling.zooming
            self._order.draw(canvas, canvas.bounds, key, partial(draw_order, canvas, tiling, state))
        return tiling

    def draw_terrain(
        self, canvas: Canvas, board: Board, shade: Callable[[Pick], Shades] | None = None
    ) -> Tiling:
        """Draws a board with no search on it. `shade` may give its cells other shades."""
        tiling, palette = self._tiling, tiles.palette(canvas.theme)
        if far := overview(canvas, tiling, board):
            far.paint(canvas, tiling, shade(far.sampled) if shade else far.bare, palette)
        else:
            shades = shade(tiling.in_view) if shade else tiles.bare(tiling.in_view(board.terrain))
            is_detailed = tiling.pixels >= _SMALLEST_DETAILED
            self._draw_tiles(canvas, shades, self._painted if is_detailed else (), palette)
        return tiling

    def draw_weights(self, canvas: Canvas, board: Board, is_large: bool = False) -> None:
        """Writes the weights over the tiles that were drawn last, and over any path."""
        tiling, (shades, palette) = self._tiling, self._tiles
        # In a tiny window, a cell that is wide in layout units may be drawn as an overview.
        if board.has_weights and tiling.side >= details.ROOM_FOR_WEIGHT and tiling.pixels >= 1:
            terrain = tiling.in_view(board.terrain)
            patches = shades[terrain > FLOOR].tobytes()
            key = tiling.key, terrain.tobytes(), patches, palette, is_large
            draw = partial(details.draw_weights, canvas, tiling, terrain, shades, palette, is_large)
            self._weights.draw(canvas, canvas.bounds, key, draw)

    def draw_maze(
        self, canvas: Canvas, timeline: MazeTimeline, search: Search, timing: Timing
    ) -> None:
        """Draws a maze at a moment. `search` chooses the icon of the start."""
        tiling, begun, palette = self._tiling, timing.moment.begun, tiles.palette(canvas.theme)
        if far := overview(canvas, tiling, MazeAt(ref(timeline), begun)):
            far.paint(canvas, tiling, far.bare, palette)
        else:
            terrain = tiling.in_view(timeline.state(begun))
            shades, is_detailed = tiles.bare(terrain), tiling.pixels >= _SMALLEST_DETAILED
            recent = timing.recent(begun) if is_detailed else ()
            changes = ((timeline.step(step - 1), progress) for step, progress in recent)
            # A cell that has just changed twice grows for its latest change.
            growing = {cell: (*cell, t, was) for (cell, was, _now), t in changes}
            self._draw_tiles(canvas, shades, list(growing.values()), palette)
            details.draw_weights(canvas, tiling, terrain * (terrain != TRAIL), shades, palette)
        self.draw_markers(canvas, search)

    def _draw_cells(
        self, canvas: Canvas, state: SearchState, timing: Timing, palette: list[Color]
    ) -> None:
        tiling, graph = self._tiling, state.trace.graph
        shades = (self._shades if canvas.uses_caches else SearchShades()).at(tiling, state)
        if tiling.pixels < _SMALLEST_DETAILED:
            shades[shading.in_view(tiling, state, _frontier(state))] = tiles.FRONTIER
            self._draw_tiles(canvas, shades, (), palette)
            return
        progresses = [progress for _step, progress in timing.recent(state.step)]
        nodes = state.trace.expanded_nodes(state.step - len(progresses), state.step).tolist()
        terrain, stride, growing = graph.board.terrain, graph.stride, []
        for node, progress in zip(nodes, progresses, strict=True):
            x, y = node % stride - 1, node // stride - 1
            growing.append((x, y, progress, terrain.item(y, x) or FLOOR))
        self._draw_tiles(canvas, shades, [*self._painted, *growing], palette)
        _draw_frontier(canvas, tiling, state)

    def _draw_tiles(
        self, canvas: Canvas, shades: Shades, growing: Sequence[GrowingCell], palette: list[Color]
    ) -> None:
        tiling, under, in_view = self._tiling, shades.copy() if growing else shades, []
        columns, rows = tiling.columns, tiling.rows
        for x, y, progress, was in growing:
            if x in columns and y in rows:
                index = y - rows.start, x - columns.start
                in_view.append((index, round(progress * 12), shades.item(index)))
                under[index] = tiles.TERRAIN_SHADES.item(was)
        self._picture.draw(canvas, tiling, under, palette)
        self._tiles = shades, palette
        tile = round(tiling.tile_side * canvas.scale)
        for (row, column), twelfths, shade in in_view:
            flash = canvas.theme.frontier if shade >= tiles.VISITED else None
            sprite, inset = _growing_sprite(tile, twelfths, palette[shade], flash)
            lefts, tops = tiling.edge_lists
            canvas.blit(sprite, lefts[column] + inset, tops[row] + inset)

    def draw_markers(
        self,
        canvas: Canvas,
        search: Search,
        animations: Mapping[Marker, MarkerAnimation] | None = None,
    ) -> None:
        def draw() -> None:
            for marker, place in self._markers.items():
                animation = (animations or {}).get(marker, MarkerAnimation())
                draw_marker(canvas, self._tiling, marker, place, search, animation)

        state = self._tiling.key, self._markers, search.weights, animations
        self._drawn_markers.draw(canvas, canvas.bounds, state, draw)


def _frontier(state: SearchState) -> Nodes:
    return state.frontier[: None if state.step else 0]


def _draw_frontier(canvas: Canvas, tiling: Tiling, state: SearchState) -> None:
    detail = min(tiling.side, 24)  # it stays slim on large cells, to leave room for their numbers
    inset = round(detail * canvas.scale * 0.05)
    side = round(tiling.tile_side * canvas.scale) - 2 * inset
    ring = canvas.rounded((side, side), detail * 0.22, canvas.theme.frontier, max(1, detail / 14))
    (lefts, tops), nodes, stride = tiling.edge_lists, _frontier(state), state.trace.graph.stride
    if tiling.shows_all:
        cells = [(node // stride - 1, node % stride - 1) for node in nodes.tolist()]
    else:
        cells = np.transpose(shading.in_view(tiling, state, nodes)).tolist()
    canvas.stamp(ring, [(lefts[column] + inset, tops[row] + inset) for row, column in cells])


@lru_cache(maxsize=1024)
def _growing_sprite(
    tile: int, twelfths: int, color: Color, flash: Color | None
) -> tuple[RoundedRect, float]:
    """Returns it with its distance from the tile's edge. A few sprites serve for every cell."""
    progress = twelfths / 12
    side = tile * lerp(0.3, 1, ease_out(progress))
    color = mix(color, flash, 0.6 * (1 - progress)) if flash else color
    pixels = math.floor(side + 0.5)
    return filled_rect(pixels, pixels, side * lerp(0.5, 0.1, progress), color), (tile - side) / 2


def _draw_lines(
    canvas: Canvas, tiling: Tiling, timeline: SearchTimeline, state: SearchState, timing: Timing
) -> float:
    """Draws the best route so far, or the final path. Returns the share of the path drawn."""
    trace = state.trace
    if trace.search.is_any_angle and state.step and not (state.over or timing.hiding_answer):
        paths.draw_sight_lines(canvas, tiling, trace.sight_lines(state.step))
    if not state.over:
        for route in state.routes:
            cells = trace.graph.filled_in(route) if trace.search.jumps else route
            paths.draw_route(canvas, tiling, trace.graph, cells)
    if not (state.over and trace.found):
        return 0
    # The last search to finish traces its path in its last step, and others while the race goes on.
    steps = clamp(timeline.length / 6, 1, max(1, timeline.length - state.step + 1))
    reach = ease_in_out(clamp(timing.age(state.step) / steps))
    is_nearly_drawn = timeline.complete and reach > 0.8
    if is_nearly_drawn and (trace.search.is_any_angle or trace.excess(timeline.cheapest)):
        with canvas.faded(span(reach, 0.8, 1)):
            paths.draw_shortest(canvas, tiling, trace.graph, timeline.cheapest.path)
    paths.draw_path(canvas, tiling, trace.graph, trace.leg_paths, reach)
    return reach


def _marker_animations(
    state: SearchState, timing: Timing, reach: float
) -> dict[Marker, MarkerAnimation]:
    """Returns each marker's animation.

    A marker pulses when a leg begins or ends there, and gets a ring when the path arrives.
    """
    trace = state.trace
    if not state.step or trace.search.is_field or trace.search.walks:  # they begin at the goal
        return {}
    reached = [1, *(start - 1 for start in state.leg_starts[1:])]
    along = [0.0] * len(reached)
    if state.over and trace.found:
        reached.append(state.step)
        cells = sum(len(path) - 1 for path in trace.leg_paths) + 1
        along = [0.0, *(len(path) / cells for path in trace.leg_paths[:-1]), 1.0]
    pulse_steps = max(0.5, 3 * timing.pop_steps - 2.5)
    return {
        marker: MarkerAnimation(
            clamp(timing.age(step) / pulse_steps), span(reach, share * 0.96, share * 0.96 + 0.04)
        )
        for marker, step, share in zip(trace.graph.board.markers, reached, along, strict=False)
    }
