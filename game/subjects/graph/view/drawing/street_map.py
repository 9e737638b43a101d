"""Draws a large graph as a map, which gains dots, then names, then costs as the view zooms in."""

import math
from itertools import chain

import numpy as np

from game.subjects.graph.model.graph import Graph
from game.subjects.graph.model.layout import SPACING, ends_of
from game.subjects.graph.view.drawing import marks, raster
from game.subjects.graph.view.drawing.close_up import CloseUp
from game.subjects.graph.view.drawing.diagram import WIDEST_ZOOMED
from game.subjects.graph.view.drawing.figure import distances_to
from game.subjects.graph.view.drawing.labels import NOTE_BREAK
from game.subjects.graph.view.drawing.picture import Part, Picture
from game.subjects.graph.view.drawing.raster import Coordinates, Indices
from game.subjects.graph.view.drawing.streets import Streets, lines_between, state_colors
from game.ui import fonts
from game.ui.camera import ViewTransform
from game.ui.canvas import Align, Canvas, RenderCache
from game.ui.geometry import Point, Rect, between
from game.workbench.numerals import number

# Of the view, in square layout units, that each node needs.
_AREA_FOR_DOT, _AREA_FOR_NAME = 500, 2500
_MOST_DOTS, _MOST_NAMES, _MOST_GOALS = 1200, 200, 200
_MOST_CLOSE_NODES, _MOST_CLOSE_EDGES, _MOST_CLOSE_LENGTH = 90, 130, 40_000
_TILE = 96  # a close-up reaches to whole tiles, so that a small pan keeps its labels
_MARK = 6  # the radius of the start, of a goal and of the current node


