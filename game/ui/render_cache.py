"""Copies a part of the last frame that would only come out the same."""

from collections.abc import Callable

import pygame

from game.i18n import language
from game.ui.canvas import Canvas
from game.ui.geometry import Rect
from game.ui.motion import MotionUsage


class RenderCache:
    def __init__(self) -> None:
        self._subject: object = None
        self._picture: pygame.Surface | None = None
        self._motion_usage = MotionUsage()

    def draw(self, canvas: Canvas, rect: Rect, state: object, paint: Callable[[], None]) -> None:
        """`state` must hold all that `paint` depends on, and what lies behind it mustn't change."""
        subject = rect, canvas.scale, canvas.theme, language(), state
        unchanged, self._subject = subject == self._subject, subject
        rect = rect.inset(-1 / canvas.scale)  # for what rounding pushes over the edge
        area = canvas.pixels(rect).clip(canvas.surface.get_clip())
        if unchanged and self._picture and self._picture.get_size() == area.size:
            canvas.surface.blit(self._picture, area)
            canvas.motion.keep(self._motion_usage)
            return
        with canvas.motion.watching() as self._motion_usage, canvas.clipped(rect):
            paint()
        # What changes in every frame is never worth copying.
        worth_keeping = unchanged and self._motion_usage.settled and area.width and area.height
        self._picture = canvas.surface.subsurface(area).copy() if worth_keeping else None
