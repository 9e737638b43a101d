"""Draws a small graph as a book does: round nodes with names, and edges with costs."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from game.subjects.graph.model.graph import Graph
from game.subjects.graph.model.layout import SPACING
from game.subjects.graph.view.drawing import marks
from game.subjects.graph.view.drawing.figure import distances_to
from game.subjects.graph.view.drawing.labels import (
    LINE_HEIGHT,
    NOTE_BREAK,
    Labels,
    Needs,
    nearest_distances,
    two_lines,
    usual_radius,
)
from game.subjects.graph.view.drawing.picture import NO_PARENT, Part, Picture
from game.ui import fonts
from game.ui.camera import ViewTransform
from game.ui.canvas import Align, Canvas, RenderCache
from game.ui.geometry import Point, Rect, along, clamp, leading_part
from game.ui.motion import ease_out
from game.ui.theme import Color, mix

_WIDEST_FITTED, WIDEST_ZOOMED = 210, 320  # between neighbours, in the window


class Diagram:
    """It remembers its labels and its last frame, so each view of a graph needs its own."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._places = np.array(graph.positions, float)
        corner = self._places.min(0)
        self.extent = Rect(*corner.tolist(), *(self._places.max(0) - corner).tolist())
        apart = nearest_distances(self._places)
        self.spacing = float(np.median(apart)) if len(apart) else SPACING
        least = max(float(apart.min(initial=self.spacing)), self.spacing / 10)
        self.closest = WIDEST_ZOOMED / least
        # An edge is found by its ends either way round, as a search may run backwards.
        self._edges = {(edge.target, edge.source): at for at, edge in enumerate(graph.edges)}
        self._edges |= {(edge.source, edge.target): at for at, edge in enumerate(graph.edges)}
        self._view, self._origin = Rect(), (0.0, 0.0)
        self._scale = self._pixel_scale = self._target = 1.0
        self._bounds: Rect | None = None
        self._needs = Needs()
        self._needs_key: object = object()
        self._placed: tuple[object, Labels] | None = None
        self._under, self._over = RenderCache(), RenderCache()

    def fitted(self, canvas: Canvas, view: Rect) -> ViewTransform:
        across, down = clamp(view.width * 0.09, 28, 70), clamp(view.height * 0.11, 22, 60)
        radius = usual_radius(self.spacing * self._scale_for(view.inset(across, down)))
        # The start's arrow reaches out from its node, and a loop reaches further.
        has_loop = any(edge.source == edge.target for edge in self._graph.edges)
        reach = radius * 1.6 + 24 if has_loop else radius * 1.8
        scale = self._scale_for(view.inset(max(across, reach + 4), max(down, reach)))
        return ViewTransform.pinning(self.extent.centre, view.centre, scale)

    def _scale_for(self, room: Rect) -> float:
        scale = _WIDEST_FITTED / self.spacing
        for side, length in zip(room[2:], self.extent[2:], strict=True):
            scale = min(scale, max(side, 1) / length) if length else scale
        return scale

    def place(self, canvas: Canvas, view: Rect, transform: ViewTransform) -> None:
        self._view, self._scale, self._pixel_scale = view, transform.scale, canvas.scale
        self._target = canvas.target(14) / 2
        # On a whole pixel, so that panning moves the same sprites about.
        x, y = (round(each * canvas.scale) / canvas.scale for each in transform[1:])
        self._origin = x, y
        corners = self.extent[:2], (self.extent.right, self.extent.bottom)
        is_all_in_view = all(view.holds(transform.to_window(corner)) for corner in corners)
        self._bounds = view.moved(-x, -y) if is_all_in_view else None

    @property
    def labels(self) -> Labels:
        key = self._scale, self._pixel_scale, self._bounds, self._needs
        if not self._placed or self._placed[0] != key:
            self._placed = key, Labels(self._graph, self._places * self._scale, *key[1:])
        return self._placed[1]

    def without_notes(self, picture: Picture) -> set[str]:
        """Returns the names of the nodes that have no room for a note."""
        self._make_room_for(picture)
        return {self._graph.names[at] for at, place in enumerate(self.labels.notes) if not place}

    def _make_room_for(self, picture: Picture) -> None:
        if (key := (picture.key, picture.start, *picture.goals)) != self._needs_key:
            nodes = range(len(self._places))
            notes = tuple(picture.longest_note(node) or picture.note(node) for node in nodes)
            start = picture.start if picture.start in nodes else None  # a close-up may not have it
            self._needs = Needs(start, frozenset(picture.goals), notes)
            self._needs_key = key

    def draw(self, canvas: Canvas, picture: Picture) -> None:
        self._make_room_for(picture)
        view, growing = self._view, self._growing(picture)
        state = self.labels, self._origin, picture.key, picture.pointed, picture.flaw
        self._under.draw(
            canvas, view, (state, growing), lambda: self._draw_edges(canvas, picture, growing)
        )
        with canvas.clipped(view):
            for edge, source in growing.items():
                self._draw_growing(canvas, edge, source, ease_out(picture.phase))
        self._over.draw(canvas, view, state, lambda: self._draw_nodes(canvas, picture))

    def part_at(self, point: Point) -> Part | None:
        if not self._view.holds(point):
            return None
        labels, at = self.labels, (point[0] - self._origin[0], point[1] - self._origin[1])
        to_nodes = np.hypot(*(self._places * self._scale - at).T)
        node = len(to_nodes) - 1 - int(to_nodes[::-1].argmin())  # the last is drawn on top
        if to_nodes[node] <= labels.radius + 2:
            return Part(node)
        for places, is_edge in (labels.costs, True), (labels.names, False):
            for index, place in enumerate(places):
                if place and place.holds(at):
                    return Part(index, is_edge)
        to_edges = distances_to(labels.figure.segments, at)
        edge = None
        if len(to_edges) and to_edges.min() <= self._target:
            edge = Part(int(labels.figure.edge_of_segment[to_edges.argmin()]), is_edge=True)
            # Nodes' large targets leave the middle of a short edge to that edge.
            if math.dist(point, self.box(edge).centre) < to_nodes[node] - labels.radius:
                return edge
        return Part(node) if to_nodes[node] <= max(self._target, labels.radius + 4) else edge

    def box(self, part: Part) -> Rect:
        labels = self.labels
        if not part.is_edge:
            return Rect.around(self._centre(part.index), 2 * labels.radius, 2 * labels.radius)
        if cost := labels.costs[part.index]:
            return cost.moved(*self._origin)
        return Rect.around(along(self._line(part.index), 0.5), 16, 16)

    def _centre(self, node: int) -> Point:
        return self._in_window([self.labels.figure.centres[node]])[0]

    def _line(self, edge: int) -> list[Point]:
        return self._in_window(self.labels.figure.lines[edge])

    def _in_window(self, points: Sequence[Point]) -> list[Point]:
        right, down = self._origin
        return [(x + right, y + down) for x, y in points]

    @property
    def _weight(self) -> float:
        """Returns the width of a plain edge."""
        return 2 if self.labels.radius >= 11 else 1.5

    def _growing(self, picture: Picture) -> dict[int, int]:
        """Returns the edges that this step is still following, and the node that each leaves."""
        if picture.phase >= 1 or (source := picture.current) is None:
            return {}
        edges = (self._edges.get((source, node)) for node in picture.fresh)
        return {edge: source for edge in edges if edge is not None}

    def _draw_growing(self, canvas: Canvas, edge: int, source: int, share: float) -> None:
        line = self._line(edge)[:: 1 if self._graph.edges[edge].source == source else -1]
        if share > 0:
            canvas.stroke(leading_part(line, share), canvas.theme.first_leg, self._weight * 1.3)

    def _draw_edges(self, canvas: Canvas, picture: Picture, growing: dict[int, int]) -> None:
        theme, weight = canvas.theme, self._weight
        for part, color in (picture.flaw, theme.warning), (picture.pointed, theme.accent):
            if part and part.is_edge:
                canvas.stroke(self._line(part.index), mix(theme.panel, color, 0.45), weight * 5)
        looks: dict[int | None, tuple[Color, float]] = {}
        for node, parent in enumerate(picture.parents.tolist()):
            if parent != NO_PARENT and (found := self._edges.get((parent, node))) not in growing:
                looks[found] = theme.first_leg, weight * 1.3
        for pair in pairwise(picture.route):
            looks[self._edges.get(pair)] = theme.path, weight * 2
        plain, head = (marks.edge_color(theme), weight), clamp(self.labels.radius * 0.55, 6, 10)
        for edge in sorted(range(len(self._graph.edges)), key=lambda at: looks.get(at, plain)[1]):
            is_one_way = self._graph.edges[edge].one_way
            marks.draw_line(canvas, self._line(edge), *looks.get(edge, plain), head * is_one_way)

    def _draw_nodes(self, canvas: Canvas, picture: Picture) -> None:
        theme, labels = canvas.theme, self.labels
        for text, place in zip(labels.cost_texts, labels.costs, strict=False):
            if place:
                canvas.rect(place := place.moved(*self._origin), theme.panel, 6)
                canvas.text(text, place.centre, labels.cost_style, theme.text, Align.CENTRE)
        if labels.start_arrow:
            head = clamp(labels.radius * 0.5, 7, 10)
            marks.draw_line(canvas, self._in_window(labels.start_arrow), theme.good, 3, head)
        for node in range(len(self._places)):
            self._draw_node(canvas, picture, node)
        for part, color in (picture.flaw, theme.warning), (picture.pointed, theme.accent):
            if part and not part.is_edge:
                radius = labels.figure.radii[part.index] + marks.RING_GAP
                marks.draw_ring(canvas, self._centre(part.index), radius, color, 3)
            elif part and labels.costs[part.index]:
                canvas.outline(self.box(part).inset(-2), color, 7, 2)
        for node in range(len(self._places)):
            self._draw_labels(canvas, picture, node)
        if part := picture.pointed:
            marks.draw_tag(canvas, self._left_out(picture, part), self.box(part), self._view)

    def _draw_node(self, canvas: Canvas, picture: Picture, node: int) -> None:
        theme, labels, centre = canvas.theme, self.labels, self._centre(node)
        if node in self._needs.goals:
            marks.draw_ring(canvas, centre, labels.radius + marks.RING_GAP, theme.error, 2)
        if node == picture.current:
            canvas.circle(centre, labels.radius, theme.accent)
        else:
            marks.draw_node(canvas, centre, labels.radius, picture.states[node])
        ink = theme.on_accent if node == picture.current else theme.text
        if style := labels.inner_styles[node]:
            canvas.text(self._graph.names[node], centre, style, ink, Align.CENTRE)
        elif not labels.has_inner_names:
            step = picture.number(node)
            if max(canvas.measure(step, fonts.LABEL), 12) <= 2 * labels.radius - 3:
                canvas.text(step, centre, fonts.LABEL, ink, Align.CENTRE)

    def _draw_labels(self, canvas: Canvas, picture: Picture, node: int) -> None:
        theme, labels = canvas.theme, self.labels
        if place := labels.names[node]:
            canvas.rect(place := place.moved(*self._origin), theme.panel, 6)
            name, style = self._graph.names[node], labels.name_style
            lines = two_lines(name) if place.height > 1.5 * style.size else [name]
            for row, line in enumerate(lines):
                at = place.centre_x, place.y + (row + 0.5) * place.height / len(lines)
                canvas.text(line, at, style, theme.text, Align.CENTRE)
        if (place := labels.badges[node]) and (step := picture.number(node)):
            width = max(place.width, canvas.measure(step, fonts.LABEL) + 4)
            place = Rect.around(place.moved(*self._origin).centre, width, place.height)
            canvas.rect(place, theme.text, place.height / 2)
            canvas.text(step, place.centre, fonts.LABEL, theme.panel, Align.CENTRE)
        if (place := labels.notes[node]) and (note := picture.note(node)):
            lines = note.split(NOTE_BREAK) if place.height > 1.5 * LINE_HEIGHT else [note]
            # A note that is shorter than its room stays at the end that is near to its node.
            place = place.moved(*self._origin).inset(2, 0)
            offset = self._centre(node)[0] - place.centre_x
            align = Align.RIGHT if offset > 0 else Align.LEFT
            align = Align.CENTRE if abs(offset) < place.width / 4 else align
            for row, line in enumerate(lines):
                y = place.centre_y + (row - (len(lines) - 1) / 2) * LINE_HEIGHT
                canvas.text(
                    line, (place.x + place.width * align, y), fonts.CODE, theme.muted, align
                )

    def _left_out(self, picture: Picture, part: Part) -> str:
        """Returns what there was no room to say about a part."""
        labels, index = self.labels, part.index
        if part.is_edge:
            return labels.cost_texts[index] if labels.cost_texts and not labels.costs[index] else ""
        name = "" if labels.names[index] or labels.inner_styles[index] else self._graph.names[index]
        note = "" if labels.notes[index] else picture.note(index)
        return NOTE_BREAK.join(filter(None, (name, note)))
