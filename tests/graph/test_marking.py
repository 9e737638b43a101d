"""Marks orders that were worked by hand, and checks each reason against the oracle."""

import re
from dataclasses import replace
from itertools import product

import pytest

from game.core.errors import InputError
from game.subjects.graph.model.marking import Mark, mark, why_not
from game.subjects.graph.model.rules import BOTH_WAYS, SEARCHES, parse_racer
from game.subjects.graph.model.runs import traced
from tests.graph import oracle
from tests.graph.cases import MOST_STEPS, example, named, seeded_cases, typed


def marked(answer, racer=None, name="six-nodes", **rules):
    return mark(traced(example(name, racer, **rules)), answer)


def test_a_tie_is_explained_with_the_rule_that_would_make_it_right():
    assert marked("S A C D G") == Mark(
        right=False,
        first_wrong=4,
        expected="B",
        reason="Step 4 is B. B and D both have f = 9, and B is first in the alphabet.",
        right_with=["--ties newest"],
        words=list("SACDG"),
        advice="Your order is right if ties go to the newest.",
        is_unfinished=False,
    )


@pytest.mark.parametrize(
    "answer",
    [
        "S A C B D G",
        "s,a,c,b,d",
        "SACBDG",
        "S->A → C-B => D.",
        "['S', 'A', 'C', 'B', 'D']",
        "S、A，C\nB D",
        "\uff33\uff21\uff23\uff22\uff24",  # full width, from a Chinese keyboard
    ],
)
def test_how_an_answer_is_written_does_not_matter(answer):
    assert marked(answer).right


def test_names_may_have_gaps_in_them_or_differ_only_by_case():
    result = marked("arad, Sibiu rimnicu  vilcea-Fagaras Pitesti", name="romania")
    assert (result.right, result.words[2]) == (True, "rimnicu vilcea")
    trace = traced(typed('"(0, 1)" New\nNew "New York"\n"New York" a-1\n'.replace("a-1", '"a-1"')))
    assert mark(trace, "(0, 1), New New York -> a-1").right
    trace = traced(typed("S a\na A\nA G"))
    assert [mark(trace, answer).right for answer in ("s a A g", "S A a G")] == [True, False]


@pytest.mark.parametrize("answer", ["", " , -> "])
def test_an_empty_answer_is_refused(answer):
    with pytest.raises(InputError, match="empty"):
        marked(answer)


@pytest.mark.parametrize(
    ("racer", "answer", "reason"),
    [
        ("astar", "S Arad", "Step 2 is A. The graph has no node named 'Arad'."),
        ("astar", "SAXB", "Step 3 is C. The graph has no node named 'X'."),
        ("astar", "SACBDGA", "There is no step 7. It stops when it takes the goal, G."),
        (
            "astar:goal-test=queued",
            "SACGB",
            "There is no step 5. It stops as soon as it queues the goal, G.",
        ),
        (
            BOTH_WAYS,
            "SGADBCCS",
            "There is no step 8. The two searches have met, and no cheaper path can exist.",
        ),
        (
            "bfs",
            "SDG",
            "Step 2 is A. S leads to A and D. A is first in the alphabet. "
            "You gave the path that was found, not the order of expansion.",
        ),
    ],
)
def test_reasons(racer, answer, reason):
    assert marked(answer, racer).reason == reason


def test_a_goal_may_follow_an_order_that_ends_when_it_is_queued():
    assert all(marked(answer, goal_test="queued").right for answer in ("SAC", "SACG"))


def test_a_short_answer_is_unfinished_and_the_reason_keeps_the_next_node_back():
    result = marked("S A C B")
    assert (*result[:3], result.is_unfinished) == (False, 5, "D", True)
    assert "D" not in result.reason


def test_a_search_that_never_ends_has_no_right_answer():
    result = marked("S A B C A", name="cycle")
    assert result.is_unfinished
    assert "stopped at its limit" in result.reason
    assert "--revisit never" in marked("S A B C G", name="cycle").right_with


def test_each_flag_makes_the_answer_right():
    flags = set()
    for racer, answer in product(
        ("astar", "dfs", "astar:ties=oldest"), ("SABCDG", "SACDG", "SAC", "SDG", "SABDCG")
    ):
        for flag in marked(answer, racer).right_with:
            rule, value = flag.removeprefix("--").split()
            change = {"racer": racer, rule.replace("algorithm", "racer").replace("-", "_"): value}
            assert marked(answer, **change).right, flag
            flags.add(flag)
    assert flags >= {
        "--algorithm dijkstra",
        "--algorithm astar:ties=newest",
        "--goal-test queued",
        "--order reverse",
    }


