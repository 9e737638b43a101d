"""What a call looks like in each of its states."""

from collections.abc import Sequence
from enum import IntEnum, auto

import pygame

from game.scenes.fibonacci.layout import NODE_HEIGHT, NODE_WIDTH
from game.ui.canvas import Align, Canvas
from game.ui.fonts import Face, Style
from game.ui.geometry import Rect
from game.ui.theme import Color, Theme, mix

_SMALLEST_TEXT = 8
_BADGE_MARGIN = 8


class State(IntEnum):
    NOT_CALLED = auto()
    OPEN = auto()
    RETURNED = auto()
    REPEATED = auto()


def state_color(theme: Theme, state: State) -> Color:
    return {
        State.NOT_CALLED: mix(theme.line, theme.muted, 0.15),
        State.OPEN: theme.accent,
        State.RETURNED: theme.first_leg,
        State.REPEATED: theme.warning,
    }[state]


def node_sprite(
    canvas: Canvas, width: float, height: float, n: int, state: State, result: str
) -> pygame.Surface:
    margin = _BADGE_MARGIN * height // NODE_HEIGHT + 2
    return canvas.composite(
        ("call", n, state, result, margin),
        width + 2 * margin,
        height + 2 * margin,
        lambda sprite: _paint_node(sprite, sprite.bounds.inset(margin), n, state, result),
    )


def _paint_node(canvas: Canvas, box: Rect, n: int, state: State, result: str) -> None:
    theme, color = canvas.theme, state_color(canvas.theme, state)
    scale, radius = box.height / NODE_HEIGHT, min(box.width, box.height) * 0.26
    if state is State.OPEN or box.width < 8:
        canvas.rect(box, color, radius)
    else:
        canvas.rect(box, theme.panel if state is State.NOT_CALLED else theme.tint(color), radius)
        canvas.outline(box, color, radius, max(1, 1.5 * scale))

    name_ink, ink = (theme.on_accent,) * 2 if state is State.OPEN else (theme.muted, theme.text)
    names = f"fib({n})", f"f({n})", f"f{n}"
    if not result:
        _write(canvas, names, box, max(13 * scale, 10), name_ink)
    elif box.height >= 24 and _write(
        canvas, names, box.moved(0, -7.5 * scale), 11 * scale, name_ink
    ):
        _write(canvas, [result], box.moved(0, 8 * scale), 14 * scale, ink)
    else:  # a bare number is always a value
        _write(canvas, names if state is State.OPEN else [result], box, max(13 * scale, 10), ink)
    if state is State.REPEATED and box.width >= 16:
        size = 7.5 * min(scale, max(0.6, box.width / NODE_WIDTH))
        corner = box.right - size * 0.7, box.y - size * 0.1
        canvas.circle(corner, size, color)
        canvas.icon("repeat", corner, size * 1.3, theme.panel)


def _write(canvas: Canvas, wordings: Sequence[str], box: Rect, size: float, ink: Color) -> bool:
    """The fullest wording that fits at a size that can be read. False if none does."""
    for text in wordings:
        least = _SMALLEST_TEXT if text is wordings[-1] else 10
        fitting = min(round(size), int((box.width - 5) / (0.62 * len(text))))
        if fitting >= min(least, max(_SMALLEST_TEXT, round(size))):
            canvas.text(text, box.centre, Style(Face.MONO, fitting), ink, Align.CENTRE)
            return True
    return False
