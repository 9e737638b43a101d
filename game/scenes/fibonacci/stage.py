"""The Fibonacci stage: the tree under a camera, and its legend."""

from collections.abc import Callable

from game.algorithms.fibonacci.setup import FibonacciSetup
from game.i18n import _
from game.playback.timeline import Moment
from game.scenes.fibonacci.layout import TreeLayout
from game.scenes.fibonacci.nodes import State, state_color
from game.scenes.fibonacci.view import draw_tree
from game.scenes.shell.legend import Swatch
from game.scenes.shell.zoomable import ZoomableStage
from game.ui.canvas import Canvas
from game.ui.motion import Motion
from game.ui.theme import Theme
from game.ui.widgets.widget import Look


class FibonacciStage(ZoomableStage):
    def __init__(self, motion: Motion, setup: FibonacciSetup, moment: Callable[[], Moment]) -> None:
        super().__init__(motion, closest=2.5)
        self.layout = TreeLayout(setup)
        self._moment = moment

    def show(self, setup: FibonacciSetup) -> None:
        self.layout = TreeLayout(setup)
        self.camera.fit()

    def aim_camera(self, canvas: Canvas) -> None:
        fitted = self.layout.fitted(self.view.inset(10, 8).moved(0, 4))
        self.camera.frame(self.view, self.layout.extent, fitted)

    def draw_view(self, canvas: Canvas, look: Look) -> None:
        draw_tree(canvas, self.layout, self.camera.lens, self.view, self._moment())

    def swatches(self, theme: Theme) -> list[Swatch]:
        return [
            Swatch(_("On the stack"), state_color(theme, State.OPEN)),
            Swatch(_("Returned"), state_color(theme, State.RETURNED)),
            Swatch(_("Computed again"), state_color(theme, State.REPEATED), icon="repeat"),
            Swatch(_("Not called yet"), state_color(theme, State.NOT_CALLED), hollow=True),
        ]
