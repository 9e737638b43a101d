"""Draws the call tree at a moment."""

from functools import cache, partial
from typing import NamedTuple

import pygame

from game.algorithms.fibonacci.setup import FibonacciSetup, fibonacci
from game.playback.timeline import Moment
from game.scenes.fibonacci.layout import NODE_HEIGHT, Node, TreeLayout
from game.scenes.fibonacci.nodes import State, node_sprite, state_color
from game.ui.camera import Lens
from game.ui.canvas import Align, Canvas
from game.ui.fonts import Face, Style
from game.ui.geometry import Point, Rect, along, clamp, curve, leading_part, lerp
from game.ui.motion import ease_in_out, overshoot, span
from game.ui.shapes import Dash
from game.ui.theme import Color, Theme, mix

_LARGEST_CACHED_EDGE = 300


class _Pen(NamedTuple):
    color: Color
    width: float
    dash: Dash | None = None


def draw_tree(canvas: Canvas, layout: TreeLayout, lens: Lens, view: Rect, moment: Moment) -> None:
    position, phase = moment
    painter = _Painter(canvas, layout.setup, round(clamp(lens.scale_y, 0.7, 2), 1))
    nodes = list(layout.nodes(lens, view))
    changes = (node for node in nodes if position + 1 in (node.called_at, node.returned_at))
    changing = next(changes, None) if phase else None
    for node in nodes:
        if node is not changing:
            painter.edge(node, _state(node, position))
    for node in nodes:
        if node is not changing:
            painter.node(node, position)
    if changing:
        animate = painter.calling if changing.called_at > position else painter.returning
        animate(changing, position, phase)


class _Painter:
    """Lasts one frame, in which hundreds of calls share a few dozen sprites."""

    def __init__(self, canvas: Canvas, setup: FibonacciSetup, weight: float) -> None:
        self._canvas = canvas
        self._setup = setup
        self._pens = {state: _pen(canvas.theme, state, weight) for state in State}
        self._node_sprite = cache(partial(node_sprite, canvas))
        self._edge_sprite = cache(self._make_edge)

    def node(self, node: Node, position: int, size: float = 1) -> None:
        x, y, width, height = node.box
        look = node.n, _state(node, position), self._result(node, position)
        sprite = self._node_sprite(width * size, height * size, *look)
        self._canvas.blit_centred(sprite, (x + width / 2, y + height / 2))

    def edge(self, node: Node, state: State) -> None:
        if node.parent is None:
            return
        (x, y), (end_x, end_y) = ends = _ends(node.parent, node)
        if abs(end_x - x) > _LARGEST_CACHED_EDGE:
            self._canvas.stroke(_s_curve(*ends), *self._pens[state])
        else:
            sprite = self._edge_sprite(end_x - x, end_y - y, state)
            self._canvas.blit_centred(sprite, ((x + end_x) / 2, (y + end_y) / 2))

    def calling(self, node: Node, position: int, phase: float) -> None:
        """The edge lights up from the caller down, and the call pops up at its end."""
        self.edge(node, State.NOT_CALLED)
        self._light_edge(node, ease_in_out(span(phase, 0, 0.6)))
        with self._canvas.faded(1 - span(phase, 0.3, 0.55)):
            self.node(node, position)
        if phase > 0.45:
            self.node(node, position + 1, lerp(0.3, 1, overshoot(span(phase, 0.45, 1))))

    def returning(self, node: Node, position: int, phase: float) -> None:
        """The value climbs the edge, which dims behind it, and joins the caller's sum."""
        canvas, reach = self._canvas, 1 - ease_in_out(span(phase, 0.15, 0.85))
        self.edge(node, State.RETURNED)
        self._light_edge(node, reach)
        with canvas.faded(1 - span(phase, 0.3, 0.4)):
            self.node(node, position)
        with canvas.faded(span(phase, 0, 0.3)):
            self.node(node, position + 1)
        if node.parent is None:
            return
        with canvas.faded(span(phase, 0.8, 1)):
            self.node(node.parent, position + 1)
        text, scale = str(fibonacci(node.n)), max(0.7, node.parent.box.height / NODE_HEIGHT)
        style, at = Style(Face.MONO, 13 * scale), along(_s_curve(*_ends(node.parent, node)), reach)
        at = (
            at[0],
            max(at[1], node.parent.box.bottom + 11 * scale),
        )  # clear of the sum that it joins
        bubble = Rect.around(at, max(24 * scale, canvas.measure(text, style) + 12), 24 * scale)
        with canvas.faded(min(span(phase, 0, 0.15), 1 - span(phase, 0.85, 1))):
            canvas.rect(bubble, canvas.theme.path, bubble.height / 2)
            canvas.text(text, at, style, canvas.theme.on_accent, Align.CENTRE)

    def _light_edge(self, node: Node, reach: float) -> None:
        if node.parent and reach:
            lit = leading_part(_s_curve(*_ends(node.parent, node)), reach)
            self._canvas.stroke(lit, *self._pens[State.OPEN])

    def _make_edge(self, across: float, down: float, state: State) -> pygame.Surface:
        pen, x = self._pens[state], 4 + max(0, -across)
        return self._canvas.composite(
            ("edge", across, pen),
            abs(across) + 8,
            down + 8,
            lambda sprite: sprite.stroke(_s_curve((x, 4), (x + across, 4 + down)), *pen),
        )

    def _result(self, node: Node, position: int) -> str:
        """The value, or as much of the sum as has come back."""
        n, setup = node.n, self._setup
        if position >= node.returned_at:
            return str(fibonacci(n))
        if position <= node.called_at or position < node.called_at + setup.steps(n - 1):
            return ""
        return f"{fibonacci(n - 1)}+{fibonacci(n - 2) if position == node.returned_at - 1 else '?'}"


def _state(node: Node, position: int) -> State:
    if position < node.called_at:
        return State.NOT_CALLED
    if position < node.returned_at:
        return State.OPEN
    return State.REPEATED if node.repeated else State.RETURNED


def _pen(theme: Theme, state: State, weight: float) -> _Pen:
    if state is State.NOT_CALLED:
        return _Pen(state_color(theme, state), 1.3 * weight, (2, 5))
    if state is State.OPEN:
        return _Pen(theme.accent, 3 * weight)
    return _Pen(mix(theme.line, theme.muted, 0.35), 1.5 * weight)


def _ends(parent: Node, child: Node) -> tuple[Point, Point]:
    return (parent.box.centre_x, parent.box.bottom), (child.box.centre_x, child.box.y)


def _s_curve(start: Point, end: Point) -> list[Point]:
    middle = (start[1] + end[1]) / 2
    pieces = int(clamp(abs(end[0] - start[0]) / 6, 14, 48))
    return curve(start, (start[0], middle + 4), (end[0], middle - 4), end, pieces)
