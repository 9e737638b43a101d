"""Finds how a search on a graph is called, and which graphs it was written for.

The probes are trees. A tree has one way to each node, so most wrong searches are right on it, and
only a convention that is right on every probe is trusted.
"""

import ast
import re
from collections.abc import Iterator
from itertools import product
from time import monotonic

from game.student.recorder.entries import Entry
from game.student.recorder.graphs.answers import Form, Reading, values_of
from game.student.recorder.graphs.calling import GraphCall, GraphConvention, Naming
from game.student.recorder.graphs.cases import GraphCase, Trait, both_ways
from game.student.recorder.graphs.judge import Order, claims_of, faults, has_failed
from game.student.recorder.graphs.layouts import USES_COSTS, conventions
from game.student.recorder.program import Program
from game.student.recorder.protocol import Promise
from game.student.recorder.searches.readings import PRINTED, RETURNED
from game.student.recorder.searches.refining import promise_in_code
from game.student.recorder.searches.roles import Role
from game.student.recorder.syntax import call_graph, last_name, literal, name_called, nodes_of

_MOST_LINES = 5_000_000  # for one function
_ALSO_SEARCHES = re.compile(r"trav|explore|visit|dij|dik|bread|bellman|floyd", re.I)
# These solve other problems, whose answers may look the same on a tree.
_NO_SEARCH = re.compile(
    r"longest|widest|topo|cycl|prim(s|_|$)|mst|kruskal|spanning|flow|fulkerson|karp|bipart|colou?r"
    r"|bridge|articul|scc|strongly|kosaraju|tarjan|euler|hamilton|tsp|second|kth|post_?order|negat",
    re.I,
)
_MARKS = re.compile(r"vis|seen|explored|closed|marked|used|check", re.I)


def _tree(start: int, goal: int, text: str) -> GraphCase:
    """Each three digits are an arc that leads away from the start, and its cost."""
    arcs = tuple((int(a), int(b), int(cost)) for a, b, cost in map(tuple, text.split()))
    return GraphCase(max(max(arc[:2]) for arc in arcs) + 1, arcs, start, goal, 0.5)


_TREES = [
    _tree(4, 2, "473 402 416 765 034 187 652 321"),
    _tree(0, 3, "052 024 076 547 213 785 436 161"),
    _tree(3, 0, "352 314 547 126 403 265"),
    _tree(1, 3, "124 102 235"),
    _tree(0, 1, "017"),
]
_APART = _tree(0, 3, "022 135 344")


def is_a_search(program: Program, entry: Entry) -> bool:
    callers = call_graph(program.tree).leading_to([entry.node.name])
    is_named = entry.names_a_search or _ALSO_SEARCHES.search(entry.name)
    is_named = is_named or re.search("bfs|dfs|dij", program.name, re.I)
    is_sorting = any(re.search("in_?deg", last_name(each), re.I) for each in ast.walk(entry.node))
    is_other = is_sorting or any(map(_NO_SEARCH.search, [entry.name, program.name, *callers]))
    return bool(is_named) and not is_other


def probes(convention: GraphConvention, is_one_way: bool) -> Iterator[GraphCase]:
    for tree in _TREES:
        # Neither the order of the edges nor that of their ends may show the way to the start.
        mixed = sorted(tree.arcs, key=lambda arc: arc[2])
        turned = ((a, b, cost) if (a + b + cost) % 2 else (b, a, cost) for a, b, cost in mixed)
        case = convention.fit(tree if is_one_way else tree._replace(arcs=both_ways(turned)))
        if case and not (is_one_way and case.start != tree.start):
            yield case


def recognised(program: Program, entry: Entry) -> Iterator[tuple[GraphConvention, bool]]:
    """Yields each convention that works, and whether it needs a graph with no way back."""
    lines, seconds = _MOST_LINES, program.seconds
    for is_one_way in False, True:
        for candidate in conventions(program, entry):
            spent, began = program.lines_spent, monotonic()
            found = _with_readings(program, candidate, is_one_way)
            lines, seconds = lines + spent - program.lines_spent, seconds + began - monotonic()
            if found:
                yield found, is_one_way
            if lines < 0 or seconds < 0:
                return


def promise_of(program: Program, convention: GraphConvention) -> str:
    entry, probe = convention.entry, next(probes(convention, is_one_way=False))
    if chosen := program.choices.get("promise"):
        return chosen
    # A "bfs" with a heuristic is best-first, and an A*'s own heuristic may not suit these graphs.
    if convention.layout.has(Role.HEURISTIC):
        if not USES_COSTS.search(entry.name) or re.search("bi_?dir", entry.name, re.I):
            return Promise.ANY
    elif re.search("star(?!t)", entry.name, re.I) and convention.naming is not Naming.CELLS:
        return Promise.ANY
    if re.search("bellman|floyd|dij", entry.node.name, re.I):
        return Promise.SHORTEST
    return promise_in_code(program, entry, GraphCall(program, convention, probe).run)


