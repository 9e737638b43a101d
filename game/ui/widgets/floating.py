"""What floats over the window: the sheet that it is drawn on, tooltips, and pictures of keys."""

from collections.abc import Sequence

from game.ui.canvas import Align, Canvas
from game.ui.commands import key_label
from game.ui.fonts import SMALL
from game.ui.geometry import Point, Rect
from game.ui.paragraph import Paragraph
from game.ui.theme import CONTROL_RADIUS
from game.ui.widgets.widget import Tip

_TIP_WIDTH = 300


def draw_sheet(canvas: Canvas, rect: Rect, radius: float) -> None:
    canvas.shadow(rect, radius)
    canvas.rect(rect, canvas.theme.panel, radius)
    canvas.outline(rect, canvas.theme.line, radius)


def beside(anchor: Rect, x: float, width: float, height: float, window: Rect) -> Rect:
    """Returns a rectangle below the anchor, or above it if there is no room below."""
    below = anchor.bottom + 6
    y = below if below + height <= window.bottom - 8 else anchor.y - 6 - height
    return Rect(x, y, width, height).kept_in(window.inset(8))


def draw_tip(canvas: Canvas, tip: Tip, anchor: Rect, within: Rect | None = None) -> None:
    tip = tip._replace(keys=()) if canvas.is_for_fingers else tip
    text = Paragraph(canvas, tip.text, SMALL._replace(size=13), _TIP_WIDTH)
    reason = Paragraph(canvas, tip.aside or "", SMALL, _TIP_WIDTH)
    keys = keycaps_width(canvas, tip.keys) + 8 if tip.keys else 0
    width = max(text.width + keys, reason.width) + 20
    height = text.height + (reason.height + 2 if tip.aside else 0) + 14
    box = beside(anchor, anchor.centre_x - width / 2, width, height, within or canvas.bounds)
    draw_sheet(canvas, box, CONTROL_RADIUS)
    text.draw(canvas, (box.x + 10, box.y + 7), canvas.theme.text)
    draw_keycaps(canvas, tip.keys, (box.right - 8, box.y + 7 + text.height / 2))
    reason.draw(canvas, (box.x + 10, box.y + 9 + text.height), canvas.theme.muted)


_CAP_HEIGHT = 20
_CAP_GAP = 4


def keycaps_width(canvas: Canvas, chords: Sequence[str]) -> float:
    return max(0, sum(_cap_width(canvas, chord) + _CAP_GAP for chord in chords) - _CAP_GAP)


def draw_keycaps(canvas: Canvas, chords: Sequence[str], right_end: Point) -> None:
    x, y = right_end[0] - keycaps_width(canvas, chords), right_end[1]
    for chord in chords:
        cap = Rect(x, y - _CAP_HEIGHT / 2, _cap_width(canvas, chord), _CAP_HEIGHT)
        canvas.rect(cap, canvas.theme.raised, 5)
        canvas.text(key_label(chord), cap.centre, SMALL, canvas.theme.text, Align.CENTRE)
        x = cap.right + _CAP_GAP


def _cap_width(canvas: Canvas, chord: str) -> float:
    return max(_CAP_HEIGHT, canvas.measure(key_label(chord), SMALL) + 12)
