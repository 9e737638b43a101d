"""The Fibonacci tree in miniature, for the home screen."""

from game.algorithms.fibonacci.setup import FibonacciSetup
from game.playback.timeline import Moment
from game.scenes.fibonacci.layout import TreeLayout
from game.scenes.fibonacci.scene import PACE
from game.scenes.fibonacci.view import draw_tree
from game.ui.canvas import Canvas
from game.ui.geometry import Rect

_SETUP = FibonacciSetup(6)
_POSTER = 20


class FibonacciPreview:
    def __init__(self) -> None:
        self._layout = TreeLayout(_SETUP)

    def __call__(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        length = _SETUP.steps(_SETUP.n)
        steps = min((_POSTER + seconds * PACE.average) % (length + 2), length)
        draw_tree(canvas, self._layout, self._layout.fitted(area), area, Moment(0).shifted(steps))
