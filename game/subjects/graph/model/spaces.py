"""A graph as the shared searches see it: its own nodes, or the tree of the paths from its start.

The rules for revisiting a node only decide which paths are in that tree. So each search runs under
every rule, although it knows nothing of them.
"""

from array import array
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.core.errors import RunError
from game.core.i18n import _
from game.search.algorithms import QueueOrder
from game.search.fronts import SETTLED, UNREACHED, Leg, uint_array
from game.search.revisiting import RevisitingFront
from game.search.space import NOWHERE, Distances, Move, Pausable, Space, Ties
from game.subjects.graph.model.graph import Graph
from game.subjects.graph.model.rules import Racer, Rules
from game.subjects.graph.model.setup import GraphSetup

ROOT = 1
_FEWEST_ENTRIES, _ENTRIES_PER_ARC = 20_000, 3
_MOST_DECIMALS = 6


def units_in_one(graph: Graph) -> float:
    """Returns the power of ten that makes every cost and h whole, so that 0.1 + 0.2 ties 0.3."""
    for values in np.concatenate([graph.arcs.costs, graph.h]), graph.arcs.costs:
        for units in (10.0**decimals for decimals in range(_MOST_DECIMALS + 1)):
            if np.array_equal(np.round(values * units) / units, values):
                return units
    return 1


def measuring(graph: Graph) -> Pausable[float]:
    """Returns `units_in_one`. A large graph takes a frame to make each table that it keeps."""
    for table in "arcs", "alphabetical_rank":
        getattr(graph, table)
        yield
    units = units_in_one(graph)
    yield
    return units


def in_units(values: Distances, units: float) -> Distances:
    whole = np.round(values * units)
    return np.where(whole / units == values, whole, values * units)


class Neighbours(NamedTuple):
    """Those of a node are from `first[node]` up to `first[node + 1]`, in the order of the rule."""

    first: "array[int]"
    nodes: "array[int]"
    costs: "array[float]"

    @classmethod
    def of(cls, graph: Graph, order: str, units: float, backward: bool = False) -> "Neighbours":
        sources, targets, costs = graph.arcs
        sources, targets = (targets, sources) if backward else (sources, targets)
        places = np.arange(len(sources))[:: -1 if order == "reverse" else 1]
        within = graph.alphabetical_rank[targets] if order == "alphabetical" else places
        by_source = np.argsort(sources.astype(np.int64) << 24 | within)
        first = np.searchsorted(sources[by_source], np.arange(len(graph.names) + 1))
        return cls(
            array("I", first.astype(np.uintc).tobytes()),
            array("I", targets[by_source].astype(np.uintc).tobytes()),
            array("d", in_units(costs[by_source], units).tobytes()),
        )

    def moves(self, node: int) -> list[Move]:
        first, last = self.first[node], self.first[node + 1]
        pairs = zip(self.nodes[first:last], self.costs[first:last], strict=True)
        return [(neighbour - node, cost) for neighbour, cost in pairs]


class _NumberedSpace(Space[int]):
    reopens = False

    def __init__(self, size: int, rules: Rules, place_in_alphabet: Callable[[int], int]) -> None:
        super().__init__(size, ())
        self.ties = Ties.NEWEST if rules.ties == "newest" else Ties.OLDEST
        self.tie_key = place_in_alphabet if rules.ties == "alphabetical" else None
        self._h = np.zeros(size)

    def name(self, node: int) -> int:
        return node - 1

    def node(self, name: int, /) -> int:
        return name + 1

    def heuristic(self, target: int) -> Pausable[Distances]:
        yield
        return self._h


class NodeSpace(_NumberedSpace):
    """Has the graph's own nodes, and after them `beyond`, which every goal leads to at no cost."""

    def __init__(self, setup: GraphSetup, rules: Rules, units: float) -> None:
        graph, self.beyond = setup.graph, len(setup.graph.names) + 1
        ranks = [0, *graph.alphabetical_rank.tolist(), 0]
        super().__init__(self.beyond + 1, rules, ranks.__getitem__)
        self._setup, self._order, self._units = setup, rules.order, units
        self._sides: list[Neighbours] = []

    def prepare(self) -> Pausable[None]:
        for backward in (False, True)[len(self._sides) :]:
            self._sides.append(Neighbours.of(self._setup.graph, self._order, self._units, backward))
            yield

    def moves_from(self, node: int) -> list[Move]:
        return self._sides[0].moves(node - 1)

    def moves_into(self, node: int) -> list[Move]:
        if node == self.beyond:
            return [(self.node(goal) - node, 0) for goal in self._setup.goals]
        return self._sides[1].moves(node - 1)


class Entries:
    """Every path that a search has made. Each is its last node, and the entry that it extends."""

    def __init__(self) -> None:
        # Entry 0 is NOWHERE.
        self.nodes, self.parents, self.depths = uint_array(0), uint_array(NOWHERE), uint_array(0)
        self.costs = array("d", [0])
        self.replaced: dict[int, int] = {}  # by the later entry for the same node
        self.cut: list[int] = []  # were over a round's limit, and so never queued
        self.rounds: list[tuple[int, float]] = []  # the root and the limit of each

    def add(self, node: int, parent: int = NOWHERE, cost: float = 0) -> int:
        self.nodes.append(node)
        self.parents.append(parent)
        self.depths.append(self.depths[parent] + 1 if parent else 0)
        self.costs.append(cost)
        return len(self.nodes) - 1


