"""Finds why A* or IDA* missed the shortest path on this board."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from game.core.i18n import _
from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.trace import SearchTrace
from game.subjects.grid.view.figures import format_distinct, place

_ROUNDING = 1e-9  # as a share of a path's cost


class _Overestimate(NamedTuple):
    cell: Cell
    estimate: float
    left: float


# It is asked for in every frame, and a path can be very long.
_known: WeakKeyDictionary[SearchTrace, _Overestimate | None] = WeakKeyDictionary()


def why_missed(trace: SearchTrace, cheapest: SearchTrace) -> str:
    if trace not in _known:
        _known[trace] = _overestimate(trace, cheapest)
    if (found := _known[trace]) is None:
        return _(
            "The heuristic is not consistent, so a cell was expanded before its cheapest "
            "path was found. This search never expands a cell twice."
        )
    estimate, left = format_distinct(found.estimate, found.left)
    text = _(
        "At {cell}, h times its factor is {estimate}, but the true cost left is {left}. "
        "It overestimates, so the dashed path seemed no cheaper."
    )
    return text.format(cell=place(found.cell), estimate=estimate, left=left)


def _overestimate(trace: SearchTrace, cheapest: SearchTrace) -> _Overestimate | None:
    """Returns a cell of the cheapest path whose f is no lower than the cost that was found.

    With no such cell, a search that may expand a cell again would have found a cheaper path.
    """
    graph, rules = trace.graph, trace.graph.rules
    for taken, best in zip(trace.leg_paths, cheapest.leg_paths, strict=True):
        xs, ys = graph.xs_and_ys(best)
        costs = np.hypot(np.diff(xs), np.diff(ys)) * graph.padded.ravel()[best[1:]]
        left = np.append(np.cumsum(costs[::-1])[::-1], 0)
        across, down = (np.abs(each - each[-1]).astype(float) for each in (xs, ys))
        estimates = rules.heuristic_weight * rules.heuristic.distance(across, down)
        worst, rounding = int(np.argmax(estimates - left)), _ROUNDING * left[0]
        lost = graph.totals(taken).cost - left[0]
        if rounding < lost <= estimates[worst] - left[worst] + rounding:
            return _Overestimate(graph.cell(int(best[worst])), estimates[worst], left[worst])
    return None
