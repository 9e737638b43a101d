"""Draws a graph, and a search on it."""

from game.subjects.graph.model.graph import Graph
from game.subjects.graph.view.drawing.diagram import Diagram
from game.subjects.graph.view.drawing.picture import Drawing


def drawing_of(graph: Graph) -> Drawing:
    """Returns a drawing of a graph that has positions. Each view of the graph needs its own."""
    return Diagram(graph)