def doubtful_traits(program: Program, convention: GraphConvention, is_one_way: bool) -> set[Trait]:
    """Returns the traits of graphs that nothing shows the code to be meant for."""
    entry, own = convention.entry, [*_own_graphs(program.tree, convention.is_undirected)]
    shown = set[Trait]().union(*(each.traits for each in own))
    if not (own or is_one_way):
        shown = {Trait.CYCLE, Trait.MESH}
    # It may expect its caller to mark the start.
    if is_one_way and any(
        _MARKS.search(last_name(each)) for each in entry.body_nodes(program.tree)
    ):
        shown -= {Trait.CYCLE}
    words = " ".join([entry.name, *entry.parameters])
    if re.search(r"tree|dag|acyclic|\b(parent|par|p|prev)\b", words, re.I):
        shown = set()
    # A graph with no cycle has only one-way edges.
    meant = {Trait.CYCLE if Trait.CYCLE in shown else Trait.ONE_WAY} | (shown & {Trait.MESH})
    return {*Trait} - meant


def _with_readings(
    program: Program, convention: GraphConvention, is_one_way: bool
) -> GraphConvention | None:
    """Its answer is what it returns, or else what it prints, or else what it stores."""
    left: list[tuple[Reading, Order | None]] | None = None
    for case in probes(convention, is_one_way):
        if has_failed(call := GraphCall(program, convention, case).run()):
            return None
        left = _right_ones(call, list(_every_reading(call)) if left is None else left)
        if not left:
            return None
    if not left:
        return None
    weak = [each for each in left if each[0].form in (Form.REACHED, Form.VERDICT)]
    kept = [each for each in left if each not in weak]
    if not kept and (apart := convention.fit(_APART._replace(arcs=both_ways(_APART.arcs)))):
        kept = _right_ones(GraphCall(program, convention, apart).run(), weak)
    found = [reading for reading, _order in kept]
    if found and promise_of(program, convention) == Promise.ANY:  # a depth is then no distance
        found = [each for each in found if each.form is not Form.DISTANCES]
    places = ([each for each in found if each.key[0] == place] for place in (RETURNED, PRINTED))
    found = next(filter(None, places), found)
    to_goal = [each for each in found if each.form in (Form.PATH, Form.LENGTH, Form.ORDER)]
    found = to_goal if to_goal and convention.has_goal else found
    order = convention.order or next((order for _reading, order in kept if order), None)
    return convention._replace(readings=tuple(found), order=order) if found else None


def _every_reading(call: GraphCall) -> Iterator[tuple[Reading, Order | None]]:
    convention, both = call.convention, (False, True)
    is_informed = convention.layout.has(Role.HEURISTIC)
    keys = call.program.described(lambda: list(values_of(call))) or []
    prints = any(key[0] == PRINTED and key[1:] for key in keys)
    is_traversal = convention.order or not (convention.has_goal or convention.is_weighted)
    for key in keys:
        if key == (PRINTED,):  # a few words, with no path in them
            is_brief = len(re.findall(r"\b(?:[A-Z]|\d+)\b", call.places[PRINTED])) < 3
            yield from [(Reading(key, Form.VERDICT), None)] * (is_brief and convention.has_goal)
            continue
        # What a function stores may be only its notes, if it also returns something.
        if key[0] not in (RETURNED, PRINTED) and call.result.value is not None:
            continue
        form = Form.PATH if convention.has_goal else Form.PATHS
        yield from ((Reading(key, form, *each), None) for each in product(both, both))
        more = [Form.LENGTH, Form.VERDICT] if convention.has_goal else [Form.REACHED]
        if prints and key[0] not in (RETURNED, PRINTED):  # its notes must not excuse what it prints
            more = []
        yield from ((Reading(key, each), None) for each in (Form.DISTANCES, Form.PARENTS, *more))
        for omits, order in product(both, Order) if is_traversal and not is_informed else ():
            yield Reading(key, Form.ORDER, omits_start=omits), order


def _right_ones(
    call: GraphCall, readings: list[tuple[Reading, Order | None]]
) -> list[tuple[Reading, Order | None]]:
    case, claims = call.case, claims_of(call, [reading for reading, _order in readings])

    def is_right(reading: Reading, order: Order | None) -> bool:
        claim = claims[reading]
        if reading.form is Form.ORDER and claim and case.goal is not None:
            # A short list proves little, so it must get as far as the node before the goal.
            before = {a for a, b, _cost in case.arcs if b == case.goal}
            if not before & {*claim} or len({*claim}) < len(claim):
                return False
        found = faults(case, reading, claim, Promise.SHORTEST, order)
        return claim is not None and next(found, None) is None

    return [each for each in readings if is_right(*each)]


def _own_graphs(tree: ast.Module, is_undirected: bool) -> Iterator[GraphCase]:
    """Yields the graphs that a file spells out, as dictionaries or as calls that add an edge."""
    calls = (each for each in ast.walk(tree) if re.search("edge", name_called(each), re.I))
    added = ([*map(literal, each.args[:2])] for each in nodes_of(ast.Call, calls))
    graphs = [[each for each in added if len(each) == 2]]
    for table in map(literal, nodes_of(ast.Dict, ast.walk(tree))):
        rows = table.items() if isinstance(table, dict) else ()
        items = ((a, b) for a, row in rows if isinstance(row, list | set | dict) for b in row)
        graphs.append([[a, b[0] if b and isinstance(b, tuple | list) else b] for a, b in items])
    for pairs in graphs:
        plain = [each for each in pairs[:200] if all(isinstance(end, str | int) for end in each)]
        names = [*dict.fromkeys(end for each in plain for end in each)]
        if arcs := tuple((names.index(a), names.index(b), 1) for a, b in plain):
            yield GraphCase(len(names), both_ways(arcs) if is_undirected else arcs, 0, None)
