"""Lists the ways in which a function might take a graph. The likeliest is first."""

import ast
import re
from collections.abc import Iterator
from itertools import islice, product

from game.student.recorder.entries import SCRIPT, Entry, entries
from game.student.recorder.graphs import shapes
from game.student.recorder.graphs.calling import (
    ADDS_A_NODE,
    GraphConvention,
    Naming,
    cost_place,
    neighbour_adder,
)
from game.student.recorder.graphs.judge import order_named
from game.student.recorder.imports import imports
from game.student.recorder.loading import names_bound_anywhere, names_read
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
_ADDS_AN_EDGE = re.compile(
    r"(add|insert|new|create|set)\w*(edge|arc|road|link)|connect|add(_e)?$", re.I
)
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
    (
        r"\w*(gra(ph|f)|adj|edges|matri|neighbo|network)\w*|edge|mat|tree|\w*map|roads",
        (Role.GRAPH,),
    ),
    (r"s|u|root\w*|first\w*|(cur\w*)?(node|vertex)|cur\w*|at", (Role.START,)),
    (r"\w*(visit|seen|explored|closed|marked|used)\w*|vis", (Role.SET, Role.LIST, Role.ZEROS)),
    (r"path|res\w*|ans|order|out\w*|trav\w*|arr|array|stack|queue|[bd]fs\w*", (Role.LIST,)),
    (r"parents?|prev\w*|pred\w*|dist\w*", (Role.DICT,)),
    (r"\w*limit|max_?(depth|level)", (Role.CELLS,)),
    (r"depth|level", (Role.ZERO, Role.CELLS)),
    (r"costs?|weights?", (Role.GRAPH, Role.EDGE_COSTS, Role.ZERO)),
]
_KEPT = {*STARTS, *GOALS, Role.CELLS, Role.ZERO} - {Role.IS_GOAL}  # of a name's roles on a board
_ANY = Role.GRAPH, Role.START, Role.GOAL, Role.SIDE
_SINGLE = Role.START, Role.GOAL, Role.SIDE, Role.NODES
_SET = (
    Role.GRAPH,
    Role.CELLS,
    Role.EDGE_COSTS,
    Role.HEURISTIC,
    Role.EDGE_COUNT,
    *_SINGLE,
)  # as globals
_MOST_LAYOUTS, _MOST_COMBINATIONS = 20, 2000

Options = list[tuple[Slot, Role]]


def conventions(program: Program, entry: Entry) -> Iterator[GraphConvention]:
    order = order_named(entry)
    weights = [True] if USES_COSTS.search(entry.name) else [False] if order else [True, False]
    for layout in islice(_layouts(program, entry), _MOST_LAYOUTS):
        # Letters come before numbers, since code for letters may take a node 0 for no node.
        for naming, (shape, nodes_from, has_costs) in product(Naming, _shapes(program, layout)):
            is_ours = shape in (shapes.GRAPH, shapes.PROBLEM)
            is_indexed = shape in (*shapes.LISTS, *shapes.MATRICES, shapes.NUMPY)
            if is_ours != (naming is Naming.CELLS) or (is_indexed and naming is Naming.LETTERS):
                continue
            halves = [True, False] if layout.setups or shape in shapes.EDGE_LISTS else [False]
            for both in product(halves, weights if has_costs else [False]):
                yield GraphConvention(entry, layout, shape, naming, *both, nodes_from, order)


def _shapes(program: Program, layout: Layout) -> Iterator[tuple[str, str, bool]]:
    """Yields each with the source of its node objects, if any, and whether it has costs."""
    classes = program.classes()
    nodes = [name for name, kind in classes.items() if len(parameters(kind)[0]) == 1]
    if layout.setups:
        methods = dict.fromkeys(each.node.name for each in entries(program.tree))
        others = [each for each in nodes if each not in dict(layout.classes).values()]
        for source in "", *filter(_GETS_A_NODE.fullmatch, methods), *others:
            yield f"{layout.setups[0]}(…)", source, _takes_a_cost(program, layout.setups[0])
    elif layout.has(Role.PROBLEM):
        yield shapes.PROBLEM, "", True
    elif layout.has(Role.GRAPH):
        for each in *shapes.DICTIONARIES, *shapes.LISTS, *shapes.MATRICES, *shapes.EDGE_LISTS:
            yield each, "", "cost" in each or layout.has(Role.EDGE_COSTS)
        yield shapes.GRAPH, "", True
        libraries = {shapes.NETWORKX, shapes.NUMPY} & imports(program.tree).keys()
        yield from ((each, "", True) for each in sorted(libraries) if not program.failed_imports())
    else:
        yield from ((f"{each}(…)", each, bool(neighbour_adder(classes[each]))) for each in nodes)


