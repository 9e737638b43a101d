"""What a search needs to know of the place that it searches."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Sequence
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

NOWHERE = 0  # means "no node", so a space numbers its nodes from 1
FILLED_AT_ONCE = 1 << 16  # items of a table, which take a small part of a frame

Name = TypeVar("Name")
Nodes = NDArray[np.uintc]
Distances = NDArray[np.float64]
# What a move adds to a node's number, and its length. So nodes that are alike can share moves.
Move = tuple[int, float]
MovesOf = Callable[[int], Sequence[Move]]

_Result = TypeVar("_Result")
# Work that pauses often, so that a frame can be drawn, and then returns a result.
Pausable = Generator[None, None, _Result]


class ByNode(Protocol):
    def __getitem__(self, node: int, /) -> float: ...


def flat_view(values: Distances) -> ByNode:
    """Returns the values as a flat memory view, which is much faster to index than numpy."""
    view: ByNode = values.ravel().data
    return view


class OnwardMoves(NamedTuple):
    """The moves from each node, less those to nodes that its parent has a shorter move to."""

    by_arrival: dict[int, list[tuple[Move, ...]]]  # by the node less its parent, and then its kind
    kinds: bytes  # of each node


class Ties(StrEnum):
    """The rule for which node leaves a priority queue first when priorities are equal."""

    NEWEST = "newest"
    OLDEST = "oldest"


class Totals(Protocol):
    """What a path adds up to. A space may have its own kind, to avoid rounding errors."""

    @property
    def length(self) -> float: ...

    @property
    def cost(self) -> float: ...

    def plus(self, other: Any) -> "Totals": ...


class PlainTotals(NamedTuple):
    length: float = 0
    cost: float = 0

    def plus(self, other: Totals) -> Totals:
        return PlainTotals(self.length + other.length, self.cost + other.cost)


class Space(ABC, Generic[Name]):
    """Numbered nodes, with at most one move from any node to another.

    A move costs its length, which is never negative, times the weight of the node that it enters.
    """

    ties = Ties.OLDEST
    tie_key: Callable[[int], int] | None = None  # orders tied nodes, before their age does
    heuristic_weight = 1.0
    # Whether A* expands a node again when it finds a cheaper way to it. If it does not, the
    # heuristic must be consistent, and not only admissible, for the path to be the cheapest.
    reopens = True

    def __init__(self, size: int, stops: Sequence[Name], weights: bytes | None = None) -> None:
        self.size = size  # of a table with an item for each node, and one for NOWHERE
        self.stops = stops  # from the start to the goal
        self.weights = weights or b"\1" * size
        self.has_weights = weights is not None
        self.tables: dict[object, Any] = {}  # what a search keeps for its next query

    @abstractmethod
    def name(self, node: int) -> Name: ...

    @abstractmethod
    def node(self, name: Name, /) -> int: ...

    @abstractmethod
    def moves_from(self, node: int) -> Sequence[Move]:
        """Returns the moves in the order in which a search tries them."""

    @abstractmethod
    def moves_into(self, node: int) -> Sequence[Move]:
        """Returns the moves that end at a node. Each offset leads back to where one begins."""

    @abstractmethod
    def heuristic(self, target: int) -> Pausable[Distances]:
        """Returns an estimate of the cost between each node and the target."""

    def prepare(self) -> Pausable[None]:
        """Does any long work that the moves need. A search calls it before it asks for them."""
        yield from ()

    def onward_moves(self, root: int) -> OnwardMoves | None:
        """Returns a table that makes a search from this root faster, if the space has one."""
        return None

    def hop_cost(self, start: int, end: int) -> float:
        return self._length(start, end) * self.weights[end]

    def totals(self, path: Nodes) -> Totals:
        hops = [(self._length(*hop), self.hop_cost(*hop)) for hop in pairwise(path.tolist())]
        return PlainTotals(*map(sum, zip(*hops, strict=True)))

    def filled_in(self, waypoints: Nodes) -> Nodes:
        """Adds the nodes that a search jumped over."""
        return waypoints

    def tabulate(self, values: Callable[[slice], Distances | float]) -> Pausable[Distances]:
        """Fills a table by node. `values` returns the values for a slice of the nodes."""
        table = np.empty(self.size)
        for first in range(0, self.size, FILLED_AT_ONCE):
            part = slice(first, first + FILLED_AT_ONCE)
            table[part] = values(part)
            yield
        return table

    @cached_property
    def scratch(self) -> Nodes:
        """Returns a shared buffer with one number for each node. The next user overwrites it."""
        return np.empty(self.size, np.uintc)

    def _length(self, start: int, end: int) -> float:
        return dict(self.moves_from(start))[end - start]
