"""The key along the bottom of a stage."""

from collections.abc import Sequence
from typing import NamedTuple

from game.ui.canvas import Canvas
from game.ui.fonts import SMALL
from game.ui.geometry import Point, Rect
from game.ui.theme import Color, mix

_LINE_HEIGHT = 20


class Swatch(NamedTuple):
    label: str
    color: Color
    hollow: bool = False
    icon: str = ""
    fading_from: Color | None = None


class Legend:
    """A row of labelled swatches, which wraps onto as many lines as it needs."""

    def __init__(
        self, canvas: Canvas, swatches: Sequence[Swatch], stage: Rect, least_height: int = 0
    ) -> None:
        left, x, line = stage.x + 22, stage.x + 22, 0
        places = []
        for swatch in swatches:
            width = 18 + canvas.measure(swatch.label, SMALL)
            if x > left and x + width > stage.right - 12:
                x, line = left, line + 1
            places.append((swatch, x, line))
            x += width + 18
        self.height = max(least_height, (line + 1) * _LINE_HEIGHT + 20)
        self.height *= bool(swatches) or not canvas.is_compact
        top = stage.bottom - self.height
        self.placed: list[tuple[Swatch, Point]] = [
            (swatch, (x, top + 18 + line * _LINE_HEIGHT)) for swatch, x, line in places
        ]

    def draw(self, canvas: Canvas) -> None:
        for swatch, (x, y) in self.placed:
            box = Rect(x, y - 6, 12, 12)
            if swatch.icon:
                canvas.icon(swatch.icon, box.centre, 14, swatch.color)
            elif swatch.fading_from:
                for index, band in enumerate(box.columns(3)):
                    with canvas.clipped(band):
                        canvas.rect(box, mix(swatch.fading_from, swatch.color, index / 2), 3)
            elif swatch.hollow:
                canvas.outline(box, swatch.color, 3, 1.5)
            else:
                canvas.rect(box, swatch.color, 3)
            canvas.text(swatch.label, (x + 18, y), SMALL, canvas.theme.muted)
