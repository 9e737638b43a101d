"""Runs one of the shared searches on a graph, and keeps its trace."""

from collections.abc import Generator
from typing import TypeVar

from game.core.errors import RunError
from game.core.i18n import _
from game.search.fronts import NEVER, Leg, uint_array
from game.search.space import NOWHERE, Pausable
from game.subjects.graph.model.rules import BOTH_WAYS, Racer
from game.subjects.graph.model.setup import GraphSetup
from game.subjects.graph.model.spaces import ROOT, Entries, NodeSpace, PathSpace, measuring
from game.subjects.graph.model.trace import Trace

STEPS_AT_ONCE = 256
_Result = TypeVar("_Result")


def finished(work: Generator[None, None, _Result]) -> _Result:
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: _Result = end.value
        return result


def traced(setup: GraphSetup, racer: Racer | None = None, most_steps: int = NEVER) -> Trace:
    return finished(tracing(setup, racer or setup.racers[0], most_steps))


def tracing(setup: GraphSetup, racer: Racer, most_steps: int = NEVER) -> Pausable[Trace]:
    """A search that may go round a cycle is left as it is after `most_steps`."""
    units = yield from measuring(setup.graph)
    if racer.name == BOTH_WAYS:
        return (yield from _from_both_ends(setup, racer, units))
    space = PathSpace(setup, racer, units)
    yield
    trace = Trace(setup, racer, units, space.entries, taken := uint_array())
    leg, tests_early = space.leg, trace.rules.goal_test == "queued"
    yield from leg.forward.prepare()
    try:
        for entry in () if tests_early and space.found else racer.algorithm.run(leg):
            if entry:
                taken.append(space.root if entry == ROOT else entry)
                if space.found or len(taken) == most_steps:
                    break
            if not (entry and len(taken) % STEPS_AT_ONCE):
                yield
    except RunError as error:
        trace.failure = str(error)
    if end := space.found or (taken[-1] if taken and taken[-1] in leg.forward.goals else NOWHERE):
        trace.path, trace.cost = trace.route(end), trace.g(end)
    return trace


def _from_both_ends(setup: GraphSetup, racer: Racer, units: float) -> Pausable[Trace]:
    trace = Trace(setup, racer, units, entries := Entries(), taken := uint_array())
    if len(setup.goals) != 1:
        entries.add(setup.start)
        trace.failure = _("A search from both ends needs exactly one goal.")
        return trace
    space = NodeSpace(setup, trace.rules, units)
    ends = space.node(setup.start), space.node(setup.goals[0])
    leg = Leg(space, *ends, uint_array(), None)
    latest = [{end: entries.add(space.name(end))} for end in ends]  # each side's entry for a node
    copied = [1, 1]  # of each side's queue
    yield from leg.forward.prepare()
    for node in racer.algorithm.run(leg):
        if node:
            front, own = leg.fronts[side := len(taken) % 2], latest[side]
            taken.append(own[node])
            for place in range(copied[side], len(front.queued)):
                there = front.queued[place]
                entry = entries.add(space.name(there), own[node], front.queued_rank[place])
                if there in own:
                    entries.replaced[own[there]] = entry
                own[there] = entry
            copied[side] = len(front.queued)
        if not (node and len(taken) % STEPS_AT_ONCE):
            yield
    if leg.meeting:
        there, back = (own[leg.meeting] for own in latest)
        trace.path = trace.route(there) + trace.route(back)[-2::-1]
        trace.cost = (entries.costs[there] + entries.costs[back]) / units
    return trace