class StreetMap:
    """It remembers its last frame, so each view of a graph needs its own."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        places = np.fromiter(chain.from_iterable(graph.positions), float).reshape(-1, 2)
        self._places, self._ends = places.T.copy(), ends_of(graph).T.copy()
        corner = self._places.min(1)
        self.extent = Rect(*corner.tolist(), *(self._places.max(1) - corner).tolist())
        sample = self._ends[:, :: len(graph.edges) // 2000 + 1]
        lengths = np.hypot(*(self._places[:, sample[0]] - self._places[:, sample[1]]))
        spread = max(self.extent[2:]) / math.sqrt(len(places)) or SPACING
        short = np.quantile(lengths[lengths > 0], 0.1) if lengths.any() else spread
        self.closest = WIDEST_ZOOMED / min(float(short), spread)
        self._view, self._transform, self._target = Rect(), ViewTransform(), 1.0
        self._points: Coordinates = np.zeros((2, len(places)), np.float32)  # from the view's corner
        self._in_view: Indices = np.empty(0, np.intp)
        self._close_up: CloseUp | None = None
        self._streets: Streets | None = None
        self._names: list[tuple[str, Rect]] = []
        self._cache = RenderCache()

    def fitted(self, canvas: Canvas, view: Rect) -> ViewTransform:
        sides = zip(view.inset(18)[2:], self.extent[2:], strict=True)
        scale = min((max(side, 1) / length for side, length in sides if length), default=1)
        return ViewTransform.pinning(self.extent.centre, view.centre, min(scale, self.closest))

    def place(self, canvas: Canvas, view: Rect, transform: ViewTransform) -> None:
        self._target = canvas.target(14) / 2
        if (view, transform) != (self._view, self._transform):
            self._view, self._transform, self._streets = view, transform, None
            shift = np.array([[transform.x - view.x], [transform.y - view.y]])
            self._points = (self._places * transform.scale + shift).astype(np.float32)
            self._in_view = _within(self._points, view[2:])
            self._close_up = self._closer()
        if self._close_up:
            self._close_up.diagram.place(canvas, view, transform)

    def draw(self, canvas: Canvas, picture: Picture) -> None:
        if self._close_up:
            self._close_up.draw(canvas, picture)
        elif self._view.width >= 1 <= self._view.height:
            state = self._transform, picture.key, picture.pointed, picture.flaw
            self._cache.draw(canvas, self._view, state, lambda: self._paint(canvas, picture))

    def part_at(self, point: Point) -> Part | None:
        if self._close_up:
            return self._close_up.part_at(point)
        if not self._view.holds(point):
            return None
        reach = self._target
        corner = [[point[0] - self._view.x - reach], [point[1] - self._view.y - reach]]
        points = self._points - np.array(corner, np.float32)
        nodes = _within(points, (2 * reach, 2 * reach))
        if len(nodes):
            return Part(int(nodes[np.hypot(*(points[:, nodes] - reach)).argmin()]))
        edges, lines = raster.cut(lines_between(points, *self._ends), (2 * reach, 2 * reach))
        if len(edges):
            nearest = distances_to(lines.T.astype(float), (reach, reach)).argmin()
            return Part(int(edges[nearest]), is_edge=True)
        return None

    def box(self, part: Part) -> Rect:
        if self._close_up and (inner := self._close_up.inner(part)):
            return self._close_up.diagram.box(inner)
        centre = between(*self._line(part.index), 0.5) if part.is_edge else self._centre(part.index)
        return Rect.around(centre, 2 * _MARK, 2 * _MARK)

    def _centre(self, node: int) -> Point:
        return self._transform.to_window(self._graph.positions[node])

    def _line(self, edge: int) -> tuple[Point, Point]:
        source, target, *_ = self._graph.edges[edge]
        return self._centre(source), self._centre(target)

    def _has_room(self, area: float, most: int) -> bool:
        return len(self._in_view) <= min(most, self._view.width * self._view.height / area)

    def _closer(self) -> CloseUp | None:
        """Returns a close-up, if there is little enough in and around the view."""
        if not self._has_room(_AREA_FOR_NAME, _MOST_CLOSE_NODES):
            return None
        view, (_scale, x, y) = self._view, self._transform
        margins = [[(view.x - x) % _TILE + _TILE / 4], [(view.y - y) % _TILE + _TILE / 4]]
        points = self._points + np.array(margins, np.float32)
        size = view.width + 1.5 * _TILE, view.height + 1.5 * _TILE
        lines = lines_between(points, *self._ends)
        if len(raster.near(lines, size)) > 20 * _MOST_CLOSE_EDGES:
            return None
        edges = raster.cut(lines, size)[0]
        nodes = np.union1d(_within(points, size), self._ends[:, edges])
        length = np.hypot(*(lines[2:, edges] - lines[:2, edges])).sum()
        is_small = len(edges) <= _MOST_CLOSE_EDGES and 0 < len(nodes) <= _MOST_CLOSE_NODES
        if not is_small or length > _MOST_CLOSE_LENGTH:
            return None
        if (last := self._close_up) and (last.nodes, last.edges) == (
            nodes.tolist(),
            edges.tolist(),
        ):
            return last
        return CloseUp(self._graph, nodes, edges)

    def _paint(self, canvas: Canvas, picture: Picture) -> None:
        theme = canvas.theme
        if not self._streets:
            self._streets = Streets(self._view, self._points, self._ends, self._in_view)
            has_names = self._has_room(_AREA_FOR_NAME, _MOST_NAMES)
            self._names = self._placed_names(canvas) if has_names else []
        self._streets.draw(canvas, picture)
        if self._has_room(_AREA_FOR_DOT, _MOST_DOTS):
            colors, radius = state_colors(theme), 4 if self._names else 2.5
            for node in self._in_view.tolist():
                canvas.circle(self._centre(node), radius, colors[picture.states[node]])
        for name, place in self._names:
            canvas.rect(place, theme.panel, 4)
            canvas.text(name, place.centre, fonts.SMALL, theme.text, Align.CENTRE)
        self._draw_marks(canvas, picture)

    def _draw_marks(self, canvas: Canvas, picture: Picture) -> None:
        theme = canvas.theme
        goals = np.asarray(picture.goals, np.intp)
        for goal in goals[_within(self._points[:, goals], self._view[2:])][:_MOST_GOALS].tolist():
            canvas.circle(centre := self._centre(goal), _MARK + 5, theme.panel)
            canvas.circle(centre, _MARK - 2, theme.error)
            marks.draw_ring(canvas, centre, _MARK + 3, theme.error, 2)
        for node, color in (picture.start, theme.good), (picture.current, theme.accent):
            if node is not None:
                canvas.circle(self._centre(node), _MARK + 2, theme.panel)
                canvas.circle(self._centre(node), _MARK, color)
        for part, color in (picture.flaw, theme.warning), (picture.pointed, theme.accent):
            if part:
                if part.is_edge:
                    canvas.stroke(self._line(part.index), color, 3)
                marks.draw_ring(canvas, self.box(part).centre, _MARK + 7, color, 2.5)
        if (part := picture.pointed) and (box := self.box(part)).overlaps(self._view):
            if part.is_edge:
                edge = self._graph.edges[part.index]
                words = self._graph.edge_name(edge), number(edge.cost)
            else:
                words = self._graph.names[part.index], picture.note(part.index)
            marks.draw_tag(canvas, NOTE_BREAK.join(filter(None, words)), box, self._view)

    def _placed_names(self, canvas: Canvas) -> list[tuple[str, Rect]]:
        """Puts each name at a corner of its node, where streets seldom run, if one is free."""
        nodes = self._in_view.tolist()
        taken = [Rect.around(self._centre(node), 8, 8) for node in nodes]
        names = []
        for node in nodes:
            name, (x, y) = self._graph.names[node], self._centre(node)
            width = canvas.measure(name, fonts.SMALL) + 4
            reach = Rect.around((x, y), 2 * width + 10, 38)
            near = [other for other in taken if other.overlaps(reach)]
            for left, top in (5, -18), (5, 5), (-5 - width, -18), (-5 - width, 5):
                place = Rect(x + left, y + top, width, 13)
                if not any(map(place.overlaps, near)):
                    taken.append(place)
                    names.append((name, place))
                    break
        return names


def _within(points: Coordinates, size: tuple[float, float]) -> Indices:
    xs, ys = points
    return np.flatnonzero((xs >= 0) & (xs <= size[0]) & (ys >= 0) & (ys <= size[1]))
