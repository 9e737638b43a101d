"""What a call looks like in each of its states, and the shape of a folded subtree."""

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import Any

from game.core.i18n import _, local
from game.recursion.call_tree import Call, CallTree
from game.recursion.recording import character_width
from game.ui.canvas import Align, Canvas
from game.ui.display_list import Composite, Sketch
from game.ui.fonts import CODE, SMALL, SMALLEST_SIZE, Face, Style
from game.ui.geometry import Rect, curve
from game.ui.theme import Color, Theme, mix
from game.workbench.call_tree.layout import NODE_HEIGHT, NODE_WIDTH
from game.workbench.numerals import brief

_BADGE_MARGIN = 8


class State(IntEnum):
    NOT_CALLED = auto()
    OPEN = auto()
    RETURNED = auto()
    REPEATED = auto()
    CACHED = auto()
    RAISED = auto()
    WRONG = auto()  # as a check found
    SAVED = auto()  # by the cache, so never called


BADGES = {State.REPEATED: "repeat", State.CACHED: "zap", State.RAISED: "x", State.WRONG: "x"}


def state_of(tree: CallTree[Any], call: Call, made: int) -> State:
    if not call.called_at:
        return State.SAVED
    if made < call.called_at:
        return State.NOT_CALLED
    if made < call.returned_at:
        return State.OPEN
    if tree.has_raised(call):
        return State.RAISED
    if call in tree.corrections:
        return State.WRONG
    if tree.is_hit(call):
        return State.CACHED
    return State.REPEATED if tree.is_repeat(call) else State.RETURNED


def state_color(theme: Theme, state: State) -> Color:
    return {
        State.NOT_CALLED: mix(theme.line, theme.muted, 0.15),
        State.OPEN: theme.accent,
        State.RETURNED: theme.first_leg,
        State.REPEATED: theme.warning,
        State.CACHED: theme.keyword,
        State.RAISED: theme.error,
        State.WRONG: theme.error,
        State.SAVED: mix(theme.panel, theme.keyword, 0.45),
    }[state]


def node_sprite(
    canvas: Canvas,
    width: float,
    height: float,
    names: tuple[str, ...],
    state: State,
    results: tuple[str, ...],
) -> Composite:
    """`names` and `results` are ways to write the call and its value, the longest first."""
    margin = _BADGE_MARGIN * max(1, height / NODE_HEIGHT) // 1 + 2
    return canvas.composite(
        ("call", names, state, results, margin),
        width + 2 * margin,
        height + 2 * margin,
        lambda sprite: _paint_node(sprite, sprite.bounds.inset(margin), names, state, results),
    )


def draw_fold(canvas: Canvas, box: Rect, sideways: bool, state: State, calls: int) -> None:
    """Draws a fan that opens from a node, with the number of calls that it stands for."""
    theme, color = canvas.theme, state_color(canvas.theme, state)
    breadth, length = (box.height, box.width) if sideways else (box.width, box.height)
    breadth = breadth // 4 * 4  # so that a zoom needs fewer new pictures
    fill = mix(theme.panel, color, {State.NOT_CALLED: 0.4, State.SAVED: 0.3}.get(state, 0.2))

    def draw(sketch: Sketch) -> None:
        half, neck = breadth / 2, min(30, length / 3)
        side = curve((3, 0), (3, neck), (half, neck * 0.55), (half, neck + 8), 10)
        side += curve((half, length - 8), (half, length), (half, length), (half - 8, length), 4)
        outline = side + [(-x, y) for x, y in reversed(side)]
        sketch.polygon([(y, x) if sideways else (x, y) for x, y in outline], fill)

    if sideways:
        origin, bounds = (box.x, box.centre_y), Rect(0, -breadth / 2, length, breadth)
    else:
        origin, bounds = (box.centre_x, box.y), Rect(-breadth / 2, 0, breadth, length)
    canvas.sketch(("fold", fill), origin, bounds, 1, draw)

    inside = box.cut_left(20)[1] if sideways else box.cut_top(24)[1]
    style, lines = CODE, _wrapped_number(calls, inside.inset(3, 1))
    caption = _("avoided") if state is State.SAVED else _("calls")
    y = inside.centre_y - len(lines) * (style.size + 1) / 2
    for line in lines:
        canvas.text(line, (inside.centre_x, y), style, theme.text, Align.CENTRE)
        y += style.size + 1
    if canvas.measure(caption, SMALL) <= inside.width:
        canvas.text(caption, (inside.centre_x, y), SMALL, theme.muted, Align.CENTRE)


def _wrapped_number(number: int, box: Rect) -> list[str]:
    """Breaks a number after its commas. If it and a caption would not fit, it is rounded."""
    groups = local(f"{number:,}".replace(",", ", ")).split()
    per_line = max(1, int(box.width / (0.6 * CODE.size)) // 4)
    lines = ["".join(groups[i : i + per_line]) for i in range(0, len(groups), per_line)]
    fits = (len(lines) + 1) * (CODE.size + 1) <= box.height
    return lines if fits else brief(number, exact_below=10**6).replace("×", " ×").split()


def _paint_node(
    canvas: Canvas, box: Rect, names: tuple[str, ...], state: State, results: tuple[str, ...]
) -> None:
    theme, color = canvas.theme, state_color(canvas.theme, state)
    scale, radius = box.height / NODE_HEIGHT, min(box.width, box.height) * 0.26
    if state is State.OPEN:
        canvas.rect(box, color, radius)
    elif state is State.SAVED:  # a ghost has no edge
        canvas.rect(box, mix(theme.panel, color, 0.25), radius)
    else:
        canvas.rect(box, theme.panel if state is State.NOT_CALLED else theme.tint(color), radius)
        canvas.outline(box, color, radius, max(1, 1.5 * scale))

    name_ink, ink = (theme.on_accent,) * 2 if state is State.OPEN else (theme.muted, theme.text)
    size = 13 * scale
    if not results:
        _write(canvas, names, box, size, name_ink)
    elif box.height >= 30 and _write(
        canvas, names, box.moved(0, -7.5 * scale), 11 * scale, name_ink
    ):
        _write(canvas, results, box.moved(0, 8 * scale), 14 * scale, ink)
    elif state is State.OPEN:
        _write(canvas, names, box, size, ink)
    else:  # a bare number is always a value
        _write(canvas, [*(f"{name}={results[0]}" for name in names), *results], box, size, ink)
    if state in BADGES and box.width >= 16:
        size = 7.5 * max(0.6, min(scale, box.width / NODE_WIDTH))
        corner = box.right - size * 0.7, box.y - size * 0.1 + 3 * (box.height < 26)
        canvas.circle(corner, size, color)
        canvas.icon(BADGES[state], corner, size * 1.3, theme.panel)


def _write(canvas: Canvas, wordings: Sequence[str], box: Rect, size: float, ink: Color) -> bool:
    """The fullest wording that fits at a size that can be read. False if none does."""
    for text in wordings:
        room = (box.width - 4 - 5 * (box.width > 70)) / (0.6 * character_width(text))
        if (fitting := min(max(SMALLEST_SIZE, round(size)), int(room))) >= SMALLEST_SIZE:
            canvas.text(text, box.centre, Style(Face.MONO, fitting), ink, Align.CENTRE)
            return True
    return False
