"""Lists the ways in which a function might take a graph. The likeliest is first."""

import ast
import re
from collections.abc import Iterator
from itertools import islice, product

from game.student.recorder.entries import Entry, entries
from game.student.recorder.graphs import shapes
from game.student.recorder.graphs.calling import ADDS_A_NODE, GraphConvention, Naming, cost_place
from game.student.recorder.graphs.judge import order_named
from game.student.recorder.loading import names_read
from game.student.recorder.program import Program, parameters
from game.student.recorder.searches.roles import (
    GLOBAL,
    GOALS,
    SELF,
    STARTS,
    Layout,
    Role,
    Slot,
    roles_by_name,
)
from game.student.recorder.syntax import literal, nodes_of

USES_COSTS = re.compile(r"dij|djik|dik|ucs|uniform|cheap|cost|a_?star|bellman|floyd", re.I)
_ADDS_AN_EDGE = re.compile(r"(add|insert|new|create|set)\w*(edge|arc|road|link)|connect|add$", re.I)
_GETS_A_NODE = re.compile(r"(get|find)_?(vertex|node)", re.I)
_NODES = r"(vert(ex|exes|ices|ics)|nodes?|cities|v)"
_BY_NAME: list[tuple[str, tuple[Role, ...]]] = [
    (r"problem", (Role.PROBLEM,)),
    (r"h|h_\w+|\w*heur\w*|hn|hfunc", (Role.HEURISTIC,)),
    (r"v", (Role.START, Role.SIDE, Role.NODES, Role.GOAL)),
    (rf"n|size|(n|num|no|number|total)_?(of_?)?{_NODES}|{_NODES}_?(count|num)", (Role.SIDE,)),
    (r"vertices|vertexes|nodes|cities", (Role.SIDE, Role.NODES, Role.GRAPH)),
    (r"m|e", (Role.EDGE_COUNT, Role.GRAPH, Role.GOAL)),
    (r"g", (Role.GRAPH, Role.GOAL)),
    (r"\w*(gra(ph|f)|adj|edges|matri|neighbo|network)\w*|mat|tree|\w*map|roads", (Role.GRAPH,)),
    (r"s|u|root\w*|first\w*|(cur\w*)?(node|vertex)|cur\w*|at", (Role.START,)),
    (r"\w*(visit|seen|explored|closed|marked|used)\w*|vis", (Role.SET, Role.LIST, Role.ZEROS)),
    (r"path|res\w*|ans|order|out\w*|trav\w*|stack|queue|[bd]fs\w*", (Role.LIST,)),
    (r"parents?|prev\w*|pred\w*|dist\w*", (Role.DICT,)),
    (r"costs?|weights?", (Role.GRAPH, Role.ZERO)),
]
_KEPT = {*STARTS, *GOALS, Role.CELLS, Role.ZERO} - {Role.IS_GOAL}  # of a name's roles on a board
_ANY = Role.GRAPH, Role.START, Role.GOAL, Role.SIDE
_SINGLE = Role.START, Role.GOAL, Role.SIDE, Role.NODES
_SET = Role.GRAPH, Role.HEURISTIC, Role.EDGE_COUNT, *_SINGLE  # as globals
_MOST_LAYOUTS, _MOST_COMBINATIONS = 20, 2000

Options = list[tuple[Slot, Role]]


def conventions(program: Program, entry: Entry) -> Iterator[GraphConvention]:
    """Letters come before numbers, since code for letters may take a node 0 for no node."""
    source, is_for_costs = ast.dump(program.tree), bool(USES_COSTS.search(entry.name))
    methods = dict.fromkeys(each.node.name for each in entries(program.tree))
    lists = [*shapes.LISTS, *shapes.MATRICES]
    every = [*shapes.DICTIONARIES, *lists, *shapes.EDGE_LISTS, shapes.GRAPH]
    every += [shapes.NETWORKX] * ("'networkx'" in source and not program.failed_import())
    for layout in islice(_layouts(program, entry), _MOST_LAYOUTS):
        if not (layout.setups or layout.has(Role.GRAPH, Role.PROBLEM)):  # a node has its neighbours
            for name, naming in product(_node_classes(program), [*Naming][:2]):
                yield GraphConvention(entry, layout, f"{name}(…)", naming, False, False, name)
            continue
        own = [shapes.PROBLEM] if layout.has(Role.PROBLEM) else layout.setups[:1] or every
        for naming, shape in product([*Naming], own):
            is_ours = shape in (shapes.GRAPH, shapes.PROBLEM)
            if is_ours != (naming is Naming.CELLS) or (shape in lists and naming is Naming.LETTERS):
                continue
            has_costs = "cost" in shape or shape in (shapes.GRAPH, shapes.PROBLEM, shapes.NETWORKX)
            has_costs |= bool(layout.setups) and _takes_a_cost(program, layout.setups[0])
            weights = [True] if is_for_costs else [False] if order_named(entry) else [True, False]
            halves = [True, False] if layout.setups or shape in shapes.EDGE_LISTS else [False]
            getters = ["", *filter(_GETS_A_NODE.fullmatch, methods if layout.setups else ())]
            for rest in product(halves, weights if has_costs else [False], getters):
                yield GraphConvention(entry, layout, shape, naming, *rest)


