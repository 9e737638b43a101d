"""The runs of all the racers on one graph. A step is one expansion by each."""

import math
from collections.abc import Iterator
from itertools import pairwise

from game.core.i18n import _
from game.core.timeline import HasTime, Timeline, advance
from game.search.space import Pausable
from game.student.code import OwnCode
from game.student.graph_run import GraphRun
from game.subjects.graph.model.guarantees import Survey, surveying
from game.subjects.graph.model.rules import Racer
from game.subjects.graph.model.runs import tracing
from game.subjects.graph.model.setup import GraphSetup
from game.subjects.graph.model.spaces import Neighbours
from game.subjects.graph.model.trace import Trace


class GraphTimeline(Timeline[int, int]):
    """It has no steps until every run is complete."""

    def __init__(self, setup: GraphSetup, may_run: bool = False) -> None:
        self.setup = setup
        self.traces: list[Trace] = []
        self.survey: Survey | None = None
        self.distances: dict[Trace, dict[int, float]] = {}  # that the user's own search gave
        self.complete = False
        self._own_run: GraphRun | None = None
        self._work = self._computing(may_run)

    @property
    def length(self) -> int:
        return max((trace.length for trace in self.traces), default=0)

    @property
    def failure(self) -> str | None:
        return next((trace.failure for trace in self.traces if trace.failure), None)

    def state(self, position: int) -> int:
        return position

    def step(self, position: int) -> int:
        return position + 1

    def compute(self, has_time: HasTime = lambda: True) -> None:
        self.complete = self.complete or advance(self._work, has_time)

    def close(self) -> None:
        if self._own_run:
            self._own_run.trial.stop()

    def _computing(self, may_run: bool) -> Iterator[None]:
        survey, traces = (yield from surveying(self.setup)), []
        for racer in self.setup.racers:
            if racer.code:
                traces.append((yield from self._own_trace(racer, racer.code if may_run else None)))
            else:
                traces.append((yield from tracing(self.setup, racer)))
        self.survey, self.traces = survey, traces

    def _own_trace(self, racer: Racer, code: OwnCode | None) -> Pausable[Trace]:
        """Only the order and the answer of the user's search can be seen, and not its queue."""
        graph, start, goals = self.setup.graph, self.setup.start, self.setup.goals
        trace = Trace(self.setup, racer)
        if code is None or len(goals) > 1:
            trace.entries.add(start)
            trace.failure = _("Your own search can have only one goal.") if code else None
            return trace
        neighbours = Neighbours.of(graph, trace.rules.order, units=1)
        arcs = [
            (node, node + offset, int(cost) if cost.is_integer() else cost)
            for node in range(len(graph.names))
            for offset, cost in neighbours.moves(node)
        ]
        goal = goals[0] if goals else None
        self._own_run = run = GraphRun(code, graph.names, arcs, start, goal, graph.h)
        while not run.is_over:
            run.trial.read()
            yield
        order = run.order or [start]
        # It stops at the goal, and so never looks up that node's neighbours.
        order += [node for node in (run.path or ())[-1:] if node not in order]
        trace.taken = [trace.entries.add(node) for node in order]
        trace.failure, self.distances[trace] = run.failure, run.distances
        if run.path and not run.failure:
            costs = {arc[:2]: arc[2] for arc in arcs}
            trace.path, trace.cost = run.path, math.fsum(costs[hop] for hop in pairwise(run.path))
        elif goal is not None and run.distances.get(goal, math.inf) < math.inf:
            trace.cost = run.distances[goal]
        return trace
