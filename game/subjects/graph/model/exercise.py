"""Small seeded graphs: an exercise to work by hand, and one that fools a search."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from random import Random

from game.subjects.graph.model.graph import Edge, Graph, Point
from game.subjects.graph.model.guarantees import Survey, surveying
from game.subjects.graph.model.rules import Racer
from game.subjects.graph.model.runs import finished, traced
from game.subjects.graph.model.setup import GraphSetup

SIZES = range(6, 16)
_NAMES = "ABCDEFHIJKLMN"  # between S and G
_TOLD_APART = "astar", "greedy", "dijkstra", "bfs", "dfs"
_ACROSS, _DOWN, _JITTER = 160, 150, 14
_DEAREST = 9
_FOOLING_SIZE, _MOST_TRIED = 4, 500


class _Dice:
    """Uses only `random()`, whose numbers Python promises to keep."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def between(self, lowest: int, highest: int) -> int:
        return lowest + int(self._random() * (highest - lowest + 1))


def random_exercise(nodes: int, seed: int) -> GraphSetup:
    """Returns a graph with a consistent h, on which five searches all expand differently."""
    dice = _Dice(seed * SIZES.stop + nodes)
    while True:
        setup = _with_consistent_h(_drawn(nodes, dice), dice)
        orders = {tuple(traced(setup, Racer(name)).order) for name in _TOLD_APART}
        if len(orders) == len(_TOLD_APART):
            return setup


def fooling(setup: GraphSetup) -> GraphSetup | None:
    """Returns a graph with an admissible h on which the first racer misses the cheapest path."""
    racer, dice = setup.racers[0], _Dice(0)
    if racer.code:
        return None
    for is_consistent in True, False:
        for survey in _trials(setup, dice, is_consistent):
            if survey.guarantee(racer).holds:
                break  # as it does on every other graph of this kind
            cost = traced(survey.setup, most_steps=_MOST_TRIED).cost
            if cost is not None and not survey.is_cheapest(cost):
                return survey.setup
    return None


def _trials(setup: GraphSetup, dice: _Dice, is_consistent: bool) -> Iterator[Survey]:
    """Yields graphs with unequal costs and an admissible h, under the rules of `setup`."""
    # A tree search could go to and fro for ever along an edge with two ways.
    one_way = any(it.rules_from(setup.rules).revisit == "always" for it in setup.racers)
    for _trial in range(_MOST_TRIED):
        drawn = _drawn(_FOOLING_SIZE, dice, one_way)
        if any(racer.uses_h for racer in setup.racers):
            drawn = (_with_consistent_h if is_consistent else _with_admissible_h)(drawn, dice)
        survey = finished(surveying(replace(drawn, racers=setup.racers, rules=setup.rules)))
        if len({edge.cost for edge in drawn.graph.edges}) > 1 and (
            survey.is_consistent == is_consistent or not drawn.graph.h
        ):
            yield survey


def _drawn(nodes: int, dice: _Dice, one_way: bool = False) -> GraphSetup:
    """Puts the nodes in columns, and joins only those next to each other, so no edges cross."""
    heights = [2] * (nodes // 3)
    while sum(heights) < nodes - 2:
        heights[dice.between(0, len(heights) - 1)] = 3
    places: list[Point] = []
    columns = []
    for across, height in enumerate([1, *heights, 1]):
        columns.append(range(len(places), len(places) + height))
        places += [(across * _ACROSS, (row + (3 - height) / 2) * _DOWN) for row in range(height)]
    pairs = [pair for both in pairwise(columns) for pair in _rungs(*both, places, dice)]
    for column in columns:
        pairs += [pair for pair in pairwise(column) if len(heights) == 1 or dice.between(0, 1)]
    edges = tuple(Edge(*pair, dice.between(1, _DEAREST), one_way) for pair in sorted(pairs))
    moved = tuple((x + dice.between(0, _JITTER), y + dice.between(0, _JITTER)) for x, y in places)
    graph = Graph(("S", *_NAMES[: nodes - 2], "G"), edges, positions=moved)
    return GraphSetup(graph, 0, (nodes - 1,))


def _rungs(left: range, right: range, places: list[Point], dice: _Dice) -> list[tuple[int, int]]:
    """Joins two columns from top to bottom. Every node gets an edge to the other column."""
    rungs = [(left[0], right[0])]
    while rungs[-1] != (left[-1], right[-1]):
        one, other = rungs[-1]
        onward = [
            (a, b)
            for a, b in ((one + 1, other), (one, other + 1), (one + 1, other + 1))
            if a in left and b in right and abs(places[a][1] - places[b][1]) <= _DOWN
        ]
        rungs.append(onward[dice.between(0, len(onward) - 1)])
    return rungs


def _with_consistent_h(setup: GraphSetup, dice: _Dice) -> GraphSetup:
    """The true costs in a graph with cheaper edges are consistent in this one."""
    graph = setup.graph
    cheaper = tuple(it._replace(cost=max(1, it.cost - dice.between(0, 3))) for it in graph.edges)
    h = _to_goal(replace(setup, graph=replace(graph, edges=cheaper)))
    return replace(setup, graph=replace(graph, h=tuple(h)))


def _with_admissible_h(setup: GraphSetup, dice: _Dice) -> GraphSetup:
    h = tuple(cost if dice.between(0, 1) else min(cost, 1) for cost in _to_goal(setup))
    return replace(setup, graph=replace(setup.graph, h=h))


def _to_goal(setup: GraphSetup) -> list[float]:
    costs: list[float] = finished(surveying(setup)).to_goal.tolist()
    return costs
