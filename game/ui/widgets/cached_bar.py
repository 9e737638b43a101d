"""A bar of controls that is laid out and drawn again only when it would differ."""

from game.ui.canvas import Canvas
from game.ui.geometry import Rect
from game.ui.motion import MotionUsage
from game.ui.render_cache import RenderCache
from game.ui.widgets.widget import Widget


class CachedBar(Widget):
    """Caches a bar by its `state`. Any `animated` part is drawn over it in every frame."""

    def __init__(self, bar: Widget) -> None:
        self._bar = bar
        self._placed: list[Widget] = []
        self._motion_usage = MotionUsage()
        self.layout: object = None
        self.static_parts: list[Widget] = []
        self.render_cache = RenderCache()

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        layout = rect, canvas.scale, self._bar.state()
        if layout == self.layout and self._motion_usage.settled:
            canvas.motion.keep(self._motion_usage)
            return self._placed
        with canvas.motion.watching() as self._motion_usage:
            self._placed = super().place(canvas, rect) + self._bar.place(canvas, rect)
        self.layout = layout if self._motion_usage.settled else object()
        self.static_parts = [part for part in self._placed[1:] if not part.animated]
        return self._placed
