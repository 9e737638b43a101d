"""Draws a graph, and a search on it."""

from game.subjects.graph.model.graph import Graph
from game.subjects.graph.view.drawing.diagram import Diagram
from game.subjects.graph.view.drawing.picture import Drawing
from game.subjects.graph.view.drawing.street_map import StreetMap

_MOST_DIAGRAM_NODES, _MOST_DIAGRAM_EDGES = 80, 200


def drawing_of(graph: Graph, like: Drawing | None = None) -> Drawing:
    """Returns a drawing of a graph that has positions. Each view of the graph needs its own.

    While a node is dragged, the nodes keep the size that they have in `like`.
    """
    is_small = len(graph.names) <= _MOST_DIAGRAM_NODES and len(graph.edges) <= _MOST_DIAGRAM_EDGES
    if not is_small:
        return StreetMap(graph)
    diagram = Diagram(graph)
    if isinstance(like, Diagram):
        diagram.spacing = like.spacing
    return diagram
