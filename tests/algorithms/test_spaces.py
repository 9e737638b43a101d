"""The general searches on directed graphs with named nodes, against networkx."""

import math
import random
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest

from game.search.algorithms import ALGORITHMS, Optimal
from game.search.space import Space, Ties
from game.search.state import TraceState
from game.search.trace import Trace

every_algorithm = pytest.mark.parametrize("algorithm", ALGORITHMS.values(), ids=ALGORITHMS)
SEEDS = range(150)


class Network(Space):
    """A networkx graph from S to G. A node's "h" is its estimate of the cost to G."""

    def __init__(self, graph, ties=Ties.OLDEST):
        super().__init__(len(graph) + 1, ["S", "G"])
        self.graph, self.ties, self.names = graph, ties, [None, *graph]

    def name(self, node):
        return self.names[node]

    def node(self, name):
        return self.names.index(name)

    def moves_from(self, node):
        return self._moves(node, self.graph.succ)

    def moves_into(self, node):
        return self._moves(node, self.graph.pred)

    def _moves(self, node, around):
        edges = around[self.name(node)].items()
        return [(self.node(other) - node, edge["weight"]) for other, edge in edges]

    def heuristic(self, target):
        yield
        estimates = [h for _name, h in self.graph.nodes(data="h", default=0)]
        return np.array([0, *estimates], float) * (self.name(target) == "G")


def random_network(seed, costs=(0, 1, 1, 2, 3, 5, 9)):
    """It has one-way edges, loops and ties. Its h is admissible, and seldom consistent."""
    dice, graph = random.Random(seed), nx.DiGraph()
    names = ["S", "G", *"ABCDEFHIJKLM"[: dice.randint(0, 12)]]
    graph.add_nodes_from(dice.sample(names, len(names)))
    for _edge in range(dice.randint(len(names), 4 * len(names))):
        graph.add_edge(dice.choice(names), dice.choice(names), weight=dice.choice(costs))
    left = nx.shortest_path_length(graph, target="G", weight="weight")
    for name in graph:
        graph.nodes[name]["h"] = dice.choice([0, left.get(name, 7)])
    return Network(graph, dice.choice(list(Ties)))


def network_of(edges, **h):
    graph = nx.DiGraph()
    graph.add_weighted_edges_from((*edge[:2], int(edge[2:])) for edge in edges.split())
    nx.set_node_attributes(graph, h, "h")
    return Network(graph)


def order_of(trace):
    return "".join(info.name for _step, info in trace.expansions())


@every_algorithm
def test_a_path_is_found_exactly_when_one_exists_and_is_the_cheapest_if_promised(algorithm):
    outcomes, options = set(), {}
    if algorithm.optimal is Optimal.WITH_EQUAL_COSTS:
        options = {"costs": [3]}
    for seed in SEEDS:
        space = random_network(seed, **options)
        trace, graph = Trace(space, algorithm), space.graph
        assert trace.found == nx.has_path(graph, "S", "G")
        if not trace.found:
            outcomes.add("none")
            continue
        path = [space.name(node) for node in trace.path]
        assert (path[0], path[-1]) == ("S", "G") and nx.is_simple_path(graph, path)
        assert trace.cost == nx.path_weight(graph, path, "weight")
        is_cheapest = trace.cost == nx.dijkstra_path_length(graph, "S", "G")
        outcomes.add("cheapest" if is_cheapest else "dearer")
    may_miss = {"dearer"} if algorithm.optimal is Optimal.NOT_PROMISED else set()
    assert outcomes == {"none", "cheapest", *may_miss}


@every_algorithm
def test_every_step_shows_a_real_route_and_the_queue_that_the_next_step_takes_from(algorithm):
    for seed in SEEDS[:60]:
        space = random_network(seed)
        trace, graph = Trace(space, algorithm).finish(), space.graph
        for step, info in trace.expansions():
            before, state, side = (
                TraceState(trace, step - 1),
                TraceState(trace, step),
                trace.side(step),
            )
            route = [space.name(node) for node in state.routes[side.backward]]
            assert (route[0], route[-1]) == (side.root, info.name)
            assert info.parent == (route[-2] if route[1:] else None)
            assert info.g == nx.path_weight(graph, route[:: -1 if side.backward else 1], "weight")
            if step == 1 or state.round.first_step != step:
                assert before.queue(1) == [info]
            around = (graph.pred if side.backward else graph.succ)[info.name]
            is_goal = info.name == "G" and not side.has_partner
            assert {check.name for check in trace.checks(step)} == set(() if is_goal else around)


@pytest.mark.parametrize("name", ["dijkstra", "astar"])
def test_the_frontier_and_parents_at_each_step_follow_from_the_edges(name):
    reopened = 0
    for seed in SEEDS:
        space = random_network(seed)
        trace, graph = Trace(space, ALGORITHMS[name]).finish(), space.graph
        h = {node: h if name == "astar" else 0 for node, h in graph.nodes(data="h")}
        known, waiting = {"S": (0, None)}, {"S"}
        for step, info in trace.expansions():
            assert info.f == info.g + h[info.name] == min(known[x][0] + h[x] for x in waiting)
            waiting.remove(info.name)
            for other, edge in graph[info.name].items() if info.name != "G" else ():
                if (g := info.g + edge["weight"]) < known.get(other, [math.inf])[0]:
                    reopened += other in known and other not in waiting
                    known[other] = g, info.name
                    waiting.add(other)
            state = TraceState(trace, step)
            assert sorted(map(space.name, state.frontier)) == sorted(waiting)
            shown = filter(None, map(state.info, graph))
            assert {each.name: (each.g, each.parent) for each in shown} == known
    assert bool(reopened) == (name == "astar")


@pytest.mark.parametrize(("name", "edges_of"), [("bfs", nx.bfs_edges), ("dfs", nx.dfs_edges)])
def test_the_blind_searches_grow_the_tree_that_networkx_does(name, edges_of):
    for seed in SEEDS:
        space = random_network(seed)
        tree = [(None, "S"), *edges_of(space.graph, "S")]
        last = next((place for place, edge in enumerate(tree) if edge[1] == "G"), len(tree))
        steps = Trace(space, ALGORITHMS[name]).expansions()
        assert [(info.parent, info.name) for _step, info in steps] == tree[: last + 1]


@pytest.mark.parametrize(("reopens", "order", "cost"), [(True, "SBCACG", 5), (False, "SBCAG", 6)])
def test_a_star_must_reopen_a_node_if_its_heuristic_is_only_admissible(reopens, order, cost):
    space = network_of("SA1 SB1 AC1 BC2 CG3", S=2, A=4, B=1, C=1)
    space.reopens = reopens
    trace = Trace(space, ALGORITHMS["astar"])
    assert (order_of(trace), trace.cost) == (order, cost)
    assert TraceState(trace, len(order)).times_expanded("C") == order.count("C")


def test_the_backward_side_follows_edges_into_a_node_at_their_cost():
    space = network_of("SA4 AB4 BG1 GB9 GS1 BA1")
    trace = Trace(space, ALGORITHMS["bidirectional-dijkstra"]).finish()
    backward = [info for step, info in trace.expansions() if trace.side(step).backward]
    assert [(info.name, info.g) for info in backward[:2]] == [("G", 0), ("B", 1)]
    assert list(pairwise(map(space.name, trace.path))) == [("S", "A"), ("A", "B"), ("B", "G")]
