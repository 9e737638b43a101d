"""Sizes a small graph's nodes, and places its names, costs, step numbers and notes."""

import math
from collections.abc import Sequence
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from game.subjects.graph.model.graph import Graph
from game.subjects.graph.view.drawing.figure import Array, Figure, polar
from game.subjects.graph.view.drawing.marks import RING_GAP
from game.subjects.graph.view.drawing.room import NEVER, Room, around
from game.ui import fonts
from game.ui.fonts import Face, Style
from game.ui.geometry import Point, Rect, along, clamp
from game.workbench.numerals import number

LINE_HEIGHT = 14
NOTE_BREAK = " · "  # where a note may go on to another line
_LEAST_LABELLED_RADIUS, _LEAST_NAMED_RADIUS = 6, 9  # for costs, and for a name inside
_LARGEST_BARE_RADIUS = 12  # of a node whose name is beside it
_ROOMY = 85  # between nodes, for larger text
_ANGLES = np.radians(np.arange(0, 360, 15))
_BADGE_ANGLES = np.radians([45, 315, 135, 225, 20, 70, 340, 290, 160, 110, 200, 250])
_ALONG_EDGE = 0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82
_ON_EDGE = 60  # the penalty for a name or a cost that covers an edge


class Needs(NamedTuple):
    """What a search adds to the graph, for which room is kept throughout the run."""

    start: int | None = None
    goals: frozenset[int] = frozenset()
    notes: tuple[str, ...] = ()