def test_other_rules_are_not_tried_on_a_large_graph():
    def flags(nodes):
        setup = typed("goal: G\nS G\n" + "\n".join(f"x{at} x{at + 1}" for at in range(nodes)))
        setup = replace(setup, racers=(parse_racer("iterative-deepening"),))
        return mark(traced(setup), "S G").right_with

    assert "--algorithm bfs" in flags(10)
    assert not flags(1000)


def true_reasons(problem, name, run, step, wrong):
    """Yields a pattern for each thing that the oracle finds to be true of a wrong node."""
    right = run.taken[step - 1]
    if len(right.nodes) == 1:
        kind = "A search" if step == 1 else "The two" if name == BOTH_WAYS else "The queue is"
        yield f"{kind} .* {right.end}(, with a higher limit)?"
        return
    root, queue = right.nodes[0], run.queues[step - 2]
    if rivals := [path for path in queue if path.end == wrong and path.nodes[0] == root]:
        yield from true_comparisons(problem, name, right, rivals[0])
        return
    if name == BOTH_WAYS:
        yield f"It is the turn .* {'start' if step % 2 else 'goal'}, and {wrong} is not in .*"
        return
    first = max(at for at in range(step) if len(run.taken[at].nodes) == 1)
    around, leading = oracle.neighbours(problem), []
    for at, path in enumerate(run.taken[first : step - 1], first + 1):
        if path.end == wrong:
            yield f"{wrong} was expanded in step {at}\\b.*"
        if wrong in around[path.end]:
            leading.append(path)
            f = float(path.cost + around[path.end][wrong] + problem.h[wrong])
            value = f"f = {f:g}" if name == "ida-star" else f"depth {len(path.nodes)}"
            yield f"The path .*{path.end} → {wrong} has {value}\\. This round’s limit is .*"
    if not leading and wrong != problem.start:
        yield f"{wrong} is not in the queue: no expanded .*|This round has not reached {wrong} yet"


def true_comparisons(problem, name, right, wrong):
    a, b = right.end, wrong.end
    if name in ("astar", "dijkstra", "greedy", BOTH_WAYS):
        rank = {"astar": "f", "greedy": "h"}.get(name, "g")
        low, high = (
            float(path.cost * (rank != "h") + problem.h[path.end] * (rank != "g"))
            for path in (right, wrong)
        )
        if low < high:
            yield f"{a} has {rank} = {low:g}, which is lower than {rank} = {high:g} for {b}"
            return
        tied = f"{a} and {b} both have {rank} = {low:g}, and {a}"
        yield f"{tied} was queued {'first' if right.age < wrong.age else 'later'}"
        if oracle.alphabet(a) < oracle.alphabet(b):
            yield f"{tied} is first in the alphabet"
    elif right.nodes[:-1] == wrong.nodes[:-1]:
        parent = right.nodes[-2]
        listed = list(oracle.neighbours(problem)[parent])
        place = "first" if listed.index(a) < listed.index(b) else "later"
        yield f"{parent} leads to {a} and {b}. The edge to {a} is {place} in the file"
        if oracle.alphabet(a) < oracle.alphabet(b):
            yield f"{parent} leads to {a} and {b}. {a} is first in the alphabet"
    else:
        yield f"{a} was queued {'before' if right.age < wrong.age else 'after'} {b}, .*"


@pytest.mark.parametrize("name", SEARCHES)
def test_the_reason_for_any_wrong_node_is_true(name):
    for problem, setup in seeded_cases(name, 144):
        trace = traced(setup, most_steps=MOST_STEPS)
        run = oracle.search(problem, name, setup.rules, MOST_STEPS)
        for step, (node, wrong) in product(range(1, trace.length + 1), enumerate(problem.names)):
            reason = why_not(trace, step, node)
            if node == trace.order[step - 1]:
                assert not reason
                continue
            true = true_reasons(problem, name, run, step, wrong)
            assert any(re.fullmatch(it, reason[:-1]) for it in true), (reason, step, setup)
        if trace.length:
            assert mark(trace, " ".join(named(trace, trace.order))).right
