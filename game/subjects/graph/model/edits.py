"""The changes that a user can make to a graph. Each returns a new setup."""

from dataclasses import replace
from itertools import chain, count
from string import ascii_uppercase

from game.core.errors import InputError
from game.core.i18n import _
from game.subjects.graph.model.graph import Edge, Graph, Point
from game.subjects.graph.model.setup import GraphSetup

BLANK = Graph(("S", "G"), positions=((0, 0), (600, 0)))


def _with(setup: GraphSetup, graph: Graph) -> GraphSetup:
    graph.check()
    return replace(setup, graph=graph)


def with_node(setup: GraphSetup, place: Point) -> GraphSetup:
    """Adds a node, named by the first free letter, or number if the others have numbers."""
    graph, numbers = setup.graph, map(str, count(1))
    names = numbers if all(map(str.isdigit, graph.names)) else chain(ascii_uppercase, numbers)
    taken = {name.casefold() for name in graph.names}
    name = next(each for each in names if each.casefold() not in taken)
    h, places = graph.h and (*graph.h, 0), (*graph.positions, place)
    return _with(setup, Graph((*graph.names, name), graph.edges, h, places))


def without_node(setup: GraphSetup, node: int) -> GraphSetup:
    """If it was the start, the first node becomes the start."""

    def kept(other: int) -> int:
        return other - (other > node)

    graph = setup.graph
    edges = tuple(
        edge._replace(source=kept(edge.source), target=kept(edge.target))
        for edge in graph.edges
        if node not in edge[:2]
    )
    smaller = Graph(
        graph.names[:node] + graph.names[node + 1 :],
        edges,
        graph.h[:node] + graph.h[node + 1 :],
        graph.positions[:node] + graph.positions[node + 1 :],
    )
    start = 0 if node == setup.start else kept(setup.start)
    goals = tuple(kept(goal) for goal in setup.goals if goal != node)
    return replace(_with(setup, smaller), start=start, goals=goals)


def moved(setup: GraphSetup, node: int, place: Point) -> GraphSetup:
    places = setup.graph.positions
    positions = *places[:node], place, *places[node + 1 :]
    return replace(setup, graph=replace(setup.graph, positions=positions))


def described(setup: GraphSetup, node: int, name: str, h: float) -> GraphSetup:
    graph = setup.graph
    if name != graph.names[node] and name in graph.names:
        raise InputError(_("Another node is already called {name}.").format(name=name))
    old = graph.h or (0,) * len(graph.names)
    new = *old[:node], h, *old[node + 1 :]
    names = *graph.names[:node], name, *graph.names[node + 1 :]
    return _with(setup, replace(graph, names=names, h=new if graph.h or h else ()))


def with_goal_switched(setup: GraphSetup, node: int) -> GraphSetup:
    others = tuple(goal for goal in setup.goals if goal != node)
    return replace(setup, goals=others if node in setup.goals else (*others, node))


def edge_from(graph: Graph, source: int, target: int) -> int | None:
    leading = (at for at, edge in enumerate(graph.edges) if (source, target) in _ways(edge))
    return next(leading, None)


def joined(setup: GraphSetup, source: int, target: int) -> GraphSetup:
    """The new edge is one-way if the graph already has such an edge."""
    graph = setup.graph
    edges = *graph.edges, Edge(source, target, 1, graph.is_directed)
    return _with(setup, replace(graph, edges=edges))


def with_edge(setup: GraphSetup, index: int, new: Edge | None) -> GraphSetup:
    """Replaces or removes an edge. Another that leads the same way as the new one is refused."""
    graph = setup.graph
    before, after = graph.edges[:index], graph.edges[index + 1 :]
    for other in (*before, *after):
        if new and _ways(new) & _ways(other):
            text = _("The edge {edge} already leads that way. Delete it first.")
            raise InputError(text.format(edge=graph.edge_name(other)))
    return _with(setup, replace(graph, edges=(*before, *([new] if new else []), *after)))


def _ways(edge: Edge) -> set[tuple[int, int]]:
    there = edge.source, edge.target
    return {there} if edge.one_way else {there, there[::-1]}