class Labels:
    """Each list of places has None for a label that has no room."""

    def __init__(
        self, graph: Graph, centres: Array, pixel_scale: float, bounds: Rect | None, needs: Needs
    ) -> None:
        """`bounds` is what labels must stay inside."""
        self._centres, self._pixel_scale = centres, pixel_scale
        apart = nearest_distances(centres)
        usual, least = (np.median(apart), apart.min()) if len(apart) else (math.inf, math.inf)
        self.radius, self.inner_styles = self._sized(graph.names, usual, least)
        self.has_inner_names = any(self.inner_styles)
        radii = [self.radius + RING_GAP * (node in needs.goals) for node in range(len(centres))]
        self.figure = Figure(graph, centres, radii)
        self._radii, self._room = np.array(radii), Room(self.figure, bounds)
        self.name_style = fonts.BODY.strong if usual >= _ROOMY else fonts.LABEL
        self.cost_style = fonts.COUNTER if usual >= _ROOMY else fonts.CODE
        self.start_arrow = None if needs.start is None else self._start_arrow(needs.start)
        # Among nodes this small, more labels would hide the graph.
        is_tiny = self.radius < _LEAST_LABELLED_RADIUS
        self.names = self._names(graph.names, NEVER if is_tiny else _ON_EDGE)
        self.cost_texts = _cost_texts(graph)
        has_costs, has_notes = self.cost_texts and not is_tiny, any(needs.notes) and not is_tiny
        self.costs = self._costs(graph) if has_costs else [None] * len(graph.edges)
        self.badges = self._badges()
        self.notes = self._notes(needs.notes) if has_notes else [None] * len(centres)

    def _width(self, text: str, style: Style) -> float:
        return fonts.measure(text, style, self._pixel_scale)

    def _sizes(self, texts: Sequence[Sequence[str]], style: Style, line_height: float) -> Array:
        widths = [max(self._width(line, style) for line in lines) + 4 for lines in texts]
        return np.array([widths, [line_height * len(lines) for lines in texts]]).T

    def _sized(
        self, names: Sequence[str], usual: float, least: float
    ) -> tuple[float, list[Style | None]]:
        """Returns the nodes' radius, and the style of each name that fits inside its node.

        `usual` and `least` are distances from a node to the nearest other.
        """
        # One close pair, as when a node is dragged past another, shrinks the rest only a little.
        radius = usual_radius(usual)
        radius = round(min(clamp(least * 0.42, radius * 0.75, radius), max(3, usual * 0.3)))
        largest = int(clamp(radius * 0.72 + 1, fonts.SMALLEST_SIZE, 18))

        def fitting(name: str) -> Style | None:
            for size in (largest, max(largest - 3, fonts.SMALLEST_SIZE), fonts.SMALLEST_SIZE):
                if self._width(name, style := Style(Face.STRONG, size)) <= radius * 1.7 - 1:
                    return style
            return None

        styles = [fitting(name) for name in names]
        if radius >= _LEAST_NAMED_RADIUS and styles.count(None) <= len(names) / 4:
            return radius, styles
        return min(radius, _LARGEST_BARE_RADIUS), [None] * len(names)

    def _start_arrow(self, start: int) -> tuple[Point, Point]:
        angle, centre = self.figure.claim_direction(start, math.pi), self.figure.centres[start]
        reach, length = self._radii[start] + 3, clamp(self.radius * 0.8, 14, 18)
        tail, tip = polar(centre, angle, reach + length), polar(centre, angle, reach)
        self._room.reserve([Rect.around(along([tail, tip], at), 12, 12) for at in (0.2, 0.7)])
        return tail, tip

    def _beside(self, nodes: Sequence[int], sizes: Array, gap: float) -> Array:
        return around(self._centres[nodes], self._radii[nodes] + gap, sizes, _ANGLES)

    def _penalties(self, nodes: Sequence[int], boxes: Array, on_edge: float) -> Array:
        """Prefers places that are clearly the node's own, and squarely to one side of it."""
        gaps, rows = self._room.gaps(boxes), np.arange(len(nodes))
        is_on_node, own = gaps.min(2) < 1, gaps[rows, :, nodes]
        gaps[rows, :, nodes] = math.inf
        lead = gaps.min(2) - own
        doubt = (14 - lead).clip(0) + 20 * (lead < 2)
        offsets = boxes[..., :2] - self._centres[nodes, None]
        # A long label is also taken to belong to the node that is nearest to its middle.
        to_middles = self._room.gaps(boxes * (1, 1, 0, 0))
        doubt += (to_middles[rows, :, nodes] - to_middles.min(2)) / 2
        outwards = self._centres[nodes] - self._centres.mean(0)
        is_inward = (offsets * outwards[:, None]).sum(2) < 0
        askew = np.abs(offsets).min(2) / 12 + np.abs(offsets[..., 0]) / 60
        penalties: Array = doubt + askew + is_inward / 2 + NEVER * is_on_node
        penalties += on_edge * self._room.on_edges(boxes)
        return penalties

    def _names(self, names: Sequence[str], on_edge: float) -> list[Rect | None]:
        places: list[Rect | None] = [None] * len(names)
        if nodes := [node for node, style in enumerate(self.inner_styles) if not style]:
            choices, extras = [], []
            # Further out, the gaps between a node's edges are wider.
            for is_stacked, gap in product((False, True), (2, 12)):
                texts = [two_lines(names[at]) if is_stacked else [names[at]] for at in nodes]
                sizes = self._sizes(texts, self.name_style, self.name_style.size + 1)
                choices.append(self._beside(nodes, sizes, gap))
                extras += [3 * is_stacked + 8 * (gap > 2)] * len(_ANGLES)
            boxes = np.concatenate(choices, 1)
            placed = self._room.place(boxes, self._penalties(nodes, boxes, on_edge) + extras, 6)
            for node, place in zip(nodes, placed, strict=True):
                places[node] = place
        return places

    def _costs(self, graph: Graph) -> list[Rect | None]:
        """Puts a cost in a gap in its edge, or beside an edge that is too short for a gap."""
        style, lines = self.cost_style, self.figure.lines
        pad = 3 if style is fonts.CODE else 6
        halves = np.array([(self._width(it, style), style.size - 1) for it in self.cost_texts])
        halves = (halves + pad)[:, None] / 2
        points, directions = (np.array(it) for it in zip(*map(_stops, lines), strict=True))
        normals = directions[..., ::-1] * (1, -1)
        aside = normals * ((np.abs(normals) * halves).sum(2, keepdims=True) + 1.5)
        middles = np.concatenate([points, points + aside, points - aside], 1)
        boxes = np.concatenate([middles, np.broadcast_to(halves, middles.shape)], 2)

        lengths = np.array([sum(math.dist(*piece) for piece in pairwise(it)) for it in lines])
        off_middle = np.abs(np.array(_ALONG_EDGE) - 0.5)
        hidden = (np.abs(directions) * halves).sum(2)
        is_cramped = lengths[:, None] * (0.5 - off_middle) < hidden + 12
        is_loop = np.array([edge.source == edge.target for edge in graph.edges])[:, None]
        penalties = np.tile(off_middle * 10, (len(lines), 3)) + 4
        penalties[:, : len(off_middle)] += 16 * (is_cramped | is_loop) - 4
        penalties += _ON_EDGE * self._room.on_edges(boxes, range(len(lines)))
        penalties += NEVER * ((self._room.gaps(boxes).min(2) < 0) | (lengths[:, None] < 4))
        return self._room.place(boxes, penalties)

    def _badges(self) -> list[Rect | None]:
        """Puts step numbers on the rims. A node whose name is beside it has its number inside."""
        count = len(self._centres)
        if not self.has_inner_names:
            return [None] * count
        half = 10 if self.radius >= 18 else 8
        directions = np.stack([np.cos(_BADGE_ANGLES), np.sin(_BADGE_ANGLES)], 1)
        middles = self._centres[:, None] + directions * max(self.radius + 3, half + 11)
        boxes = np.concatenate([middles, np.full(middles.shape, half)], 2)
        gaps = self._room.gaps(boxes)
        gaps[np.arange(count), :, np.arange(count)] = math.inf
        on_edges = self._room.on_edges(boxes - (0, 0, 1, 1))
        penalties = np.arange(len(directions)) / 4 + 8 * on_edges + NEVER * (gaps.min(2) < 0)
        return self._room.place(boxes, penalties)

    def _notes(self, notes: Sequence[str]) -> list[Rect | None]:
        nodes = [node for node, note in enumerate(notes) if note]
        choices, extras = [], []
        for is_stacked in (False, True):
            texts = [notes[at].split(NOTE_BREAK) if is_stacked else [notes[at]] for at in nodes]
            sizes = self._sizes(texts, fonts.CODE, LINE_HEIGHT)
            gap = clamp(self.radius / 3, 3, 8)
            choices += [self._by_name(nodes, sizes), self._beside(nodes, sizes, gap)]
            extras += [5 * is_stacked] * 6 + [5 * is_stacked + 4] * len(_ANGLES)
        boxes = np.concatenate(choices, 1)
        penalties = self._penalties(nodes, boxes, NEVER) + extras
        penalties[penalties > 20] = NEVER  # it would seem to belong to another node
        places: list[Rect | None] = [None] * len(notes)
        placed = self._room.place(boxes, penalties, 6)
        # A few notes, scattered over a crowded graph, would be clutter.
        if placed.count(None) <= len(nodes) / 4:
            for node, place in zip(nodes, placed, strict=True):
                places[node] = place
        return places

    def _by_name(self, nodes: Sequence[int], sizes: Array) -> Array:
        """Returns boxes under and over each name that is beside its node."""
        # Where there is no such name, the boxes fall on the node and so are never chosen.
        names = np.array([self.names[at] or Rect(*self.figure.centres[at]) for at in nodes])
        sides = np.array([(x, y) for y in (1, -1) for x in (0, -1, 1)])
        reaches = names[:, 2:] + sizes * (-1, 1) + (0, 0.1)
        reaches[names[:, 2] == 0] = 0
        middles = (names[:, :2] + names[:, 2:] / 2)[:, None] + sides * reaches[:, None] / 2
        return np.concatenate([middles, np.broadcast_to(sizes[:, None] / 2, middles.shape)], 2)