class PathSpace(_NumberedSpace):
    """Its nodes are entries. Asking for an entry's moves expands it, and makes its children."""

    def __init__(self, setup: GraphSetup, racer: Racer, units: float) -> None:
        graph, rules, algorithm = setup.graph, racer.rules_from(setup.rules), racer.algorithm
        self.entries = Entries()
        ranks, nodes = graph.alphabetical_rank.tolist(), self.entries.nodes
        self.most_entries = _FEWEST_ENTRIES + _ENTRIES_PER_ARC * len(graph.arcs.costs)
        size = self.most_entries + len(graph.names) + 2
        super().__init__(size, rules, lambda entry: ranks[nodes[entry]])
        self._setup, self._goals, self._revisit = setup, set(setup.goals), rules.revisit
        self._neighbours = Neighbours.of(graph, rules.order, units)
        self._h_of = in_units(np.array(graph.h), units).tolist() if racer.uses_h else []
        self._has_rounds = algorithm.has_rounds
        self._counts_moves = algorithm.has_rounds and not algorithm.adds_h
        self._tests_early = rules.goal_test == "queued"
        # What another path to a waiting node must be under to replace it, if not its own score.
        self._fixed_bar: float | None = None
        if rules.revisit == "never" and racer.name not in ("astar", "dijkstra"):
            self._fixed_bar = UNREACHED if algorithm.frontier is QueueOrder.NEWEST else SETTLED
        self._merges = rules.revisit in ("never", "cheaper")
        self._bar = [UNREACHED] * len(graph.names)  # a new path to a node must score less than this
        self._waiting = [NOWHERE] * len(graph.names)  # the entry of each node
        self._path: list[int] = []
        self.root = self.entries.add(setup.start)  # of this round
        self._h[ROOT] = self._h_of[setup.start] if self._h_of else 0
        self._bar[setup.start] = 0 if self._merges else UNREACHED
        self.found = ROOT if setup.start in self._goals else NOWHERE  # as soon as it is queued
        self.leg = Leg(self, ROOT, self.found, uint_array(), None)

    def moves_from(self, node: int) -> list[Move]:  # noqa: C901 (calls would take most of the time)
        entry, limit = node, None
        if self._has_rounds:
            entry, limit = self._in_round(node)
        entries, bar, waiting, h = self.entries, self._bar, self._waiting, self._h_of
        nodes, (first, neighbours, costs) = entries.nodes, self._neighbours
        if (child := len(nodes)) > self.most_entries:
            text = _("The search stopped at its limit of {count:,} paths. A path may still exist.")
            raise RunError(text.format(count=self.most_entries))
        here, so_far, depth = nodes[entry], entries.costs[entry], entries.depths[entry] + 1
        waiting[here] = NOWHERE
        if self._revisit == "never":
            bar[here] = SETTLED
        elif self._revisit == "off-path":
            self._follow(entry)
        moves, counts_moves = [], self._counts_moves
        for arc in range(first[here], first[here + 1]):
            score = depth if counts_moves else so_far + costs[arc]
            if score >= bar[there := neighbours[arc]]:
                continue
            nodes.append(there)
            entries.parents.append(entry)
            entries.depths.append(depth)
            entries.costs.append(so_far + costs[arc])
            moves.append((child - node, costs[arc]))
            if h:
                self._h[child] = h[there]
            if limit is not None and score + (h[there] if h else 0) > limit:
                entries.cut.append(child)
            else:
                if self._merges:
                    if waiting[there]:
                        entries.replaced[waiting[there]] = child
                        self.leg.forward.withdraw(waiting[there])
                    waiting[there] = child
                    bar[there] = self._fixed_bar or score
                if there in self._goals:
                    self.leg.forward.goals.add(child)
                    if self._tests_early:
                        self.found = child
                        break
            child += 1
        return moves

    def moves_into(self, node: int) -> list[Move]:
        raise NotImplementedError

    def _in_round(self, entry: int) -> tuple[int, float]:
        """Each round is a tree of its own, although the search knows only the first root."""
        front, rounds = self.leg.forward, self.entries.rounds
        assert isinstance(front, RevisitingFront)
        if entry == ROOT:
            if rounds:
                for node in self.entries.nodes[self.root :]:
                    self._bar[node] = UNREACHED
                self.root = self.entries.add(self._setup.start)
                self._bar[self._setup.start] = 0 if self._merges else UNREACHED
            rounds.append((self.root, front.rounds[-1].limit or 0))
        return self.root if entry == ROOT else entry, rounds[-1][1]

    def _follow(self, entry: int) -> None:
        """Bars the nodes on an entry's path, and no others. It mostly shares the last one's."""
        path, entries, new = self._path, self.entries, []
        while entry and path[entries.depths[entry] : entries.depths[entry] + 1] != [entry]:
            new.append(entry)
            entry = entries.parents[entry]
        kept = entries.depths[entry] + 1 if entry else 0
        for old in path[kept:]:
            self._bar[entries.nodes[old]] = UNREACHED
        path[kept:] = reversed(new)
        for each in new:
            self._bar[entries.nodes[each]] = SETTLED