def _node_classes(program: Program) -> list[str]:
    return [name for name, kind in program.classes().items() if len(parameters(kind)[0]) == 1]


def _takes_a_cost(program: Program, method: str) -> bool:
    adders = (each for each in entries(program.tree) if each.node.name == method)
    return any(cost_place(each.parameters) is not None for each in adders)


def _roles(name: str) -> tuple[Role, ...]:
    found = (roles for names, roles in _BY_NAME if re.fullmatch(names, name.strip("_"), re.I))
    return next(found, ()) or tuple(each for each in roles_by_name(name) if each in _KEPT)


def _options(program: Program, owner: str, name: str, *names: list[str]) -> list[Options]:
    """Returns the roles that each parameter of a function or a class may have."""
    required, optional = names
    own, found = program.own_calls.arguments(name, required + optional), []
    for each in required + optional:
        roles = _roles(each)
        if each in optional:
            roles = (*(role for role in roles[:1] if role in _SET), Role.DEFAULT)
        elif not roles:
            roles = (Role.OWN,) if type(literal(own.get(each))) is bool else _ANY
        found.append([(Slot(owner, each, own=own.get(each)), role) for role in roles])
    return found


def _globals(program: Program, entry: Entry) -> list[Options] | None:
    """Returns None if it reads a table that is about the file's own graph, for an unknown use."""
    read, found = names_read(*entry.body_nodes(program.tree)), []
    for name in program.globals_of(entry):
        value, own = program.first_names.get(name), program.own_calls.assigned.get(name)
        roles = [role for role in _roles(name) if role in _SET]
        is_table = isinstance(table := literal(own), dict) and len({*map(str, table.values())}) > 1
        if callable(value) or type(value) is type(ast):
            roles = [
                role for role in roles if role is Role.HEURISTIC and not isinstance(value, type)
            ]
        elif name not in read:
            roles = [role for role in roles if role is Role.SIDE]
        elif is_table and not roles:
            if not isinstance(next(iter(table.values())), list | dict | set):
                return None
            roles = [Role.GRAPH]
        found += [[(Slot(GLOBAL, name), role) for role in roles]] * bool(roles)
    return found


def _fillings(program: Program, owner: str, name: str) -> Iterator[tuple[list[Options], Layout]]:
    """Yields each way to make an object of a class, which may be given the graph."""
    kind = program.classes()[name]
    options = _options(program, owner, name, *parameters(kind))
    options = [[each for each in roles if each[1] is not Role.START] or roles for roles in options]
    methods = [each for each in dir(kind) if callable(getattr(kind, each, None))]
    estimates = (each for each in methods if _roles(each) == (Role.HEURISTIC,))
    options += [[(Slot(owner, each, True), Role.HEURISTIC)] for each in estimates]
    plain = Layout((), ((owner, name),))
    adders = sorted(filter(_ADDS_AN_EDGE.match, methods), key=len)[:2]
    for adder in adders:
        for each in filter(ADDS_A_NODE.fullmatch, methods):
            yield options, plain._replace(setups=(adder, each))
        yield options, plain._replace(setups=(adder,))
    yield options, plain
    written = (each for each in nodes_of(ast.ClassDef, program.tree.body) if each.name == name)
    kept = {node.attr for each in written for node in nodes_of(ast.Attribute, ast.walk(each))}
    for each in sorted(kept - {*methods}) if not adders else ():
        if Role.GRAPH in _roles(each)[:1]:
            yield [*options, [(Slot(owner, each, True), Role.GRAPH)]], plain


def _layouts(program: Program, entry: Entry) -> Iterator[Layout]:
    own = _options(program, "", entry.node.name, entry.required, entry.optional)
    if (shared := _globals(program, entry)) is None:
        return
    ways = [(own, Layout(()))]
    if entry.owner:
        made = _fillings(program, SELF, entry.owner) if entry.owner in program.classes() else ()
        ways = [(own + more, plain) for more, plain in made]
    for at, name in product(range(len(own)), () if entry.owner else program.classes()):
        if (slot := own[at][0][0]) and own[at][0][1] is Role.GRAPH:
            others = [*own[:at], [(slot, Role.OBJECT)], *own[at + 1 :]]
            ways += [(others + more, plain) for more, plain in _fillings(program, slot.name, name)]
    for options, plain in ways:
        for roles in islice(product(*options, *shared), _MOST_COMBINATIONS):
            layout = plain._replace(roles=roles)
            has_graph = layout.setups or layout.has(Role.GRAPH, Role.PROBLEM)
            if _is_whole(layout, entry) and (has_graph or _node_classes(program)):
                yield layout


def _is_whole(layout: Layout, entry: Entry) -> bool:
    roles = [role for _slot, role in layout.roles]
    graphs = roles.count(Role.GRAPH) + roles.count(Role.PROBLEM) + bool(layout.setups)
    has_start = layout.has(*STARTS)
    may_start_anywhere = entry.names_an_algorithm and not layout.has(*GOALS)
    is_single = roles.count(Role.START) < 2 and roles.count(Role.GOAL) < 2
    has_graph = graphs == 1 or (graphs == 0 and has_start and not layout.has(Role.SIDE))
    return has_graph and is_single and (has_start or may_start_anywhere)