def two_lines(name: str) -> list[str]:
    """Breaks a name at the space that is nearest to its middle, if it has one."""
    spaces = [at for at, letter in enumerate(name) if letter == " "]
    at = min(spaces, key=lambda at: abs(2 * at + 1 - len(name)), default=0)
    return [name[:at], name[at + 1 :]] if at else [name]


def usual_radius(spacing: float) -> float:
    """Returns the radius of nodes that are about this far apart in the window."""
    return clamp(spacing * 0.15 + 4, 4, 25)


def _cost_texts(graph: Graph) -> list[str]:
    """Returns nothing if every edge costs 1."""
    is_weighted = any(edge.cost != 1 for edge in graph.edges)
    return [number(edge.cost) for edge in graph.edges] if is_weighted else []


def nearest_distances(points: Array) -> Array:
    """Returns how far each point is from the nearest one that is somewhere else."""
    distances = np.hypot(*(points[:, None] - points).T)
    nearest: Array = np.where(distances > 0, distances, math.inf).min(1, initial=math.inf)
    return nearest[np.isfinite(nearest)]


def _stops(line: Sequence[Point]) -> tuple[list[Point], list[Point]]:
    """Returns the points of an edge at which its cost may go, and its direction at each."""
    points, directions = [], []
    for share in _ALONG_EDGE:
        piece, part = divmod(share * (len(line) - 1), 1)
        (x, y), (end_x, end_y) = line[int(piece)], line[int(piece) + 1]
        length = math.hypot(end_x - x, end_y - y) or 1
        points.append((x + (end_x - x) * part, y + (end_y - y) * part))
        directions.append(((end_x - x) / length, (end_y - y) / length))
    return points, directions
