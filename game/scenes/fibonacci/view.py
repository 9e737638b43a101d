"""Draws the call tree at a moment."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from game.algorithms.fibonacci.setup import fibonacci
from game.playback.timeline import Moment
from game.scenes.fibonacci.layout import NODE_HEIGHT, NODE_WIDTH, Node, TreeLayout
from game.ui.camera import Lens
from game.ui.canvas import Align, Canvas
from game.ui.fonts import Face, Style
from game.ui.geometry import Point, Rect, along, clamp, curve, leading_part, lerp
from game.ui.motion import ease_in_out, overshoot, span
from game.ui.shapes import Dash
from game.ui.theme import Color, Theme, mix

_SMALLEST_TEXT = 8
_LARGEST_CACHED_EDGE = 300
_BADGE_MARGIN = 8


class State(Enum):
    NOT_CALLED = auto()
    OPEN = auto()
    RETURNED = auto()
    REPEATED = auto()


class _Pen(NamedTuple):
    color: Color
    width: float
    dash: Dash | None = None


def state_color(theme: Theme, state: State) -> Color:
    return {
        State.NOT_CALLED: mix(theme.line, theme.muted, 0.15),
        State.OPEN: theme.accent,
        State.RETURNED: theme.first_leg,
        State.REPEATED: theme.warning,
    }[state]


def draw_tree(canvas: Canvas, layout: TreeLayout, lens: Lens, view: Rect, moment: Moment) -> None:
    position, phase = moment
    nodes = list(layout.nodes(lens, view))
    weight = clamp(lens.scale_y, 0.7, 2)
    pens = {state: _pen(canvas.theme, state, round(weight, 1)) for state in State}
    changing = next(
        (n for n in nodes if phase and position + 1 in (n.called_at, n.returned_at)), None
    )
    returning = changing is not None and changing.returned_at == position + 1

    for node in nodes:
        state = _state(node, position + (returning and node is changing))
        _draw_edge(canvas, node, pens[state], view)
    if changing and changing.parent:
        # The lit edge grows down to a call, and draws back up behind a returning value.
        reach = 1 - _climb(phase) if returning else ease_in_out(span(phase, 0, 0.6))
        canvas.stroke(
            leading_part(_edge(changing.parent.box, changing.box), reach), *pens[State.OPEN]
        )
    for node in nodes:
        making_way = 1 - span(phase, 0.3, 0.55) if node is changing and not returning else 1
        if node.box.overlaps(view):
            with canvas.faded(making_way):
                _draw_node(canvas, layout, node, position)
    if changing and returning:
        with canvas.faded(span(phase, 0, 0.3)):
            _draw_node(canvas, layout, changing, position + 1)
        _draw_climbing_value(canvas, layout, changing, position, phase)
    elif changing and phase > 0.45:
        _draw_node(
            canvas, layout, changing, position + 1, lerp(0.3, 1, overshoot(span(phase, 0.45, 1)))
        )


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


def _edge(parent: Rect, child: Rect) -> list[Point]:
    return _s_curve((parent.centre_x, parent.bottom), (child.centre_x, child.y))


def _s_curve(start: Point, end: Point) -> list[Point]:
    middle = (start[1] + end[1]) / 2
    pieces = int(clamp(abs(end[0] - start[0]) / 6, 14, 48))
    return curve(start, (start[0], middle + 4), (end[0], middle - 4), end, pieces)


def _draw_edge(canvas: Canvas, node: Node, pen: _Pen, view: Rect) -> None:
    if node.parent is None:
        return
    parent, child = node.parent.box, node.box
    across, down = child.centre_x - parent.centre_x, child.y - parent.bottom
    box = Rect(min(parent.centre_x, child.centre_x), parent.bottom, abs(across), down).inset(-4)
    if not box.overlaps(view):
        return
    if abs(across) > _LARGEST_CACHED_EDGE:
        canvas.stroke(_edge(parent, child), *pen)
        return

    def draw(sprite: Canvas) -> None:
        x = 4 + max(0, -across)
        sprite.stroke(_s_curve((x, 4), (x + across, 4 + down)), *pen)

    canvas.blit_centred(canvas.composite(("edge", across, pen), *box[2:], draw), box.centre)


def _result(layout: TreeLayout, node: Node, position: int) -> str:
    """The value, or as much of the sum as has come back."""
    if position >= node.returned_at:
        return str(fibonacci(node.n))
    if layout.setup.is_leaf(node.n) or position < node.called_at + layout.setup.steps(node.n - 1):
        return ""
    second = fibonacci(node.n - 2) if position == node.returned_at - 1 else "?"
    return f"{fibonacci(node.n - 1)}+{second}"


def _draw_node(
    canvas: Canvas, layout: TreeLayout, node: Node, position: int, size: float = 1
) -> None:
    n, state, result = node.n, _state(node, position), _result(layout, node, position)
    margin = _BADGE_MARGIN * node.box.width // NODE_WIDTH + 1
    width, height = node.box.width * size + 2 * margin, node.box.height * size + 2 * margin
    sprite = canvas.composite(
        ("call", n, state, result, margin),
        width,
        height,
        lambda sprite: _paint_node(sprite, sprite.bounds.inset(margin), n, state, result),
    )
    canvas.blit_centred(sprite, node.box.centre)


def _paint_node(canvas: Canvas, box: Rect, n: int, state: State, result: str) -> None:
    theme, color = canvas.theme, state_color(canvas.theme, state)
    scale, radius = box.height / NODE_HEIGHT, min(box.width, box.height) * 0.26
    if state is State.OPEN or box.width < 8:
        canvas.rect(box, color, radius)
    else:
        canvas.rect(box, theme.panel if state is State.NOT_CALLED else theme.tint(color), radius)
        canvas.outline(box, color, radius, max(1, 1.5 * scale))

    name_ink, ink = (theme.on_accent,) * 2 if state is State.OPEN else (theme.muted, theme.text)
    names = f"fib({n})", f"f({n})", str(n)
    if result and box.height >= 24:
        _write(canvas, names, box.moved(0, -7.5 * scale), 11 * scale, name_ink)
        _write(canvas, [result], box.moved(0, 8 * scale), 14 * scale, ink)
    else:
        _write(canvas, names, box, max(13 * scale, 10), name_ink)
    if state is State.REPEATED and box.width >= 36:
        corner, size = (box.right - 4 * scale, box.y + scale), 7.5 * box.width / NODE_WIDTH
        canvas.circle(corner, size, color)
        canvas.icon("repeat", corner, size * 1.3, theme.panel)


def _write(canvas: Canvas, wordings: Sequence[str], box: Rect, size: float, ink: Color) -> None:
    """The fullest wording that fits at a size that can be read, if any does."""
    for text in wordings:
        least = _SMALLEST_TEXT if text is wordings[-1] else 10
        fitting = min(round(size), int((box.width - 5) / (0.62 * len(text))))
        if fitting >= min(least, max(_SMALLEST_TEXT, round(size))):
            canvas.text(text, box.centre, Style(Face.MONO, fitting), ink, Align.CENTRE)
            return


def _climb(phase: float) -> float:
    return ease_in_out(span(phase, 0.15, 0.85))


def _draw_climbing_value(
    canvas: Canvas, layout: TreeLayout, node: Node, position: int, phase: float
) -> None:
    if node.parent is None:
        return
    theme, text = canvas.theme, str(fibonacci(node.n))
    with canvas.faded(span(phase, 0.8, 1)):
        _draw_node(canvas, layout, node.parent, position + 1)
    scale = max(0.9, node.parent.box.height / NODE_HEIGHT)
    style = Style(Face.MONO, 13 * scale)
    at = along(_edge(node.parent.box, node.box), 1 - _climb(phase))
    bubble = Rect.around(at, max(24 * scale, canvas.measure(text, style) + 12), 24 * scale)
    with canvas.faded(min(span(phase, 0, 0.15), 1 - span(phase, 0.85, 1))):
        canvas.rect(bubble, theme.path, bubble.height / 2)
        canvas.text(text, at, style, theme.on_accent, Align.CENTRE)
