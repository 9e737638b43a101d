"""A bar of controls that is laid out and drawn again only when it would differ."""

from game.ui.canvas import Canvas
from game.ui.geometry import Rect
from game.ui.motion import Reading
from game.ui.still import Still
from game.ui.widgets.widget import Widget


class Kept(Widget):
    """It goes by the bar's `state`. Any `lively` part is drawn over it in every frame."""

    def __init__(self, bar: Widget) -> None:
        self._bar = bar
        self._placed: list[Widget] = []
        self._reading = Reading()
        self.layout: object = None
        self.quiet_parts: list[Widget] = []
        self.still = Still()

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        layout = rect, canvas.scale, self._bar.state()
        if layout == self.layout and self._reading.settled:
            canvas.motion.keep(self._reading)
            return self._placed
        with canvas.motion.watching() as self._reading:
            self._placed = super().place(canvas, rect) + self._bar.place(canvas, rect)
        self.layout = layout if self._reading.settled else object()
        self.quiet_parts = [part for part in self._placed[1:] if not part.lively]
        return self._placed
