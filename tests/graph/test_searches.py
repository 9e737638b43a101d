"""Every search under every rule, against a plain implementation and against published answers."""

import math
from collections import Counter
from dataclasses import replace

import pytest

from game.subjects.graph.model.guarantees import surveying
from game.subjects.graph.model.rules import BOTH_WAYS, RULES, SEARCHES, Rules
from game.subjects.graph.model.runs import finished, traced
from tests.graph import oracle
from tests.graph.cases import (
    MOST_STEPS,
    example,
    named,
    seeded_cases,
    seeded_problem,
    setup_of,
    typed,
)

GRAPHS_FOR_EACH = 864


def paths(trace, entries):
    return [(tuple(named(trace, trace.route(entry))), trace.g(entry)) for entry in entries]


def plain(oracle_paths):
    return [(path.nodes, float(path.cost)) for path in oracle_paths]


@pytest.mark.parametrize("name", SEARCHES)
def test_a_search_agrees_with_the_oracle_and_keeps_its_guarantee(name):
    seen = Counter()
    for problem, setup in seeded_cases(name, GRAPHS_FOR_EACH):
        trace, case = traced(setup, most_steps=MOST_STEPS), (problem, setup.rules)
        run = oracle.search(problem, name, setup.rules, MOST_STEPS)
        assert paths(trace, trace.taken) == plain(run.taken), case
        assert named(trace, trace.order) == [path.end for path in run.taken], case
        found = [(tuple(named(trace, trace.path)), trace.cost)]
        assert found == (plain([run.found]) if run.found else [((), None)]), case
        for step, queue in enumerate(run.queues, 1):
            assert paths(trace, trace.queue(step).tolist()) == plain(queue), (step, case)
        if name != BOTH_WAYS:
            dearest_first = sorted(run.taken[run.last_round :], key=lambda path: path.cost)[::-1]
            cheapest = {path.end: path for path in dearest_first}
            reached = paths(trace, trace.reached().values())
            assert sorted(reached) == sorted(plain(cheapest.values())), case
        if run.is_cut_short or trace.failure:
            continue
        best = oracle.to_goal(problem)[problem.start]
        assert bool(run.found) == (best < math.inf), case
        survey = finished(surveying(setup))
        is_cheapest = survey.is_cheapest(trace.cost)
        assert is_cheapest == bool(run.found and run.found.cost == best), case
        if run.found and survey.guarantee(trace.racer).holds:
            assert is_cheapest, case
        seen[bool(run.found)] += 1
    assert seen[True] > 200
    assert seen[False] > 50


@pytest.mark.parametrize("order", RULES["order"])
def test_depth_first_goes_as_recursion_does(order):
    for problem in map(seeded_problem, range(200)):
        trace = traced(setup_of(problem, "dfs", Rules(order)))
        assert named(trace, trace.order) == oracle.by_recursion(problem, order)


def test_the_survey_agrees_with_floyd_and_warshall():
    kinds = Counter()
    for problem in map(seeded_problem, range(1000)):
        survey = finished(surveying(setup_of(problem, "astar", Rules())))
        true, h, names = oracle.to_goal(problem), problem.h, problem.names
        assert survey.to_goal.tolist() == [float(true[name]) for name in names]
        best = float(true[problem.start])
        assert survey.optimal_cost == (None if best == math.inf else best)
        high = {name for name in names if h[name] > true[name]}
        steep = {
            (names.index(a), names.index(b), float(cost))
            for a, around in oracle.neighbours(problem).items()
            for b, cost in around.items()
            if h[a] > cost + h[b]
        }
        assert names[survey.too_high] in high if high else survey.is_admissible
        assert survey.too_steep in (steep or [None])
        assert survey.is_consistent == (not high and not steep)
        kinds[survey.is_admissible, survey.is_consistent] += 1
    assert len(kinds) == 3
    assert min(kinds.values()) > 50


@pytest.mark.parametrize("name", [name for name in SEARCHES if name != BOTH_WAYS])
def test_a_tree_search_on_a_cycle_stops_at_its_limit(name):
    trace = traced(typed("goal: G\nS A 1\nG -> S 1", name, revisit="always"))
    assert "stopped at its limit of 20,009 paths" in trace.failure
    assert (trace.path, trace.cost) == ((), None)
    assert len(trace.queue(trace.length)) <= 1


