"""A graph with named nodes. Everywhere else, a node is its index in `names`."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.errors import InputError
from game.core.i18n import _

# A saved file has room for these.
MOST_NODES, MOST_EDGES, LONGEST_NAME = 150_000, 340_000, 40
LARGEST_NUMBER = 1e12
_DIGITS = re.compile(r"([0-9]+)")

Point = tuple[float, float]


class Edge(NamedTuple):
    source: int
    target: int
    cost: float = 1
    one_way: bool = False


class Arcs(NamedTuple):
    """Each way that an edge can be followed, in the order of the edges."""

    sources: NDArray[np.intp]
    targets: NDArray[np.intp]
    costs: NDArray[np.float64]


@dataclass(frozen=True)
class Graph:
    """At most one edge leads from a node to another. An edge may lead from a node to itself."""

    names: tuple[str, ...]
    edges: tuple[Edge, ...] = ()
    h: tuple[float, ...] = ()  # for each node, or for none
    positions: tuple[Point, ...] = ()  # for each node, or for none; y grows downwards

    def check(self) -> None:
        """Raises InputError for a graph that is past a limit, or has a number that can't be."""
        if len(self.names) > MOST_NODES or len(self.edges) > MOST_EDGES:
            text = _("A graph has at most {nodes:,} nodes and {edges:,} edges.")
            raise InputError(text.format(nodes=MOST_NODES, edges=MOST_EDGES))
        if not self.names:
            raise InputError(_("The graph has no node."))
        for name in self.names:
            if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
                text = _("{name!r} can’t be a node’s name. Use 1 to {most} visible characters.")
                raise InputError(text.format(name=name[:50], most=LONGEST_NAME))
        for edge in self.edges:
            if not 0 <= edge.cost <= LARGEST_NUMBER:
                text = _("The edge {edge} costs {cost:g}. A cost is from 0 to {most:g}.")
                raise InputError(
                    text.format(edge=self.edge_name(edge), cost=edge.cost, most=LARGEST_NUMBER)
                )
        for name, h in zip(self.names, self.h, strict=False):
            if not 0 <= h <= LARGEST_NUMBER:
                text = _("The h of {node} is {h:g}. It is from 0 to {most:g}.")
                raise InputError(text.format(node=name, h=h, most=LARGEST_NUMBER))

    def edge_name(self, edge: Edge) -> str:
        return f"{self.names[edge.source]}{'→' if edge.one_way else '–'}{self.names[edge.target]}"

    def node_named(self, name: str) -> int | None:
        """Letter case counts only if two names differ by nothing else."""
        if (node := self._by_name.get(name)) is not None:
            return node
        alike = [at for at, each in enumerate(self.names) if each.casefold() == name.casefold()]
        return alike[0] if len(alike) == 1 else None

    @cached_property
    def is_directed(self) -> bool:
        return any(edge.one_way for edge in self.edges)

    @cached_property
    def arcs(self) -> Arcs:
        table = np.fromiter(chain.from_iterable(self.edges), float, 4 * len(self.edges))
        sources, targets, costs, one_way = table.reshape(-1, 4).T
        is_kept = np.stack([np.ones(len(costs), bool), (one_way == 0) & (sources != targets)], 1)
        ends = np.stack([sources, targets], 1).astype(np.intp)
        return Arcs(ends[is_kept], ends[:, ::-1][is_kept], np.stack([costs, costs], 1)[is_kept])

    @cached_property
    def alphabetical_rank(self) -> NDArray[np.intp]:
        """Returns each node's place in the alphabet. Numbers in a name go by their value."""
        # All the names are treated as one text, which is several times as fast.
        parts = _DIGITS.split("\n".join(self.names).casefold())
        width = max(map(len, parts[1::2]), default=0)
        parts[1::2] = ["\1" + digits.zfill(width) for digits in parts[1::2]]
        keys = np.array("".join(parts).encode().split(b"\n"))
        order = np.argsort(keys)
        if (keys[order[1:]] == keys[order[:-1]]).any():
            order = np.lexsort((np.array(self.names), keys))
        return np.argsort(order)

    @cached_property
    def _by_name(self) -> dict[str, int]:
        return {name: node for node, name in enumerate(self.names)}
