"""Seeded graphs of every awkward kind, every choice of rules, and the bundled examples."""

import math
import tomllib
from dataclasses import replace
from fractions import Fraction
from itertools import combinations_with_replacement, product
from random import Random

from game.core.files.source import Source
from game.core.resources import ASSETS
from game.subjects.graph.files.reader import read_graph
from game.subjects.graph.model.graph import Edge, Graph
from game.subjects.graph.model.rules import RULES, Racer, Rules, parse_racer
from game.subjects.graph.model.setup import GraphSetup
from tests.graph import oracle

MOST_STEPS = 40
NAMES = "A", "b", "C", "d", "n2", "n10", "S", "G", "7", "12"
COSTS = (1,), (1, 2), (0, 1, 2), range(1, 10), [Fraction(tenths, 10) for tenths in (1, 2, 3, 7)]
EXAMPLES = tomllib.loads((ASSETS / "graphs.toml").read_text("utf-8"))


def every_rule(name):
    used = Racer(name).rules_used
    choices = (values if rule in used else [""] for rule, values in RULES.items())
    return [Racer(name).rules_from(Rules(*values)) for values in product(*choices)]


def seeded_problem(seed):
    random = Random(seed)
    names = random.sample(NAMES, random.choice([1, 2, 3, 4, 5, 5, 6, 6, 7, 7, 8, 8]))
    costs, density = random.choice(COSTS), random.uniform(0.25, 0.7)
    one_way_share, edges = random.choice([0, 0.5, 1]), []
    for a, b in combinations_with_replacement(names, 2):
        one_way = random.random() < one_way_share
        ways = [(a, b), (b, a)] if one_way and a != b else [random.choice([(a, b), (b, a)])]
        chance = density / 4 if a == b else density
        edges += [(*way, random.choice(costs), one_way) for way in ways if random.random() < chance]
    random.shuffle(edges)
    others = names if random.random() < 0.1 else names[:-1]
    goals = random.sample(others, min(len(others), random.choice([0, 1, 1, 1, 1, 1, 2, 3])))
    problem = oracle.Problem(names, edges, {}, names[-1], goals)
    true = {name: 9 if it == math.inf else it for name, it in oracle.to_goal(problem).items()}
    kinds = (
        lambda name: 0,
        lambda name: true[name] * Fraction(1, 2),
        lambda name: true[name] * random.randrange(2),  # admissible, and often not consistent
        lambda name: true[name] * random.randrange(2),
        lambda name: random.choice(costs) * random.randrange(3),
    )
    return problem._replace(h=dict(zip(names, map(random.choice(kinds), names), strict=True)))


def setup_of(problem, name, rules):
    node = problem.names.index
    edges = tuple(Edge(node(a), node(b), float(cost), way) for a, b, cost, way in problem.edges)
    h = tuple(map(float, problem.h.values())) if any(problem.h.values()) else ()
    graph = Graph(tuple(problem.names), edges, h)
    goals = tuple(map(node, problem.goals))
    return GraphSetup(graph, node(problem.start), goals, (Racer(name),), rules)


def seeded_cases(name, total):
    """Yields a problem and its setup. The rules take turns, and no problem is used twice."""
    choices = every_rule(name)
    for number in range(total):
        problem = seeded_problem(f"{name} {number}")
        yield problem, setup_of(problem, name, choices[number % len(choices)])


def typed(text, racer="astar", **rules):
    reading = read_graph(Source(name="graph", data=text.encode()))
    return GraphSetup(*reading[:3], (parse_racer(racer),), Rules(**rules))


def example(name, racer=None, **rules):
    table = EXAMPLES[name]
    own = {rule: table[rule] for rule in Rules._fields if rule in table}
    setup = typed(table["graph"], racer or table.get("algorithms", ["astar"])[0], **own | rules)
    positions = tuple(tuple(map(float, it.split())) for it in table["positions"].split(","))
    return replace(setup, graph=replace(setup.graph, positions=positions))


def named(trace, nodes):
    return [trace.graph.names[node] for node in nodes]
