"""A few nodes of a large graph, drawn as a diagram once the view is near enough to them."""

import numpy as np

from game.subjects.graph.model.graph import Graph
from game.subjects.graph.view.drawing.diagram import Diagram
from game.subjects.graph.view.drawing.picture import NO_PARENT, Part, Picture
from game.subjects.graph.view.drawing.raster import Indices
from game.ui.canvas import Canvas
from game.ui.geometry import Point


class CloseUp:
    """It takes and returns the whole graph's indices. `nodes` must hold the ends of `edges`."""

    def __init__(self, graph: Graph, nodes: Indices, edges: Indices) -> None:
        self.nodes: list[int] = nodes.tolist()
        self.edges: list[int] = edges.tolist()
        # The extra item is for NO_PARENT, which indexes from the end.
        self._inner = np.full(len(graph.names) + 1, NO_PARENT)
        self._inner[nodes] = range(len(nodes))
        inner = {node: at for at, node in enumerate(self.nodes)}
        own_edges = (graph.edges[edge] for edge in self.edges)
        part = Graph(
            tuple(graph.names[node] for node in self.nodes),
            tuple(
                it._replace(source=inner[it.source], target=inner[it.target]) for it in own_edges
            ),
            positions=tuple(graph.positions[node] for node in self.nodes),
        )
        self.diagram = Diagram(part)

    def inner(self, part: Part | None) -> Part | None:
        if part and part.index in (indices := self.edges if part.is_edge else self.nodes):
            return part._replace(index=indices.index(part.index))
        return None

    def part_at(self, point: Point) -> Part | None:
        part = self.diagram.part_at(point)
        return part and part._replace(
            index=(self.edges if part.is_edge else self.nodes)[part.index]
        )

    def draw(self, canvas: Canvas, picture: Picture) -> None:
        nodes, inner = self.nodes, self._inner
        current = NO_PARENT if picture.current is None else int(inner[picture.current])
        route = inner[np.asarray(picture.route, np.intp)]
        is_shown = route != NO_PARENT
        is_shown[1:] |= is_shown[:-1].copy()  # one that is not shown stays, to break the line
        own = picture._replace(
            start=int(inner[picture.start]),
            goals=inner[np.asarray(picture.goals, np.intp)].tolist(),
            states=picture.states[nodes],
            parents=inner[picture.parents[nodes]],
            current=None if current == NO_PARENT else current,
            fresh=inner[np.asarray(picture.fresh, np.intp)].tolist(),
            route=route[is_shown].tolist(),
            note=lambda node: picture.note(nodes[node]),
            longest_note=lambda node: picture.longest_note(nodes[node]),
            number=lambda node: picture.number(nodes[node]),
            pointed=self.inner(picture.pointed),
            flaw=self.inner(picture.flaw),
        )
        self.diagram.draw(canvas, own)
