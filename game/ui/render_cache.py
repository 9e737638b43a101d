"""Reuses the drawing operations of a part of the last frame, while that part is unchanged."""

from collections.abc import Callable

from game.core.i18n import language
from game.ui.canvas import Canvas
from game.ui.display_list import DisplayList
from game.ui.geometry import Rect
from game.ui.motion import MotionUsage


class RenderCache:
    def __init__(self) -> None:
        self._key: object = None
        self._operations = DisplayList()
        self._motion_usage = MotionUsage()

    def draw(self, canvas: Canvas, rect: Rect, state: object, paint: Callable[[], None]) -> None:
        """Calls `paint`, unless `state` is unchanged. `state` must hold all that `paint` reads."""
        rect = rect.inset(-1 / canvas.scale)  # for what rounding pushes over the edge
        if not canvas.is_recording:
            with canvas.clipped(rect):
                paint()
            return
        key = rect, canvas.state, language(), state
        if key == self._key and self._motion_usage.settled:
            canvas.motion.keep(self._motion_usage)
        else:
            self._key = key
            with (
                canvas.motion.watching() as self._motion_usage,
                canvas.clipped(rect),
                canvas.recording() as self._operations,
            ):
                paint()
        canvas.replay([self._operations])