def _takes_a_cost(program: Program, method: str) -> bool:
    adders = (each for each in entries(program.tree) if each.node.name == method)
    return any(cost_place(each.parameters) is not None for each in adders)


def _roles(name: str) -> tuple[Role, ...]:
    found = (roles for names, roles in _BY_NAME if re.fullmatch(names, name.strip("_"), re.I))
    roles = next(found, ()) or tuple(each for each in roles_by_name(name) if each in _KEPT)
    return (*roles, Role.GOAL_LIST) if roles == (Role.GOAL,) else roles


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
    notes = names_bound_anywhere(ast.Module(entry.node.body, [])) if entry.name == SCRIPT else ()
    for name in (each for each in program.globals_of(entry) if each not in notes):
        value, own = program.first_names.get(name), program.own_calls.assigned.get(name)
        roles = [role for role in _roles(name) if role in _SET]
        is_table = isinstance(table := literal(own), dict) and len({*map(str, table.values())}) > 1
        if callable(value) or type(value) is type(ast):
            roles = [
                role for role in roles if role is Role.HEURISTIC and not isinstance(value, type)
            ]
        elif name not in read:
            # It may still decide the first values of others, such as a list of visits.
            is_start = entry.name == SCRIPT and roles[:1] == [Role.START]
            roles = [Role.START, Role.DEFAULT] if is_start else [*{Role.SIDE} & {*roles}]
        elif is_table and not roles:
            if not isinstance(next(iter(table.values())), list | dict | set):
                return None
            roles = [Role.GRAPH]
        elif roles[:2] == [Role.GRAPH, Role.EDGE_COSTS]:  # or else its own notes
            roles.append(Role.DEFAULT)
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
        ways.append(([*own, [(Slot("the start", SELF), Role.START)]], Layout(())))
    ways += [each for way in ways for each in _with_an_object(program, *way)]
    every = (
        plain._replace(roles=roles)
        for options, plain in ways
        for roles in islice(product(*options, *shared), _MOST_COMBINATIONS)
    )
    yield from sorted((each for each in every if _is_whole(each, entry)), key=_lacks_a_graph)


def _with_an_object(
    program: Program, options: list[Options], plain: Layout
) -> Iterator[tuple[list[Options], Layout]]:
    """A graph that is a parameter may be an object of one of the file's classes."""
    for at, (slot, role) in enumerate(each[0] for each in options):
        if role is Role.GRAPH and not (plain.setups or slot.is_attribute):
            others = [*options[:at], [(slot, Role.OBJECT)], *options[at + 1 :]]
            for name in (each for each in program.classes() if (SELF, each) not in plain.classes):
                for more, made in _fillings(program, slot.name, name):
                    yield others + more, made._replace(classes=made.classes + plain.classes)


def _lacks_a_graph(layout: Layout) -> bool:
    return not (layout.setups or layout.has(Role.GRAPH, Role.PROBLEM))


def _is_whole(layout: Layout, entry: Entry) -> bool:
    roles = [role for _slot, role in layout.roles]
    graphs = roles.count(Role.GRAPH) + roles.count(Role.PROBLEM) + bool(layout.setups)
    has_start = layout.has(*STARTS)
    may_start_anywhere = entry.names_an_algorithm and not layout.has(*GOALS)
    is_single = roles.count(Role.START) < 2 and roles.count(Role.GOAL) < 2
    has_graph = graphs == 1 or (graphs == 0 and has_start and not layout.has(Role.SIDE))
    return has_graph and is_single and (has_start or may_start_anywhere)