BY_FAGARAS = ["Arad", "Sibiu", "Fagaras", "Bucharest"], 450
BY_PITESTI = ["Arad", "Sibiu", "Rimnicu Vilcea", "Pitesti", "Bucharest"], 418


@pytest.mark.parametrize(
    ("racer", "answer"),
    [
        ("bfs:goal-test=queued", BY_FAGARAS),
        *(
            (f"{name}:revisit={revisit}", answer)
            for name, answer in (("ucs", BY_PITESTI), ("greedy", BY_FAGARAS), ("astar", BY_PITESTI))
            for revisit in ("never", "cheaper")  # in the third edition, and in the fourth
        ),
    ],
)
def test_aimas_routes_to_bucharest(racer, answer):
    trace = traced(example("romania", racer))
    assert (named(trace, trace.path), trace.cost) == answer


def test_aimas_figures_of_a_star_and_greedy_as_tree_searches():
    trace = traced(example("romania", "astar", revisit="always"))
    assert [trace.f(entry) for entry in trace.taken] == [366, 393, 413, 415, 417, 418]
    leaves = [447, 449, 450, 526, 553, 591, 607, 615, 646, 671]
    assert [trace.f(entry) for entry in trace.queue(trace.length)] == leaves
    trace = traced(example("romania", "greedy", revisit="always"))
    assert [trace.f(entry) for entry in trace.taken] == [366, 253, 176, 0]


def test_aimas_uniform_cost_search_from_sibiu():
    text = "start: Sibiu\ngoal: Bucharest\nSibiu Rimnicu 80\nSibiu Fagaras 99\n"
    trace = traced(
        typed(f"{text}Rimnicu Pitesti 97\nFagaras Bucharest 211\nPitesti Bucharest 101", "ucs")
    )
    assert [trace.g(entry) for entry in trace.taken] == [0, 80, 99, 177, 278]
    assert [trace.g(entry) for entry in trace.queue(3)] == [177, 310]


# The figures and exercises are numbered as in the third edition.
FIGURE_24_6 = "s->t 10,s->y 5,t->x 1,t->y 2,x->z 4,y->t 3,y->x 9,y->z 2,z->s 7,z->x 6"
FIGURE_24_2 = "s->t 3,s->y 5,t->x 6,t->y 2,x->z 2,y->t 1,y->x 4,y->z 6,z->s 3,z->x 7"
FIGURE_22_2 = "1->2,1->4,2->5,3->5,3->6,4->2,5->4,6->6"
FIGURE_22_3 = "s w,s r,r v,w t,w x,t x,t u,x u,x y,u y"


@pytest.mark.parametrize(
    ("edges", "racer", "answer"),
    [
        (FIGURE_24_6, "dijkstra", "s 0, y 5 s, z 7 y, t 8 y, x 9 t"),
        (FIGURE_24_2, "dijkstra", "s 0, t 3 s, y 5 s, x 9 t, z 11 y"),  # exercise 24.3-1
        (FIGURE_24_2, "dijkstra", "z 0, s 3 z, t 6 s, x 7 z, y 8 s"),
        (FIGURE_22_3, "bfs:order=file", "s 0, w 1 s, r 1 s, t 2 w, x 2 w, v 2 r, u 3 t, y 3 x"),
        (FIGURE_22_2, "bfs", "3 0, 5 1 3, 6 1 3, 4 2 5, 2 3 4"),  # exercise 22.2-1
        (FIGURE_22_3, "bfs", "u 0, t 1 u, x 1 u, y 1 u, w 2 t, s 3 w, r 4 s, v 5 r"),  # 22.2-2
    ],
)
def test_the_order_distances_and_parents_in_clrs(edges, racer, answer):
    setup = typed(f"start: {answer[0]}\n" + edges.replace(",", "\n"), racer)
    trace = traced(replace(setup, goals=()))
    reached = paths(trace, trace.reached().values())
    rows = (" ".join([nodes[-1], f"{cost:g}", *nodes[-2:-1]]) for nodes, cost in reached)
    assert ", ".join(rows) == answer
