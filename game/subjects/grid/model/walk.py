"""The record of a walk through fog, from which any moment of it can be read."""

from array import array
from bisect import bisect_right
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.search.fronts import NEVER, uint_array
from game.search.space import NOWHERE, Nodes
from game.subjects.grid.model.board import FLOOR
from game.subjects.grid.model.graph import BoardGraph

NO_PLAN = 0


class WalkStop(NamedTuple):
    """Where the walker stood after some moves, once it had looked around and planned."""

    node: int
    plan: int  # a link, or NO_PLAN
    expansions: int  # so far
    surprises: int  # so far: cells that were not what the walker had taken them for
    replans: int  # so far
    cost: float  # of the walk so far
    plan_cost: float


_FIELDS = len(WalkStop._fields)


class Walk:
    """Plans are linked lists that share their ends, so a repair stores only what it changed."""

    def __init__(self, graph: BoardGraph) -> None:
        self._graph = graph
        self._stops = array("d")  # their fields, one stop after another
        self.trail = uint_array()
        self.first_seen = np.full((graph.rows, graph.stride), NEVER, np.intc)  # after which move
        self.surprise_nodes, self.surprise_values = uint_array(), array("B")
        self.link_nodes, self.link_next = uint_array(NOWHERE), uint_array(NO_PLAN)
        self._expansions = uint_array()

    def __len__(self) -> int:
        return len(self.trail)

    def __getitem__(self, move: int) -> WalkStop:
        *counts, cost, plan_cost = self._stops[move * _FIELDS : (move + 1) * _FIELDS]
        return WalkStop._make((*map(int, counts), cost, plan_cost))

    def add(self, stop: WalkStop, replaces_last: bool = False) -> None:
        if replaces_last:
            del self._stops[-_FIELDS:], self.trail[-1], self._expansions[-1]
        self._stops.extend(stop)
        self.trail.append(stop.node)
        self._expansions.append(stop.expansions)

    def link(self, node: int, rest: int) -> int:
        self.link_nodes.append(node)
        self.link_next.append(rest)
        return len(self.link_nodes) - 1

    def plan(self, move: int, most: int) -> Nodes:
        """Returns the first nodes of the plan that the walker had after a move."""
        nodes, link = uint_array(), self[move].plan
        while link != NO_PLAN and len(nodes) < most:
            nodes.append(self.link_nodes[link])
            link = self.link_next[link]
        return np.frombuffer(nodes, np.uintc)

    def walked(self, move: int) -> Nodes:
        return np.frombuffer(self.trail[: move + 1], np.uintc)

    def known(self, move: int) -> NDArray[np.uint8]:
        """Returns the map that the walker had after a move, by row and column."""
        graph, count = self._graph, self[move].surprises
        known = np.full(len(graph.weights), FLOOR, np.uint8)
        nodes = np.frombuffer(self.surprise_nodes[:count], np.uintc)
        known[nodes] = np.frombuffer(self.surprise_values[:count], np.uint8)
        return known.reshape(graph.rows, graph.stride)[1:-1, 1:-1]

    def move_of(self, expansion: int) -> int:
        """Returns the number of moves that had been made before an expansion, from 1."""
        return bisect_right(self._expansions, expansion - 1)
