"""Tints each cell by how long ago the search expanded it."""

from collections.abc import Callable
from weakref import ref

import numpy as np
from numpy.typing import NDArray

from game.search.space import Nodes
from game.search.state import Visits
from game.subjects.grid.model.board import WALL
from game.subjects.grid.model.trace import SearchState
from game.subjects.grid.view.drawing import tiles
from game.subjects.grid.view.drawing.tiles import Shades, Tiling

Indices = NDArray[np.intp]

MIN_CELLS_FOR_INCREMENTAL_UPDATE = 20_000  # fewer are faster to shade all at once
_MIN_TINT_SPAN = 24


def tinted(
    shades: Shades,
    terrain: NDArray[np.uint8],
    select: Callable[[NDArray[np.intc]], NDArray[np.intc]],
    state: SearchState,
) -> Shades:
    """Tints bare shades in place. `select` picks their cells from a table of the whole board."""
    for visits in state.visits:
        ages = visits.last_step - select(visits.steps)
        closed = ages >= 0
        if state.trace.search.walks:  # it may expand a wall that it has not seen
            closed &= terrain != WALL
        ages *= tiles.TINTS - 1
        ages //= _span(visits)
        tints = tiles.TINTS - 1 - ages.astype(np.uint8)
        weights = terrain if state.trace.graph.board.has_weights else None
        np.maximum(shades, tiles.visited(visits.leg, weights, tints) * closed, out=shades)
    return shades


def in_view(tiling: Tiling, state: SearchState, nodes: Nodes) -> tuple[Indices, Indices]:
    """Returns the rows and columns of the nodes that are in view, counted from its corner."""
    xs, ys = state.trace.graph.xs_and_ys(nodes)
    xs, ys = xs - tiling.columns.start, ys - tiling.rows.start
    seen = (xs >= 0) & (xs < len(tiling.columns)) & (ys >= 0) & (ys < len(tiling.rows))
    return ys[seen], xs[seen]


class SearchShades:
    """Keeps the shades of the cells in view, and works out only those that a step changes."""

    def __init__(self) -> None:
        self._key: object = None
        self._visits: Visits | None = None
        self._shades: Shades = np.empty((0, 0), np.uint8)

    def at(self, tiling: Tiling, state: SearchState) -> Shades:
        """Returns the shades of the cells in view, as a new array."""
        terrain = tiling.in_view(state.trace.graph.board.terrain)
        if terrain.size < MIN_CELLS_FOR_INCREMENTAL_UPDATE or not state.step:
            return tinted(tiles.bare(terrain), terrain, tiling.in_view, state)
        visits, firsts = state.visits[-1], [each.first_step for each in state.visits]
        key = ref(state.trace), tiling.rows, tiling.columns, firsts
        ranges = _retinted(self._visits, visits) if self._visits and key == self._key else None
        if ranges is None or sum(last - first for first, last in ranges) > terrain.size // 6:
            self._shades = tinted(tiles.bare(terrain), terrain, tiling.in_view, state)
        else:
            nodes = np.concatenate([state.trace.expanded_nodes(*steps) for steps in ranges])
            cells = in_view(tiling, state, nodes)
            self._shades[cells] = tinted(
                tiles.TERRAIN_SHADES[terrain[cells]],
                terrain[cells],
                lambda steps: tiling.in_view(steps)[cells],
                state,
            )
        self._key, self._visits = key, visits._replace(steps=np.empty(0, np.intc))
        return self._shades.copy()


def _span(visits: Visits) -> int:
    """Returns the number of steps that the tints are spread over."""
    return max(visits.last_step - visits.first_step, _MIN_TINT_SPAN)


def _retinted(old: Visits, new: Visits) -> list[tuple[int, int]]:
    """Returns the ranges of steps whose cells lie between a tint's old limit and its new one."""

    def last_step_of(age: int, visits: Visits) -> int:
        return visits.last_step + -age * _span(visits) // (tiles.TINTS - 1)

    limits = ((last_step_of(age, old), last_step_of(age, new)) for age in range(tiles.TINTS))
    return [(min(pair), max(pair)) for pair in limits]
