"""What floats over the window: the sheet that it is drawn on, and tooltips."""

from game.ui.canvas import Canvas
from game.ui.fonts import SMALL
from game.ui.geometry import Rect
from game.ui.paragraph import Paragraph
from game.ui.theme import CONTROL_RADIUS
from game.ui.widgets.keycaps import draw_keycaps, keycaps_width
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
