"""One way to call a search on a graph, and one such call."""

import builtins
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from inspect import isfunction, signature
from string import ascii_uppercase
from typing import Any, NamedTuple

from game.student.recorder.entries import Entry
from game.student.recorder.graphs.cases import GraphCase, Trait
from game.student.recorder.graphs.shapes import EDGE_LISTS, EdgeCosts, Estimates, written
from game.student.recorder.limits import Result
from game.student.recorder.program import Program
from game.student.recorder.searches.own_mazes import LOCAL_HOOK
from game.student.recorder.searches.readings import PRINTED, RETURNED
from game.student.recorder.searches.roles import (
    GLOBAL,
    GOALS,
    NOTES,
    SELF,
    STARTS,
    Layout,
    Role,
    Slot,
)

LINES_FOR_A_GRAPH = 50_000
ADDS_A_NODE = re.compile(r"(add|insert|new|create)_?(vert(ex|ice)|node|city)", re.I)
_ADDS_A_NEIGHBOUR = re.compile(r"add_?(child|neighbo|edge|adj|conn|succ)|connect", re.I)
_COST = re.compile(r"w|wt|c|d|\w*(weight|cost|dist|len|peso)\w*", re.I)


class Naming(StrEnum):
    LETTERS = "A, B, C"
    FROM_ZERO = "0, 1, 2"
    FROM_ONE = "1, 2, 3"
    CELLS = "(0, 0), (1, 0), (2, 0)"

    def names(self, size: int) -> list[Any]:
        if self is Naming.CELLS:
            return [(x, 0) for x in range(size)]
        first = int(self is Naming.FROM_ONE)
        return (
            [*ascii_uppercase[:size]] if self is Naming.LETTERS else [*range(first, first + size)]
        )


class GraphConvention(NamedTuple):
    entry: Entry
    layout: Layout  # its setups are the methods that add an edge, and then a node
    shape: str
    naming: Naming
    is_undirected: bool  # an edge is given once, and the code makes it go both ways
    is_weighted: bool
    nodes_from: str = ""  # for a start that is an object: the graph's method, or the node's class
    order: str | None = None  # breadth or depth: as it is named, or else as it is seen to go
    readings: tuple[Any, ...] = ()  # of answers.py

    @property
    def has_goal(self) -> bool:
        return self.layout.has(*GOALS)

    def fit(self, case: GraphCase) -> GraphCase | None:
        """Returns the nearest graph that the code can be given, if there is one."""
        if not self.layout.has(*STARTS):  # it starts at node 0, or at the first that it was given
            first = sorted(case.arcs, key=lambda arc: arc[0] > 0)
            case = case._replace(start=0, arcs=tuple(first))
        # No edge is cheaper than the way between its cells, so a heuristic for a grid stays valid.
        apart = self.naming is Naming.CELLS
        arcs = (
            (a, b, max(cost, abs(a - b) * apart) if self.is_weighted else 1)
            for a, b, cost in case.arcs
        )
        goal = case.goal if self.has_goal else None
        share = case.h_share * self.layout.has(Role.HEURISTIC)
        fitted = GraphCase(case.size, tuple(arcs), case.start, goal, share)
        has_only_edges = self.shape in EDGE_LISTS or len(self.layout.setups) == 1
        if case.start == goal or not case.arcs or (has_only_edges and case.lone_nodes):
            return None
        return None if self.is_undirected and Trait.ONE_WAY in fitted.traits else fitted


