"""Draws a call tree at a moment."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from game.core.i18n import _
from game.core.timeline import Moment
from game.recursion.call_tree import Call
from game.ui.canvas import Align, Canvas
from game.ui.display_list import Dash
from game.ui.fonts import SMALL, SMALLEST_SIZE, Face, Style
from game.ui.geometry import Point, Rect, along, clamp, curve, leading_part, lerp
from game.ui.motion import ease_in_out, overshoot, span
from game.ui.theme import Color, Theme, mix
from game.workbench.call_tree.layout import NODE_HEIGHT, Node, TreeLayout
from game.workbench.call_tree.nodes import State, draw_fold, node_sprite, state_color, state_of
from game.workbench.numerals import brief

_LARGEST_CACHED_EDGE = 400


class Secrets(NamedTuple):
    """What would give the answer to Predict away, and so shows as a question mark."""

    value_of: Hashable = None  # the key of some calls
    hides_future: bool = False  # the calls that have not been made


NO_SECRETS = Secrets()


class Mistake(NamedTuple):
    call: Call  # it is wrong, though none of its own calls is known to be
    is_certain: bool  # all of its own calls were judged


class _EdgeStyle(NamedTuple):
    color: Color
    width: float
    dash: Dash | None = None


def _changing_node(nodes: Sequence[Node], moment: Moment) -> Node | None:
    """Returns the node that is being called, or is returning."""
    made, phase = moment
    changes = (node for node in nodes if made + 1 in (node.call.called_at, node.call.returned_at))
    return next(changes, None) if phase else None


def draw_resting(
    canvas: Canvas,
    layout: TreeLayout,
    nodes: Sequence[Node],
    moment: Moment,
    secrets: Secrets = NO_SECRETS,
    lit: Hashable = None,
) -> None:
    """Draws all but the changing node. Calls with key `lit` are ringed."""
    made, changing = moment.position, _changing_node(nodes, moment)
    painter = _Painter(canvas, layout, secrets)
    for node in nodes:
        painter.fold(node, made)
        if node is not changing:
            painter.edge(node, state_of(layout.tree, node.call, made))
    for node in nodes:
        if node.call.key == lit:
            _draw_ring(canvas, node, canvas.theme.path)
        if node is not changing:
            painter.node(node, made)


def draw_mistake(
    canvas: Canvas, layout: TreeLayout, nodes: Sequence[Node], moment: Moment, mistake: Mistake
) -> None:
    node = next((each for each in nodes if each.call == mistake.call), None)
    if not (node and node.call.returned_at <= moment.position and node.box.overlaps(layout.view)):
        return
    _draw_ring(canvas, node, canvas.theme.error)
    if mistake.is_certain:
        text = _("The mistake starts here")
        half = canvas.measure(text, SMALL.strong) / 2 + 6
        x = clamp(node.box.centre_x, layout.view.x + half, layout.view.right - half)
        box = Rect.around((x, node.box.bottom + 16), 2 * half, 18)
        if box.bottom > layout.view.bottom:
            side = 1 if node.box.centre_x <= layout.view.centre_x else -1
            x = node.box.centre_x + side * (node.box.width / 2 + half + 8)
            box = Rect.around((x, node.box.centre_y), 2 * half, 18)
        canvas.rect(box, canvas.theme.panel, 9)  # edges may pass behind it
        canvas.text(text, box.centre, SMALL.strong, canvas.theme.error, Align.CENTRE)


def _draw_ring(canvas: Canvas, node: Node, color: Color) -> None:
    canvas.outline(node.box.inset(-4), color, min(node.box[2:]) * 0.26 + 4, 2)


def draw_changing(
    canvas: Canvas,
    layout: TreeLayout,
    nodes: Sequence[Node],
    moment: Moment,
    secrets: Secrets = NO_SECRETS,
) -> None:
    if node := _changing_node(nodes, moment):
        painter = _Painter(canvas, layout, secrets)
        animate = painter.calling if node.call.called_at > moment.position else painter.returning
        animate(node, *moment)


class _Painter:
    def __init__(self, canvas: Canvas, layout: TreeLayout, secrets: Secrets) -> None:
        self._canvas = canvas
        self._secrets = secrets
        self._layout = layout
        self._tree = layout.tree
        self._styles = {state: _edge_style(canvas.theme, state) for state in State}

    def node(self, node: Node, made: int, size: float = 1) -> None:
        call, box = node.call, node.box
        if box.inset(-10).overlaps(self._layout.view):
            state = state_of(self._tree, call, made)
            is_secret = self._secrets.hides_future and state in (State.NOT_CALLED, State.SAVED)
            names = ("?",) if is_secret else self._tree.labels(call)
            look = names, state, self._results(call, made)
            sprite = node_sprite(self._canvas, box.width * size, box.height * size, *look)
            self._canvas.blit_centred(sprite, box.centre)

    def fold(self, node: Node, made: int) -> None:
        if node.fold and node.fold.overlaps(self._layout.view):
            tree, call = self._tree, node.call
            state = State.SAVED if tree.is_hit(call) else state_of(tree, call, made)
            # It counts its own call too, unless that was made and only the rest were saved.
            is_saved = state is State.SAVED
            calls = tree.shape(call).size - tree.is_hit(call) if is_saved else tree.calls_made(call)
            draw_fold(self._canvas, node.fold, self._layout.direction.sideways, state, calls)

    def edge(self, node: Node, state: State) -> None:
        if node.parent is None:
            return
        canvas, style = self._canvas, self._styles[state]
        (x, y), (end_x, end_y) = ends = self._ends(node.parent, node)
        box = Rect(min(x, end_x), min(y, end_y), abs(end_x - x), abs(end_y - y)).inset(-4)
        if not box.overlaps(self._layout.view):
            return
        start, end = (x - box.x, y - box.y), (end_x - box.x, end_y - box.y)
        key = "edge", start, style, self._layout.direction
        if not (style.width > 2 or canvas.has_time() or canvas.has_composite(key, *box[2:])):
            # While the camera moves, every edge is new. The last few are only sketched in.
            color = mix(canvas.theme.panel, style.color, 0.5) if style.dash else style.color
            canvas.thin_stroke(self._curve(*ends), color, 1)
            canvas.motion.request_frame()
        elif max(box[2:]) > _LARGEST_CACHED_EDGE:
            canvas.stroke(self._curve(*ends), *style)
        else:
            sprite = canvas.composite(
                key, *box[2:], lambda sprite: sprite.stroke(self._curve(start, end), *style)
            )
            canvas.blit_centred(sprite, box.centre)

    def calling(self, node: Node, made: int, phase: float) -> None:
        """The edge lights up from the caller, and the call pops up at its end."""
        self.edge(node, State.NOT_CALLED)
        self._light_edge(node, ease_in_out(span(phase, 0, 0.6)))
        with self._canvas.faded(1 - span(phase, 0.3, 0.55)):
            self.node(node, made)
        if phase > 0.45:
            self.node(node, made + 1, lerp(0.3, 1, overshoot(span(phase, 0.45, 1))))

    def returning(self, node: Node, made: int, phase: float) -> None:
        """The value climbs the edge, which dims behind it, and joins the caller's sum."""
        canvas, reach = self._canvas, 1 - ease_in_out(span(phase, 0.15, 0.85))
        self.edge(node, State.RETURNED)
        self._light_edge(node, reach)
        with canvas.faded(1 - span(phase, 0.3, 0.4)):
            self.node(node, made)
        with canvas.faded(span(phase, 0, 0.3)):
            self.node(node, made + 1)
        if node.parent is None:
            return
        with canvas.faded(span(phase, 0.8, 1)):
            self.node(node.parent, made + 1)
        if (value := self._tree.result(node.call)) is None:
            return
        text = brief(value) if isinstance(value, int) else value
        scale = max(SMALLEST_SIZE / 13, node.parent.box.height / NODE_HEIGHT)
        style, (start, end) = Style(Face.MONO, 13 * scale), self._ends(node.parent, node)
        size = max(24 * scale, canvas.measure(text, style) + 12), 24 * scale
        # It stops short of the sum that it joins.
        turn = self._layout.direction.point
        across, onward = turn(*along(self._curve(start, end), reach))
        at = turn(across, max(onward, turn(*start)[1] + turn(*size)[1] / 2))
        with canvas.faded(min(span(phase, 0, 0.15), 1 - span(phase, 0.85, 1))):
            color = canvas.theme.error if self._tree.has_raised(node.call) else canvas.theme.path
            canvas.rect(Rect.around(at, *size), color, size[1] / 2)
            canvas.text(text, at, style, canvas.theme.on_accent, Align.CENTRE)

    def _light_edge(self, node: Node, reach: float) -> None:
        if node.parent and reach:
            lit = leading_part(self._curve(*self._ends(node.parent, node)), reach)
            self._canvas.stroke(lit, *self._styles[State.OPEN])

    def _ends(self, parent: Node, child: Node) -> tuple[Point, Point]:
        if self._layout.direction.sideways:
            return (parent.box.right, parent.box.centre_y), (child.box.x, child.box.centre_y)
        return (parent.box.centre_x, parent.box.bottom), (child.box.centre_x, child.box.y)

    def _curve(self, start: Point, end: Point) -> list[Point]:
        turn = self._layout.direction.point
        (from_across, from_along), (to_across, to_along) = turn(*start), turn(*end)
        middle = (from_along + to_along) / 2
        pieces = int(clamp(abs(to_across - from_across) / 6, 14, 48))
        return curve(start, turn(from_across, middle + 4), turn(to_across, middle - 4), end, pieces)

    def _results(self, call: Call, made: int) -> tuple[str, ...]:
        """Returns ways to write a call's value, or what it has so far, the longest first."""
        if not 0 < call.called_at < made:
            return ()
        if call.key == self._secrets.value_of:
            return ("?",)
        if made < call.returned_at:
            return self._tree.partial_results(call, made)
        value = self._tree.result(call)
        if isinstance(value, int) and value > 999:
            exponent = f"{value:.0e}".replace("e+0", "e").replace("e+", "e")
            return str(value), brief(value, 10**4), exponent
        if value is None:
            return ()
        text = str(value)
        ways = text, *(text[:room] + "…" for room in (20, 12, 6) if len(text) > room + 1)
        if wanted := self._tree.corrections.get(call):
            return _("{got}, not {wanted}").format(got=text, wanted=wanted), *ways
        return ways


def _edge_style(theme: Theme, state: State) -> _EdgeStyle:
    if state in (State.NOT_CALLED, State.SAVED):
        return _EdgeStyle(state_color(theme, state), 1.3, (2, 5))
    if state is State.OPEN:
        return _EdgeStyle(theme.accent, 3)
    if state is State.WRONG:
        return _EdgeStyle(theme.error, 2)
    return _EdgeStyle(mix(theme.line, theme.muted, 0.35), 1.5)
