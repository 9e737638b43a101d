"""Finds the route from a front's root to any expanded node, and its cost, however long it is."""

from array import array
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.search.fronts import Front, uint_array
from game.search.space import NOWHERE, Nodes

PIECE_LENGTH = 256  # nodes
_MOST_COSTS_CACHED = 50_000


class _Piece(NamedTuple):
    before: int  # the last node of the previous piece
    nodes: "array[int]"
    cost: float  # from the root to its last node


class Routes:
    """Caches long routes in pieces, so that a later route is followed only until it meets one."""

    def __init__(self, front: Front) -> None:
        self._front = front
        self._pieces = {NOWHERE: _Piece(NOWHERE, uint_array(), 0)}  # by their last nodes
        self._costs: dict[int, float] = {}

    def nodes_to(self, node: int) -> Nodes:
        end, tail = self.follow(node)
        parts = [tail]
        while end != NOWHERE:
            end, nodes, _cost = self._pieces[end]
            parts.append(nodes)
        return np.frombuffer(b"".join(reversed(parts)), np.uintc)

    def cost_to(self, node: int) -> float:
        if node not in self._costs:
            if len(self._costs) > _MOST_COSTS_CACHED:
                self._costs.clear()
            if (parent := self._front.came_from[node]) in self._costs:
                self._costs[node] = self._costs[parent] + self._front.hop_cost(parent, node)
            else:
                self._costs[node] = self._cost_after(*self.follow(node))
        return self._costs[node]

    def follow(self, node: int) -> tuple[int, "array[int]"]:
        """Caches a node's route in pieces. Returns the last piece's end, and the nodes after it."""
        came_from, pieces, tail = self._front.came_from, self._pieces, uint_array()
        while node not in pieces:
            tail.append(node)
            node = came_from[node]
        tail.reverse()
        whole = len(tail) - len(tail) % PIECE_LENGTH
        for first in range(0, whole, PIECE_LENGTH):
            nodes = tail[first : first + PIECE_LENGTH]
            pieces[nodes[-1]] = _Piece(node, nodes, self._cost_after(node, nodes))
            node = nodes[-1]
        return node, tail[whole:]

    def _cost_after(self, end: int, nodes: "array[int]") -> float:
        cost, hop_cost = self._pieces[end].cost, self._front.hop_cost
        for parent, child in pairwise(nodes if end == NOWHERE else [end, *nodes]):
            cost += hop_cost(parent, child)
        return cost
