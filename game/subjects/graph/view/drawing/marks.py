"""The shapes and colours that every drawing of a graph uses."""

import math
from collections.abc import Sequence

from game.subjects.graph.view.drawing.figure import polar
from game.subjects.graph.view.drawing.picture import EXPANDED, WAITING
from game.ui import fonts
from game.ui.canvas import Align, Canvas
from game.ui.geometry import Point, Rect, clamp
from game.ui.theme import Color, Theme, mix

RING_GAP = 5  # from a goal's rim to the outside of its ring


def edge_color(theme: Theme) -> Color:
    return mix(theme.panel, theme.muted, 0.5)


def expanded_fill(theme: Theme) -> Color:
    return mix(theme.panel, theme.first_leg, 0.25)


def draw_ring(canvas: Canvas, centre: Point, radius: float, color: Color, width: float) -> None:
    side = round(2 * radius * canvas.scale)
    canvas.blit_centred(canvas.rounded((side, side), side, color, width), centre)


def draw_node(canvas: Canvas, centre: Point, radius: float, state: int) -> None:
    theme, width = canvas.theme, clamp(radius / 6, 1.5, 2.5)
    if state == EXPANDED:
        canvas.circle(centre, radius, expanded_fill(theme))
        draw_ring(canvas, centre, radius, theme.first_leg, width)
    elif state == WAITING:
        canvas.circle(centre, radius, theme.panel)
        middle = radius - width / 2
        # A whole number of dashes, so that the ring has no seam.
        period = math.tau * middle / max(5, round(math.tau * middle / (width * 3.8)))
        points = [polar(centre, math.tau * at / 36, middle) for at in range(37)]
        canvas.stroke(points, theme.frontier, width, (period * 0.4, period * 0.6))
    else:
        canvas.circle(centre, radius, theme.raised)
        draw_ring(canvas, centre, radius, edge_color(theme), 1.5)


def draw_line(
    canvas: Canvas, line: Sequence[Point], color: Color, width: float, head: float = 0
) -> None:
    """Draws a line, with an arrow head of that length at its end."""
    (x, y), (end_x, end_y) = line[-2:]
    if not head or (x, y) == (end_x, end_y):
        canvas.stroke(line, color, width)
        return
    back = math.atan2(y - end_y, x - end_x)
    tip = polar(line[-1], back, width / 2 + 1)
    left, right = (polar(tip, back + side, head) for side in (-0.4, 0.4))
    canvas.stroke([*line[:-1], tip], color, width)
    canvas.stroke([tip, left, polar(tip, back, head * 0.7), right, tip], color, max(width, 2.2))


def draw_tag(canvas: Canvas, text: str, by: Rect, view: Rect) -> None:
    """Draws a label that had no room, over whatever is above its node or its edge."""
    if text:
        size = canvas.measure(text, fonts.LABEL) + 14, 22
        y = by.y - 19 if by.y - 30 > view.y else by.bottom + 19
        tag = Rect.around((by.centre_x, y), *size).kept_in(view)
        canvas.rect(tag, canvas.theme.text, 6)
        canvas.text(text, tag.centre, fonts.LABEL, canvas.theme.panel, Align.CENTRE)
