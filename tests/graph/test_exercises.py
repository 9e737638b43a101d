"""Seeded exercises, graphs that fool a search, and the bundled examples."""

import math
from itertools import combinations

import pytest

from game.subjects.graph.files.writer import graph_text
from game.subjects.graph.model.exercise import SIZES, fooling, random_exercise
from game.subjects.graph.model.graph import Graph
from game.subjects.graph.model.guarantees import surveying
from game.subjects.graph.model.rules import BOTH_WAYS, RULES, SEARCHES, Racer
from game.subjects.graph.model.runs import finished, traced
from game.subjects.graph.model.setup import GraphSetup
from tests.graph.cases import EXAMPLES, every_rule, example, named


def assert_is_readable(graph):
    points = [complex(*point) for point in graph.positions]
    assert len(points) == len(graph.names)
    assert min(abs(a - b) for a, b in combinations(points, 2)) > 105
    width, height = (max(each) - min(each) for each in zip(*graph.positions, strict=True))
    assert width > height

    def seen_from(edge, node):
        """Returns a node's place, where the edge goes from 0 to 1."""
        return (points[node] - points[edge.source]) / (points[edge.target] - points[edge.source])

    def parts(edge, other):
        return math.prod(seen_from(edge, node).imag for node in other[:2]) < -1e-9

    assert not any(parts(a, b) and parts(b, a) for a, b in combinations(graph.edges, 2))
    for edge in graph.edges:
        length = abs(points[edge.source] - points[edge.target])
        for node in set(range(len(points))) - set(edge[:2]):
            place = seen_from(edge, node)
            assert abs(place - min(1, max(0, place.real))) * length > 60


@pytest.mark.parametrize("nodes", SIZES)
def test_an_exercise_is_readable_and_tells_five_searches_apart(nodes):
    setups = {random_exercise(nodes, seed) for seed in range(20)}
    assert len(setups) == 20
    for setup in setups:
        graph, survey = setup.graph, finished(surveying(setup))
        assert_is_readable(graph)
        assert len(set(graph.names)) == nodes
        across = [name for _point, name in sorted(zip(graph.positions, graph.names, strict=True))]
        assert (across[0], across[-1]) == ("S", "G")
        assert [graph.names[node] for node in (setup.start, *setup.goals)] == ["S", "G"]
        assert {edge.cost for edge in graph.edges} <= set(range(1, 10))
        assert survey.is_consistent
        assert survey.to_goal.max() < math.inf
        racers = map(Racer, ("dfs", "bfs", "dijkstra", "greedy", "astar"))
        assert len({tuple(traced(setup, racer).order) for racer in racers}) == 5


def test_a_seed_keeps_its_exercise():
    """A worksheet that was printed last year must still match its key."""
    setup = random_exercise(6, 1)
    lines = graph_text(setup.graph, setup.start, setup.goals).splitlines()
    assert "; ".join(lines[2:]) == (
        "h: S=9, A=6, B=8, C=5, D=1, G=0; "
        "S A 6; S B 5; A B 7; A C 1; A D 9; B D 7; C D 8; C G 8; D G 1"
    )


@pytest.mark.parametrize("name", SEARCHES)
def test_a_search_is_fooled_unless_an_admissible_h_makes_it_sure(name):
    for rules in every_rule(name):
        asked = GraphSetup(Graph(("S",)), racers=(Racer(name),), rules=rules)
        is_early, closes = rules.goal_test == "queued", rules.revisit == "never"
        sure = {"dijkstra": not is_early, "astar": not (is_early or closes), "ida-star": not closes}
        setup = fooling(asked)
        assert (setup is None) == sure.get(name, name == BOTH_WAYS), rules
        if setup:
            survey = finished(surveying(setup))
            assert (setup.racers, setup.rules) == (asked.racers, rules)
            assert traced(setup).cost > survey.optimal_cost
            assert survey.is_admissible
            assert survey.is_consistent == (name != "astar" or is_early)
            assert_is_readable(setup.graph)


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_readable(name):
    assert_is_readable(example(name).graph)


@pytest.mark.parametrize(
    ("name", "cost", "cure", "cheapest"),
    [
        ("fewest-edges", 9, {"racer": "dijkstra"}, 5),
        ("greedy-detour", 11, {"racer": "astar"}, 7),
        ("early-goal-test", 10, {"goal_test": "taken"}, 5),
        ("too-high", 6, {"racer": "dijkstra"}, 4),
        ("inconsistent", 9, {"revisit": "cheaper"}, 7),
        ("cycle", None, {"revisit": "off-path"}, 4),
    ],
)
def test_an_example_shows_its_one_trap(name, cost, cure, cheapest):
    survey = finished(surveying(example(name)))
    assert traced(example(name)).cost == cost
    assert traced(example(name, **cure)).cost == survey.optimal_cost == cheapest
    assert survey.is_admissible == (name != "too-high")
    assert survey.is_consistent == (name not in ("too-high", "inconsistent"))


def test_each_rule_for_ties_gives_its_own_order():
    traces = (traced(example("ties", ties=ties)) for ties in RULES["ties"])
    assert ["".join(named(it, it.order)) for it in traces] == ["SBACDG", "SBCADG", "SBDACG"]
