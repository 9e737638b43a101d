"""The graphs that a check tries, and those that are simpler than one that shows a fault."""

import random
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import combinations, permutations, product
from math import inf
from typing import NamedTuple

MOST_NODES, MOST_NODES_IN_FULL = 9, 4
_SEEDED = 1000

Arc = tuple[int, int, float]  # from, to and the cost


class Trait(StrEnum):
    """Something in a graph that right code may not have been written for."""

    ONE_WAY = "one_way"
    APART = "apart"  # the start does not reach every node
    CYCLE = "cycle"  # an edge that goes both ways is one
    MESH = "mesh"  # it is no tree, even with no directions


class GraphCase(NamedTuple):
    size: int
    arcs: tuple[Arc, ...]  # in the order in which neighbours are given
    start: int
    goal: int | None
    h_share: float = 0  # of the true cost, which keeps h consistent as the graph shrinks

    @property
    def edges(self) -> list[Arc]:
        """Returns the arcs, without the second of each two that are one edge."""
        places = {arc: at for at, arc in enumerate(self.arcs)}
        return [(a, b, c) for (a, b, c), at in places.items() if places.get((b, a, c), at) >= at]

    @property
    def traits(self) -> set[Trait]:
        left = {arc[:2] for arc in self.arcs}
        pairs = {*map(frozenset, left)}
        for _round in range(self.size):  # what is left has a cycle
            sources = {a for a, _b in left}
            left = {(a, b) for a, b in left if b in sources}
        groups = list(range(self.size))
        for a, b, _cost in self.arcs:
            groups = [groups[a] if each == groups[b] else each for each in groups]
        found = {
            Trait.ONE_WAY: 2 * len(self.edges) != len(self.arcs),
            Trait.APART: inf in self.distances(),
            Trait.CYCLE: bool(left),
            Trait.MESH: len(pairs) > self.size - len({*groups}),
        }
        return {trait for trait, is_so in found.items() if is_so}

    @property
    def h(self) -> list[float]:
        if self.goal is None:
            return [0] * self.size
        back = self._replace(arcs=tuple((b, a, c) for a, b, c in self.arcs), start=self.goal)
        most = max(each for each in back.distances() if each < inf)
        return [int(min(each, most) * self.h_share) for each in back.distances()]

    def around(self) -> list[dict[int, float]]:
        rows: list[dict[int, float]] = [{} for _node in range(self.size)]
        for a, b, cost in self.arcs:
            rows[a][b] = cost
        return rows

    def distances(self) -> list[float]:
        """Lowers costs until none changes, so it shares no idea with a student's queue."""
        best, before = [0 if node == self.start else inf for node in range(self.size)], None
        while best != before:
            before = best[:]
            for a, b, cost in self.arcs:
                best[b] = min(best[b], best[a] + cost)
        return best

    def text(self, names: Sequence[object], h: Sequence[float]) -> str:
        """Returns a file that `stepwell graph` opens."""
        lines = [f"start: {names[self.start]}"]
        lines += [] if self.goal is None else [f"goal: {names[self.goal]}"]
        if any(h):
            lines.append("h: " + ", ".join(f"{names[at]}={each:g}" for at, each in enumerate(h)))
        for a, b, cost in self.edges:
            between = " " if (b, a, cost) in self.arcs else " -> "
            lines.append(f"{names[a]}{between}{names[b]} {cost:g}")
        return "\n".join([*lines, *(f"node: {names[each]}" for each in self.lone_nodes)])

    @property
    def lone_nodes(self) -> list[int]:
        return sorted({*range(self.size)} - {node for arc in self.arcs for node in arc[:2]})


def both_ways(edges: Iterable[Arc]) -> tuple[Arc, ...]:
    return tuple(arc for a, b, cost in edges for arc in ((a, b, cost), (b, a, cost)))


def graph_cases() -> Iterator[GraphCase]:
    """Yields every tiny graph with costs of 1 and 3, and then seeded ones that grow."""
    for size, is_directed in (2, False), (2, True), (3, False), (3, True), (4, False):
        pairs = list((permutations if is_directed else combinations)(range(size), 2))
        for costs in product((1, 3, 0), repeat=len(pairs)):
            arcs = tuple((a, b, cost) for (a, b), cost in zip(pairs, costs, strict=True) if cost)
            yield GraphCase(size, arcs if is_directed else both_ways(arcs), 0, size - 1)
    dice = random.Random(0)
    for number in range(_SEEDED):
        size = MOST_NODES_IN_FULL + number * (MOST_NODES - MOST_NODES_IN_FULL + 1) // _SEEDED
        nodes = dice.sample(range(size), size)
        # A tree from the start, which may lose an edge and gain others.
        pairs = [(dice.choice(nodes[:at]), nodes[at]) for at in range(1, size)][number % 5 == 0 :]
        more = [each for each in combinations(nodes, 2) if each not in pairs]
        pairs += dice.sample(more, dice.randrange(size))
        if number % 4 == 3:
            pairs = [each[::-1] if dice.random() < 0.2 else each for each in pairs]
        arcs = tuple((a, b, dice.randint(1, 9)) for a, b in dice.sample(pairs, len(pairs)))
        share = dice.choice((0, 0.5, 0.8, 1))
        yield GraphCase(size, arcs if number % 2 else both_ways(arcs), nodes[0], nodes[-1], share)


def simpler_graphs(case: GraphCase) -> Iterator[GraphCase]:
    for gone in (each for each in range(case.size) if each not in (case.start, case.goal)):
        new = [node - (node > gone) for node in range(case.size)]
        arcs = tuple((new[a], new[b], c) for a, b, c in case.arcs if gone not in (a, b))
        goal = None if case.goal is None else new[case.goal]
        if case.size > 2:
            yield GraphCase(case.size - 1, arcs, new[case.start], goal, case.h_share)
    for a, b, cost in case.edges:
        edge = (a, b, cost), (b, a, cost)
        for lower in range(int(cost)):  # 0 removes it
            changed = ((*arc[:2], lower) if arc in edge else arc for arc in case.arcs)
            yield case._replace(arcs=tuple(arc for arc in changed if arc[2]))
    if case.h_share:
        yield case._replace(h_share=0)
