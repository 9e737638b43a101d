"""A search's frontier as it stood after any past step.

Searches log nothing about it. A waiting node's cost and its place in the queue follow from
those of its neighbours that were closed by then.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.algorithms.grid.board import WALL, Cell
from game.algorithms.grid.graph import Leg
from game.algorithms.grid.run import SearchRun
from game.algorithms.grid.searches import Frontier


class Entry(NamedTuple):
    cell: Cell
    cost: float  # as the search counts it: moves, if it ignores weights
    estimate: float


def waiting_nodes(run: SearchRun, leg: Leg, step: int) -> NDArray[np.intp]:
    """The open neighbours of closed nodes. The goal is closed without being looked past."""
    closed = np.frombuffer(leg.closed, np.intc) <= step
    looked_past = closed.copy()
    looked_past[leg.goal] = False
    reached = np.zeros_like(closed)
    for offset in run.graph.offsets:
        reached |= np.roll(looked_past, offset)
    return np.flatnonzero(reached & ~closed & (np.frombuffer(run.graph.weights, np.uint8) != WALL))


def in_order(
    run: SearchRun, leg: Leg, step: int, nodes: NDArray[np.intp], limit: int
) -> list[Entry]:
    """The first few of the waiting nodes, in the order in which the search would take them."""
    graph, rule = run.graph, run.search.frontier
    # One row for each direction in which a node could have been reached, one column a node.
    parents = nodes - np.array(graph.offsets)[:, None]
    stamps = np.frombuffer(leg.closed, np.intc)[parents].astype(np.int64)
    offered = (stamps <= step) & (parents != leg.goal)
    entering = np.frombuffer(graph.weights, np.uint8)[nodes] if run.search.weighted else 1
    costs = np.where(offered, np.frombuffer(leg.cost_so_far)[parents] + entering, np.inf)
    turns = np.arange(len(graph.offsets))[:, None]
    pushed = stamps * len(turns) + (turns[::-1] if rule is Frontier.NEWEST else turns)

    if rule is Frontier.NEWEST:  # every offer replaces the one before
        standing = np.where(offered, pushed, -1).argmax(axis=0)
    else:  # only a cheaper offer does
        standing = np.lexsort((pushed, costs), axis=0)[0]
    columns = np.arange(len(nodes))
    cost, age = costs[standing, columns], pushed[standing, columns]

    estimate = np.asarray(leg.estimate)[nodes]
    keys = {
        Frontier.OLDEST: (age,),
        Frontier.NEWEST: (-age,),
        Frontier.CHEAPEST: (-age, cost + estimate),
    }
    return [
        Entry(graph.cell(int(nodes[i])), float(cost[i]), float(estimate[i]))
        for i in np.lexsort(keys[rule])[:limit]
    ]
