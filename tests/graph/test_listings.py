"""The code on screen is run, and takes the same steps as the search that it stands for."""

import math
import sys
from collections import defaultdict
from contextlib import suppress
from itertools import pairwise
from textwrap import indent
from types import SimpleNamespace

import pytest

from game.subjects.graph.model.listings import listing
from game.subjects.graph.model.rules import BOTH_WAYS, SEARCHES, Racer, Rules
from game.subjects.graph.model.runs import traced
from tests.graph import oracle
from tests.graph.cases import MOST_STEPS, every_rule, example, named, seeded_cases


class Name(str):
    def __lt__(self, other):
        return oracle.alphabet(self) < oracle.alphabet(other)


class TooLongError(Exception):
    pass


class Queue(list):
    def __init__(self, steps):
        self.steps = steps  # the path of each, and the lines that it ran

    def push(self, path, rank=0):
        self.append((rank, path))

    def drop_path_to(self, node):
        self[:] = [each for each in self if each[1][-1] != node]

    def pop_oldest(self):
        return self.take(0)

    def pop_newest(self):
        return self.take(-1)

    def pop_lowest(self):
        def key(at):
            rank, path = self[at]
            return rank, oracle.tie(oracle.Path(path, 0, at), self.ties)

        return self.take(min(range(len(self)), key=key))

    def take(self, at):
        if len(self.steps) == MOST_STEPS:
            raise TooLongError
        path = self.pop(at)[1]
        self.steps.append((path, {sys._getframe(2).f_lineno - 1}))
        return path


def executed(source, problem):
    """Returns the steps, and the path that was found."""
    steps = []

    def side(root, backward):
        around = oracle.neighbours(problem, backward=backward)
        return SimpleNamespace(
            root=root,
            queue=Queue(steps),
            graph={name: list(map(Name, own)) for name, own in around.items()},
            cost=lambda path: sum(around[a][b] for a, b in pairwise(path)),
        )

    def note_line(frame, event, _value):
        if event == "line" and steps:
            steps[-1][1].add(frame.f_lineno - 1)
        return note_line if frame.f_code.co_filename == "listing" else None

    names = vars(side(problem.start, False)) | {
        "start": problem.start,
        "goals": problem.goals,
        "stack": Queue(steps),
        "h": problem.h.get,
        "inf": math.inf,
        "table": lambda first: defaultdict(lambda: math.inf, first),
        "from_start": side(problem.start, False),
        "from_goal": side(next(iter(problem.goals), None), True),
        "join_at": lambda node: [node],
    }
    exec(compile(f"def search():\n{indent(source, '  ')}", "listing", "exec"), names)
    found, tracer = None, sys.gettrace()
    sys.settrace(note_line)
    try:
        with suppress(TooLongError):
            found = names["search"]()
    finally:
        sys.settrace(tracer)
    return steps, found or []


@pytest.mark.parametrize("name", SEARCHES)
def test_a_listing_takes_the_steps_of_its_search_under_every_rule(name):
    for problem, setup in seeded_cases(name, 432):
        trace, code = traced(setup, most_steps=MOST_STEPS), listing(Racer(name), setup.rules)
        if trace.failure:
            continue
        steps, found = executed(code.source, problem)
        routes = [named(trace, trace.route(entry)) for entry in trace.taken]
        assert [path for path, _lines in steps] == routes, code.source
        if name == BOTH_WAYS:
            assert len(set(found) & set(named(trace, trace.path))) == bool(trace.path) == len(found)
        else:
            assert found == named(trace, trace.path), code.source
        for step, (_path, lines) in enumerate(steps, 1):
            assert code.line_for(trace, step) in lines, (step, code.source)


@pytest.mark.parametrize("name", SEARCHES)
def test_lines_fit_the_card(name):
    sources = (listing(Racer(name), rules).source for rules in every_rule(name))
    assert max(len(line) for source in sources for line in source.split("\n")) <= 38


def test_the_line_of_a_step_says_what_it_did():
    trace, code = traced(example("six-nodes")), listing(Racer(), Rules())
    lines = [code.source.split("\n")[code.line_for(trace, step) - 1].strip() for step in (3, 4, 6)]
    assert lines == [
        "queue.push(new, g + h(nxt))",
        "path = queue.pop_lowest()",
        "if node in goals: return path",
    ]
    assert code.line_for(trace, 0) is None
