"""Fades the last frame into a quite different one."""

from collections.abc import Hashable

import pygame

from game.ui.canvas import Canvas
from game.ui.motion import QUICK, ease_out


class Dissolve:
    def __init__(self) -> None:
        self._subject: Hashable = None
        self._size = (0, 0)
        self._old_frame: pygame.Surface | None = None
        self._began = 0.0

    def before_frame(self, canvas: Canvas, subject: Hashable) -> None:
        """Call while the last frame is still on the canvas. A new subject starts a fade."""
        if canvas.surface.get_size() != self._size:
            self._old_frame = None
        elif subject != self._subject:
            self._old_frame, self._began = canvas.surface.copy(), canvas.motion.now
        self._subject, self._size = subject, canvas.surface.get_size()

    def after_frame(self, canvas: Canvas) -> None:
        progress = canvas.motion.progress(self._began, QUICK) if self._old_frame else 1
        if self._old_frame and progress < 1:
            with canvas.faded(1 - ease_out(progress)):
                canvas.blit(self._old_frame, (0, 0))
        else:
            self._old_frame = None
