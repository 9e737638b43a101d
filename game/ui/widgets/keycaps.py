"""Draws pictures of keys, for tooltips, menus and the help sheet."""

from collections.abc import Sequence

from game.ui.canvas import Align, Canvas
from game.ui.commands import key_label
from game.ui.fonts import SMALL
from game.ui.geometry import Point, Rect

_HEIGHT = 20
_GAP = 4


def keycaps_width(canvas: Canvas, chords: Sequence[str]) -> float:
    return max(0, sum(_cap_width(canvas, chord) + _GAP for chord in chords) - _GAP)


def draw_keycaps(canvas: Canvas, chords: Sequence[str], right_end: Point) -> None:
    x, y = right_end[0] - keycaps_width(canvas, chords), right_end[1]
    for chord in chords:
        cap = Rect(x, y - _HEIGHT / 2, _cap_width(canvas, chord), _HEIGHT)
        canvas.rect(cap, canvas.theme.raised, 5)
        canvas.text(key_label(chord), cap.centre, SMALL, canvas.theme.text, Align.CENTRE)
        x = cap.right + _GAP


def _cap_width(canvas: Canvas, chord: str) -> float:
    return max(_HEIGHT, canvas.measure(key_label(chord), SMALL) + 12)
