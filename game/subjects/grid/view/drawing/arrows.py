"""Draws the arrows of a flow field."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from game.subjects.grid.view.drawing.tiles import Tiling
from game.ui.canvas import Canvas
from game.ui.display_list import Composite, DisplayList
from game.ui.geometry import Point

_LEAST_SPACING = 11  # on smaller cells, only some have their arrow drawn
_LARGEST = 34


def draw_arrow(canvas: Canvas, heading: Point, centre: Point, reach: float) -> None:
    (x, y), angle = centre, math.atan2(heading[1], heading[0])
    tip = x + reach * math.cos(angle), y + reach * math.sin(angle)
    left, right = (
        (tip[0] - reach * math.cos(angle + turn), tip[1] - reach * math.sin(angle + turn))
        for turn in (-0.65, 0.65)
    )
    canvas.stroke([(2 * x - tip[0], 2 * y - tip[1]), tip, left, tip, right], canvas.theme.text, 1.3)


class Arrows:
    """Keeps a strip of arrows for each row, and makes again only the strips that changed."""

    def __init__(self) -> None:
        self._key: object = None
        self._strips: dict[bytes, Composite] = {}

    def draw(
        self,
        canvas: Canvas,
        tiling: Tiling,
        stride: int,
        offsets_of: Callable[[NDArray[np.intp]], NDArray[np.integer]],
        opacity: float,
    ) -> None:
        """`offsets_of` gives what leads from each node to the next, or 0 for no arrow."""
        every = math.ceil(_LEAST_SPACING / tiling.side) + (tiling.side < _LEAST_SPACING)
        xs, ys = (
            np.arange(cells.start + (every // 2 - cells.start) % every, cells.stop, every)
            for cells in (tiling.columns, tiling.rows)
        )
        if not (len(xs) and len(ys)):
            return
        side = min(round(tiling.side * every), _LARGEST)
        offsets = offsets_of((ys[:, None] + 1) * stride + xs + 1).astype(np.intp)
        down = (offsets + stride // 2) // stride
        ways = (3 * down + offsets - down * stride + 4).astype(np.uint8)  # 4 is no arrow
        sprites = [
            canvas.composite(("arrow", way, opacity), side, side, partial(_draw_one, way, opacity))
            for way in range(9)
        ]
        pixels = sprites[0].size[0]
        lefts, tops = (
            np.floor(tiling.centres(cells, cells)[:, axis] * canvas.scale - pixels / 2 + 0.5)
            for axis, cells in enumerate((xs, ys))
        )
        places = (lefts - lefts[0]).astype(int).tolist()
        key = places, sprites
        kept = self._strips if key == self._key and canvas.uses_caches else {}
        self._key, self._strips = key, {}
        for top, row in zip(tops.tolist(), map(np.ndarray.tobytes, ways), strict=True):
            if row.strip(b"\4"):
                strip = self._strips.get(row) or kept.get(row) or _strip(sprites, places, row)
                self._strips[row] = strip
                canvas.blit(strip, lefts[0], top)


def _draw_one(way: int, opacity: float, sprite: Canvas) -> None:
    if way != 4:
        with sprite.faded(opacity):
            heading = way % 3 - 1, way // 3 - 1
            draw_arrow(sprite, heading, sprite.bounds.centre, sprite.bounds.width * 0.24)


def _strip(sprites: list[Composite], places: list[int], ways: bytes) -> Composite:
    side = sprites[0].size[0]
    clip = 0, 0, places[-1] + side, side
    arrows = [
        (sprites[way], x, 0, 1, clip) for way, x in zip(ways, places, strict=True) if way != 4
    ]
    return Composite(clip[2:], DisplayList(arrows))
