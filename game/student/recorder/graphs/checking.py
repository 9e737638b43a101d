"""Runs a search on many graphs, and finds a small one that it gets wrong."""

import re
from collections import Counter
from collections.abc import Callable
from math import inf
from time import monotonic
from typing import Any

from game.student.recorder.graphs.answers import Form
from game.student.recorder.graphs.calling import (
    LINES_FOR_A_GRAPH,
    GraphCall,
    GraphConvention,
    Naming,
)
from game.student.recorder.graphs.cases import (
    MOST_NODES_IN_FULL,
    GraphCase,
    Trait,
    graph_cases,
    simpler_graphs,
)
from game.student.recorder.graphs.judge import Finding, Order, begins_as, finding_of, order_named
from game.student.recorder.graphs.recognition import doubtful_traits, probes
from game.student.recorder.program import Program
from game.student.recorder.protocol import Fault
from game.student.recorder.searches.cases import shrunk
from game.student.recorder.searches.roles import Role
from game.student.recorder.syntax import call_graph

_MOST_FAILURES = 6  # of which the smallest is shown
_FEWEST_PASSED = 50


class GraphsCheck:
    def __init__(
        self, program: Program, convention: GraphConvention, is_one_way: bool, promise: str
    ) -> None:
        self._program, self.convention, self._promise = program, convention, promise
        self._doubtful = doubtful_traits(program, convention, is_one_way)
        self._tried: list[tuple[set[Trait], bool, str]] = []  # with whether it has a path
        self._assumed_away: set[Trait] = set()
        self._left_out = 0
        self.first_missed: GraphCase | None = None  # whether that was a failure or not
        # Its caller may be meant to ask first whether there is a path.
        names = " ".join(call_graph(program.tree).callees.keys() - {convention.entry.node.name})
        self._needs_a_path = bool(re.search("has_?path|reachable|connected", names, re.I))
        self.failures: list[tuple[GraphCall, Finding]] = []
        named = order_named(convention.entry) is Order.DEPTH
        calls = (GraphCall(program, convention, each).run() for each in probes(convention, False))
        self.is_misnamed = named and sum(map(_is_only_breadth_first, calls)) > 1

    def run(self, progress: Callable[[float], object]) -> "GraphsCheck":
        """The plainest graphs come first, so that it assumes no more than it must."""
        fitted = dict.fromkeys(filter(None, map(self.convention.fit, graph_cases())))
        cases = sorted(((self._doubts(each), each) for each in fitted), key=lambda x: len(x[0]))
        deadline = monotonic() + self._program.seconds
        for number, (doubts, case) in enumerate(cases):
            if number % 50 == 0:
                progress(number / len(cases))
            if len(self.failures) >= _MOST_FAILURES or (self.failures and doubts):
                break
            if monotonic() > deadline:
                self._left_out += 1
            elif not doubts & self._assumed_away:
                self._try(case, doubts)
        deadline = monotonic() + self._program.seconds / 2
        alike = [each for each in self.failures if each[1].fault is self.failures[0][1].fault]
        smallest = (self._smaller(*each, deadline) for each in alike)
        self.failures = sorted(smallest, key=lambda x: (x[0].case.size, len(x[0].case.arcs)))
        self.first_missed = self.failures[0][0].case if self.failures else self.first_missed
        return self

    @property
    def is_telling(self) -> bool:
        """Says whether it has failed, or has passed enough graphs for that to mean something."""
        return bool(self.failures) or self._passed >= _FEWEST_PASSED

    def does_better_than(self, other: "GraphsCheck", progress: Callable[[float], object]) -> bool:
        """Runs it, unless it gets the same graph wrong."""
        is_alike = self.convention.is_weighted == other.convention.is_weighted
        forms = {each.form for each in other.convention.readings}
        if not is_alike and forms & {Form.LENGTH, Form.DISTANCES}:  # which showed how it counts
            return False
        case = other.first_missed and self.convention.fit(other.first_missed)
        if (case and self.attempt(case)[1]) or self.run(progress).failures or not self.is_telling:
            return False
        return bool(other.failures) or (is_alike and self._passed > other._passed)

    @property
    def _passed(self) -> int:
        return sum(not doubts & self._assumed_away for doubts, *_rest in self._tried)

    def attempt(self, case: GraphCase) -> tuple[GraphCall, Finding | None]:
        call = GraphCall(self._program, self.convention, case).run()
        if self.is_misnamed and _is_only_breadth_first(call):
            return call, Finding(Fault.WRONG_ORDER, call.expanded, offence=Order.DEPTH)
        return call, finding_of(call, self._promise)

    def report(self) -> dict[str, Any]:
        convention, away = self.convention, self._assumed_away
        kept = [each[1:] for each in self._tried if not each[0] & away]
        report: dict[str, Any] = {
            "open": Counter(fault for has_path, fault in kept if has_path),
            "shut": Counter(fault for has_path, fault in kept if not has_path),
            "left_out": self._left_out,
            "without": sorted(away | ({Trait.ONE_WAY} if convention.is_undirected else set())),
            "forms": [each.form for each in convention.readings],
            "weighted": convention.is_weighted,
            "shape": convention.shape,
            "naming": convention.naming,
        }
        for call, finding in self.failures[:1]:
            case, has_cells = call.case, convention.naming is Naming.CELLS
            names = Naming.LETTERS.names(case.size) if has_cells else call.names
            h = case.h if convention.layout.has(Role.HEURISTIC) else []
            report |= finding._asdict() | self._program.ending(call.result)
            report |= {"graph": case.text(names, h), "size": case.size, "most": LINES_FOR_A_GRAPH}
            report |= {"nodes": [str(names[each]) for each in finding.nodes]}
            report |= {"has_path": _has_path(case)}
        return report

    def _doubts(self, case: GraphCase) -> set[Trait]:
        """As on a board, a search for a goal must see when there is no path."""
        may_be_apart = self._needs_a_path or _has_path(case)
        return (case.traits & self._doubtful) - (set() if may_be_apart else {Trait.APART})

    def _try(self, case: GraphCase, doubts: set[Trait]) -> None:
        call, finding = self.attempt(case)
        if _may_be_only_slow(call):
            self._left_out += 1
        elif finding and _may_be_too_deep(call, finding):
            return
        elif finding and doubts:
            self.first_missed = self.first_missed or case
            self._assumed_away.add(max(doubts, key=[*Trait].index))
        else:
            self._tried.append((doubts, _has_path(case), finding.fault if finding else ""))
            self.failures += [(call, finding)] if finding else []

    def _smaller(
        self, call: GraphCall, finding: Finding, deadline: float
    ) -> tuple[GraphCall, Finding]:
        def still_fails(case: GraphCase) -> bool:
            nonlocal call, finding
            if self.convention.fit(case) != case or self._doubts(case):
                return False
            again, found = self.attempt(case)
            if found is None or found.fault is not finding.fault:
                return False
            call, finding = again, found
            return True

        tries = shrunk(call.case, still_fails, simpler_graphs)
        while monotonic() < deadline and next(tries, None):
            pass
        return call, finding


def _has_path(case: GraphCase) -> bool:
    return case.goal is None or case.distances()[case.goal] < inf


def _may_be_only_slow(call: GraphCall) -> bool:
    """A right search that tries every path can pass a limit on a larger graph."""
    return call.result.is_costly or bool(call.result.limit and call.case.size > MOST_NODES_IN_FULL)


def _may_be_too_deep(call: GraphCall, finding: Finding) -> bool:
    """Iterative deepening may stop at a depth that is written in its code."""
    deepens = re.search(r"deepen|id_?dfs|\bids|\bida", call.convention.entry.name, re.I)
    is_large = call.case.size > MOST_NODES_IN_FULL
    return bool(deepens) and is_large and finding.fault is Fault.MISSED_PATH


def _is_only_breadth_first(call: GraphCall) -> bool:
    case, nodes = call.case, call.expanded
    return begins_as(Order.BREADTH, case, nodes) and not begins_as(Order.DEPTH, case, nodes)
