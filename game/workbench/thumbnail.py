"""A small picture of some work, for choosing it from a list."""

from collections.abc import Callable
from typing import NamedTuple

from game.ui.canvas import Canvas
from game.ui.geometry import Rect


class Thumbnail(NamedTuple):
    caption: str
    draw: Callable[[Canvas, Rect], None]
