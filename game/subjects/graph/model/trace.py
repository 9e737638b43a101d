"""A finished search on a graph, from which any step can be read."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.search.algorithms import QueueOrder
from game.search.fronts import NEVER
from game.search.space import NOWHERE, Distances
from game.subjects.graph.model.graph import Graph
from game.subjects.graph.model.rules import BOTH_WAYS, Racer, Rules
from game.subjects.graph.model.setup import GraphSetup
from game.subjects.graph.model.spaces import ROOT, Entries, in_units

Indexes = NDArray[np.intp]
GOAL_ROOT = 2  # in a search from both ends
_MOST_LISTED = 100  # of the queue, in each row


class Round(NamedTuple):
    number: int  # from 1
    root: int
    limit: float | None  # on the depth, or on f


@dataclass(eq=False)
class Trace:
    """An entry is a path that was made for the queue. Each step takes one, and counts from 1."""

    setup: GraphSetup
    racer: Racer
    units: float = 1  # in a cost of 1
    entries: Entries = field(default_factory=Entries)
    taken: Sequence[int] = ()  # the entry of each step
    path: Sequence[int] = ()  # the nodes from the start to a goal, if it found one
    cost: float | None = None
    failure: str | None = None  # why it was stopped before its end

    @property
    def graph(self) -> Graph:
        return self.setup.graph

    @cached_property
    def rules(self) -> Rules:
        return self.racer.rules_from(self.setup.rules)

    @property
    def length(self) -> int:
        return len(self.taken)

    @cached_property
    def order(self) -> list[int]:
        """Returns the node of each step."""
        order: list[int] = self.nodes[np.array(self.taken, np.intp)].tolist()
        return order

    # These have an item for each entry.

    @cached_property
    def nodes(self) -> Indexes:
        return np.array(self.entries.nodes, np.intp)

    @cached_property
    def parents(self) -> Indexes:
        return np.array(self.entries.parents, np.intp)

    @cached_property
    def taken_at(self) -> Indexes:
        steps = np.full(len(self.nodes), NEVER)
        steps[np.array(self.taken, np.intp)] = np.arange(1, self.length + 1)
        return steps

    @cached_property
    def made_at(self) -> Indexes:
        """Returns steps that never fall. A later round's root is made in the step that takes it."""
        is_late_root = bool(self.entries.rounds or self.racer.code)
        steps = np.where(self.parents, self.taken_at[self.parents], self.taken_at * is_late_root)
        steps[: ROOT + 1] = 0
        return steps

    @cached_property
    def left_at(self) -> Indexes:
        """Returns the step in which each was taken, replaced by a later entry, or cut."""
        steps, replaced, cut = self.taken_at.copy(), self.entries.replaced, self.entries.cut
        steps[list(replaced)] = self.made_at[list(replaced.values())]
        steps[cut], steps[NOWHERE] = self.made_at[cut], 0
        return steps

    @cached_property
    def is_cut(self) -> NDArray[np.bool_]:
        flags = np.zeros(len(self.nodes), bool)
        flags[self.entries.cut] = True
        return flags

    @cached_property
    def is_backward(self) -> NDArray[np.bool_]:
        """The two sides take turns, and the goal's has the even steps."""
        flags: NDArray[np.bool_] = (self.made_at % 2 == 0) & (self.racer.name == BOTH_WAYS)
        flags[: ROOT + 1] = False
        return flags

    @cached_property
    def ranks(self) -> Distances:
        """Returns the priorities in whole units, so that they compare exactly."""
        has_h = self.racer.uses_h and self.graph.h
        h = in_units(np.array(self.graph.h), self.units)[self.nodes] if has_h else 0.0
        ranks: Distances = np.array(self.entries.costs) * (self.racer.name != "greedy") + h
        return ranks

    @cached_property
    def dearest(self) -> int:
        """Returns the entry with the highest cost."""
        return int(np.argmax(self.entries.costs)) or ROOT

    def node(self, entry: int) -> int:
        return self.entries.nodes[entry]

    def name(self, entry: int) -> str:
        return self.graph.names[self.node(entry)]

    def g(self, entry: int) -> float:
        return self.entries.costs[entry] / self.units

    def h(self, entry: int) -> float:
        return self.graph.h[self.node(entry)] if self.graph.h and self.racer.uses_h else 0

    def f(self, entry: int) -> float:
        """Returns what a search with a priority, or IDA*, ranks the entry by."""
        return float(self.ranks[entry]) / self.units

    def lineage(self, entry: int) -> list[int]:
        """Returns the entries from its root to it."""
        line, parents = [entry], self.entries.parents
        while entry := parents[entry]:
            line.append(entry)
        return line[::-1]

    def route(self, entry: int) -> list[int]:
        return list(map(self.entries.nodes.__getitem__, self.lineage(entry)))

    # These are about one step, or the time just after it.

    def children(self, step: int) -> range:
        """Returns the entries that a step made."""
        first, end = np.searchsorted(self.made_at, (step, step + 1)).tolist()
        return range(first + (first < end and not self.entries.parents[first]), end)

    def round(self, step: int) -> Round:
        if not (rounds := self.entries.rounds):
            return Round(1, ROOT, None)
        number = bisect_right(rounds, step, key=lambda each: self.made_at[each[0]])
        root, limit = rounds[number - 1]
        return Round(number, root, limit / self.units if self.racer.uses_h else limit)

    def made(self, step: int) -> slice:
        """Returns the entries of this round so far."""
        return slice(self.round(step).root, int(np.searchsorted(self.made_at, step + 1)))

    def queue(self, step: int) -> Indexes:
        """Returns the waiting entries, with the next to be taken first."""
        made = self.made(step)
        waiting: Indexes = np.flatnonzero(self.left_at[made] > step) + made.start
        keys: list[NDArray[np.generic]] = [waiting]  # the last counts most
        if self.racer.code:
            return waiting[:0]
        if self.racer.algorithm.frontier is QueueOrder.NEWEST:
            keys.append(-self.made_at[waiting])
        elif self.racer.algorithm.frontier is QueueOrder.LOWEST:
            by_name = self.graph.alphabetical_rank[self.nodes[waiting]]
            tie = {"alphabetical": by_name, "oldest": waiting, "newest": -waiting}[self.rules.ties]
            keys += [tie, self.ranks[waiting], self.is_backward[waiting] != step % 2]
        return waiting[np.lexsort(keys)]

    def reached(self) -> dict[int, int]:
        """Returns the cheapest entry that the last round took for each node."""
        best: dict[int, int] = {}
        costs, root = self.entries.costs, self.round(self.length).root
        for entry in (each for each in self.taken if each >= root):
            if costs[entry] < costs[best.setdefault(node := self.node(entry), entry)]:
                best[node] = entry
        return best

    def rows(self) -> Iterator[list[object]]:
        """Yields the table of steps, with its heading. Scripts read it, so it is not translated."""
        yield ["step", "node", "g", "h", "f", "parent", "queue"]
        is_ranked = not self.racer.code and self.racer.algorithm.frontier is QueueOrder.LOWEST

        def queued(entry: int) -> str:
            return f"{self.name(entry)}={self.f(entry):.15g}" if is_ranked else self.name(entry)

        for step, entry in enumerate(self.taken, 1):
            numbers = [f"{each(entry):.15g}" for each in (self.g, self.h, self.f)]
            parent = self.name(self.entries.parents[entry]) if self.entries.parents[entry] else ""
            first, rest = np.split(self.queue(step), [_MOST_LISTED])
            queue = "; ".join([*map(queued, first.tolist()), *["..."] * bool(len(rest))])
            yield [
                step,
                self.name(entry),
                *([""] * 3 if self.racer.code else numbers),
                parent,
                queue,
            ]