class GraphCall:
    def __init__(
        self,
        program: Program,
        convention: GraphConvention,
        case: GraphCase,
        names: Sequence[Any] = (),
        h: Sequence[float] = (),
    ) -> None:
        self.program, self.convention, self.case, self._h = program, convention, case, h
        self.names = names or convention.naming.names(case.size)
        self.nodes = {key: at for at, name in enumerate(self.names) for key in (name, str(name))}
        self.result = Result()
        self.places: dict[str, Any] = {}  # all that it returned, printed and stored
        self.expanded: list[int] = []
        self._ends: Sequence[Any] = self.names  # what it takes for each node as a start or a goal

    def run(self, lines: int = LINES_FOR_A_GRAPH) -> "GraphCall":
        program, (entry, layout, *_rest) = self.program, self.convention
        vars(builtins)[LOCAL_HOOK] = {}.get
        given = self._values(GLOBAL, {})
        wanted = entry.global_name, *(name for _owner, name in layout.classes)
        names, printed = program.load(wanted, given), list[str]()
        program.on_print = printed.append
        self.result = program.run(lambda: self._call(names, printed), lines)
        self.places |= {name: names.get(name) for name in {*program.globals_of(entry)} - {*given}}
        self.places |= {RETURNED: self.result.value, PRINTED: "".join(printed)}
        return self

    def _call(self, names: dict[str, Any], printed: list[str]) -> object:
        entry, layout, *_rest = self.convention
        source, objects = self.convention.nodes_from, dict[str, Any]()
        if source in self.program.classes():
            self._ends = self._own_nodes(self.program.class_named(source))
        for owner, name in layout.classes:
            objects[owner] = self._made(owner, name, objects)
            if source and hasattr(objects[owner], source):
                self._ends = [*map(getattr(objects[owner], source), self.names)]
        owner = objects.get(SELF, self._ends[self.case.start])
        function = getattr(owner, entry.node.name) if entry.owner else names[entry.name]
        given = self._values("", objects)
        printed.clear()
        self.expanded.clear()
        value = function(*(given[each] for each in entry.required), **_only(given, entry.optional))
        value = list(value) if isinstance(value, Iterator) else value
        self.places |= {at.name: given[at.name] for at, role in self._slots("") if role in NOTES}
        self.places["nodes"] = dict(zip(self.names, self._ends, strict=True)) if source else None
        for each in objects.values():
            self.places |= {f".{name}": kept for name, kept in vars(each).items()}
        return value

    def _made(self, owner: str, class_name: str, objects: dict[str, Any]) -> object:
        slots, setups = self._slots(owner), self.convention.layout.setups
        given = self._values(owner, objects)
        attributes = [slot.name for slot, _role in slots if slot.is_attribute]
        made = self.program.class_named(class_name)(**_only(given, [*given.keys() - attributes]))
        vars(made).update(_only(given, attributes))
        if setups and hasattr(made, setups[0]):
            for name in self._ends if setups[1:] else ():
                getattr(made, setups[1])(name)
            add = getattr(made, setups[0])
            at = cost_place([*signature(add).parameters])
            for a, b, cost in self._as_given.arcs:
                ends = [self._ends[a], self._ends[b]]
                add(*ends) if at is None else add(*ends[:at], cost, *ends[at:])
        return made

    def _own_nodes(self, kind: type) -> list[Any]:
        """With no graph object to hold the edges, each node has its own neighbours."""
        nodes, adder = [*map(kind, self.names)], neighbour_adder(kind)
        for a, b, cost in () if self.convention.layout.setups else self._as_given.arcs:
            if adder:
                adder(nodes[a], nodes[b], cost)
            else:
                lists = (each for each in vars(nodes[a]).values() if isinstance(each, list))
                next(lists).append(nodes[b])
        return nodes

    @property
    def _as_given(self) -> GraphCase:
        is_halved = self.convention.is_undirected
        return self.case._replace(arcs=tuple(self.case.edges)) if is_halved else self.case

    def _slots(self, owner: str) -> list[tuple[Slot, Role]]:
        roles = self.convention.layout.roles
        return [each for each in roles if each[0].owner == owner and each[1] is not Role.DEFAULT]

    def _values(self, owner: str, objects: dict[str, Any]) -> dict[str, Any]:
        return {
            slot.name: objects[slot.name] if role is Role.OBJECT else self._value(slot, role)
            for slot, role in self._slots(owner)
        }

    def _value(self, slot: Slot, role: Role) -> Any:
        case, names = self.case, self.names
        if role in (Role.GRAPH, Role.PROBLEM):
            return written(self.convention.shape, self._as_given, names, self._expand)
        is_numbered = type(names[0]) is int
        makers: dict[Role, Callable[[], object]] = {
            Role.START: lambda: self._ends[case.start],
            Role.GOAL: lambda: None if case.goal is None else self._ends[case.goal],
            Role.GOAL_LIST: lambda: [self._value(slot, Role.GOAL)],
            Role.SIDE: lambda: case.size,
            Role.CELLS: lambda: case.size + 1,
            Role.NODES: lambda: [*names],
            Role.EDGE_COSTS: lambda: EdgeCosts({(names[a], names[b]): c for a, b, c in case.arcs}),
            Role.EDGE_COUNT: lambda: len(self._as_given.arcs),
            Role.HEURISTIC: lambda: Estimates(zip(names, self._h or case.h, strict=True)),
            Role.ZEROS: lambda: [False] * (names[-1] + 1) if is_numbered else defaultdict(bool),
            Role.OWN: lambda: self.program.value_of(slot.own),
        }
        return (makers | {Role.LIST: list, Role.SET: set, Role.DICT: dict, Role.ZERO: int})[role]()

    def _expand(self, name: Any) -> None:
        node = None if isinstance(name, slice) else self.nodes.get(name)
        if node is not None and self.expanded[-1:] != [node]:
            self.expanded.append(node)


def cost_place(parameters: Sequence[str]) -> int | None:
    """Returns where a method that adds an edge takes its cost, if it does."""
    return next((at for at in (2, 0) if parameters[2:] and _COST.fullmatch(parameters[at])), None)


def neighbour_adder(kind: type) -> Any:
    """Returns the method of a node that takes a neighbour and a cost, if it has one."""
    for name, method in vars(kind).items():
        if _ADDS_A_NEIGHBOUR.match(name) and isfunction(method):
            parameters = [*signature(method).parameters]
            if len(parameters) == 3 and cost_place(parameters) == 2:
                return method
    return None


def _only(values: dict[str, Any], names: Sequence[str]) -> dict[str, Any]:
    return {name: values[name] for name in names if name in values}
