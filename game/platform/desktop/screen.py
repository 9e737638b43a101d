"""A screen that is a pygame surface. It needs no display, so export can use it."""

import os
from collections.abc import Iterable, Sequence
from typing import BinaryIO

import pygame

from game.platform.desktop import painter
from game.platform.desktop.compositor import Compositor
from game.platform.desktop.export import FrameWriter
from game.platform.desktop.input import EventReader
from game.ui.display_list import DisplayList, FrameCopy, PixelBox, Size, Sprite
from game.ui.events import Event
from game.ui.screen import Screen


class SurfaceScreen(Screen):
    def __init__(self, size: Size) -> None:
        self._surface = pygame.Surface(size, depth=32)
        self.site = os.environ.get("STEPWELL_SITE", "").partition("#")[0]
        self._compositor = Compositor()
        self._reader = EventReader(self, lambda: self.pointer_size)
        self.painted: list[pygame.Rect] = []  # by the last frame

    @property
    def surface(self) -> pygame.Surface:
        return self._surface

    @property
    def pixel_size(self) -> Size:
        return self.surface.get_size()

    @property
    def pointer_size(self) -> Size:
        """Returns the size in the units of pointer events, which vary with the system."""
        return self.size

    def pygame_events(self) -> list[pygame.event.Event]:
        return []

    def events(self, now: float) -> Iterable[Event]:
        return self._reader.read(self.pygame_events(), now)

    def prepare(self, sprite: Sprite) -> None:
        painter.surface_of(sprite)

    def paint(self, frame: DisplayList, damage: Sequence[PixelBox] | None) -> None:
        if damage is None:
            self._compositor.forget()
            painter.paint_all(self.surface, frame)
            self.painted = [self.surface.get_rect()]
        else:
            self.painted = self._compositor.paint(self.surface, frame, damage)

    def copy_frame(self) -> FrameCopy:
        painter.BY_IDENTITY[copy := FrameCopy(self.pixel_size)] = self.surface.copy()
        return copy

    def off_screen(self) -> "SurfaceScreen":
        return SurfaceScreen(self.size)

    def camcorder(self, file: BinaryIO, part: PixelBox) -> FrameWriter:
        return FrameWriter(file, self.surface.subsurface(part))
